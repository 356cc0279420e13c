//! Which revisions matter to a service, and which of them take its requests.

use foldhash::HashMap;

use crate::model::{ConditionType, Detail, Meta, RoutingState, Serving, Status};
use crate::rules::finding::health::Health;
use crate::rules::observation::Traffic;
use crate::rules::observation::revision::{RevisionFacts, Share};
use crate::rules::scope::ServiceScope;

/// The share of each revision, in the order of the tree.
pub fn shares(scope: &ServiceScope<'_>, revisions: &[RevisionFacts<'_>]) -> Vec<Share> {
    let tree = scope.service;
    if tree.llm_service().is_some() {
        return revisions.iter().map(of_llm_workload).collect();
    }
    let mut shares = vec![Share::default(); revisions.len()];
    let index: HashMap<&str, usize> =
        tree.revisions.iter().enumerate().map(|(at, revision)| (revision.name, at)).collect();
    let router = tree.route.or(tree.service);
    let routed = || router.iter().flat_map(|object| &object.status.traffic);
    for target in routed().filter(|target| target.percent > 0) {
        if let Some(share) = index.get(&*target.revision_name).and_then(|at| shares.get_mut(*at)) {
            share.percent = share.percent.saturating_add(target.percent);
            share.traffic = Traffic::Share(Some(share.percent));
        }
    }
    let targets = routed().chain(router.iter().flat_map(|object| &object.spec.traffic));
    let latest =
        || tree.upper().filter_map(|object| object.status.latest_created_revision_name.filled());
    let newest = if latest().next().is_none() {
        tree.revisions.first().map(|revision| revision.name)
    } else {
        None
    };
    let blamed = tree
        .upper()
        .flat_map(|object| object.status.conditions.iter())
        .filter_map(|condition| Some(condition.revision_mention()?.0));
    for name in
        targets.map(|target| &*target.revision_name).chain(latest()).chain(newest).chain(blamed)
    {
        if let Some(share) = index.get(name).and_then(|at| shares.get_mut(*at)) {
            share.matters = true;
        }
    }
    match router {
        None => guess_from_labels(revisions, &mut shares),
        Some(object) if !object.metadata.shows(Detail::Traffic) => {
            guess_from_latest(scope, revisions, &mut shares)
        }
        Some(_) => {}
    }
    for (revision, share) in revisions.iter().zip(&mut shares) {
        if revision.scope.is_deleted() {
            share.traffic = Traffic::None;
        } else if revision.ready_pods() > 0 && revision.has_stale_status() && !share.is_routed() {
            share.traffic = Traffic::Perhaps;
        }
    }
    shares
}

/// Each workload of an LLMInferenceService matters, and only a model server answers requests.
fn of_llm_workload(workload: &RevisionFacts<'_>) -> Share {
    let is_server = workload.scope.tree.metas().all(Meta::is_llm_server);
    Share {
        matters: true,
        traffic: if is_server { Traffic::Share(None) } else { Traffic::None },
        percent: 0,
    }
}

/// Guesses the shares for a dump with no Route or Service: by labels, else the newest revision that
/// can serve has the traffic.
fn guess_from_labels(revisions: &[RevisionFacts<'_>], shares: &mut [Share]) {
    let mut has_route = false;
    for (revision, share) in revisions.iter().zip(shares) {
        let state = revision.scope.tree.revision.map(|object| object.metadata.routing_state());
        let was_ready = match revision.scope.tree.revision {
            Some(object) => object.status.conditions.is(ConditionType::Ready, Status::True),
            // A Deployment at zero may as well be that of a revision that failed long ago.
            None => revision.health == Health::Unseen || (revision.is_idle() && share.matters),
        };
        let can_serve = revision.ready_pods() > 0 || was_ready;
        let is_routed = match state {
            Some(RoutingState::Active) => can_serve,
            Some(RoutingState::Reserve) => can_serve && share.matters,
            Some(RoutingState::Undecided) | None => can_serve && !has_route,
        };
        has_route |= is_routed;
        share.matters |= is_routed || state == Some(RoutingState::Active);
        share.traffic = if is_routed {
            Traffic::Share(None)
        } else if state.is_none() && revision.is_idle() {
            Traffic::Perhaps
        } else {
            Traffic::None
        };
    }
}

/// Takes the latest ready revision to have traffic. Any other that can serve may have some too.
fn guess_from_latest(
    scope: &ServiceScope<'_>,
    revisions: &[RevisionFacts<'_>],
    shares: &mut [Share],
) {
    let above =
        scope.service.upper().find(|object| !object.status.latest_ready_revision_name.is_empty());
    let ready = above.map(|object| &*object.status.latest_ready_revision_name);
    let is_sound = above.is_some_and(|Serving { status, .. }| {
        !status.conditions.is(ConditionType::Ready, Status::False)
            || status.latest_ready_revision_name != status.latest_created_revision_name
    });
    for (revision, share) in revisions.iter().zip(shares) {
        let serves = revision.ready_pods() > 0;
        let is_latest = ready == Some(revision.name());
        let may_serve = serves || revision.scope.reports(Status::True);
        share.traffic = if is_latest && (is_sound || serves) {
            Traffic::Share(None)
        } else if !is_latest && ready.is_some() && may_serve {
            Traffic::Perhaps
        } else {
            Traffic::None
        };
        share.matters |=
            share.is_routed() || revision.scope.tree.pods.iter().any(|pod| pod.is_live());
    }
}
