//! Judges a service after each moment, as `kdiag explain` would have.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{
    Entry, Source, Weight,
    cast::Cast,
    moments::{Key, Moment},
};
use crate::{
    model::{Change, Dump, Kind, Object, Time},
    report::{Options, ServiceReport, State, TimeSource, analyze},
    rules::Code,
};

/// A verdict reads every object of the service. Waiting for one change per this many objects
/// keeps the work linear in the length of a stream.
const OBJECTS_PER_CHANGE: usize = 200;

pub(super) struct Verdict {
    pub time: Option<Time>,
    pub report: ServiceReport,
}

impl Verdict {
    fn gist(&self) -> (State, Option<(Code, &Option<String>)>) {
        (self.report.state, self.report.cause.as_ref().map(|it| (it.code, &it.revision)))
    }

    fn entry(&self, weight: Weight) -> Option<Entry> {
        let ServiceReport { state, summary, cause, .. } = &self.report;
        Some(Entry {
            state: Some(*state),
            cause: cause.as_ref().map(|it| it.code),
            revision: cause.as_ref().and_then(|it| it.revision.clone()),
            ..Entry::new(self.time?, Source::Verdict, weight, summary.clone())
        })
    }
}

/// The first and the last verdict of each run of equal ones, and whether moments were skipped.
pub(super) fn judge(cast: &Cast, merged: &Dump, options: &Options) -> (Vec<Verdict>, bool) {
    let mut present: BTreeMap<Key, &Object> = BTreeMap::new();
    let mut verdicts: Vec<Verdict> = Vec::new();
    let (mut changes, mut is_sampled, mut was_there) = (0, false, false);
    let first = first_whole_moment(&cast.moments);
    for (at, moment) in cast.moments.iter().enumerate() {
        if moment.is_snapshot {
            present.retain(|(kind, ..), _| !moment.covers.contains(kind));
        }
        for sighting in &moment.sightings {
            match sighting.change {
                Change::Deleted => present.remove(&sighting.object.key()),
                _ => present.insert(sighting.object.key(), &sighting.object),
            };
        }
        changes += moment.sightings.len();
        // What is left of a deleted service says nothing about it.
        let service = present.get(&(Kind::Service, cast.tree.namespace, cast.tree.name));
        let is_there = service.is_some_and(|it| !it.meta().is_deleting());
        let is_deleted = was_there && !is_there && !verdicts.is_empty();
        was_there |= is_there;
        if at < first || is_deleted {
            continue;
        }
        let is_last = at + 1 == cast.moments.len();
        if !is_last && changes < present.len() / OBJECTS_PER_CHANGE {
            is_sampled = true;
            continue;
        }
        changes = 0;
        let own_time = moment.time.map(|time| (time, TimeSource::Dump));
        let as_of = options.at.filter(|_| is_last).or(own_time);
        let Some(report) =
            explain(cast, &present, merged, Options { at: as_of, ..options.clone() })
        else {
            continue;
        };
        let verdict = Verdict { time: moment.time.max(as_of.map(|(time, _)| time)), report };
        if matches!(&verdicts[..], [.., a, b] if a.gist() == b.gist() && b.gist() == verdict.gist())
        {
            verdicts.pop();
        }
        verdicts.push(verdict);
    }
    (verdicts, is_sampled)
}

/// The verdicts that differ from the one before. One wait after another is how any start goes.
pub(super) fn entries(verdicts: &[Verdict]) -> impl Iterator<Item = Entry> {
    let changes = verdicts.chunk_by(|a, b| a.gist() == b.gist()).filter_map(<[_]>::first);
    let mut was_waiting = false;
    changes.filter_map(move |verdict| {
        let is_waiting = verdict.report.state == State::Progressing;
        let is_routine = std::mem::replace(&mut was_waiting, is_waiting) && is_waiting;
        verdict.entry(if is_routine { Weight::Routine } else { Weight::Notable })
    })
}

/// A watch begins with the objects that exist, which it delivers with a status. Until the last of
/// those has come, the picture is partial.
fn first_whole_moment(moments: &[Moment]) -> usize {
    let mut seen = HashSet::default();
    let mut first = 0;
    for (at, moment) in moments.iter().enumerate() {
        if moment.is_snapshot {
            break;
        }
        for object in moment.sightings.iter().map(|it| &it.object) {
            if seen.insert(object.key()) && object.conditions().is_some_and(|it| !it.is_empty()) {
                first = at;
            }
        }
    }
    first
}

fn explain(
    cast: &Cast,
    present: &BTreeMap<Key, &Object>,
    merged: &Dump,
    options: Options,
) -> Option<ServiceReport> {
    let all = present.values().chain(&cast.installation);
    let mut objects: Vec<_> = all.map(|object| Object::clone(object)).collect();
    objects.sort_by(|a, b| a.key().cmp(&b.key()));
    let logs = cast.tree.revisions.iter().flat_map(|it| &it.logs).map(|log| (*log).clone());
    let losses = merged.losses.clone();
    let dump = Dump { objects, logs: logs.collect(), losses, ..Dump::default() };
    analyze(&dump, &options.service(cast.tree.name)).services.into_iter().next()
}
