//! What is kept of logs. A redacted dump stores these as kinds of its own.

use super::{ContainerRole, Kind, Meta, Origin, Stamp, Text, Time};

/// The end of a container's log.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Log {
    pub namespace: Text,
    /// Empty for a log that the user gave, which has a `revision` instead.
    pub pod: Text,
    pub revision: Text,
    /// Empty if the input does not say.
    pub container: Text,
    /// True for the log of the run before the current one.
    pub previous: bool,
    pub tail: String,
    /// For the log of a program whose requests fail, the last seconds in which it logged an error.
    /// Empty if the input does not show times.
    pub error_times: Vec<Time>,
    /// True if the log has an error, which `redact --strict` has dropped from `tail`.
    pub hides_error: bool,
    pub origin: Origin,
}

impl Log {
    pub fn role(&self) -> ContainerRole {
        ContainerRole::of(&self.container)
    }

    /// How many lines of a log are kept.
    pub const LINES: usize = 20;
}

record! {
    /// A [`Log`] as an object, which has the name of its pod.
    StoredLog {
        metadata: Meta,
        container: Text,
        previous: bool,
        tail: Text,
        error_times: Vec<Stamp>,
        hides_error: bool,
    }
}

impl From<StoredLog> for Log {
    fn from(log: StoredLog) -> Self {
        let StoredLog { metadata, container, previous, tail, error_times, hides_error } = log;
        let error_times = error_times.into_iter().filter_map(Stamp::time).collect();
        let Meta { namespace, name: pod, origin, .. } = metadata;
        let (revision, tail) = (Text::default(), tail.to_string());
        Self {
            namespace,
            pod,
            revision,
            container,
            previous,
            tail,
            error_times,
            hides_error,
            origin,
        }
    }
}

impl From<Log> for StoredLog {
    fn from(log: Log) -> Self {
        let Log {
            namespace, pod, container, previous, tail, error_times, hides_error, origin, ..
        } = log;
        let error_times = error_times.into_iter().map(Stamp::from).collect();
        let metadata = Meta { kind: Kind::Log, namespace, name: pod, origin, ..Meta::default() };
        Self { metadata, container, previous, tail: tail.into(), error_times, hides_error }
    }
}

record! {
    /// A line of a log with its repeats, or the API server's refusal of a manifest. A capture
    /// stores it as the kind `Remark`.
    LogEntry {
        metadata: Meta,
        /// The service or the revision that the line names, in the namespace of `metadata`. For a
        /// refusal that names none, the manifest's file.
        about: Text,
        /// The pod that wrote the line.
        writer: Text,
        /// The component, as its logger names it.
        logger: Text,
        refuses: Option<Write>,
        /// True for a line of the input's prose that reports an error which no table knows.
        is_unknown_error: bool,
        /// True for an error in the log of a Knative component that no table knows.
        is_unexplained: bool,
        /// True for the end of a container's log that has come without its pod. `logger` is then
        /// the container's name, if that is known.
        is_program_output: bool,
        /// The text of the last repeat.
        text: Text,
        count: u32,
        first: Stamp,
        /// The times of the last few repeats, oldest first.
        latest: Vec<Stamp>,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Write {
    Create,
    /// An update, or a write that may be one.
    Update,
}

impl LogEntry {
    /// How many times `latest` keeps.
    pub const LATEST: usize = 3;

    pub fn is_queue_proxys(&self) -> bool {
        self.logger == "queueproxy"
    }

    /// Merges in more repeats of the same line.
    pub fn absorb(&mut self, mut more: Self) {
        if more.last() >= self.last() {
            std::mem::swap(self, &mut more);
        }
        self.count = self.count.saturating_add(more.count);
        self.first = std::cmp::min_by_key(self.first, more.first, |stamp| stamp.time());
        self.latest.extend(more.latest);
        self.latest.sort_by_key(|stamp| stamp.time());
        self.latest.drain(..self.latest.len().saturating_sub(Self::LATEST));
    }

    pub fn last(&self) -> Option<Time> {
        self.latest.last()?.time()
    }

    /// How many of the last few repeats came after `start`. A repeat without a time counts.
    pub fn times_since(&self, start: Option<Time>) -> usize {
        self.latest
            .iter()
            .filter(|stamp| stamp.time().is_none_or(|time| Some(time) > start))
            .count()
    }
}
