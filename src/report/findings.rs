//! Gathers the findings of a service, and gives each its severity.

use crate::knative::RevisionReplay;
use crate::model::Detail;
use crate::rules::{
    Facts, Finding, Focus, Impact, Judgement, Link, RevisionFacts, Severity, StatusScope, advice,
    ranked, status_findings,
};

/// The findings of a service, with the one that explains the state first. Those of components are
/// in their own reports.
pub fn of_service<'r>(
    judgement: &Judgement<'_, '_>,
    replay_of: impl Fn(&str) -> Option<&'r RevisionReplay>,
) -> Vec<Finding> {
    let Judgement { selection, entries, decision, .. } = judgement;
    let weighty = ranked(entries).into_iter().filter(|entry| entry.component.is_none());
    let faults = weighty.filter_map(|entry| entry.finding.clone()).map(|fault| {
        let is_error = decision.state.is_broken() && !fault.is_waiting();
        Finding { severity: if is_error { Severity::Error } else { Severity::Warning }, ..fault }
    });
    let harmless = entries.iter().filter(|entry| {
        entry.counts() && entry.impact == Impact::Nothing && entry.component.is_none()
    });
    let mut findings: Vec<_> =
        faults.chain(harmless.filter_map(|entry| entry.finding.clone())).collect();
    // A fault that stops several revisions alike is reported once.
    let mut told = foldhash::HashSet::default();
    findings.retain(|finding| {
        told.insert((finding.code, finding.summary.clone(), finding.revision.clone()))
    });
    for revision in &selection.facts.revisions {
        let matters = selection.includes(revision);
        if matters || selection.focus == Focus::Service {
            findings.extend(of_revision(
                selection.facts,
                revision,
                matters,
                replay_of(revision.name()),
            ));
        }
    }
    // A message or an Event alone does not show that its fault still holds.
    let tree = selection.facts.scope.service;
    let has_only_events = tree.metas().next().is_none() && tree.all_events().next().is_some();
    if has_only_events || !tree.shows(Detail::Present) {
        findings = findings.into_iter().map(Finding::likely).collect();
    }
    findings.sort_by_key(|finding| finding.severity);
    findings
}

/// The findings of a revision that do not affect the service's state.
fn of_revision(
    service: &Facts<'_>,
    facts: &RevisionFacts<'_>,
    matters: bool,
    replay: Option<&RevisionReplay>,
) -> Vec<Finding> {
    let scope = facts.scope;
    let mut about_status = status_findings(&StatusScope { scope, facts, replay });
    if scope.tree.revision.is_some_and(|object| !object.metadata.shows(Detail::WholeStatus)) {
        about_status.clear();
    }
    if matters {
        return advice(service, facts).chain(about_status).collect();
    }
    let own = facts
        .fault
        .iter()
        .filter(|finding| !finding.is_waiting() && finding.link != Link::NextPod)
        .map(|fault| Finding {
            summary: format!("{}; it is replaced and takes no traffic", fault.summary),
            ..fault.clone()
        });
    own.chain(about_status).map(|finding| Finding { severity: Severity::Info, ..finding }).collect()
}
