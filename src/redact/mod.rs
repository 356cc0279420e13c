//! A dump cut down to what kdiag reads, for sharing.
//!
//! The model keeps no data of Secrets, no arguments, values of variables or unknown annotations,
//! and free text is masked as it is read. What remains is to drop unrelated objects and labels.

mod output;

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use serde_json::Value;

use crate::graph::{Cluster, RevisionTree, link};
use crate::messages::log_tail::only_complaint;
use crate::messages::program::without_model;
use crate::messages::quotes::Quoting;
use crate::model::{
    ApiRead, Asked, Capture, ContainerRole, Dump, EventListing, Hidden, Kind, Log, MESH_KINDS,
    Meta, Object, Pairs, PodSpec, ReadOutcome, Selector, Time,
};
use crate::report::Options;
use crate::rules::calls::{self, Call, Fault};
use crate::rules::needs_program_logs;

/// The items of a Kubernetes List that gets the same states, causes and findings as its original.
pub struct Redacted<'a> {
    /// The objects that belong to a service or to Knative's installation.
    pub objects: Vec<&'a Object>,
    /// The logs of containers that have failed, or are not ready.
    pub logs: Vec<Object>,
    capture: Object,
    /// The labels that a selector names.
    selected: HashSet<&'a str>,
    quoting: Quoting,
}

/// Keeps the services that `options` selects, as of its time.
pub fn redact<'a>(
    dump: &'a Dump,
    options: &Options,
    quoting: Quoting,
) -> anyhow::Result<Redacted<'a>> {
    let (mut linked, mut logs, mut asked) = (HashSet::default(), BTreeSet::new(), BTreeSet::new());
    let (mut is_fetched, mut reads, mut pod_counts) = (false, BTreeSet::new(), BTreeSet::new());
    let (mut keeps_local_gateway, mut gateway_has_requests) = (true, false);
    let mut searched = BTreeSet::new();
    let (mut access_log_start, mut events) = (None, EventListing::NoEvents);
    for cluster in dump.clusters().map(|objects| link(objects, &dump.logs)) {
        let trees: Vec<_> = cluster.services.iter().filter(|tree| options.selects(tree)).collect();
        if trees.is_empty() {
            continue;
        }
        for tree in &trees {
            linked.extend(tree.all_metas().chain(cluster.dependencies(tree)).map(Meta::key));
            for error in calls::errors(tree) {
                let Some(Call::Plain(service, fault)) = calls::in_error(&cluster, tree, &error)
                else {
                    continue;
                };
                let namespace = Some(service.metadata.namespace.clone());
                linked.insert(service.metadata.key());
                linked.extend(cluster.ready_pods_of(service).take(1).map(|pod| pod.metadata.key()));
                asked.extend(
                    matches!(fault, Fault::NoReadyPod)
                        .then_some(Asked { kind: Kind::Pod, namespace }),
                );
            }
        }
        linked.extend(cluster.common().filter(|meta| meta.kind != Kind::Capture).map(Meta::key));
        for tree in trees.iter().copied().chain(&cluster.platform) {
            let errors_matter = tree.parts().iter().any(needs_program_logs);
            logs.extend(
                tree.revisions.iter().flat_map(|revision| useful_logs(revision, errors_matter)),
            );
        }
        asked.extend(asked_of(&cluster));
        reads.extend(reads_of(&cluster));
        searched.extend(cluster.shared.capture.iter().flat_map(|capture| capture.searched.clone()));
        pod_counts
            .extend(cluster.shared.capture.iter().flat_map(|capture| capture.pod_counts.clone()));
        keeps_local_gateway &= cluster.shared.keeps_local_gateway();
        gateway_has_requests |= cluster.gateway_has_requests();
        access_log_start = access_log_start.max(cluster.access_log_start());
        events = events.max(cluster.event_listing());
        is_fetched |= cluster.shared.is_fetched();
    }
    anyhow::ensure!(
        !linked.is_empty(),
        "nothing to redact: the input holds no service or workload"
    );
    let objects: Vec<_> =
        dump.objects.iter().filter(|object| linked.contains(&object.key())).collect();
    let taken_at = options.at.map(|(time, _)| time);
    let stamp = |time: Option<Time>| time.map(Into::into).unwrap_or_default();
    // The capture records what the verdict took from the objects that are dropped.
    let capture = Capture {
        losses: dump.losses.clone(),
        asked: asked.into_iter().collect(),
        searched: searched.into_iter().collect(),
        reads: reads.into_iter().collect(),
        pod_counts: pod_counts.into_iter().collect(),
        is_fetched,
        keeps_local_gateway,
        gateway_has_requests,
        access_log_start: stamp(access_log_start),
        events,
        taken_at: stamp(taken_at),
        metadata: Capture::meta(stamp(taken_at.or(dump.newest()))),
    };
    Ok(Redacted {
        selected: objects.iter().flat_map(|object| selected_labels(object)).collect(),
        objects,
        logs: logs.into_iter().map(|log| Object::Log(Box::new(log.into()))).collect(),
        capture: Object::Capture(Box::new(capture)),
        quoting,
    })
}

fn useful_logs(revision: &RevisionTree<'_>, errors_matter: bool) -> Vec<Log> {
    let logs = revision.logs.iter().filter_map(|log| {
        let pod = revision.pod(&log.pod)?;
        let has_restarted = pod.status.all_containers().any(|status| status.restart_count > 0);
        let is_without_model =
            log.role() == ContainerRole::ModelServer && without_model(&log.tail).is_some();
        let tail = if !pod.is_ready() || (has_restarted && log.previous) || is_without_model {
            log.tail.clone()
        } else if log.hides_error {
            String::new()
        } else if errors_matter && !log.role().is_queue_proxy() {
            only_complaint(&log.tail)?
        } else {
            return None;
        };
        Some(Log { namespace: pod.metadata.namespace.clone(), tail, ..Log::clone(log) })
    });
    logs.collect()
}

/// The reads that the original records, and the complete lists whose objects are dropped.
fn reads_of(cluster: &Cluster<'_>) -> Vec<ApiRead> {
    let whole = |kind| ApiRead { kind, namespace: None, outcome: ReadOutcome::Whole };
    let webhooks = [Kind::MutatingWebhooks, Kind::ValidatingWebhooks].into_iter();
    let listed = webhooks.filter(|kind| cluster.has(*kind, None)).map(whole);
    let logged = cluster.has_access_log && !cluster.shared.is_fetched();
    let recorded = cluster.shared.capture.iter().flat_map(|capture| capture.reads.clone());
    recorded.chain(listed).chain(logged.then(|| whole(Kind::Requests))).collect()
}

/// The lists of which the redacted dump keeps too little to show that they were whole.
fn asked_of(cluster: &Cluster<'_>) -> Vec<Asked> {
    let shared = &cluster.shared;
    let of_webhooks = shared.dead_webhooks.iter().filter(|dead| dead.service.is_some());
    let pods = of_webhooks
        .map(|dead| Asked { kind: Kind::Pod, namespace: Some(dead.address.namespace.clone()) });
    let nodes = shared.lists_nodes().then_some(Asked { kind: Kind::Node, namespace: None });
    let of_mesh = MESH_KINDS.into_iter().flat_map(|kind| {
        let namespaces = cluster.namespaces_with(kind).filter(|_| !shared.is_fetched());
        namespaces.map(move |name| Asked { kind, namespace: Some(name.into()) })
    });
    shared
        .capture
        .iter()
        .flat_map(|capture| capture.asked.clone())
        .chain(of_mesh)
        .chain(pods)
        .chain(nodes)
        .collect()
}

fn selected_labels(object: &Object) -> Vec<&str> {
    match object {
        Object::CoreService(service) => service.spec.selector.keys().collect(),
        Object::NetworkPolicy(policy) => policy.spec.selectors().flat_map(Selector::keys).collect(),
        Object::Revision(object) => object.spec.node_selector.keys().collect(),
        Object::Deployment(deployment) => {
            deployment.spec.template.spec.node_selector.keys().collect()
        }
        Object::MutatingWebhooks(webhooks) | Object::ValidatingWebhooks(webhooks) => {
            let selectors = webhooks
                .webhooks
                .iter()
                .flat_map(|webhook| [&webhook.namespace_selector, &webhook.object_selector]);
            selectors.flat_map(Selector::keys).collect()
        }
        Object::IstioGateway(gateway) => gateway.spec.selector.keys().collect(),
        _ => {
            let selector = object.as_mesh_object().and_then(|object| object.pod_selector());
            selector.into_iter().flat_map(Pairs::keys).collect()
        }
    }
}

impl Redacted<'_> {
    /// The items of the List. Each is built only when the iterator reaches it.
    pub fn items(&self) -> impl Iterator<Item = serde_json::Result<Value>> {
        let mut numbers = HashMap::default();
        self.objects.iter().copied().chain(&self.logs).chain([&self.capture]).map(move |object| {
            let (kind, mut object) = (object.meta().kind, object.clone());
            let is_selected = |key: &str| self.selected.contains(key);
            object.meta_mut().labels.keep_others(is_selected);
            match &mut object {
                Object::Revision(revision) => number(&mut revision.spec, &mut numbers),
                Object::Deployment(deployment) | Object::DaemonSet(deployment) => {
                    deployment.spec.template.metadata.labels.keep_others(is_selected)
                }
                Object::Service(object) | Object::Configuration(object) => {
                    object.spec.template.metadata.labels.keep_others(is_selected)
                }
                _ => {}
            }
            output::cut(&mut object, self.quoting);
            serde_json::to_value(Item {
                api_version: kind.api_version(),
                kind: kind.name(),
                object,
            })
        })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    api_version: String,
    kind: &'static str,
    #[serde(flatten)]
    object: Object,
}

/// Gives equal values one number, which is all that a comparison of revisions needs.
fn number(spec: &mut PodSpec, numbers: &mut HashMap<Hidden, usize>) {
    for value in spec.hidden_mut().filter(|it| **it != Hidden::Unset) {
        let next = numbers.len() + 1;
        *value = Hidden::Numbered(*numbers.entry(*value).or_insert(next));
    }
}
