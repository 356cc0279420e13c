//! Finds the shared objects that matter to one service: its webhooks, nodes, quotas and gateways.

use super::shared::DeadWebhook;
use super::{Cluster, RevisionTree, ServiceTree};
use crate::model::{Component, CoreService, Detail, Kind, Meta, NO_NAMESPACE, Node, Object, Pod};

impl<'a> Cluster<'a> {
    pub(super) fn find_dead_webhooks(&mut self) {
        let shared = &self.shared;
        let (mut dead, mut unread) = (Vec::new(), Vec::new());
        for configuration in &shared.webhooks {
            for webhook in &configuration.webhooks {
                let Some(address) = &webhook.client_config.service else { continue };
                let (configuration, service) = (&configuration.metadata, shared.service(address));
                let entry = DeadWebhook { configuration, webhook, address, service };
                match self.has_ready_pod(&address.namespace, service) {
                    Some(true) => {}
                    Some(false) => dead.push(entry),
                    None => unread.push(entry),
                }
            }
        }
        self.shared.dead_webhooks = dead;
        self.shared.unread_webhooks = unread;
    }

    /// Whether a Service has a ready pod, if the dump shows that.
    pub fn has_ready_pod(&self, namespace: &str, service: Option<&CoreService>) -> Option<bool> {
        let shared = &self.shared;
        let Some(service) = service else {
            return shared.was_asked(Kind::CoreService, namespace).then_some(false);
        };
        // A Service without a selector gets its endpoints from elsewhere.
        if service.spec.selector.0.is_empty() {
            return Some(true);
        }
        self.has(Kind::Pod, namespace).then(|| self.ready_pods_of(service).next().is_some())
    }

    /// The ready pods that a Service may select.
    pub fn ready_pods_of(&self, service: &CoreService) -> impl Iterator<Item = &'a Pod> {
        let ready = self.shared.ready_pods.get(&*service.metadata.namespace).into_iter().flatten();
        ready.copied().filter(|pod| {
            !pod.metadata.shows(Detail::Labels)
                || service.spec.selector.selects(&pod.metadata.labels)
        })
    }

    /// A node that fits a revision's selector. It is cordoned only if all that fit are.
    pub fn node_for(&self, revision: &RevisionTree<'_>) -> Option<&'a Node> {
        let selector = &revision.template()?.1.node_selector;
        let fits = |node: &&Node| selector.0.is_empty() || selector.selects(&node.metadata.labels);
        let mut fitting = self.nodes.values().copied().filter(fits);
        fitting.clone().find(|node| !node.spec.unschedulable).or_else(|| fitting.next())
    }

    /// The object whose label keeps a service inside the cluster: the Service, its Route, or the
    /// Kubernetes Service of that Route.
    pub fn labelled_cluster_local(&self, tree: &ServiceTree<'a>) -> Option<&'a Meta> {
        let placeholder = self.shared.services.get(&(tree.namespace, tree.name));
        let metas = tree.upper().map(|object| &object.metadata);
        metas
            .chain(placeholder.map(|service| &service.metadata))
            .find(|meta| meta.is_cluster_local())
    }

    /// The Service of the gateway: the one that a KIngress names, or else a row of a table that
    /// has a gateway's usual name.
    pub fn gateway_service(&self, tree: &ServiceTree<'_>) -> Option<&'a CoreService> {
        let usual = [
            ("kourier-system", "kourier"),
            ("istio-system", "istio-ingressgateway"),
            ("contour-external", "envoy"),
            (NO_NAMESPACE, "kourier"),
            (NO_NAMESPACE, "istio-ingressgateway"),
        ];
        match tree.load_balancer() {
            Some(load_balancer) => self.shared.service(&load_balancer.service()?),
            None => {
                let rows = usual.iter().filter_map(|key| self.shared.services.get(key));
                rows.copied().find(|service| !service.metadata.shows(Detail::Labels))
            }
        }
    }

    /// The shared objects that can change the verdict of a service.
    pub(super) fn shared_dependencies(&self, tree: &ServiceTree<'a>) -> Vec<&'a Meta> {
        let (shared, namespace) = (&self.shared, tree.namespace);
        let activators =
            self.workloads_of(Component::Activator).map(|activator| activator.namespace);
        let policies = activators.chain([namespace]).flat_map(|name| shared.policies(name));
        let mut metas: Vec<_> = policies.map(|policy| &policy.metadata).collect();
        for dead in shared.dead_webhooks.iter().chain(&shared.unread_webhooks) {
            metas.push(dead.configuration);
            metas.extend(dead.service.map(|service| &service.metadata));
        }
        let of_mesh = tree.parts().iter().flat_map(|part| self.mesh_objects(part));
        metas.extend(of_mesh.map(|(_, object)| &object.metadata));
        if !metas.is_empty() || !shared.mesh.is_empty() || self.uses_istio(tree) {
            let names = self.platform.iter().map(|tree| tree.namespace).chain([namespace]);
            metas.extend(names.filter_map(|name| shared.namespaces.get(name)));
        }
        metas.extend(shared.quotas(namespace).iter().map(|quota| &quota.metadata));
        metas.extend(shared.limit_ranges(namespace).iter().map(|range| &range.metadata));
        metas.extend(shared.terminating_namespace(namespace));
        let nodes = tree.revisions.iter().filter_map(|revision| self.node_for(revision));
        metas.extend(nodes.map(|node| &node.metadata));
        for part in tree.parts() {
            let named = part.gateway_addresses().filter_map(|address| shared.service(&address));
            metas.extend(named.chain(self.gateway_service(part)).map(|service| &service.metadata));
            metas.extend(self.labelled_cluster_local(part));
            metas.extend(self.way_in_dependencies(part));
        }
        metas
    }

    /// The objects that the way into a service consists of.
    fn way_in_dependencies(&self, tree: &ServiceTree<'a>) -> Vec<&'a Meta> {
        let way_in = &self.shared.way_in;
        let mut metas: Vec<_> = way_in.routes_to(tree).into_iter().map(Object::meta).collect();
        if metas.iter().any(|meta| meta.kind == Kind::CoreIngress) {
            metas.extend(&way_in.ingress_classes);
        }
        for gateway in way_in.gateways_of(tree) {
            metas.push(&gateway.metadata);
            metas.extend(way_in.pod_of(gateway).map(|pod| &pod.metadata));
        }
        let destinations =
            way_in.virtual_services_to(tree).into_iter().flat_map(|it| it.foreign_destinations());
        metas.extend(destinations.filter_map(|it| Some(&self.shared.service(&it)?.metadata)));
        let secrets = way_in.secrets_of(tree).into_iter();
        metas.extend(secrets.filter_map(|(namespace, name)| self.secret(namespace, name)));
        metas
    }
}
