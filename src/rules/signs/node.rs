//! Signs that a pod's node is gone. The pod's own status is then no longer updated.

use super::{ReadFrom, Sign, Symptom};
use crate::model::{ConditionType, Event, Pod, Reason, Seconds, Status};
use crate::rules::finding::Evidence;
use crate::rules::scope::RevisionScope;

pub fn of_pod<'a>(scope: &RevisionScope<'a>, pod: &'a Pod) -> Option<Sign<'a>> {
    let evidence = match scope.cluster.nodes.get(&*pod.spec.node_name) {
        Some(node) => {
            let ready = node.status.conditions.unmet(ConditionType::Ready);
            // A node that says False still answers, and its pods may serve.
            Evidence::condition(
                &node.metadata,
                ready.filter(|condition| condition.status == Status::Unknown || !pod.is_ready())?,
            )
        }
        None if pod.status.reason == Reason::NodeLost => {
            Evidence::field(&pod.metadata, "status.reason", "its state is unknown")
        }
        None => Evidence::event(last_word(scope, pod)?),
    };
    let sign = Sign::new(Symptom::NodeLost, ReadFrom::State, &Reason::NodeNotReady, "", evidence);
    Some(Sign { pod: Some(pod), ..sign })
}

/// The pod's `NodeNotReady` Event, unless its node has been heard from since.
fn last_word<'a>(scope: &RevisionScope<'a>, pod: &Pod) -> Option<&'a Event> {
    let events = scope.tree.events_of_pod(&pod.metadata.name);
    let lost = events.iter().rfind(|event| event.reason == Reason::NodeNotReady)?;
    let after = lost.last().map(|time| time.plus(Seconds(5)));
    let is_unready = match pod.status.conditions.get(ConditionType::Ready) {
        Some(ready) => ready.status != Status::True && ready.since() <= after,
        None => scope
            .tree
            .own_deployment()
            .is_none_or(|deployment| deployment.status.ready_replicas < deployment.wanted()),
    };
    let is_kubelets = |event: &Event| {
        matches!(
            event.reason,
            Reason::Pulled
                | Reason::Started
                | Reason::BackOff
                | Reason::Unhealthy
                | Reason::FailedCreatePodSandBox
        )
    };
    (is_unready && !events.iter().any(|event| is_kubelets(event) && event.last() > after))
        .then_some(*lost)
}
