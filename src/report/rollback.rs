//! Decides whether a failing service has a revision to roll back to.

use super::changes::Baselines;
use crate::rules::{Finding, Help, Judgement, Link, rollback};

pub fn help(
    judgement: &Judgement<'_, '_>,
    baselines: &Baselines<'_, '_>,
    cause: &Finding,
) -> Option<Vec<Help>> {
    let facts = judgement.facts();
    let revision = |name: &str| facts.revisions.iter().find(|revision| revision.name() == name);
    let failing = revision(cause.revision.as_ref()?)?;
    let (good, changes) = baselines.compare(failing).filter(|(good, _)| good.is_sound())?;
    // A revision at zero proves nothing, since the same fault may stop its next pod.
    let is_own_doing = changes.is_some_and(|all| all.iter().any(|change| change.bears_on_cause));
    let is_cut_before_it = judgement
        .entries
        .iter()
        .any(|entry| entry.holds() && entry.cuts_the_path() && entry.link < Some(Link::Pod));
    let fails = |name: &str| revision(name).is_some_and(|revision| !revision.is_sound());
    (!is_cut_before_it && (good.share.is_routed() || good.ready_pods() > 0 || is_own_doing))
        .then(|| rollback::to(&facts.scope, good.name(), fails))
}
