//! One file for each cause: its wording, its help and its explanation.

pub mod apply_rejected;
pub mod certificate_not_ready;
pub mod component_create_failed;
pub mod container_config_invalid;
pub mod container_crashed;
pub mod container_exited;
pub mod container_oom_killed;
pub mod container_start_failed;
pub mod deadline_exceeded;
pub mod domain_not_ready;
mod failed_step;
pub mod image_pull_failed;
pub mod image_unresolved;
pub mod ingress_not_ready;
pub mod init_container_failed;
pub mod mesh_suspects;
pub mod model_download_failed;
pub mod model_not_loaded;
pub mod network_blocked;
pub mod node_lost;
pub mod not_reconciled;
pub mod platform_down;
pub mod pod_create_rejected;
pub mod pod_evicted;
pub mod pod_sandbox_failed;
pub mod pod_unschedulable;
pub mod probe_failed;
pub mod reported_failure;
pub mod requests_failing;
pub mod resource_not_owned;
pub mod revision_create_failed;
pub mod runtime_not_found;
pub mod service_stopped;
pub mod storage_initializer_missing;
pub mod traffic_target_missing;
pub mod volume_mount_failed;

pub(super) use self::failed_step::FailedStep;
use super::signs::{Sign, Symptom, edits};
use super::{Problem, RevisionScope};

/// The finding for `sign`, the earliest of a revision's `signs`.
pub fn explain<'a>(scope: &RevisionScope<'a>, sign: &Sign<'a>, signs: &[Sign<'a>]) -> Problem {
    let step = FailedStep { scope, sign, signs };
    let Some(component) = scope.service.part_of else {
        return edits::with_edits(scope, step.complete(by_symptom(step)));
    };
    let exact = model_download_failed::explain(&step)
        .or_else(|| storage_initializer_missing::explain(&step));
    let finding = step.complete(exact.unwrap_or_else(|| by_symptom(step)));
    let is_in_spec = !finding.code.rule().follows_from.is_empty() && finding.culprit.is_none();
    if is_in_spec && !sign.is_queue_proxy() {
        finding.help_with(
            "edit the InferenceService, since KServe undoes edits below it",
            component.edit(scope.kubectl()),
        )
    } else {
        finding
    }
}

fn by_symptom(step: FailedStep<'_, '_>) -> Problem {
    match step.sign.symptom {
        Symptom::NotOwned => resource_not_owned::explain(&step),
        Symptom::Unresolved => image_unresolved::explain(&step),
        Symptom::ChildRefused => revision_create_failed::explain(&step),
        Symptom::PodRefused => pod_create_rejected::explain(&step),
        Symptom::NodeLost => node_lost::explain(&step),
        Symptom::Unschedulable => pod_unschedulable::explain(&step),
        Symptom::Evicted => pod_evicted::explain(&step),
        Symptom::Mount => volume_mount_failed::explain(&step),
        Symptom::Sandbox => pod_sandbox_failed::explain(&step),
        Symptom::Init => init_container_failed::explain(&step),
        Symptom::Pull => image_pull_failed::explain(&step),
        Symptom::Config => container_config_invalid::explain(&step),
        Symptom::Start => container_start_failed::explain(&step),
        Symptom::Memory => container_oom_killed::explain(&step),
        Symptom::ProbeKill => probe_failed::explain_kill(&step),
        Symptom::Crash => container_crashed::explain(&step),
        Symptom::ExitZero => container_exited::explain(&step),
        Symptom::Unready => probe_failed::explain_wait(&step),
        Symptom::Reported => reported_failure::explain(&step),
        Symptom::Deadline => deadline_exceeded::explain(&step),
    }
}
