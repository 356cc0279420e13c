//! Gathers the findings of a service, and gives each its severity.

use crate::knative::RevisionReplay;
use crate::model::Detail;
use crate::rules::{
    Decision, Finding, Impact, JudgedRevision, Link, Observed, Severity, Shows, StatusScope,
    advice, ranked, status_findings,
};

/// The finding that explains the state comes first.
pub fn of_service<'r>(
    observed: &Observed<'_>,
    decision: &Decision<'_>,
    replay_of: impl Fn(&str) -> Option<&'r RevisionReplay>,
) -> Vec<Finding> {
    // Beside a fault, that the service reports False is only a consequence.
    let weighty = ranked(&observed.observations).into_iter().enumerate();
    let weighty = weighty.filter(|(place, it)| *place == 0 || it.shows != Shows::ReportedFalse);
    let faults = weighty.filter_map(|(_, it)| it.finding.clone()).map(|fault| {
        let is_error = decision.state.is_broken() && !fault.is_waiting();
        Finding { severity: if is_error { Severity::Error } else { Severity::Warning }, ..fault }
    });
    let harmless = observed.observations.iter().filter(|it| it.impact == Impact::Nothing);
    let mut findings: Vec<_> = faults.chain(harmless.filter_map(|it| it.finding.clone())).collect();
    findings.extend(
        observed.revisions.iter().flat_map(|it| of_revision(it, replay_of(it.scope.tree.name))),
    );
    // A message or an Event alone does not show that what it tells of still holds.
    let tree = observed.scope.service;
    let has_only_events = tree.metas().next().is_none() && tree.all_events().next().is_some();
    if has_only_events || !tree.shows(Detail::Present) {
        findings = findings.into_iter().map(Finding::likely).collect();
    }
    findings.sort_by_key(|finding| finding.severity);
    findings
}

/// The findings of a revision that do not bear on the service's state.
fn of_revision(revision: &JudgedRevision<'_>, replay: Option<&RevisionReplay>) -> Vec<Finding> {
    let JudgedRevision { scope, verdict, share, .. } = revision;
    let mut about_status = status_findings(&StatusScope { scope: *scope, verdict, replay });
    if scope.tree.revision.is_some_and(|it| !it.metadata.shows(Detail::WholeStatus)) {
        about_status.clear();
    }
    if share.matters {
        return advice(scope, verdict).chain(about_status).collect();
    }
    let own = verdict.fault.iter().filter(|it| !it.is_waiting() && it.link != Link::NextPod).map(
        |fault| Finding {
            summary: format!("{}; it is replaced and takes no traffic", fault.summary),
            ..fault.clone()
        },
    );
    own.chain(about_status).map(|it| Finding { severity: Severity::Info, ..it }).collect()
}
