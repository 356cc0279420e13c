//! When and where the rows of the table of reads apply.

use std::collections::BTreeSet;

use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::model::{
    Component, ConditionType, DNS_NAMESPACE, KNATIVE_NAMESPACE, Kind, Label, Layer, Meta, Object,
    Reason, Status, Text,
};
use crate::rules::requests::outcome::has_failed_request;

fn layer_of(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> Option<Layer> {
    tree.ingress_class().and_then(Layer::of_class).or_else(|| cluster.layers().first().copied())
}

pub fn gateway_namespaces(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> BTreeSet<Text> {
    if !tree.is_knative() {
        return BTreeSet::new();
    }
    let usual = match layer_of(cluster, tree) {
        Some(layer) if tree.load_balancer().is_none() => layer.usual_namespaces(),
        _ => &[],
    };
    let named = tree.gateway_addresses().map(|address| address.namespace);
    usual.iter().map(|name| Text::from(*name)).chain(named).collect()
}

pub fn may_have_gateway_per_node(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    layer_of(cluster, tree) != Some(Layer::Kourier)
}

pub fn has_knative_elsewhere(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    cluster.shared.was_asked(Kind::Deployment, KNATIVE_NAMESPACE)
        && cluster.layers().is_empty()
        && !gateway_namespaces(cluster, tree).is_empty()
}

pub fn is_routed_by_istio(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    tree.is_knative() && layer_of(cluster, tree) == Some(Layer::Istio)
}

pub fn uses_istio<'a>(cluster: &Cluster<'a>, tree: &ServiceTree<'a>) -> bool {
    cluster.uses_istio(tree)
}

pub fn namespaces_of_istio_gateways(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> Vec<Text> {
    cluster.shared.way_in.gateways_named_by(tree).into_iter().map(|it| it.namespace).collect()
}

pub fn namespaces_of_destinations(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> Vec<Text> {
    let routes = cluster.shared.way_in.virtual_services_to(tree).into_iter();
    routes.flat_map(|route| route.foreign_destinations()).map(|it| it.namespace).collect()
}

/// The root of the mesh, and where the gateway and the activator have their proxies.
pub fn namespaces_of_proxies(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> Vec<Text> {
    let proxies = cluster.stops_before(tree).into_iter().filter(|it| it.has_proxy == Some(true));
    proxies.map(|stop| stop.namespace).chain([cluster.mesh_root()]).map(Text::from).collect()
}

pub fn is_in_standard_mode(_: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    is_kserves(tree) && !tree.is_knative()
}

pub fn has_ingress_without_address(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    cluster.shared.way_in.routes_to(tree).into_iter().any(|route| {
        matches!(route, Object::CoreIngress(it) if it.status.load_balancer.ingress.is_empty())
    })
}

pub fn is_kserves(tree: &ServiceTree<'_>) -> bool {
    tree.part_of.is_some()
}

pub fn has_hpa_class(revision: &RevisionTree<'_>) -> bool {
    revision.metas().any(Meta::has_hpa_class)
}

pub fn has_quota(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    !cluster.shared.quotas(tree.namespace).is_empty()
}

pub fn awaits_certificate(_: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    let own = tree.upper().map(|object| &object.status.conditions);
    let of_domains = tree.domains.iter().map(|domain| &domain.mapping.status.conditions);
    own.chain(of_domains)
        .filter_map(|conditions| conditions.get(ConditionType::CertificateProvisioned))
        .any(|it| it.status != Status::True || it.reason == Reason::HTTPDowngrade)
}

pub fn may_be_in_proxy_mode(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    let mut revisions = tree.revisions.iter().filter_map(|revision| revision.revision);
    cluster.workloads_of(Component::Activator).any(ServiceTree::has_no_ready_pod)
        || !cluster.shared.mesh.is_empty()
        || revisions.any(|it| it.status.conditions.is(ConditionType::Ready, Status::Unknown))
}

/// True if the service has no pod, a request to it has failed, or one of its objects is being
/// deleted.
pub fn is_in_doubt(tree: &ServiceTree<'_>) -> bool {
    tree.revisions.iter().all(|revision| revision.pods.is_empty())
        || has_failed_request(tree)
        || tree.metas().any(Meta::is_deleting)
}

pub fn is_private_without_label(_: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    tree.is_private() && !tree.upper().any(|object| object.metadata.is_cluster_local())
}

pub fn may_queue(_: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    let running = tree.revisions.iter().filter(|revision| !revision.pods.is_empty());
    !tree.requests.is_empty()
        && running.filter_map(|revision| revision.revision).any(|object| {
            object.spec.container_concurrency > 0
                && !object.metadata.annotations.has(Label::MaxScale)
        })
}

pub fn may_select_namespace(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    !cluster.shared.webhooks.is_empty()
        || is_routed_by_istio(cluster, tree)
        || cluster.namespaces_with(Kind::NetworkPolicy).next().is_some()
        || tree.metas().next().is_some_and(Meta::is_deleting)
}

/// True if a pod selects its node, or is on one that may be lost.
pub fn depends_on_nodes(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> bool {
    let mut templates = tree.revisions.iter().filter_map(RevisionTree::template);
    let workloads =
        tree.revisions.iter().chain(cluster.platform.iter().flat_map(|it| &it.revisions));
    let mut pods = workloads.flat_map(|workload| &workload.pods);
    templates.any(|(_, spec)| !spec.node_selector.0.is_empty())
        || pods.any(|pod| !pod.is_ready() && !pod.spec.node_name.is_empty())
}

pub fn is_autoscaler(_: &Cluster<'_>, workload: &ServiceTree<'_>) -> bool {
    workload.component() == Some(Component::Autoscaler)
}

pub fn has_trouble(cluster: &Cluster<'_>, workload: &ServiceTree<'_>) -> bool {
    workload.has_unready_pod()
        || workload.has_no_ready_pod() && cluster.shared.was_asked(Kind::Pod, workload.namespace)
}

pub fn is_dns(workload: &ServiceTree<'_>) -> bool {
    workload.component() == Some(Component::Dns)
}

pub fn has_no_kube_dns(cluster: &Cluster<'_>, _: &ServiceTree<'_>) -> bool {
    cluster.workloads_of(Component::Dns).all(|dns| dns.namespace != DNS_NAMESPACE)
}

pub fn is_dns_short(cluster: &Cluster<'_>, _: &ServiceTree<'_>) -> bool {
    let mut workloads = cluster.workloads_of(Component::Dns).flat_map(|dns| &dns.revisions);
    workloads.any(|workload| workload.replicas().is_some_and(|count| count.ready < count.wanted))
}
