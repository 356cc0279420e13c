//! What to ask a cluster for, given what it has answered so far. Each need is one row.

use std::collections::{BTreeMap, BTreeSet};

use super::logs::FEW_SERVICES;
use super::request::{Filter, Request};
use crate::graph::{Cluster, RevisionTree, ServiceTree};
use crate::model::{
    ApiRead, Component, ConditionType, ConfigMap, DNS_APP, DNS_NAMESPACE, KNATIVE_NAMESPACE,
    KSERVE_CONTROLLER, Kind, LLM_PART_OF, Label, Layer, Meta, ReadOutcome, Reason, Role, Status,
    Text, Webhook,
};
use crate::rules::has_failed_request;

/// Secrets and webhook pods are listed in at most this many namespaces.
const MOST_NAMESPACES: usize = 12;
const MOST_LOGS: usize = 24;
const MOST_GATEWAY_PODS: usize = 100;

/// The kinds that make up a service, besides its own and its Events.
const PARTS: [Kind; 7] = [
    Kind::Pod,
    Kind::Deployment,
    Kind::Revision,
    Kind::PodAutoscaler,
    Kind::Ingress,
    Kind::Route,
    Kind::Configuration,
];

/// The kinds in `PARTS` that are Knative's own.
const KNATIVES_PARTS: &[Kind] = PARTS.split_at(2).1;

#[derive(Debug, Clone)]
pub struct Target {
    /// None for all namespaces.
    pub namespace: Option<Text>,
    /// The names of the services. Empty for all services.
    pub names: Vec<Text>,
    /// True to ask only for objects that carry those names, as a poll does. That is cheaper, but
    /// misses an object that has taken a name which a service needs.
    pub is_narrow: bool,
}

/// The requests, and what has been left out of them.
#[derive(Default)]
pub struct Plan {
    pub requests: Vec<Request>,
    pub warnings: Vec<String>,
    pub cut: Vec<ApiRead>,
}

impl Target {
    pub fn list(&self, kind: Kind, filter: Filter) -> Request {
        Request::List { kind, namespace: self.namespace.clone(), filter }
    }

    /// True if there can be no verdict without the answer to `request`.
    pub fn is_essential(&self, request: &Request) -> bool {
        let Request::List { kind, namespace, filter } = request else { return false };
        *namespace == self.namespace && kind.role() <= Role::Record && !is_of_platform(filter)
    }

    /// True if `request` picks the services' own objects by name or by label.
    pub fn is_of_services(&self, request: &Request) -> bool {
        self.is_essential(request) && !matches!(request, Request::List { filter: Filter::All, .. })
    }

    pub fn selects(&self, tree: &ServiceTree<'_>) -> bool {
        !tree.is_unrelated()
            && tree.inference_service.is_none()
            && self.namespace.as_ref().is_none_or(|it| it == tree.namespace)
            && (self.names.is_empty() || self.names.iter().any(|name| tree.is_called(name)))
    }

    fn valid_names(&self) -> Vec<Text> {
        self.names.iter().filter(|name| Filter::is_valid_name(name)).cloned().collect()
    }

    /// Lists the objects in `namespace` that belong to no service. None if another request lists
    /// them already.
    fn others(&self, kind: Kind, namespace: &str) -> Option<Request> {
        let is_listed = PARTS.contains(&kind)
            && !self.is_narrow
            && self.namespace.as_ref().is_none_or(|it| it == namespace);
        (!is_listed).then(|| Request::List {
            kind,
            namespace: Some(namespace.into()),
            filter: Filter::Others,
        })
    }
}

fn is_of_platform(filter: &Filter) -> bool {
    matches!(
        filter,
        Filter::Others | Filter::Labelled(Label::AppName | Label::ControlPlane | Label::K8sApp, _)
    )
}

fn everywhere(kind: Kind, filter: Filter) -> Request {
    Request::List { kind, namespace: None, filter }
}

/// The DNS shares its namespace with many pods that do not matter here.
fn of_dns(kind: Kind) -> Request {
    let filter = Filter::Labelled(Label::K8sApp, vec![DNS_APP.into()]);
    Request::List { kind, namespace: Some(DNS_NAMESPACE.into()), filter }
}

/// `cluster` is what has been answered so far, if anything has been asked.
pub fn plan(target: &Target, cluster: Option<&Cluster<'_>>) -> Plan {
    // The longest list goes first.
    let mut plan =
        Plan { requests: vec![target.list(Kind::Event, Filter::All)], ..Plan::default() };
    plan.requests.extend(services(target, cluster));
    let always = [Kind::DomainMapping, Kind::NetworkPolicy, Kind::ResourceQuota];
    plan.requests.extend(always.map(|kind| target.list(kind, Filter::All)));
    plan.requests.extend(
        [Kind::MutatingWebhooks, Kind::ValidatingWebhooks]
            .map(|kind| everywhere(kind, Filter::All)),
    );
    plan.requests.extend(
        [Kind::Deployment, Kind::Pod]
            .into_iter()
            .filter_map(|kind| target.others(kind, KNATIVE_NAMESPACE)),
    );
    if target.namespace.is_some() {
        let namespace = Some(KNATIVE_NAMESPACE.into());
        plan.requests.push(Request::List {
            kind: Kind::NetworkPolicy,
            namespace,
            filter: Filter::All,
        });
        plan.requests.push(of_dns(Kind::Deployment));
    }
    if let Some(cluster) = cluster {
        let trees: Vec<_> = cluster.services.iter().filter(|tree| target.selects(tree)).collect();
        plan.requests.extend(when_needed(target, cluster, &trees));
        plan.requests.extend(nodes_and_namespaces(cluster, &trees));
        plan.requests.extend(gateways(target, cluster, &trees));
        plan.requests.extend(settings(target, cluster, &trees));
        plan.requests.extend(searches(target, cluster, &trees));
        plan.requests.extend(platform_pods(target, cluster));
        plan.add_webhooks(target, cluster, &trees);
        plan.add_secrets(&trees);
        if !trees.is_empty() {
            plan.add_up_to(MOST_GATEWAY_PODS, super::logs::of_gateways(cluster));
        }
        let logs = super::logs::wanted(cluster, &trees);
        if logs.len() > MOST_LOGS {
            plan.warnings
                .push(format!("only {MOST_LOGS} logs were read; name a service to read its own"));
        }
        plan.requests.extend(logs.into_iter().take(MOST_LOGS));
    }
    plan
}

fn services(target: &Target, cluster: Option<&Cluster<'_>>) -> Vec<Request> {
    let tops = Kind::SERVICES;
    let whole = |kind| target.list(kind, Filter::All);
    if !target.is_narrow {
        return PARTS.into_iter().chain(tops).map(whole).collect();
    }
    let (names, trees) =
        (target.valid_names(), cluster.map_or(&[][..], |cluster| &cluster.services));
    let labelled = |label, kinds: &[Kind], values: &[Text]| -> Vec<_> {
        if values.is_empty() {
            return Vec::new();
        }
        kinds
            .iter()
            .map(|kind| target.list(*kind, Filter::Labelled(label, values.into())))
            .collect()
    };
    let mut requests: Vec<_> = names
        .iter()
        .flat_map(|name| tops.map(|kind| target.list(kind, Filter::Name(name.clone()))))
        .collect();
    requests.extend(labelled(Label::Service, &PARTS, &names));
    if trees
        .iter()
        .any(|tree| tree.inference_service.is_some() && names.iter().any(|it| it == tree.name))
    {
        let parts = trees
            .iter()
            .filter(|tree| target.selects(tree) && tree.part_of.is_some() && tree.is_knative());
        requests.extend(labelled(
            Label::Service,
            KNATIVES_PARTS,
            &parts.map(|tree| tree.name.into()).collect::<Vec<_>>(),
        ));
        let kinds = [Kind::Service, Kind::Deployment, Kind::ReplicaSet, Kind::Pod];
        requests.extend(labelled(Label::InferenceService, &kinds, &names));
    }
    if trees.iter().any(|tree| tree.llm_service.is_some()) {
        requests.extend(labelled(
            Label::AppPartOf,
            &[Kind::Deployment, Kind::Pod],
            &[LLM_PART_OF.into()],
        ));
    }
    // The other services are listed only to suggest the nearest name.
    if cluster.is_some()
        && target.names.iter().any(|name| trees.iter().all(|tree| name != tree.name))
    {
        requests.extend(tops.map(whole));
    }
    requests
}

/// The kinds that only some services need.
fn when_needed(target: &Target, cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> Vec<Request> {
    let revisions = || trees.iter().flat_map(|tree| &tree.revisions);
    let needs = |kind| revisions().flat_map(RevisionTree::needs).any(|need| need.kind == kind);
    let awaits_certificate = |tree: &&ServiceTree<'_>| {
        let conditions = tree
            .upper()
            .map(|object| &object.status.conditions)
            .chain(tree.domains.iter().map(|domain| &domain.mapping.status.conditions));
        conditions
            .filter_map(|conditions| conditions.get(ConditionType::CertificateProvisioned))
            .any(|condition| {
                condition.status != Status::True || condition.reason == Reason::HTTPDowngrade
            })
    };
    let is_kserves = cluster.services.iter().any(|tree| tree.inference_service.is_some());
    let is_all_of_kserve = is_kserves && target.names.is_empty();
    let is_activator_down =
        cluster.workloads_of(Component::Activator).any(ServiceTree::has_no_ready_pod);
    let is_starting = revisions()
        .filter_map(|revision| revision.revision)
        .any(|object| object.status.conditions.is(ConditionType::Ready, Status::Unknown));
    // A finalizer on a ReplicaSet or a ServerlessService shows in no other object. Their lists are
    // large, so they are read for it only with a few services.
    let may_be_held = !target.is_narrow
        && trees.len() <= FEW_SERVICES
        && trees.iter().any(|tree| is_in_doubt(tree));
    let own = [
        (Kind::ConfigMap, needs(Kind::ConfigMap)),
        (Kind::ServiceAccount, needs(Kind::ServiceAccount)),
        (Kind::Claim, needs(Kind::Claim)),
        (
            Kind::LimitRange,
            trees.iter().any(|tree| !cluster.shared.quotas(tree.namespace).is_empty()),
        ),
        (Kind::Certificate, trees.iter().any(awaits_certificate)),
        (
            Kind::HorizontalPodAutoscaler,
            revisions().any(|revision| revision.metas().any(Meta::has_hpa_class)),
        ),
        (Kind::ServerlessService, is_activator_down || is_starting || may_be_held),
        // ReplicaSets link the pods of a plain Deployment to it.
        (Kind::ReplicaSet, (is_kserves && !target.is_narrow) || may_be_held),
        (Kind::InferenceGraph, is_all_of_kserve),
    ];
    let needed = own.into_iter().filter(|(_, is_needed)| *is_needed);
    needed.map(|(kind, _)| target.list(kind, Filter::All)).collect()
}

/// True if the service has no pod, a request to it has failed, or one of its objects is being
/// deleted.
fn is_in_doubt(tree: &ServiceTree<'_>) -> bool {
    tree.revisions.iter().all(|revision| revision.pods.is_empty())
        || has_failed_request(tree)
        || tree.metas().any(Meta::is_deleting)
}

/// The cluster-scoped kinds that only some services need.
fn nodes_and_namespaces(cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> Vec<Request> {
    let revisions = || trees.iter().flat_map(|tree| &tree.revisions);
    let mut pods = revisions()
        .chain(cluster.platform.iter().flat_map(|tree| &tree.revisions))
        .flat_map(|revision| &revision.pods);
    let has_selector = revisions()
        .filter_map(RevisionTree::template)
        .any(|(_, spec)| !spec.node_selector.0.is_empty());
    let is_any_idle = revisions().any(|revision| revision.pods.is_empty());
    let is_any_deleted =
        trees.iter().any(|tree| tree.metas().next().is_some_and(Meta::is_deleting));
    let may_select = !cluster.shared.webhooks.is_empty()
        || cluster.namespaces_with(Kind::NetworkPolicy).next().is_some();
    let cluster_wide = [
        (
            Kind::Node,
            has_selector
                || is_any_idle
                || pods.any(|pod| !pod.is_ready() && !pod.spec.node_name.is_empty()),
        ),
        (Kind::Namespace, may_select || is_any_deleted),
    ];
    let needed = cluster_wide.into_iter().filter(|(_, is_needed)| *is_needed);
    needed.map(|(kind, _)| everywhere(kind, Filter::All)).collect()
}

/// The gateways of the services, and their Services.
fn gateways(target: &Target, cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> Vec<Request> {
    let mut requests = Vec::new();
    let gateways: BTreeSet<_> =
        trees.iter().flat_map(|tree| gateway_namespaces(cluster, tree)).collect();
    for (namespace, may_be_per_node) in &gateways {
        let kinds = [Kind::CoreService, Kind::Deployment, Kind::Pod].into_iter();
        requests.extend(
            kinds
                .chain(may_be_per_node.then_some(Kind::DaemonSet))
                .filter_map(|kind| target.others(kind, namespace)),
        );
    }
    requests
}

/// The objects that can hold a setting which applies to a service.
fn settings(target: &Target, cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> Vec<Request> {
    let mut requests = Vec::new();
    // A label on the Kubernetes Service of a Route makes it private too.
    if trees.iter().any(|tree| {
        tree.is_private() && !tree.upper().any(|object| object.metadata.is_cluster_local())
    }) {
        let filter = Filter::Labelled(Label::Visibility, vec!["cluster-local".into()]);
        requests.push(target.list(Kind::CoreService, filter));
    }
    // Without an annotation, the limit on scale is the autoscaler's default.
    let may_queue = |revision: &RevisionTree<'_>| {
        !revision.pods.is_empty()
            && revision.revision.is_some_and(|object| {
                object.spec.container_concurrency > 0
                    && !object.metadata.annotations.has(Label::MaxScale)
            })
    };
    if trees.iter().any(|tree| !tree.requests.is_empty() && tree.revisions.iter().any(may_queue)) {
        let autoscaler = cluster.workloads_of(Component::Autoscaler).next();
        requests.extend(autoscaler.map(|tree| Request::List {
            kind: Kind::ConfigMap,
            namespace: Some(tree.namespace.into()),
            filter: Filter::Name(ConfigMap::AUTOSCALER.into()),
        }));
    }
    requests
}

/// Searches by label for a component that is not in its usual namespace.
fn searches(target: &Target, cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) -> Vec<Request> {
    let mut requests = Vec::new();
    let was_answered = cluster.shared.was_asked(Kind::Deployment, KNATIVE_NAMESPACE);
    let has_gateway = |tree: &ServiceTree<'_>| !gateway_namespaces(cluster, tree).is_empty();
    let has_kserve = cluster.shared.was_asked(Kind::InferenceService, target.namespace.as_deref());
    let is_kserves_or_absent = has_kserve && trees.is_empty();
    let searches = [
        (
            Label::AppName,
            "knative-serving",
            was_answered
                && trees.iter().any(|tree| has_gateway(tree))
                && cluster.layers().is_empty(),
        ),
        (
            Label::ControlPlane,
            KSERVE_CONTROLLER,
            trees.iter().any(|tree| tree.part_of.is_some()) || is_kserves_or_absent,
        ),
    ];
    let searches =
        searches.into_iter().filter(|(.., is_needed)| *is_needed && target.namespace.is_some());
    requests.extend(searches.map(|(label, value, _)| {
        everywhere(Kind::Deployment, Filter::Labelled(label, vec![value.into()]))
    }));
    requests
}

/// The pods of the platform's workloads, and the Events of those that have trouble.
fn platform_pods(target: &Target, cluster: &Cluster<'_>) -> Vec<Request> {
    let mut requests = Vec::new();
    for workload in &cluster.platform {
        if workload.component == Some(Component::Dns) {
            let is_short = |revision: &RevisionTree<'_>| {
                revision.replicas().is_some_and(|count| count.ready < count.wanted)
            };
            if target.namespace.is_some() && workload.revisions.iter().any(is_short) {
                requests.push(of_dns(Kind::Pod));
            }
        } else {
            requests.extend(target.others(Kind::Pod, workload.namespace));
        }
        let lacks_pods =
            workload.has_no_ready_pod() && cluster.shared.was_asked(Kind::Pod, workload.namespace);
        if (lacks_pods || workload.has_unready_pod())
            && target.namespace.as_ref().is_some_and(|it| it != workload.namespace)
        {
            requests.push(Request::List {
                kind: Kind::Event,
                namespace: Some(workload.namespace.into()),
                filter: Filter::All,
            });
        }
    }
    requests
}

/// The namespaces that may have a service's gateways, each with whether the gateway may be a
/// DaemonSet.
fn gateway_namespaces(cluster: &Cluster<'_>, tree: &ServiceTree<'_>) -> Vec<(Text, bool)> {
    if !tree.is_knative() {
        return Vec::new();
    }
    let layer =
        tree.ingress_class().and_then(Layer::of_class).or(cluster.layers().first().copied());
    let usual = match layer {
        Some(layer) if tree.load_balancer().is_none() => layer.usual_namespaces(),
        _ => &[],
    };
    let named = tree.gateway_addresses().map(|address| address.namespace);
    let namespaces = usual.iter().map(|name| Text::from(*name)).chain(named);
    namespaces.map(|namespace| (namespace, layer != Some(Layer::Kourier))).collect()
}

impl Plan {
    /// Adds the first `most` requests, and records the others as cut.
    fn add_up_to(&mut self, most: usize, requests: impl IntoIterator<Item = Request>) {
        let mut requests = requests.into_iter();
        self.requests.extend(requests.by_ref().take(most));
        self.cut.extend(requests.map(|request| request.read(ReadOutcome::Cut)));
    }

    fn add_webhooks(&mut self, target: &Target, cluster: &Cluster<'_>, trees: &[&ServiceTree<'_>]) {
        let around = &cluster.shared;
        let own: BTreeSet<_> = trees.iter().map(|tree| tree.namespace).collect();
        let may_guard = |hook: &&Webhook| {
            own.iter()
                .any(|name| hook.namespace_selector.selects(around.namespace(name)) != Some(false))
        };
        let hooks =
            around.webhooks.iter().flat_map(|webhooks| &webhooks.webhooks).filter(may_guard);
        let namespaces: BTreeSet<_> = hooks
            .filter_map(|webhook| Some(&webhook.client_config.service.as_ref()?.namespace))
            .collect();
        let lists = namespaces.iter().flat_map(|namespace| {
            [Kind::CoreService, Kind::Pod]
                .into_iter()
                .filter_map(|kind| target.others(kind, namespace))
        });
        let new: Vec<_> = lists.filter(|request| !self.requests.contains(request)).collect();
        self.add_up_to(2 * MOST_NAMESPACES, new);
    }

    fn add_secrets(&mut self, trees: &[&ServiceTree<'_>]) {
        let mut needed = BTreeMap::<_, (bool, BTreeSet<Text>)>::new();
        for revision in trees.iter().flat_map(|tree| &tree.revisions) {
            for need in revision.needs().filter(|need| need.kind == Kind::Secret) {
                let (has_idle, names) = needed.entry(&need.named_by.namespace).or_default();
                *has_idle |= revision.pods.is_empty()
                    && revision.revision.is_none_or(|object| {
                        object.status.conditions.is(ConditionType::Ready, Status::True)
                    });
                names.insert(need.name.into());
            }
        }
        let mut needed: Vec<_> = needed.into_iter().collect();
        needed.sort_by_key(|(_, (has_idle, _))| !has_idle);
        let requests = needed.into_iter().map(|(namespace, (_, names))| Request::Secrets {
            namespace: namespace.clone(),
            names: names.into_iter().collect(),
        });
        self.add_up_to(MOST_NAMESPACES, requests);
    }
}
