//! The kinds that a dump lacks, where they could change an answer.

use std::collections::{BTreeMap, BTreeSet};

use super::{Missing, ServiceReport};
use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::model::{ConditionType, Detail, Kind, Label, Reason, Role, RoutingState, Status};
use crate::rules::{Confidence, Finding, Kubectl, State};

/// What each kind would add.
const KINDS: [(Kind, &str); 11] = [
    (
        Kind::InferenceService,
        "it has KServe's own faults, and the log of a model that failed to load",
    ),
    (Kind::Service, "it says which revisions take traffic"),
    (Kind::Configuration, "it says why a Revision was not created"),
    (Kind::Route, "it tells a fault of the ingress from one of the certificate or the traffic"),
    (Kind::Ingress, "it names the ingress class and shows whether a controller has taken it"),
    (Kind::Certificate, "it has cert-manager's own message"),
    (Kind::Revision, "it has the reason that the Service drops"),
    (Kind::PodAutoscaler, "the replay needs it, and it says when pods will go"),
    (Kind::Deployment, "it shows refused pods and the deadline, and dates the Knative release"),
    (Kind::Pod, "pods hold most causes"),
    (
        Kind::Event,
        "mount and probe errors, and all that is left of a removed pod, are only in Events",
    ),
];

#[derive(Default)]
pub struct Gaps<'a> {
    is_knative: bool,
    is_kserves: bool,
    /// True if a service waits for something that only the platform can explain.
    needs_platform: bool,
    /// True if a service has no verdict, or a cause that is not sure or says little.
    is_in_doubt: bool,
    /// True if a service has not failed, so that more evidence could show a fault.
    is_unproved: bool,
    /// The namespaces of services that were read from text.
    pasted: BTreeSet<&'a str>,
    namespaces: BTreeMap<Kind, BTreeSet<&'a str>>,
}

impl<'a> Gaps<'a> {
    pub fn add(&mut self, cluster: &Cluster<'a>, tree: &ServiceTree<'a>, report: &ServiceReport) {
        if cluster.shared.is_fetched() {
            return;
        }
        let is_sure =
            |cause: &Finding| cause.confidence == Confidence::Shown && !cause.code.rule().is_vague;
        self.is_in_doubt |=
            report.state != State::Healthy && !report.cause.as_deref().is_some_and(is_sure);
        self.is_unproved |= !report.state.is_broken();
        self.is_kserves |= tree.inference_service().is_some() || tree.part_of.is_some();
        if let Some(parent) = tree.inference_service() {
            if !parent.object.metadata.shows(Detail::EveryField) {
                self.pasted.insert(tree.namespace);
            }
            if parent.parts.is_empty()
                && !cluster.has(Kind::Event, tree.namespace)
                && report.state != State::Healthy
                && (report.cause.is_none() || report.depends_on_time)
            {
                self.namespaces.entry(Kind::Event).or_default().insert(tree.namespace);
            }
            return parent.parts.iter().for_each(|part| self.add(cluster, part, report));
        }
        // A manifest that was refused has left no objects to get.
        let is_refused = tree.log_entries.iter().any(|log_entry| log_entry.refuses.is_some())
            && !tree.has_status();
        if tree.is_cloud_run() || tree.lone_domain().is_some() || is_refused {
            return;
        }
        if tree.all_metas().any(|meta| !meta.shows(Detail::EveryField)) {
            self.pasted.insert(tree.namespace);
        }
        let waits = report.cause.as_ref().is_some_and(|cause| cause.code.rule().waits_on_platform);
        self.needs_platform |= waits && cluster.platform.is_empty();
        self.is_knative |= tree.is_knative();
        let of_revisions =
            tree.revisions.iter().flat_map(|revision| absent_of_revision(cluster, tree, revision));
        for kind in absent_above_revisions(cluster, tree, report).into_iter().chain(of_revisions) {
            self.namespaces.entry(kind).or_default().insert(tree.namespace);
        }
    }

    pub fn finish(self) -> Vec<Missing> {
        let all: BTreeSet<_> =
            self.namespaces.values().flatten().chain(&self.pasted).copied().collect();
        // A cluster without Knative refuses a command that names its kinds.
        let mut everything = if self.is_knative { Kind::of_a_dump() } else { "all,events".into() };
        if self.namespaces.contains_key(&Kind::Certificate) {
            everything = format!("{everything},{}", Kind::Certificate.resource());
        }
        let everything = &format!("{}{everything}", if self.is_kserves { "isvc," } else { "" });
        // Describe text and tables always lack some kinds, so that alone is not reported.
        let is_news =
            |kind: &Kind| self.pasted.is_empty() || matches!(kind, Kind::Pod | Kind::Event);
        let lacking =
            KINDS.iter().filter(|(kind, _)| self.namespaces.contains_key(kind) && is_news(kind));
        let platform = self.needs_platform.then(|| Missing {
            kind: "Platform",
            noun: Some("the platform".into()),
            could_change_answer: true,
            why: "it shows whether the controller or the gateway that is waited for runs",
            command: cluster_command(),
            capture: cluster_command(),
        });
        let mut missing: Vec<_> = lacking
            .map(|(kind, why)| Missing {
                kind: kind.name(),
                noun: Some(format!(
                    "its {}{}",
                    kind.name(),
                    if kind.role() > Role::RouteSide { "s" } else { "" }
                )),
                could_change_answer: self.is_in_doubt
                    || self.is_unproved && matches!(kind, Kind::Pod | Kind::Event)
                    || *kind == Kind::Certificate,
                why,
                command: command(&all, kind.resource()),
                capture: if self.needs_platform {
                    cluster_command()
                } else {
                    command(&all, everything)
                },
            })
            .collect();
        if !self.pasted.is_empty() {
            let (command, why) =
                (command(&all, everything), "text leaves out fields that the diagnosis uses");
            missing.insert(
                0,
                Missing {
                    kind: "YAML",
                    noun: None,
                    could_change_answer: true,
                    why,
                    capture: command.clone(),
                    command,
                },
            );
        }
        missing.extend(platform);
        missing
    }
}

fn command(namespaces: &BTreeSet<&str>, resources: &str) -> String {
    let only = if namespaces.len() == 1 { namespaces.first() } else { None };
    let own = only.and_then(|namespace| Kubectl::in_namespace(namespace).command("", &[]));
    match own.as_deref().and_then(|it| it.strip_prefix("kubectl ")) {
        Some(scope) => format!("kubectl get {resources} {scope}-o yaml"),
        None => format!("kubectl get {resources} -A -o yaml"),
    }
}

/// The command that captures the platform and the nodes too.
fn cluster_command() -> String {
    format!("kubectl get {},nodes -A -o yaml", Kind::of_a_dump())
}

/// The kinds above its revisions that a service must have, and that the dump lacks.
fn absent_above_revisions(
    cluster: &Cluster<'_>,
    tree: &ServiceTree<'_>,
    report: &ServiceReport,
) -> Vec<Kind> {
    let has_children = tree
        .service
        .is_some_and(|ksvc| !ksvc.status.conditions.is_empty() || ksvc.metadata.uid.is_empty());
    let is_routed = tree.upper().any(|object| {
        !object.status.traffic.is_empty()
            && object.status.conditions.iter().all(|condition| condition.reason != Reason::NotOwned)
    });
    let is_a_services =
        tree.upper().next().is_none() || tree.metas().any(|meta| meta.labels.has(Label::Service));
    let gaps = [
        (
            Kind::InferenceService,
            tree.part_of.is_some_and(|membership| membership.object.is_none()),
        ),
        (Kind::Service, tree.is_knative() && tree.service.is_none() && is_a_services),
        (Kind::Configuration, has_children && tree.configuration.is_none()),
        (Kind::Route, has_children && tree.route.is_none()),
        (Kind::Ingress, is_routed && tree.ingress.is_none()),
        (
            Kind::Certificate,
            tree.certificates.is_empty()
                && report.cause.as_ref().is_some_and(|cause| {
                    cause.code.rule().surfaces_on == &ConditionType::CertificateProvisioned
                }),
        ),
        (Kind::Event, !cluster.has(Kind::Event, tree.namespace)),
    ];

    gaps.into_iter().filter_map(|(kind, is_absent)| is_absent.then_some(kind)).collect()
}

fn absent_of_revision(
    cluster: &Cluster<'_>,
    tree: &ServiceTree<'_>,
    revision: &RevisionTree<'_>,
) -> Vec<Kind> {
    if revision
        .revision
        .is_some_and(|object| object.metadata.routing_state() == RoutingState::Reserve)
    {
        return Vec::new();
    }
    // A Revision gets `Active` once it has its Deployment and its PodAutoscaler.
    let has_children = revision
        .revision
        .is_none_or(|object| object.status.conditions.get(ConditionType::Active).is_some());
    let is_idle = revision
        .revision
        .is_some_and(|object| object.status.conditions.is(ConditionType::Active, Status::False));
    let should_have_pods = revision.deployment.map_or(
        has_children && !is_idle && !cluster.has(Kind::Pod, tree.namespace),
        |deployment| deployment.status.replicas > 0,
    );

    let is_knative = tree.is_knative();
    let lacks_pods = should_have_pods && revision.pods.is_empty();
    let gaps = [
        (Kind::Revision, is_knative && revision.revision.is_none()),
        (Kind::PodAutoscaler, is_knative && has_children && revision.autoscaler.is_none()),
        (Kind::Deployment, is_knative && has_children && revision.deployment.is_none()),
        (Kind::Pod, lacks_pods || revision.lacks_unready_pods()),
    ];
    gaps.into_iter().filter_map(|(kind, is_absent)| is_absent.then_some(kind)).collect()
}
