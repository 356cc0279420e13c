//! Signs in the status of a pod that is in the dump.

use super::{Grace, ReadFrom, SETTLING, Sign, Symptom, containers, events, node};
use crate::messages::kubelet::{EVICTIONS, Eviction, Lasts, SANDBOXES};
use crate::messages::program::listening_port;
use crate::messages::registry::{self, Trouble};
use crate::model::{
    Condition, ConditionType, Event, Phase, Pod, QUEUE_PROXY, Reason, Seconds, Status,
};
use crate::rules::finding::{Evidence, labelled};
use crate::rules::scope::RevisionScope;

/// An evicted pod stays in the list for days. It matters only this long before its
/// successor's last change.
const EVICTION_MEMORY: Seconds = Seconds(300);

/// How long after one port a program may open its next.
const SECOND_PORT: Seconds = Seconds(10);

/// The port on which the program's log says that it listens, if none is the one that Knative uses.
pub fn other_port(scope: &RevisionScope<'_>, pod: &Pod) -> Option<u16> {
    let wanted = pod.spec.container(QUEUE_PROXY)?.env.user_port?;
    let name = &pod.spec.serving_container()?.name;
    let logs = [&*pod.metadata.name, ""].into_iter().flat_map(|pod| scope.tree.logs_of_pod(pod));
    let own =
        logs.filter(|log| !log.previous && (log.container == *name || log.container.is_empty()));
    let ports: Vec<_> = own.flat_map(|log| log.tail.lines()).filter_map(listening_port).collect();
    if ports.contains(&wanted) || pod.was_ready() {
        return None;
    }
    ports.last().copied()
}

/// The signs of a pod that is meant to run and is not ready.
pub fn of_live<'a>(scope: &RevisionScope<'a>, pod: &'a Pod) -> Vec<Sign<'a>> {
    if let Some(lost) = node::of_pod(scope, pod) {
        return vec![lost];
    }
    let events = scope.tree.events_of_pod(&pod.metadata.name);
    let mut signs = containers::of_pod(pod, events);
    signs.extend(unscheduled(pod, events));
    let has_run = pod.status.all_containers().any(|status| {
        let mut ends = status.state.terminated.iter().chain(&status.last_state.terminated);
        status.state.running.is_some() || ends.any(|end| !end.is_made_up())
    });
    let before_containers = signs.is_empty() && !has_run;
    let has_nameless =
        pod.status.all_containers().any(|status| status.name.is_empty() && !status.ready);
    let known: Vec<_> = signs.iter().map(|sign| sign.symptom).collect();
    signs.extend(events::of_pod(events).into_iter().filter(|sign| match sign.symptom {
        // These faults show only in Events.
        Symptom::Mount | Symptom::Sandbox => before_containers,
        Symptom::Evicted => true,
        // A table has one status for all the containers, which is that of only one of them.
        Symptom::Pull | Symptom::Config => has_nameless && !known.contains(&sign.symptom),
        _ => false,
    }));
    if signs.is_empty() {
        signs = containers::rerunning(pod, events, scope.now);
    }
    if signs.is_empty() {
        signs.extend(containers::unready(pod, events).or_else(|| containers::slow_init(pod)));
    }
    for sign in &mut signs {
        (sign.pod, sign.read_from) = (Some(pod), ReadFrom::State);
        sign.grace = grace(scope, pod, sign);
    }
    signs
}

/// How long a sign may still pass by itself.
fn grace(scope: &RevisionScope<'_>, pod: &Pod, sign: &Sign<'_>) -> Option<Grace> {
    let awaits_node = || {
        let mut events = scope.tree.events_of_pod(&pod.metadata.name).iter();
        !pod.status.nominated_node_name.is_empty()
            || events
                .any(|event| matches!(event.reason, Reason::TriggeredScaleUp | Reason::Nominated))
    };
    let born = pod.metadata.created();
    let (span, since) = match sign.symptom {
        Symptom::Mount => (SETTLING, born),
        Symptom::Sandbox if SANDBOXES.meaning(sign.message) == Some(Lasts::MayPass) => {
            (SETTLING, born)
        }
        Symptom::Pull if registry::ERRORS.meaning(sign.message) == Some(Trouble::Slow) => {
            (SETTLING, born)
        }
        Symptom::Unschedulable if awaits_node() => (scope.deadline(), born),
        Symptom::NodeLost if sign.is_guess => (SETTLING, pod.unready_since()),
        Symptom::Unready if pod.was_ready() => (SETTLING, pod.unready_since()),
        Symptom::Unready if other_port(scope, pod).is_some() => (SECOND_PORT, pod.unready_since()),
        Symptom::Unready => (scope.deadline(), pod.unready_since()),
        Symptom::Init if sign.is_guess && sign.exit_code.is_none() => (scope.deadline(), born),
        _ => return None,
    };
    Some(Grace::of(span, since))
}

/// The sign of a pod that has ended in failure.
fn of_failed<'a>(scope: &RevisionScope<'a>, pod: &'a Pod) -> Vec<Sign<'a>> {
    let status = &pod.status;
    let mut signs = if status.reason == Reason::Unset {
        containers::of_pod(pod, scope.tree.events_of_pod(&pod.metadata.name))
    } else {
        let is_disrupted = status.reason == Reason::Evicted
            || status.conditions.is(ConditionType::DisruptionTarget, Status::True);
        // Any other reason is the kubelet's refusal of a pod that the scheduler gave it.
        let has_run = status.all_containers().any(|status| status.state.terminated.is_some());
        let symptom =
            if is_disrupted || has_run { Symptom::Evicted } else { Symptom::Unschedulable };
        let value = labelled(status.reason.as_str(), &status.message);
        let evidence =
            Evidence::field(&pod.metadata, "status.message", value).at(0, pod.last_change());
        vec![Sign::new(symptom, ReadFrom::State, &status.reason, &status.message, evidence)]
    };
    signs.iter_mut().for_each(|sign| sign.pod = Some(pod));
    signs
}

fn unscheduled<'a>(pod: &'a Pod, events: &[&'a Event]) -> Option<Sign<'a>> {
    let told =
        || events::of_pod(events).into_iter().find(|sign| sign.symptom == Symptom::Unschedulable);
    let Some(condition) = pod.status.conditions.get(ConditionType::PodScheduled) else {
        let is_placed =
            !pod.spec.node_name.is_empty() || pod.status.all_containers().next().is_some();
        return if is_placed { None } else { told() };
    };
    let Condition { status: Status::False, reason, message, .. } = condition else { return None };
    let own = Sign::new(
        Symptom::Unschedulable,
        ReadFrom::State,
        reason,
        message,
        Evidence::condition(&pod.metadata, condition),
    );
    Some(if message.is_empty() { told().unwrap_or(own) } else { own })
}

/// The signs of the pods that have failed, as far as they matter to the `live` ones.
pub fn of_the_failed<'a>(scope: &RevisionScope<'a>, live: &[&Pod]) -> Vec<Sign<'a>> {
    let changes = live.iter().filter_map(|pod| pod.last_change().max(pod.metadata.created()));
    let horizon = changes.max().map(|time| time.plus(Seconds(-EVICTION_MEMORY.0)));
    let failed = scope.tree.pods.iter().filter(|pod| pod.status.phase == Phase::Failed);
    // Containers are killed when a pod is deleted, so only a reason on the pod itself counts then.
    let failed =
        failed.filter(|pod| !pod.metadata.is_deleting() || pod.status.reason == Reason::Evicted);
    let mut signs: Vec<_> = failed
        .filter(|pod| pod.last_change() >= horizon)
        .flat_map(|pod| of_failed(scope, pod))
        .collect();
    let evicted = || signs.iter().filter(|sign| sign.symptom == Symptom::Evicted);
    let Some(first) = evicted().map(|sign| sign.pod.and_then(Pod::last_change)).min() else {
        return signs;
    };
    let recurs = evicted().any(|sign| {
        EVICTIONS.meaning(sign.message) == Some(Eviction::OwnLimit)
            || (first.is_some() && sign.pod.and_then(|pod| pod.metadata.created()) >= first)
    });
    let replaced = if recurs { None } else { live.iter().map(|pod| pod.metadata.created()).max() };
    // A node that is short of something also turns the replacements away.
    signs.retain(|sign| sign.symptom != Symptom::Unschedulable);
    for sign in &mut signs {
        sign.grace = replaced.map(|since| Grace::of(scope.deadline(), since));
    }
    signs
}
