//! Puts the report of one service together.

use super::{Options, ServiceReport, State, chain, findings, judged::Judged, state, views};
use crate::{
    graph::{Cluster, ServiceTree},
    knative::{Versions, replay},
    model::{Loss, Time},
    rules::{Course, Readiness, ServiceScope},
};

const UNVERIFIED: &str = "no pod is there to check, and Events expire after an hour, so a failed \
                          wake-up before that would not show";

/// What all the services of a dump share.
pub struct Setting<'a> {
    pub cluster: &'a Cluster<'a>,
    pub options: &'a Options,
    pub now: Option<Time>,
    pub losses: &'a [Loss],
}

pub fn diagnose(setting: &Setting<'_>, tree: &ServiceTree<'_>) -> ServiceReport {
    let Setting { cluster, options, now, losses } = *setting;
    let versions = Versions::infer(cluster, tree, options.release);
    let scope = ServiceScope { cluster, service: tree, versions: &versions, now };
    let replayed = replay(scope.cluster, tree, &versions);
    let mut judged = Judged::new(scope, replayed.as_ref());
    if let Some(only) = &options.revision {
        judged.narrow_to(only);
    }
    let (state, summary) = state::of_service(&judged, losses);
    let findings = findings::of_service(&judged, state);
    let fault = judged.faults().first().copied();
    let top = tree.service.or(tree.route).or(tree.configuration);
    let is_unverified = state == State::Healthy
        && judged.that_matter().any(|it| it.verdict.readiness == Readiness::Idle);
    let replay_notes = replayed.iter().flat_map(|it| &it.notes);
    ServiceReport {
        namespace: tree.namespace.into(),
        name: tree.name.into(),
        state,
        summary,
        cause: findings.first().filter(|_| state != State::Unknown && fault.is_some()).cloned(),
        depends_on_time: state == State::Progressing
            || fault.is_some_and(|it| it.course != Course::Definite),
        findings,
        notes: versions.notes.iter().chain(replay_notes).cloned().collect(),
        knative_versions: versions.minors(),
        conditions: views::views(
            top.map(|it| &it.status.conditions),
            replayed.as_ref().and_then(|it| it.top.as_ref()),
            judged.surface.as_ref(),
        ),
        revisions: judged.members.iter().map(views::of_revision).collect(),
        asides: is_unverified.then(|| UNVERIFIED.into()).into_iter().collect(),
        release: versions.describe(),
        chain: chain::of_service(tree),
        is_knative: !tree.is_plain_workload,
        top: top.map(|it| it.metadata.kind),
    }
}
