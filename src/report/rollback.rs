//! Decides whether a failing service has a revision to roll back to.

use super::changes::Baselines;
use crate::rules::{Finding, Judgement, Link, Objection, TrafficTarget};

/// Adds the rollback to a cause, or says why there is none.
pub fn advise(judgement: &Judgement<'_, '_>, baselines: &Baselines<'_, '_>, cause: &mut Finding) {
    let facts = judgement.facts();
    let failing = facts.revisions.iter().find(|it| Some(it.name()) == cause.revision.as_deref());
    let Some((good, changes)) = failing.and_then(|failing| baselines.compare(failing)) else {
        return;
    };
    // A revision at zero proves nothing, since the same fault may stop its next pod.
    let is_own_doing = changes.is_some_and(|all| all.iter().any(|change| change.bears_on_cause));
    let is_cut_before_it = judgement
        .entries
        .iter()
        .any(|entry| entry.is_in_effect() && entry.cuts_the_path() && entry.link < Some(Link::Pod));
    if is_cut_before_it || !(good.share.is_routed() || good.ready_pods() > 0 || is_own_doing) {
        return;
    }
    match TrafficTarget::check(facts, good) {
        Ok(target) => cause.help.extend(target.roll_back()),
        Err(Objection::NotReady) => {}
        Err(why) => cause.notes.push(format!("{} may be no better: {why}", good.name())),
    }
}
