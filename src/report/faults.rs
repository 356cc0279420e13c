//! Which faults bear on a service, and whether it serves in spite of them.

use std::cmp::Reverse;

use super::member::Member;
use crate::graph::ServiceTree;
use crate::model::{ConditionType, Status};
use crate::rules::{Finding, Reach, Readiness, RouteFault};

/// The faults and waits that bear on the service's state, the one that explains it first.
pub fn ranked<'f>(members: &'f [Member<'_>], above: &'f [RouteFault]) -> Vec<&'f Finding> {
    let of_revisions = members.iter().filter(|it| it.share.matters).flat_map(|member| {
        let loses_requests = member.share.is_routed && member.verdict.readiness == Readiness::Down;
        let faults = member.verdict.fault.iter().chain(&member.verdict.others);
        faults.map(move |it| (it, if loses_requests { 0 } else { 2 }, member.share.percent))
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
    let mut routed = members.iter().filter(|it| it.share.is_routed).peekable();
    let has_target = match routed.peek() {
        Some(_) => {
            routed.any(|it| it.verdict.readiness != Readiness::Down && !it.scope.is_deleted())
        }
        // A status that was cut down to its conditions has no traffic list.
        None => {
            tree.service
                .is_some_and(|it| it.status.conditions.is(ConditionType::RoutesReady, Status::True))
                || tree
                    .route
                    .is_some_and(|it| it.status.conditions.is(ConditionType::Ready, Status::True))
                || members.iter().any(|it| {
                    it.share.matters && it.verdict.ready_pods > 0 && it.verdict.is_stuck()
                })
        }
    };
    has_target && above.iter().all(|it| it.reach != Reach::Everything)
}
