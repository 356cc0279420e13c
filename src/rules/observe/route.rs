//! What shows above the revisions: in the Service, the Configuration, the Route and the network.

use crate::graph::DomainTree;
use crate::rules::prelude::*;
use crate::rules::{cause, status};

pub fn faults(scope: &ServiceScope<'_>) -> Vec<Observation> {
    let service = scope.service;
    let held_back = |finding: Finding| finding.with_impact(Impact::Part);
    // The Route writes `status.traffic` before it has an ingress, so that alone proves no serving.
    let was_routed = service.ingress.is_some_and(|ingress| {
        (1..ingress.metadata.generation).contains(&ingress.status.observed_generation)
            || ingress.status.conditions.is(ConditionType::Ready, Status::True)
    });
    let at_the_gate = |finding: Finding| {
        Finding { link: Link::Route, ..finding }.with_impact(if was_routed {
            Impact::Part
        } else {
            Impact::Everything
        })
    };

    let mut faults = Vec::new();
    let clash = unmet(service).find(|(_, it)| cause::resource_not_owned::is_clash(it));
    if let Some(stated) = clash {
        let finding = cause::resource_not_owned::of_service(scope, stated);
        let is_revisions =
            matches!(stated.1.reason, Reason::RevisionNotOwned | Reason::RevisionNameTaken);
        faults.push(if is_revisions { held_back(finding) } else { at_the_gate(finding) });
    }
    // The Configuration reports a name that is taken as a Revision that it cannot create.
    if clash.is_none_or(|(_, it)| it.reason != Reason::RevisionNameTaken) {
        faults.extend(cause::revision_create_failed::of_service(scope).map(held_back));
    }
    faults.extend(cause::traffic_target_missing::find(scope).map(held_back));
    faults.extend(cause::domain_not_ready::of_host(scope).map(at_the_gate));
    if faults.is_empty() {
        let certificate = cause::certificate_not_ready::find(scope);
        let is_blocked = certificate.as_ref().is_some_and(|fault| fault.impact != Impact::Nothing);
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

/// What the conditions of the service and of its domains say of themselves.
pub fn reported(scope: &ServiceScope<'_>) -> Vec<Observation> {
    let service = scope.service;
    let ready = |status| {
        service
            .upper()
            .filter_map(move |it| it.status.conditions.with(ConditionType::Ready, status))
    };
    let routes = [
        service.route.and_then(|it| it.status.conditions.get(ConditionType::Ready)),
        service.service.and_then(|it| it.status.conditions.get(ConditionType::RoutesReady)),
        service
            .service
            .and_then(|it| it.status.conditions.with(ConditionType::Ready, Status::True)),
    ];
    let is_routed = routes.into_iter().flatten().next().is_some_and(|it| it.status == Status::True);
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
        let wait = match condition.reason {
            Reason::RolloutInProgress => Wait::Rollout,
            Reason::RevisionMissing => Wait::Revision,
            _ => Wait::Routing,
        };
        Observation::new(unless_routed, Shows::Waiting(wait))
    }));
    let failure = unmet(service).find(|(_, it)| it.status == Status::False);
    if let Some(stated) = failure.filter(|_| ready(Status::False).next().is_some()) {
        let finding = status::status_stuck_failed::of_service(scope, stated)
            .unwrap_or_else(|| cause::reported_failure::of_service(scope, stated));
        all.push(Observation {
            finding: Some(finding),
            ..Observation::new(unless_routed, Shows::ReportedFalse)
        });
    }
    let is_ready =
        |it: &&DomainTree<'_>| it.mapping.status.conditions.is(ConditionType::Ready, Status::True);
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

/// The finding for a service that stays Unknown although nothing below it waits.
pub fn stalled(scope: &ServiceScope<'_>) -> Option<Finding> {
    let service = scope.service;
    if let Some(finding) = cause::reported_failure::of_repeated_targets(scope) {
        return Some(finding);
    }
    let stated = unmet(service)
        .filter(|(_, it)| it.type_ == ConditionType::Ready)
        .max_by_key(|(_, it)| it.since())
        // A gradual rollout takes as long as it was told to.
        .filter(|(_, it)| it.status == Status::Unknown && it.reason != Reason::RolloutInProgress)?;
    // What waits for a Revision that the dump lacks shows nothing about the controller.
    let finding = match stated.1.reason == Reason::RevisionMissing && service.revisions.is_empty() {
        true => cause::deadline_exceeded::of_unseen(scope, stated),
        false => cause::not_reconciled::stalled(scope, stated),
    };
    (finding.timing == Timing::Overdue || scope.may_be_overdue(&finding)).then_some(finding)
}
