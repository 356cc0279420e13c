//! Faults above the revisions: in the Service, the Configuration, the Route and the network.

use super::{Course, Finding, cause};
use crate::{
    graph::ServiceTree,
    model::{Aspect, Condition, Meta, Reason, Status, Time},
};

/// How much of the service a fault takes down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Nothing that matters.
    Nothing,
    /// Changes are held back, and the routing that was there stays.
    Changes,
    /// No request gets in.
    Everything,
}

#[derive(Debug)]
pub struct RouteFault {
    pub finding: Finding,
    pub reach: Reach,
}

/// A condition and the object that has it.
pub type Stated<'a> = (&'a Meta, &'a Condition);

/// The unmet conditions of the upper objects, the object nearest to the fault first.
pub fn unmet<'a>(service: &ServiceTree<'a>) -> impl Iterator<Item = Stated<'a>> + use<'a> {
    let objects = [service.route, service.configuration, service.service].into_iter().flatten();
    objects.flat_map(|object| {
        let unmet = object.status.conditions.iter().filter(|it| it.status != Status::True);
        let (summary, parts): (Vec<_>, Vec<_>) = unmet.partition(|it| it.aspect == Aspect::Ready);
        parts.into_iter().chain(summary).map(|condition| (&object.metadata, condition))
    })
}

pub fn route_faults(service: &ServiceTree<'_>, now: Option<Time>) -> Vec<RouteFault> {
    let held_back = |finding| RouteFault { finding, reach: Reach::Changes };
    // The Route writes `status.traffic` before it has an ingress, so that alone proves no serving.
    let was_routed = service.ingress.is_some_and(|ingress| {
        let has_changed = ingress.metadata.generation > 1
            && (1..ingress.metadata.generation).contains(&ingress.status.observed_generation);
        has_changed || ingress.status.conditions.is(Aspect::Ready, Status::True)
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
pub fn unexplained(
    service: &ServiceTree<'_>,
    now: Option<Time>,
    should_be: Option<Status>,
) -> Option<Finding> {
    if let Some(stated) = unmet(service)
        .find(|(_, it)| it.status == Status::False)
        .filter(|_| should_be == Some(Status::False))
    {
        return Some(cause::reported_failure::of_service(service, stated));
    }
    let stated = unmet(service)
        .filter(|(_, it)| it.aspect == Aspect::Ready)
        .max_by_key(|(_, it)| it.since())?;
    let finding = cause::not_reconciled::stalled(service, stated, now);
    // A gradual rollout takes as long as it was told to.
    (finding.course == Course::Overdue && stated.1.reason != Reason::RolloutInProgress)
        .then_some(finding)
}
