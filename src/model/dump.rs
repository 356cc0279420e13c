//! Everything that was read, with what could not be.

use std::borrow::Cow;

use foldhash::HashMap;
use serde::Serialize;

use super::{Detail, Kind, Log, Loss, Object, Seconds, Stamp, Time};

/// Events expire after an hour by default, and after three on some clusters.
const LONGEST_EVENT_LIFE: Seconds = Seconds(3 * 3600);

/// The objects of one or more inputs, each once, ready for [`analyze`](crate::analyze).
#[derive(Debug, Clone, Default)]
pub struct Dump {
    /// Sorted by cluster, kind, namespace and name, so that the order of the input cannot matter.
    pub(crate) objects: Vec<Object>,
    pub(crate) logs: Vec<Log>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) losses: Vec<Loss>,
    /// True if any of the input came through a pipe.
    pub(crate) live: bool,
    /// How many texts had a credential.
    pub(crate) masked: usize,
}

impl Dump {
    /// The objects of each cluster, the most recent one first.
    pub(crate) fn clusters(&self) -> impl Iterator<Item = &[Object]> {
        let (cluster, mut rest) =
            (|object: &Object| object.meta().origin.cluster, &self.objects[..]);
        std::iter::from_fn(move || {
            let first = cluster(rest.first()?);
            rest.split_off(..rest.partition_point(|object| cluster(object) == first))
        })
    }

    /// The time of capture that a redacted dump records, unless other files lie beside it.
    pub(crate) fn taken_at(&self) -> Option<Time> {
        let (file, time) = self.objects.iter().find_map(|object| match object {
            Object::Capture(capture) => {
                Some((&capture.metadata.origin.file, capture.taken_at.time()?))
            }
            _ => None,
        })?;
        self.objects.iter().all(|object| object.meta().origin.file == *file).then_some(time)
    }

    /// The time of the capture, or else the newest time that any object records.
    pub(crate) fn newest(&self) -> Option<Time> {
        if let Some(time) = self.taken_at() {
            return Some(time);
        }
        let newest = self.objects.iter().flat_map(Object::stamps).filter_map(Stamp::time).max();
        if !self.has_ages() {
            return newest;
        }
        // An Event is no older than its object, so its age shows how late the text was taken.
        let born: HashMap<_, _> =
            self.objects.iter().map(|object| (object.key(), object.meta().created())).collect();
        let taken = self.objects.iter().filter_map(|object| {
            let Object::Event(event) = object else { return None };
            let Stamp::Ago(age) = event.first_timestamp else { return None };
            let subject =
                (event.subject_kind()?, &*event.metadata.namespace, &*event.involved_object.name);
            Some((*born.get(&subject)?).filter(|time| time.is_dated())?.plus(Seconds(age.into())))
        });
        taken.chain(newest).chain([Time::TEXT_TAKEN]).max()
    }

    /// True if the dump may have been taken long after `newest`, its newest time. That cannot be
    /// so for a capture, or for text with ages.
    pub(crate) fn may_be_later_than(&self, newest: Time) -> bool {
        newest.is_dated() && self.taken_at().is_none()
    }

    fn has_ages(&self) -> bool {
        self.objects.iter().any(|object| !object.meta().shows(Detail::Dates))
    }

    /// True if the dump came through a pipe, and nothing in it shows that it was taken long before
    /// `now`. A redacted copy is judged as its original was, so it is never live.
    pub(crate) fn is_live(&self, now: Time) -> bool {
        if !self.live || self.objects.iter().any(|object| object.meta().kind == Kind::Capture) {
            return false;
        }
        let events = self.objects.iter().filter(|object| object.meta().kind == Kind::Event);
        let newest = events.flat_map(Object::stamps).filter_map(Stamp::time).max();
        let is_old =
            newest.is_some_and(|time| time.is_dated() && now.since(time) > LONGEST_EVENT_LIFE);
        !is_old
    }

    /// Turns the ages in the dump into times before `now`, if that is a date.
    pub(crate) fn date(&mut self, now: Option<Time>) {
        if let Some(now) = now.filter(|time| time.is_dated()) {
            self.objects.iter_mut().for_each(|object| object.date(now));
        }
    }

    /// The dump with its ages counted back from `now`, which is called only if it has any.
    pub(crate) fn as_of(&self, now: impl FnOnce() -> Option<Time>) -> Cow<'_, Self> {
        let mut dump = Cow::Borrowed(self);
        let mut stamps = self.objects.iter().flat_map(Object::stamps);
        if self.has_ages()
            && stamps.any(|stamp| matches!(stamp, Stamp::Ago(_)))
            && let Some(now) = now().filter(|time| time.is_dated())
        {
            dump.to_mut().date(Some(now));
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
        if self.file.is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}:{}: {}", self.file, self.line, self.message)
        }
    }
}

/// One copy of an object, as a list or a watch stream delivered it.
#[derive(Debug, Clone, PartialEq)]
pub struct ObjectCopy<O = Object> {
    pub object: O,
    pub change: Change,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Listed,
    Watched,
    Deleted,
}

impl ObjectCopy {
    pub fn listed(object: Object) -> Self {
        Self { object, change: Change::Listed }
    }
}
