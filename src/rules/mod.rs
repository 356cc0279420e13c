//! From linked objects to findings, and to a service's state.
//!
//! `signs` turns pod states, Events and stored messages into one form, and `judge` weighs those of
//! a revision. `cause`, `advice` and `status` have one file per finding code. From the `facts`,
//! four steps lead to a state: `observe`, `select`, `set_aside` and `decision`. `summary` words it.

mod advice;
mod cause;
mod decision;
mod entry;
mod events;
mod facts;
mod fields;
mod finding;
mod judge;
mod judgement;
mod known_line;
mod kubectl;
mod link;
mod observation;
mod observe;
mod reads;
mod revision;
mod rule;
mod scope;
mod select;
mod set_aside;
mod shows;
mod signs;
mod state;
mod status;
mod summary;
mod traffic_move;
mod wording;

use serde::{Deserialize, Serialize};

pub use self::decision::{path, ranked};
pub use self::entry::{Entry, Standing};
pub use self::facts::{Facts, Platform};
pub use self::finding::{Confidence, Evidence, Finding, Help, Severity, count, labelled};
pub use self::judgement::Judgement;
pub use self::kubectl::{Kubectl, Reach};
pub use self::link::{Hop, Link, LinkState};
pub use self::observation::Impact;
pub use self::observe::{Observed, advice};
pub use self::reads::{Filter, PARTS, Place, READS, Read, When};
pub use self::revision::{Objection, RevisionFacts};
pub use self::rule::{Brief, Group, Rule, Setting};
pub use self::scope::{ClusterScope, RevisionScope};
pub use self::select::Focus;
pub use self::shows::{Hold, KSERVE_SETTLES, Shows, Wait};
pub use self::signs::outcome::{
    RequestOutcome, has_failed_request, needs_program_logs, what_it_got,
};
pub use self::signs::requests::{MEMORY, RequestCounts};
pub use self::state::State;
pub use self::status::{StatusScope, status_findings};
pub use self::summary::summary;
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
