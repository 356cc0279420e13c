//! Events. The core API and `events.k8s.io` name the same facts differently; both are read.

use super::{Kind, Meta, ObjectRef, Reason, Stamp, Text, Time};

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

    /// The container that the Event is about, from a path such as `spec.containers{app}`.
    pub fn container(&self) -> Option<&str> {
        self.involved_object.field_path.split_once('{')?.1.strip_suffix('}')
    }

    pub fn is_about_init_container(&self) -> bool {
        self.involved_object.field_path.starts_with("spec.initContainers")
    }

    pub fn is_about_ephemeral_container(&self) -> bool {
        self.involved_object.field_path.starts_with("spec.ephemeralContainers")
    }

    /// The message without the prefix that Kubernetes adds when it merges Events.
    pub fn text(&self) -> &str {
        self.message.strip_prefix("(combined from similar events): ").unwrap_or(&self.message)
    }

    /// Whether this is a write conflict or a race that the controller retries by itself.
    pub fn is_routine_retry(&self) -> bool {
        matches!(self.reason, Reason::InternalError | Reason::CreationFailed | Reason::Other(_))
            && ["the object has been modified", "already exists"]
                .iter()
                .any(|phrase| self.message.contains(phrase))
    }
}
