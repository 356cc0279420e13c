//! Judges a service after each moment, as `kdiag explain` would have.

use foldhash::HashSet;

use super::moments::Moment;
use super::service_history::ServiceHistory;
use super::{Entry, EntryKind, Weight, overtaken};
use crate::graph::{ObjectSet, link};
use crate::model::{Dump, Kind, Object, ObjectCopy, Time};
use crate::report::{Analysis, Options, ServiceReport, State};
use crate::rules::{ClusterScope, Code};

pub(super) struct Verdict {
    pub time: Option<Time>,
    pub report: ServiceReport,
}

impl Verdict {
    fn gist(&self) -> (State, Option<(Code, &Option<String>)>) {
        (
            self.report.state,
            self.report.cause.as_ref().map(|finding| (finding.code, &finding.revision)),
        )
    }

    fn entry(&self, weight: Weight) -> Option<Entry> {
        let ServiceReport { state, summary, cause, .. } = &self.report;
        Some(Entry {
            state: Some(*state),
            cause: cause.as_ref().map(|finding| finding.code),
            revision: cause.as_ref().and_then(|finding| finding.revision.clone()),
            ..Entry::new(self.time?, EntryKind::Verdict, weight, summary.clone())
        })
    }
}

/// The first and the last verdict of each run of equal ones.
pub(super) fn judge(service: &ServiceHistory, merged: &Dump, options: &Options) -> Vec<Verdict> {
    let mut present = ObjectSet::default();
    let mut verdicts: Vec<Verdict> = Vec::new();
    let mut was_there = false;
    let first = first_whole_moment(&service.moments);
    for (at, moment) in service.moments.iter().enumerate() {
        let overtaken = overtaken::events(service, &present);
        present.forget(|object| {
            moment.covers.contains(&object.meta().kind) || overtaken.contains(&object.key())
        });
        for ObjectCopy { object, change } in &moment.copies {
            present.see(ObjectCopy { object, change: *change });
        }

        // What is left of a deleted service says nothing about it.
        let top = present.get((
            if service.tree.inference_service().is_some() {
                Kind::InferenceService
            } else {
                Kind::Service
            },
            service.tree.namespace,
            service.tree.name,
        ));
        let is_there = top.is_some_and(|object| !object.meta().is_deleting());
        let is_deleted = was_there && !is_there && !verdicts.is_empty();
        was_there |= is_there;
        if at < first || is_deleted {
            continue;
        }
        let is_last = at + 1 == service.moments.len();
        let now = match options.at {
            Some((time, _)) if is_last => Some(time),
            _ => moment.time,
        };
        let may_be_later = is_last && options.at.is_none();
        let Some(report) = explain(service, &present, merged, options, (now, may_be_later)) else {
            continue;
        };
        let verdict = Verdict { time: moment.time.max(now), report };
        if matches!(&verdicts[..], [.., a, b] if a.gist() == b.gist() && b.gist() == verdict.gist())
        {
            verdicts.pop();
        }
        verdicts.push(verdict);
    }
    verdicts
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
        for object in moment.copies.iter().map(|copy| &copy.object) {
            if seen.insert(object.key())
                && object.conditions().is_some_and(|conditions| !conditions.is_empty())
            {
                first = at;
            }
        }
    }
    first
}

fn explain(
    service: &ServiceHistory,
    present: &ObjectSet<&Object>,
    merged: &Dump,
    options: &Options,
    (now, may_be_later): (Option<Time>, bool),
) -> Option<ServiceReport> {
    let mut objects: Vec<_> = present.current().collect();
    objects.sort_by_key(|object| object.key());
    let cluster = link(objects, service.logs.iter().copied());
    let is_own = |tree: &&crate::graph::ServiceTree| {
        tree.name == service.tree.name
            && tree.inference_service().is_some() == service.tree.inference_service().is_some()
            && options.selects(tree)
    };
    let tree = cluster.services.iter().find(is_own)?;
    let scope = ClusterScope {
        cluster: &cluster,
        losses: &merged.losses,
        now,
        may_be_later,
        reach: &options.reach,
    };
    Some(Analysis::new(scope, options).diagnose(tree))
}
