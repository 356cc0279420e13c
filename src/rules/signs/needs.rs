//! Signs in what a namespace lacks, for a revision that has no pod to fail for it yet.

use super::{ReadFrom, Sign, Symptom};
use crate::graph::Need;
use crate::rules::prelude::*;

/// The first thing that the revision's next pod would miss.
pub fn first_absent<'a>(scope: &RevisionScope<'a>) -> Option<(Need<'a>, Evidence)> {
    let need =
        scope.tree.needs().find(|it| scope.cluster.lacks(it) && !scope.may_have_lost(it.kind))?;
    let value = format!(
        "it needs the {} `{}`, which the namespace does not have",
        need.kind.name(),
        need.name
    );
    Some((need, Evidence::field(need.named_by, "spec", value)))
}

/// The sign that its next pod would give.
pub fn of_idle<'a>(scope: &RevisionScope<'a>) -> Option<Sign<'a>> {
    let (need, evidence) = first_absent(scope)?;
    let (symptom, reason) = match (need.kind, need.container) {
        (Kind::ServiceAccount, _) => (Symptom::PodRefused, Reason::FailedCreate),
        (_, Some(_)) => (Symptom::Config, Reason::CreateContainerConfigError),
        (_, None) => (Symptom::Mount, Reason::FailedMount),
    };
    let sign = Sign::new(symptom, ReadFrom::Spec, &reason, "", evidence);
    Some(Sign {
        absent: Some((need.kind, need.name)),
        container: need.container.and_then(|it| it.name.filled()),
        ..sign
    })
}
