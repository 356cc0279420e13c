//! What the conditions of a service and of its domains say of themselves.

use crate::graph::{DomainTree, ServiceTree};
use crate::model::{Condition, ConditionType, Detail, Reason, Status};
use crate::rules::facts::Facts;
use crate::rules::finding::health::{Doubt, Health, Proof, Wait};
use crate::rules::finding::link::Link;
use crate::rules::observation::Observation;
use crate::rules::scope::{ServiceScope, unmet};
use crate::rules::{cause, status};

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let service = facts.scope.service;
    let is_routed = is_routed(service);
    // Once the route is ready, what the service still waits for is not on a request's path.
    let link = (!is_routed).then_some(Link::Route);
    let mut all = Vec::new();
    if service.is_knative() {
        let health = if is_routed { Health::Sound } else { Health::Unseen };
        all.push(Observation::new(Link::Route, health));
    }
    let proof = Health::Proof(Proof::ReportedReady);
    for top in service.upper() {
        let observation = match top.status.conditions.get(ConditionType::Ready) {
            Some(ready) if ready.status == Status::True => Observation::new(None, proof),
            Some(ready) if ready.status == Status::Unknown => of_unknown(service, ready, link),
            _ => continue,
        };
        all.push(Observation { object: Some(top.metadata.reference()), ..observation });
    }
    all.extend(of_false(&facts.scope, link));
    let is_ready = |domain: &&DomainTree<'_>| {
        domain.mapping.status.conditions.is(ConditionType::Ready, Status::True)
    };
    let health = if service.lone_domain().is_some() { proof } else { Health::Sound };
    all.extend(
        service.domains.iter().filter(is_ready).map(|_| Observation::new(Link::Domain, health)),
    );
    all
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
        return Observation::new(None, Health::Unclear(Doubt::ClientGaveUp));
    }
    let wait = match ready.reason {
        Reason::RolloutInProgress => Wait::Rollout,
        Reason::RevisionMissing => Wait::Revision,
        _ => Wait::Routing,
    };
    Observation::new(link, Health::Waiting(wait))
}

fn of_false(scope: &ServiceScope<'_>, link: Option<Link>) -> Option<Observation> {
    scope
        .service
        .upper()
        .find(|top| top.status.conditions.is(ConditionType::Ready, Status::False))?;
    let stated = unmet(scope.service).find(|(_, condition)| condition.status == Status::False)?;
    let finding = status::status_stuck_failed::of_service(scope, stated)
        .unwrap_or_else(|| cause::reported_failure::of_service(scope, stated));
    Some(finding.reported_false(link))
}
