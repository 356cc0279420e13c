use super::{StatusCase, with_upgrade};
use crate::{
    knative::Defect,
    model::{Aspect, Reachability, Reason, RoutingState, Status},
    rules::{Code, Evidence, Explanation, Finding},
};

pub const EXPLANATION: Explanation = Explanation {
    title: "a refused pod made the autoscaler give up a serving revision",
    detects: "New pods were refused, and the PodAutoscaler of a routed revision that was serving is `Unreachable`. Its \
        healthy pods are about to go, or have gone, whatever `min-scale` says.",
    knative: "In 1.12.0 to 1.12.3 and 1.13.0, any failure makes a revision unreachable, so a webhook that is down for a \
        moment takes it down. 1.12.4, 1.13.1 and 1.14.0 leave a revision with a ready pod alone.",
    fix: "End the refusal, and upgrade.",
    upstream: &[14660, 14795],
};

const DEFECT: Defect = Defect::UnreachableOnCreateError;

/// The Revision's `FailedCreate`, if its pods have been scaled away for it.
pub fn given_up(status: &StatusCase<'_>) -> Option<Evidence> {
    let case = &status.case;
    let revision =
        case.tree.revision.filter(|it| it.metadata.routing_state() == RoutingState::Active)?;
    let refusal = revision
        .status
        .conditions
        .with(Aspect::ResourcesAvailable, Status::False)
        .filter(|it| it.reason == Reason::FailedCreate)?;
    let has_served = case
        .reached_initial_scale()
        .unwrap_or(revision.status.conditions.is(Aspect::ContainerHealthy, Status::True));
    let is_at_zero = case.tree.own_deployment()?.wanted() == 0;
    let is_affected = status.versions.candidates.iter().any(|it| DEFECT.affects(*it));
    (has_served && is_at_zero && is_affected)
        .then(|| Evidence::condition(&revision.metadata, refusal))
}

pub fn find(status: &StatusCase<'_>) -> Option<Finding> {
    let case = &status.case;
    let unreachable =
        case.tree.autoscaler.filter(|it| it.spec.reachability == Reachability::Unreachable);
    let is_routed = case.tree.revision?.metadata.routing_state() == RoutingState::Active;
    let is_refused = status.fault().is_some_and(|it| it.code == Code::PodCreateRejected);
    let is_going =
        unreachable.is_some() && is_routed && is_refused && status.verdict.ready_pods > 0;
    let gone = given_up(status);
    if !is_going && gone.is_none() {
        return None;
    }
    let fate = if is_going { "is about to remove" } else { "removed" };
    let summary = format!(
        "because new pods were refused, Knative {fate} the healthy pods of {} (knative/serving#14660)",
        case.subject()
    );
    let finding = Finding::new(
        Code::ServingRevisionUnreachable,
        "Knative gave up a serving revision",
        summary,
    )
    .evidence(
        unreachable.map(|it| Evidence::field(&it.metadata, "spec.reachability", "Unreachable")),
    )
    .evidence(gone);
    Some(with_upgrade(finding, DEFECT, status.versions))
}
