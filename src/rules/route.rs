//! Faults above the revisions: in the Service, the Configuration, the Route and the network.

use super::{cause, prelude::*};

pub fn route_faults(scope: &ServiceScope<'_>) -> Vec<RouteFault> {
    let ServiceScope { service, now, .. } = *scope;
    let held_back = |finding| RouteFault { finding, reach: Reach::Changes };
    // The Route writes `status.traffic` before it has an ingress, so that alone proves no serving.
    let was_routed = service.ingress.is_some_and(|ingress| {
        let has_changed =
            (1..ingress.metadata.generation).contains(&ingress.status.observed_generation);
        has_changed || ingress.status.conditions.is(ConditionType::Ready, Status::True)
    });
    let at_the_gate = |finding| RouteFault {
        finding,
        reach: if was_routed { Reach::Changes } else { Reach::Everything },
    };

    let mut faults = Vec::new();
    if let Some(stated) = unmet(service).find(|(_, it)| cause::resource_not_owned::is_clash(it)) {
        let finding = cause::resource_not_owned::of_service(service, stated);
        let is_routes = stated.1.reason != Reason::RevisionNotOwned
            && stated.1.reason != Reason::RevisionNameTaken;
        faults.push(if is_routes { at_the_gate(finding) } else { held_back(finding) });
    }
    faults.extend(cause::revision_create_failed::of_service(service).map(held_back));
    faults.extend(cause::traffic_target_missing::find(service).map(held_back));
    if faults.is_empty() {
        let certificate = cause::certificate_not_ready::find(service, now);
        let is_blocked = certificate.as_ref().is_some_and(|fault| fault.reach != Reach::Nothing);
        faults.extend(certificate);
        faults.extend(
            cause::ingress_not_ready::find(service, now).filter(|_| !is_blocked).map(at_the_gate),
        );
    }
    faults.extend(cause::not_reconciled::of_service(service, now).map(held_back));
    faults
}

/// The finding for a service that is not ready although no rule has found a reason.
pub fn unexplained(scope: &ServiceScope<'_>, should_be: Option<Status>) -> Option<Finding> {
    let ServiceScope { service, now, .. } = *scope;
    if let Some(stated) = unmet(service)
        .find(|(_, it)| it.status == Status::False)
        .filter(|_| should_be == Some(Status::False))
    {
        return Some(cause::reported_failure::of_service(service, stated));
    }
    let stated = unmet(service)
        .filter(|(_, it)| it.type_ == ConditionType::Ready)
        .max_by_key(|(_, it)| it.since())?;
    let finding = cause::not_reconciled::stalled(service, stated, now);
    // A gradual rollout takes as long as it was told to.
    (finding.course == Course::Overdue && stated.1.reason != Reason::RolloutInProgress)
        .then_some(finding)
}
