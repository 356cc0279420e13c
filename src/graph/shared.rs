//! The objects that belong to no service, and that can stop its requests or its next pod.

use foldhash::{HashMap, HashSet};

use super::mesh_index::MeshIndex;
use super::policies::PolicyIndex;
use super::way_in::WayInIndex;
use crate::model::{
    Capture, CoreService, Kind, Label, Labelled, LimitRange, Meta, NetworkPolicy, Object, Pairs,
    Pod, ReadOutcome, ResourceQuota, ServiceAddress, Webhook, Webhooks,
};

/// Every node has this label, unless a tool has dropped them all.
const HOSTNAME: &str = "kubernetes.io/hostname";

#[derive(Debug, Default)]
pub struct SharedObjects<'a> {
    pub capture: Option<&'a Capture>,
    asked: HashSet<(Kind, Option<&'a str>)>,
    reads: HashMap<(Kind, Option<&'a str>), ReadOutcome>,
    failed: HashSet<Kind>,
    pod_counts: HashMap<&'a str, u32>,
    pub(super) services: HashMap<(&'a str, &'a str), &'a CoreService>,
    services_by_ip: HashMap<&'a str, &'a CoreService>,
    pub(super) namespaces: HashMap<&'a str, &'a Meta>,
    policies: HashMap<&'a str, Vec<&'a NetworkPolicy>>,
    pub policy_index: PolicyIndex<'a>,
    pub mesh: MeshIndex<'a>,
    pub way_in: WayInIndex<'a>,
    limit_ranges: HashMap<&'a str, Vec<&'a LimitRange>>,
    quotas: HashMap<&'a str, Vec<&'a ResourceQuota>>,
    /// The ready pods that belong to no revision, by namespace.
    pub(super) ready_pods: HashMap<&'a str, Vec<&'a Pod>>,
    pub webhooks: Vec<&'a Webhooks>,
    pub dead_webhooks: Vec<DeadWebhook<'a>>,
    /// The webhooks of which the dump does not show whether they have a ready pod.
    pub unread_webhooks: Vec<DeadWebhook<'a>>,
    has_labelled_node: bool,
}

/// A webhook that new pods must pass, and that has no ready pod.
#[derive(Debug, Clone, Copy)]
pub struct DeadWebhook<'a> {
    pub configuration: &'a Meta,
    pub webhook: &'a Webhook,
    pub address: &'a ServiceAddress,
    /// None if the webhook's Service is gone too.
    pub service: Option<&'a CoreService>,
}

impl<'a> SharedObjects<'a> {
    pub(super) fn add(&mut self, object: &'a Object) {
        let meta = object.meta();
        let (namespace, name) = (&*meta.namespace, &*meta.name);
        match object {
            Object::CoreService(service) => {
                self.services.insert((namespace, name), service);
                self.services_by_ip
                    .extend(service.spec.cluster_ip.filled().map(|ip| (ip, &**service)));
            }
            Object::Namespace(_) => _ = self.namespaces.insert(name, meta),
            Object::NetworkPolicy(policy) => {
                self.policies.entry(namespace).or_default().push(policy);
                self.policy_index.add(policy);
            }
            Object::LimitRange(range) => {
                self.limit_ranges.entry(namespace).or_default().push(range)
            }
            Object::ResourceQuota(quota) => self.quotas.entry(namespace).or_default().push(quota),
            Object::MutatingWebhooks(webhooks) | Object::ValidatingWebhooks(webhooks) => {
                self.webhooks.push(webhooks)
            }
            Object::Node(_) => self.has_labelled_node |= meta.labels.value(HOSTNAME).is_some(),
            Object::Pod(pod) if pod.is_ready() && !meta.labels.has(Label::Revision) => {
                self.ready_pods.entry(namespace).or_default().push(pod)
            }
            Object::Capture(capture) => {
                self.capture = Some(capture);
                self.asked = capture
                    .asked
                    .iter()
                    .map(|asked| (asked.kind, asked.namespace.as_deref()))
                    .collect();
                for read in &capture.reads {
                    let known =
                        self.reads.entry((read.kind, read.namespace.as_deref())).or_default();
                    *known = read.outcome.max(*known);
                    self.failed.extend((read.outcome == ReadOutcome::Failed).then_some(read.kind));
                }
                self.pod_counts = capture
                    .pod_counts
                    .iter()
                    .map(|count| (&*count.namespace, count.pods))
                    .collect();
            }
            _ if let Some(object) = object.as_mesh_object() => self.mesh.add(object),
            _ => self.way_in.add(object),
        }
    }

    /// Whether a capture has asked for a kind, so that what it lacks does not exist.
    /// Here and below, the namespace of a cluster-scoped kind is None.
    pub fn was_asked<'n>(&self, kind: Kind, namespace: impl Into<Option<&'n str>>) -> bool {
        !self.asked.is_empty()
            && [None, namespace.into()].iter().any(|it| self.asked.contains(&(kind, *it)))
    }

    /// The worst outcome that a capture records for a kind.
    pub fn recorded_outcome<'n>(
        &self,
        kind: Kind,
        namespace: impl Into<Option<&'n str>>,
    ) -> ReadOutcome {
        let recorded = [None, namespace.into()].map(|it| self.reads.get(&(kind, it)).copied());
        recorded.into_iter().flatten().max().unwrap_or_default()
    }

    /// Whether a read of a kind has failed, in any namespace.
    pub fn has_failed(&self, kind: Kind) -> bool {
        self.failed.contains(&kind)
    }

    /// How many pods take room in the quotas of a namespace, if a capture has counted them.
    pub fn pod_count(&self, namespace: &str) -> Option<u32> {
        self.pod_counts.get(namespace).copied()
    }

    /// Whether the input has every pod that a selector fits, in whichever namespace.
    pub fn was_searched(&self, selector: &Pairs) -> bool {
        self.was_asked(Kind::Pod, None)
            || self.capture.is_some_and(|capture| capture.searched.contains(selector))
    }

    pub fn is_fetched(&self) -> bool {
        self.capture.is_some_and(|capture| capture.is_fetched)
    }

    pub fn lists_nodes(&self) -> bool {
        self.has_labelled_node || self.was_asked(Kind::Node, None)
    }

    pub fn service(&self, address: &ServiceAddress) -> Option<&'a CoreService> {
        self.service_named(&address.namespace, &address.name)
    }

    pub fn service_named(&self, namespace: &str, name: &str) -> Option<&'a CoreService> {
        self.services.get(&(namespace, name)).copied()
    }

    pub fn service_at(&self, cluster_ip: &str) -> Option<&'a CoreService> {
        self.services_by_ip.get(cluster_ip).copied()
    }

    pub fn policies(&self, namespace: &str) -> &[&'a NetworkPolicy] {
        self.policies.get(namespace).map_or(&[], Vec::as_slice)
    }

    pub fn limit_ranges(&self, namespace: &str) -> &[&'a LimitRange] {
        self.limit_ranges.get(namespace).map_or(&[], Vec::as_slice)
    }

    /// The Namespace of this name, if it is being deleted.
    pub fn terminating_namespace(&self, name: &str) -> Option<&'a Meta> {
        self.namespaces.get(name).copied().filter(|namespace| namespace.is_deleting())
    }

    /// True unless this is a capture that may have dropped the Service of a local gateway.
    pub fn keeps_local_gateway(&self) -> bool {
        self.capture.is_none_or(|capture| capture.keeps_local_gateway)
    }

    pub fn quotas(&self, namespace: &str) -> &[&'a ResourceQuota] {
        self.quotas.get(namespace).map_or(&[], Vec::as_slice)
    }

    pub fn namespace<'n>(&'n self, name: &'n str) -> Labelled<'n> {
        Labelled::Namespace(name, self.namespaces.get(name).map(|meta| &meta.labels))
    }
}
