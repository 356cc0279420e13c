//! Events. The core API and `events.k8s.io` name the same facts differently; both are read.

use super::{Kind, Meta, ObjectRef, Reason, Seconds, Stamp, Text, Time};

/// The lag at which a node's clock counts as slow. A shorter one is the time that a write takes,
/// and Events expire before a longer one.
const CLOCK_LAG: std::ops::Range<Seconds> = Seconds(10)..Seconds(3600);

record! {
    Event {
        metadata: Meta,
        #[serde(alias = "regarding")]
        involved_object: Subject,
        #[serde(rename = "type")]
        type_: EventType,
        reason: Reason,
        #[serde(alias = "note")]
        message: Text,
        #[serde(alias = "deprecatedCount")]
        count: u32,
        #[serde(alias = "deprecatedFirstTimestamp")]
        first_timestamp: Stamp,
        #[serde(alias = "deprecatedLastTimestamp")]
        last_timestamp: Stamp,
        event_time: Stamp,
        series: Series,
        /// The line of the message in the dump, or 0 if it was not found.
        #[serde(skip)]
        line: u32,
    }
}

open_enum! {
    EventType { Normal, Warning }
}

record! {
    /// The object that an Event is about.
    Subject {
        api_version: Text,
        kind: Text,
        name: Text,
        uid: Text,
        field_path: Text,
    }
}

record! {
    Series {
        count: u32,
        last_observed_time: Stamp,
    }
}

impl Event {
    pub(super) fn stamps(&self) -> [Stamp; 4] {
        [self.first_timestamp, self.event_time, self.last_timestamp, self.series.last_observed_time]
    }

    pub fn first(&self) -> Option<Time> {
        self.stamps().into_iter().filter_map(Stamp::time).min().or(self.metadata.created())
    }

    pub fn last(&self) -> Option<Time> {
        self.stamps().into_iter().filter_map(Stamp::time).max().or(self.metadata.created())
    }

    /// Moves the times that a node with a slow clock wrote up to the API server's.
    pub(super) fn correct_clock(&mut self) {
        let (Some(stored), Some(first), Some(last)) =
            (self.metadata.created(), self.first(), self.last())
        else {
            return;
        };
        let lag = stored.since(first);
        // An Event that was held back, or that had expired, is stored when it is last seen.
        let is_late = self.times_seen() > 1 && last.since(stored).0.abs() < CLOCK_LAG.start.0;
        if CLOCK_LAG.contains(&lag) && !is_late && self.subject_kind() == Some(Kind::Pod) {
            for stamp in self.stamps_mut() {
                *stamp = stamp.time().map_or(*stamp, |time| time.plus(lag).into());
            }
        }
    }

    pub(super) fn stamps_mut(&mut self) -> [&mut Stamp; 4] {
        let Self { first_timestamp, event_time, last_timestamp, series, .. } = self;
        [first_timestamp, event_time, last_timestamp, &mut series.last_observed_time]
    }

    pub fn times_seen(&self) -> u32 {
        self.count.max(self.series.count).max(1)
    }

    pub fn subject_kind(&self) -> Option<Kind> {
        Kind::identify(&self.involved_object.api_version, &self.involved_object.kind)
    }

    /// The object that the Event is about.
    pub fn subject(&self) -> Option<ObjectRef> {
        Some(ObjectRef::Object(self.subject_kind()?, self.involved_object.name.clone()))
    }

    pub fn is_about_init_container(&self) -> bool {
        self.involved_object.field_path.starts_with("spec.initContainers")
    }

    pub fn is_about_ephemeral_container(&self) -> bool {
        self.involved_object.field_path.starts_with("spec.ephemeralContainers")
    }
}
