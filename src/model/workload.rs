//! Deployments, ReplicaSets and Knative's own settings.

use super::{
    Condition, ConditionType, Conditions, Meta, Reason, Resource, Status, Tag, Template, Text,
};

pub type Deployment = Resource<DeploymentSpec, WorkloadStatus>;
pub type ReplicaSet = Resource<ReplicaSetSpec, WorkloadStatus>;

record! {
    DeploymentSpec {
        replicas: Option<u32>,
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
        replicas: u32,
        ready_replicas: u32,
        available_replicas: u32,
        conditions: Conditions,
    }
}

impl Deployment {
    pub fn wanted(&self) -> u32 {
        self.spec.replicas.unwrap_or(1)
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
        self.labels.get(Tag::AppName) == Some("knative-serving")
    }
}

record! {
    /// Knative's `config-deployment` ConfigMap. No other ConfigMap is kept.
    Settings {
        metadata: Meta,
        data: SettingsData,
    }
}

impl Settings {
    pub const NAME: &str = "config-deployment";

    pub fn pods_always_schedulable(&self) -> bool {
        self.data.always_schedulable.eq_ignore_ascii_case("true")
    }
}

record! {
    SettingsData {
        #[serde(rename = "pod-is-always-schedulable")]
        always_schedulable: Text,
    }
}
