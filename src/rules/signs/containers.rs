//! Signs in the statuses of a pod's containers.

use super::{
    ReadFrom, SETTLING, Sign, Symptom, events, exit_symptom, runtime_symptom, waiting_symptom,
};
use crate::messages::registry;
use crate::model::{
    ConditionType, Container, ContainerStatus, Event, Pod, Reason, Seconds, Terminated, Time,
};
use crate::rules::finding::{Evidence, labelled};

/// Events are rate limited, so the Event of a kill may be this much older than the run that it
/// ended.
const KILL_MEMORY: Seconds = Seconds(600);

fn field(pod: &Pod, status: &ContainerStatus, part: &str, value: String) -> Evidence {
    let is_init =
        pod.status.init_container_statuses.iter().any(|container| container.name == status.name);
    let list = if is_init { "initContainerStatuses" } else { "containerStatuses" };
    Evidence::field(&pod.metadata, format!("status.{list}[{}].{part}", status.name), value)
        .at(status.line, None)
}

/// The sign of each container that has failed or cannot start.
pub fn of_pod<'a>(pod: &'a Pod, events: &[&'a Event]) -> Vec<Sign<'a>> {
    let init = pod.status.init_container_statuses.iter().map(|status| (status, true));
    let all = init.chain(pod.status.container_statuses.iter().map(|status| (status, false)));
    let signs = all.filter(|(status, _)| !status.ready).filter_map(|(status, is_init)| {
        let sign = waiting(pod, status, events)
            .or_else(|| ended(pod, status, is_init, events))
            .or_else(|| restarted(pod, status, events))?;
        Some(Sign {
            container: status.name.filled().or(sign.container),
            ..sign.in_init_container(is_init)
        })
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
    if symptom.is_of_a_run() {
        sign.exit_code = status.last_state.terminated.as_ref().map(|end| end.exit_code);
    }
    // A back-off often says no more than that; the reason for it is in an Event.
    let detail = events::of_pod(events)
        .into_iter()
        .find(|sign| sign.symptom == symptom && sign.may_concern(status.name.filled()));
    if let Some(mut detail) = detail {
        sign.container = detail.container;
        if sign.message.is_empty()
            || (symptom == Symptom::Pull && registry::ERRORS.find(sign.message).is_none())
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
    let is_sidecar = spec.is_some_and(Container::is_native_sidecar);
    let is_done = end.exit_code == 0 && ((is_init && !is_sidecar) || !pod.is_live());
    if is_done || is_old_restart_of_proxy(pod, status, end) || end.is_made_up() {
        return None;
    }
    let (symptom, is_guess) = exit_symptom(Some(end.exit_code), &end.reason, &end.message, spec);
    let ending = match &end.reason {
        Reason::Unset => format!("exit code {}", end.exit_code),
        reason => format!("exit code {} ({reason})", end.exit_code),
    };
    let evidence = field(pod, status, part, labelled(&ending, &end.message))
        .ending_in(&end.message)
        .at(0, end.finished_at.time());
    let sign = Sign::new(symptom, ReadFrom::State, &end.reason, &end.message, evidence);
    let mut sign = Sign { exit_code: Some(end.exit_code), is_guess, ..sign };
    // The exit code of a container that the kubelet killed says nothing of the reason.
    let was_signalled = matches!(end.exit_code, 137 | 143);
    let killer = events::kills(events, status.name.filled())
        .find(|sign| was_signalled || sign.last_seen >= end.started_at.time());
    if let Some(killer) = killer
        && (matches!(symptom, Symptom::Crash | Symptom::ExitZero) || is_guess)
        && killer.last_seen.map(|time| time.plus(KILL_MEMORY)) >= end.started_at.time()
    {
        let evidence = killer.evidence.into_iter().chain(sign.evidence).collect();
        sign = Sign { exit_code: sign.exit_code, evidence, ..killer };
    }
    Some(sign)
}

/// queue-proxy is unready whenever the application is, so an old restart of it proves nothing.
fn is_old_restart_of_proxy(pod: &Pod, status: &ContainerStatus, end: &Terminated) -> bool {
    if !status.role().is_queue_proxy() || status.state.running.is_none() {
        return false;
    }
    let had_recovered =
        end.finished_at.time().map(|time| time.plus(SETTLING)) < pod.unready_since();
    had_recovered
        || pod
            .status
            .container_statuses
            .iter()
            .any(|other| !other.role().is_queue_proxy() && !other.ready)
}

/// The signs of the containers that have failed, run again, and have not made the pod ready since.
/// Where queue-proxy runs its probe, a container counts as ready as soon as it runs.
pub fn rerunning<'a>(pod: &'a Pod, events: &[&'a Event], now: Option<Time>) -> Vec<Sign<'a>> {
    let statuses = &pod.status.container_statuses;
    if !statuses.iter().any(|status| status.role().is_queue_proxy() && !status.ready) {
        return Vec::new();
    }
    let suspects = statuses.iter().filter(|status| {
        !status.role().is_queue_proxy() && may_fail_again(pod, status, now) == Some(true)
    });
    let signs = suspects.filter_map(|status| {
        Some(Sign { container: status.name.filled(), ..ended(pod, status, false, events)? })
    });
    signs.collect()
}

/// False if the pod was ready during or after the run that failed, or if this run has lasted much
/// longer than that one.
fn may_fail_again(pod: &Pod, status: &ContainerStatus, now: Option<Time>) -> Option<bool> {
    let last = status.last_state.terminated.as_ref()?;
    let (started, finished) = (last.started_at.time()?, last.finished_at.time()?);
    let restarted = status.state.running.as_ref()?.started_at.time()?;
    let length = finished.since(started);
    let has_outlived_it = now? > restarted.plus(length).plus(length).plus(SETTLING);
    Some(pod.unready_since()? <= started && !has_outlived_it)
}

/// The last exit after `start` of a user's container that has been started again.
pub fn last_run(pod: &Pod, start: Option<Time>) -> Option<Sign<'_>> {
    pod.status.container_statuses.iter().filter(|status| !status.role().is_queue_proxy()).find_map(
        |status| {
            status.last_state.terminated.as_ref().filter(|end| end.finished_at.time() >= start)?;
            let sign = ended(pod, status, false, &[])?;
            Some(Sign { pod: Some(pod), container: status.name.filled(), ..sign })
        },
    )
}

/// The sign of a container that keeps exiting, where its status does not say how.
fn restarted<'a>(
    pod: &'a Pod,
    status: &'a ContainerStatus,
    events: &[&'a Event],
) -> Option<Sign<'a>> {
    let waits_for = status.state.waiting.as_ref().map(|waiting| &waiting.reason);
    let is_down = matches!(waits_for, Some(Reason::CrashLoopBackOff | Reason::Error));
    if status.last_state.terminated.is_some() || !(is_down || status.restart_count > 0) {
        return None;
    }
    let name = status.name.filled();
    let told = events::kills(events, name).next().or_else(|| {
        events::of_pod(events)
            .into_iter()
            .find(|sign| sign.symptom.is_of_a_run() && sign.may_concern(name))
    });
    let reason = waits_for.unwrap_or(&Reason::CrashLoopBackOff);
    let own = is_down.then(|| {
        Sign::new(
            Symptom::Crash,
            ReadFrom::State,
            reason,
            "",
            field(pod, status, "state", reason.to_string()),
        )
    });
    // The words of a back-off are not the program's.
    told.map(|sign| Sign {
        message: if sign.symptom == Symptom::Crash { "" } else { sign.message },
        ..sign
    })
    .or(own)
}

/// The sign of a pod whose containers all run, and one is not ready.
pub fn unready<'a>(pod: &'a Pod, events: &[&'a Event]) -> Option<Sign<'a>> {
    let containers = &pod.status.container_statuses;
    if containers.iter().any(|status| status.state.running.is_none()) {
        return None;
    }
    let unready = pod
        .status
        .all_containers()
        .filter(|status| !status.ready && status.state.running.is_some());
    let Some(status) = unready.min_by_key(|status| status.role().is_queue_proxy()) else {
        // The pod's containers are ready, so something else holds it back.
        if containers.is_empty() {
            return None;
        }
        let held = pod.status.conditions.unmet(ConditionType::Ready)?;
        let has_gate =
            held.reason == Reason::ReadinessGatesNotReady || !pod.spec.readiness_gates.is_empty();
        // Without a gate, only the node controller marks a pod so, when its node goes silent.
        let (symptom, reason) = if has_gate {
            (Symptom::Unready, Reason::ReadinessGatesNotReady)
        } else {
            (Symptom::NodeLost, Reason::NodeNotReady)
        };
        let evidence = Evidence::condition(&pod.metadata, held);
        let sign = Sign::new(symptom, ReadFrom::State, &reason, &held.message, evidence);
        return Some(Sign { is_guess: !has_gate, ..sign });
    };
    let who = status.name.filled().map_or("a container".into(), |name| format!("`{name}`"));
    let evidence = field(pod, status, "ready", format!("{who} is running and not ready"))
        .at(0, pod.unready_since());
    let mut sign = Sign::new(Symptom::Unready, ReadFrom::State, &Reason::Unhealthy, "", evidence);
    sign.container = status.name.filled();
    let probes = events.iter().rev().filter(|event| event.reason == Reason::Unhealthy);
    if let Some(event) = probes.into_iter().find(|event| event.may_concern(sign.container)) {
        sign.message = event.text();
        sign.evidence.push(Evidence::event(event));
    }
    Some(sign)
}

/// An init container that is still at work. It is a fault only once the deadline has passed.
pub fn slow_init(pod: &Pod) -> Option<Sign<'_>> {
    let status = pod
        .status
        .init_container_statuses
        .iter()
        .find(|status| !status.ready && status.state.running.is_some())?;
    let who = status.name.filled().map_or("an init container".into(), |name| format!("`{name}`"));
    let evidence = field(pod, status, "state.running", format!("{who} is still running"));
    let sign = Sign::new(Symptom::Init, ReadFrom::State, &Reason::PodInitializing, "", evidence);
    Some(Sign { container: status.name.filled(), is_guess: true, ..sign })
}
