//! What the conditions of a service and of its domains say of themselves.

use crate::graph::{DomainTree, ServiceTree};
use crate::model::{Condition, ConditionType, Detail, Reason, Status};
use crate::rules::facts::Facts;
use crate::rules::link::Link;
use crate::rules::observation::Observation;
use crate::rules::scope::{ServiceScope, unmet};
use crate::rules::shows::{Doubt, Proof, Shows, Wait};
use crate::rules::{cause, status};

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let service = facts.scope.service;
    let is_routed = is_routed(service);
    // Once the route is ready, what the service still waits for is not on a request's path.
    let link = (!is_routed).then_some(Link::Route);
    let mut all = Vec::new();
    if service.is_knative() {
        let shows = if is_routed { Shows::Sound } else { Shows::Unseen };
        all.push(Observation::new(Link::Route, shows));
    }
    let proof = Shows::Proof(Proof::ReportedReady);
    all.extend(ready_with(service, Status::True).map(|_| Observation::new(None, proof)));
    all.extend(ready_with(service, Status::Unknown).map(|ready| of_unknown(service, ready, link)));
    all.extend(of_false(&facts.scope, link));
    let is_ready = |domain: &&DomainTree<'_>| {
        domain.mapping.status.conditions.is(ConditionType::Ready, Status::True)
    };
    let shows = if service.lone_domain().is_some() { proof } else { Shows::Sound };
    all.extend(
        service.domains.iter().filter(is_ready).map(|_| Observation::new(Link::Domain, shows)),
    );
    all
}

/// The `Ready` of the Service, the Configuration and the Route, where it has this status.
fn ready_with<'a>(
    service: &ServiceTree<'a>,
    status: Status,
) -> impl Iterator<Item = &'a Condition> {
    service
        .upper()
        .filter_map(move |object| object.status.conditions.with(ConditionType::Ready, status))
}

/// Whether the Route is ready. Without the Route, the Service's conditions tell.
fn is_routed(service: &ServiceTree<'_>) -> bool {
    let of_route =
        service.route.and_then(|route| route.status.conditions.get(ConditionType::Ready));
    let of_service = service.service.and_then(|ksvc| {
        let conditions = &ksvc.status.conditions;
        conditions.get(ConditionType::RoutesReady).or(conditions.get(ConditionType::Ready))
    });
    of_route.or(of_service).is_some_and(|condition| condition.status == Status::True)
}

fn of_unknown(service: &ServiceTree<'_>, ready: &Condition, link: Option<Link>) -> Observation {
    if ready.reason == Reason::Unset && !service.shows(Detail::Present) {
        return Observation::new(None, Shows::Unclear(Doubt::ClientGaveUp));
    }
    let wait = match ready.reason {
        Reason::RolloutInProgress => Wait::Rollout,
        Reason::RevisionMissing => Wait::Revision,
        _ => Wait::Routing,
    };
    Observation::new(link, Shows::Waiting(wait))
}

fn of_false(scope: &ServiceScope<'_>, link: Option<Link>) -> Option<Observation> {
    ready_with(scope.service, Status::False).next()?;
    let stated = unmet(scope.service).find(|(_, condition)| condition.status == Status::False)?;
    let finding = status::status_stuck_failed::of_service(scope, stated)
        .unwrap_or_else(|| cause::reported_failure::of_service(scope, stated));
    Some(Observation { finding: Some(finding), ..Observation::new(link, Shows::ReportedFalse) })
}
