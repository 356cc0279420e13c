//! The Services of the cluster that a program's error names, and what is wrong with them.

use crate::graph::{Cluster, ServiceTree};
use crate::messages::addresses::{self, Address, Host};
use crate::messages::log_tail::whole_error_line;
use crate::model::{CoreService, Kind, Label, Text};

/// What an error names.
pub enum Call<'c, 'a> {
    /// A Knative Service, which has a diagnosis of its own.
    Knative(&'c ServiceTree<'a>),
    Plain(&'a CoreService, Fault<'a>),
}

pub enum Fault<'a> {
    NoReadyPod,
    LacksPort(u32),
    /// Its pods declare ports, and the one that the Service sends to is not among them.
    PodLacksPort(&'a str),
}

/// The error of each program of a service that has logged one.
pub fn errors(tree: &ServiceTree<'_>) -> Vec<String> {
    let revisions = tree.parts().iter().flat_map(|part| &part.revisions);
    let outputs = revisions.flat_map(|revision| {
        let logs = revision.logs.iter().filter(|log| !log.role().is_queue_proxy());
        let unready = revision.pods.iter().filter(|pod| !pod.is_ready());
        let states = unready.flat_map(|pod| pod.status.all_containers());
        let ends =
            states.flat_map(|it| [&it.state.terminated, &it.last_state.terminated]).flatten();
        logs.map(|log| &*log.tail).chain(ends.map(|end| &*end.message))
    });
    outputs.filter_map(whole_error_line).collect()
}

/// The namespaces in which the errors of a service name something.
pub fn namespaces<'a>(cluster: &Cluster<'a>, tree: &ServiceTree<'a>) -> Vec<Text> {
    let namespace = |address: Address<'_>| match address.host {
        Host::Service { namespace, .. } => namespace.unwrap_or(tree.namespace).into(),
        Host::Ip(_) => {
            let service = resolve(cluster, tree, address);
            service.map_or(tree.namespace.into(), |it| it.metadata.namespace.clone())
        }
    };
    errors(tree).iter().flat_map(|error| addresses::in_line(error)).map(namespace).collect()
}

/// Whether an error names a private address that no Service of its own namespace has.
pub fn names_address_elsewhere<'a>(cluster: &Cluster<'a>, tree: &ServiceTree<'a>) -> bool {
    let is_elsewhere = |address: Address<'_>| {
        matches!(address.host, Host::Ip(ip) if ip.is_private())
            && resolve(cluster, tree, address)
                .is_none_or(|it| it.metadata.namespace != tree.namespace)
    };
    cluster.shared.was_asked(Kind::CoreService, tree.namespace)
        && errors(tree).iter().flat_map(|error| addresses::in_line(error)).any(is_elsewhere)
}

/// The first Service that `error` names and of which there is something to say.
pub fn in_error<'c, 'a>(
    cluster: &'c Cluster<'a>,
    tree: &ServiceTree<'_>,
    error: &str,
) -> Option<Call<'c, 'a>> {
    addresses::in_line(error).find_map(|address| match resolve(cluster, tree, address) {
        Some(service) if !service.metadata.labels.has(Label::Route) => {
            Some(Call::Plain(service, fault(cluster, service, address.port)?))
        }
        _ => {
            let Host::Service { name, namespace } = address.host else { return None };
            let id = (namespace.unwrap_or(tree.namespace), name);
            let mut others = cluster.services.iter().filter(|it| it.service.is_some());
            let other = others.find(|other| (other.namespace, other.name) == id);
            other.filter(|_| id != (tree.namespace, tree.name)).map(Call::Knative)
        }
    })
}

fn resolve<'a>(
    cluster: &Cluster<'a>,
    tree: &ServiceTree<'_>,
    address: Address<'_>,
) -> Option<&'a CoreService> {
    match address.host {
        Host::Ip(ip) => cluster.shared.service_at(&ip.to_string()),
        Host::Service { name, namespace } => {
            cluster.shared.service_named(namespace.unwrap_or(tree.namespace), name)
        }
    }
}

fn fault<'a>(
    cluster: &Cluster<'a>,
    service: &'a CoreService,
    port: Option<u32>,
) -> Option<Fault<'a>> {
    let (meta, spec) = (&service.metadata, &service.spec);
    // The pods of a model may have been left out of a list.
    if spec.selector.0.is_empty() || meta.labels.has(Label::InferenceService) {
        return None;
    }
    if !cluster.has_ready_pod(&meta.namespace, Some(service))? {
        return Some(Fault::NoReadyPod);
    }
    // The clients of a headless Service reach the pods' own ports.
    let port = port.filter(|_| !spec.ports.is_empty() && spec.cluster_ip != "None")?;
    let Some(mapping) = spec.ports.iter().find(|mapping| mapping.port == port) else {
        return Some(Fault::LacksPort(port));
    };
    let target = mapping.target_port.filled()?;
    let pods: Vec<_> = cluster.ready_pods_of(service).collect();
    let mut ports =
        pods.iter().flat_map(|pod| &pod.spec.containers).flat_map(|it| &it.ports).peekable();
    let may_have_it = ports.peek().is_none() && target.parse::<u32>().is_ok()
        || ports.any(|it| it.name == target || it.container_port.to_string() == target);
    (!may_have_it).then_some(Fault::PodLacksPort(target))
}
