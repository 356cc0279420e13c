//! Signs of a fault, in one form whatever they were read from.

pub mod containers;
pub mod edits;
pub mod events;
pub mod gather;
pub mod model_failure;
pub mod needs;
pub mod node;
pub mod obstacle;
pub mod pod;
pub mod policy;
pub mod quota;
pub mod recurring;
pub mod stored;
pub mod wake;
pub mod workload;

use super::Evidence;
use crate::messages::kubelet;
use crate::messages::runtime::{self, StartFailure};
use crate::model::{Container, ContainerRole, Pod, Reason, Seconds, Time};

/// The step that fails, in the order that a revision takes them. The earliest is the cause.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symptom {
    NotOwned,
    Unresolved,
    ChildRefused,
    PodRefused,
    NodeLost,
    Unschedulable,
    Evicted,
    Mount,
    Sandbox,
    Init,
    Pull,
    Config,
    Start,
    Memory,
    ProbeKill,
    Crash,
    ExitZero,
    Unready,
    Reported,
    Deadline,
}

impl Symptom {
    /// True if the symptom says that something failed, and not what.
    pub fn is_vague(self) -> bool {
        matches!(self, Self::Reported | Self::Deadline)
    }

    /// Whether the runtime has tried to run the container.
    pub fn is_of_a_run(self) -> bool {
        matches!(self, Self::Start | Self::Memory | Self::ProbeKill | Self::Crash | Self::ExitZero)
    }
}

/// Where a sign was read, the most direct first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReadFrom {
    /// The present state of a pod, Deployment or ReplicaSet.
    State,
    /// The Events of a pod that is gone, or of its ReplicaSet.
    Events,
    /// A condition that Knative stored.
    Stored,
    /// The spec of a revision that has no pod, compared with what the namespace has.
    Spec,
}

#[derive(Debug, Clone)]
pub struct Sign<'a> {
    pub symptom: Symptom,
    pub read_from: ReadFrom,
    pub reason: Reason,
    pub message: &'a str,
    /// What Kubernetes will say, where no pod has failed yet.
    pub foreseen: Option<String>,
    pub pod: Option<&'a Pod>,
    pub container: Option<&'a str>,
    pub exit_code: Option<i64>,
    /// Whether the symptom is inferred and not stated.
    pub is_guess: bool,
    /// True if the pod may have recovered without the dump showing that.
    pub may_be_over: bool,
    /// The last time that it was seen, for a sign from Events.
    pub last_seen: Option<Time>,
    /// For a sign that may pass by itself, the time from which it counts as a fault.
    pub grace: Option<Grace>,
    pub evidence: Vec<Evidence>,
}

#[derive(Debug, Clone, Copy)]
pub struct Grace {
    pub since: Option<Time>,
    pub until: Option<Time>,
}

impl Grace {
    pub fn of(span: Seconds, since: Option<Time>) -> Self {
        Self { since, until: since.map(|since| since.plus(span)) }
    }
}

/// How long an error that often clears by itself may be the cluster catching up.
pub const SETTLING: Seconds = Seconds(30);

impl<'a> Sign<'a> {
    pub fn new(
        symptom: Symptom,
        read_from: ReadFrom,
        reason: &Reason,
        message: &'a str,
        evidence: Evidence,
    ) -> Self {
        Self {
            symptom,
            read_from,
            reason: reason.clone(),
            message: message.trim(),
            foreseen: None,
            pod: None,
            may_be_over: false,
            container: None,
            exit_code: None,
            is_guess: false,
            last_seen: None,
            grace: None,
            evidence: vec![evidence],
        }
    }

    /// The sign's grace, if that has not run out.
    pub fn running_grace(&self, now: Option<Time>) -> Option<Grace> {
        if self.is_in_grace(now) { self.grace } else { None }
    }

    pub fn is_in_grace(&self, now: Option<Time>) -> bool {
        self.grace.is_some_and(|grace| grace.until.is_none() || now <= grace.until)
    }

    /// False only if the sign is known to be about another container.
    pub fn may_concern(&self, container: Option<&str>) -> bool {
        self.container.zip(container).is_none_or(|(own, other)| own == other)
    }

    pub fn is_queue_proxy(&self) -> bool {
        self.container_role() == Some(ContainerRole::QueueProxy)
    }

    pub fn container_role(&self) -> Option<ContainerRole> {
        self.container.map(ContainerRole::of)
    }

    /// Turns the sign of a failed run into that of an init container, which has a finding of its
    /// own.
    fn in_init_container(self, is_init: bool) -> Self {
        let has_run = self.symptom.is_of_a_run();
        Self { symptom: if is_init && has_run { Symptom::Init } else { self.symptom }, ..self }
    }
}

/// What the reason of a waiting container shows.
fn waiting_symptom(reason: &Reason) -> Option<Symptom> {
    use Reason::*;
    match reason {
        ErrImagePull
        | ImagePullBackOff
        | ErrImageNeverPull
        | InvalidImageName
        | ImageInspectError
        | RegistryUnavailable
        | SignatureValidationFailed => Some(Symptom::Pull),
        CreateContainerConfigError => Some(Symptom::Config),
        CreateContainerError | RunContainerError | PostStartHookError | StartError
        | ContainerCannotRun => Some(Symptom::Start),
        _ => None,
    }
}

/// What the runtime says when it cannot run a container at all.
fn runtime_symptom(message: &str) -> Option<Symptom> {
    runtime::start_failure(message).map(|failure| match failure {
        StartFailure::OutOfMemory => Symptom::Memory,
        StartFailure::Other => Symptom::Start,
    })
}

/// What the end of a container shows, and whether that is a guess.
pub fn exit_symptom(
    code: Option<i64>,
    reason: &Reason,
    message: &str,
    spec: Option<&Container>,
) -> (Symptom, bool) {
    let has_limit = spec.is_some_and(|spec| spec.resources.limits.get("memory").is_some());
    match (reason, runtime_symptom(message), code) {
        (Reason::OOMKilled, ..) => (Symptom::Memory, false),
        (_, Some(symptom), code) if code != Some(0) => (symptom, false),
        (Reason::StartError | Reason::ContainerCannotRun, ..) => (Symptom::Start, false),
        (.., Some(137)) if has_limit => (Symptom::Memory, true),
        (.., Some(0)) => (Symptom::ExitZero, false),
        _ => (Symptom::Crash, false),
    }
}

/// Whether a message is the kubelet's complaint about a container's configuration.
fn is_about_config(message: &str) -> bool {
    kubelet::CONFIGURATION.find(message).is_some()
}
