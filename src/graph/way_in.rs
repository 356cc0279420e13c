//! Follows the references from a KIngress or an InferenceService to the gateway's pods.

use foldhash::HashMap;

use super::ServiceTree;
use crate::model::{
    Detail, IstioGateway, Key, Kind, Meta, Object, Pairs, Pod, ServiceAddress, VirtualService,
};

#[derive(Debug, Default)]
pub struct WayInIndex<'a> {
    /// VirtualServices, Ingresses and HTTPRoutes, by their owner.
    routes: HashMap<Key<'a>, Vec<&'a Object>>,
    gateways: HashMap<(&'a str, &'a str), &'a IstioGateway>,
    /// A ready pod for each Gateway's selector that fits one.
    pods: HashMap<&'a Pairs, Option<&'a Pod>>,
    pub ingress_classes: Vec<&'a Meta>,
}

impl<'a> WayInIndex<'a> {
    pub(super) fn add(&mut self, object: &'a Object) {
        let meta = object.meta();
        match object {
            Object::VirtualService(_) | Object::CoreIngress(_) | Object::HttpRoute(_) => {
                if let Some(owner) = object.route_owner() {
                    self.routes.entry(owner).or_default().push(object);
                }
            }
            Object::IstioGateway(it) => _ = self.gateways.insert((&meta.namespace, &meta.name), it),
            Object::IngressClass(_) => self.ingress_classes.push(meta),
            _ => {}
        }
    }

    pub(super) fn find_pods(&mut self, ready: &HashMap<&'a str, Vec<&'a Pod>>) {
        for gateway in self.gateways.values().copied() {
            let selector = &gateway.spec.selector;
            let fits = |pod: &&'a Pod| {
                !pod.metadata.shows(Detail::Labels) || selector.selects(&pod.metadata.labels)
            };
            let pods = ready.values().flatten().copied().filter(fits);
            self.pods.entry(selector).or_insert_with(|| pods.min_by_key(|it| it.metadata.key()));
        }
    }

    pub fn gateway(&self, address: &ServiceAddress) -> Option<&'a IstioGateway> {
        self.gateways.get(&(&*address.namespace, &*address.name)).copied()
    }

    pub fn pod_of(&self, gateway: &IstioGateway) -> Option<&'a Pod> {
        *self.pods.get(&gateway.spec.selector)?
    }

    fn owned_by(&self, owner: Key<'_>) -> Vec<&'a Object> {
        self.routes.get(&owner).cloned().unwrap_or_default()
    }

    /// What the service's own KIngresses have made, or else the InferenceService itself.
    pub fn routes_of(&self, tree: &ServiceTree<'_>) -> Vec<&'a Object> {
        let of_domains = tree.domains.iter().flat_map(|domain| &domain.network);
        let ingresses = tree.ingress.iter().chain(of_domains).map(|it| it.metadata.key());
        let parent = tree.inference_service().map(|parent| parent.object.metadata.key());
        ingresses.chain(parent).flat_map(|owner| self.owned_by(owner)).collect()
    }

    /// For a component, also what its InferenceService has made.
    pub fn routes_to(&self, tree: &ServiceTree<'_>) -> Vec<&'a Object> {
        let parent = tree.part_of.map(|it| (Kind::InferenceService, tree.namespace, it.name));
        [self.routes_of(tree), parent.map(|it| self.owned_by(it)).unwrap_or_default()].concat()
    }

    pub fn virtual_services_to(&self, tree: &ServiceTree<'_>) -> Vec<&'a VirtualService> {
        let routes = self.routes_to(tree).into_iter();
        routes
            .filter_map(|it| if let Object::VirtualService(it) = it { Some(&**it) } else { None })
            .collect()
    }

    /// The Gateways that those VirtualServices name.
    pub fn gateways_named_by(&self, tree: &ServiceTree<'_>) -> Vec<ServiceAddress> {
        let bindings = self.virtual_services_to(tree).into_iter().flat_map(|it| it.bindings());
        bindings.flat_map(|binding| binding.gateways).collect()
    }

    pub fn gateways_of(&self, tree: &ServiceTree<'_>) -> Vec<&'a IstioGateway> {
        self.gateways_named_by(tree).iter().filter_map(|address| self.gateway(address)).collect()
    }

    /// The namespace and the name of each Secret that holds a certificate for the service's hosts.
    pub fn secrets_of(&self, tree: &ServiceTree<'_>) -> Vec<(&'a str, &'a str)> {
        let mut secrets = Vec::new();
        for route in self.virtual_services_to(tree) {
            for gateway in self.gateways_of(tree) {
                let Some(pod) = self.pod_of(gateway) else { continue };
                let hosts = route.spec.hosts.iter();
                let servers = hosts.flat_map(|host| gateway.servers_for(tree.namespace, host));
                let names = servers.filter_map(|server| server.secret());
                secrets.extend(names.map(|name| (&*pod.metadata.namespace, name)));
            }
        }
        secrets
    }
}
