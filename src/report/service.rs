//! Puts the report of one service together.

use super::judged::Judged;
use super::{Options, ServiceReport, State, chain, findings, state, views};
use crate::graph::{Cluster, ServiceTree};
use crate::knative::{Versions, replay};
use crate::model::{Kind, Loss, Time};
use crate::rules::{Course, Platform, Readiness, ServiceScope};

const UNVERIFIED: &str = "no pod is there to check, and Events expire after an hour, so a failed \
                          wake-up before that would not show";

/// What all the services of a dump share.
pub struct Setting<'a> {
    pub cluster: &'a Cluster<'a>,
    pub platform: Platform<'a>,
    pub options: &'a Options,
    pub now: Option<Time>,
    pub losses: &'a [Loss],
}

impl<'a> Setting<'a> {
    pub fn new(
        cluster: &'a Cluster<'a>,
        options: &'a Options,
        now: Option<Time>,
        losses: &'a [Loss],
    ) -> Self {
        Self { cluster, platform: Platform::of(cluster, now), options, now, losses }
    }
}

pub fn diagnose(setting: &Setting<'_>, tree: &ServiceTree<'_>) -> ServiceReport {
    let Setting { cluster, options, now, losses, ref platform } = *setting;
    let versions = Versions::infer(cluster, tree, options.release);
    let scope = ServiceScope { cluster, service: tree, versions: &versions, losses, now };
    let forms = tree.forms();
    let is_full = tree.metas().all(|it| !it.form.is_text());
    let replayed = replay(cluster, tree, &versions).filter(|_| is_full);
    let mut judged = Judged::new(scope, platform, replayed.as_ref());
    if let Some(only) = &options.revision {
        judged.narrow_to(only);
    }
    let (state, summary) = state::of_service(&judged);
    let findings = findings::of_service(&judged, state);
    let fault = judged.faults().first().copied();
    let top = tree
        .service
        .or(tree.route)
        .or(tree.configuration)
        .map(|it| (it.metadata.kind, &it.status.conditions));
    let top = top.or(tree.lone_domain().map(|it| (it.metadata.kind, &it.status.conditions)));
    let has_cluster = tree.is_knative() && !tree.is_cloud_run();
    let is_unverified = state == State::Healthy
        && judged.that_matter().any(|it| it.verdict.readiness == Readiness::Idle);
    let replay_notes = replayed.iter().flat_map(|it| &it.notes);
    ServiceReport {
        namespace: tree.namespace.into(),
        name: tree.name.into(),
        kind: kind_of(tree),
        file: None,
        state,
        summary,
        unchecked: if has_cluster {
            platform.unchecked(&scope, judged.demand().sleeps)
        } else {
            Vec::new()
        },
        cause: findings.first().filter(|_| state != State::Unknown && fault.is_some()).cloned(),
        depends_on_time: state == State::Progressing
            || fault.is_some_and(|it| it.course != Course::Definite),
        findings,
        notes: forms
            .iter()
            .filter_map(|it| it.caveat())
            .map(String::from)
            .chain(versions.notes.iter().chain(replay_notes).cloned())
            .collect(),
        knative_versions: versions.minors(),
        conditions: views::views(
            top.map(|(_, conditions)| conditions),
            replayed.as_ref().and_then(|it| it.top.as_ref()),
            judged.surface.as_ref(),
        ),
        revisions: judged.members.iter().map(views::of_revision).collect(),
        asides: is_unverified.then(|| UNVERIFIED.into()).into_iter().collect(),
        release: versions.describe(),
        chain: chain::of_service(tree),
        is_knative: tree.is_knative(),
        top: top.map(|(kind, _)| kind),
    }
}

fn kind_of(tree: &ServiceTree<'_>) -> Kind {
    match tree.is_knative() {
        true => Kind::Service,
        false => tree.metas().next().map_or(Kind::Pod, |it| it.kind),
    }
}
