//! From the signs of one revision to its fault, and to whether it can take a request.

use crate::model::{ConditionType, Pod, RevisionMention, Serving, Status};
use crate::rules::cause;
use crate::rules::finding::health::{Health, Proof, Wait};
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::entry::Fate;
use crate::rules::observation::revision::{RevisionFacts, Share, SignEntry};
use crate::rules::scope::RevisionScope;
use crate::rules::set_aside::signs::{earliest, is_bare_crash, is_stored_exit, set_aside};
use crate::rules::signs::gather::{self, Pods};
use crate::rules::signs::{Sign, stored};
use crate::rules::status::status_stuck_failed;

/// The revision's share of the traffic is filled in later, from all the revisions.
pub fn facts_of<'a>(scope: &RevisionScope<'a>) -> RevisionFacts<'a> {
    let pods = Pods::of(scope);
    let entries = gather::all(scope, &pods).into_iter();
    let mut signs: Vec<_> = entries.map(|sign| SignEntry { sign, fate: Fate::Counts }).collect();
    set_aside(scope, &pods, &mut signs);
    let (fault, others) = faults(scope, &signs);
    let health = without_fault(scope, &pods.live, pods.ready);
    let fault = fault
        .or_else(|| status_stuck_failed::after_recovery(scope, pods.ready))
        .or_else(|| cause::not_reconciled::of_paused(scope))
        .or_else(|| cause::not_reconciled::of_revision(scope, pods.ready))
        .or_else(|| overdue_start(scope, &pods.live, health))
        .map(|fault| fault.about(scope.tree.name));
    let health = match &fault {
        Some(fault) if pods.ready == 0 && fault.is_waiting() => Health::Waiting(Wait::Starting),
        Some(_) if pods.ready == 0 => Health::Broken,
        _ => health,
    };
    RevisionFacts { scope: *scope, health, signs, fault, others, share: Share::default() }
}

/// Words the signs that count: the earliest, and then the others.
fn faults<'a>(
    scope: &RevisionScope<'a>,
    entries: &[SignEntry<'a>],
) -> (Option<Problem>, Vec<Problem>) {
    let counting = || entries.iter().filter(|it| it.fate == Fate::Counts).map(|it| &it.sign);
    let Some(first) = earliest(scope, counting()) else { return (None, Vec::new()) };
    let in_effect = entries.iter().filter(|entry| entry.fate.is_in_effect());
    let context: Vec<_> = in_effect.map(|entry| with_back_off(&entry.sign, entries)).collect();
    let explain = |sign| cause::explain(scope, &with_back_off(sign, entries), &context);
    let mut fault = explain(first);
    let is_reported = || stored::of_revision(scope).iter().any(|it| it.symptom == first.symptom);
    if first.is_in_grace(scope.now) && is_reported() {
        fault.health = Health::Waiting(Wait::ReportedAsFailure);
    }
    let others = counting().filter(|sign| !std::ptr::eq(*sign, first));
    (Some(fault), others.map(|sign| explain(sign).about(scope.tree.name)).collect())
}

/// A stored exit has the code and the message, and a back-off has the pod and the container.
fn with_back_off<'a>(sign: &Sign<'a>, entries: &[SignEntry<'a>]) -> Sign<'a> {
    let mut sign = sign.clone();
    let overruled = entries.iter().filter(|entry| !entry.fate.is_in_effect());
    if is_stored_exit(&sign)
        && let Some(back_off) = overruled.map(|entry| &entry.sign).find(|it| is_bare_crash(it))
    {
        sign.container = back_off.container.or(sign.container);
        sign.evidence.extend(back_off.evidence.iter().cloned().map(Evidence::echo));
        sign.pod = back_off.pod;
    }
    sign
}

fn overdue_start<'a>(
    scope: &RevisionScope<'a>,
    live: &[&'a Pod],
    health: Health,
) -> Option<Problem> {
    let unready: Vec<_> = live.iter().copied().filter(|pod| !pod.is_ready()).collect();
    if unready.is_empty() && !matches!(health, Health::Waiting(_)) {
        return None;
    }
    cause::deadline_exceeded::of_start(scope, &unready)
}

/// What a revision shows if it has no fault.
fn without_fault(scope: &RevisionScope<'_>, live: &[&Pod], ready_pods: u32) -> Health {
    let tree = scope.tree;
    let wants_pods = tree.replicas().is_some_and(|count| count.wanted > 0);
    let is_awaited = || {
        let is_newest = |object: &Serving| {
            let status = &object.status;
            status.latest_created_revision_name == tree.name
                && status.latest_ready_revision_name != tree.name
                && status.conditions.unmet(ConditionType::Ready).is_some()
        };
        scope.service.upper().any(is_newest)
            || stored::mentions_above(scope).any(|(.., said)| said == RevisionMention::NotYetReady)
    };
    if ready_pods > 0 {
        Health::Proof(Proof::ReadyPods(ready_pods))
    } else if !live.is_empty()
        || wants_pods
        || (tree.revision.is_some() && !scope.reports(Status::True))
    {
        Health::Waiting(Wait::Starting)
    } else if tree.metas().next().is_some() {
        Health::Sound
    } else if is_awaited() {
        Health::Waiting(Wait::Starting)
    } else {
        Health::Unseen
    }
}
