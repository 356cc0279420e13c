//! Gathers the findings of a service, and gives each its severity.

use super::{State, judged::Judged, member::Member};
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
    findings.sort_by_key(|finding| finding.severity);
    findings
}

/// The findings of a revision that do not bear on the service's state.
fn of_member(Member { scope, verdict, share, replay, .. }: &Member<'_>) -> Vec<Finding> {
    let about_status = status_findings(&StatusScope { scope: *scope, verdict, replay: *replay });
    if share.matters {
        return advice(scope, verdict).chain(about_status).collect();
    }
    let own = verdict.fault.iter().filter(|it| !it.is_waiting()).map(|it| Finding {
        summary: format!("{}; it is replaced and takes no traffic", it.summary),
        ..it.clone()
    });
    own.chain(about_status).map(|it| Finding { severity: Severity::Info, ..it }).collect()
}
