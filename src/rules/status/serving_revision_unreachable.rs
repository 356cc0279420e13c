use super::{StatusScope, with_upgrade};
use crate::knative::Defect;
use crate::model::{ConditionType, Reachability, Reason, RoutingState, Status};
use crate::rules::Code;
use crate::rules::finding::rule::{Brief, Rule};
use crate::rules::finding::{Evidence, Problem};

pub const RULE: Rule = Rule {
    title: "a refused pod made the autoscaler give up a serving revision",
    detects: "New pods were refused, and the PodAutoscaler of a routed revision that was serving \
              is `Unreachable`. Its healthy pods are about to go, or have gone, whatever \
              `min-scale` says.",
    knative: "In 1.12.0 to 1.12.3 and 1.13.0, any failure makes a revision unreachable, so a \
              webhook that is down for a moment takes it down. 1.12.4, 1.13.1 and 1.14.0 leave a \
              revision with a ready pod alone.",
    fix: "End the refusal, and upgrade.",
    upstream: &[14660, 14795],
    brief: Brief::WayOut,
    ..Rule::STATUS
};

const DEFECT: Defect = Defect::UnreachableOnCreateError;

/// The Revision's `FailedCreate`, if its pods have been scaled away for it.
pub fn given_up(status: &StatusScope<'_>) -> Option<Evidence> {
    let scope = &status.scope;
    let revision = scope
        .tree
        .revision
        .filter(|object| object.metadata.routing_state() == RoutingState::Active)?;
    let refusal = revision
        .status
        .conditions
        .with(ConditionType::ResourcesAvailable, Status::False)
        .filter(|condition| condition.reason == Reason::FailedCreate)?;
    let has_served = scope
        .reached_initial_scale()
        .unwrap_or(revision.status.conditions.is(ConditionType::ContainerHealthy, Status::True));
    let is_at_zero = scope.is_at_zero();
    let is_affected =
        status.scope.versions.candidates.iter().any(|release| DEFECT.affects(*release));
    (has_served && is_at_zero && is_affected)
        .then(|| Evidence::condition(&revision.metadata, refusal))
}

pub fn find(status: &StatusScope<'_>) -> Option<Problem> {
    let scope = &status.scope;
    let unreachable = scope
        .tree
        .autoscaler
        .filter(|autoscaler| autoscaler.spec.reachability == Reachability::Unreachable);
    let is_routed = scope.tree.revision?.metadata.routing_state() == RoutingState::Active;
    let is_refused = status.fault().is_some_and(|finding| finding.code == Code::PodCreateRejected);
    let is_going =
        unreachable.is_some() && is_routed && is_refused && status.facts.ready_pods() > 0;
    let gone = given_up(status);
    if !is_going && gone.is_none() {
        return None;
    }
    let fate = if is_going { "is about to remove" } else { "removed" };
    let summary = format!(
        "because new pods were refused, Knative {fate} the healthy pods of {} \
         (knative/serving#14660)",
        scope.subject()
    );
    let finding = Problem::new(
        Code::ServingRevisionUnreachable,
        "Knative gave up a serving revision",
        summary,
    )
    .evidence(
        unreachable.map(|it| Evidence::field(&it.metadata, "spec.reachability", "Unreachable")),
    )
    .evidence(gone);
    Some(with_upgrade(finding, DEFECT, status.scope.versions))
}
