//! From linked objects to findings, and to a service's state.
//!
//! `signs` and `requests` read the evidence into one form each, and `facts` works out what several
//! sources need of it. Four steps then lead to a state: `observe`, `select`, `set_aside` and
//! `decide`. `cause`, `advice` and `status` have one file per finding code.

mod advice;
mod cause;
mod decide;
mod facts;
mod finding;
mod observation;
mod observe;
mod reads;
mod requests;
mod scope;
mod select;
mod set_aside;
mod signs;
mod status;
mod traffic_move;

use serde::{Deserialize, Serialize};

pub use self::decide::judgement::Judgement;
pub use self::decide::state::State;
pub use self::decide::summary::{in_words, summary};
pub use self::decide::{path, ranked};
pub use self::facts::{Facts, Platform, calls};
pub use self::finding::health::{Health, Hold, KSERVE_SETTLES, Wait};
pub use self::finding::link::{Hop, Link, LinkState};
pub use self::finding::rule::{Brief, Group, Rule, Setting};
pub use self::finding::{Confidence, Evidence, Finding, Help, Problem, Severity, count, labelled};
pub use self::observation::entry::{Entry, Fate, Source};
pub use self::observation::revision::{Objection, RevisionFacts, SignEntry};
pub use self::observation::{Impact, Traffic};
pub use self::observe::Observed;
pub use self::reads::{Filter, PARTS, Place, READS, Read, When};
pub use self::requests::outcome::{
    RequestOutcome, duration, has_failed_request, needs_program_logs, what_it_got,
};
pub use self::requests::tally::{MEMORY, RequestCounts};
pub use self::scope::kubectl::{Kubectl, Reach};
pub use self::scope::{ClusterScope, RevisionScope};
pub use self::select::Focus;
pub use self::traffic_move::TrafficTarget;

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
                    $(Self::$variant => &$group::$module::RULE,)*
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
    NetworkBlocked = "network-blocked" in cause::network_blocked,
    RequestsFailing = "requests-failing" in cause::requests_failing,
    ApplyRejected = "apply-rejected" in cause::apply_rejected,
    NotReconciled = "not-reconciled" in cause::not_reconciled,
    DeadlineExceeded = "deadline-exceeded" in cause::deadline_exceeded,
    ReportedFailure = "reported-failure" in cause::reported_failure,
    ModelDownloadFailed = "model-download-failed" in cause::model_download_failed,
    StorageInitializerMissing = "storage-initializer-missing"
        in cause::storage_initializer_missing,
    ModelNotLoaded = "model-not-loaded" in cause::model_not_loaded,
    RuntimeNotFound = "runtime-not-found" in cause::runtime_not_found,
    ComponentCreateFailed = "component-create-failed" in cause::component_create_failed,
    ServiceStopped = "service-stopped" in cause::service_stopped,
    NextStartFails = "next-start-fails" in advice::next_start_fails,
    NotExposed = "not-exposed" in advice::not_exposed,
    AutoscalingBlind = "autoscaling-blind" in advice::autoscaling_blind,
    TrafficPinned = "traffic-pinned" in advice::traffic_pinned,
    DeletionBlocked = "deletion-blocked" in advice::deletion_blocked,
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
