//! Everything that was read, with what could not be.

use serde::Serialize;

use super::{Kind, Meta, Object, Origin, Stamp, Text, Time};

/// The objects of one or more inputs, each once, ready for [`analyze`](crate::analyze).
#[derive(Debug, Clone, Default)]
pub struct Dump {
    /// Sorted by cluster, kind, namespace and name, so that the order of the input cannot matter.
    pub(crate) objects: Vec<Object>,
    pub(crate) logs: Vec<Log>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) losses: Vec<Loss>,
    /// Whether any of it came through a pipe.
    pub(crate) live: bool,
}

impl Dump {
    /// The objects of each cluster, the most recent one first.
    pub(crate) fn clusters(&self) -> impl Iterator<Item = &[Object]> {
        self.objects.chunk_by(|a, b| a.meta().origin.cluster == b.meta().origin.cluster)
    }

    /// The newest time that any object records.
    pub(crate) fn newest(&self) -> Option<Time> {
        self.objects.iter().flat_map(Object::stamps).filter_map(Stamp::time).max()
    }
}

/// A part of the input that was skipped or repaired.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, schemars::JsonSchema)]
pub struct Warning {
    pub file: String,
    pub line: u32,
    pub message: String,
}

impl std::fmt::Display for Warning {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)
    }
}

record! {
    /// What is known about objects that were lost to damage.
    #[derive(Eq, PartialOrd, Ord)]
    Loss {
        kind: Option<Kind>,
        namespace: Option<Text>,
        /// Whether kubectl could not list them, as opposed to the dump being damaged.
        is_withheld: bool,
    }
}

impl Loss {
    pub fn is_in(&self, namespace: &str) -> bool {
        self.namespace.as_ref().is_none_or(|it| it == namespace || namespace.is_empty())
    }
}

record! {
    /// What a redacted dump records of its original, so that it gets the same verdict.
    /// Its creation time is the original's newest time.
    Capture {
        metadata: Meta,
        losses: Vec<Loss>,
    }
}

/// The end of a container's log.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Log {
    pub namespace: Text,
    pub pod: Text,
    pub container: Text,
    /// Whether it is the log of the run before the current one.
    pub previous: bool,
    pub tail: String,
    pub origin: Origin,
}

/// One copy of an object, as a list or a watch stream delivered it.
#[derive(Debug, Clone, PartialEq)]
pub struct Sighting<O = Object> {
    pub object: O,
    pub change: Change,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Listed,
    Watched,
    Deleted,
}
