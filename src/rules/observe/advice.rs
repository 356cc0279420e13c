//! What may break a revision later, or surprise its user.

use crate::rules::advice::{autoscaling_blind, next_start_fails, traffic_pinned};
use crate::rules::facts::Facts;
use crate::rules::finding::Finding;
use crate::rules::revision::RevisionFacts;
use crate::rules::traffic_move::TrafficTarget;

pub fn advice(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> impl Iterator<Item = Finding> {
    let unpin = || TrafficTarget::check(facts, revision).map(TrafficTarget::unpin);
    let found = [
        next_start_fails::find(revision),
        autoscaling_blind::find(revision),
        traffic_pinned::find(revision, unpin),
    ];
    found.into_iter().flatten().map(|finding| finding.about(revision.name()))
}
