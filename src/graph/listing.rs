//! What one command printed: a List, or else a file of single objects.

use std::hash::{BuildHasher, Hash};

use foldhash::{HashMap, HashSet};

use super::ObjectSet;
use crate::model::{Change, Detail, Kind, Label, Meta, Object, ObjectCopy, Role, Stamp, Time};

/// A hash of a name. A listing cannot borrow the names, because its objects move.
pub(super) type Id = u64;

pub(super) fn id(value: impl Hash) -> Id {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// The objects that a snapshot shows together: those of one service, or the rest of a namespace.
pub(super) fn family(meta: &Meta) -> Id {
    let own = (meta.kind.role() == Role::Top).then_some(&*meta.name);
    id((&*meta.namespace, meta.labels.get(Label::Service).or(own)))
}

pub(super) fn rest_of(namespace: &str) -> Id {
    id((namespace, None::<&str>))
}

/// How recent a listing is: by its highest resource version, then its newest time.
pub(super) type Recency = (Option<u64>, Option<Time>);

#[derive(Default)]
pub(super) struct Listing {
    pub objects: ObjectSet,
    first: Option<Id>,
    last_kind: Option<Kind>,
    is_stream: bool,
    has_text: bool,
}

impl Listing {
    /// True if `next` starts another output of the same command.
    pub fn ends_before(&self, next: &ObjectCopy) -> bool {
        let key = next.object.key();
        next.change == Change::Listed
            && !self.is_stream
            && next.object.meta().shows(Detail::EveryField)
            && self.last_kind != Some(key.0)
            && self.first == Some(id(key))
    }

    pub fn see(&mut self, copy: ObjectCopy) {
        self.first.get_or_insert_with(|| id(copy.object.key()));
        self.last_kind = Some(copy.object.meta().kind);
        self.is_stream |= copy.change != Change::Listed;
        self.has_text |= !copy.object.meta().shows(Detail::EveryField);
        self.objects.see(copy);
    }

    pub fn recency(&self) -> Recency {
        let version = self.objects.current().filter_map(|object| object.meta().version()).max();
        (version, self.objects.current().flat_map(Object::stamps).filter_map(Stamp::time).max())
    }

    /// The families and kinds that the listing holds completely. Any other object of those is gone.
    pub fn covers(&self) -> HashSet<(Id, Kind)> {
        if self.is_stream || self.has_text || self.objects.len() < 2 {
            return HashSet::default();
        }
        let kinds: HashSet<_> = self.objects.current().map(|object| object.meta().kind).collect();
        // For each family, whether its Deployments say that it has no pods.
        let mut families = HashMap::<Id, Option<bool>>::default();
        for object in self.objects.current() {
            let meta = object.meta();
            if matches!(meta.kind.role(), Role::Top | Role::RevisionSide | Role::Workload) {
                families.entry(rest_of(&meta.namespace)).or_default();
                let has_none = families.entry(family(meta)).or_default();
                if let Object::Deployment(it) = object {
                    *has_none = Some(has_none.unwrap_or(true) && it.status.replicas == 0);
                }
            }
        }
        // A listing with ReplicaSets comes from `kubectl get all`, which lists pods too.
        let asks_for_pods = kinds.contains(&Kind::ReplicaSet) && kinds.contains(&Kind::Deployment);
        let each = families.into_iter().flat_map(|(family, has_none)| {
            let pods = (asks_for_pods || has_none == Some(true)).then_some(Kind::Pod);
            kinds.iter().copied().chain(pods).map(move |kind| (family, kind))
        });
        each.collect()
    }
}
