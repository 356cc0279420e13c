//! Gathers the findings of a service, and gives each its severity.

use crate::model::Detail;
use crate::rules::{Confidence, Entry, Finding, Impact, Judgement, Severity, ranked};

/// The findings of a service or of one component, with the one that explains the state first.
pub fn of(judgement: &Judgement<'_, '_>) -> Vec<Finding> {
    let Judgement { selection, entries, decision, .. } = judgement;
    let weighty = ranked(entries).into_iter().filter(|entry| entry.component.is_none());
    let faults = weighty.filter_map(|entry| {
        let is_error = decision.state.is_broken() && !entry.is_waiting();
        let severity = if is_error { Severity::Error } else { Severity::Warning };
        Some(Finding { severity, ..entry.finding.clone()? })
    });
    let mut harmless: Vec<&Entry<'_>> = (entries.iter())
        .filter(|entry| {
            entry.counts() && entry.impact == Impact::Nothing && entry.component.is_none()
        })
        .collect();
    harmless
        .sort_by_key(|entry| entry.backend.filter(|_| entry.source.is_remark()).map(|it| it.index));
    let harmless = harmless.into_iter().filter_map(|entry| {
        let finding = entry.finding.clone()?;
        let revision = selection.facts.revision_of(entry).filter(|_| entry.source.is_remark());
        let is_past = revision.is_some_and(|revision| !selection.includes(revision));
        let severity = if is_past { Severity::Info } else { finding.severity };
        Some(Finding { severity, is_harmless: true, ..finding })
    });
    let mut findings: Vec<_> = faults.chain(harmless).collect();
    // A fault that stops several revisions alike is reported once.
    let mut seen = foldhash::HashSet::default();
    findings.retain(|it| seen.insert((it.code, it.summary.clone(), it.revision.clone())));
    // A message or an Event alone does not show that its fault still holds.
    let tree = selection.facts.scope.service;
    let has_only_events = tree.metas().next().is_none() && tree.all_events().next().is_some();
    if has_only_events || !tree.shows(Detail::Present) {
        findings.iter_mut().for_each(|finding| finding.confidence = Confidence::Likely);
    }
    findings.sort_by_key(|finding| finding.severity);
    findings
}
