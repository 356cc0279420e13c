//! The entries for log lines and requests.

use std::collections::BTreeMap;

use super::{Entry, EntryKind, Weight};
use crate::model::{LogName, Object, ObjectRef, Request, Requests};
use crate::rules::{Evidence, RequestOutcome, what_it_got};

/// The entries of one log line or host. A good cluster logs errors too, so a line is trouble only
/// if a cause cites it.
pub(super) fn entries(object: &Object, revision: Option<&str>, is_cited: bool) -> Vec<Entry> {
    let origin = &object.meta().origin;
    match object {
        Object::LogEntry(log_entry) => {
            let weight = if is_cited { Weight::Trouble } else { Weight::Routine };
            let entry = log_entry.first.time().zip(log_entry.last()).map(|(first, until)| {
                let entry = Entry::new(first, EntryKind::Log, weight, log_entry.text.to_string());
                Entry { until, count: log_entry.count, ..entry }.about(
                    Evidence::log_entry(log_entry).object,
                    revision,
                    origin,
                )
            });
            entry.into_iter().collect()
        }
        Object::Requests(requests) => {
            let mut alike = BTreeMap::<_, Vec<_>>::new();
            for request in &requests.latest {
                alike
                    .entry(what_it_got(request, requests.request_source))
                    .or_default()
                    .push(request);
            }
            alike.iter().filter_map(|(got, all)| of_requests(requests, got, all)).collect()
        }
        _ => Vec::new(),
    }
}

/// One entry for all the requests that `got` the same, from the first to the last.
fn of_requests(log: &Requests, got: &str, all: &[&Request]) -> Option<Entry> {
    let (first, last) = all.first().zip(all.last())?;
    let has_failed = RequestOutcome::of(first, log.request_source).is_failure();
    let weight = if has_failed { Weight::Trouble } else { Weight::Notable };
    let text = format!("a request for {} got {got}", log.host);
    let count =
        all.iter().map(|request| request.count()).sum::<u64>().try_into().unwrap_or(u32::MAX);
    let entry = Entry::new(first.at.time()?, EntryKind::Log, weight, text);
    let entry = Entry { until: last.at.time()?, count, ..entry };
    Some(entry.about(ObjectRef::Log(LogName::Gateway), None, &log.metadata.origin))
}
