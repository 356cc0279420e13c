//! Gathers the findings of a service, and gives each its severity.

use super::State;
use super::judged::Judged;
use super::member::Member;
use crate::model::Form;
use crate::rules::{Finding, Reach, Severity, StatusScope, advice, status_findings};

/// The faults that explain `state` come first.
pub fn of_service(judged: &Judged<'_>, state: State) -> Vec<Finding> {
    let faults = judged.faults().into_iter().map(|fault| {
        let is_error = state.is_broken() && !fault.is_waiting();
        Finding {
            severity: if is_error { Severity::Error } else { Severity::Warning },
            ..fault.clone()
        }
    });
    let harmless = judged.above.iter().filter(|it| it.reach == Reach::Nothing);
    let mut findings: Vec<_> = faults.chain(harmless.map(|it| it.finding.clone())).collect();
    findings.extend(judged.members.iter().flat_map(of_member));
    // A message or an Event alone does not show that what it tells of still holds.
    let tree = judged.scope.service;
    if tree.metas().next().is_none() || tree.metas().any(|it| it.form == Form::Message) {
        findings = findings.into_iter().map(Finding::likely).collect();
    }
    findings.sort_by_key(|finding| finding.severity);
    findings
}

/// The findings of a revision that do not bear on the service's state.
fn of_member(Member { scope, verdict, share, replay, .. }: &Member<'_>) -> Vec<Finding> {
    let mut about_status =
        status_findings(&StatusScope { scope: *scope, verdict, replay: *replay });
    if scope.tree.revision.is_some_and(|it| !it.metadata.form.has_whole_status()) {
        about_status.clear();
    }
    if share.matters {
        return advice(scope, verdict).chain(about_status).collect();
    }
    let own = verdict.fault.iter().filter(|it| !it.is_waiting()).map(|it| Finding {
        summary: format!("{}; it is replaced and takes no traffic", it.summary),
        ..it.clone()
    });
    own.chain(about_status).map(|it| Finding { severity: Severity::Info, ..it }).collect()
}
