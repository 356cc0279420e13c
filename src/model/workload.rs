//! Deployments and ReplicaSets, and the objects that their pods need.

use super::{
    Condition, ConditionType, Conditions, Label, Meta, PlainStatus, Reason, Resource, Status,
    Template,
};

/// A Deployment or a DaemonSet.
pub type Deployment = Resource<DeploymentSpec, WorkloadStatus>;
pub type ReplicaSet = Resource<ReplicaSetSpec, WorkloadStatus>;

record! {
    DeploymentSpec {
        replicas: Option<u32>,
        paused: bool,
        progress_deadline_seconds: Option<u32>,
        revision_history_limit: Option<u32>,
        template: Template,
    }
}

record! {
    ReplicaSetSpec {
        replicas: Option<u32>,
    }
}

record! {
    WorkloadStatus {
        observed_generation: i64,
        #[serde(alias = "desiredNumberScheduled")]
        replicas: u32,
        #[serde(alias = "numberReady")]
        ready_replicas: u32,
        available_replicas: u32,
        updated_replicas: u32,
        conditions: Conditions,
    }
}

impl Deployment {
    pub fn wanted(&self) -> u32 {
        let is_per_node = self.metadata.kind == super::Kind::DaemonSet;
        self.spec.replicas.unwrap_or(if is_per_node { self.status.replicas } else { 1 })
    }

    /// True if all the Deployment's pods are of its current template, and none is missing.
    pub fn is_rolled_out(&self) -> bool {
        let status = &self.status;
        status.observed_generation == self.metadata.generation
            && [status.replicas, status.updated_replicas, status.ready_replicas]
                == [self.wanted(); 3]
    }

    /// The `Progressing` condition, if it says that the progress deadline has passed.
    pub fn timed_out(&self) -> Option<&Condition> {
        let stalled = self.status.conditions.with(ConditionType::Progressing, Status::False);
        stalled.filter(|condition| condition.reason == Reason::ProgressDeadlineExceeded)
    }
}

impl Meta {
    /// Whether the object is part of Knative Serving's installation.
    pub fn is_knative_itself(&self) -> bool {
        self.labels.get(Label::AppName) == Some("knative-serving")
    }
}

pub type Node = Resource<NodeSpec, PlainStatus>;

record! {
    NodeSpec {
        /// True if the node is cordoned.
        unschedulable: bool,
    }
}

record! {
    /// A kind of which only the existence matters.
    Named {
        metadata: Meta,
    }
}
