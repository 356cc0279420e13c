//! Weighs the signs of one revision: can it take a request, and what is its fault?

use super::cause;
use super::finding::{Evidence, Finding};
use super::revision::{RevisionFacts, Share};
use super::scope::RevisionScope;
use super::shows::{Proof, Shows, Wait};
use super::signs::{ReadFrom, Sign, Symptom, events, needs, node, pod, stored, workload};
use super::status::status_stuck_failed;
use crate::model::{ConditionType, Pod, RevisionMention, Serving, Status};

/// The most faults that are told of one revision.
const MOST_FAULTS: usize = 4;

/// Judges one revision. Its share of the traffic is filled in later, from all the revisions.
pub fn judge<'a>(scope: &RevisionScope<'a>) -> RevisionFacts<'a> {
    let ready_pods = ready_pods(scope);
    let live: Vec<&Pod> = scope.tree.pods.iter().copied().filter(|pod| pod.is_live()).collect();
    let signs = gather(scope, &live, ready_pods);
    let cause = earliest(scope, &signs);
    let shows = without_fault(scope, &live, ready_pods);
    let fault = fault_by_signs(scope, cause, &signs, ready_pods);
    let fault = prefer_pause(scope, fault)
        .or_else(|| cause::not_reconciled::of_revision(scope, ready_pods))
        .or_else(|| overdue_start(scope, &live, shows))
        .map(|fault| fault.about(scope.tree.name));
    let shows = match &fault {
        Some(fault) if ready_pods == 0 && fault.is_waiting() => Shows::Waiting(Wait::Starting),
        Some(_) if ready_pods == 0 => Shows::Broken,
        _ => shows,
    };
    let others = cause.into_iter().flat_map(|cause| independent(scope, cause, &signs));
    let others =
        others.map(|sign| cause::explain(scope, sign, &signs).about(scope.tree.name)).collect();
    RevisionFacts { scope: *scope, shows, fault, others, share: Share::default() }
}

/// The sign of the earliest step that fails. A sign that may still pass, or that says only that
/// something timed out, comes after all others.
fn earliest<'s, 'a>(scope: &RevisionScope<'a>, signs: &'s [Sign<'a>]) -> Option<&'s Sign<'a>> {
    signs.iter().min_by_key(|sign| {
        let is_weak = sign.is_in_grace(scope.now) || sign.symptom.is_vague();
        (is_weak, sign.symptom, sign.is_queue_proxy(), sign.is_guess, sign.read_from)
    })
}

fn fault_by_signs<'a>(
    scope: &RevisionScope<'a>,
    cause: Option<&Sign<'a>>,
    signs: &[Sign<'a>],
    ready_pods: u32,
) -> Option<Finding> {
    let stale_status = || status_stuck_failed::after_recovery(scope, ready_pods);
    let Some(sign) = cause else { return stale_status() };
    if sign.read_from == ReadFrom::Stored {
        return stale_status().or_else(|| Some(explain(scope, sign, signs)));
    }
    // More replicas that are still starting are no fault.
    if ready_pods > 0 && sign.is_in_grace(scope.now) {
        return stale_status();
    }
    Some(explain(scope, sign, signs))
}

fn explain<'a>(scope: &RevisionScope<'a>, sign: &Sign<'a>, signs: &[Sign<'a>]) -> Finding {
    let finding = cause::explain(scope, sign, signs);
    let is_reported =
        || stored::of_revision(scope).iter().any(|stored| stored.symptom == sign.symptom);
    if sign.is_in_grace(scope.now) && is_reported() {
        return Finding { shows: Shows::Waiting(Wait::ReportedAsFailure), ..finding };
    }
    finding
}

/// A paused Deployment explains more than a fault that says only that something failed.
fn prefer_pause(scope: &RevisionScope<'_>, fault: Option<Finding>) -> Option<Finding> {
    if fault.as_ref().is_some_and(|fault| !fault.code.rule().is_vague) {
        return fault;
    }
    cause::not_reconciled::of_paused(scope).or(fault)
}

fn overdue_start<'a>(scope: &RevisionScope<'a>, live: &[&'a Pod], shows: Shows) -> Option<Finding> {
    let unready: Vec<_> = live.iter().copied().filter(|pod| !pod.is_ready()).collect();
    if unready.is_empty() && !matches!(shows, Shows::Waiting(_)) {
        return None;
    }
    cause::deadline_exceeded::of_start(scope, &unready)
}

fn serves<'a>(scope: &RevisionScope<'a>, pod: &'a Pod) -> bool {
    pod.is_ready() && node::of_pod(scope, pod).is_none()
}

/// The signs of faults that would remain if the `cause` were mended.
fn independent<'s, 'a>(
    scope: &RevisionScope<'a>,
    cause: &'s Sign<'a>,
    signs: &'s [Sign<'a>],
) -> Vec<&'s Sign<'a>> {
    if !is_present_fault(scope, cause) {
        return Vec::new();
    }
    let mut found = vec![cause];
    for sign in signs.iter().filter(|sign| is_present_fault(scope, sign)) {
        if found.len() < MOST_FAULTS && !found.iter().any(|known| is_same_fault(known, sign)) {
            found.push(sign);
        }
    }
    found.split_off(1)
}

/// True if the present state of a pod or a workload shows the sign, and it is a definite fault.
fn is_present_fault(scope: &RevisionScope<'_>, sign: &Sign<'_>) -> bool {
    if sign.read_from != ReadFrom::State || sign.is_in_grace(scope.now) {
        return false;
    }
    if sign.symptom.is_vague() || sign.symptom == Symptom::Unready {
        return false;
    }
    sign.symptom == Symptom::NodeLost || sign.pod.is_none_or(Pod::is_live)
}

/// One container has one fault, and one step that fails in two containers has one root cause.
fn is_same_fault(one: &Sign<'_>, other: &Sign<'_>) -> bool {
    let is_same_step = one.symptom == other.symptom;
    let Some((container, other_container)) = one.container.zip(other.container) else {
        return is_same_step || (one.symptom.is_of_a_run() && other.symptom.is_of_a_run());
    };
    if container == other_container {
        return true;
    }
    // Two programs crash each for its own reason. If queue-proxy cannot start either, it is the
    // node.
    let is_of_the_node =
        one.symptom == Symptom::Start && one.is_queue_proxy() != other.is_queue_proxy();
    is_same_step && (!one.symptom.is_of_a_run() || is_of_the_node)
}

/// Counts the ready pods, or takes the count of the nearest object if the dump has no pods.
fn ready_pods(scope: &RevisionScope<'_>) -> u32 {
    let tree = scope.tree;
    if !tree.pods.is_empty() || scope.has_every_pod() {
        return tree
            .pods
            .iter()
            .filter(|pod| serves(scope, pod))
            .count()
            .try_into()
            .unwrap_or(u32::MAX);
    }
    tree.replicas().map_or(0, |count| count.ready)
}

/// What a revision shows if it has no fault.
fn without_fault(scope: &RevisionScope<'_>, live: &[&Pod], ready_pods: u32) -> Shows {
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
        Shows::Proof(Proof::ReadyPods(ready_pods))
    } else if !live.is_empty()
        || wants_pods
        || (tree.revision.is_some() && !scope.reports(Status::True))
    {
        Shows::Waiting(Wait::Starting)
    } else if tree.metas().next().is_some() {
        Shows::Sound
    } else if is_awaited() {
        Shows::Waiting(Wait::Starting)
    } else {
        Shows::Unseen
    }
}

/// The signs that count, given which pods there are.
fn gather<'a>(scope: &RevisionScope<'a>, live: &[&'a Pod], ready_pods: u32) -> Vec<Sign<'a>> {
    let mut signs = workload::of_revision(scope);
    let unready = live.iter().filter(|pod| !serves(scope, pod));
    signs.extend(unready.flat_map(|pod| pod::of_live(scope, pod)));
    if ready_pods > 0 {
        add_signs_beside_ready_pods(scope, ready_pods, &mut signs);
    } else {
        add_signs_without_ready_pods(scope, live, &mut signs);
    }
    signs
}

fn add_signs_beside_ready_pods<'a>(
    scope: &RevisionScope<'a>,
    ready_pods: u32,
    signs: &mut Vec<Sign<'a>>,
) {
    let deployment = scope.tree.own_deployment();
    let is_short = deployment.is_none_or(|deployment| {
        deployment.wanted() > ready_pods || deployment.status.replicas > ready_pods
    });
    if !is_short {
        signs.retain(|sign| sign.symptom != Symptom::Deadline);
    }
    // With pods in the dump, only they can show that some replicas fail.
    let has_pods = !scope.tree.pods.is_empty();
    if !has_pods || scope.lacks_unready_pods() {
        signs.extend(events::of_the_unready(scope));
    }
    signs.extend(workload::of_the_unlisted(scope, ready_pods));
    // Ready pods disprove a stored fault of a pod. Only a Deployment disproves a refusal of more.
    signs.extend(stored::of_revision(scope).into_iter().filter(|sign| match sign.symptom {
        Symptom::NotOwned => true,
        Symptom::PodRefused | Symptom::Deadline => deployment.is_none(),
        _ => deployment.is_none() && !has_pods,
    }));
}

fn add_signs_without_ready_pods<'a>(
    scope: &RevisionScope<'a>,
    live: &[&'a Pod],
    signs: &mut Vec<Sign<'a>>,
) {
    let mut stored = stored::of_revision(scope);
    let reports_failure = !stored.is_empty();
    if live.is_empty() {
        signs.extend(events::of_removed_pods(scope, reports_failure));
    } else {
        drop_outdated(scope, live, signs, &mut stored);
        end_graces_at_deadline(signs, &stored);
    }
    if reports_failure || !scope.is_at_zero() {
        signs.extend(pod::of_the_failed(scope, live));
    }
    // A pod on a lost node stays terminating. It matters while nothing takes its place.
    let is_unreplaced =
        live.is_empty() || signs.iter().any(|sign| sign.symptom == Symptom::Unschedulable);
    if is_unreplaced && !scope.is_at_zero() {
        let leaving = scope.tree.pods.iter().filter(|pod| pod.metadata.is_deleting());
        signs.extend(leaving.filter_map(|pod| node::of_pod(scope, pod)));
    }
    merge_exits(signs, stored);
    if live.is_empty() && signs.iter().all(|sign| sign.symptom.is_vague()) {
        signs.extend(needs::first(scope).map(|obstacle| obstacle.sign));
    }
}

/// Drops the `stored` signs that the live pods and their own `signs` have overtaken.
fn drop_outdated(
    scope: &RevisionScope<'_>,
    live: &[&Pod],
    signs: &[Sign<'_>],
    stored: &mut Vec<Sign<'_>>,
) {
    let is_scheduled =
        live.iter().any(|pod| pod.status.conditions.is(ConditionType::PodScheduled, Status::True));
    let has_own_fault = signs.iter().any(|sign| {
        sign.symptom != Symptom::Deadline && !sign.is_in_grace(scope.now) && !is_bare_crash(sign)
    });
    stored.retain(|sign| match sign.symptom {
        Symptom::PodRefused => false,
        Symptom::Unschedulable => !is_scheduled && signs.is_empty(),
        Symptom::NotOwned | Symptom::Deadline => true,
        _ => !has_own_fault,
    });
}

/// Once Knative's deadline has passed, no sign may still pass by itself, whatever the time is.
fn end_graces_at_deadline<'a>(signs: &mut [Sign<'a>], stored: &[Sign<'a>]) {
    if stored.iter().chain(&*signs).any(|sign| sign.symptom == Symptom::Deadline) {
        signs.iter_mut().for_each(|sign| sign.grace = None);
    }
}

/// Adds the stored signs. A stored exit has the code and the message, and a back-off the container.
fn merge_exits<'a>(signs: &mut Vec<Sign<'a>>, stored: Vec<Sign<'a>>) {
    for mut sign in stored {
        if sign.symptom.is_of_a_run() {
            if let Some(at) = signs.iter().position(is_bare_crash) {
                let back_off = signs.remove(at);
                sign.container = back_off.container.or(sign.container);
                sign.evidence.extend(back_off.evidence.into_iter().map(Evidence::echo));
                sign.pod = back_off.pod;
                signs.retain(|sign| !is_bare_crash(sign));
            }
            if sign.is_guess && signs.iter().any(|sign| sign.symptom == Symptom::ProbeKill) {
                continue;
            }
        }
        signs.push(sign);
    }
}

/// A crash of which no more is known than that it recurs.
fn is_bare_crash(sign: &Sign<'_>) -> bool {
    sign.symptom == Symptom::Crash && sign.read_from != ReadFrom::Stored && sign.exit_code.is_none()
}
