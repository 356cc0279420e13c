//! What the conditions of a service and of its domains say of themselves.

use crate::graph::DomainTree;
use crate::model::{ConditionType, Detail, Reason, Status};
use crate::rules::facts::Facts;
use crate::rules::link::Link;
use crate::rules::observation::Observation;
use crate::rules::scope::unmet;
use crate::rules::shows::{Doubt, Proof, Shows, Wait};
use crate::rules::{cause, status};

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let scope = &facts.scope;
    let service = scope.service;
    let ready = |status| {
        service
            .upper()
            .filter_map(move |object| object.status.conditions.with(ConditionType::Ready, status))
    };
    let routes = [
        service.route.and_then(|route| route.status.conditions.get(ConditionType::Ready)),
        service.service.and_then(|ksvc| ksvc.status.conditions.get(ConditionType::RoutesReady)),
        service
            .service
            .and_then(|ksvc| ksvc.status.conditions.with(ConditionType::Ready, Status::True)),
    ];
    let is_routed = routes
        .into_iter()
        .flatten()
        .next()
        .is_some_and(|condition| condition.status == Status::True);
    let unless_routed = (!is_routed).then_some(Link::Route);
    let mut all = Vec::new();
    if service.is_knative() {
        all.push(Observation::new(
            Link::Route,
            if is_routed { Shows::Sound } else { Shows::Unseen },
        ));
    }
    all.extend(
        ready(Status::True).map(|_| Observation::new(None, Shows::Proof(Proof::ReportedReady))),
    );
    all.extend(ready(Status::Unknown).map(|condition| {
        if condition.reason == Reason::Unset && !service.shows(Detail::Present) {
            return Observation::new(None, Shows::Unclear(Doubt::ClientGaveUp));
        }
        let wait = match condition.reason {
            Reason::RolloutInProgress => Wait::Rollout,
            Reason::RevisionMissing => Wait::Revision,
            _ => Wait::Routing,
        };
        Observation::new(unless_routed, Shows::Waiting(wait))
    }));
    let failure = unmet(service).find(|(_, condition)| condition.status == Status::False);
    if let Some(stated) = failure
        && ready(Status::False).next().is_some()
    {
        let finding = status::status_stuck_failed::of_service(scope, stated)
            .unwrap_or_else(|| cause::reported_failure::of_service(scope, stated));
        all.push(Observation {
            finding: Some(finding),
            ..Observation::new(unless_routed, Shows::ReportedFalse)
        });
    }
    let is_ready = |domain: &&DomainTree<'_>| {
        domain.mapping.status.conditions.is(ConditionType::Ready, Status::True)
    };
    let shows = if service.lone_domain().is_some() {
        Shows::Proof(Proof::ReportedReady)
    } else {
        Shows::Sound
    };
    all.extend(
        service.domains.iter().filter(is_ready).map(|_| Observation::new(Link::Domain, shows)),
    );
    all
}
