//! Folds repeats into one entry, also across the pods of a revision.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::{Entry, EntryKind, Weight};
use crate::model::{Kind, ObjectRef, Seconds};

/// Twice the kubelet's longest back-off. Trouble after a longer pause is a new entry.
const TROUBLE_PAUSE: Seconds = Seconds(600);
/// Long enough for the pods of one scale-up.
const OTHER_PAUSE: Seconds = Seconds(10);

/// Sorts and folds `entries`.
pub(super) fn fold(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries
        .sort_by_cached_key(|entry| (entry.time, entry.source, depth(entry), entry.object.clone()));
    let mut folded: Vec<Entry> = Vec::new();
    let mut runs = HashMap::default();
    let mut members = HashSet::default();
    for entry in entries {
        let key = (entry.source, entry.weight, entry.revision.clone(), kind(&entry));
        let at = runs.entry((key, pattern(&entry))).or_insert(folded.len());
        let object = entry.object.clone();
        match folded.get_mut(*at).filter(|run| continues(run, &entry)) {
            Some(run) => {
                run.until = run.until.max(entry.until);
                run.count = run.count.saturating_add(entry.count);
                run.restarts = run.restarts.max(entry.restarts);
                run.objects += usize::from(members.insert((*at, object)));
            }
            None => {
                *at = folded.len();
                members.insert((*at, object));
                folded.push(entry);
            }
        }
    }
    folded
}

fn continues(run: &Entry, next: &Entry) -> bool {
    let pause = match (next.source, next.weight) {
        // Another state has come between two equal ones of the same object.
        (EntryKind::Condition, _) if run.object == next.object => return false,
        (_, Weight::Trouble) => TROUBLE_PAUSE,
        _ => OTHER_PAUSE,
    };
    next.time.since(run.until) <= pause
}

fn kind(entry: &Entry) -> Option<Kind> {
    match entry.object {
        Some(ObjectRef::Object(kind, _)) => Some(kind),
        _ => None,
    }
}

/// Within one second objects are created from the top down, and report from the bottom up.
fn depth(entry: &Entry) -> (Option<Kind>, Reverse<Option<Kind>>) {
    let created = if entry.source == EntryKind::Created { kind(entry) } else { None };
    (created, Reverse(kind(entry)))
}

/// The text without what differs from one repeat to the next. In an Event that is each word with
/// a digit: pod names, addresses and durations. In an exit it is the line from the log.
fn pattern(entry: &Entry) -> String {
    match entry.source {
        EntryKind::Event if entry.weight != Weight::Routine || kind(entry) == Some(Kind::Pod) => {
            let words = entry.text.split(' ');
            words.filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect()
        }
        EntryKind::Exit => entry.text.split(": ").next().unwrap_or_default().into(),
        _ => entry.text.clone(),
    }
}
