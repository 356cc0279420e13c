//! Why a dump cannot tell how a service is.

use crate::graph::ServiceTree;
use crate::model::{
    Condition, ConditionType, Detail, EventListing, Kind, Loss, Meta, Pod, PodStatus,
    RevisionStatus, Role, Seconds, Serving, ServingStatus, Stamp, Status, is_uuid,
};
use crate::rules::facts::Facts;
use crate::rules::finding::health::{Doubt, Health};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{RevisionScope, ServiceScope};

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let (scope, tree) = (&facts.scope, facts.scope.service);
    let unclear = |doubt| Observation::new(None, Health::Unclear(doubt));
    match blind_spot(scope) {
        // Whoever pastes Events alone does so because the trouble lasts, so a fault in them counts.
        Some(Doubt::OnlyEvents)
            if tree.all_events().any(|event| !event.metadata.shows(Detail::EveryField)) =>
        {
            vec![unclear(Doubt::OnlyEvents)]
        }
        Some(doubt) => vec![Observation { impact: Impact::Everything, ..unclear(doubt) }],
        None => {
            let of_revisions = facts.backends().filter_map(|(backend, revision)| {
                Some(unclear(of_revision(revision)?).of(backend))
            });
            lost(scope, affects_any).map(unclear).into_iter().chain(of_revisions).collect()
        }
    }
}

/// The doubts about an InferenceService of which the dump has no other object.
pub fn without_objects(facts: &Facts<'_>) -> Vec<Observation> {
    let doubt = lost(&facts.scope, affects_any);
    doubt.map(|it| Observation::new(None, Health::Unclear(it))).into_iter().collect()
}

fn is_being_deleted(scope: &ServiceScope<'_>) -> bool {
    let tree = scope.service;
    let top = tree
        .service
        .map(|ksvc| &ksvc.metadata)
        .or(tree.llm_service().map(|service| &service.metadata));
    top.is_some_and(Meta::is_deleting)
        || scope.cluster.shared.terminating_namespace(tree.namespace).is_some()
}

/// Why the dump does not show the service as it is in the cluster, whatever the rules find in it.
fn blind_spot(scope: &ServiceScope<'_>) -> Option<Doubt> {
    let tree = scope.service;
    let has_subject = tree.upper().next().is_some()
        || !tree.domains.is_empty()
        || tree.llm_service().is_some()
        || tree.revisions.iter().flat_map(|revision| revision.metas()).any(|meta| {
            !matches!(
                meta.kind,
                Kind::PodAutoscaler | Kind::ServerlessService | Kind::HorizontalPodAutoscaler
            )
        });
    if is_being_deleted(scope) {
        Some(Doubt::Deleting)
    } else if !tree.has_status() && tree.logged_metas().next().is_some() {
        None
    } else if tree.metas().next().is_none() {
        Some(Doubt::OnlyEvents)
    } else if !tree.has_status() && tree.metas().all(|meta| !meta.is_listed()) {
        Some(Doubt::Manifest)
    } else if is_stripped(tree) {
        Some(Doubt::Stripped)
    } else if !has_subject
        && tree
            .ingress
            .is_none_or(|object| object.status.conditions.unmet(ConditionType::Ready).is_none())
    {
        Some(Doubt::NoSubject)
    } else {
        None
    }
}

/// Whether an object lacks a status that it must have had in the cluster.
fn is_stripped(tree: &ServiceTree<'_>) -> bool {
    let has_child = tree.configuration.is_some()
        || tree.revisions.iter().any(|revision| revision.revision.is_some());
    let is_bare = |object: &Serving| {
        object.status == ServingStatus::default() && !object.metadata.uid.is_empty()
    };
    (has_child && tree.service.is_some_and(is_bare))
        || tree.revisions.iter().any(|revision| {
            let is_bare =
                |pod: &&Pod| pod.status == PodStatus::default() && is_uuid(&pod.metadata.uid);
            revision.pods.iter().any(is_bare)
                || (revision.deployment.is_some()
                    && revision.revision.is_some_and(|object| {
                        object.status == RevisionStatus::default() && is_uuid(&object.metadata.uid)
                    })
                    && tree.upper().all(|object| object.status.conditions.is_empty()))
        })
}

/// Whether a loss could hide a fault of a service, also of one that has a ready pod.
fn affects_any(loss: &Loss) -> bool {
    match loss.kind {
        Some(Kind::Event) => false,
        Some(kind) if loss.is_withheld => {
            matches!(kind, Kind::Service | Kind::Revision | Kind::Deployment | Kind::Pod)
        }
        Some(kind) => !matches!(kind.role(), Role::PodNeed | Role::Shared | Role::Unjudged),
        None => true,
    }
}

/// What the input shows to be lost or withheld.
fn lost(scope: &ServiceScope<'_>, matters: fn(&Loss) -> bool) -> Option<Doubt> {
    let loss =
        scope.losses.iter().find(|loss| loss.is_in(scope.service.namespace) && matters(loss))?;
    Some(if loss.is_withheld { Doubt::Withheld(loss.kind) } else { Doubt::Damaged })
}

fn of_revision(revision: &RevisionFacts<'_>) -> Option<Doubt> {
    let scope = &revision.scope;
    let unlisted = scope.lacks_unready_pods().then_some(Doubt::PodUnlisted);
    // If a pod is ready, lost Events and unreadable times can hide little.
    if revision.ready_pods() > 0 {
        return unlisted;
    }
    lost(scope, |loss| loss.kind == Some(Kind::Event))
        .or(unlisted)
        .or_else(|| has_only_others_events(scope).then_some(Doubt::OthersEvents))
        .or_else(|| has_unreadable_times(scope).then_some(Doubt::UnreadableTimes))
}

/// An idle namespace has no Events either, so something must show that there were some.
fn has_only_others_events(scope: &RevisionScope<'_>) -> bool {
    let (cluster, service) = (scope.cluster, scope.service);
    if cluster.has(Kind::Event, service.namespace) {
        return false;
    }
    let conditions = scope
        .tree
        .own_deployment()
        .into_iter()
        .flat_map(|deployment| deployment.status.conditions.iter());
    let changed = conditions.filter_map(Condition::since).max();
    let is_recent = changed.is_some() && changed.map(|time| time.plus(Seconds(1800))) >= scope.now;
    match cluster.event_listing() {
        EventListing::NoEvents => false,
        EventListing::OtherNamespaces => true,
        EventListing::SameNamespaces => is_recent,
    }
}

/// True if times cannot be read. Then no wait ends, and Events have no order.
fn has_unreadable_times(scope: &RevisionScope<'_>) -> bool {
    let (service, revision) = (scope.service, scope.tree);
    let mut workloads = revision.metas().filter(|meta| meta.kind.role() == Role::Workload);
    let mut conditions = service.upper().flat_map(|object| object.status.conditions.iter());
    let mut events = revision.events.iter().chain(&revision.pod_events);
    workloads.any(|meta| meta.creation_timestamp == Stamp::Unreadable)
        || conditions.any(|condition| {
            condition.status != Status::True && condition.last_transition_time == Stamp::Unreadable
        })
        || events.any(|event| event.last_timestamp == Stamp::Unreadable)
}
