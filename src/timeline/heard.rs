//! The entries for what logs say.

use super::{Entry, EntryKind, Weight};
use crate::model::{Object, ObjectRef, Origin, Request};
use crate::rules::{Evidence, has_failed, labelled, outcome};

/// A good cluster logs errors too, so a line is trouble only if a cause `is_cited` by it.
pub(super) fn entries(object: &Object, revision: Option<&str>, is_cited: bool) -> Vec<Entry> {
    let origin = &object.meta().origin;
    match object {
        Object::Remark(remark) => {
            let weight = if is_cited { Weight::Trouble } else { Weight::Routine };
            let entry = remark.first.time().zip(remark.last()).map(|(first, until)| {
                let entry = Entry::new(first, EntryKind::Log, weight, remark.text.to_string());
                Entry { until, count: remark.count, ..entry }.about(
                    Evidence::remark(remark).object,
                    revision,
                    origin,
                )
            });
            entry.into_iter().collect()
        }
        Object::Requests(requests) => {
            let runs = requests.latest.chunk_by(|a, b| (a.status, &a.said) == (b.status, &b.said));
            runs.filter_map(|run| of_requests(&requests.host, run, origin)).collect()
        }
        _ => Vec::new(),
    }
}

fn of_requests(host: &str, run: &[Request], origin: &Origin) -> Option<Entry> {
    let (first, last) = run.first().zip(run.last())?;
    let weight = if has_failed(first) { Weight::Trouble } else { Weight::Notable };
    let text = labelled(&format!("a request for {host} got {}", outcome(first)), &first.said);
    let entry = Entry::new(first.at.time()?, EntryKind::Log, weight, text);
    let entry = Entry { until: last.at.time()?, count: run.len().try_into().ok()?, ..entry };
    Some(entry.about(ObjectRef::Log("gateway".into()), None, origin))
}
