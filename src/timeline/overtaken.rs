//! Finds the Events that later ones have overtaken, so that they do not pile up in each verdict.
//!
//! The rules read the newest Events of a reason, and those of the pods that went last.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::service_history::ServiceHistory;
use crate::graph::ObjectSet;
use crate::model::{Event, Key, Object, Time};

/// How many Events of one object and reason stay, and how many departed objects of one revision.
const KEPT: usize = 8;

/// The Events about one object, newest first.
type Record<'a> = Vec<&'a Event>;

pub(super) fn events<'a>(
    service: &ServiceHistory<'a>,
    present: &ObjectSet<&'a Object>,
) -> HashSet<Key<'a>> {
    let mut records: HashMap<_, Record> = HashMap::default();
    for object in present.borrowed() {
        if let Object::Event(event) = object {
            let subject = (event.subject_kind(), &*event.involved_object.name);
            records.entry((service.revision_of(object), subject)).or_default().push(event);
        }
    }
    let mut overtaken = Vec::new();
    let mut departed: HashMap<_, Vec<Record>> = HashMap::default();
    for ((revision, (kind, name)), mut record) in records {
        record.sort_by_key(|event| recency(event));
        let mut counts = HashMap::default();
        overtaken.extend(record.extract_if(.., |event| {
            let count = counts.entry(event.reason.as_str()).or_insert(0);
            *count += 1;
            *count > KEPT
        }));
        if kind.and_then(|kind| present.get((kind, service.tree.namespace, name))).is_none() {
            departed.entry((revision, kind)).or_default().push(record);
        }
    }
    for mut records in departed.into_values() {
        records.sort_by_key(|record| record.first().map(|event| recency(event)));
        overtaken.extend(records.into_iter().skip(KEPT).flatten());
    }
    overtaken.into_iter().map(|event| event.metadata.key()).collect()
}

fn recency(event: &Event) -> Reverse<(Option<Time>, Key<'_>)> {
    Reverse((event.last(), event.metadata.key()))
}
