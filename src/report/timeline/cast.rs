//! Deals the moments out to the services that they concern.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::moments::{Key, Moment};
use crate::{
    graph::{Forest, ServiceTree},
    model::{Kind, Meta, Object},
    report::Options,
};

/// One service, with every object that it has ever had.
pub(super) struct Cast<'a> {
    pub tree: &'a ServiceTree<'a>,
    /// Only those that concern the service, with only its objects.
    pub moments: Vec<Moment<'a>>,
    /// Knative's own objects, which every service is judged with.
    pub installation: Vec<&'a Object>,
    revisions: HashMap<Key<'a>, &'a str>,
}

impl<'a> Cast<'a> {
    pub fn revision_of(&self, object: &'a Object) -> Option<&'a str> {
        self.revisions.get(&object.key()).copied()
    }
}

/// The last copy of every object, deleted ones included, sorted for linking.
pub(super) fn last_copies(moments: &[Moment]) -> Vec<Object> {
    let mut last = BTreeMap::new();
    for sighting in moments.iter().flat_map(|moment| &moment.sightings) {
        last.insert(sighting.object.key(), &sighting.object);
    }
    last.into_values().cloned().collect()
}

pub(super) fn split<'a>(
    forest: &'a Forest<'a>,
    objects: &'a [Object],
    moments: &[Moment<'a>],
    options: &Options,
) -> Vec<Cast<'a>> {
    let is_installed = |meta: &Meta| meta.kind == Kind::Settings || meta.is_knative_itself();
    let installation: Vec<_> = objects.iter().filter(|it| is_installed(it.meta())).collect();
    let selected = forest.services.iter().filter(|tree| {
        options.namespace.as_ref().is_none_or(|it| it == tree.namespace)
            && options.service.as_ref().is_none_or(|it| it == tree.name)
    });

    let mut casts = Vec::new();
    let mut homes: HashMap<Key, Vec<usize>> = HashMap::default();
    for tree in selected {
        for meta in tree.metas().chain(tree.all_events().map(|event| &event.metadata)) {
            homes.entry(key(meta)).or_default().push(casts.len());
        }
        let revisions = tree.revisions.iter().flat_map(|revision| {
            let events = revision.events.iter().chain(&revision.pod_events);
            let metas = revision.metas().chain(events.map(|event| &event.metadata));
            metas.map(|meta| (key(meta), revision.name))
        });
        let installation = if tree.is_plain_workload { Vec::new() } else { installation.clone() };
        casts.push(Cast {
            tree,
            moments: Vec::new(),
            installation,
            revisions: revisions.collect(),
        });
    }

    for moment in moments {
        let mut shares: HashMap<usize, Vec<_>> = HashMap::default();
        for sighting in &moment.sightings {
            for at in homes.get(&sighting.object.key()).into_iter().flatten() {
                shares.entry(*at).or_default().push(*sighting);
            }
        }
        for (at, sightings) in shares {
            casts[at].moments.push(Moment { sightings, covers: moment.covers.clone(), ..*moment });
        }
    }
    casts
}

fn key(meta: &Meta) -> Key<'_> {
    (meta.kind, &meta.namespace, &meta.name)
}
