//! Why a dump cannot tell how a service is.

use super::judged::Judged;
use crate::graph::ServiceTree;
use crate::model::*;

/// Why the dump cannot tell how a service is, whatever the rules have found.
pub fn blind_spot(tree: &ServiceTree<'_>) -> Option<&'static str> {
    let has_subject = tree.upper().next().is_some()
        || !tree.domains.is_empty()
        || tree.revisions.iter().flat_map(|it| it.metas()).any(|it| {
            !matches!(
                it.kind,
                Kind::PodAutoscaler | Kind::ServerlessService | Kind::HorizontalPodAutoscaler
            )
        });
    if tree.service.is_some_and(|it| it.metadata.is_deleting()) {
        Some("it is being deleted")
    } else if tree.metas().next().is_none() {
        Some("the dump has only its Events, which do not show whether it has recovered")
    } else if !tree.has_status() && tree.metas().all(|meta| meta.uid.is_empty()) {
        Some("this is a manifest with no status, not a dump from a cluster")
    } else if is_stripped(tree) {
        Some("the statuses were stripped from this dump, as export tools do")
    } else if !has_subject
        && tree.ingress.is_none_or(|it| it.status.conditions.unmet(ConditionType::Ready).is_none())
    {
        Some("the dump has neither its Service nor its revisions or pods")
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
        || tree.revisions.iter().any(|it| {
            let is_bare =
                |pod: &&Pod| pod.status == PodStatus::default() && is_uuid(&pod.metadata.uid);
            it.pods.iter().any(is_bare)
                || (it.deployment.is_some()
                    && it.revision.is_some_and(|it| {
                        it.status == RevisionStatus::default() && is_uuid(&it.metadata.uid)
                    })
                    && tree.upper().all(|it| it.status.conditions.is_empty()))
        })
}

/// What the input shows to be lost or withheld, if that could hide a fault.
pub fn hidden_fault(judged: &Judged<'_>) -> Option<String> {
    let scope = &judged.scope;
    // A ready pod leaves little for other objects to say.
    let is_proved = judged.that_matter().all(|it| it.verdict.ready_pods > 0);
    let matters = |loss: &&Loss| match loss.kind {
        Some(Kind::Event) => !is_proved,
        Some(kind) if loss.is_withheld => {
            matches!(kind, Kind::Service | Kind::Revision | Kind::Deployment | Kind::Pod)
        }
        Some(kind) => !matches!(kind.role(), Role::PodNeed),
        None => true,
    };
    let loss = scope.losses.iter().filter(|it| it.is_in(scope.service.namespace)).find(matters);
    let why = match loss {
        Some(Loss { kind: Some(kind), is_withheld: true, .. }) => {
            format!("kubectl was not allowed to list {}s, which", kind.name())
        }
        Some(Loss { is_withheld: true, .. }) => {
            "kubectl reported an error, and what it left out".into()
        }
        Some(_) => "part of the dump is damaged and".into(),
        None if judged.that_matter().any(|it| it.scope.tree.lacks_unready_pods()) => {
            "a pod that is not ready is not in the dump, and".into()
        }
        None if !is_proved && has_only_others_events(judged) => {
            "the dump has only the Events of other namespaces, and its own".into()
        }
        None if !is_proved && has_unreadable_times(scope.service) => {
            "its times cannot be read, which".into()
        }
        None => return None,
    };
    Some(format!("no fault shows, but {why} could hide one"))
}

/// An idle namespace has no Events either, so something must show that there were some.
fn has_only_others_events(judged: &Judged<'_>) -> bool {
    let (cluster, service) = (judged.scope.cluster, judged.scope.service);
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
    let is_recent =
        changed.is_some() && changed.map(|time| time.plus(Span(1800))) >= judged.scope.now;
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
