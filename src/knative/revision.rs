//! One pass of the Revision controller.

use super::conditions::is_foreign;
use super::percent::mangle;
use super::profile::{GivesUp, Profile};
use super::{ConditionSet, Mark, Trace};
use crate::graph::RevisionTree;
use crate::messages::knative::EXIT_LEAD;
use crate::model::ConditionType::{self, Active, ContainerHealthy, Ready, ResourcesAvailable};
use crate::model::Status::{self, False, True, Unknown};
use crate::model::{
    Autoscaler, Condition, Deployment, Kind, Pod, Reachability, Reason, Revision, RoutingState,
};

/// What the Revision controller would write.
#[derive(Debug, Clone)]
pub struct RevisionReplay {
    pub conditions: ConditionSet,
    /// The PodAutoscaler's `spec.reachability`.
    pub reachability: Reachability,
    /// False if the pass ended at an object that is not in the dump.
    pub complete: bool,
    /// A pod, and the different `Ready` that Knative would write had it read that pod first.
    pub with_other_pod: Option<(String, Mark)>,
}

/// The controller of some releases, with its settings.
#[derive(Debug, Clone, Copy)]
pub(super) struct Controller {
    pub profile: Profile,
    pub pods_always_schedulable: bool,
}

impl Controller {
    /// Knative reads one pod only: the first by name.
    pub fn reconcile(self, tree: &RevisionTree) -> Option<RevisionReplay> {
        self.reconcile_reading(tree, tree.pods.first().copied())
    }

    /// The first pod that would give another status or reason than `ready`.
    pub fn dissenting_pod(self, tree: &RevisionTree, ready: &Mark) -> Option<(String, Mark)> {
        tree.deployment.filter(|deployment| has_no_available_pod(deployment))?;
        tree.pods.iter().skip(1).find_map(|pod| {
            let replay = self.reconcile_reading(tree, Some(pod))?;
            let other = replay.conditions.get(Ready)?;
            let differs = other.status != ready.status || other.reason != ready.reason;
            differs.then(|| (pod.metadata.name.to_string(), other.clone()))
        })
    }

    fn reconcile_reading(self, tree: &RevisionTree, pod: Option<&Pod>) -> Option<RevisionReplay> {
        let revision = tree.revision?;
        let mut pass = Pass {
            profile: self.profile,
            ignores_scheduling: self.profile.can_ignore_scheduling && self.pods_always_schedulable,
            revision,
            set: ConditionSet::stored(Kind::Revision, &revision.status.conditions),
            reachability: tree
                .autoscaler
                .map(|autoscaler| autoscaler.spec.reachability.clone())
                .unwrap_or_default(),
        };
        let complete = revision.metadata.is_deleting() || pass.run(tree, pod).is_some();
        let Pass { set: conditions, reachability, .. } = pass;
        Some(RevisionReplay { conditions, reachability, complete, with_other_pod: None })
    }
}

fn has_no_available_pod(deployment: &Deployment) -> bool {
    deployment.wanted() > 0 && deployment.status.available_replicas == 0
}

struct Pass<'a> {
    profile: Profile,
    ignores_scheduling: bool,
    revision: &'a Revision,
    set: ConditionSet,
    reachability: Reachability,
}

impl Pass<'_> {
    /// Returns `None` at an object that is not in the dump.
    fn run(&mut self, tree: &RevisionTree, pod: Option<&Pod>) -> Option<()> {
        let meta = &self.revision.metadata;
        self.set.initialize();
        self.set.observe(meta, self.revision.status.observed_generation);
        if !self.revision.digests_are_resolved() {
            self.await_digests();
            return Some(());
        }

        let deployment = tree.deployment?;
        if is_foreign(&deployment.metadata, meta) {
            self.set.mark_not_owned(ResourcesAvailable, &deployment.metadata);
            return Some(());
        }
        self.read_workload(deployment, pod);

        let autoscaler = tree.autoscaler?;
        if is_foreign(&autoscaler.metadata, meta) {
            self.set.mark_not_owned(ResourcesAvailable, &autoscaler.metadata);
            return Some(());
        }
        self.reachability = self.reachability(deployment);
        self.read_autoscaler(autoscaler);
        if self.profile.reachability_comes_last {
            self.reachability = self.reachability(deployment);
        }
        Some(())
    }

    /// The registry's answer is in no dump, so a stored failure is taken to repeat.
    fn await_digests(&mut self) {
        let trace = |rule| Trace::of(rule, &self.revision.metadata, "status.containerStatuses");
        match self.set.get(ContainerHealthy).cloned() {
            Some(stored) if stored.status == False && stored.reason == Reason::ContainerMissing => {
                let trace = trace("an image tag did not resolve");
                self.set.follow(ContainerHealthy, &stored, str::to_owned, trace);
            }
            _ => {
                let trace = trace("image tags are being resolved");
                self.set.mark(ResourcesAvailable, Unknown, Reason::ResolvingDigests, "", trace);
            }
        }
    }

    fn read_workload(&mut self, deployment: &Deployment, pod: Option<&Pod>) {
        if self.profile.trusts_deployment
            || self.set.get(Active).is_none_or(|mark| mark.status == True)
        {
            self.read_deployment(deployment);
        }
        let is_refused = deployment.status.conditions.is(ConditionType::ReplicaFailure, True);
        if self.profile.refusal_comes_first && is_refused {
            return self.read_deployment(deployment);
        }
        if let Some(pod) = pod
            && has_no_available_pod(deployment)
        {
            self.read_scheduling(pod);
            self.read_containers(pod, deployment);
        }
        if self.profile.ready_replica_heals && deployment.status.ready_replicas > 0 {
            let rule = "a ready replica clears a container failure";
            let trace = Trace::of(rule, &deployment.metadata, "status.readyReplicas");
            self.set.mark_true(ContainerHealthy, trace);
        }
    }

    fn read_deployment(&mut self, deployment: &Deployment) {
        let conditions = &deployment.status.conditions;
        let trace = |type_: &ConditionType| {
            let path = format!("status.conditions[{type_}]");
            Trace::of("resources follow the Deployment", &deployment.metadata, &path)
        };
        let worst = [False, Unknown].into_iter().find_map(|status| {
            let mut matching =
                conditions.iter().filter(|condition| availability(condition) == Some(status));
            let refusal =
                matching.clone().find(|condition| condition.type_ == ConditionType::ReplicaFailure);
            let refusal = if self.profile.trusts_deployment { refusal } else { None };
            Some((status, refusal.or(matching.next_back())?))
        });
        let (status, reason, message, type_) = match worst {
            Some((status, condition)) => (
                status,
                condition.reason.clone(),
                mangle(&mangle(&condition.message)),
                &condition.type_,
            ),
            None if conditions.get(ConditionType::Progressing).is_some() => {
                (True, Reason::Unset, String::new(), &ConditionType::Progressing)
            }
            None => {
                let trusts = self.profile.trusts_deployment;
                let reason = if trusts { Reason::Deploying } else { Reason::Unset };
                (Unknown, reason, String::new(), &ConditionType::Progressing)
            }
        };
        self.set.mark(ResourcesAvailable, status, reason, &message, trace(type_));
    }

    fn read_scheduling(&mut self, pod: &Pod) {
        let unscheduled = pod.status.conditions.with(ConditionType::PodScheduled, False);
        if let Some(it) = unscheduled
            && !self.ignores_scheduling
        {
            let rule = "the first pod is not scheduled";
            let trace = Trace::of(rule, &pod.metadata, "status.conditions[PodScheduled]");
            self.set.follow(ResourcesAvailable, &it.into(), mangle, trace);
        }
    }

    fn read_containers(&mut self, pod: &Pod, deployment: &Deployment) {
        let serving = self.revision.spec.serving_container();
        let timed_out = deployment.timed_out().is_some();
        for container in &pod.status.container_statuses {
            let is_read = if self.profile.reads_all_containers {
                !container.role().is_queue_proxy()
            } else {
                serving.is_some_and(|own| own.name == container.name)
            };
            if !is_read {
                continue;
            }
            let trace = |rule, state| {
                let path = format!("status.containerStatuses[{}].{state}", container.name);
                Trace::of(rule, &pod.metadata, &path)
            };
            if let Some(exit) = &container.last_state.terminated {
                let said = match (exit.exit_code, exit.message.as_str()) {
                    (0, "") => "container exited with no error",
                    (_, message) => message,
                };
                let message = format!("{EXIT_LEAD} {said}");
                let reason = Reason::for_exit(exit.exit_code);
                let trace =
                    trace("a container of the first pod has exited", "lastState.terminated");
                return self.set.mark(ContainerHealthy, False, reason, &message, trace);
            }
            if let Some(waiting) = container.state.waiting.as_ref()
                && timed_out
            {
                let (reason, message) = (waiting.reason.clone(), mangle(&waiting.message));
                let rule = "a container of the first pod waits past the deadline";
                let trace = trace(rule, "state.waiting");
                return self.set.mark(ResourcesAvailable, False, reason, &message, trace);
            }
        }
    }

    fn read_autoscaler(&mut self, autoscaler: &Autoscaler) {
        const READY: &str = "status.conditions[Ready]";
        const SCALE: &str = "status.conditions[ScaleTargetInitialized]";
        let (profile, status, set) = (self.profile, &autoscaler.status, &mut self.set);
        let trace = |rule, path| Trace::of(rule, &autoscaler.metadata, path);
        let has_failed = set.is(ResourcesAvailable, False)
            || profile.reads_all_containers && set.is(ContainerHealthy, False);

        let Some(ready) = status.conditions.get(Ready) else {
            let trace = trace("the autoscaler has not reported yet", READY);
            set.mark(Active, Unknown, Reason::Deploying, "", trace.clone());
            if profile.trusts_deployment && !has_failed {
                set.mark(ResourcesAvailable, Unknown, Reason::Deploying, "", trace);
            }
            return;
        };
        let scaled_once = status.conditions.is(ConditionType::ScaleTargetInitialized, True);
        let has_service = !status.service_name.is_empty();
        let mark_healthy = |set: &mut ConditionSet, trace: Option<Trace>| {
            set.mark_true(ResourcesAvailable, trace.clone());
            set.mark_true(ContainerHealthy, trace);
        };

        if scaled_once && !has_failed {
            mark_healthy(set, trace("the initial scale was reached once", SCALE));
        }
        let is_early = !has_service || profile.awaits_initial_scale && !scaled_once;
        if profile.trusts_deployment && is_early && set.is(ResourcesAvailable, True) {
            let path = if has_service { SCALE } else { "status.serviceName" };
            let trace = trace("the autoscaler is still starting the revision", path);
            set.mark(ResourcesAvailable, Unknown, Reason::Deploying, "", trace);
        }
        if ready.status == False && !scaled_once && !has_failed && has_service {
            set.mark(
                ResourcesAvailable,
                False,
                Reason::ProgressDeadlineExceeded,
                "Initial scale was never achieved",
                trace("the autoscaler gave up before the initial scale", SCALE),
            );
        }
        set.follow(Active, &ready.into(), mangle, trace("activity follows the autoscaler", READY));
        if ready.status == True && !profile.trusts_deployment {
            mark_healthy(set, trace("a ready autoscaler clears every failure", READY));
        }
    }

    fn reachability(&self, deployment: &Deployment) -> Reachability {
        let set = &self.set;
        let routing = self.revision.metadata.routing_state();
        let has_failed = set.is(ResourcesAvailable, False) || set.is(ContainerHealthy, False);
        let lacks_pods = deployment.wanted() > 0 && deployment.status.ready_replicas == 0;
        let is_activating = set.get(Active).is_none_or(|mark| mark.status == Unknown);
        match (self.profile.gives_up, routing) {
            (GivesUp::WhenUnrouted, RoutingState::Reserve | RoutingState::Undecided)
                if set.is(Ready, False) || !is_activating =>
            {
                Reachability::Unreachable
            }
            (GivesUp::WhenUnrouted, _) if is_activating => Reachability::Unset,
            (GivesUp::OnAnyFailure, _) if has_failed => Reachability::Unreachable,
            (GivesUp::OnFailureWithoutPods, _) if has_failed && lacks_pods => {
                Reachability::Unreachable
            }
            (_, RoutingState::Active) => Reachability::Reachable,
            (_, RoutingState::Reserve) => Reachability::Unreachable,
            (_, RoutingState::Undecided) => Reachability::Unset,
        }
    }
}

/// What a condition of a Deployment says about `ResourcesAvailable`.
fn availability(condition: &Condition) -> Option<Status> {
    match (&condition.type_, condition.status) {
        (ConditionType::ReplicaFailure, True) => Some(False),
        (ConditionType::ReplicaFailure, False) => Some(True),
        (ConditionType::ReplicaFailure | ConditionType::Progressing, status) => Some(status),
        _ => None,
    }
}
