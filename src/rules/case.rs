//! What a rule may look at.

use super::Kubectl;
use crate::{
    graph::{RevisionTree, ServiceTree},
    knative::progress_deadline,
    model::{Aspect, Condition, Conditions, Container, PodSpec, Span, Status, Time},
};

/// How long anything but a pod may take before the wait counts as a fault.
pub const PATIENCE: Span = Span(600);

/// One revision, in its service, at one time.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub service: &'a ServiceTree<'a>,
    pub tree: &'a RevisionTree<'a>,
    pub now: Option<Time>,
}

impl<'a> Case<'a> {
    pub fn kubectl(&self) -> Kubectl<'a> {
        Kubectl::of(self.service)
    }

    /// `revision x`, or the bare name of a workload that is not Knative's.
    pub fn subject(&self) -> String {
        let noun = if self.service.is_plain_workload { "" } else { "revision " };
        format!("{noun}{}", self.tree.name)
    }

    pub fn conditions(&self) -> Option<&'a Conditions> {
        self.tree.revision.map(|revision| &revision.status.conditions)
    }

    /// The Revision's `Ready` condition.
    pub fn reported(&self) -> Option<&'a Condition> {
        self.conditions()?.get(Aspect::Ready)
    }

    pub fn reports(&self, status: Status) -> bool {
        self.reported().is_some_and(|ready| ready.status == status)
    }

    /// Whether the autoscaler has seen enough ready pods once, if the dump says.
    pub fn reached_initial_scale(&self) -> Option<bool> {
        let reached =
            self.tree.autoscaler?.status.conditions.get(Aspect::ScaleTargetInitialized)?;
        Some(reached.status == Status::True)
    }

    pub fn deadline(&self) -> Span {
        progress_deadline(self.tree)
    }

    pub fn spec(&self) -> Option<&'a PodSpec> {
        let is_latest =
            |it: &&crate::model::Serving| it.status.latest_created_revision_name == self.tree.name;
        let template = self.service.upper().find(is_latest).map(|it| &it.spec.template.spec);
        self.tree.pod_spec().or(template.filter(|spec| !spec.containers.is_empty()))
    }

    /// The container of this name or, with no name, the only one of the user's.
    pub fn container(&self, name: Option<&str>) -> Option<&'a Container> {
        let spec = self.spec()?;
        match name {
            Some(name) => spec.container(name),
            None => {
                let own = spec.containers.iter().filter(|it| it.name != crate::model::QUEUE_PROXY);
                spec.serving_container().filter(|_| own.count() == 1)
            }
        }
    }
}

/// How long ago `time` was, for a sentence: `2m (since 10:08:51Z)`.
pub fn since(time: Option<Time>, now: Option<Time>) -> String {
    match time.zip(now) {
        Some((time, now)) if now.since(time) < Span(86_400) => {
            format!("{} (since {})", now.since(time), time.clock())
        }
        Some((time, now)) => format!("{} (since {time})", now.since(time)),
        None => "a time that the dump does not show".into(),
    }
}
