//! Chooses which logs to read, the most useful first.

use super::request::{Depth, Request};
use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::messages::log_tail::only_points_back;
use crate::model::{
    Component, ConditionType, ContainerStatus, Log, MODEL_SERVER, Part, Pod, QUEUE_PROXY,
    RoutingState, Status, Text,
};
use crate::rules::{has_failed_request, needs_program_logs};

/// The replicas of a component log alike, so a few stand for all.
const MOST_REPLICAS: usize = 3;
/// With more services than this, evidence is read only where it is likely to change a verdict.
pub const FEW_SERVICES: usize = 5;

/// The access log of each gateway pod, since one pod can get all of a host's requests.
pub fn of_gateways(cluster: &Cluster<'_>) -> Vec<Request> {
    let gateways = cluster
        .platform
        .iter()
        .filter(|tree| matches!(tree.component(), Some(Component::Gateway(_))));
    let workloads = gateways.flat_map(|tree| &tree.revisions);
    let logs = |most, depth| {
        let pods = workloads.clone().flat_map(move |workload| ready_pods(workload, most));
        pods.filter_map(move |pod| Some(log(pod, main_container(pod)?, false, depth)))
    };
    logs(MOST_REPLICAS, Depth::LastRequest).chain(logs(usize::MAX, Depth::AccessLog)).collect()
}

/// The container whose log matters. A mesh's sidecar counts only if the pod has no other container.
fn main_container(pod: &Pod) -> Option<&Text> {
    Some(&pod.spec.containers.iter().min_by_key(|container| container.is_helper())?.name)
}

pub fn wanted(cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> Vec<Request> {
    let mut logs = of_platform(cluster, trees);
    let is_few = trees.len() <= FEW_SERVICES;
    let revisions = trees.iter().flat_map(|tree| &tree.revisions);
    logs.extend(
        revisions.filter(|revision| is_few || !has_exit_message(revision)).flat_map(of_the_unready),
    );
    logs.extend(
        trees
            .iter()
            .filter(|tree| has_failed_request(tree) || is_few && needs_program_logs(tree))
            .flat_map(|tree| of_programs(tree)),
    );
    logs.extend(trees.iter().flat_map(|tree| of_model_servers(tree)));
    logs.extend(
        trees
            .iter()
            .filter(|tree| is_few || has_failed_request(tree))
            .flat_map(|tree| of_proxies(tree)),
    );
    logs
}

/// The logs of the components that are not ready, or that may explain a service's fault.
fn of_platform(cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> Vec<Request> {
    let has_policies = |tree: &ServiceTree<'_>| !cluster.shared.policies(tree.namespace).is_empty();
    let awaits = |tree: &&ServiceTree<'_>| {
        tree.service.is_some_and(|ksvc| {
            !ksvc.status.conditions.is(ConditionType::Ready, Status::True)
                || ksvc.status.observed_generation < ksvc.metadata.generation
        })
    };
    let has_trouble = trees.iter().any(|tree| has_failed_request(tree) || has_policies(tree));
    let is_wanted = |workload: &&ServiceTree<'_>| match workload.component() {
        // Only its log shows that it cannot reach a ready pod.
        Some(Component::Activator) => has_trouble || trees.iter().any(|it| !it.has_no_ready_pod()),
        Some(Component::Autoscaler) => has_trouble || trees.iter().any(awaits),
        Some(Component::Controller) => trees.iter().any(awaits),
        Some(Component::KServe) => {
            let mut parents = cluster.services.iter().filter_map(|tree| tree.inference_service());
            parents.any(|parent| {
                !parent.object.status.conditions.is(ConditionType::Ready, Status::True)
            })
        }
        Some(Component::IngressController(_) | Component::ControlPlane(_)) => {
            trees.iter().any(|tree| {
                tree.ingress.is_some_and(|object| {
                    !object.status.conditions.is(ConditionType::Ready, Status::True)
                })
            })
        }
        _ => false,
    };
    let mut logs = Vec::new();
    logs.extend(cluster.platform.iter().flat_map(|tree| &tree.revisions).flat_map(of_the_unready));
    for workload in cluster.platform.iter().filter(is_wanted).flat_map(|tree| &tree.revisions) {
        let pods = ready_pods(workload, MOST_REPLICAS);
        logs.extend(
            pods.filter_map(|pod| Some(log(pod, main_container(pod)?, false, Depth::Recent))),
        );
    }
    logs
}

fn of_programs(tree: &ServiceTree<'_>) -> Vec<Request> {
    let pods = tree.revisions.iter().flat_map(|revision| ready_pods(revision, 2));
    pods.filter_map(|pod| Some(log(pod, main_container(pod)?, false, Depth::Complaint))).collect()
}

fn of_model_servers(tree: &ServiceTree<'_>) -> Vec<Request> {
    if tree.part_of.is_none_or(|membership| membership.part != Part::Predictor) {
        return Vec::new();
    }
    let pods = tree.revisions.iter().flat_map(|revision| ready_pods(revision, 1));
    pods.filter_map(|pod| {
        Some(log(pod, &pod.spec.container(MODEL_SERVER)?.name, false, Depth::ModelStart))
    })
    .collect()
}

/// queue-proxy's log, and the last run of each container that has restarted.
fn of_proxies(tree: &ServiceTree<'_>) -> Vec<Request> {
    let mut logs = Vec::new();
    for revision in &tree.revisions {
        // A revision keeps its pods for a while after its last request.
        let is_unrouted = revision
            .revision
            .is_some_and(|object| object.metadata.routing_state() == RoutingState::Reserve);
        for pod in ready_pods(revision, 2) {
            if !is_unrouted && let Some(proxy) = pod.spec.container(QUEUE_PROXY) {
                logs.push(log(pod, &proxy.name, false, Depth::Recent));
            }
            let restarted =
                pod.status.container_statuses.iter().filter(|status| status.restart_count > 0);
            logs.extend(restarted.map(|status| log(pod, &status.name, true, Depth::Run)));
        }
    }
    logs
}

fn ready_pods<'a>(workload: &RevisionTree<'a>, most: usize) -> impl Iterator<Item = &'a Pod> {
    workload.pods.iter().copied().filter(|pod| pod.is_ready()).take(most)
}

/// Whether a pod's status already has the end of the log of a container that has failed.
fn has_exit_message(workload: &RevisionTree<'_>) -> bool {
    let unready = workload
        .pods
        .iter()
        .flat_map(|pod| pod.status.all_containers())
        .filter(|status| !status.ready);
    let mut ends = unready.filter_map(|status| {
        status.state.terminated.as_ref().or(status.last_state.terminated.as_ref())
    });
    ends.any(|end| !end.message.is_empty() && !only_points_back(&end.message))
}

/// The logs of one pod that is not ready, since the others fail alike.
fn of_the_unready(workload: &RevisionTree<'_>) -> Vec<Request> {
    let Some(pod) = workload.pods.iter().find(|pod| pod.is_live() && !pod.is_ready()) else {
        return Vec::new();
    };
    // queue-proxy runs the program's probe, so a container that is ready can be at fault.
    let init = pod.status.init_container_statuses.iter().filter(|status| !status.ready);
    let containers = init.chain(&pod.status.container_statuses).flat_map(|status| {
        let ContainerStatus { name, state, last_state, .. } = status;

        let has_run = state.waiting.is_none() || last_state.terminated.is_some();
        // While a container backs off, its last run is the current log.
        let is_running_again = state.running.is_some() && last_state.terminated.is_some();
        let runs = [(false, has_run), (true, is_running_again)];
        runs.into_iter()
            .filter(|(_, is_wanted)| *is_wanted)
            .map(|(previous, _)| log(pod, name, previous, Depth::Run))
    });
    containers.collect()
}

fn log(pod: &Pod, container: &Text, previous: bool, depth: Depth) -> Request {
    let (namespace, pod) = (pod.metadata.namespace.clone(), pod.metadata.name.clone());
    Request::Log(
        Log { namespace, pod, container: container.clone(), previous, ..Log::default() },
        depth,
    )
}
