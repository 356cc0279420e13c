//! What shows above the revisions: in the Service, the Configuration, the Route and the network.

use crate::graph::ServiceTree;
use crate::model::{ConditionType, Reason, Status};
use crate::rules::advice::not_exposed;
use crate::rules::cause;
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::health::Health;
use crate::rules::finding::link::Link;
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{ServiceScope, Stated, unmet};
use crate::rules::traffic_move::TrafficTarget;

fn clash<'a>(service: &ServiceTree<'a>) -> Option<Stated<'a>> {
    unmet(service).find(|(_, condition)| cause::resource_not_owned::is_clash(condition))
}

fn is_a_revisions(clash: &Stated<'_>) -> bool {
    matches!(clash.1.reason, Reason::RevisionNotOwned | Reason::RevisionNameTaken)
}

/// What keeps Knative from making the newest revision.
pub fn change(facts: &Facts<'_>) -> Vec<Observation> {
    let scope = &facts.scope;
    let clash = clash(scope.service).filter(is_a_revisions);
    let taken = clash.map(|stated| cause::resource_not_owned::of_service(scope, stated));
    let refused = cause::revision_create_failed::of_service(scope);
    taken.into_iter().chain(refused).map(|finding| finding.with_impact(Impact::Part)).collect()
}

/// What keeps the Route from getting its targets or its host.
pub fn faults(facts: &Facts<'_>) -> Vec<Observation> {
    let scope = &facts.scope;
    let clash = clash(scope.service).filter(|it| !is_a_revisions(it));
    let taken =
        clash.map(|it| at_the_gate(facts, cause::resource_not_owned::of_service(scope, it)));
    let end_canary = || TrafficTarget::latest(facts)?.unpin();
    let missing =
        cause::traffic_target_missing::find(scope, end_canary).map(|it| held_back(facts, it));
    let host = cause::domain_not_ready::of_host(scope).map(|it| at_the_gate(facts, it));
    [taken, missing, host].into_iter().flatten().collect()
}

pub fn ingress(facts: &Facts<'_>) -> Vec<Observation> {
    let ingress = cause::ingress_not_ready::find(&facts.scope).map(|it| at_the_gate(facts, it));
    cause::certificate_not_ready::find(&facts.scope).into_iter().chain(ingress).collect()
}

/// A service that the controller has not touched, and its custom domains.
pub fn others(facts: &Facts<'_>) -> Vec<Observation> {
    let scope = &facts.scope;
    let untouched = cause::not_reconciled::of_service(scope).map(|it| held_back(facts, it));
    let domains = scope.service.domains.iter();
    let domains = domains.filter_map(|domain| cause::domain_not_ready::of_mapping(scope, domain));
    untouched.into_iter().chain(domains).collect()
}

/// Observes a fault that holds a change back, while what served before still does.
fn held_back(facts: &Facts<'_>, finding: Problem) -> Observation {
    facts.with_controller_error(finding).with_impact(Impact::Part)
}

/// Observes a fault that keeps all requests out, unless the service has been routed before.
fn at_the_gate(facts: &Facts<'_>, finding: Problem) -> Observation {
    // The Route writes `status.traffic` before it has an ingress, so that alone proves no serving.
    let was_routed = facts.scope.service.ingress.is_some_and(|ingress| {
        (1..ingress.metadata.generation).contains(&ingress.status.observed_generation)
            || ingress.status.conditions.is(ConditionType::Ready, Status::True)
    });
    let impact = if was_routed { Impact::Part } else { Impact::Everything };
    Problem { link: Link::Route, ..facts.with_controller_error(finding) }.with_impact(impact)
}

pub fn exposure(facts: &Facts<'_>) -> Vec<Observation> {
    let is_reached =
        facts.scope.cluster.gateway_has_requests() || facts.requests.has_answered_a_client();
    let finding =
        facts.scope.service.is_knative().then(|| not_exposed::find(&facts.scope, is_reached));
    finding.flatten().map(|finding| finding.with_impact(Impact::Nothing)).into_iter().collect()
}

/// A service that stays Unknown for too long.
pub fn stall(facts: &Facts<'_>) -> Vec<Observation> {
    let finding = stalled(&facts.scope).map(|finding| facts.with_controller_error(finding));
    finding.map(|finding| finding.with_impact(Impact::Part)).into_iter().collect()
}

fn stalled(scope: &ServiceScope<'_>) -> Option<Problem> {
    let service = scope.service;
    if let Some(finding) = cause::reported_failure::of_repeated_targets(scope) {
        return Some(finding);
    }
    let stated = unmet(service)
        .filter(|(_, condition)| condition.type_ == ConditionType::Ready)
        .max_by_key(|(_, condition)| condition.since())
        // A gradual rollout takes as long as it was told to.
        .filter(|(_, it)| it.status == Status::Unknown && it.reason != Reason::RolloutInProgress)?;
    // What waits for a Revision that the dump lacks shows nothing about the controller.
    let finding = if stated.1.reason == Reason::RevisionMissing && service.revisions.is_empty() {
        cause::deadline_exceeded::of_unseen(scope, stated)
    } else {
        cause::not_reconciled::stalled(scope, stated)
    };
    matches!(finding.health, Health::Broken | Health::Unclear(_)).then_some(finding)
}
