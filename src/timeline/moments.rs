//! Puts the copies of objects in order: snapshots by their time, streams by resource version.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashSet;

use crate::model::{Change, Key, Kind, ObjectCopy, Role, Stamp, Time};

/// A snapshot, or what the streams delivered within one second.
#[derive(Debug, Clone, Default)]
pub(super) struct Moment<'a> {
    /// The newest time that has been recorded by then.
    pub time: Option<Time>,
    pub is_snapshot: bool,
    /// The kinds of which the moment holds every object, so that any other is gone.
    pub covers: Rc<BTreeSet<Kind>>,
    pub copies: Vec<&'a ObjectCopy>,
}

/// Oldest first, whatever the order of the files.
pub(super) fn order(files: &[(usize, Vec<ObjectCopy>)]) -> Vec<Moment<'_>> {
    let mut streams = Vec::new();
    let mut lists = Vec::new();
    for (input, copies) in files {
        for part in appended_parts(copies) {
            let part = Group::new(*input, part);
            if part.is_stream() { streams.push(part) } else { lists.push(part) }
        }
    }
    // A bundle may hold a pod twice, but it lists Knative's objects once.
    let lists = join(lists, |a, b| {
        a.input == b.input && !a.overlaps(b, |role| matches!(role, Role::Top | Role::RevisionSide))
    });
    let lists = join(lists, |a, b| {
        !a.overlaps(b, |role| !matches!(role, Role::Shared | Role::ClusterWide | Role::PodNeed))
    });

    let mut moments = seconds(&streams);
    moments.extend(lists.into_iter().map(snapshot));
    moments.sort_by_cached_key(|moment| {
        let versions = moment.copies.iter().map(|copy| copy.object.meta().version());
        (moment.time, moment.is_snapshot, versions.max())
    });
    moments
}

/// Cuts a file where the output of the same command starts again. A stream of one kind also
/// repeats its first object, but never after an object of another kind.
fn appended_parts(file: &[ObjectCopy]) -> impl Iterator<Item = &[ObjectCopy]> {
    file.chunk_by(move |before, next| {
        next.change != Change::Listed
            || before.object.meta().kind == next.object.meta().kind
            || file.first().is_none_or(|first| first.object.key() != next.object.key())
    })
}

struct Group<'a> {
    input: usize,
    copies: Vec<&'a ObjectCopy>,
    keys: HashSet<Key<'a>>,
}

impl<'a> Group<'a> {
    fn new(input: usize, copies: &'a [ObjectCopy]) -> Self {
        let keys = copies.iter().map(|copy| copy.object.key()).collect();
        Self { input, copies: copies.iter().collect(), keys }
    }

    /// Both Event APIs list the same Events, so only a copy of another version makes a stream.
    fn is_stream(&self) -> bool {
        let copies =
            self.copies.iter().map(|copy| (copy.object.key(), copy.object.meta().version()));
        self.copies.iter().any(|copy| copy.change != Change::Listed)
            || copies.collect::<HashSet<_>>().len() > self.keys.len()
    }

    /// Whether both hold one object whose role `counts`.
    fn overlaps(&self, next: &Self, counts: fn(Role) -> bool) -> bool {
        next.keys.iter().any(|key| counts(key.0.role()) && self.keys.contains(key))
    }
}

fn join<'a>(groups: Vec<Group<'a>>, fits: impl Fn(&Group, &Group) -> bool) -> Vec<Group<'a>> {
    let mut joined: Vec<Group> = Vec::new();
    for group in groups {
        match joined.last_mut().filter(|last| fits(last, &group)) {
            Some(last) => {
                last.copies.extend(group.copies);
                last.keys.extend(group.keys);
            }
            None => joined.push(group),
        }
    }
    joined
}

fn newest(copy: &ObjectCopy) -> Option<Time> {
    copy.object.stamps().filter_map(Stamp::time).max()
}

fn snapshot(Group { mut copies, keys, .. }: Group) -> Moment {
    let mut covers: BTreeSet<_> = keys.iter().map(|key| key.0).collect();
    // A dump with workloads and no pods shows that there are none. Events only expire.
    if covers.contains(&Kind::Deployment) {
        covers.insert(Kind::Pod);
    }
    covers.remove(&Kind::Event);
    copies.sort_by_key(|copy| (copy.object.key(), copy.object.meta().version()));
    let time = copies.iter().filter_map(|copy| newest(copy)).max();
    Moment { time, is_snapshot: true, covers: covers.into(), copies }
}

/// Merges the streams. They carry no time of delivery, so the clock is the newest time so far.
fn seconds<'a>(streams: &[Group<'a>]) -> Vec<Moment<'a>> {
    let mut all = Vec::new();
    for stream in streams {
        let mut version = None;
        for copy in &stream.copies {
            version = copy.object.meta().version().or(version);
            all.push((version, *copy));
        }
    }
    all.sort_by_key(|(version, copy)| (*version, copy.change == Change::Deleted));
    let mut moments: Vec<Moment> = Vec::new();
    for (_, copy) in all {
        let time = newest(copy);
        // A deletion records no time, and would hide the state that came before it.
        let deletes =
            |copy: &ObjectCopy| copy.change == Change::Deleted || copy.object.meta().is_deleting();
        match moments.last_mut() {
            Some(last)
                if time <= last.time
                    && (!deletes(copy) || last.copies.last().is_some_and(|copy| deletes(copy))) =>
            {
                last.copies.push(copy);
            }
            last => {
                let time = time.max(last.and_then(|moment| moment.time));
                moments.push(Moment { time, copies: vec![copy], ..Moment::default() });
            }
        }
    }
    moments
}
