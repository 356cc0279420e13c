//! Which of a mesh's objects apply to the proxies on a service's path.

use super::mesh_index::{Filed, selects};
use super::{Cluster, RevisionTree, ServiceTree};
use crate::model::{
    Component, Detail, ISTIO_NAMESPACE, Kind, Label, Labelled, Layer, MeshObject, host_fits,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Station {
    Gateway,
    Activator,
    Pods,
}

/// Pods that a request passes.
#[derive(Clone, Copy)]
pub struct Stop<'t, 'a> {
    pub station: Station,
    pub namespace: &'a str,
    pub workload: &'t RevisionTree<'a>,
    /// Whether they have a proxy, or would get one. None if the input does not show that.
    pub has_proxy: Option<bool>,
}

impl Station {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Gateway => "the gateway",
            Self::Activator => "the activator",
            Self::Pods => "its pods",
        }
    }
}

impl<'a> Cluster<'a> {
    /// The namespace whose objects apply to the whole mesh.
    pub fn mesh_root(&self) -> &'a str {
        let istiod = self.workloads_of(Component::ControlPlane(Layer::Istio)).next();
        istiod.map_or(ISTIO_NAMESPACE, |tree| tree.namespace)
    }

    /// True if Istio routes the service, or a proxy is known to be on its path.
    pub fn uses_istio(&self, service: &ServiceTree<'a>) -> bool {
        service.ingress_class().and_then(Layer::of_class) == Some(Layer::Istio)
            || self.proxies_of(service).iter().any(|stop| stop.has_proxy == Some(true))
    }

    pub fn stop<'t>(
        &self,
        station: Station,
        namespace: &'a str,
        workload: &'t RevisionTree<'a>,
    ) -> Stop<'t, 'a> {
        Stop { station, namespace, workload, has_proxy: self.has_proxy(namespace, workload) }
    }

    fn has_proxy(&self, namespace: &str, workload: &RevisionTree<'_>) -> Option<bool> {
        let live =
            workload.pods.iter().filter(|pod| pod.is_live() && !pod.spec.containers.is_empty());
        let mut answers = live.map(|pod| pod.spec.has_mesh_proxy());
        if let Some(first) = answers.next() {
            return answers.all(|other| other == first).then_some(first);
        }
        let of_pod = |label| {
            let own = workload.pod_labels().and_then(|labels| labels.get(label));
            own.or_else(|| workload.metas().find_map(|meta| meta.annotations.get(label)))
        };
        if of_pod(Label::SidecarInject) == Some("false") {
            return Some(false);
        }
        let Labelled::Namespace(_, Some(labels)) = self.shared.namespace(namespace) else {
            return None;
        };
        let own = workload.pod_labels();
        let is_asked_for = own.is_some_and(|own| {
            own.get(Label::SidecarInject) == Some("true") || own.has(Label::IstioRevision)
        });
        Some(match labels.get(Label::IstioInjection) {
            Some(value) => value == "enabled",
            None => labels.has(Label::IstioRevision) || is_asked_for,
        })
    }

    /// The gateways and the activator, through which a ksvc's requests come.
    pub fn stops_before(&self, service: &ServiceTree<'_>) -> Vec<Stop<'_, 'a>> {
        let address = service.load_balancer().and_then(|it| it.service());
        let selector =
            address.as_ref().and_then(|it| Some(&self.shared.service(it)?.spec.selector));
        let is_own = |tree: &ServiceTree<'_>, workload: &RevisionTree<'_>| {
            address.as_ref().is_none_or(|it| it.namespace == tree.namespace)
                && selector.zip(workload.pod_labels()).is_none_or(|(it, own)| it.selects(own))
        };
        let workloads =
            self.platform.iter().flat_map(|it| it.revisions.iter().map(move |own| (it, own)));
        let stops = workloads.filter_map(|(tree, workload)| {
            let station = match tree.component()? {
                Component::Gateway(_) if is_own(tree, workload) => Station::Gateway,
                Component::Activator => Station::Activator,
                _ => return None,
            };
            Some(self.stop(station, tree.namespace, workload))
        });
        if service.is_knative() { stops.collect() } else { Vec::new() }
    }

    /// The stops on a service's path that have a proxy, or may.
    pub fn proxies_of<'t>(&'t self, service: &'t ServiceTree<'a>) -> Vec<Stop<'t, 'a>> {
        let own =
            service.revisions.iter().map(|it| self.stop(Station::Pods, service.namespace, it));
        let stops = self.stops_before(service).into_iter().chain(own);
        stops.filter(|stop| stop.has_proxy != Some(false)).collect()
    }

    /// The objects that govern a proxy, those of its own namespace first.
    pub fn governing(&self, stop: &Stop<'_, 'a>) -> Vec<&'a MeshObject> {
        let (labels, root) = (stop.workload.pod_labels(), self.mesh_root());
        let mut objects = self.shared.mesh.selecting(stop.namespace, labels);
        if stop.namespace != root {
            let of_root = self.shared.mesh.selecting(root, labels).into_iter();
            objects.extend(of_root.filter(|object| {
                object.metadata.kind != Kind::PeerAuthentication || object.pod_selector().is_none()
            }));
        }
        // A gateway's own servers say which TLS it takes, and no Sidecar limits it.
        objects.retain(|object| match (stop.station, object.metadata.kind) {
            (Station::Gateway, Kind::PeerAuthentication | Kind::Sidecar) => false,
            (Station::Gateway, _) => {
                !object.has_target() || object.metadata.namespace == stop.namespace
            }
            _ => !object.has_target(),
        });
        objects
    }

    /// The DestinationRules by which the proxy of `client` reaches the service's pods.
    fn rules_for(&self, client: &Stop<'_, 'a>, service: &ServiceTree<'a>) -> Vec<&'a MeshObject> {
        let (mesh, own) = (&self.shared.mesh, service.namespace);
        let mut rules = Vec::new();
        for name in service.revisions.iter().map(|revision| revision.name) {
            let host = format!("{name}.{own}.svc.cluster.local");
            let fits = |rule: &&MeshObject| {
                let is_short_name = rule.spec.host == name && rule.metadata.namespace == own;
                (is_short_name || host_fits(&rule.spec.host, &host))
                    && selects(rule, client.workload.pod_labels())
            };
            for namespace in [client.namespace, own, self.mesh_root()] {
                let filed =
                    [Filed::Service(name), Filed::AnyService].map(|it| mesh.filed(namespace, it));
                rules.extend(filed.into_iter().flatten().filter(fits));
            }
        }
        rules
    }

    /// Each object that applies somewhere on a service's path, with the last place where it does.
    pub fn mesh_objects(&self, service: &ServiceTree<'a>) -> Vec<(Station, &'a MeshObject)> {
        if self.shared.mesh.is_empty() {
            return Vec::new();
        }
        let mut found = std::collections::BTreeMap::new();
        for stop in self.proxies_of(service) {
            let is_client = stop.station != Station::Pods;
            let rules = if is_client { self.rules_for(&stop, service) } else { Vec::new() };
            for object in self.governing(&stop).into_iter().chain(rules) {
                found.insert(object.metadata.key(), (stop.station, object));
            }
        }
        found.into_values().collect()
    }

    /// Whether the input has every object of one of Istio's kinds in a namespace. A dump that has
    /// the kind, and the pods of Istio itself, is taken to be of all namespaces.
    pub fn lists_of_istio(&self, kind: Kind, namespace: &str) -> bool {
        let has_istio = |tree: &ServiceTree<'_>| {
            tree.namespace == self.mesh_root() && tree.shows(Detail::EveryField)
        };
        self.has(kind, namespace)
            || !self.shared.is_fetched()
                && self.namespaces_with(kind).next().is_some()
                && self.platform.iter().any(has_istio)
    }
}
