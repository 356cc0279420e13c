//! Signs in Events, which are all that is left of a pod that Knative has removed.

use super::{ReadFrom, Sign, Symptom, is_about_config, runtime_symptom};
use crate::messages::kubelet::{EVENTS, Topic, is_follow_up, is_startup_probe, without_error};
use crate::messages::registry::image_named;
use crate::model::{ConditionType, Event, Kind, Reason, Seconds, Status, Time};
use crate::rules::finding::Evidence;
use crate::rules::scope::RevisionScope;

/// Controllers that react to one scale-down write their times within this much of each other.
const SAME_MOMENT: Seconds = Seconds(5);
/// More failed probes than a normal start has.
const MANY_PROBES: u32 = 10;

fn symptom_of(event: &Event) -> Option<(Symptom, Reason)> {
    let text = event.text();
    let is_about = |topic| EVENTS.meaning(text) == Some(topic);
    Some(match &event.reason {
        Reason::FailedScheduling if !is_about(Topic::Leftover) => {
            (Symptom::Unschedulable, Reason::Unschedulable)
        }
        Reason::Evicted => (Symptom::Evicted, Reason::Evicted),
        Reason::FailedMount | Reason::FailedAttachVolume if !is_about(Topic::Leftover) => {
            (Symptom::Mount, event.reason.clone())
        }
        Reason::FailedCreatePodSandBox | Reason::NetworkNotReady => {
            (Symptom::Sandbox, event.reason.clone())
        }
        Reason::FailedPostStartHook => (Symptom::Start, Reason::PostStartHookError),
        Reason::InspectFailed => (Symptom::Pull, Reason::InvalidImageName),
        Reason::ErrImageNeverPull => (Symptom::Pull, Reason::ErrImageNeverPull),
        Reason::Failed | Reason::BackOff if is_about(Topic::Pull) => {
            (Symptom::Pull, Reason::ImagePullBackOff)
        }
        Reason::BackOff => (Symptom::Crash, Reason::CrashLoopBackOff),
        Reason::Failed if is_about_config(without_error(text)) => {
            (Symptom::Config, Reason::CreateContainerConfigError)
        }
        Reason::Failed => {
            (runtime_symptom(text).unwrap_or(Symptom::Start), Reason::RunContainerError)
        }
        Reason::Killing if is_about(Topic::ProbeKill) => (Symptom::ProbeKill, Reason::Unhealthy),
        Reason::Unhealthy if !is_about(Topic::Liveness) => (Symptom::Unready, Reason::Unhealthy),
        _ => return None,
    })
}

fn sign_of(event: &Event) -> Option<Sign<'_>> {
    if event.is_about_ephemeral_container() {
        return None;
    }
    let (symptom, reason) = symptom_of(event)?;
    let sign = Sign::new(
        symptom,
        ReadFrom::Events,
        &reason,
        without_error(event.text()),
        Evidence::event(event),
    );
    Some(Sign { container: event.container(), last_seen: event.last(), ..sign })
}

/// Whether `later` shows that the pod got past the step that `sign` is about.
fn gets_past(sign: &Sign<'_>, is_init: bool, later: &Event) -> bool {
    let has_image = matches!(later.reason, Reason::Pulled | Reason::Created | Reason::Started);
    let is_on_node = has_image || later.reason == Reason::Pulling;
    let is_same = match later.container().zip(sign.container) {
        Some((own, other)) => own == other,
        None => {
            sign.symptom != Symptom::Pull
                || image_named(later.text()) == image_named(sign.message)
                    && later.reason == Reason::Pulled
        }
    };
    let is_next = is_same && later.last() >= sign.last_seen;
    match sign.symptom {
        Symptom::Unschedulable => is_on_node || later.reason == Reason::Scheduled,
        Symptom::Mount => {
            is_on_node
                || (later.reason == Reason::FailedCreatePodSandBox && later.last() > sign.last_seen)
        }
        Symptom::Sandbox => is_on_node && later.last() >= sign.last_seen,
        Symptom::Evicted => false,
        _ if is_init && is_on_node && !later.is_about_init_container() => {
            later.last() >= sign.last_seen
        }
        Symptom::Pull => has_image && is_next,
        Symptom::Config | Symptom::Start if sign.reason != Reason::PostStartHookError => {
            later.reason == Reason::Started && is_next
        }
        _ => false,
    }
}

/// The signs in one pod's Events that no later Event has overtaken, the most useful first.
pub fn of_pod<'a>(events: &[&'a Event]) -> Vec<Sign<'a>> {
    // Kubernetes merges the Events of a pod, so a real one has far fewer.
    let events = &events[events.len().saturating_sub(200)..];
    let mut signs: Vec<_> = (events.iter().rev())
        .filter_map(|event| {
            let (sign, is_init) = (sign_of(event)?, event.is_about_init_container());
            let is_over = events.iter().any(|later| gets_past(&sign, is_init, later));
            (!is_over).then(|| with_probe_result(sign, events).in_init_container(is_init))
        })
        .collect();
    signs.sort_by_key(|sign| {
        (sign.symptom, !sign.message.contains(' '), is_follow_up(sign.message))
    });
    signs
}

/// The times that the kubelet killed `container` for a probe or a hook, newest first.
pub fn kills<'a>(events: &[&'a Event], container: Option<&str>) -> impl Iterator<Item = Sign<'a>> {
    let own = events.iter().rev().filter(move |event| event.may_concern(container));
    let kills =
        own.filter(|event| matches!(event.reason, Reason::Killing | Reason::FailedPostStartHook));
    kills.filter_map(|event| sign_of(event)).map(|sign| with_probe_result(sign, events))
}

/// Replaces the message of a kill with what the failed probe saw.
fn with_probe_result<'a>(mut sign: Sign<'a>, events: &[&'a Event]) -> Sign<'a> {
    if sign.symptom == Symptom::ProbeKill {
        let lead = if is_startup_probe(sign.message) { Topic::Startup } else { Topic::Liveness };
        let mut results = events.iter().rev().filter(|event| event.reason == Reason::Unhealthy);
        if let Some(event) = results.find(|event| {
            event.may_concern(sign.container) && EVENTS.meaning(event.text()) == Some(lead)
        }) {
            sign.message = event.text();
            sign.evidence.insert(0, Evidence::event(event));
        }
    }
    sign
}

/// The signs of a revision with no live pod: those of its newest pod, and later refusals of new
/// ones.
pub fn of_removed_pods<'a>(scope: &RevisionScope<'a>, reports_failure: bool) -> Vec<Sign<'a>> {
    let pods = by_pod(scope);
    let born = |events: &&[&Event]| events.iter().filter_map(|event| event.first()).min();
    let newest = pods.clone().max_by_key(born).unwrap_or_default();
    let mut signs = of_pod(newest);
    // Probes also fail while a healthy pod starts and stops.
    let persists = stopped(newest).is_none()
        && scope.tree.metas().next().is_none()
        && newest
            .iter()
            .any(|event| event.reason == Reason::Unhealthy && event.times_seen() >= MANY_PROBES);
    signs.retain(|sign| reports_failure || persists || sign.symptom != Symptom::Unready);

    signs.extend(last_refusal(scope).filter(|sign| sign.last_seen >= born(&newest)));
    if stopped(newest).is_none() && is_reported_ready_without_count(scope) {
        for sign in &mut signs {
            sign.may_be_over = sign.symptom.is_of_a_run() || sign.symptom == Symptom::Unready;
        }
    }
    if !reports_failure && !signs.is_empty() {
        let healthy = pods
            .filter(|events| of_pod(events).iter().all(|sign| sign.symptom == Symptom::Unready));
        let last_healthy_stop = healthy.filter_map(stopped).max();
        let own_stop = stopped(newest);
        signs.retain(|sign| {
            // A container that ran on for a minute after its last restart, until it was stopped.
            let ran_on = matches!(sign.symptom, Symptom::Crash | Symptom::ProbeKill)
                && scope.tree.own_deployment().is_none()
                && own_stop > sign.last_seen.map(|time| time.plus(Seconds(60)));
            !(ran_on
                || sign.last_seen.is_some_and(|seen| last_healthy_stop >= Some(seen))
                || served_to_the_end(scope, sign.last_seen))
        });
    }
    signs
}

/// True if the service reports that it is ready, and the dump has no count of the revision's pods.
/// A pod that was not stopped may then still exist, and be well.
fn is_reported_ready_without_count(scope: &RevisionScope<'_>) -> bool {
    let is_counted = scope.tree.deployment.is_some()
        || !scope.tree.replica_sets.is_empty()
        || !scope.tree.pods.is_empty()
        || scope.tree.revision.is_some_and(|pod| pod.status.actual_replicas.is_some());
    !is_counted
        && scope
            .service
            .upper()
            .any(|object| object.status.conditions.is(ConditionType::Ready, Status::True))
}

/// The last attempt to create a pod, if it failed.
pub fn last_refusal<'a>(scope: &RevisionScope<'a>) -> Option<Sign<'a>> {
    let mut newest_first = scope.tree.events_about(Kind::ReplicaSet).rev();
    let attempt = newest_first
        .find(|event| matches!(event.reason, Reason::FailedCreate | Reason::SuccessfulCreate));
    let event = attempt.filter(|event| event.reason == Reason::FailedCreate)?;
    let evidence = Evidence::event(event);
    let sign =
        Sign::new(Symptom::PodRefused, ReadFrom::Events, &event.reason, event.text(), evidence);
    Some(Sign { last_seen: event.last(), ..sign })
}

/// The signs of the replicas that a Deployment lacks, for a dump with Events and no pods.
pub fn of_the_unready<'a>(scope: &RevisionScope<'a>) -> Vec<Sign<'a>> {
    let deployment = scope
        .tree
        .own_deployment()
        .filter(|deployment| deployment.status.replicas > deployment.status.ready_replicas);
    let Some(short) = deployment.and_then(|deployment| {
        deployment.status.conditions.with(ConditionType::Available, Status::False)
    }) else {
        return Vec::new();
    };
    let signs = by_pod(scope)
        .filter(|events| {
            stopped(events).is_none()
                && events.iter().all(|event| scope.tree.pod(&event.involved_object.name).is_none())
        })
        .flat_map(of_pod);
    signs
        .filter(|sign| sign.symptom != Symptom::Unready && sign.last_seen >= short.since())
        .collect()
}

/// The last eviction of any of the revision's pods.
pub fn last_eviction<'a>(scope: &RevisionScope<'a>) -> Option<Sign<'a>> {
    let evictions = scope.tree.pod_events.iter().filter(|event| event.reason == Reason::Evicted);
    sign_of(evictions.max_by_key(|event| event.last())?)
}

fn by_pod<'a>(scope: &RevisionScope<'a>) -> impl Iterator<Item = &'a [&'a Event]> + Clone {
    scope.tree.pod_events.chunk_by(|a, b| a.involved_object.name == b.involved_object.name)
}

/// When the kubelet stopped the pod's running containers.
fn stopped(events: &[&Event]) -> Option<Time> {
    let stops = events.iter().filter(|it| {
        it.reason == Reason::Killing && EVENTS.meaning(it.text()) == Some(Topic::Stop)
    });
    stops.filter_map(|event| event.last()).max()
}

/// Whether the revision had ready pods when it was scaled to zero, whatever happened at `trouble`.
///
/// A Deployment is `Available` at zero too, but one that had no ready pod becomes so only with the
/// scale-down. The same holds for the Revision's `Ready`.
pub fn served_to_the_end(scope: &RevisionScope<'_>, trouble: Option<Time>) -> bool {
    let mut deletions = scope.tree.events_about(Kind::ReplicaSet).rev();
    let deleted =
        deletions.find(|event| event.reason == Reason::SuccessfulDelete).and_then(Event::last);
    let autoscaler = scope
        .tree
        .autoscaler
        .map(|autoscaler| &autoscaler.status.conditions)
        .or(scope.conditions());
    let idle = autoscaler
        .and_then(|conditions| conditions.with(ConditionType::Active, Status::False)?.since());
    // A deletion from before the trouble is that of an earlier pod.
    let scaled_down = deleted.filter(|time| Some(time.plus(SAME_MOMENT)) >= trouble).or(idle);
    let ready = scope
        .reported()
        .filter(|condition| condition.status == Status::True)
        .and_then(|condition| condition.since());
    let good_since = match scope
        .tree
        .own_deployment()
        .and_then(|deployment| deployment.status.conditions.get(ConditionType::Available))
    {
        Some(available) if available.status == Status::True => available.since(),
        Some(_) => None,
        None if ready >= trouble => ready,
        None => None,
    };
    good_since.is_some_and(|since| {
        scaled_down
            .map_or(Some(since) > trouble && ready > trouble, |end| since.plus(SAME_MOMENT) < end)
    })
}
