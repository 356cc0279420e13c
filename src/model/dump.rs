//! Everything that was read, with what could not be.

use std::borrow::Cow;

use foldhash::HashMap;
use serde::Serialize;

use super::{Kind, Meta, Object, Origin, Span, Stamp, Text, Time};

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
    /// How many texts had a credential.
    pub(crate) masked: usize,
}

impl Dump {
    /// The objects of each cluster, the most recent one first.
    pub(crate) fn clusters(&self) -> impl Iterator<Item = &[Object]> {
        let (cluster, mut rest) = (|it: &Object| it.meta().origin.cluster, &self.objects[..]);
        std::iter::from_fn(move || {
            let first = cluster(rest.first()?);
            rest.split_off(..rest.partition_point(|it| cluster(it) == first))
        })
    }

    /// The time of capture that a redacted dump records, unless other files lie beside it.
    pub(crate) fn taken_at(&self) -> Option<Time> {
        let (file, time) = self.objects.iter().find_map(|object| match object {
            Object::Capture(it) => Some((&it.metadata.origin.file, it.taken_at.time()?)),
            _ => None,
        })?;
        self.objects.iter().all(|it| it.meta().origin.file == *file).then_some(time)
    }

    /// That time, or else the newest that any object records.
    pub(crate) fn newest(&self) -> Option<Time> {
        if let Some(time) = self.taken_at() {
            return Some(time);
        }
        let newest = self.objects.iter().flat_map(Object::stamps).filter_map(Stamp::time).max();
        if !self.has_text() {
            return newest;
        }
        // An Event is no older than its object, so its age shows how late the text was taken.
        let born: HashMap<_, _> =
            self.objects.iter().map(|it| (it.key(), it.meta().created())).collect();
        let taken = self.objects.iter().filter_map(|object| {
            let Object::Event(event) = object else { return None };
            let Stamp::Ago(age) = event.first_timestamp else { return None };
            let subject =
                (event.subject_kind()?, &*event.metadata.namespace, &*event.involved_object.name);
            Some((*born.get(&subject)?)?.plus(Span(age.into())))
        });
        taken.chain(newest).max().or(Some(Time::UNDATED))
    }

    pub(crate) fn has_text(&self) -> bool {
        self.objects.iter().any(|it| it.meta().form.is_text())
    }

    /// The dump with its ages counted back from `now`.
    pub(crate) fn as_of(&self, now: Option<Time>) -> Cow<'_, Self> {
        let mut dump = Cow::Borrowed(self);
        if let Some(now) = now.filter(|_| self.has_text()) {
            dump.to_mut().objects.iter_mut().for_each(|it| it.date(now));
        }
        dump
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
        /// The time of the capture, if the user gave it.
        taken_at: Stamp,
    }
}

/// The end of a container's log.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Log {
    pub namespace: Text,
    /// Empty for a log that the user gave, which has a `revision` instead.
    pub pod: Text,
    pub revision: Text,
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
