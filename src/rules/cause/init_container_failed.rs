use super::container_crashed::with_signal;
use super::probe_failed::target;
use super::{FailedStep, container_oom_killed};
use crate::model::{ConditionType, Container, ContainerRole, Reason};
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::{Problem, labelled};
use crate::rules::signs::ReadFrom;

pub const RULE: Rule = Rule {
    title: "an init container or native sidecar fails",
    detects: "An init container, such as `istio-init`, ends in an error or is still running at \
              the progress deadline, so the application never starts.",
    knative: "`Deploying`, then `PodInitializing` with an empty message, which reaches the \
              Service as `failed with message: .`, then `Initial scale was never achieved`.",
    fix: "Read the init container's log, and correct what it points to.",
    surfaces_on: &ConditionType::ContainerHealthy,
    follows_from: &[Setting::Variables, Setting::Command, Setting::Image],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let sign = step.sign;
    if sign.reason == Reason::OOMKilled && sign.container_role() == Some(ContainerRole::MeshProxy) {
        return container_oom_killed::explain(step);
    }
    let is_slow = sign.read_from == ReadFrom::State && sign.reason == Reason::PodInitializing;
    // A native sidecar runs on, and holds the application back until it passes this probe.
    let probe = if is_slow {
        step.container().and_then(|container| container.startup_probe.as_deref())
    } else {
        None
    };
    let is_out_of_memory = sign.reason == Reason::OOMKilled;
    let predicate = match sign.exit_code {
        _ if is_out_of_memory => format!(
            "runs out of memory{}",
            step.memory_limit().map(|it| format!(" at its limit of {it}")).unwrap_or_default()
        ),
        Some(code) => format!("fails with exit code {}", with_signal(code)),
        None if let Some(probe) = probe => {
            format!("does not pass its startup probe, {}", target(Some(probe), ""))
        }
        None if is_slow => "has not finished".into(),
        None if sign.read_from == ReadFrom::Stored => "did not finish".into(),
        None => "keeps failing".into(),
    };
    let name = sign
        .container
        .map_or("an init container".into(), |name| format!("init container `{name}`"));
    let quoted = sign
        .container
        .map_or("An init container".into(), |name| format!("Init container {name:?}"));
    let reason = if is_slow || sign.read_from == ReadFrom::Stored {
        Reason::PodInitializing
    } else {
        step.exit_reason()
    };
    let summary = format!("{name} of {} {predicate}", step.scope.subject());
    let finding = Problem::new(Code::InitContainerFailed, format!("{name} {predicate}"), summary)
        .evidence(sign.evidence.iter().cloned())
        .surface(reason, labelled(&format!("{quoted} {predicate}"), &step.error_lines()))
        .note(if step.container().is_some_and(Container::is_native_sidecar) {
            "the application does not start until this native sidecar has started"
        } else {
            "the application does not start until every init container has succeeded"
        });
    let finding = match sign.container_role() {
        Some(ContainerRole::StorageInitializer) if is_out_of_memory => finding.help(
            "raise its memory limit in KServe's `inferenceservice-config` or \
             ClusterStorageContainer",
        ),
        _ if is_out_of_memory => finding.help("raise its `resources.limits.memory`"),
        _ if probe.is_some() => {
            finding.help("check what the sidecar waits for, such as its control plane")
        }
        _ if is_slow => {
            finding.help(format!("if it is only slow, raise {}", step.scope.deadline_field()))
        }
        Some(ContainerRole::MeshInit) => finding.help(
            "check that Istio's CNI plugin runs on the node, or grant the privileges that \
             istio-init needs",
        ),
        Some(ContainerRole::MeshProxy) => finding.help(
            "Istio injects this container: check the template's `sidecar.istio.io` and \
             `proxy.istio.io` annotations, and else Istio's installation",
        ),
        _ => finding,
    };
    step.with_log_help(step.with_output(finding))
}
