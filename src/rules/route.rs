//! Faults above the revisions: in the Service, the Configuration, the Route and the network.

use super::cause;
use super::prelude::*;

pub fn route_faults(scope: &ServiceScope<'_>) -> Vec<RouteFault> {
    let service = scope.service;
    let held_back = |finding: Finding| finding.reaching(Reach::Part);
    // The Route writes `status.traffic` before it has an ingress, so that alone proves no serving.
    let was_routed = service.ingress.is_some_and(|ingress| {
        (1..ingress.metadata.generation).contains(&ingress.status.observed_generation)
            || ingress.status.conditions.is(ConditionType::Ready, Status::True)
    });
    let at_the_gate = |finding: Finding| {
        finding.reaching(if was_routed { Reach::Part } else { Reach::Everything })
    };

    let mut faults = Vec::new();
    let clash = unmet(service).find(|(_, it)| cause::resource_not_owned::is_clash(it));
    if let Some(stated) = clash {
        let finding = cause::resource_not_owned::of_service(service, stated);
        let is_revisions =
            matches!(stated.1.reason, Reason::RevisionNotOwned | Reason::RevisionNameTaken);
        faults.push(if is_revisions { held_back(finding) } else { at_the_gate(finding) });
    }
    // The Configuration reports a name that is taken as a Revision that it cannot create.
    if clash.is_none_or(|(_, it)| it.reason != Reason::RevisionNameTaken) {
        faults.extend(cause::revision_create_failed::of_service(scope).map(held_back));
    }
    faults.extend(cause::traffic_target_missing::find(service).map(held_back));
    faults.extend(cause::domain_not_ready::of_host(scope).map(at_the_gate));
    if faults.is_empty() {
        let certificate = cause::certificate_not_ready::find(scope);
        let is_blocked = certificate.as_ref().is_some_and(|fault| fault.reach != Reach::Nothing);
        faults.extend(certificate);
        faults
            .extend(cause::ingress_not_ready::find(scope).filter(|_| !is_blocked).map(at_the_gate));
    }
    faults.extend(cause::not_reconciled::of_service(scope).map(held_back));
    faults.extend(
        service.domains.iter().filter_map(|it| cause::domain_not_ready::of_mapping(scope, it)),
    );
    faults
}

/// The finding for a service that is not ready although no rule has found a reason.
pub fn unexplained(scope: &ServiceScope<'_>, should_be: Option<Status>) -> Option<Finding> {
    let service = scope.service;
    if let Some(stated) = unmet(service)
        .find(|(_, it)| it.status == Status::False)
        .filter(|_| should_be == Some(Status::False))
    {
        return Some(cause::reported_failure::of_service(service, stated));
    }
    if let Some(finding) = cause::reported_failure::of_repeated_targets(scope) {
        return Some(finding);
    }
    let stated = unmet(service)
        .filter(|(_, it)| it.type_ == ConditionType::Ready)
        .max_by_key(|(_, it)| it.since())?;
    // What waits for a Revision that the dump lacks shows nothing about the controller.
    let finding = match stated.1.reason == Reason::RevisionMissing && service.revisions.is_empty() {
        true => cause::deadline_exceeded::of_unseen(scope, stated),
        false => cause::not_reconciled::stalled(scope, stated),
    };
    // A gradual rollout takes as long as it was told to.
    (finding.course == Course::Overdue && stated.1.reason != Reason::RolloutInProgress)
        .then_some(finding)
}
