//! Status conditions, and the types and reasons that kdiag tells apart.

use std::fmt;
use std::ops::Deref;

use serde::de::Error;
use serde::{Deserialize, Serialize};

use super::macros::is_default;
use super::{Stamp, Text, Time};

/// The three values of a condition's `status`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, schemars::JsonSchema)]
pub enum Status {
    True,
    False,
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl<'de> Deserialize<'de> for Status {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::text::scalar(from, |text| match text {
            "True" | "true" | "TRUE" => Some(Self::True),
            "False" | "false" | "FALSE" => Some(Self::False),
            "Unknown" | "unknown" => Some(Self::Unknown),
            _ => None,
        })?
        .ok_or_else(|| Error::custom("a condition's status is not True, False or Unknown"))
    }
}

open_enum! {
    /// A condition's `type`.
    ConditionType {
        Accepted, Ready, ConfigurationsReady, RoutesReady, AllTrafficAssigned, IngressReady,
        CertificateProvisioned, ResourcesAvailable, ContainerHealthy, Active,
        ScaleTargetInitialized, SKSReady, Available, Progressing, ReplicaFailure, PodScheduled,
        DisruptionTarget, ContainersReady, ScalingActive, LoadBalancerReady, NetworkConfigured,
        DomainClaimed, ReferenceResolved, Addressable,
        LatestDeploymentReady, Stopped,
    }
}

open_enum! {
    /// The `reason` of a condition, a container state, a pod or an Event.
    Reason {
        // Knative
        CertificateNotOwned, CertificateNotReady, CertificateProvisionFailed, ConfigurationMissing,
        ContainerMissing, CreationFailed, Deploying, DomainConflict, HTTPDowngrade,
        IngressNotConfigured, InternalError, LatestCreatedFailed, LatestReadyFailed,
        NewObservedGenFailure, NoTraffic, NotOwned, OutOfDate, Queued, ReconcileIngressFailed,
        ResolvingDigests, RevisionFailed, RevisionMissing, RevisionNameTaken, RevisionNotOwned,
        RolloutInProgress, TrafficNotMigrated, Uninitialized, DomainAlreadyClaimed, ErrorConfig,
        EndpointsNotReady, HTTPRouteNotReady, GatewayDoesNotExist, ReconcileVirtualServiceFailed,
        // Controllers and the scheduler
        FailedCreate, FailedScheduling, Nominated, ProgressDeadlineExceeded, Scheduled,
        SchedulingGated, SuccessfulCreate, SuccessfulDelete, TriggeredScaleUp, Unschedulable,
        NodeLost, NodeNotReady, Preempted, Unavailable, ReadinessGatesNotReady, ScalingDisabled,
        // KServe
        InvalidPredictorSpec, MinimumReplicasUnavailable, ModelLoadFailed, NoSupportingRuntime,
        ReconcileFailed, RuntimeDisabled, RuntimeNotRecognized, ServerlessModeRejected, Stopped,
        VirtualServiceCRDNotFound, InvalidGPUAllocation,
        // The kubelet
        BackOff, ContainerCannotRun, ContainerCreating, ContainerStatusUnknown, CrashLoopBackOff,
        CreateContainerConfigError, CreateContainerError, Created, ErrImageNeverPull, ErrImagePull,
        Evicted, Failed, FailedAttachVolume, FailedCreatePodSandBox, FailedMount,
        FailedPostStartHook, FailedPreStopHook, ImageInspectError, ImagePullBackOff, InspectFailed,
        InvalidImageName, Killing, NetworkNotReady, OOMKilled, PodInitializing, PostStartHookError,
        Pulled, Pulling, RegistryUnavailable, RunContainerError, SignatureValidationFailed,
        StartError, Started, Unhealthy, Error, FailedToRetrieveImagePullSecret, Unknown,
    }
}

impl Reason {
    /// Knative's reason for a container that ended with `code`.
    pub fn for_exit(code: i64) -> Self {
        Self::Other(format!("ExitCode{code}").into())
    }

    /// The code in an `ExitCode<N>` reason.
    pub fn exit_code(&self) -> Option<i64> {
        self.as_str().strip_prefix("ExitCode")?.parse().ok()
    }
}

/// One entry of `status.conditions`. One without a type or a status is damage, so both are
/// required.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", expecting = "a condition")]
pub struct Condition {
    #[serde(rename = "type")]
    pub type_: ConditionType,
    pub status: Status,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Reason,
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_transition_time: Stamp,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_update_time: Stamp,
    /// The line in the dump, or 0 if it was not found.
    #[serde(skip)]
    pub line: u32,
    /// Set if this is an InferenceService's condition about one component, such as
    /// `PredictorReady`.
    #[serde(skip)]
    pub of_component: Option<super::Part>,
}

impl Condition {
    pub fn since(&self) -> Option<Time> {
        self.last_transition_time.time()
    }
}

/// An object's `status.conditions`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
pub struct Conditions(pub Box<[Condition]>);

impl Conditions {
    pub fn get(&self, type_: ConditionType) -> Option<&Condition> {
        self.iter().find(|condition| condition.type_ == type_)
    }

    /// The condition of this type, if it has this status.
    pub fn with(&self, type_: ConditionType, status: Status) -> Option<&Condition> {
        self.get(type_).filter(|condition| condition.status == status)
    }

    pub fn is(&self, type_: ConditionType, status: Status) -> bool {
        self.with(type_, status).is_some()
    }

    /// The condition of this type, if it is False or Unknown.
    pub fn unmet(&self, type_: ConditionType) -> Option<&Condition> {
        self.get(type_).filter(|condition| condition.status != Status::True)
    }
}

impl Deref for Conditions {
    type Target = [Condition];

    fn deref(&self) -> &[Condition] {
        &self.0
    }
}
