//! The findings of revisions that never affect the state.

use crate::model::Detail;
use crate::rules::advice::{autoscaling_blind, next_start_fails, traffic_pinned};
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::link::Link;
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::observation::{Impact, Observation};
use crate::rules::status::{self, StatusScope};
use crate::rules::traffic_move::TrafficTarget;

fn of_each<'a, I: IntoIterator<Item = Problem>>(
    facts: &Facts<'a>,
    find: impl Fn(usize, &RevisionFacts<'a>) -> I,
) -> Vec<Observation> {
    let all = facts.backends().flat_map(|(backend, revision)| {
        let found = find(backend.index, revision).into_iter();
        found.map(move |it| it.about(revision.name()).with_impact(Impact::Nothing).of(backend))
    });
    all.collect()
}

pub fn advice(facts: &Facts<'_>) -> Vec<Observation> {
    of_each(facts, |_, revision| {
        let unpin = || TrafficTarget::check(facts, revision).map(TrafficTarget::unpin);
        let found = [
            next_start_fails::find(revision),
            autoscaling_blind::find(revision),
            traffic_pinned::find(revision, unpin),
        ];
        found.into_iter().flatten()
    })
}

pub fn replaced(facts: &Facts<'_>) -> Vec<Observation> {
    of_each(facts, |_, revision| {
        let fault = revision.fault.as_ref().filter(|_| !revision.share.matters)?;
        let mut fault =
            (!fault.is_waiting() && fault.link != Link::NextPod).then(|| fault.clone())?;
        fault.summary += "; it is replaced and takes no traffic";
        Some(fault)
    })
}

pub fn status(facts: &Facts<'_>) -> Vec<Observation> {
    of_each(facts, |index, revision| {
        let scope = revision.scope;
        if scope.tree.revision.is_some_and(|object| !object.metadata.shows(Detail::WholeStatus)) {
            return Vec::new();
        }
        status::findings(&StatusScope { scope, facts: revision, replay: facts.replay_of(index) })
    })
}
