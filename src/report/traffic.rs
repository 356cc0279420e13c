//! Which revisions matter to a service, and which of them take its requests.

use foldhash::HashMap;

use crate::graph::ServiceTree;
use crate::model::{ConditionType, Form, RoutingState, Serving, ServingStatus, Status};
use crate::rules::{Readiness, Verdict};

#[derive(Debug, Clone, Copy, Default)]
pub struct Share {
    /// Whether it takes part in the service's state.
    pub matters: bool,
    /// Whether requests to the service's address go to it.
    pub is_routed: bool,
    pub percent: u32,
}

/// The share of each revision, in the order of the tree.
pub fn shares(tree: &ServiceTree<'_>, verdicts: &[Verdict]) -> Vec<Share> {
    let mut shares = vec![Share::default(); tree.revisions.len()];
    let index: HashMap<&str, usize> =
        tree.revisions.iter().enumerate().map(|(at, it)| (it.name, at)).collect();
    let router = tree.route.or(tree.service);
    for target in router.iter().flat_map(|it| &it.status.traffic) {
        if let Some(share) = index.get(&*target.revision_name).and_then(|at| shares.get_mut(*at)) {
            *share = Share {
                matters: true,
                is_routed: share.is_routed || target.percent > 0,
                percent: share.percent.saturating_add(target.percent),
            };
        }
    }
    let wanted = router.iter().flat_map(|it| &it.spec.traffic).map(|target| &target.revision_name);
    let latest = tree.upper().map(|it| &it.status.latest_created_revision_name);
    let blamed = tree
        .upper()
        .flat_map(|it| it.status.conditions.iter())
        .filter_map(|it| Some(it.revision_mention()?.0));
    for name in wanted.chain(latest).map(|name| name.as_str()).chain(blamed) {
        if let Some(share) = index.get(name).and_then(|at| shares.get_mut(*at)) {
            share.matters = true;
        }
    }
    if let Some(newest) = shares
        .first_mut()
        .filter(|_| tree.upper().all(|it| it.status.latest_created_revision_name.is_empty()))
    {
        newest.matters = true;
    }
    if let Some(router) = router.filter(|it| it.metadata.form == Form::Table) {
        guess_from_table(tree, router, verdicts, &mut shares);
    } else if router.is_none() {
        guess_routing(tree, verdicts, &mut shares);
    }
    shares
}

/// With no Route or Service in the dump, goes by labels, and else takes the newest that can serve.
fn guess_routing(tree: &ServiceTree<'_>, verdicts: &[Verdict], shares: &mut [Share]) {
    let mut has_route = false;
    for ((revision, verdict), share) in tree.revisions.iter().zip(verdicts).zip(shares) {
        let state = revision.revision.map(|it| it.metadata.routing_state());
        let was_ready = match revision.revision {
            Some(it) => it.status.conditions.is(ConditionType::Ready, Status::True),
            // A Deployment at zero may as well be that of a revision that failed long ago.
            None => {
                verdict.readiness == Readiness::Unseen
                    || (verdict.readiness == Readiness::Idle && share.matters)
            }
        };
        let can_serve = verdict.ready_pods > 0 || was_ready;
        let is_routed = match state {
            Some(RoutingState::Active) => can_serve,
            Some(RoutingState::Reserve) => can_serve && share.matters,
            Some(RoutingState::Undecided) | None => can_serve && !has_route,
        };
        has_route |= is_routed;
        *share = Share {
            matters: share.matters || is_routed || state == Some(RoutingState::Active),
            is_routed,
            percent: 0,
        };
    }
}

/// A table names the latest ready revision, and not the traffic. Any revision with pods has some.
fn guess_from_table(
    tree: &ServiceTree<'_>,
    router: &Serving,
    verdicts: &[Verdict],
    shares: &mut [Share],
) {
    let ServingStatus {
        latest_ready_revision_name: ready,
        latest_created_revision_name: created,
        conditions,
        ..
    } = &router.status;
    let is_sound = !conditions.is(ConditionType::Ready, Status::False) || ready != created;
    for ((revision, verdict), share) in tree.revisions.iter().zip(verdicts).zip(shares) {
        let has_pods = revision.pods.iter().any(|pod| pod.is_live());
        share.is_routed = *ready == revision.name && (is_sound || verdict.ready_pods > 0);
        share.matters |= share.is_routed || has_pods;
    }
}
