//! Puts the report of one service together.

use std::sync::Arc;

use super::changes::Baselines;
use super::judged::Judged;
use super::{Options, ServiceReport, State, chain, findings, state, views};
use super::{rollout, way_back};
use crate::graph::{Cluster, ServiceTree};
use crate::knative::{Versions, replay};
use crate::model::{Kind, Loss, Time};
use crate::rules::Finding;
use crate::rules::{Course, Platform, Readiness, ServiceScope};

const UNVERIFIED: &str = "no pod is there to check, and Events expire after an hour, so a failed \
                          wake-up before that would not show";

/// What all the services of a dump share.
pub struct Surroundings<'a> {
    pub cluster: &'a Cluster<'a>,
    pub platform: Platform<'a>,
    pub options: &'a Options,
    pub now: Option<Time>,
    pub losses: &'a [Loss],
}

impl<'a> Surroundings<'a> {
    pub fn new(
        cluster: &'a Cluster<'a>,
        options: &'a Options,
        now: Option<Time>,
        losses: &'a [Loss],
    ) -> Self {
        Self { cluster, platform: Platform::of(cluster, now), options, now, losses }
    }

    pub(super) fn scope<'s>(
        &'s self,
        service: &'s ServiceTree<'s>,
        versions: &'s Versions,
    ) -> ServiceScope<'s> {
        ServiceScope {
            cluster: self.cluster,
            service,
            versions,
            losses: self.losses,
            now: self.now,
        }
    }
}

pub fn diagnose(around: &Surroundings<'_>, tree: &ServiceTree<'_>) -> ServiceReport {
    if let Some(parent) = &tree.parent {
        return super::kserve::diagnose_parent(around, tree, parent);
    }
    let Surroundings { cluster, options, ref platform, .. } = *around;
    let versions = Versions::infer(cluster, tree, options.release);
    let scope = around.scope(tree, &versions);
    let forms = tree.forms();
    let is_full = tree.metas().all(|it| !it.form.is_text());
    let replayed = replay(cluster, tree, &versions).filter(|_| is_full);
    let mut judged = Judged::new(scope, platform, replayed.as_ref());
    if let Some(only) = &options.revision {
        judged.narrow_to(only);
    }
    let (state, summary) = state::of_service(&judged);
    let baselines = Baselines::of(&judged.members);
    let mut findings = findings::of_service(&judged, state);
    if let Some(cause) = findings.first_mut().filter(|_| state.is_broken()) {
        cause.help.extend(way_back::help(&judged, &baselines, cause).unwrap_or_default());
    }
    let summary = state::with_threat(state, summary, &findings);
    // Not collected in place, which would keep the larger allocation.
    let findings = Vec::from_iter(findings.drain(..).map(Arc::new));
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
        since: fault.and_then(|it| unready_since(tree, it)),
        is_covered: options.covers(tree),
        pending: rollout::pending(tree),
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
        revisions: judged.members.iter().map(|it| views::of_revision(it, &baselines)).collect(),
        asides: is_unverified.then(|| UNVERIFIED.into()).into_iter().collect(),
        release: versions.describe(),
        chain: chain::of_service(tree),
        top: top.map(|(kind, _)| kind),
        ..ServiceReport::new(tree, kind_of(tree), state, summary)
    }
}

impl ServiceReport {
    /// A report with a state and nothing to back it yet.
    pub(super) fn new(tree: &ServiceTree<'_>, kind: Kind, state: State, summary: String) -> Self {
        Self {
            namespace: tree.namespace.into(),
            name: tree.name.into(),
            kind,
            part_of: tree.inference.map(|it| it.name.into()),
            file: None,
            state,
            summary,
            unchecked: Vec::new(),
            cause: None,
            findings: Vec::new(),
            notes: Vec::new(),
            knative_versions: Vec::new(),
            conditions: Default::default(),
            revisions: Vec::new(),
            pending: None,
            is_covered: false,
            since: None,
            asides: Vec::new(),
            release: None,
            depends_on_time: false,
            chain: Vec::new(),
            is_knative: tree.is_knative(),
            top: None,
        }
    }
}

fn kind_of(tree: &ServiceTree<'_>) -> Kind {
    match tree.is_knative() {
        true => Kind::Service,
        false => tree.metas().next().map_or(Kind::Pod, |it| it.kind),
    }
}

/// A crash's own time is only that of its last run.
fn unready_since(tree: &ServiceTree<'_>, fault: &Finding) -> Option<Time> {
    let revision = tree.revisions.iter().find(|it| Some(it.name) == fault.revision.as_deref())?;
    revision
        .pods
        .iter()
        .filter(|pod| pod.is_live() && !pod.is_ready())
        .filter_map(|pod| pod.unready_since())
        .min()
}
