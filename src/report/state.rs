//! The state of a revision and of a service, and the choice of the cause.

use std::cmp::Reverse;

use super::{State, traffic::Role};
use crate::{
    graph::ServiceTree,
    model::{Aspect, Kind, Loss, Status},
    rules::{Case, Code, Finding, Reach, Readiness, RouteFault, Verdict},
};

pub fn of_revision(case: &Case<'_>, verdict: &Verdict) -> State {
    match (verdict.readiness, &verdict.fault) {
        (Readiness::Down, _) => State::Failed,
        (_, Some(fault)) if fault.is_waiting() => State::Progressing,
        (_, Some(_)) => State::Degraded,
        (Readiness::Starting, None) => State::Progressing,
        (Readiness::Serving, None) if case.reports(Status::Unknown) => State::Progressing,
        (Readiness::Unseen, None) if case.service.upper().next().is_none() => State::Unknown,
        (Readiness::Serving | Readiness::Idle | Readiness::Unseen, None) => State::Healthy,
    }
}

/// The revisions of a service, each with what is known of it.
pub struct Member<'a> {
    pub case: Case<'a>,
    pub verdict: &'a Verdict,
    pub role: Role,
}

/// The faults and waits that bear on the service's state, the one that explains it first.
pub fn faults<'f>(members: &'f [Member<'_>], above: &'f [RouteFault]) -> Vec<&'f Finding> {
    let of_revisions = members.iter().filter(|it| it.role.matters).filter_map(|member| {
        let loses_requests = member.role.is_routed && member.verdict.readiness == Readiness::Down;
        Some((
            member.verdict.fault.as_ref()?,
            if loses_requests { 0 } else { 2 },
            member.role.percent,
        ))
    });
    let above = above.iter().filter(|it| it.reach != Reach::Nothing).map(|it| (&it.finding, 1, 0));
    let mut ranked: Vec<_> = of_revisions.chain(above).collect();
    ranked.sort_by_key(|(finding, rank, percent)| {
        (finding.is_waiting(), finding.code.is_about_status(), *rank, Reverse(*percent))
    });
    ranked.into_iter().map(|(finding, ..)| finding).collect()
}

/// Whether any request to the service can be served.
pub fn serves(tree: &ServiceTree<'_>, members: &[Member<'_>], above: &[RouteFault]) -> bool {
    let is_stuck = |it: &Member<'_>| {
        it.verdict.fault.as_ref().is_some_and(|it| it.code == Code::StatusStuckFailed)
    };
    let mut routed = members.iter().filter(|it| it.role.is_routed).peekable();
    let has_target = match routed.peek() {
        Some(_) => routed.any(|it| it.verdict.readiness != Readiness::Down),
        // A status that was cut down to its conditions has no traffic list.
        None => {
            tree.service
                .is_some_and(|it| it.status.conditions.is(Aspect::RoutesReady, Status::True))
                || tree.route.is_some_and(|it| it.status.conditions.is(Aspect::Ready, Status::True))
                || members
                    .iter()
                    .any(|it| it.role.matters && it.verdict.ready_pods > 0 && is_stuck(it))
        }
    };
    has_target && above.iter().all(|it| it.reach != Reach::Everything)
}

/// Why the dump cannot tell how a service is, whatever the rules have found.
pub fn blind_spot(tree: &ServiceTree<'_>) -> Option<&'static str> {
    let has_status = tree.upper().any(|it| !it.status.conditions.is_empty())
        || tree.ingress.is_some_and(|it| !it.status.conditions.is_empty())
        || tree.revisions.iter().any(|it| {
            it.revision.is_some_and(|it| !it.status.conditions.is_empty())
                || it.deployment.is_some_and(|it| it.status != Default::default())
                || it.replica_sets.iter().any(|it| it.status != Default::default())
                || it.pods.iter().any(|it| it.status != Default::default())
        });
    let has_subject = tree.upper().next().is_some()
        || tree
            .revisions
            .iter()
            .flat_map(|it| it.metas())
            .any(|it| !matches!(it.kind, Kind::PodAutoscaler | Kind::ServerlessService));
    if tree.service.is_some_and(|it| it.metadata.is_deleting()) {
        Some("it is being deleted")
    } else if tree.metas().next().is_none() {
        Some("the dump has only its Events, which do not show whether it has recovered")
    } else if !has_status && tree.metas().all(|meta| meta.uid.is_empty()) {
        Some("this is a manifest with no status, not a dump from a cluster")
    } else if !has_subject
        && tree.ingress.is_none_or(|it| it.status.conditions.unmet(Aspect::Ready).is_none())
    {
        Some("the dump has neither its Service nor its revisions or pods")
    } else {
        None
    }
}

/// Whether damage to the dump may have hidden a fault of a service that looks fine.
pub fn may_have_lost(tree: &ServiceTree<'_>, members: &[Member<'_>], losses: &[&Loss]) -> bool {
    let is_proved = members.iter().filter(|it| it.role.matters).all(|it| it.verdict.ready_pods > 0);
    losses.iter().any(|loss| {
        loss.namespace.as_ref().is_none_or(|it| *it == tree.namespace)
            && !(is_proved && loss.kind == Some(Kind::Event))
    })
}
