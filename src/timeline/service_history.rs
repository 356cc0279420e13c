//! Sorts the moments by the services that they concern.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::moments::Moment;
use crate::graph::{Cluster, ServiceTree};
use crate::model::{Key, Log, Meta, Object};
use crate::report::Options;

const MOST_PODS: usize = 8;

/// One service, with every object that it has ever had.
pub(super) struct ServiceHistory<'a> {
    pub tree: &'a ServiceTree<'a>,
    /// The moments that concern the service, with only its objects.
    pub moments: Vec<Moment<'a>>,
    pub logs: Vec<&'a Log>,
    revisions: HashMap<Key<'a>, &'a str>,
}

impl<'a> ServiceHistory<'a> {
    pub fn revision_of(&self, object: &'a Object) -> Option<&'a str> {
        self.revisions.get(&object.key()).copied()
    }
}

/// The last copy of every object, deleted ones included, sorted for linking.
pub(super) fn last_copies<'a>(moments: &[Moment<'a>]) -> Vec<&'a Object> {
    let objects = moments.iter().flat_map(|moment| &moment.copies).map(|copy| &copy.object);
    objects.map(|object| (object.key(), object)).collect::<BTreeMap<_, _>>().into_values().collect()
}

pub(super) fn split<'a>(
    cluster: &'a Cluster<'a>,
    moments: &[Moment<'a>],
    options: &Options,
) -> Vec<ServiceHistory<'a>> {
    let common = common(cluster);
    let selected = cluster.services.iter().filter(|tree| options.selects(tree));

    let mut services = Vec::new();
    let mut homes: HashMap<Key, Vec<usize>> = HashMap::default();
    for tree in selected {
        let common = if tree.is_knative() { &common[..] } else { &[] };
        let common = common.iter().copied();
        let keys: HashSet<_> = tree
            .all_metas()
            .chain(cluster.dependencies(tree))
            .chain(common)
            .map(Meta::key)
            .collect();
        keys.into_iter().for_each(|key| homes.entry(key).or_default().push(services.len()));
        let revisions = tree.revisions.iter().flat_map(|revision| {
            let events = revision.events.iter().chain(&revision.pod_events);
            let metas = revision
                .metas()
                .chain(events.map(|event| &event.metadata))
                .chain(revision.log_entries.iter().map(|log_entry| &log_entry.metadata));
            metas.map(|meta| (meta.key(), revision.name))
        });
        let logs = tree.revisions.iter().flat_map(|revision| revision.logs.clone()).collect();
        services.push(ServiceHistory {
            tree,
            moments: Vec::new(),
            logs,
            revisions: revisions.collect(),
        });
    }

    for moment in moments {
        let mut shares: HashMap<usize, Vec<_>> = HashMap::default();
        for copy in &moment.copies {
            for at in homes.get(&copy.object.key()).into_iter().flatten() {
                shares.entry(*at).or_default().push(*copy);
            }
        }
        for (at, copies) in shares {
            services[at].moments.push(Moment { copies, covers: moment.covers.clone(), ..*moment });
        }
    }
    services
}

/// The objects that every service's verdict depends on. They are judged again with each service, so
/// only a few pods are kept of a workload that has many, such as a gateway on each node.
fn common<'a>(cluster: &'a Cluster<'a>) -> Vec<&'a Meta> {
    let mut sampled = Cluster::default();
    (sampled.nodes, sampled.platform) = (cluster.nodes.clone(), cluster.platform.clone());
    (sampled.installation, sampled.settings) = (cluster.installation.clone(), cluster.settings);
    sampled.shared.capture = cluster.shared.capture;
    for workload in sampled.platform.iter_mut().flat_map(|tree| &mut tree.revisions) {
        if workload.pods.len() > MOST_PODS {
            let is_up = workload.replicas().is_some_and(|count| count.ready > 0);
            workload.pods.sort_by_key(|pod| !pod.is_ready());
            workload.pods.truncate(if is_up { 0 } else { MOST_PODS });
            let pods = &workload.pods;
            workload.pod_events.retain(|event| {
                pods.iter().any(|pod| pod.metadata.name == event.involved_object.name)
            });
        }
    }
    sampled.common().collect()
}
