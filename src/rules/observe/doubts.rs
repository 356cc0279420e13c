//! Why a dump cannot tell how a service is.

use super::revision::JudgedRevision;
use crate::rules::prelude::*;

pub fn observe(scope: &ServiceScope<'_>, revisions: &[JudgedRevision<'_>]) -> Option<Observation> {
    let tree = scope.service;
    let (doubt, impact) = match blind_spot(tree) {
        // Whoever pastes Events alone does so because the trouble lasts, so a fault in them counts.
        Some(Doubt::OnlyEvents)
            if tree.all_events().any(|it| !it.metadata.shows(Detail::EveryField)) =>
        {
            (Doubt::OnlyEvents, Impact::Part)
        }
        Some(doubt) => (doubt, Impact::Everything),
        None => (hidden_fault(scope, revisions)?, Impact::Part),
    };
    Some(Observation { impact, ..Observation::new(None, Shows::Unclear(doubt)) })
}

/// Why the dump is no picture of the service, whatever the rules find in it.
fn blind_spot(tree: &ServiceTree<'_>) -> Option<Doubt> {
    let has_subject = tree.upper().next().is_some()
        || !tree.domains.is_empty()
        || tree.revisions.iter().flat_map(|it| it.metas()).any(|meta| {
            !matches!(
                meta.kind,
                Kind::PodAutoscaler | Kind::ServerlessService | Kind::HorizontalPodAutoscaler
            )
        });
    if tree.service.is_some_and(|it| it.metadata.is_deleting()) {
        Some(Doubt::Deleting)
    } else if !tree.has_status() && tree.heard().next().is_some() {
        None
    } else if tree.metas().next().is_none() {
        Some(Doubt::OnlyEvents)
    } else if !tree.has_status() && tree.metas().all(|meta| !meta.is_listed()) {
        Some(Doubt::Manifest)
    } else if is_stripped(tree) {
        Some(Doubt::Stripped)
    } else if !has_subject
        && tree.ingress.is_none_or(|it| it.status.conditions.unmet(ConditionType::Ready).is_none())
    {
        Some(Doubt::NoSubject)
    } else {
        None
    }
}

/// Whether an object lacks a status that it must have had in the cluster.
fn is_stripped(tree: &ServiceTree<'_>) -> bool {
    let has_child =
        tree.configuration.is_some() || tree.revisions.iter().any(|it| it.revision.is_some());
    let is_bare =
        |it: &Serving| it.status == ServingStatus::default() && !it.metadata.uid.is_empty();
    (has_child && tree.service.is_some_and(is_bare))
        || tree.revisions.iter().any(|revision| {
            let is_bare =
                |pod: &&Pod| pod.status == PodStatus::default() && is_uuid(&pod.metadata.uid);
            revision.pods.iter().any(is_bare)
                || (revision.deployment.is_some()
                    && revision.revision.is_some_and(|it| {
                        it.status == RevisionStatus::default() && is_uuid(&it.metadata.uid)
                    })
                    && tree.upper().all(|it| it.status.conditions.is_empty()))
        })
}

/// What the input shows to be lost or withheld, if that could hide a fault.
pub fn hidden_fault(scope: &ServiceScope<'_>, revisions: &[JudgedRevision<'_>]) -> Option<Doubt> {
    let that_matter = || revisions.iter().filter(|it| it.share.matters);
    // A ready pod leaves little for other objects to say.
    let is_proved = that_matter().all(|it| it.verdict.ready_pods > 0);
    let matters = |loss: &&Loss| match loss.kind {
        Some(Kind::Event) => !is_proved,
        Some(kind) if loss.is_withheld => {
            matches!(kind, Kind::Service | Kind::Revision | Kind::Deployment | Kind::Pod)
        }
        Some(kind) => !matches!(kind.role(), Role::PodNeed | Role::Surroundings | Role::Unjudged),
        None => true,
    };
    let loss = scope.losses.iter().filter(|it| it.is_in(scope.service.namespace)).find(matters);
    match loss {
        Some(Loss { kind, is_withheld: true, .. }) => Some(Doubt::Withheld(*kind)),
        Some(_) => Some(Doubt::Damaged),
        None if that_matter().any(|it| it.scope.tree.lacks_unready_pods()) => {
            Some(Doubt::PodUnlisted)
        }
        None if !is_proved && has_only_others_events(scope) => Some(Doubt::OthersEvents),
        None if !is_proved && has_unreadable_times(scope.service) => Some(Doubt::UnreadableTimes),
        None => None,
    }
}

/// An idle namespace has no Events either, so something must show that there were some.
fn has_only_others_events(scope: &ServiceScope<'_>) -> bool {
    let (cluster, service) = (scope.cluster, scope.service);
    if cluster.has(Kind::Event, service.namespace)
        || cluster.namespaces_with(Kind::Event).next().is_none()
    {
        return false;
    }
    let conditions = service
        .revisions
        .iter()
        .filter_map(|it| it.own_deployment())
        .flat_map(|it| it.status.conditions.iter());
    let changed = conditions.filter_map(Condition::since).max();
    let is_recent = changed.is_some() && changed.map(|time| time.plus(Seconds(1800))) >= scope.now;
    is_recent
        || !cluster
            .namespaces_with(Kind::Event)
            .any(|it| cluster.has(Kind::Pod, it) || cluster.has(Kind::Service, it))
}

/// Without them, no wait ends, and Events have no order.
fn has_unreadable_times(tree: &ServiceTree<'_>) -> bool {
    let mut workloads = tree
        .revisions
        .iter()
        .flat_map(|it| it.metas())
        .filter(|it| it.kind.role() == Role::Workload);
    let mut conditions = tree.upper().flat_map(|it| it.status.conditions.iter());
    workloads.any(|it| it.creation_timestamp == Stamp::Unreadable)
        || conditions
            .any(|it| it.status != Status::True && it.last_transition_time == Stamp::Unreadable)
        || tree.all_events().any(|it| it.last_timestamp == Stamp::Unreadable)
}
