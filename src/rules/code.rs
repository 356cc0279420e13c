//! The registry of finding codes. Each code has a module of the same name, with its `RULE`.

use serde::{Deserialize, Serialize};

use crate::model::ConditionType;

/// What a code means, as `kdiag rules CODE` tells it, and how a report treats its findings.
#[derive(Debug)]
pub struct Rule {
    /// One line, for the list of rules.
    pub title: &'static str,
    pub detects: &'static str,
    /// What Knative reports in this situation.
    pub knative: &'static str,
    pub fix: &'static str,
    /// Issues and pull requests of knative/serving.
    pub upstream: &'static [u32],
    pub group: Group,
    /// The condition of a Revision or a Route that should carry the fault.
    pub surfaces_on: &'static ConditionType,
    /// Whether it says that something failed and not what.
    pub is_vague: bool,
    /// Whether Knative routes nothing to a revision with this fault, even if its pods are ready.
    pub holds_back_routing: bool,
    /// Whether failed readiness probes, which any start has, are signs of it.
    pub rests_on_readiness: bool,
    /// Whether, as a wait, it is what a fault of the platform looks like from below.
    pub waits_on_platform: bool,
    pub brief: Brief,
    /// The settings whose change can bring it about, the likeliest first.
    pub follows_from: &'static [Setting],
    /// The codes that the first release gave for this fault, which its expectation files hold.
    pub refines: &'static [Code],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Cause,
    /// About a service that is healthy today. It is never the cause.
    Advice,
    /// About Knative's status, and not about the workload.
    Status,
}

/// A part of a revision's spec.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Image,
    Command,
    Variables,
    Ports,
    Probes,
    Resources,
    Volumes,
    Account,
    Security,
    Placement,
    Scaling,
}

/// How much a short report shows of a finding that is not an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Brief {
    Summary,
    FirstNote,
    /// Its help too, which the cause's own does not replace.
    WayOut,
}

impl Rule {
    pub const CAUSE: Self = Self::of(Group::Cause);
    pub const ADVICE: Self = Self { brief: Brief::WayOut, ..Self::of(Group::Advice) };
    pub const STATUS: Self = Self::of(Group::Status);

    const fn of(group: Group) -> Self {
        Self {
            title: "",
            detects: "",
            knative: "",
            fix: "",
            upstream: &[],
            group,
            surfaces_on: &ConditionType::ResourcesAvailable,
            is_vague: false,
            holds_back_routing: false,
            rests_on_readiness: false,
            waits_on_platform: false,
            brief: Brief::Summary,
            follows_from: &[],
            refines: &[],
        }
    }
}

macro_rules! codes {
    ($($variant:ident = $text:literal in $group:ident::$module:ident,)*) => {
        /// What a finding is about.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, schemars::JsonSchema)]
        pub enum Code {
            $(#[serde(rename = $text)] $variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            pub fn rule(self) -> &'static Rule {
                match self {
                    $(Self::$variant => &super::$group::$module::RULE,)*
                }
            }
        }
    };
}

codes! {
    ImageUnresolved = "image-unresolved" in cause::image_unresolved,
    ImagePullFailed = "image-pull-failed" in cause::image_pull_failed,
    ContainerCrashed = "container-crashed" in cause::container_crashed,
    ContainerExited = "container-exited" in cause::container_exited,
    ContainerOomKilled = "container-oom-killed" in cause::container_oom_killed,
    ContainerStartFailed = "container-start-failed" in cause::container_start_failed,
    ContainerConfigInvalid = "container-config-invalid" in cause::container_config_invalid,
    InitContainerFailed = "init-container-failed" in cause::init_container_failed,
    ProbeFailed = "probe-failed" in cause::probe_failed,
    VolumeMountFailed = "volume-mount-failed" in cause::volume_mount_failed,
    PodSandboxFailed = "pod-sandbox-failed" in cause::pod_sandbox_failed,
    PodUnschedulable = "pod-unschedulable" in cause::pod_unschedulable,
    PodCreateRejected = "pod-create-rejected" in cause::pod_create_rejected,
    PodEvicted = "pod-evicted" in cause::pod_evicted,
    RevisionCreateFailed = "revision-create-failed" in cause::revision_create_failed,
    ResourceNotOwned = "resource-not-owned" in cause::resource_not_owned,
    TrafficTargetMissing = "traffic-target-missing" in cause::traffic_target_missing,
    IngressNotReady = "ingress-not-ready" in cause::ingress_not_ready,
    CertificateNotReady = "certificate-not-ready" in cause::certificate_not_ready,
    DomainNotReady = "domain-not-ready" in cause::domain_not_ready,
    PlatformDown = "platform-down" in cause::platform_down,
    NodeLost = "node-lost" in cause::node_lost,
    NotReconciled = "not-reconciled" in cause::not_reconciled,
    DeadlineExceeded = "deadline-exceeded" in cause::deadline_exceeded,
    ReportedFailure = "reported-failure" in cause::reported_failure,
    ModelDownloadFailed = "model-download-failed" in kserve::model_download_failed,
    StorageInitializerMissing = "storage-initializer-missing"
        in kserve::storage_initializer_missing,
    RuntimeNotFound = "runtime-not-found" in kserve::runtime_not_found,
    ComponentCreateFailed = "component-create-failed" in kserve::component_create_failed,
    ServiceStopped = "service-stopped" in kserve::service_stopped,
    NextStartFails = "next-start-fails" in advice::next_start_fails,
    AutoscalingBlind = "autoscaling-blind" in advice::autoscaling_blind,
    TrafficPinned = "traffic-pinned" in advice::traffic_pinned,
    StatusHidesFailure = "status-hides-failure" in status::status_hides_failure,
    StatusNotRefreshed = "status-not-refreshed" in status::status_not_refreshed,
    StatusLostCause = "status-lost-cause" in status::status_lost_cause,
    StatusStuckFailed = "status-stuck-failed" in status::status_stuck_failed,
    ServingRevisionUnreachable = "serving-revision-unreachable"
        in status::serving_revision_unreachable,
    FailedRevisionHoldsPods = "failed-revision-holds-pods" in status::failed_revision_holds_pods,
    StatusDependsOnPodOrder = "status-depends-on-pod-order"
        in status::status_depends_on_pod_order,
}

impl Code {
    /// Whether the finding is about Knative's status and not about the workload.
    pub fn is_about_status(self) -> bool {
        self.rule().group == Group::Status
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.as_str())
    }
}
