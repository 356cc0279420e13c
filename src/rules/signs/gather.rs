//! Reads every sign of one revision. None is weighed against another here.

use super::{ReadFrom, Sign, Symptom, events, needs, node, pod, stored, workload};
use crate::model::Pod;
use crate::rules::scope::RevisionScope;

/// The pods that run or are meant to, and how many pods can take a request.
pub struct Pods<'a> {
    pub live: Vec<&'a Pod>,
    pub ready: u32,
}

impl<'a> Pods<'a> {
    /// Takes the count of the nearest object if the dump has no pods.
    pub fn of(scope: &RevisionScope<'a>) -> Self {
        let tree = scope.tree;
        let ready = if tree.pods.is_empty() && !scope.has_every_pod() {
            tree.replicas().map_or(0, |count| count.ready)
        } else {
            tree.pods.iter().filter(|pod| serves(scope, pod)).count().try_into().unwrap_or(u32::MAX)
        };
        Self { live: tree.pods.iter().copied().filter(|pod| pod.is_live()).collect(), ready }
    }
}

fn serves<'a>(scope: &RevisionScope<'a>, pod: &'a Pod) -> bool {
    pod.is_ready() && node::of_pod(scope, pod).is_none()
}

pub fn all<'a>(scope: &RevisionScope<'a>, pods: &Pods<'a>) -> Vec<Sign<'a>> {
    let (stored, mut signs) = (stored::of_revision(scope), workload::of_revision(scope));
    let unready = pods.live.iter().filter(|pod| !serves(scope, pod));
    signs.extend(unready.flat_map(|pod| pod::of_live(scope, pod)));
    if pods.ready > 0 {
        // With pods in the dump, only they can show that some replicas fail.
        if scope.tree.pods.is_empty() || scope.lacks_unready_pods() {
            signs.extend(events::of_the_unready(scope));
        }
        signs.extend(workload::of_the_unlisted(scope, pods.ready));
        signs.extend(stored);
        return signs;
    }
    if pods.live.is_empty() {
        signs.extend(events::of_removed_pods(scope, !stored.is_empty()));
    } else if stored.iter().chain(&signs).any(|sign| sign.symptom == Symptom::Deadline) {
        // A grace ends with Knative's deadline, whatever the time is.
        signs.iter_mut().for_each(|sign| sign.grace = None);
    }
    if !stored.is_empty() || !scope.is_at_zero() {
        signs.extend(pod::of_the_failed(scope, &pods.live));
    }
    if !scope.is_at_zero() {
        let leaving = scope.tree.pods.iter().filter(|pod| pod.metadata.is_deleting());
        signs.extend(leaving.filter_map(|pod| node::of_pod(scope, pod)));
    }
    signs.extend(stored);
    if pods.live.is_empty() {
        let need = needs::first(scope).map(|obstacle| obstacle.sign);
        signs.extend(need.map(|sign| Sign { read_from: ReadFrom::Spec, ..sign }));
    }
    signs
}
