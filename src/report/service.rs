//! Puts the report of one service together.

use std::sync::Arc;

use super::changes::{Baselines, point_at_change};
use super::{
    Options, RevisionReport, ServiceReport, State, Views, chain, findings, inference, requests,
    rollback, surface, trial, unchecked, views,
};
use crate::graph::{ServiceKind, ServiceTree};
use crate::model::{Conditions, Kind, Time};
use crate::rules::{
    Entry, Finding, Focus, Group, Health, Help, Hold, Judgement, Severity, Wait, path, summary,
};

const UNVERIFIED: &str = "no pod is there to check, and Events expire after an hour, so a failed \
                          wake-up before that would not show";

/// What a ksvc, a workload or one component of an InferenceService adds to a report.
struct Section {
    findings: Vec<Finding>,
    revisions: Vec<RevisionReport>,
    conditions: Views,
}

pub(super) fn report(judgement: &Judgement<'_, '_>, options: &Options) -> ServiceReport {
    let Judgement { entries, decision, .. } = judgement;
    let (tree, state) = (judgement.facts().scope.service, decision.state);
    // The component that decides the state comes first, since it has the cause.
    let (deciding, others): (Vec<_>, Vec<_>) = judgement.components().partition(|(_, it)| *it);
    let [deciding, others] = [&deciding, &others].map(|all| all.iter().map(|(own, _)| own));
    let lead = deciding.clone().next().unwrap_or(judgement);
    let rest: Vec<_> = deciding.clone().map(|_| judgement).chain(others.clone()).collect();
    let all = || std::iter::once(lead).chain(rest.iter().copied());
    let versions =
        deciding.chain(others.clone()).next().unwrap_or(judgement).facts().scope.versions;

    let Section { mut findings, mut revisions, conditions } = section(lead);
    let mut summary = summary(lead) + &threat(lead.decision.state, &findings);
    if !std::ptr::eq(lead, judgement) {
        summary = inference::summary(summary, lead, &revisions, others.count() > 0);
    }
    let cause = lead.cause().and(findings.first()).cloned().map(Arc::new);
    for other in rest.iter().map(|judgement| section(judgement)) {
        findings.extend(other.findings);
        revisions.extend(other.revisions);
    }
    findings.sort_by_key(|finding| finding.severity);
    let mut findings = Vec::from_iter(findings.drain(..).map(Arc::new));
    if let Some((first, cause)) = findings.first_mut().zip(cause.clone()).filter(|(a, b)| *a == b) {
        *first = cause;
    }

    let basis = lead.decision.basis.filter(|entry| entry.finding.is_some());
    let (lead_tree, path) = (lead.facts().scope.service, path(entries));
    let is_unverified = lead.decision.state == State::Healthy
        && lead.selection.revisions().any(|revision| revision.is_idle());
    let mut report = ServiceReport {
        since: lead.cause().and_then(|finding| unready_since(lead_tree, finding)),
        is_covered: options.covers(tree),
        hold: decision.basis.as_ref().and_then(hold_of),
        holds: entries.iter().filter(|entry| entry.is_in_effect()).filter_map(hold_of).collect(),
        unchecked: unchecked::links(&path),
        unread: unchecked::reads(entries),
        unevaluated: unchecked::objects(entries),
        requests: all().find_map(requests::counts),
        request_line: all().find_map(requests::line),
        tried: trial::steps(tree),
        request_hints: if state == State::Healthy { requests::hints(lead) } else { Vec::new() },
        trace: Vec::new(),
        path,
        cause,
        cause_link: basis.and_then(|entry| entry.link),
        depends_on_time: lead.decision.state == State::Progressing
            || basis.is_some_and(|entry| !entry.is_definite()),
        findings,
        notes: notes(lead, tree),
        knative_versions: versions.minors().iter().map(|it| it.as_str().into()).collect(),
        conditions,
        revisions,
        asides: is_unverified.then(|| UNVERIFIED.into()).into_iter().collect(),
        release: versions.describe(),
        chain: chain::of_service(lead_tree),
        top: top_conditions(tree).map(|(kind, _)| kind),
        namespace: tree.namespace.into(),
        name: tree.name.into(),
        kind: kind_of(tree),
        part_of: tree.part_of.map(|membership| membership.name.into()),
        file: None,
        state,
        summary,
        is_knative: lead_tree.is_knative(),
        is_platform: tree.component().is_some(),
    };
    if let Some(parent) = tree.inference_service() {
        report.conditions = inference::conditions(&report, parent.object);
    }
    report
}

fn section(judgement: &Judgement<'_, '_>) -> Section {
    let (facts, selection) = (judgement.facts(), judgement.selection);
    let surfaces = surface::of_revisions(facts);
    let fault = judgement.cause().filter(|_| judgement.decision.state.is_broken());
    let baselines = Baselines::of(facts, fault);
    let mut findings = findings::of(judgement);
    complete_help(judgement, &baselines, &mut findings);
    let numbered = facts.revisions.iter().zip(judgement.revision_states()).enumerate();
    let shown = numbered.filter(|(_, (revision, _))| {
        !matches!(selection.focus, Focus::Revision(_)) || selection.includes(revision)
    });
    let revisions = shown.map(|(at, (revision, state))| {
        let surface = surfaces.get(at).and_then(Option::as_ref);
        views::of_revision(judgement, revision, state, facts.replay_of(at), surface, &baselines)
    });
    let conditions = views::views(
        top_conditions(facts.scope.service).map(|(_, conditions)| conditions),
        facts.replay.as_ref().and_then(|replay| replay.top.as_ref()),
        surface::of_service(judgement, &surfaces).as_ref(),
    );
    Section { findings, revisions: revisions.collect(), conditions }
}

/// What limits the answer: the forms of the input, and doubts about Knative's release.
fn notes(lead: &Judgement<'_, '_>, tree: &ServiceTree<'_>) -> Vec<String> {
    let facts = lead.facts();
    let of_replay = facts.replay.iter().flat_map(|replay| &replay.notes);
    let mut forms = facts.scope.service.forms();
    forms.extend(tree.inference_service().map(|parent| parent.object.metadata.form));
    let caveats = forms.into_iter().filter_map(|form| form.caveat()).map(String::from);
    caveats.chain(facts.scope.versions.notes.iter().chain(of_replay).cloned()).collect()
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
    if let Health::Waiting(Wait::Deploy(hold)) = entry.health { Some(hold) } else { None }
}

fn kind_of(tree: &ServiceTree<'_>) -> Kind {
    match tree.kind {
        ServiceKind::Ksvc => Kind::Service,
        _ => tree.metas().next().map_or(Kind::Pod, |meta| meta.kind),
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
    let (meta, conditions) = match &tree.kind {
        ServiceKind::InferenceService(parent) => {
            (&parent.object.metadata, &parent.object.status.conditions)
        }
        ServiceKind::LlmInferenceService(object) => (&object.metadata, &object.status.conditions),
        ServiceKind::Domain(mapping) => (&mapping.metadata, &mapping.status.conditions),
        ServiceKind::Ksvc | ServiceKind::Workload | ServiceKind::Platform(_) => {
            let object = tree.service.or(tree.route).or(tree.configuration)?;
            (&object.metadata, &object.status.conditions)
        }
    };
    Some((meta.kind, conditions))
}
