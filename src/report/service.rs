//! Puts the report of one service together.

use std::sync::Arc;

use super::changes::{Baselines, point_at_change};
use super::{
    Options, ServiceReport, State, chain, findings, requests, rollback, surface, unchecked, views,
};
use crate::graph::ServiceTree;
use crate::knative::replay;
use crate::model::{Conditions, Detail, Kind, Time};
use crate::rules::{
    Entry, Finding, Focus, Group, Help, Hold, Judgement, Severity, Shows, Wait, path, summary,
};

const UNVERIFIED: &str = "no pod is there to check, and Events expire after an hour, so a failed \
                          wake-up before that would not show";

pub(super) fn report(judgement: &Judgement<'_, '_>, options: &Options) -> ServiceReport {
    let Judgement { selection, entries, decision, .. } = judgement;
    let (facts, scope) = (selection.facts, selection.facts.scope);
    let (tree, versions, state) = (scope.service, scope.versions, decision.state);
    let replayed =
        if tree.shows(Detail::EveryField) { replay(scope.cluster, tree, versions) } else { None };
    let replays: foldhash::HashMap<_, _> = replayed
        .iter()
        .flat_map(|replay| tree.revisions.iter().zip(&replay.revisions))
        .filter_map(|(revision, replay)| Some((revision.name, replay.as_ref()?)))
        .collect();
    let replay_of = |name: &str| replays.get(name).copied();
    let surfaces = surface::of_revisions(facts);
    let fault = if state.is_broken() { judgement.cause() } else { None };
    let baselines = Baselines::of(facts, fault);
    let mut findings = findings::of_service(judgement, replay_of);
    complete_help(judgement, &baselines, &mut findings);
    let summary = summary(judgement) + &threat(state, &findings);
    // Not collected in place, which would keep the larger allocation.
    let findings = Vec::from_iter(findings.drain(..).map(Arc::new));
    let fault = judgement.cause();
    let top = top_conditions(tree);
    let path = path(entries);
    let is_unverified =
        state == State::Healthy && selection.revisions().any(|revision| revision.is_idle());
    let replay_notes = replayed.iter().flat_map(|replay| &replay.notes);
    ServiceReport {
        since: fault.and_then(|finding| unready_since(tree, finding)),
        is_covered: options.covers(tree),
        hold: decision.basis.as_ref().and_then(hold_of),
        holds: entries.iter().filter(|entry| entry.holds()).filter_map(hold_of).collect(),
        unchecked: unchecked::links(&path),
        unread: unchecked::reads(entries),
        requests: requests::counts(judgement),
        request_lines: requests::lines(judgement),
        request_hints: requests::hints(judgement),
        trace: Vec::new(),
        path,
        cause: fault.and(findings.first()).cloned(),
        depends_on_time: state == State::Progressing
            || fault.is_some_and(|finding| !finding.is_definite()),
        findings,
        notes: caveats(tree).chain(versions.notes.iter().chain(replay_notes).cloned()).collect(),
        knative_versions: versions.minors().iter().map(|it| it.as_str().into()).collect(),
        conditions: views::views(
            top.map(|(_, conditions)| conditions),
            replayed.as_ref().and_then(|replay| replay.top.as_ref()),
            surface::of_service(judgement, &surfaces).as_ref(),
        ),
        revisions: (facts.revisions.iter().zip(&surfaces).zip(judgement.revision_states()))
            .filter(|((revision, _), _)| {
                !matches!(selection.focus, Focus::Revision(_)) || selection.includes(revision)
            })
            .map(|((revision, surface), state)| {
                views::of_revision(
                    judgement,
                    revision,
                    state,
                    replay_of(revision.name()),
                    surface.as_ref(),
                    &baselines,
                )
            })
            .collect(),
        asides: is_unverified.then(|| UNVERIFIED.into()).into_iter().collect(),
        release: versions.describe(),
        chain: chain::of_service(tree),
        top: top.map(|(kind, _)| kind),
        namespace: tree.namespace.into(),
        name: tree.name.into(),
        kind: kind_of(tree),
        part_of: tree.part_of.map(|membership| membership.name.into()),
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

/// The summary's words on a warning about a service that shows no fault. An overview shows nothing
/// else of that warning.
fn threat(state: State, findings: &[Finding]) -> String {
    let is_threat = |finding: &&Finding| {
        finding.code.rule().group == Group::Advice && finding.severity == Severity::Warning
    };
    if !matches!(state, State::Healthy | State::Unknown) {
        return String::new();
    }
    let threat = findings.iter().find(is_threat);
    threat.map(|finding| format!("; {}", finding.headline)).unwrap_or_default()
}

fn hold_of(entry: &Entry<'_>) -> Option<Hold> {
    if let Shows::Waiting(Wait::Deploy(hold)) = entry.shows { Some(hold) } else { None }
}

fn kind_of(tree: &ServiceTree<'_>) -> Kind {
    if tree.is_knative() {
        Kind::Service
    } else {
        tree.metas().next().map_or(Kind::Pod, |meta| meta.kind)
    }
}

/// Since when the revision at fault has had an unready pod. A crash's own time is only that of its
/// last run.
fn unready_since(tree: &ServiceTree<'_>, fault: &Finding) -> Option<Time> {
    let revision =
        tree.revisions.iter().find(|revision| Some(revision.name) == fault.revision.as_deref())?;
    revision
        .pods
        .iter()
        .filter(|pod| pod.is_live() && !pod.is_ready())
        .filter_map(|pod| pod.unready_since())
        .min()
}

/// Adds what has changed and the rollback to the cause, and drops help that would be shown twice.
fn complete_help(
    judgement: &Judgement<'_, '_>,
    baselines: &Baselines<'_, '_>,
    findings: &mut [Finding],
) {
    if judgement.decision.state.is_broken()
        && let Some(cause) = findings.first_mut()
    {
        point_at_change(judgement.selection.facts, baselines, cause);
        rollback::advise(judgement, baselines, cause);
    }
    drop_repeated_help(findings);
}

/// The kind and the conditions of the top-most object that the dump has of a service.
fn top_conditions<'a>(tree: &ServiceTree<'a>) -> Option<(Kind, &'a Conditions)> {
    if let Some(object) = tree.service.or(tree.route).or(tree.configuration) {
        return Some((object.metadata.kind, &object.status.conditions));
    }
    if let Some(mapping) = tree.lone_domain() {
        return Some((mapping.metadata.kind, &mapping.status.conditions));
    }
    tree.llm_service.map(|service| (service.metadata.kind, &service.status.conditions))
}

/// What the forms of the input cannot show.
fn caveats(tree: &ServiceTree<'_>) -> impl Iterator<Item = String> {
    tree.forms().into_iter().filter_map(|form| form.caveat()).map(String::from)
}
