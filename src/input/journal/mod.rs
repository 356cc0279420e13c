//! Reads log lines, responses and refusals. Repeats are counted and not kept, so memory depends on
//! how many different lines a log has, and not on its length.

mod access;
mod curl;
mod entry;
mod fields;
mod refusal;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use indexmap::map::Entry;

use self::access::AccessEntry;
pub use self::access::lack_of_requests;
pub use self::curl::{Exchanges, response_in};
pub use self::entry::unknown_error;
pub use self::fields::is_structured;
pub use self::refusal::refusal;
use crate::model::{
    Kind, Log, Meta, NO_NAMESPACE, Object, Origin, Request, RequestSource, Requests, Text, Time,
};
use crate::pattern::pattern;

/// A line of a component's log is cut after this many bytes.
const LONGEST_TEXT: usize = 600;

#[derive(Debug, Default)]
pub struct Journal {
    entries: IndexMap<(Kind, Text, Text), Object, RandomState>,
    /// What an access log has for each host.
    requests: IndexMap<String, Requests, RandomState>,
    /// True if the access log has had a request that succeeded, even a probe.
    has_success: bool,
    /// When the first of the access log's requests ended.
    log_start: Option<Time>,
    /// The revision that the last line of queue-proxy was about.
    revision: Option<String>,
}

/// What a line of a log is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Request,
    LogEntry,
    Other,
}

impl Journal {
    /// Keeps what a line of `log` says, if it is one of those that kdiag knows.
    pub fn read_line(&mut self, line: &str, number: u32, log: &Log) -> LineKind {
        if let Some(entry) = access::read(line, number) {
            self.count(entry, log);
            LineKind::Request
        } else if let Some(log_entry) = entry::read(line, number, log, self.revision.as_deref()) {
            self.add(log_entry);
            LineKind::LogEntry
        } else {
            self.revision = entry::queue_proxys_revision(line).or(self.revision.take());
            LineKind::Other
        }
    }

    fn count(&mut self, AccessEntry { host, request }: AccessEntry<'_>, log: &Log) {
        self.has_success |= request.status.is_some_and(|status| status < 400);
        self.log_start = self.log_start.into_iter().chain(request.ended()).min();
        let Some(host) = host else { return };
        match self.requests.get_mut(&*host) {
            Some(known) => known.count(request),
            None => {
                let mut first = requests(&host, RequestSource::Gateway, request);
                // The logs of a gateway's pods can lie in several files, and must not replace
                // each other.
                if let Some(pod) = log.pod.filled() {
                    first.metadata.name = format!("{}.{pod}", first.metadata.name).into();
                }
                self.requests.insert(host.into_owned(), first);
            }
        }
    }

    /// Adds a log line or some requests, and merges them with earlier ones of the same name.
    pub fn add(&mut self, object: Object) {
        let Meta { kind, namespace, name, .. } = object.meta();
        match self.entries.entry((*kind, namespace.clone(), name.clone())) {
            Entry::Vacant(entry) => _ = entry.insert(object),
            Entry::Occupied(known) => match (known.into_mut(), object) {
                (Object::LogEntry(known), Object::LogEntry(more)) => known.absorb(*more),
                (Object::Requests(known), Object::Requests(more)) => known.absorb(*more),
                _ => {}
            },
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len() + self.requests.len()
    }

    pub fn take(&mut self) -> Vec<Object> {
        for mut requests in std::mem::take(&mut self.requests).into_values() {
            requests.log_has_only_errors = !self.has_success;
            requests.log_start = self.log_start.map(Into::into).unwrap_or_default();
            self.add(Object::Requests(Box::new(requests)));
        }
        let mut objects: Vec<_> = std::mem::take(&mut self.entries).into_values().collect();
        for object in &mut objects {
            if let Object::Requests(requests) = object {
                requests.forget_old();
            }
        }
        objects
    }
}

pub fn meta(kind: Kind, namespace: &str, name: String, line: u32) -> Meta {
    let origin = Origin::new("", line);
    Meta { kind, namespace: namespace.into(), name: name.into(), origin, ..Meta::default() }
}

pub fn requests(host: &str, request_source: RequestSource, request: Request) -> Requests {
    let host = host.rsplit_once(':').map_or(host, |(host, _port)| host).to_ascii_lowercase();
    let host = shortened(&host);
    let name = format!("{host}.{request_source:?}").to_lowercase();
    Requests {
        metadata: meta(Kind::Requests, NO_NAMESPACE, name, request.line),
        host: host.into(),
        request_source,
        latest: vec![request],
        ..Requests::default()
    }
}

/// The text without the query strings of its addresses, and cut between words, since half a
/// credential would escape the masks.
fn shortened(text: &str) -> String {
    let text = pattern!(r"(?:^|\s)([^\s?]*/[^\s?]*)\?\S*").replace(text, " $1");
    let mut room = LONGEST_TEXT;
    let fitting = text.split_whitespace().map_while(|word| {
        room = room.checked_sub(word.len() + 1)?;
        Some(word)
    });
    fitting.collect::<Vec<_>>().join(" ")
}
