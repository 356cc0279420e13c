//! Signs in the status of a pod that is in the dump.

use super::{
    Grace, ReadFrom, Sign, Symptom, events, exit_symptom, runtime_symptom, waiting_symptom,
};
use crate::rules::{image_registry::Trouble, prelude::*};

/// How long a mount error or a pull timeout may be the cluster catching up.
const SETTLING: Span = Span(30);
/// Events are rate limited, so that of a kill may be this much older than the run that it ended.
const KILL_MEMORY: Span = Span(600);

/// The signs of a pod that is meant to run and is not ready.
pub fn of_live<'a>(scope: &RevisionScope<'a>, pod: &'a Pod) -> Vec<Sign<'a>> {
    let events = scope.tree.events_of_pod(&pod.metadata.name);
    let grace = |since: Option<_>, span| {
        Some(Grace { since, until: since.map(|since: Time| since.plus(span)) })
    };
    let mut signs = of_containers(pod, events);
    signs.extend(unscheduled(pod));
    // Mounts, the sandbox and an eviction under way show only in Events.
    let has_run = pod
        .status
        .all_containers()
        .any(|it| it.state.waiting.is_none() || it.last_state.terminated.is_some());
    let before_containers = signs.is_empty() && !has_run;
    signs.extend(events::of_pod(events).into_iter().filter(|sign| match sign.symptom {
        Symptom::Mount | Symptom::Sandbox => before_containers,
        symptom => symptom == Symptom::Evicted,
    }));
    if signs.is_empty() {
        signs.extend(unready(pod, events).or_else(|| slow_init(pod)));
    }
    let awaits_node = events
        .iter()
        .any(|event| matches!(event.reason, Reason::TriggeredScaleUp | Reason::Nominated));
    for sign in &mut signs {
        (sign.pod, sign.read_from) = (Some(pod), ReadFrom::State);
        sign.grace = match sign.symptom {
            Symptom::Mount => grace(pod.metadata.created(), SETTLING),
            Symptom::Pull if Trouble::of(sign.message) == Some(Trouble::Timeout) => {
                grace(pod.metadata.created(), SETTLING)
            }
            Symptom::Unschedulable if awaits_node => {
                grace(pod.metadata.created(), scope.deadline())
            }
            Symptom::Unready => grace(pod.unready_since(), scope.deadline()),
            Symptom::Init if sign.is_guess && sign.exit_code.is_none() => {
                grace(pod.metadata.created(), scope.deadline())
            }
            _ => None,
        };
    }
    signs
}

/// The sign of a pod that has ended in failure.
pub fn of_failed<'a>(scope: &RevisionScope<'a>, pod: &'a Pod) -> Vec<Sign<'a>> {
    let status = &pod.status;
    let mut signs = if status.reason == Reason::Unset {
        of_containers(pod, scope.tree.events_of_pod(&pod.metadata.name))
    } else {
        let is_disrupted = status.reason == Reason::Evicted
            || status.conditions.is(ConditionType::DisruptionTarget, Status::True);
        // Any other reason is the kubelet's refusal of a pod that the scheduler gave it.
        let has_run = status.all_containers().any(|it| it.state.terminated.is_some());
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

fn unscheduled(pod: &Pod) -> Option<Sign<'_>> {
    let condition = pod.status.conditions.with(ConditionType::PodScheduled, Status::False)?;
    let evidence = Evidence::condition(&pod.metadata, condition);
    (condition.reason != Reason::SchedulingGated).then(|| {
        Sign::new(
            Symptom::Unschedulable,
            ReadFrom::State,
            &condition.reason,
            &condition.message,
            evidence,
        )
    })
}

fn field(pod: &Pod, status: &ContainerStatus, part: &str, value: String) -> Evidence {
    let is_init = pod.status.init_container_statuses.iter().any(|it| it.name == status.name);
    let list = if is_init { "initContainerStatuses" } else { "containerStatuses" };
    Evidence::field(&pod.metadata, format!("status.{list}[{}].{part}", status.name), value)
        .at(status.line, None)
}

fn of_containers<'a>(pod: &'a Pod, events: &[&'a Event]) -> Vec<Sign<'a>> {
    let init = pod.status.init_container_statuses.iter().map(|status| (status, true));
    let all = init.chain(pod.status.container_statuses.iter().map(|status| (status, false)));
    let signs = all.filter(|(status, _)| !status.ready).filter_map(|(status, is_init)| {
        let sign = waiting(pod, status, events).or_else(|| ended(pod, status, is_init, events))?;
        Some(Sign { container: Some(&status.name), ..sign.in_init_container(is_init) })
    });
    signs.collect()
}

fn waiting<'a>(
    pod: &'a Pod,
    status: &'a ContainerStatus,
    events: &[&'a Event],
) -> Option<Sign<'a>> {
    let waiting = status.state.waiting.as_ref()?;
    let mut symptom = waiting_symptom(&waiting.reason)?;
    if runtime_symptom(&waiting.message) == Some(Symptom::Memory) {
        symptom = Symptom::Memory;
    }
    let evidence =
        field(pod, status, "state.waiting", labelled(waiting.reason.as_str(), &waiting.message));
    let mut sign = Sign::new(symptom, ReadFrom::State, &waiting.reason, &waiting.message, evidence);
    sign.exit_code = status
        .last_state
        .terminated
        .as_ref()
        .filter(|_| symptom.is_of_a_run())
        .map(|end| end.exit_code);
    // A back-off often says no more than that; the reason for it is in an Event.
    let detail = events::of_pod(events)
        .into_iter()
        .find(|it| it.symptom == symptom && it.container == Some(&status.name));
    if let Some(mut detail) = detail {
        if sign.message.is_empty()
            || (symptom == Symptom::Pull && Trouble::of(sign.message).is_none())
        {
            sign.message = detail.message;
            std::mem::swap(&mut sign.evidence, &mut detail.evidence);
        }
        sign.evidence.extend(detail.evidence.into_iter().map(Evidence::echo));
    }
    Some(sign)
}

fn ended<'a>(
    pod: &'a Pod,
    status: &'a ContainerStatus,
    is_init: bool,
    events: &[&'a Event],
) -> Option<Sign<'a>> {
    let (part, end) = match (&status.state.terminated, &status.last_state.terminated) {
        (Some(end), _) => ("state.terminated", end),
        (None, end) => ("lastState.terminated", end.as_ref()?),
    };
    let spec = pod.spec.container(&status.name);
    let is_sidecar = spec.is_some_and(|spec| spec.restart_policy == RestartPolicy::Always);
    let is_done = end.exit_code == 0 && ((is_init && !is_sidecar) || !pod.is_live());
    // queue-proxy is unready whenever the application is, so an old restart proves nothing.
    let is_old_news = status.name == QUEUE_PROXY
        && status.state.running.is_some()
        && (end.finished_at.time().map(|time| time.plus(SETTLING)) < pod.unready_since()
            || pod.status.container_statuses.iter().any(|it| it.name != QUEUE_PROXY && !it.ready));
    if is_done || is_old_news || end.reason == Reason::ContainerStatusUnknown {
        return None;
    }
    let (symptom, is_guess) = exit_symptom(Some(end.exit_code), &end.reason, &end.message, spec);
    let ending = match &end.reason {
        Reason::Unset => format!("exit code {}", end.exit_code),
        reason => format!("exit code {} ({reason})", end.exit_code),
    };
    let evidence =
        field(pod, status, part, labelled(&ending, &end.message)).at(0, end.finished_at.time());
    let sign = Sign::new(symptom, ReadFrom::State, &end.reason, &end.message, evidence);
    let mut sign = Sign { exit_code: Some(end.exit_code), is_guess, ..sign };
    // The exit code of a container that the kubelet killed says nothing of the reason.
    let was_signalled = matches!(end.exit_code, 137 | 143);
    let killer = events::kills(events, &status.name)
        .find(|it| was_signalled || it.last_seen >= end.started_at.time());
    if let Some(killer) =
        killer.filter(|_| matches!(symptom, Symptom::Crash | Symptom::ExitZero) || is_guess)
    {
        if killer.last_seen.map(|time| time.plus(KILL_MEMORY)) >= end.started_at.time() {
            let evidence = killer.evidence.into_iter().chain(sign.evidence).collect();
            sign = Sign { exit_code: sign.exit_code, evidence, ..killer };
        }
    }
    Some(sign)
}

/// A pod whose containers all run, and one is not ready.
fn unready<'a>(pod: &'a Pod, events: &[&'a Event]) -> Option<Sign<'a>> {
    let containers = &pod.status.container_statuses;
    if containers.iter().any(|it| it.state.running.is_none()) {
        return None;
    }
    let unready = pod.status.all_containers().filter(|it| !it.ready && it.state.running.is_some());
    let status = unready.min_by_key(|it| it.name == QUEUE_PROXY)?;
    let value = format!("`{}` is running and not ready", status.name);
    let evidence = field(pod, status, "ready", value).at(0, pod.unready_since());
    let mut sign = Sign::new(Symptom::Unready, ReadFrom::State, &Reason::Unhealthy, "", evidence);
    sign.container = Some(&status.name);
    let probes = events.iter().rev().filter(|event| event.reason == Reason::Unhealthy);
    if let Some(event) = probes.into_iter().find(|event| event.container() == sign.container) {
        sign.message = event.text();
        sign.evidence.push(Evidence::event(event));
    }
    Some(sign)
}

/// An init container that is still at work. It is a fault only once the deadline has passed.
fn slow_init(pod: &Pod) -> Option<Sign<'_>> {
    let status = pod
        .status
        .init_container_statuses
        .iter()
        .find(|it| !it.ready && it.state.running.is_some())?;
    let evidence =
        field(pod, status, "state.running", format!("`{}` is still running", status.name));
    let sign = Sign::new(Symptom::Init, ReadFrom::State, &Reason::PodInitializing, "", evidence);
    Some(Sign { container: Some(&status.name), is_guess: true, ..sign })
}
