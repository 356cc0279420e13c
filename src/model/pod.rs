//! Pods and the state of their containers.

use super::{
    ConditionType, Conditions, ContainerRole, PodSpec, Reason, Resource, Stamp, Status, Text, Time,
};

pub type Pod = Resource<PodSpec, PodStatus>;

open_enum! {
    Phase { Pending, Running, Succeeded, Failed }
}

record! {
    PodStatus {
        phase: Phase,
        reason: Reason,
        message: Text,
        nominated_node_name: Text,
        #[serde(rename = "podIP")]
        pod_ip: Text,
        conditions: Conditions,
        init_container_statuses: Box<[ContainerStatus]>,
        container_statuses: Box<[ContainerStatus]>,
    }
}

record! {
    ContainerStatus {
        name: Text,
        ready: bool,
        restart_count: u32,
        state: ContainerState,
        last_state: ContainerState,
        /// The line in the dump, or 0 if it was not found.
        #[serde(skip)]
        line: u32,
    }
}

record! {
    ContainerState {
        waiting: Option<Box<Waiting>>,
        running: Option<Running>,
        terminated: Option<Box<Terminated>>,
    }
}

record! {
    Waiting {
        reason: Reason,
        message: Text,
    }
}

record! {
    Running {
        started_at: Stamp,
    }
}

record! {
    Terminated {
        exit_code: i64,
        reason: Reason,
        message: Text,
        started_at: Stamp,
        finished_at: Stamp,
    }
}

impl Terminated {
    /// True if the runtime lost track of the container, as in a reboot, and made up this exit.
    pub fn is_made_up(&self) -> bool {
        matches!(self.reason, Reason::ContainerStatusUnknown | Reason::Unknown)
    }
}

impl ContainerState {
    fn stamps(&self) -> impl Iterator<Item = Stamp> {
        let ended = self.terminated.iter().flat_map(|end| [end.started_at, end.finished_at]);
        self.running.iter().map(|run| run.started_at).chain(ended)
    }
}

impl PodStatus {
    /// Init containers, then the others. Ephemeral containers are not read.
    pub fn all_containers(&self) -> impl Iterator<Item = &ContainerStatus> {
        self.init_container_statuses.iter().chain(&self.container_statuses)
    }

    pub(super) fn container_stamps(&self) -> impl Iterator<Item = Stamp> {
        self.all_containers().flat_map(|each| each.state.stamps().chain(each.last_state.stamps()))
    }
}

impl Pod {
    /// Whether the pod runs or is meant to: it is not being deleted and has not ended.
    pub fn is_live(&self) -> bool {
        !self.metadata.is_deleting()
            && !matches!(self.status.phase, Phase::Failed | Phase::Succeeded)
    }

    pub fn is_ready(&self) -> bool {
        self.is_live()
            && match self.status.conditions.get(ConditionType::Ready) {
                Some(ready) => ready.status == Status::True,
                None => self.containers_are_ready(),
            }
    }

    pub fn containers_are_ready(&self) -> bool {
        let containers = &self.status.container_statuses;
        !containers.is_empty() && containers.iter().all(|container| container.ready)
    }

    /// When the pod was created or, if it was ready once, when it stopped being so.
    pub fn unready_since(&self) -> Option<Time> {
        let lost =
            self.status.conditions.unmet(ConditionType::Ready).and_then(|ready| ready.since());
        lost.max(self.metadata.created())
    }

    /// True if the pod was ready once. That shows in `Ready` having turned False well after the pod
    /// got its node.
    pub fn was_ready(&self) -> bool {
        let since = |type_| self.status.conditions.get(type_)?.since();
        let placed = since(ConditionType::PodScheduled).max(self.metadata.created());
        let starts = self
            .status
            .container_statuses
            .iter()
            .flat_map(|status| status.state.stamps().chain(status.last_state.stamps()));
        let started = starts.filter_map(Stamp::time).min();
        let lost = since(ConditionType::Ready);
        started.is_some()
            && lost > started
            && lost > placed.map(|time| time.plus(super::Seconds(5)))
    }

    /// The last time that the pod's status records.
    pub fn last_change(&self) -> Option<Time> {
        let conditions = self.status.conditions.iter().map(|each| each.last_transition_time);
        conditions.chain(self.status.container_stamps()).filter_map(Stamp::time).max()
    }
}

impl ContainerStatus {
    pub fn role(&self) -> ContainerRole {
        ContainerRole::of(&self.name)
    }
}
