//! One file for each finding about a service that is healthy today.

pub mod autoscaling_blind;
pub mod deletion_blocked;
pub mod next_start_fails;
pub mod not_exposed;
pub mod traffic_pinned;

use super::{Finding, RevisionFacts};

pub fn advice(revision: &RevisionFacts<'_>) -> impl Iterator<Item = Finding> {
    let rules = [next_start_fails::find, autoscaling_blind::find, traffic_pinned::find];
    rules
        .into_iter()
        .filter_map(|rule| rule(revision))
        .map(|finding| finding.about(revision.name()))
}
