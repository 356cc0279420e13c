//! Weighs the signs of one revision: can it take a request, and what is its fault?

use super::cause;
use super::prelude::*;
use super::revision::Share;
use super::signs::{ReadFrom, Sign, Symptom, events, needs, node, pod, stored, workload};
use super::status::status_stuck_failed;

/// The most faults that are told of one revision.
const MOST_FAULTS: usize = 4;

/// Its share is left for those who know the other revisions.
pub fn judge<'a>(scope: &RevisionScope<'a>) -> RevisionFacts<'a> {
    let ready_pods = ready_pods(scope);
    let live: Vec<&Pod> = scope.tree.pods.iter().copied().filter(|pod| pod.is_live()).collect();
    let signs = gather(scope, &live, ready_pods);
    let cause = signs.iter().min_by_key(|sign| {
        // What has only timed out yields to a wait that says for what.
        let is_weak = sign.is_in_grace(scope.now) || sign.symptom.is_vague();
        (is_weak, sign.symptom, sign.is_queue_proxy(), sign.is_guess, sign.read_from)
    });
    let stuck = || status_stuck_failed::after_recovery(scope, ready_pods);
    let explain = |sign: &Sign<'a>| {
        let finding = cause::explain(scope, sign, &signs);
        let is_reported = || stored::of_revision(scope).iter().any(|it| it.symptom == sign.symptom);
        if sign.is_in_grace(scope.now) && is_reported() {
            return Finding { shows: Shows::Waiting(Wait::ReportedAsFailure), ..finding };
        }
        finding
    };
    let fault = match cause {
        Some(sign) if sign.read_from == ReadFrom::Stored => stuck().or_else(|| Some(explain(sign))),
        // More replicas on their way are no news.
        Some(sign) if ready_pods > 0 && sign.is_in_grace(scope.now) => stuck(),
        Some(sign) => Some(explain(sign)),
        None => stuck(),
    };
    let shows = without_fault(scope, &live, ready_pods);
    let is_vague = fault.as_ref().is_none_or(|fault| fault.code.rule().is_vague);
    let paused = if is_vague { cause::not_reconciled::of_paused(scope) } else { None };
    let fault = paused
        .or(fault)
        .or_else(|| cause::not_reconciled::of_revision(scope, ready_pods))
        .or_else(|| {
            let unready: Vec<_> = live.iter().copied().filter(|pod| !pod.is_ready()).collect();
            let is_awaited = matches!(shows, Shows::Waiting(_)) || !unready.is_empty();
            is_awaited.then(|| cause::deadline_exceeded::of_start(scope, &unready)).flatten()
        })
        .map(|fault| fault.about(scope.tree.name));
    let shows = match &fault {
        Some(fault) if ready_pods == 0 && !fault.is_waiting() => Shows::Broken,
        Some(_) if ready_pods == 0 => Shows::Waiting(Wait::Starting),
        _ => shows,
    };
    let others = cause.into_iter().flat_map(|cause| independent(scope, cause, &signs));
    let others =
        others.map(|sign| cause::explain(scope, sign, &signs).about(scope.tree.name)).collect();
    RevisionFacts { scope: *scope, shows, fault, others, share: Share::default() }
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
    let is_present = |sign: &Sign<'_>| {
        sign.read_from == ReadFrom::State
            && !sign.is_in_grace(scope.now)
            && !sign.symptom.is_vague()
            && sign.symptom != Symptom::Unready
            && sign.pod.is_none_or(|pod| pod.is_live() || sign.symptom == Symptom::NodeLost)
    };
    // One container has one fault, and one step that fails in two containers has one root.
    let is_same = |a: &Sign<'_>, b: &Sign<'_>| match a.container.zip(b.container) {
        Some((one, other)) => {
            let is_shared = !a.symptom.is_of_a_run()
                || (a.symptom == Symptom::Start && a.is_queue_proxy() != b.is_queue_proxy());
            one == other || (a.symptom == b.symptom && is_shared)
        }
        None => a.symptom == b.symptom || (a.symptom.is_of_a_run() && b.symptom.is_of_a_run()),
    };
    let mut found = vec![cause];
    for sign in signs.iter().filter(|it| is_present(cause) && is_present(it)) {
        if found.len() < MOST_FAULTS && !found.iter().any(|known| is_same(known, sign)) {
            found.push(sign);
        }
    }
    found.split_off(1)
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
    tree.replicas().map_or(0, |it| it.ready)
}

/// What a revision shows if it has no fault.
fn without_fault(scope: &RevisionScope<'_>, live: &[&Pod], ready_pods: u32) -> Shows {
    let tree = scope.tree;
    let wants_pods = tree.replicas().is_some_and(|it| it.wanted > 0);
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
    signs.extend(
        live.iter().filter(|pod| !serves(scope, pod)).flat_map(|pod| pod::of_live(scope, pod)),
    );
    let mut stored = stored::of_revision(scope);
    if ready_pods > 0 {
        // With pods in the dump, only they can show that some replicas fail.
        let is_short = scope
            .tree
            .own_deployment()
            .is_none_or(|it| it.wanted() > ready_pods || it.status.replicas > ready_pods);
        signs.retain(|sign| sign.symptom != Symptom::Deadline || is_short);
        if scope.tree.pods.is_empty() || scope.lacks_unready_pods() {
            signs.extend(events::of_the_unready(scope));
        }
        signs.extend(workload::of_the_unlisted(scope, ready_pods));
        // Ready pods disprove a stored fault of a pod, and only a Deployment a refusal of more.
        let (has_pods, has_deployment) =
            (!scope.tree.pods.is_empty(), scope.tree.own_deployment().is_some());
        signs.extend(stored.into_iter().filter(|sign| match sign.symptom {
            Symptom::NotOwned => true,
            Symptom::PodRefused | Symptom::Deadline => !has_deployment,
            _ => !has_deployment && !has_pods,
        }));
        return signs;
    }
    let reports_failure = !stored.is_empty();
    if live.is_empty() {
        signs.extend(events::of_the_departed(scope, reports_failure));
    } else {
        // A pod that exists and has a node shows that these two are over.
        let is_placed = live
            .iter()
            .any(|pod| pod.status.conditions.is(ConditionType::PodScheduled, Status::True));
        let has_own = signs.iter().any(|sign| {
            sign.symptom != Symptom::Deadline
                && !sign.is_in_grace(scope.now)
                && !is_bare_crash(sign)
        });
        stored.retain(|sign| match sign.symptom {
            Symptom::PodRefused => false,
            Symptom::Unschedulable => !is_placed && signs.is_empty(),
            Symptom::NotOwned | Symptom::Deadline => true,
            _ => !has_own,
        });
        // Knative's clock has run out, whatever ours says.
        if stored.iter().chain(&signs).any(|sign| sign.symptom == Symptom::Deadline) {
            signs.iter_mut().for_each(|sign| sign.grace = None);
        }
    }
    if reports_failure || !scope.is_at_zero() {
        signs.extend(pod::of_the_failed(scope, live));
    }
    // A pod on a lost node stays terminating. It matters while nothing takes its place.
    if !scope.is_at_zero()
        && (live.is_empty() || signs.iter().any(|it| it.symptom == Symptom::Unschedulable))
    {
        let leaving = scope.tree.pods.iter().filter(|pod| pod.metadata.is_deleting());
        signs.extend(leaving.filter_map(|pod| node::of_pod(scope, pod)));
    }
    merge_exits(&mut signs, stored);
    if live.is_empty() && signs.iter().all(|it| it.symptom.is_vague()) {
        signs.extend(needs::first(scope).map(|obstacle| obstacle.sign));
    }
    signs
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
                signs.retain(|it| !is_bare_crash(it));
            }
            if sign.is_guess && signs.iter().any(|it| it.symptom == Symptom::ProbeKill) {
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
