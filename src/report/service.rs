//! Puts the report of one service together.

use std::sync::Arc;

use super::changes::{Baselines, point_at_change};
use super::{
    Options, ServiceReport, State, Unchecked, chain, findings, rollout, surface, views, way_back,
};
use crate::graph::ServiceTree;
use crate::knative::{Versions, replay};
use crate::model::{Detail, Kind, Time};
use crate::rules::{
    ClusterScope, Finding, Group, Help, Hop, Link, LinkState, Observed, Platform, Readiness,
    Severity, Timing, decide, path, summary,
};

const UNVERIFIED: &str = "no pod is there to check, and Events expire after an hour, so a failed \
                          wake-up before that would not show";

/// What the reports of all the services of a cluster share.
pub struct Analysis<'a> {
    pub(super) scope: ClusterScope<'a>,
    pub(super) options: &'a Options,
    platform: Platform<'a>,
}

impl<'a> Analysis<'a> {
    pub fn new(scope: ClusterScope<'a>, options: &'a Options) -> Self {
        Self { scope, options, platform: Platform::of(scope) }
    }

    pub(super) fn versions(&self, tree: &ServiceTree<'_>) -> Versions {
        Versions::infer(self.scope.cluster, tree, self.options.release)
    }

    pub(super) fn observe<'s>(
        &'s self,
        tree: &'s ServiceTree<'s>,
        versions: &'s Versions,
    ) -> Observed<'s> {
        let scope = self.scope.service(tree, versions);
        match &self.options.revision {
            target if self.options.is_gate => {
                Observed::of_deploy(scope, &self.platform, target.as_deref())
            }
            Some(name) => Observed::of_revision(scope, name),
            None => Observed::of_service(scope, &self.platform),
        }
    }
}

pub(super) fn report(observed: &Observed<'_>, options: &Options) -> ServiceReport {
    let (scope, decision) = (observed.scope, decide(&observed.observations));
    let (tree, versions, state) = (scope.service, scope.versions, decision.state);
    let replayed = replay(scope.cluster, tree, versions).filter(|_| tree.shows(Detail::EveryField));
    let replays: foldhash::HashMap<_, _> = replayed
        .iter()
        .flat_map(|it| tree.revisions.iter().zip(&it.revisions))
        .filter_map(|(revision, replay)| Some((revision.name, replay.as_ref()?)))
        .collect();
    let replay_of = |name: &str| replays.get(name).copied();
    let surfaces = surface::of_revisions(observed);
    let baselines = Baselines::of(&observed.revisions);
    let mut findings = findings::of_service(observed, &decision, replay_of);
    if let Some(cause) = findings.first_mut().filter(|_| state.is_broken()) {
        point_at_change(observed, &baselines, cause);
        cause.help.extend(way_back::help(observed, &baselines, cause).unwrap_or_default());
    }
    drop_repeated_help(&mut findings);
    let summary = summary(observed, &decision) + &threat(state, &findings);
    // Not collected in place, which would keep the larger allocation.
    let findings = Vec::from_iter(findings.drain(..).map(Arc::new));
    let fault = decision.basis.and_then(|it| it.finding.as_ref());
    let top = tree
        .service
        .or(tree.route)
        .or(tree.configuration)
        .map(|it| (it.metadata.kind, &it.status.conditions));
    let top = top.or(tree.lone_domain().map(|it| (it.metadata.kind, &it.status.conditions)));
    let path = path(&observed.observations);
    let is_unverified = state == State::Healthy
        && observed.that_matter().any(|it| it.verdict.readiness == Readiness::Idle);
    let replay_notes = replayed.iter().flat_map(|it| &it.notes);
    ServiceReport {
        since: fault.and_then(|it| unready_since(tree, it)),
        is_covered: options.covers(tree),
        pending: options
            .is_gate
            .then(|| rollout::pending(&scope, options.revision.as_deref()))
            .flatten(),
        unchecked: unchecked(&path),
        path,
        cause: fault.and(findings.first()).cloned(),
        depends_on_time: state == State::Progressing
            || fault.is_some_and(|it| it.timing != Timing::Definite),
        findings,
        notes: tree
            .forms()
            .iter()
            .filter_map(|it| it.caveat())
            .map(String::from)
            .chain(versions.notes.iter().chain(replay_notes).cloned())
            .collect(),
        knative_versions: versions.minors().iter().map(|it| it.as_str().into()).collect(),
        conditions: views::views(
            top.map(|(_, conditions)| conditions),
            replayed.as_ref().and_then(|it| it.top.as_ref()),
            surface::of_service(observed, &decision, &surfaces).as_ref(),
        ),
        revisions: observed
            .revisions
            .iter()
            .zip(&surfaces)
            .map(|(it, surface)| {
                views::of_revision(it, replay_of(it.scope.tree.name), surface.as_ref(), &baselines)
            })
            .collect(),
        asides: is_unverified.then(|| UNVERIFIED.into()).into_iter().collect(),
        release: versions.describe(),
        chain: chain::of_service(tree),
        top: top.map(|(kind, _)| kind),
        namespace: tree.namespace.into(),
        name: tree.name.into(),
        kind: kind_of(tree),
        part_of: tree.part_of.map(|it| it.name.into()),
        file: None,
        state,
        summary,
        is_knative: tree.is_knative(),
        is_platform: tree.component.is_some(),
    }
}

/// Only the first finding gives a hint, unless that would leave a later one without any.
fn drop_repeated_help(findings: &mut [Finding]) {
    let mut given = foldhash::HashSet::default();
    for finding in findings {
        let hint = |help: &Help| help.command.clone().unwrap_or_else(|| help.text.clone());
        let new: Vec<_> =
            finding.help.iter().filter(|help| given.insert(hint(help))).cloned().collect();
        if !new.is_empty() {
            finding.help = new;
        }
    }
}

/// What threatens a healthy service. An overview shows nothing else of it.
fn threat(state: State, findings: &[Finding]) -> String {
    let is_threat =
        |it: &&Finding| it.code.rule().group == Group::Advice && it.severity == Severity::Warning;
    let threat = findings.iter().find(is_threat).filter(|_| state == State::Healthy);
    threat.map(|it| format!("; {}", it.headline)).unwrap_or_default()
}

pub(super) fn unchecked(path: &[Hop]) -> Vec<Unchecked> {
    let unseen = path.iter().filter(|hop| hop.state == LinkState::Unseen);
    unseen
        .filter_map(|hop| match hop.link {
            Link::Gateway => Some(Unchecked::Gateway),
            Link::Activator => Some(Unchecked::Activator),
            Link::Autoscaler => Some(Unchecked::Autoscaler),
            Link::Pod => Some(Unchecked::Pods),
            _ => None,
        })
        .collect()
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
