//! The current copy of each object, out of all the copies that were read.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};

use foldhash::fast::RandomState;
use indexmap::{Equivalent, IndexSet};

use crate::model::{Change, Detail, Form, Key, Object, ObjectCopy};

/// A set of objects, which it owns or borrows.
pub struct ObjectSet<O = Object>(IndexSet<Slot<O>, RandomState>);

impl<O> Default for ObjectSet<O> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<O: Borrow<Object>> ObjectSet<O> {
    /// Keeps the copy with the higher resource version, else the later one.
    pub fn see(&mut self, copy: ObjectCopy<O>) {
        let (at, earlier) = self.0.replace_full(Slot(copy));
        if let Some(earlier) = earlier.filter(|earlier| !self.0[at].supersedes(earlier)) {
            self.0.replace(earlier);
        }
    }

    /// The number of objects, deleted ones included.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, key: Key<'_>) -> Option<&Object> {
        self.0.get(&key).filter(|slot| slot.exists()).map(Slot::object)
    }

    /// Removes the objects that are `gone`, and the records of deletions.
    pub fn forget(&mut self, mut gone: impl FnMut(&Object) -> bool) {
        self.0.retain(|slot| slot.exists() && !gone(slot.object()));
    }

    /// The objects that exist, in no order.
    pub fn current(&self) -> impl Iterator<Item = &Object> {
        self.0.iter().filter(|slot| slot.exists()).map(Slot::object)
    }

    /// The last copy of each object, deletions included.
    pub fn into_copies(self) -> impl Iterator<Item = ObjectCopy<O>> {
        self.0.into_iter().map(|slot| slot.0)
    }
}

impl<'a> ObjectSet<&'a Object> {
    /// The objects that exist, with the lifetime of the borrow.
    pub fn borrowed(&self) -> impl Iterator<Item = &'a Object> {
        self.0.iter().filter(|slot| slot.exists()).map(|slot| slot.0.object)
    }
}

/// A copy that compares equal to any other copy of the same object.
struct Slot<O>(ObjectCopy<O>);

impl<O: Borrow<Object>> Slot<O> {
    fn object(&self) -> &Object {
        self.0.object.borrow()
    }

    fn exists(&self) -> bool {
        self.0.change != Change::Deleted
    }

    /// Ranks copies by how much they show, the fullest first. A manifest shows least.
    fn rank(&self) -> (bool, Form) {
        let meta = self.object().meta();
        (
            meta.shows(Detail::EveryField)
                && meta.uid.is_empty()
                && self.object().conditions().is_none_or(|conditions| conditions.is_empty()),
            meta.form,
        )
    }

    fn supersedes(&self, earlier: &Self) -> bool {
        let (new, old) = (self.object().meta(), earlier.object().meta());
        match (new.version(), old.version()) {
            // Text never overrides a form that shows more.
            _ if new.form != old.form => self.rank() < earlier.rank(),
            // A deletion may repeat the version of the object's last state.
            (Some(new), Some(old)) if new == old => earlier.exists(),
            (Some(new), Some(old)) => new > old,
            // A manifest beside a dump does not hide the object that the cluster has.
            _ => !new.uid.is_empty() || old.uid.is_empty(),
        }
    }
}

impl<O: Borrow<Object>> PartialEq for Slot<O> {
    fn eq(&self, other: &Self) -> bool {
        self.object().key().equivalent(other)
    }
}

impl<O: Borrow<Object>> Eq for Slot<O> {}

impl<O: Borrow<Object>> Hash for Slot<O> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.object().key().hash(state);
    }
}

impl<O: Borrow<Object>> Equivalent<Slot<O>> for Key<'_> {
    fn equivalent(&self, slot: &Slot<O>) -> bool {
        *self == slot.object().key()
    }
}
