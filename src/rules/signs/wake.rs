//! The starts from zero that requests have waited for.

use crate::model::{ConditionType, Event, Pod, Reason, Request, Seconds, Status, Time};
use crate::rules::finding::Evidence;
use crate::rules::scope::RevisionScope;

/// A pod that turned ready later than this after its creation has not been starting all that time.
const LONGEST_START: Seconds = Seconds(600);

/// The start of one pod.
#[derive(Clone)]
pub struct Start {
    began: Time,
    /// When the pod turned ready, or else was last seen unready.
    until: Time,
    is_complete: bool,
    pub evidence: Evidence,
}

impl Start {
    /// The length of the start, such as `17s` or `at least 23s`.
    pub fn length(&self) -> String {
        let lead = if self.is_complete { "" } else { "at least " };
        format!("{lead}{}", self.until.since(self.began))
    }

    /// True if a request ended during the start, give or take the time that it takes to create a
    /// pod.
    fn covers(&self, request: &Request) -> bool {
        request.ended().is_some_and(|end| self.began <= end && end <= self.until)
    }
}

/// The start that a request spent its whole life waiting for, since no pod was ready.
pub fn awaited_by(scope: &RevisionScope<'_>, request: &Request) -> Option<Start> {
    let was_ready = |pod: &&Pod| pod.is_ready() && ready_at(pod) < request.ended();
    if scope.tree.pods.iter().any(was_ready) {
        return None;
    }
    let of_pods = scope.tree.pods.iter().filter_map(|pod| of_pod(scope, pod));
    let by_pod =
        scope.tree.pod_events.chunk_by(|a, b| a.involved_object.name == b.involved_object.name);
    of_pods
        .chain(by_pod.filter_map(of_events))
        .find(|start| start.covers(request) && start.until.since(start.began) <= LONGEST_START)
}

fn ready_at(pod: &Pod) -> Option<Time> {
    pod.status.conditions.with(ConditionType::Ready, Status::True)?.since()
}

fn of_pod(scope: &RevisionScope<'_>, pod: &Pod) -> Option<Start> {
    let has_restarted = pod.status.all_containers().any(|status| status.restart_count > 0);
    if !pod.is_live() || has_restarted {
        return None;
    }
    let began = pod.metadata.created()?;
    let until = ready_at(pod).or(scope.now)?;
    let state = if pod.is_ready() { "was ready at" } else { "was not ready at" };
    let value = format!("it was made at {}, and {state} {}", began.clock(), until.clock());
    let evidence = Evidence::field(&pod.metadata, "status.conditions[Ready]", value);
    Some(Start { began, until, is_complete: pod.is_ready(), evidence })
}

/// The Events of a pod that is gone show until when its readiness probe failed.
fn of_events(events: &[&Event]) -> Option<Start> {
    let began = events.iter().find(|event| event.reason == Reason::Scheduled)?.first()?;
    let stopped =
        events.iter().find(|event| event.reason == Reason::Killing).and_then(|event| event.first());
    let before_the_end = |event: &&&Event| stopped.is_none() || event.last() <= stopped;
    let probes =
        events.iter().filter(|event| event.reason == Reason::Unhealthy).filter(before_the_end);
    let last = probes.max_by_key(|event| event.last())?;
    let evidence = Evidence { since: None, ..Evidence::event(last) };
    Some(Start { began, until: last.last()?, is_complete: false, evidence })
}
