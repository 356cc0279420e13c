//! The kinds that a dump lacks, where they could change an answer.

use std::collections::{BTreeMap, BTreeSet};

use super::Missing;
use crate::{
    graph::{RevisionTree, ServiceTree},
    input::CAPTURE_KINDS,
    model::{ConditionType, Dump, Kind, RoutingState, Status, Tag},
    rules::Kubectl,
};

/// What each kind would add.
const KINDS: [(Kind, &str); 9] = [
    (Kind::Service, "it says which revisions take traffic"),
    (Kind::Configuration, "it says why a Revision was not created"),
    (Kind::Route, "it tells a fault of the ingress from one of the certificate or the traffic"),
    (Kind::Ingress, "it names the ingress class and shows whether a controller has taken it"),
    (Kind::Revision, "it has the reason that the Service drops"),
    (Kind::PodAutoscaler, "the replay needs it, and it says when pods will go"),
    (Kind::Deployment, "it shows refused pods and the deadline, and dates the Knative release"),
    (Kind::Pod, "pods hold most causes"),
    (
        Kind::Event,
        "mount and probe errors, and all that is left of a removed pod, are only in Events",
    ),
];

pub struct Gaps<'a> {
    has_events: bool,
    has_pods: bool,
    is_knative: bool,
    namespaces: BTreeMap<Kind, BTreeSet<&'a str>>,
}

impl<'a> Gaps<'a> {
    pub fn new(dump: &Dump) -> Self {
        let has = |kind| dump.objects.binary_search_by_key(&kind, |it| it.meta().kind).is_ok();
        Self {
            has_events: has(Kind::Event),
            has_pods: has(Kind::Pod),
            is_knative: false,
            namespaces: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, tree: &ServiceTree<'a>) {
        if tree.is_cloud_run() {
            return;
        }
        let is_knative = !tree.is_plain_workload;
        self.is_knative |= is_knative;
        let has_children = tree
            .service
            .is_some_and(|it| !it.status.conditions.is_empty() || it.metadata.uid.is_empty());
        let is_routed = tree.upper().any(|it| {
            !it.status.traffic.is_empty()
                && it.status.conditions.iter().all(|it| it.reason != crate::model::Reason::NotOwned)
        });
        let is_a_services =
            tree.upper().next().is_none() || tree.metas().any(|meta| meta.labels.has(Tag::Service));
        let mut gaps = vec![
            (Kind::Service, is_knative && tree.service.is_none() && is_a_services),
            (Kind::Configuration, has_children && tree.configuration.is_none()),
            (Kind::Route, has_children && tree.route.is_none()),
            (Kind::Ingress, is_routed && tree.ingress.is_none()),
            (Kind::Event, !self.has_events),
        ];
        let is_retired = |it: &RevisionTree<'_>| {
            it.revision.is_some_and(|it| it.metadata.routing_state() == RoutingState::Reserve)
        };
        for revision in tree.revisions.iter().filter(|it| !is_retired(it)) {
            // A Revision gets `Active` once it has its Deployment and its PodAutoscaler.
            let has_children = revision
                .revision
                .is_none_or(|it| it.status.conditions.get(ConditionType::Active).is_some());
            let is_idle = revision
                .revision
                .is_some_and(|it| it.status.conditions.is(ConditionType::Active, Status::False));
            let should_have_pods = revision
                .deployment
                .map_or(has_children && !is_idle && !self.has_pods, |it| it.status.replicas > 0);
            gaps.extend([
                (Kind::Revision, is_knative && revision.revision.is_none()),
                (Kind::PodAutoscaler, is_knative && has_children && revision.autoscaler.is_none()),
                (Kind::Deployment, is_knative && has_children && revision.deployment.is_none()),
                (Kind::Pod, should_have_pods && revision.pods.is_empty()),
            ]);
        }
        for (kind, _) in gaps.into_iter().filter(|(_, is_gap)| *is_gap) {
            self.namespaces.entry(kind).or_default().insert(tree.namespace);
        }
    }

    pub fn finish(self) -> Vec<Missing> {
        let all: BTreeSet<_> = self.namespaces.values().flatten().copied().collect();
        // A cluster without Knative refuses a command that names its kinds.
        let everything = if self.is_knative { CAPTURE_KINDS } else { "all,events" };
        let lacking = KINDS.iter().filter(|(kind, ..)| self.namespaces.contains_key(kind));
        lacking
            .map(|(kind, why)| Missing {
                kind: kind.name(),
                why,
                command: command(&all, kind.resource()),
                capture: command(&all, everything),
            })
            .collect()
    }
}

fn command(namespaces: &BTreeSet<&str>, resources: &str) -> String {
    let only = namespaces.first().filter(|_| namespaces.len() == 1);
    let own = only.and_then(|namespace| Kubectl::in_namespace(namespace).command("", &[]));
    match own.as_deref().and_then(|it| it.strip_prefix("kubectl ")) {
        Some(scope) => format!("kubectl get {resources} {scope}-o yaml"),
        None => format!("kubectl get {resources} -A -o yaml"),
    }
}
