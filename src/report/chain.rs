//! The rows of the chain for objects that have no three views: a few words on each.

use super::ChainRow;
use crate::graph::{RevisionTree, ServiceTree};
use crate::model::{ConditionType, ContainerStatus, Meta, Phase, Pod, Reason, Status};

fn row(meta: &Meta, detail: String) -> ChainRow {
    ChainRow { kind: meta.kind, name: meta.name.clone(), detail: detail.into() }
}

/// The network objects that are not ready.
pub fn of_service(tree: &ServiceTree<'_>) -> Vec<ChainRow> {
    let network = tree.ingress.iter().chain(&tree.certificates);
    let rows =
        network.filter_map(|object| match object.status.conditions.get(ConditionType::Ready) {
            Some(ready) if ready.status == Status::True => None,
            Some(ready) => {
                Some(row(&object.metadata, format!("{} {}", ready.status, ready.reason)))
            }
            None => Some(row(&object.metadata, "no status".into())),
        });
    rows.collect()
}

/// The Deployment, then the pods, those in trouble first.
pub fn of_revision(tree: &RevisionTree<'_>) -> Vec<ChainRow> {
    let deployment = tree.deployment.map(|deployment| {
        let detail = match (tree.own_deployment(), deployment.wanted()) {
            (None, _) => "not Knative's".into(),
            (_, 0) => "scaled to zero".into(),
            (_, wanted)
                if deployment.status.conditions.is(ConditionType::ReplicaFailure, Status::True) =>
            {
                format!("{}/{wanted} ready, new pods refused", deployment.status.ready_replicas)
            }
            (_, wanted) => format!("{}/{wanted} ready", deployment.status.ready_replicas),
        };
        row(&deployment.metadata, detail)
    });
    let mut pods = tree.pods.clone();
    pods.sort_by_key(|pod| (pod.is_ready(), !pod.is_live()));
    deployment
        .into_iter()
        .chain(pods.into_iter().map(|pod| row(&pod.metadata, pod_detail(pod))))
        .collect()
}

fn pod_detail(pod: &Pod) -> String {
    let status = &pod.status;
    let unready = status
        .all_containers()
        .filter(|status| !status.ready)
        .filter_map(|status| Some((status, container_detail(status)?)));
    let worst = unready.min_by_key(|(status, _)| {
        let is_held_back = status
            .state
            .waiting
            .as_ref()
            .is_some_and(|waiting| waiting.reason == Reason::PodInitializing);
        (
            is_held_back,
            status.state.running.is_some() && status.restart_count == 0,
            status.role().is_queue_proxy(),
        )
    });
    match (status.conditions.with(ConditionType::PodScheduled, Status::False), worst) {
        _ if pod.is_ready() => "ready".into(),
        _ if status.reason != Reason::Unset => status.reason.to_string(),
        _ if pod.metadata.is_deleting() => "terminating".into(),
        _ if status.phase == Phase::Succeeded => "completed".into(),
        (Some(unscheduled), _) => unscheduled.reason.to_string(),
        (_, Some((container, _)))
            if container.role().is_queue_proxy() && container.state.running.is_some() =>
        {
            "running, not ready".into()
        }
        (_, Some((container, detail))) if container.name.is_empty() => detail,
        (_, Some((container, detail))) => format!("{}: {detail}", container.name),
        _ => format!("{}, not ready", status.phase),
    }
}

fn container_detail(status: &ContainerStatus) -> Option<String> {
    match (&status.state.waiting, &status.state.terminated) {
        (Some(waiting), _) => Some(waiting.reason.to_string()),
        (_, Some(end)) if end.reason == Reason::OOMKilled => Some(end.reason.to_string()),
        (_, Some(end)) => Some(format!("exit code {}", end.exit_code)),
        _ => status.state.running.as_ref().map(|_| "running, not ready".into()),
    }
}
