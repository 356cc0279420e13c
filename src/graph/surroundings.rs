//! What belongs to no service, and can stop its requests or its next pod.

use foldhash::{HashMap, HashSet};

use super::{Cluster, RevisionTree, ServiceTree};
use crate::model::*;

/// Every node has this label, unless a tool has dropped them all.
const HOSTNAME: &str = "kubernetes.io/hostname";

#[derive(Debug, Default)]
pub struct Surroundings<'a> {
    pub capture: Option<&'a Capture>,
    asked: HashSet<(Kind, Option<&'a str>)>,
    services: HashMap<(&'a str, &'a str), &'a CoreService>,
    namespaces: HashMap<&'a str, &'a Meta>,
    policies: HashMap<&'a str, Vec<&'a NetworkPolicy>>,
    quotas: HashMap<&'a str, Vec<&'a ResourceQuota>>,
    /// The ready pods that are no revision's.
    ready_pods: HashMap<&'a str, Vec<&'a Pod>>,
    pub webhooks: Vec<&'a Webhooks>,
    pub dead_webhooks: Vec<DeadWebhook<'a>>,
    has_labelled_node: bool,
}

/// A webhook that new pods must pass, and that has no ready pod.
#[derive(Debug, Clone, Copy)]
pub struct DeadWebhook<'a> {
    pub configuration: &'a Meta,
    pub webhook: &'a Webhook,
    pub address: &'a ServiceAddress,
    /// None if that is gone too.
    pub service: Option<&'a CoreService>,
}

impl<'a> Surroundings<'a> {
    pub(super) fn add(&mut self, object: &'a Object) {
        let meta = object.meta();
        let (namespace, name) = (&*meta.namespace, &*meta.name);
        match object {
            Object::CoreService(it) => _ = self.services.insert((namespace, name), it),
            Object::Namespace(_) => _ = self.namespaces.insert(name, meta),
            Object::NetworkPolicy(it) => self.policies.entry(namespace).or_default().push(it),
            Object::ResourceQuota(it) => self.quotas.entry(namespace).or_default().push(it),
            Object::MutatingWebhooks(it) | Object::ValidatingWebhooks(it) => self.webhooks.push(it),
            Object::Node(_) => self.has_labelled_node |= meta.labels.value(HOSTNAME).is_some(),
            Object::Pod(pod) if pod.is_ready() && !meta.labels.has(Label::Revision) => {
                self.ready_pods.entry(namespace).or_default().push(pod)
            }
            Object::Capture(capture) => {
                self.capture = Some(capture);
                self.asked =
                    capture.asked.iter().map(|it| (it.kind, it.namespace.as_deref())).collect();
            }
            _ => {}
        }
    }

    /// Whether a capture has asked for a kind, so that what it lacks does not exist.
    pub fn was_asked(&self, kind: Kind, namespace: &str) -> bool {
        !self.asked.is_empty()
            && [None, Some(namespace)].iter().any(|it| self.asked.contains(&(kind, *it)))
    }

    pub fn is_fetched(&self) -> bool {
        self.capture.is_some_and(|it| it.is_fetched)
    }

    pub fn lists_nodes(&self) -> bool {
        self.has_labelled_node || self.was_asked(Kind::Node, "")
    }

    pub fn service(&self, address: &ServiceAddress) -> Option<&'a CoreService> {
        self.services.get(&(&*address.namespace, &*address.name)).copied()
    }

    pub fn policies(&self, namespace: &str) -> &[&'a NetworkPolicy] {
        self.policies.get(namespace).map_or(&[], Vec::as_slice)
    }

    pub fn quotas(&self, namespace: &str) -> &[&'a ResourceQuota] {
        self.quotas.get(namespace).map_or(&[], Vec::as_slice)
    }

    pub fn namespace<'n>(&'n self, name: &'n str) -> Labelled<'n> {
        self.namespaces.get(name).map_or(Labelled::Namespace(name), |it| Labelled::With(&it.labels))
    }
}

impl<'a> Cluster<'a> {
    pub(super) fn find_dead_webhooks(&mut self) {
        let around = &self.surroundings;
        let all = around
            .webhooks
            .iter()
            .flat_map(|it| it.webhooks.iter().map(|hook| (&it.metadata, hook)));
        let dead = all.filter_map(|(configuration, webhook)| {
            let address = webhook.client_config.service.as_ref()?;
            let (namespace, service) = (&*address.namespace, around.service(address));
            let is_dead = match service.map(|it| &it.spec.selector) {
                None => around.was_asked(Kind::CoreService, namespace),
                Some(selector) => {
                    let mut ready = around.ready_pods.get(namespace).into_iter().flatten();
                    let may_serve = |pod: &&Pod| {
                        !pod.metadata.shows(Detail::Labels)
                            || selector.selects(&pod.metadata.labels)
                    };
                    !selector.0.is_empty()
                        && self.has(Kind::Pod, namespace)
                        && !ready.any(may_serve)
                }
            };
            is_dead.then_some(DeadWebhook { configuration, webhook, address, service })
        });
        self.surroundings.dead_webhooks = dead.collect();
    }

    /// The first node that fits a revision's selector.
    pub fn node_for(&self, revision: &RevisionTree<'_>) -> Option<&'a Meta> {
        let selector = Some(&revision.template()?.1.node_selector).filter(|it| !it.0.is_empty())?;
        let nodes = self.nodes.values().map(|node| &node.metadata);
        nodes.filter(|node| selector.selects(&node.labels)).min_by_key(|node| &node.name)
    }

    /// The Service of the gateway: the one that a KIngress names, or else a row of a table that
    /// has a gateway's usual name.
    pub fn gateway_service(&self, tree: &ServiceTree<'_>) -> Option<&'a CoreService> {
        let usual = [
            ("kourier-system", "kourier"),
            ("istio-system", "istio-ingressgateway"),
            ("contour-external", "envoy"),
            ("", "kourier"),
            ("", "istio-ingressgateway"),
        ];
        match tree.entrance() {
            Some(entrance) => self.surroundings.service(&entrance.service()?),
            None => {
                let rows = usual.iter().filter_map(|key| self.surroundings.services.get(key));
                rows.copied().find(|it| !it.metadata.shows(Detail::Labels))
            }
        }
    }

    /// Those of these objects that bear on a service.
    pub(super) fn surrounding(&self, tree: &ServiceTree<'a>) -> Vec<&'a Meta> {
        let (around, namespace) = (&self.surroundings, tree.namespace);
        let mut metas: Vec<_> = around.policies(namespace).iter().map(|it| &it.metadata).collect();
        for dead in &around.dead_webhooks {
            metas.push(dead.configuration);
            metas.extend(dead.service.map(|it| &it.metadata));
        }
        if !metas.is_empty() {
            let names = self.platform.iter().map(|it| it.namespace).chain([namespace]);
            metas.extend(names.filter_map(|name| around.namespaces.get(name)));
        }
        metas.extend(around.quotas(namespace).iter().map(|it| &it.metadata));
        metas.extend(tree.revisions.iter().filter_map(|it| self.node_for(it)));
        metas
            .extend(tree.parts().iter().filter_map(|it| Some(&self.gateway_service(it)?.metadata)));
        metas
    }
}
