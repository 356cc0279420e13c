//! The linked objects of one service. Any of them may be absent from the dump.

use std::cmp::Reverse;
use std::iter::once;

use super::names::configuration_in;
use crate::model::{
    AllLabels, Autoscaler, Component, Deployment, Detail, DomainMapping, Event, Form,
    InferenceService, Kind, Label, LoadBalancerEntry, Log, LogEntry, Meta, Networking, Part, Plain,
    Pod, PodSpec, ReplicaSet, Requests, Revision, ServiceAddress, Serving, Time, WorkloadStatus,
    split_url,
};

#[derive(Debug, Clone, Default)]
pub struct ServiceTree<'a> {
    pub namespace: &'a str,
    pub name: &'a str,
    pub kind: ServiceKind<'a>,
    /// The InferenceService of which this service is a component.
    pub part_of: Option<Membership<'a>>,
    /// The custom domains that lead to the service. A DomainMapping whose target is not in the dump
    /// has a tree of its own.
    pub domains: Vec<DomainTree<'a>>,
    pub service: Option<&'a Serving>,
    pub configuration: Option<&'a Serving>,
    pub route: Option<&'a Serving>,
    pub ingress: Option<&'a Networking>,
    pub certificates: Vec<&'a Networking>,
    /// Newest first. A revision that is only named by a status is here too, with no objects.
    pub revisions: Vec<RevisionTree<'a>>,
    /// The Events of the objects above, oldest first.
    pub events: Vec<&'a Event>,
    /// The log lines about the objects above, and the API server's refusals of the service's
    /// manifest.
    pub log_entries: Vec<&'a LogEntry>,
    pub requests: Vec<&'a Requests>,
    /// The gateway's requests for a host that has the service's name, and that its KIngress lacks.
    pub stray_requests: Vec<&'a Requests>,
    /// The lines of the input's prose that report an error which no table knows.
    pub error_lines: Vec<&'a LogEntry>,
}

/// What an entry of the report is.
#[derive(Debug, Clone, Default)]
pub enum ServiceKind<'a> {
    #[default]
    Ksvc,
    /// Its `revisions` are those of its components.
    InferenceService(Box<InferenceTree<'a>>),
    /// Each of its `revisions` is a workload.
    LlmInferenceService(&'a Plain),
    /// A Deployment or a pod that Knative does not run.
    Workload,
    /// A workload of the platform.
    Platform(Component),
    /// A DomainMapping whose target is not in the dump.
    Domain(&'a DomainMapping),
}

/// Ties a ksvc or a Deployment to the InferenceService that it is a component of.
#[derive(Debug, Clone, Copy)]
pub struct Membership<'a> {
    /// The name of the InferenceService.
    pub name: &'a str,
    pub part: Part,
    /// For a canary of Standard mode, its index in `spec.canary`.
    pub canary: Option<usize>,
    pub object: Option<&'a InferenceService>,
}

#[derive(Debug, Clone)]
pub struct InferenceTree<'a> {
    pub object: &'a InferenceService,
    /// Oldest first.
    pub events: Vec<&'a Event>,
    /// The errors that KServe's controller has logged about it.
    pub log_entries: Vec<&'a LogEntry>,
    /// The components, each completed from the InferenceService's status. A component may have no
    /// object at all.
    pub parts: Vec<ServiceTree<'a>>,
}

#[derive(Debug, Clone)]
pub struct DomainTree<'a> {
    pub mapping: &'a DomainMapping,
    /// The KIngress and the Certificate of the DomainMapping.
    pub network: Vec<&'a Networking>,
    /// Oldest first.
    pub events: Vec<&'a Event>,
}

#[derive(Debug, Clone, Default)]
pub struct RevisionTree<'a> {
    pub name: &'a str,
    pub revision: Option<&'a Revision>,
    /// The PodAutoscaler of this name, whoever controls it.
    pub autoscaler: Option<&'a Autoscaler>,
    pub serverless: Option<&'a Networking>,
    pub hpa: Option<&'a Plain>,
    /// The Deployment of this name, whoever controls it.
    pub deployment: Option<&'a Deployment>,
    pub replica_sets: Vec<&'a ReplicaSet>,
    /// Sorted by name.
    pub pods: Vec<&'a Pod>,
    /// The Events of everything but pods, oldest first.
    pub events: Vec<&'a Event>,
    /// The Events of pods, also of those that are gone, by pod name and then oldest first.
    pub pod_events: Vec<&'a Event>,
    /// Sorted by pod name.
    pub logs: Vec<&'a Log>,
    /// The log lines about the revision. For a component of the platform, the lines of its own log.
    pub log_entries: Vec<&'a LogEntry>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Replicas {
    pub ready: u32,
    pub wanted: u32,
}

impl<'a> ServiceTree<'a> {
    /// True if the service has this name, or is a component of an InferenceService that has it.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.part_of.is_some_and(|membership| membership.name == name)
    }

    pub(super) fn sort_revisions(&mut self) {
        let latest =
            self.upper().find_map(|object| object.status.latest_created_revision_name.filled());
        self.revisions.sort_by_cached_key(|revision| {
            Reverse((
                Some(revision.name) == latest,
                revision.generation(),
                revision.created(),
                revision.name,
            ))
        });
    }

    /// True if the dump has no ksvc for this component, so that `service` is the component's part
    /// of the InferenceService's status.
    pub fn lacks_own_ksvc(&self) -> bool {
        self.service.is_some_and(|top| top.metadata.kind == Kind::InferenceService)
    }

    /// True for a component that has no object in the dump, and is known only from its
    /// InferenceService's status.
    pub fn is_bare_component(&self) -> bool {
        self.part_of.is_some_and(|membership| membership.object.is_some())
            && self.metas().next().is_none()
            && self.all_events().next().is_none()
    }

    /// The components of an InferenceService, or else the tree itself.
    pub fn parts(&self) -> &[Self] {
        self.inference_service().map_or(std::slice::from_ref(self), |parent| &parent.parts)
    }

    pub fn part(&self, wanted: Part) -> Option<&Self> {
        self.parts().iter().find(|tree| tree.part_of.is_some_and(|it| it.part == wanted))
    }

    /// The objects above the revisions.
    pub fn upper(&self) -> impl Iterator<Item = &'a Serving> + use<'a> {
        [self.service, self.configuration, self.route].into_iter().flatten()
    }

    /// The metadata of every object but Events, top down.
    pub fn metas(&self) -> impl Iterator<Item = &'a Meta> {
        let parent = self.inference_service().into_iter().map(|parent| &parent.object.metadata);
        let parent = parent.chain(self.llm_service().map(|service| &service.metadata));
        parent.chain(self.parts().iter().flat_map(Self::own_metas))
    }

    fn own_metas(&self) -> impl Iterator<Item = &'a Meta> {
        let network = self.ingress.iter().chain(&self.certificates).map(|object| &object.metadata);
        let revisions = self.revisions.iter().flat_map(RevisionTree::metas);
        let domains = self.domains.iter().flat_map(|domain| {
            once(&domain.mapping.metadata)
                .chain(domain.network.iter().map(|object| &object.metadata))
        });
        self.upper().map(|object| &object.metadata).chain(network).chain(revisions).chain(domains)
    }

    pub fn all_events(&self) -> impl Iterator<Item = &'a Event> {
        let parent =
            self.inference_service().into_iter().flat_map(|parent| &parent.events).copied();
        parent.chain(self.parts().iter().flat_map(Self::own_events))
    }

    fn own_events(&self) -> impl Iterator<Item = &'a Event> {
        let lower = self
            .revisions
            .iter()
            .flat_map(|revision| revision.events.iter().chain(&revision.pod_events));
        self.events
            .iter()
            .chain(lower)
            .chain(self.domains.iter().flat_map(|domain| &domain.events))
            .copied()
    }

    pub fn all_log_entries(&self) -> impl Iterator<Item = &'a LogEntry> {
        let parts = self.parts().iter();
        parts
            .flat_map(|part| {
                part.revisions
                    .iter()
                    .flat_map(|revision| &revision.log_entries)
                    .chain(&part.log_entries)
            })
            .chain(self.inference_service().into_iter().flat_map(|parent| &parent.log_entries))
            .copied()
    }

    /// The metadata of the log lines and the requests that are about the service.
    pub fn logged_metas(&self) -> impl Iterator<Item = &'a Meta> {
        let requests = self.parts().iter().flat_map(|part| &part.requests);
        self.all_log_entries()
            .map(|log_entry| &log_entry.metadata)
            .chain(requests.map(|requests| &requests.metadata))
    }

    /// The metadata of every object, Events and log lines included.
    pub fn all_metas(&self) -> impl Iterator<Item = &'a Meta> {
        let events = self.all_events().map(|event| &event.metadata);
        let strays = self.parts().iter().flat_map(|part| &part.stray_requests);
        let lines = self.error_lines.iter().map(|line| &line.metadata);
        self.metas()
            .chain(events)
            .chain(self.logged_metas())
            .chain(strays.map(|requests| &requests.metadata))
            .chain(lines)
    }

    /// True if each object of the service shows `detail`.
    pub fn shows(&self, detail: Detail) -> bool {
        self.metas().all(|meta| meta.shows(detail))
    }

    /// The forms that its objects came in.
    pub fn forms(&self) -> std::collections::BTreeSet<Form> {
        self.all_metas().map(|meta| meta.form).collect()
    }

    /// The DomainMapping that this tree consists of.
    pub fn lone_domain(&self) -> Option<&'a DomainMapping> {
        if let ServiceKind::Domain(mapping) = self.kind { Some(mapping) } else { None }
    }

    pub fn inference_service(&self) -> Option<&InferenceTree<'a>> {
        if let ServiceKind::InferenceService(parent) = &self.kind { Some(parent) } else { None }
    }

    pub fn llm_service(&self) -> Option<&'a Plain> {
        if let ServiceKind::LlmInferenceService(object) = self.kind { Some(object) } else { None }
    }

    /// Which component of the platform this workload is, if it is one.
    pub fn component(&self) -> Option<Component> {
        if let ServiceKind::Platform(component) = self.kind { Some(component) } else { None }
    }

    /// True if its pods come from Deployments that Knative does not run.
    pub fn is_plain_workload(&self) -> bool {
        use ServiceKind::*;
        matches!(self.kind, Workload | Platform(_) | LlmInferenceService(_))
    }

    /// True for a workload that belongs to no service of Knative or KServe.
    pub fn is_unrelated(&self) -> bool {
        self.is_plain_workload() && self.part_of.is_none() && self.llm_service().is_none()
    }

    /// True if Knative's controllers run the service.
    pub fn is_knative(&self) -> bool {
        matches!(self.kind, ServiceKind::Ksvc | ServiceKind::InferenceService(_))
    }

    /// True if any object of the service has a status.
    pub fn has_status(&self) -> bool {
        self.domains.iter().any(|domain| !domain.mapping.status.conditions.is_empty())
            || self.llm_service().is_some_and(|service| !service.status.conditions.is_empty())
            || self.upper().any(|object| !object.status.conditions.is_empty())
            || self.ingress.is_some_and(|object| !object.status.conditions.is_empty())
            || self.revisions.iter().any(|revision| {
                revision.revision.is_some_and(|object| !object.status.conditions.is_empty())
                    || revision
                        .deployment
                        .is_some_and(|deployment| deployment.status != Default::default())
                    || revision
                        .replica_sets
                        .iter()
                        .any(|replica_set| replica_set.status != Default::default())
                    || revision.pods.iter().any(|pod| pod.status != Default::default())
            })
    }

    pub fn ingress_class(&self) -> Option<&'a str> {
        self.metas().find_map(|meta| meta.annotations.get(Label::IngressClass))
    }

    pub(super) fn names_no_revision(&self) -> bool {
        self.upper().all(|object| object.status.latest_created_revision_name.is_empty())
    }

    /// The host of its URL.
    pub fn host(&self) -> Option<&'a str> {
        host_of(self.url()?)
    }

    /// True if the service is routed only inside the cluster.
    pub fn is_private(&self) -> bool {
        self.ingress.and_then(Networking::is_private).unwrap_or_else(|| {
            self.upper().any(|object| object.metadata.is_cluster_local())
                || self.host().is_some_and(|host| host.contains(".svc."))
        })
    }

    /// The gateway that the service's KIngress names. None until the KIngress has been ready.
    pub fn load_balancer(&self) -> Option<&'a LoadBalancerEntry> {
        let status = &self.ingress?.status;
        let balancer = if self.is_private() {
            &status.private_load_balancer
        } else {
            &status.public_load_balancer
        };
        balancer.ingress.first()
    }

    /// The gateway that callers inside the cluster use.
    pub fn local_load_balancer(&self) -> Option<&'a LoadBalancerEntry> {
        self.ingress?.status.private_load_balancer.ingress.first()
    }

    /// The Services of the gateways that the service needs. A public service needs the local
    /// gateway too.
    pub fn gateway_addresses(&self) -> impl Iterator<Item = ServiceAddress> + use<'a> {
        [self.load_balancer(), self.local_load_balancer()]
            .into_iter()
            .flatten()
            .filter_map(LoadBalancerEntry::service)
    }

    /// The URL in its status.
    pub fn url(&self) -> Option<&'a str> {
        let of_llm_service = self.llm_service().and_then(|service| service.status.url.filled());
        self.upper().find_map(|object| object.status.url.filled()).or(of_llm_service)
    }

    pub fn has_unready_pod(&self) -> bool {
        let mut pods = self.revisions.iter().flat_map(|revision| &revision.pods);
        pods.any(|pod| pod.is_live() && !pod.is_ready())
    }

    pub fn has_no_ready_pod(&self) -> bool {
        self.revisions.iter().flat_map(|revision| &revision.pods).all(|pod| !pod.is_ready())
    }

    pub fn is_cloud_run(&self) -> bool {
        self.metas().take(4).any(Meta::is_cloud_run)
    }
}

impl<'a> RevisionTree<'a> {
    /// The metadata of every object but Events, top down.
    pub fn metas(&self) -> impl Iterator<Item = &'a Meta> {
        let single = [
            self.revision.map(|object| &object.metadata),
            self.autoscaler.map(|autoscaler| &autoscaler.metadata),
            self.serverless.map(|object| &object.metadata),
            self.hpa.map(|object| &object.metadata),
            self.deployment.map(|deployment| &deployment.metadata),
        ];
        let replica_sets = self.replica_sets.iter().map(|replica_set| &replica_set.metadata);
        single
            .into_iter()
            .flatten()
            .chain(replica_sets)
            .chain(self.pods.iter().map(|pod| &pod.metadata))
    }

    pub fn generation(&self) -> Option<i64> {
        self.metas().find_map(Meta::configuration_generation)
    }

    /// The revision's generation, by its label or else by the name that Knative has given it.
    pub fn number(&self) -> Option<i64> {
        let by_name = || self.name.strip_prefix(configuration_in(self.name)?)?[1..].parse().ok();
        self.generation().or_else(by_name)
    }

    /// True for the first revision of a service.
    pub fn is_first(&self) -> bool {
        self.number() == Some(1)
    }

    pub fn created(&self) -> Option<Time> {
        self.metas().find_map(Meta::created)
    }

    /// The revision's Deployment. None if another owner's Deployment has taken its name.
    pub fn own_deployment(&self) -> Option<&'a Deployment> {
        self.deployment.filter(|deployment| {
            let meta = &deployment.metadata;
            self.revision.is_none_or(|revision| match meta.controller() {
                Some(_) => meta.is_controlled_by(&revision.metadata),
                None => meta.labels.has(Label::Revision) || !meta.shows(Detail::Labels),
            })
        })
    }

    /// The most complete pod spec in the dump.
    pub fn pod_spec(&self) -> Option<&'a PodSpec> {
        let template = self.own_deployment().map(|deployment| &deployment.spec.template.spec);
        let specs =
            [template, self.pods.first().map(|pod| &pod.spec), self.revision.map(|pod| &pod.spec)];
        specs.into_iter().flatten().find(|spec| !spec.containers.is_empty())
    }

    /// True if the Deployment or the ReplicaSets count unready pods that the dump does not hold.
    pub fn lacks_unready_pods(&self) -> bool {
        let unready = |it: &WorkloadStatus| it.replicas.saturating_sub(it.ready_replicas);
        let of_replica_sets = self
            .replica_sets
            .iter()
            .map(|replica_set| unready(&replica_set.status))
            .reduce(u32::saturating_add);
        let total = self
            .replica_sets
            .iter()
            .map(|replica_set| replica_set.status.replicas)
            .reduce(u32::saturating_add);
        let own = self.own_deployment().map(|deployment| &deployment.status);
        let live = self.pods.iter().filter(|pod| pod.is_live());
        of_replica_sets.or(own.map(unready)) > Some(0)
            && live.clone().all(|pod| pod.is_ready())
            && total
                .or(own.map(|it| it.replicas))
                .is_some_and(|total| total as usize > self.pods.len())
    }

    /// How many pods are ready and how many are wanted, by the nearest object that counts them.
    pub fn replicas(&self) -> Option<Replicas> {
        let of_deployment = self
            .own_deployment()
            .map(|deployment| (deployment.status.ready_replicas, deployment.wanted()));
        let of_replica_sets = self
            .replica_sets
            .iter()
            .map(|replica_set| {
                (replica_set.status.ready_replicas, replica_set.spec.replicas.unwrap_or(1))
            })
            .reduce(|sum, each| (sum.0.saturating_add(each.0), sum.1.saturating_add(each.1)));
        let of_revision = self.revision.map(|object| &object.status).and_then(|status| {
            let ready = status.actual_replicas.or(status.desired_replicas.map(|_| 0))?;
            Some((ready, status.desired_replicas.unwrap_or(ready)))
        });
        let of_autoscaler =
            self.autoscaler.map(|autoscaler| &autoscaler.status).and_then(|status| {
                Some((
                    status.actual_scale?.try_into().ok()?,
                    status.desired_scale?.try_into().ok()?,
                ))
            });
        let (ready, wanted) =
            of_deployment.or(of_replica_sets).or(of_revision).or(of_autoscaler)?;
        Some(Replicas { ready, wanted })
    }

    /// The labels that its pods have or will have, if the dump shows them.
    pub fn pod_labels(&self) -> Option<&'a AllLabels> {
        let pods = self.pods.iter().map(|pod| (&pod.metadata, &pod.metadata.labels));
        let template = self
            .own_deployment()
            .map(|deployment| (&deployment.metadata, &deployment.spec.template.metadata.labels));
        let mut all = pods.chain(template).filter(|(meta, _)| meta.shows(Detail::Labels));
        all.find(|(_, labels)| **labels != AllLabels::default()).map(|(_, labels)| labels)
    }

    /// The spec from which its next pod would be made.
    pub fn template(&self) -> Option<(&'a Meta, &'a PodSpec)> {
        let own = self.revision.map(|object| (&object.metadata, &object.spec));
        own.or(self
            .own_deployment()
            .map(|deployment| (&deployment.metadata, &deployment.spec.template.spec)))
    }

    pub fn events_about(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &'a Event> {
        self.events.iter().copied().filter(move |event| event.subject_kind() == Some(kind))
    }

    pub fn events_of_pod(&self, pod: &str) -> &[&'a Event] {
        range_of(&self.pod_events, pod, |event| &event.involved_object.name)
    }

    /// The logs of a pod. An empty name gives the logs that belong to the revision and to none of
    /// its pods.
    pub fn logs_of_pod(&self, pod: &str) -> &[&'a Log] {
        if pod.is_empty() && self.pods.is_empty() {
            &self.logs
        } else {
            range_of(&self.logs, pod, |log| &log.pod)
        }
    }

    pub fn pod(&self, name: &str) -> Option<&'a Pod> {
        range_of(&self.pods, name, |pod| &pod.metadata.name).first().copied()
    }
}

/// The run of `sorted` whose key is `wanted`.
fn range_of<'s, T>(sorted: &'s [T], wanted: &str, key: impl Fn(&T) -> &str) -> &'s [T] {
    let rest = &sorted[sorted.partition_point(|each| key(each) < wanted)..];
    &rest[..rest.partition_point(|each| key(each) == wanted)]
}

pub fn host_of(url: &str) -> Option<&str> {
    split_url(url).map(|(host, _path)| host)
}
