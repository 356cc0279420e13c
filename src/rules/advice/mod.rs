//! One file for each finding about a service that is healthy today.

pub mod autoscaling_blind;
pub mod next_start_fails;
pub mod not_exposed;
pub mod traffic_pinned;

use super::{Finding, RevisionScope, Verdict};

pub fn advice(scope: &RevisionScope<'_>, verdict: &Verdict) -> impl Iterator<Item = Finding> {
    let rules = [next_start_fails::find, autoscaling_blind::find, traffic_pinned::find];
    rules.into_iter().filter_map(|rule| rule(scope, verdict)).map(|it| it.about(scope.tree.name))
}
