//! What the Configuration, Route and Service controllers have in common.

use foldhash::HashMap;

use super::percent::mangle;
use super::profile::Profile;
use super::{ConditionSet, Mark};
use crate::graph::{RevisionTree, ServiceTree};
use crate::model::{ConditionType, Kind, Serving, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// One pass of each controller, exactly as these releases make it.
    OnePass(Profile),
    Settled,
}

/// A revision, and its `Ready` if that is known.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub tree: &'a RevisionTree<'a>,
    pub ready: Option<&'a Mark>,
}

impl Link<'_> {
    pub fn is(&self, status: Status) -> bool {
        self.ready.is_some_and(|ready| ready.status == status)
    }

    pub fn ready_field(&self) -> String {
        format!("Revision/{} status.conditions[Ready]", self.tree.name)
    }
}

/// What the three upper controllers read.
pub(super) struct Chain<'a> {
    pub tree: &'a ServiceTree<'a>,
    pub mode: Mode,
    /// Newest first.
    pub links: Vec<Link<'a>>,
    by_name: HashMap<&'a str, Link<'a>>,
}

impl<'a> Chain<'a> {
    pub fn new(
        tree: &'a ServiceTree<'a>,
        revisions: impl Iterator<Item = Option<&'a ConditionSet>>,
        mode: Mode,
    ) -> Self {
        let readies = revisions.map(|set| set?.get(ConditionType::Ready));
        let links: Vec<_> =
            tree.revisions.iter().zip(readies).map(|(tree, ready)| Link { tree, ready }).collect();
        let by_name = links.iter().map(|link| (link.tree.name, *link)).collect();
        Self { tree, mode, links, by_name }
    }

    pub fn link(&self, name: &str) -> Option<Link<'a>> {
        self.by_name.get(name).copied()
    }

    /// The Service, if its status can be used in the place of a child that is not in the dump.
    pub fn stand_in(&self) -> Option<&'a Serving> {
        if self.mode == Mode::Settled { self.tree.service } else { None }
    }

    /// The conditions with which a pass over `object` starts.
    pub fn begin(&self, kind: Kind, object: &Serving) -> ConditionSet {
        let mut set = ConditionSet::stored(kind, &object.status.conditions);
        if !self.skips(object) {
            set.initialize();
            if self.mode != Mode::Settled {
                set.observe(&object.metadata, object.status.observed_generation);
            }
        }
        set
    }

    /// True for an object that is being deleted, which controllers leave alone.
    pub fn skips(&self, object: &Serving) -> bool {
        self.mode != Mode::Settled && object.metadata.is_deleting()
    }

    /// A message after Knative has used it as a format string on its way up.
    pub fn carry(&self, message: &str) -> String {
        match self.mode {
            Mode::OnePass(_) => mangle(message),
            Mode::Settled => message.into(),
        }
    }
}
