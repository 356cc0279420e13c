//! Which of a cluster's surroundings bear on a service.

use super::surroundings::DeadWebhook;
use super::{Cluster, RevisionTree, ServiceTree};
use crate::model::*;

impl<'a> Cluster<'a> {
    pub(super) fn find_dead_webhooks(&mut self) {
        let around = &self.surroundings;
        let (mut dead, mut unread) = (Vec::new(), Vec::new());
        for configuration in &around.webhooks {
            for webhook in &configuration.webhooks {
                let Some(address) = &webhook.client_config.service else { continue };
                let (configuration, service) = (&configuration.metadata, around.service(address));
                let entry = DeadWebhook { configuration, webhook, address, service };
                match self.has_ready_pod(&address.namespace, service) {
                    Some(true) => {}
                    Some(false) => dead.push(entry),
                    None => unread.push(entry),
                }
            }
        }
        self.surroundings.dead_webhooks = dead;
        self.surroundings.unread_webhooks = unread;
    }

    /// Whether the Service of a webhook has a ready pod, if the dump shows that.
    fn has_ready_pod(&self, namespace: &str, service: Option<&CoreService>) -> Option<bool> {
        let around = &self.surroundings;
        let Some(selector) = service.map(|it| &it.spec.selector) else {
            return around.was_asked(Kind::CoreService, namespace).then_some(false);
        };
        // A Service without a selector gets its endpoints from elsewhere.
        if selector.0.is_empty() {
            return Some(true);
        }
        let mut ready = around.ready_pods.get(namespace).into_iter().flatten();
        let may_serve = |pod: &&Pod| {
            !pod.metadata.shows(Detail::Labels) || selector.selects(&pod.metadata.labels)
        };
        self.has(Kind::Pod, namespace).then(|| ready.any(may_serve))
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
        for dead in around.dead_webhooks.iter().chain(&around.unread_webhooks) {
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
