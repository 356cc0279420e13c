//! One file for each cause: its wording, its help and its explanation.

pub mod certificate_not_ready;
pub mod container_config_invalid;
pub mod container_crashed;
pub mod container_exited;
pub mod container_oom_killed;
pub mod container_start_failed;
pub mod deadline_exceeded;
pub mod image_pull_failed;
pub mod image_unresolved;
pub mod ingress_not_ready;
pub mod init_container_failed;
pub mod not_reconciled;
pub mod pod_create_rejected;
pub mod pod_evicted;
pub mod pod_sandbox_failed;
pub mod pod_unschedulable;
pub mod probe_failed;
pub mod reported_failure;
pub mod resource_not_owned;
pub mod revision_create_failed;
mod scene;
pub mod traffic_target_missing;
pub mod volume_mount_failed;

use self::scene::Scene;
use super::{
    Case, Finding,
    signs::{Sign, Symptom},
};

/// The finding for `sign`, the earliest of a revision's `signs`.
pub fn explain<'a>(case: &Case<'a>, sign: &Sign<'a>, signs: &[Sign<'a>]) -> Finding {
    let scene = Scene { case, sign, signs };
    scene.complete(match sign.symptom {
        Symptom::NotOwned => resource_not_owned::explain(&scene),
        Symptom::Unresolved => image_unresolved::explain(&scene),
        Symptom::ChildRefused => revision_create_failed::explain(&scene),
        Symptom::PodRefused => pod_create_rejected::explain(&scene),
        Symptom::Unschedulable => pod_unschedulable::explain(&scene),
        Symptom::Evicted => pod_evicted::explain(&scene),
        Symptom::Mount => volume_mount_failed::explain(&scene),
        Symptom::Sandbox => pod_sandbox_failed::explain(&scene),
        Symptom::Init => init_container_failed::explain(&scene),
        Symptom::Pull => image_pull_failed::explain(&scene),
        Symptom::Config => container_config_invalid::explain(&scene),
        Symptom::Start => container_start_failed::explain(&scene),
        Symptom::Memory => container_oom_killed::explain(&scene),
        Symptom::ProbeKill => probe_failed::explain_kill(&scene),
        Symptom::Crash => container_crashed::explain(&scene),
        Symptom::ExitZero => container_exited::explain(&scene),
        Symptom::Unready => probe_failed::explain_wait(&scene),
        Symptom::Reported => reported_failure::explain(&scene),
        Symptom::Deadline => deadline_exceeded::explain(&scene),
    })
}
