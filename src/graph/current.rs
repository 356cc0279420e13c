//! Picks the current objects from everything that was read.
//!
//! Listings that disagree on which object has a name are of different clusters. Within a cluster, a
//! newer snapshot of a service removes the objects that it no longer has.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::ObjectSet;
use super::listing::{Id, Listing, Recency, family, id, rest_of};
use crate::input::Sink;
use crate::model::{Change, Kind, Object, ObjectCopy, Role, is_uuid};

#[derive(Default)]
pub struct Current {
    open: Listing,
    /// The first listing waits here, since most inputs have no second to merge it with.
    only: Option<Listing>,
    clusters: Vec<Merged>,
    /// The cluster in which each UID was seen.
    by_uid: HashMap<Id, usize>,
    last_cluster: usize,

    merged: usize,
}

/// The listings of one cluster.
#[derive(Default)]
struct Merged {
    objects: ObjectSet,
    recency: Recency,
    /// The newest listing that holds each object.
    listed: HashMap<Id, Recency>,
    /// The newest listing that holds all the objects of a family and kind.
    covered: HashMap<(Id, Kind), Recency>,
    /// The families of which several listings hold the same object. Only such listings are
    /// snapshots. The others are parts of one dump.
    repeated: HashSet<Id>,
}

impl Sink for Current {
    fn see(&mut self, copy: ObjectCopy) {
        if self.open.ends_before(&copy) {
            self.end_list();
        }
        self.open.see(copy);
    }

    fn end_list(&mut self) {
        if self.open.objects.len() == 0 {
            return;
        }
        let listing = std::mem::take(&mut self.open);
        match self.only.take() {
            None if self.clusters.is_empty() => self.only = Some(listing),
            first => first.into_iter().chain([listing]).for_each(|listing| self.merge(listing)),
        }
    }

    fn end_file(&mut self, _: usize) {
        self.end_list();
    }

    fn held(&self) -> usize {
        self.open.objects.len()
            + self.only.as_ref().map_or(self.merged, |listing| listing.objects.len())
    }

    fn take_objects(&mut self) -> Vec<Object> {
        self.end_list();
        let Self { only, mut clusters, .. } = std::mem::take(self);
        clusters
            .extend(only.map(|listing| Merged { objects: listing.objects, ..Merged::default() }));
        clusters.sort_by_key(|it| Reverse(it.recency));
        let mut all = Vec::new();
        for (number, cluster) in (0..).zip(clusters) {
            let mut objects = cluster.into_objects();
            objects.iter_mut().for_each(|object| object.meta_mut().origin.cluster = number);
            all.append(&mut objects);
        }
        all
    }
}

impl Current {
    fn merge(&mut self, listing: Listing) {
        let at = self.cluster_of(&listing);
        if at == self.clusters.len() {
            self.clusters.push(Merged::default());
        }
        let lasting = listing.objects.current().filter(|object| object.meta().kind != Kind::Event);
        self.by_uid.extend(
            lasting
                .filter(|object| is_uuid(&object.meta().uid))
                .map(|object| (id(&*object.meta().uid), at)),
        );
        self.last_cluster = at;
        let cluster = &mut self.clusters[at];
        let before = cluster.objects.len();
        cluster.add(listing);
        self.merged += cluster.objects.len() - before;
    }

    /// The cluster that a listing belongs to: the one that shares a UID with it, else the last one.
    /// If the listing contradicts that cluster, it starts a new one.
    fn cluster_of(&self, listing: &Listing) -> usize {
        let is_root = |object: &Object| {
            object.meta().kind == Kind::Service || object.meta().kind.role() == Role::Parent
        };
        let known = |object: &Object| {
            let about =
                if let Object::Event(it) = object { Some(&it.involved_object.uid) } else { None };
            let meta = object.meta();
            let mut uids = [Some(&meta.uid), meta.controller().map(|owner| &owner.uid), about]
                .into_iter()
                .flatten();
            uids.find_map(|uid| self.by_uid.get(&id(&**uid)).copied())
        };
        let objects = || listing.objects.current();
        let related = objects()
            .filter(|object| is_root(object))
            .find_map(known)
            .or_else(|| objects().find_map(known));
        let at = related.unwrap_or(self.last_cluster);
        let Some(cluster) = self.clusters.get(at) else { return at };
        // An object below a service can be recreated under its name, so its UID does not tell two
        // clusters apart.
        let mut distinctive = objects().filter(|object| {
            is_root(object)
                || (related.is_none()
                    && !matches!(object.meta().kind, Kind::Pod | Kind::Event | Kind::Capture))
        });
        let contradicts = distinctive.any(|object| {
            cluster
                .objects
                .get(object.key())
                .is_some_and(|known| known.meta().is_namesake_of(object.meta()))
        });
        if contradicts { self.clusters.len() } else { at }
    }
}

impl Merged {
    fn add(&mut self, listing: Listing) {
        let recency = listing.recency();
        let raise = |newest: &mut Recency| *newest = recency.max(*newest);
        raise(&mut self.recency);
        listing.covers().into_iter().for_each(|it| raise(self.covered.entry(it).or_default()));
        for copy in listing.objects.into_copies() {
            let meta = copy.object.meta();
            if meta.kind != Kind::Event && self.objects.get(meta.key()).is_some() {
                self.repeated.extend([family(meta), rest_of(&meta.namespace)]);
            }
            raise(self.listed.entry(id(meta.key())).or_default());
            self.objects.see(copy);
        }
    }

    /// The current objects, sorted.
    fn into_objects(self) -> Vec<Object> {
        let is_gone = |object: &Object| {
            let meta = object.meta();
            !self.repeated.is_empty()
                && self.repeated.contains(&family(meta))
                && self.covered.get(&(family(meta), meta.kind)) > self.listed.get(&id(meta.key()))
        };
        let present = self.objects.into_copies().filter(|copy| copy.change != Change::Deleted);
        let mut objects = super::fragments::fit_together(
            present.map(|copy| copy.object).filter(|object| !is_gone(object)).collect(),
        );
        objects.sort_by_cached_key(|object| {
            let meta = object.meta();
            (meta.kind, meta.namespace.clone(), meta.name.clone())
        });
        objects
    }
}
