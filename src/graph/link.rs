//! Puts each object in its tree, by owner, label and name. Every lookup goes through an index.

use foldhash::{HashMap, HashSet};

use super::ServiceKind;
use super::names::stem;
use super::{Cluster, DomainTree, InferenceTree, RevisionTree, ServiceTree, deployment_name};
use crate::model::{
    CoreService, Key, Kind, Label, Layer, Log, LogEntry, Meta, Object, RevisionMention, Role,
    Serving,
};

/// Links `objects`, in which owners come before what they own.
pub fn link<'a>(
    objects: impl IntoIterator<Item = &'a Object>,
    logs: impl IntoIterator<Item = &'a Log>,
) -> Cluster<'a> {
    let mut linker = Linker::default();
    let (mut workloads, mut records) = (Vec::new(), Vec::new());
    for object in objects {
        let (kind, namespace) = (object.meta().kind, object.meta().namespace.as_str());
        linker.cluster.kinds.entry(kind).or_default().insert(namespace);
        linker.cluster.shared.add(object);
        if let Object::Pod(pod) = object
            && !pod.is_ready()
        {
            linker.cluster.unready_pods.entry(&pod.spec.node_name).or_default().push(pod);
        }
        if object.meta().is_nameless {
            linker.cluster.made_up_names.insert(match object {
                Object::Event(event) => &event.involved_object.name,
                _ => &object.meta().name,
            });
        }
        match kind.role() {
            Role::Parent => linker.add_parent(object),
            Role::Top => linker.add_top(object),
            Role::RouteSide => linker.add_route_side(object),
            Role::RevisionSide => linker.add_revision_side(object),
            Role::Workload => workloads.push(object),
            Role::Record => records.push(object),
            Role::Shared | Role::ClusterWide | Role::PodNeed | Role::Unjudged => {
                linker.cluster.add_shared(object)
            }
        }
    }
    linker.add_named_revisions();
    linker.add_workloads(workloads);
    linker.add_events(&records);
    linker.add_journal(&records, &Vec::from_iter(logs));
    linker.finish()
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Home {
    Service(usize),
    Revision(usize),
    Domain(usize),
    Inference(usize),
}

#[derive(Default)]
pub(super) struct Linker<'a> {
    pub cluster: Cluster<'a>,
    pub revisions: Vec<RevisionTree<'a>>,
    /// Where each linked object went.
    pub homes: HashMap<Key<'a>, (&'a Meta, Home)>,
    /// Revisions by namespace and the stem of their Deployment's name.
    pub stems: HashMap<&'a str, HashMap<String, usize>>,
    pub revision_index: HashMap<(&'a str, &'a str), usize>,
    pub service_index: HashMap<(&'a str, &'a str), usize>,
    pub domains: Vec<DomainTree<'a>>,
    pub inference: Vec<InferenceTree<'a>>,
    /// The name of each Route, by its UID.
    pub routes: HashMap<&'a str, &'a str>,
    /// The Services that KIngresses name as their gateways.
    pub gateways: Vec<(&'a CoreService, Layer)>,
    /// The lines that report an error, until the services are known.
    pub unknown_errors: Vec<&'a LogEntry>,
    /// True if the dump holds a Service, Configuration or Route.
    has_top: bool,
    /// True if the dump holds no service, so that its other workloads are explained.
    pub explains_workloads: bool,
    /// Pairs of a service and a revision. A Route may send traffic to another service's revision.
    members: HashSet<(usize, usize)>,
}

impl<'a> Linker<'a> {
    pub fn service(&mut self, namespace: &'a str, name: &'a str) -> usize {
        let services = &mut self.cluster.services;
        *self.service_index.entry((namespace, name)).or_insert_with(|| {
            services.push(ServiceTree { namespace, name, ..ServiceTree::default() });
            services.len() - 1
        })
    }

    /// The revision of this name, which from now on also belongs to `service`.
    pub fn revision(&mut self, service: usize, name: &'a str) -> usize {
        let namespace = self.cluster.services[service].namespace;
        let at = *self.revision_index.entry((namespace, name)).or_insert(self.revisions.len());
        if at == self.revisions.len() {
            self.revisions.push(RevisionTree { name, ..RevisionTree::default() });
            let is_plain = self.cluster.services[service].is_plain_workload();
            let deployment = if is_plain { name.into() } else { deployment_name(name) };
            self.stems.entry(namespace).or_default().insert(stem(&deployment).into(), at);
        }
        self.members.insert((service, at));
        at
    }

    /// The service of an object, from its labels and owner, or else one called `fallback`.
    fn service_of(&mut self, meta: &'a Meta, fallback: &'a str) -> usize {
        let namespace = meta.namespace.as_str();
        if let Some(name) = meta.labels.get(Label::Service).or(meta.controller_name(Kind::Service))
        {
            return self.service(namespace, name);
        }
        let parents = [(Kind::Configuration, Label::Configuration), (Kind::Route, Label::Route)];
        let parent = parents.into_iter().find_map(|(kind, label)| {
            Some((kind, meta.labels.get(label).or(meta.controller_name(kind))?))
        });
        match parent.map(|(kind, name)| (self.homes.get(&(kind, namespace, name)), name)) {
            Some((Some((_, Home::Service(at))), _)) => *at,
            Some((_, name)) => self.service(namespace, name),
            None => self.service(namespace, fallback),
        }
    }

    pub fn revision_of(&mut self, meta: &'a Meta, name: &'a str) -> usize {
        self.revision_index.get(&(&meta.namespace, name)).copied().unwrap_or_else(|| {
            let service = self.service_of(meta, name);
            self.revision(service, name)
        })
    }

    fn add_parent(&mut self, object: &'a Object) {
        let meta = object.meta();
        let home = match object {
            Object::DomainMapping(_) => Home::Domain(self.domains.len()),
            Object::LlmInferenceService(service) => {
                let at = self.service(&meta.namespace, &meta.name);
                let tree = &mut self.cluster.services[at];
                tree.kind = ServiceKind::LlmInferenceService(service);
                Home::Service(at)
            }
            _ => Home::Inference(self.inference.len()),
        };
        self.place(object, home);
    }

    /// A Service takes the Configuration and the Route of its name, whatever their labels.
    fn add_top(&mut self, object: &'a Object) {
        self.has_top = true;
        if let Object::Route(route) = object {
            self.routes.insert(&route.metadata.uid, &route.metadata.name);
        }
        let at = self.service(&object.meta().namespace, &object.meta().name);
        self.place(object, Home::Service(at));
    }

    fn add_route_side(&mut self, object: &'a Object) {
        let meta = object.meta();
        if meta.is_endpoint_probe() {
            return;
        }
        if let Some((_, home)) = self.homes.get(&(Kind::DomainMapping, &meta.namespace, &meta.name))
        {
            self.place(object, *home);
        } else if meta.labels.has(Label::Route)
            || meta.controller_name(Kind::Route).is_some()
            || !self.has_top
            || self.service_index.contains_key(&(&meta.namespace, &meta.name))
        {
            let at = self.service_of(meta, &meta.name);
            self.place(object, Home::Service(at));
        }
    }

    fn add_revision_side(&mut self, object: &'a Object) {
        // Anything can have a HorizontalPodAutoscaler.
        if object.meta().kind == Kind::HorizontalPodAutoscaler
            && !object.meta().labels.has(Label::Revision)
        {
            return;
        }
        let at = self.revision_of(object.meta(), &object.meta().name);
        self.place(object, Home::Revision(at));
    }

    /// Adds the revisions that a Service, Configuration or Route names.
    fn add_named_revisions(&mut self) {
        for at in 0..self.cluster.services.len() {
            for name in self.cluster.services[at].upper().flat_map(revisions_named_by) {
                self.revision(at, name);
            }
            let tree = &self.cluster.services[at];
            let namespace = tree.namespace;
            for target in tree.upper().flat_map(|object| &object.spec.traffic) {
                let configuration =
                    self.service_index.get(&(namespace, &target.configuration_name));
                let latest = configuration.and_then(|at| self.cluster.services[*at].configuration);
                let latest =
                    latest.and_then(|object| object.status.latest_created_revision_name.filled());
                let name = target.revision_name.filled().or(latest);
                if let Some(name) =
                    name.filter(|name| self.revision_index.contains_key(&(namespace, name)))
                {
                    self.revision(at, name);
                }
            }
        }
    }

    pub fn place(&mut self, object: &'a Object, home: Home) {
        self.homes.insert(object.key(), (object.meta(), home));
        let (Home::Service(at) | Home::Revision(at) | Home::Domain(at) | Home::Inference(at)) =
            home;
        let (services, revisions) = (&mut self.cluster.services, &mut self.revisions);
        match object {
            Object::DomainMapping(mapping) => {
                self.domains.push(DomainTree { mapping, network: Vec::new(), events: Vec::new() })
            }
            Object::InferenceService(object) => self.inference.push(InferenceTree {
                object,
                events: Vec::new(),
                log_entries: Vec::new(),
                parts: Vec::new(),
            }),
            Object::Ingress(object) | Object::Certificate(object)
                if matches!(home, Home::Domain(_)) =>
            {
                self.domains[at].network.push(object)
            }
            Object::Service(object) => services[at].service = Some(object),
            Object::Configuration(object) => services[at].configuration = Some(object),
            Object::Route(object) => services[at].route = Some(object),
            Object::Ingress(object) => services[at].ingress = Some(object),
            Object::Certificate(object) => services[at].certificates.push(object),
            Object::Revision(object) => revisions[at].revision = Some(object),
            Object::PodAutoscaler(autoscaler) => revisions[at].autoscaler = Some(autoscaler),
            Object::ServerlessService(object) => revisions[at].serverless = Some(object),
            Object::HorizontalPodAutoscaler(object) => revisions[at].hpa = Some(object),
            Object::Deployment(deployment) | Object::DaemonSet(deployment) => {
                revisions[at].deployment = Some(deployment)
            }
            Object::ReplicaSet(replica_set) => revisions[at].replica_sets.push(replica_set),
            Object::Pod(pod) => revisions[at].pods.push(pod),
            // The other kinds belong to no tree, or are linked by the object that they are about.
            _ => {}
        }
    }

    fn finish(mut self) -> Cluster<'a> {
        self.hand_out_domains();
        self.cluster.find_dead_webhooks();
        let shared = &mut self.cluster.shared;
        shared.way_in.find_pods(&shared.ready_pods);
        self.homes.retain(|(kind, ..), _| *kind == Kind::InferenceService);
        self.homes.shrink_to_fit();
        (self.stems, self.revision_index, self.service_index) = Default::default();
        for (service, revision) in std::mem::take(&mut self.members) {
            let revisions = &mut self.cluster.services[service].revisions;
            // Most services have one revision, and a first push would make room for four.
            if revisions.is_empty() {
                revisions.reserve_exact(1);
            }
            revisions.push(self.revisions[revision].clone());
        }
        self.cluster.services.iter_mut().for_each(ServiceTree::sort_revisions);
        self.add_inference_services();
        self.place_unknown_errors();
        self.cluster.services.sort_by_key(|service| (service.namespace, service.name));
        let Cluster { services, platform, .. } = &mut self.cluster;
        platform.extend(services.iter().filter(|tree| tree.component().is_some()).cloned());
        let is_all =
            self.explains_workloads && services.iter().all(|tree| tree.is_plain_workload());
        services.retain(|tree| tree.component().is_none() || is_all);
        self.cluster
    }
}

/// The revisions that an object's status shows to exist, or to have existed.
pub(super) fn revisions_named_by(object: &Serving) -> impl Iterator<Item = &str> {
    let status = &object.status;
    let latest = [&status.latest_created_revision_name, &status.latest_ready_revision_name];
    let routed = status.traffic.iter().map(|target| &target.revision_name);
    let reported = status.conditions.iter().filter_map(|condition| condition.revision_mention());
    let reported = reported.filter(|(_, said)| *said != RevisionMention::NotFound);
    latest
        .into_iter()
        .chain(routed)
        .filter_map(|name| name.filled())
        .chain(reported.map(|(name, _)| name))
}
