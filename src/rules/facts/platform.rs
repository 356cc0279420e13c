//! Judges the platform's workloads by the pod rules, once for all services.

use foldhash::HashMap;

use super::gateway;
use crate::graph::ServiceTree;
use crate::knative::Versions;
use crate::messages::platform_log::LogTopic;
use crate::model::{
    Component, KNATIVE_NAMESPACE, Kind, Labelled, LoadBalancerEntry, LogEntry, ObjectRef,
    ServiceAddress,
};
use crate::rules::Code;
use crate::rules::cause::platform_down::{Outage, Workload};
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::scope::{ClusterScope, RevisionScope, ServiceScope};
use crate::rules::signs::policy::{Pods, PolicyVerdicts};

pub struct Platform<'a> {
    workloads: Vec<Workload<'a>>,
    /// What is behind each Service that a KIngress names, where the dump shows that.
    gateways: HashMap<ServiceAddress, Option<Vec<Workload<'a>>>>,
    pub policy_verdicts: PolicyVerdicts,
}

impl<'a> Platform<'a> {
    pub fn of(shared: ClusterScope<'a>) -> Self {
        let versions = Versions::default();
        let workloads = shared.cluster.platform.iter().filter_map(|tree| {
            let scope = ClusterScope { losses: &[], ..shared }.service(tree, &versions);
            let facts =
                scope.revisions().next().map(|revision| super::revision::facts_of(&revision));
            let (outage, failing_pod) = match facts {
                Some(facts) if facts.ready_pods() == 0 => (outage(facts), None),
                Some(facts) => (None, failing_pod(facts)),
                None => (None, None),
            };
            let labels = tree.revisions.first().and_then(|revision| revision.pod_labels());
            let (namespace, name) = (tree.namespace.into(), tree.name.into());
            (tree.has_status() || outage.is_some()).then_some(Workload {
                component: tree.component()?,
                namespace,
                name,
                labels,
                outage,
                failing_pod,
            })
        });
        let (workloads, mut gateways) = (workloads.collect::<Vec<_>>(), HashMap::default());
        for tree in &shared.cluster.services {
            for address in tree.gateway_addresses() {
                let scope = shared.service(tree, &versions);
                gateways
                    .entry(address)
                    .or_insert_with_key(|address| gateway::behind(&scope, address, &workloads));
            }
        }
        Self { workloads, gateways, policy_verdicts: PolicyVerdicts::default() }
    }

    pub fn workload(&self, tree: &ServiceTree<'_>) -> Option<&Workload<'a>> {
        self.workloads
            .iter()
            .find(|workload| workload.namespace == tree.namespace && workload.name == tree.name)
    }

    pub fn all(&self, component: Component) -> Vec<&Workload<'a>> {
        self.workloads.iter().filter(|workload| workload.component == component).collect()
    }

    /// The workloads through which a service's requests come in. None if they need no gateway.
    pub fn gateway(&self, scope: &ServiceScope<'_>) -> Option<Vec<&Workload<'a>>> {
        let load_balancer = scope.service.load_balancer();
        let named = load_balancer.and_then(|it| self.gateways.get(&it.service()?)?.as_ref());
        match named {
            _ if load_balancer.is_some_and(|it| it.mesh_only) => None,
            Some(workloads) => Some(workloads.iter().collect()),
            None => Some(gateway::guess(scope, &self.workloads)),
        }
    }

    /// The workloads through which callers inside the cluster reach a public service.
    pub fn local_gateway(&self, scope: &ServiceScope<'_>) -> &[Workload<'a>] {
        if scope.service.is_private() || !scope.cluster.shared.keeps_local_gateway() {
            return &[];
        }
        let address = scope.service.local_load_balancer().and_then(LoadBalancerEntry::service);
        address.and_then(|address| self.gateways.get(&address)?.as_deref()).unwrap_or_default()
    }

    pub fn activator_pods(&self) -> Pods<'_> {
        pods_of("the activator", &self.all(Component::Activator), Some(KNATIVE_NAMESPACE))
    }

    pub fn gateway_pods<'s>(&'s self, scope: &ServiceScope<'s>) -> Pods<'s> {
        let named = scope
            .service
            .load_balancer()
            .and_then(|load_balancer| load_balancer.domain_internal.split('.').nth(1));
        pods_of("the gateway", &self.gateway(scope).unwrap_or_default(), named)
    }
}

/// Where a component's pods are and how they are labelled, as far as the dump shows that.
fn pods_of<'w>(
    noun: &'static str,
    workloads: &[&'w Workload<'_>],
    usual_namespace: Option<&'w str>,
) -> Pods<'w> {
    let first = workloads.first();
    Pods {
        noun,
        workload: first.map(|workload| &*workload.name),
        namespace: first.map(|workload| &*workload.namespace).or(usual_namespace),
        labels: first
            .and_then(|workload| workload.labels)
            .map_or(Labelled::Unknown, Labelled::With),
    }
}

fn failing_pod(facts: RevisionFacts<'_>) -> Option<Outage> {
    let fault = facts.fault.filter(|fault| !fault.is_waiting() && !fault.code.rule().is_vague)?;
    let fault = fault.finding;
    Some(Outage {
        why: fault.headline,
        evidence: fault.evidence,
        help: fault.help,
        is_only_unready: false,
        is_logged: false,
    })
}

/// Why a workload has no ready pod.
fn outage(facts: RevisionFacts<'_>) -> Option<Outage> {
    let scope = &facts.scope;
    let fault = if scope.is_at_zero() { None } else { facts.fault };
    let is_only_unready = fault.as_ref().is_none_or(|finding| {
        finding.code.rule().rests_on_readiness || finding.code.rule().is_vague
    }) && !scope.is_at_zero();
    let outage = |Problem { finding, .. }, is_logged| Outage {
        why: finding.headline,
        evidence: finding.evidence,
        help: finding.help,
        is_only_unready,
        is_logged,
    };
    if let Some(finding) = logged(scope) {
        return Some(outage(
            finding.evidence(
                fault
                    .into_iter()
                    .flat_map(|fault| fault.finding.evidence)
                    .filter(|evidence| !matches!(evidence.object, ObjectRef::Log(_))),
            ),
            true,
        ));
    } else if let Some(fault) = fault {
        return Some(outage(fault, false));
    }
    if !scope.service.has_status() {
        return None;
    }
    let meta = scope.tree.metas().next()?;
    let object = format!("{}/{}", meta.kind.resource(), meta.name);
    let (why, field, text, words) = match meta.kind {
        Kind::Deployment if scope.is_at_zero() => {
            ("it is scaled to zero", "spec.replicas", "scale it up", "scale {} --replicas=1")
        }
        Kind::DaemonSet if scope.is_at_zero() => (
            "its DaemonSet fits no node",
            "status",
            "compare its selector and tolerations with the nodes",
            "describe {}",
        ),
        _ => ("it has no ready pod", "status", "see what it waits for", "describe {}"),
    };
    let finding =
        Problem::new(Code::PlatformDown, why, why).evidence([Evidence::field(meta, field, why)]);
    Some(outage(finding.help_with(text, scope.kubectl().command(words, &[&object])), false))
}

/// What a component's own log says is wrong with it. If nothing else shows that it is down, the
/// line must keep coming, or be the only evidence.
fn logged(scope: &RevisionScope<'_>) -> Option<Problem> {
    let counts = |log_entry: &&&LogEntry| {
        if scope.service.has_status() {
            !scope.is_at_zero()
        } else {
            scope.keeps_coming(log_entry, None) || !scope.cluster.has_service()
        }
    };
    let lines =
        scope.tree.log_entries.iter().filter(counts).filter_map(|log_entry| log_entry.known());
    let (log_entry, row) = lines
        .filter(|(_, row)| row.meaning == LogTopic::CannotWork)
        .max_by_key(|(log_entry, _)| log_entry.last())?;
    let finding = Problem::new(Code::PlatformDown, row.headline, "")
        .evidence([Evidence::log_entry(log_entry)]);
    Some(Wording::new(scope, &[]).advise(finding, Some(row)))
}
