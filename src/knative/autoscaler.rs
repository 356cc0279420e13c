//! The autoscaler's clock: when it gives up on a revision that does not come up.

use crate::graph::RevisionTree;
use crate::model::{ConditionType, Label, Seconds, Status, Time};

const DEFAULT_DEADLINE: Seconds = Seconds(600);
/// How long past the progress deadline the autoscaler waits. It cannot be configured.
const GRACE: Seconds = Seconds(30);

/// How long a revision may take to come up.
pub fn progress_deadline(revision: &RevisionTree) -> Seconds {
    let effective =
        revision.own_deployment().and_then(|deployment| deployment.spec.progress_deadline_seconds);
    let annotated = || {
        let text = revision.metas().find_map(|meta| meta.annotations.get(Label::ProgressDeadline));
        Seconds::parse(text?).filter(|span| span.0 > 0)
    };
    effective.map(|seconds| Seconds(seconds.into())).or_else(annotated).unwrap_or(DEFAULT_DEADLINE)
}

/// When the pods of a revision that does not come up are removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Teardown {
    At(Time),
    /// Requests or a minimum scale keep the pods. Without those, the pods are removed from this
    /// time on.
    NotWhileWanted(Time),
    /// The HPA class has no activation timeout.
    Never,
}

/// When the pods will be removed, if the revision is activating.
pub fn teardown(revision: &RevisionTree) -> Option<Teardown> {
    let autoscaler = revision.autoscaler?;
    if autoscaler.metadata.has_hpa_class() {
        // The HPA class reports `Active` whatever its pods do.
        return (!revision.pods.iter().any(|pod| pod.is_ready())).then_some(Teardown::Never);
    }
    let activating = autoscaler.status.conditions.with(ConditionType::Active, Status::Unknown)?;
    let timeout = activating.since()?.plus(progress_deadline(revision)).plus(GRACE);
    let is_wanted = autoscaler.status.desired_scale.is_some_and(|scale| scale > 0);
    Some(if is_wanted { Teardown::NotWhileWanted(timeout) } else { Teardown::At(timeout) })
}
