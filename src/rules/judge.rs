//! Weighs the signs of one revision: can it take a request, and what is its one fault?

use super::{
    Readiness, Verdict, cause,
    prelude::*,
    signs::{ReadFrom, Sign, Symptom, events, pod, stored, workload},
    status::status_stuck_failed,
};

/// An evicted pod stays in the list for days. It matters only this long before its
/// successor's last change.
const EVICTION_MEMORY: Span = Span(300);

pub fn judge(scope: &RevisionScope<'_>) -> Verdict {
    let ready_pods = ready_pods(scope);
    let live: Vec<&Pod> = scope.tree.pods.iter().copied().filter(|pod| pod.is_live()).collect();
    let signs = gather(scope, &live, ready_pods);
    let cause = signs.iter().min_by_key(|sign| {
        // What has only timed out yields to a wait that says for what.
        let is_weak = sign.is_in_grace(scope.now) || sign.symptom.is_vague();
        (is_weak, sign.symptom, sign.is_queue_proxy(), sign.is_guess, sign.read_from)
    });
    let stuck = || status_stuck_failed::after_recovery(scope, ready_pods);
    let fault = match cause {
        Some(sign) if sign.read_from == ReadFrom::Stored => {
            stuck().or_else(|| Some(cause::explain(scope, sign, &signs)))
        }
        // More replicas on their way are no news.
        Some(sign) if ready_pods > 0 && sign.is_in_grace(scope.now) => stuck(),
        Some(sign) => Some(cause::explain(scope, sign, &signs)),
        None => stuck(),
    };
    let readiness = readiness(scope, &live, ready_pods);
    let fault = fault
        .or_else(|| cause::not_reconciled::of_revision(scope, ready_pods))
        .or_else(|| {
            (readiness == Readiness::Starting)
                .then(|| cause::deadline_exceeded::of_start(scope, &live))
                .flatten()
        })
        .map(|fault| fault.about(scope.tree.name));
    let readiness = match &fault {
        Some(fault) if ready_pods == 0 && !fault.is_waiting() => Readiness::Down,
        Some(_) if ready_pods == 0 => Readiness::Starting,
        _ => readiness,
    };
    Verdict { readiness, ready_pods, fault }
}

/// Counts the ready pods, or takes the count of the nearest object if the dump has no pods.
fn ready_pods(scope: &RevisionScope<'_>) -> u32 {
    let tree = scope.tree;
    if !tree.pods.is_empty() {
        return tree
            .pods
            .iter()
            .filter(|pod| pod.is_ready())
            .count()
            .try_into()
            .unwrap_or(u32::MAX);
    }
    let of_replica_sets =
        tree.replica_sets.iter().map(|it| it.status.ready_replicas).reduce(u32::saturating_add);
    let of_revision = tree.revision.and_then(|it| it.status.actual_replicas);
    tree.own_deployment()
        .map(|it| it.status.ready_replicas)
        .or(of_replica_sets)
        .or(of_revision)
        .unwrap_or(0)
}

/// The readiness of a revision that has no fault.
fn readiness(scope: &RevisionScope<'_>, live: &[&Pod], ready_pods: u32) -> Readiness {
    let tree = scope.tree;
    let wants_pods = match tree.own_deployment() {
        Some(deployment) => deployment.wanted() > 0,
        None => tree.replica_sets.iter().any(|it| it.spec.replicas != Some(0)),
    };
    let is_awaited = || {
        let is_newest = |it: &Serving| {
            let status = &it.status;
            status.latest_created_revision_name == tree.name
                && status.latest_ready_revision_name != tree.name
                && status.conditions.unmet(ConditionType::Ready).is_some()
        };
        scope.service.upper().any(is_newest)
            || stored::mentions_above(scope).any(|(.., said)| said == RevisionMention::NotYetReady)
    };
    if ready_pods > 0 {
        Readiness::Serving
    } else if !live.is_empty()
        || wants_pods
        || (tree.revision.is_some() && !scope.reports(Status::True))
    {
        Readiness::Starting
    } else if tree.metas().next().is_some() {
        Readiness::Idle
    } else if is_awaited() {
        Readiness::Starting
    } else {
        Readiness::Unseen
    }
}

/// The signs that count, given which pods there are.
fn gather<'a>(scope: &RevisionScope<'a>, live: &[&'a Pod], ready_pods: u32) -> Vec<Sign<'a>> {
    let mut signs = workload::of_revision(scope);
    signs
        .extend(live.iter().filter(|pod| !pod.is_ready()).flat_map(|pod| pod::of_live(scope, pod)));
    let mut stored = stored::of_revision(scope);
    if ready_pods > 0 {
        // With pods in the dump, only they can show that some replicas fail.
        let is_short = scope
            .tree
            .own_deployment()
            .is_none_or(|it| it.wanted() > ready_pods || it.status.replicas > ready_pods);
        signs.retain(|sign| sign.symptom != Symptom::Deadline || is_short);
        if scope.tree.pods.is_empty() {
            signs.extend(events::of_the_unready(scope));
        }
        let is_unchecked = scope.tree.pods.is_empty() && scope.tree.own_deployment().is_none();
        signs.extend(
            stored.into_iter().filter(|sign| is_unchecked || sign.symptom == Symptom::NotOwned),
        );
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
        let has_own = signs
            .iter()
            .any(|sign| sign.symptom != Symptom::Deadline && !sign.is_in_grace(scope.now));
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
    signs.extend(failed_pods(scope, live, reports_failure));
    merge_exits(&mut signs, stored);
    signs
}

fn failed_pods<'a>(
    scope: &RevisionScope<'a>,
    live: &[&Pod],
    reports_failure: bool,
) -> Vec<Sign<'a>> {
    let is_idle = scope.is_at_zero();
    if is_idle && !reports_failure {
        return Vec::new();
    }
    let changes = live.iter().filter_map(|pod| pod.last_change().max(pod.metadata.created()));
    let horizon = changes.max().map(|time| time.plus(Span(-EVICTION_MEMORY.0)));
    let failed = scope.tree.pods.iter().filter(|pod| pod.status.phase == Phase::Failed);
    // Containers are killed when a pod is deleted, so only a reason on the pod itself counts then.
    let failed =
        failed.filter(|pod| !pod.metadata.is_deleting() || pod.status.reason == Reason::Evicted);
    failed
        .filter(|pod| pod.last_change() >= horizon)
        .flat_map(|pod| pod::of_failed(scope, pod))
        .collect()
}

/// Adds the stored signs. A stored exit has the code and the message, and a back-off the container.
fn merge_exits<'a>(signs: &mut Vec<Sign<'a>>, stored: Vec<Sign<'a>>) {
    for mut sign in stored {
        if sign.symptom.is_of_a_run() {
            if let Some(at) = signs
                .iter()
                .position(|it| it.symptom == Symptom::Crash && it.read_from == ReadFrom::Events)
            {
                let back_off = signs.remove(at);
                sign.container = back_off.container.or(sign.container);
                sign.evidence.extend(back_off.evidence.into_iter().map(Evidence::echo));
                signs.retain(|it| it.symptom != Symptom::Crash || it.read_from != ReadFrom::Events);
            }
            if sign.is_guess && signs.iter().any(|it| it.symptom == Symptom::ProbeKill) {
                continue;
            }
        }
        signs.push(sign);
    }
}
