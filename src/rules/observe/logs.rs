//! What the logs of Knative's controllers, and the refusals of a manifest, show of a service.

use super::observed::Observed;
use crate::messages::platform_log::Heard;
use crate::rules::cause::{
    apply_rejected, ingress_not_ready, network_blocked, not_reconciled, requests_failing,
};
use crate::rules::prelude::*;

pub fn refusals(scope: &ServiceScope<'_>) -> Vec<Observation> {
    let refusals = scope.service.remarks.iter().filter(|it| it.refuses.is_some());
    refusals
        .map(|remark| apply_rejected::finding(scope, remark).with_impact(Impact::Part))
        .collect()
}

/// Whether something may serve of which the input has only heard.
pub fn may_serve_unseen(service: &ServiceTree<'_>) -> bool {
    let is_new = service.remarks.iter().any(|it| it.refuses == Some(Write::Create));
    !is_new && !service.has_status() && service.heard().next().is_some()
}

/// A right that a controller lacks, for a service that waits for a change. Any other error that it
/// keeps logging goes to the finding of the wait.
pub fn controller_error(observed: &mut Observed<'_>) -> Option<Observation> {
    let (scope, service) = (observed.scope, observed.scope.service);
    let top = service.upper().next()?;
    let ready = top.status.conditions.get(ConditionType::Ready);
    let is_done = ready.is_some_and(|it| it.status == Status::True)
        && top.status.observed_generation >= top.metadata.generation;
    let start = ready.and_then(Condition::since).map(|time| time.plus(Seconds(-1)));
    let of_revisions = observed.that_matter().flat_map(|it| &it.scope.tree.remarks);
    let current =
        of_revisions.chain(&service.remarks).filter(|it| !is_done && it.times_since(start) > 0);
    let errors = current.filter_map(|remark| remark.known());
    let errors =
        errors.filter(|(_, row)| matches!(row.meaning, Heard::Forbidden | Heard::ReconcileError));
    let (remark, row) =
        errors.max_by_key(|(remark, row)| (row.meaning == Heard::Forbidden, remark.last()))?;
    if row.meaning == Heard::Forbidden {
        return Some(not_reconciled::by_log(&scope, remark, row).with_impact(Impact::Part));
    }
    let findings = observed.observations.iter_mut().filter_map(|it| it.finding.as_mut());
    for wait in findings.filter(|it| it.code.rule().waits_on_platform && remark.count > 1) {
        wait.evidence.insert(0, Evidence::remark(remark));
    }
    None
}

/// The likely cause of a service of which there is nothing but lines of a log.
pub fn alone(scope: &ServiceScope<'_>) -> Option<Observation> {
    let service = scope.service;
    if service.metas().any(|it| it.shows(Detail::Present)) || !service.requests.is_empty() {
        return None;
    }
    let lines = service.all_remarks().filter_map(Remark::known);
    let lines = lines.filter(|(remark, _)| remark.refuses.is_none());
    // Probes fail at every start, so any other line says more.
    let (remark, row) =
        lines.max_by_key(|(remark, row)| (row.meaning != Heard::PodUnreachable, remark.last()))?;
    let finding = match row.meaning {
        Heard::Ingress => ingress_not_ready::by_log(scope, remark, row),
        Heard::Crippled | Heard::Forbidden | Heard::ReconcileError => {
            not_reconciled::by_log(scope, remark, row)
        }
        Heard::PodUnreachable | Heard::MetricsUnreachable => {
            network_blocked::by_log(scope, remark, row)
        }
        Heard::Request(_) => requests_failing::by_log(scope, remark, row),
    };
    Some(
        finding
            .likely()
            .note("this line alone does not show whether that still holds")
            .with_impact(Impact::Part),
    )
}
