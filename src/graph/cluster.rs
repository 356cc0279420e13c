//! Everything that a dump shows of one cluster.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::shared::SharedObjects;
use super::{RevisionTree, ServiceTree};
use crate::model::{
    Component, ConfigMap, EventListing, Key, Kind, Layer, LogEntry, Meta, Node, Object, Plain, Pod,
    PodNeed, ReadOutcome, Text, Time,
};

#[derive(Debug, Default)]
pub struct Cluster<'a> {
    /// Sorted by namespace and name.
    pub services: Vec<ServiceTree<'a>>,
    /// The workloads that are a [`Component`].
    pub platform: Vec<ServiceTree<'a>>,
    /// Knative's own Deployments and CRDs.
    pub installation: Vec<&'a Meta>,
    pub settings: Option<&'a ConfigMap>,
    pub autoscaler_settings: Option<&'a ConfigMap>,
    pub nodes: BTreeMap<&'a str, &'a Node>,
    /// The pods that are not ready, by their node.
    pub(super) unready_pods: HashMap<&'a str, Vec<&'a Pod>>,
    /// Objects that serve requests and that kdiag has no rules for, such as an InferenceGraph.
    pub unjudged: Vec<&'a Plain>,
    pub shared: SharedObjects<'a>,
    /// The names that kdiag has made up for pasted fragments that had none.
    pub made_up_names: HashSet<&'a str>,
    /// The pods whose log is in the input, and that belong to no object in it.
    pub absent_pods: HashSet<&'a str>,
    /// The lines that report an error, and that cannot be tied to one service.
    pub unplaced_errors: Vec<&'a LogEntry>,
    /// Whether the input has entries of a gateway's access log, for whichever host.
    pub has_access_log: bool,
    /// The latest of the times at which the input's access logs begin.
    pub(super) access_log_start: Option<Time>,
    /// The namespaces in which the dump has each kind.
    pub(super) kinds: HashMap<Kind, HashSet<&'a str>>,
    /// The objects that pods can need.
    needs: HashMap<Key<'a>, &'a Object>,
}

/// Something that a revision's next pod needs.
#[derive(Clone, Copy)]
pub struct Need<'a> {
    need: PodNeed<'a>,
    /// The object whose spec names it.
    pub named_by: &'a Meta,
}

impl<'a> std::ops::Deref for Need<'a> {
    type Target = PodNeed<'a>;

    fn deref(&self) -> &PodNeed<'a> {
        &self.need
    }
}

impl<'a> RevisionTree<'a> {
    /// What the revision's next pod needs, in the order in which a starting pod needs it.
    pub fn needs(&self) -> impl Iterator<Item = Need<'a>> + use<'a> {
        self.template()
            .into_iter()
            .flat_map(|(named_by, spec)| spec.needs().map(move |need| Need { need, named_by }))
    }
}

impl<'a> Cluster<'a> {
    /// Adds an object that belongs to no single service.
    pub(super) fn add_shared(&mut self, object: &'a Object) {
        let meta = object.meta();
        match object {
            Object::Node(node) => drop(self.nodes.insert(&meta.name, node)),
            Object::InferenceGraph(object) => self.unjudged.push(object),
            Object::ConfigMap(config_map) if meta.name == ConfigMap::SETTINGS => {
                self.settings = Some(config_map)
            }
            Object::ConfigMap(config_map) if meta.name == ConfigMap::AUTOSCALER => {
                self.autoscaler_settings = Some(config_map)
            }
            Object::Definition(_) | Object::Deployment(_) if meta.is_knative_itself() => {
                self.installation.push(meta)
            }
            _ => {}
        }
        if meta.kind.role() == crate::model::Role::PodNeed {
            self.needs.insert(meta.key(), object);
        }
    }

    /// True if the dump has a service of Knative or KServe, and not only plain workloads.
    pub fn has_service(&self) -> bool {
        self.services.iter().any(|tree| !tree.is_plain_workload() || tree.llm_service().is_some())
    }

    /// The unready pods on a node. The list is cut at the number of pods that a node usually holds.
    pub fn pods_on(&self, node: &str) -> &[&'a Pod] {
        if node.is_empty() {
            return &[];
        }
        self.unready_pods.get(node).map_or(&[], |pods| &pods[..pods.len().min(110)])
    }

    pub fn has<'n>(&self, kind: Kind, namespace: impl Into<Option<&'n str>>) -> bool {
        let namespace = namespace.into();
        self.kinds
            .get(&kind)
            .is_some_and(|namespaces| namespaces.contains(namespace.unwrap_or_default()))
            || self.shared.was_asked(kind, namespace)
    }

    /// The outcome of reading a kind. If the dump does not record its reads, a kind counts as read
    /// if the dump has an object of it.
    pub fn outcome(&self, kind: Kind, namespace: Option<&str>) -> ReadOutcome {
        match self.shared.recorded_outcome(kind, namespace) {
            ReadOutcome::NotAsked if self.has(kind, namespace) => ReadOutcome::Whole,
            recorded => recorded,
        }
    }

    /// The namespaces in which the dump has objects of a kind.
    pub fn namespaces_with(&self, wanted: Kind) -> impl Iterator<Item = &'a str> {
        self.kinds.get(&wanted).into_iter().flatten().copied()
    }

    /// Whether the dump lists all of a need's kind, and the need is not among them.
    pub fn lacks(&self, need: &Need<'a>) -> bool {
        let [listed, needed] = self.evidence_for(need);
        needed.is_none()
            && (listed.is_some()
                || self.shared.was_asked(need.kind, need.named_by.namespace.as_str()))
    }

    pub fn secret(&self, namespace: &str, name: &str) -> Option<&'a Meta> {
        self.needed(Kind::Secret, namespace, name)
    }

    /// An object of a kind that pods can need.
    pub fn needed(&self, kind: Kind, namespace: &str, name: &str) -> Option<&'a Meta> {
        self.needs.get(&(kind, namespace, name)).copied().map(Object::meta)
    }

    /// The ConfigMap that a need names, if the dump has it.
    pub fn config_map(&self, need: &Need<'a>) -> Option<&'a ConfigMap> {
        match self.needs.get(&(need.kind, &need.named_by.namespace, need.name))? {
            Object::ConfigMap(config_map) => Some(config_map),
            _ => None,
        }
    }

    /// A key that the pod needs, and that its ConfigMap is known to lack.
    pub fn absent_key(&self, need: &Need<'a>) -> Option<&'a Text> {
        let config_map = self.config_map(need)?;
        need.reference?.keys().find(|key| config_map.lacks_key(key))
    }

    /// Whether a request from outside is known to have reached a gateway, for whichever host.
    pub fn gateway_has_requests(&self) -> bool {
        self.has_access_log
            || self.shared.capture.is_some_and(|capture| capture.gateway_has_requests)
    }

    /// From when the access log of every gateway pod has its requests. The kubelet rotates a log,
    /// so it says nothing of the time before its first line.
    pub fn access_log_start(&self) -> Option<Time> {
        let recorded = self.shared.capture.and_then(|capture| capture.access_log_start.time());
        self.access_log_start.max(recorded)
    }

    pub fn event_listing(&self) -> EventListing {
        let of_namespace = |namespace| {
            if self.has(Kind::Pod, namespace) || self.has(Kind::Service, namespace) {
                EventListing::SameNamespaces
            } else {
                EventListing::OtherNamespaces
            }
        };
        let recorded = self.shared.capture.map(|capture| capture.events);
        self.namespaces_with(Kind::Event)
            .map(of_namespace)
            .chain(recorded)
            .max()
            .unwrap_or_default()
    }

    /// Whether the dump shows if the object that is needed exists.
    pub fn knows_of(&self, need: &Need<'a>) -> bool {
        self.evidence_for(need)[1].is_some() || self.lacks(need)
    }

    /// The needed object, and the object of its kind that every namespace has, which shows that the
    /// kind was listed.
    fn evidence_for(&self, need: &Need<'a>) -> [Option<&'a Meta>; 2] {
        let everywhere = match need.kind {
            Kind::ConfigMap => Some("kube-root-ca.crt"),
            Kind::ServiceAccount => Some("default"),
            _ => None,
        };
        [everywhere, Some(need.name)].map(|name| {
            self.needs
                .get(&(need.kind, &need.named_by.namespace, name?))
                .map(|object| object.meta())
        })
    }

    pub fn workloads_of(&self, component: Component) -> impl Iterator<Item = &ServiceTree<'a>> {
        self.platform.iter().filter(move |tree| tree.component() == Some(component))
    }

    /// The networking layers whose controllers the dump has.
    pub fn layers(&self) -> Vec<Layer> {
        let controllers =
            self.platform.iter().filter_map(|workload| match workload.component()? {
                Component::IngressController(layer) => Some(layer),
                _ => None,
            });
        controllers.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// The objects outside `tree` that its verdict depends on, except those in `common`.
    pub fn dependencies(&self, tree: &ServiceTree<'a>) -> impl Iterator<Item = &'a Meta> {
        tree.revisions
            .iter()
            .flat_map(|revision| {
                let nodes =
                    revision.pods.iter().filter_map(|pod| self.nodes.get(&*pod.spec.node_name));
                let needs = revision.needs().flat_map(|need| self.evidence_for(&need)).flatten();
                nodes.map(|node| &node.metadata).chain(needs)
            })
            .chain(
                tree.component()
                    .is_none()
                    .then(|| self.shared_dependencies(tree))
                    .into_iter()
                    .flatten(),
            )
    }

    /// The objects that the verdict of every service depends on.
    pub fn common(&self) -> impl Iterator<Item = &'a Meta> {
        let platform =
            self.platform.iter().flat_map(|tree| tree.all_metas().chain(self.dependencies(tree)));
        platform
            .chain(self.installation.iter().copied())
            .chain(self.unjudged.iter().map(|object| &object.metadata))
            .chain(
                self.settings
                    .into_iter()
                    .chain(self.autoscaler_settings)
                    .map(|config_map| &config_map.metadata),
            )
            .chain(self.unplaced_errors.iter().map(|log_entry| &log_entry.metadata))
            .chain(self.shared.capture.map(|capture| &capture.metadata))
    }
}
