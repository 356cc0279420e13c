use super::FailedStep;
use crate::model::{ConditionType, ContainerRole, Label, Reason};
use crate::rules::Code;
use crate::rules::finding::Problem;
use crate::rules::finding::rule::{Rule, Setting};

pub const RULE: Rule = Rule {
    title: "a container runs out of memory",
    detects: "A container that is not ready last ended as `OOMKilled`. Some runtimes give only \
              code 137; under a memory limit, and with no probe kill, failed hook or eviction, \
              that is reported as likely.",
    knative: "`ExitCode137`, often with no text. The Service loses even the code.",
    fix: "Raise `resources.limits.memory`, or make the program need less.",
    surfaces_on: &ConditionType::ContainerHealthy,
    follows_from: &[
        Setting::Resources,
        Setting::Image,
        Setting::Variables,
        Setting::Command,
        Setting::Scaling,
    ],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let sign = step.sign;
    let limit = step.memory_limit();
    let at_limit = limit.map(|limit| format!(" at its limit of {limit}")).unwrap_or_default();
    let (runs, was) =
        if sign.is_guess { ("probably runs", "was probably") } else { ("runs", "was") };
    let predicate = format!("{runs} out of memory{at_limit}");
    let finding = step
        .container_finding(
            Code::ContainerOomKilled,
            format!("{} {predicate}", step.its_container()),
            &predicate,
        )
        .surface(
            Reason::for_exit(sign.exit_code.unwrap_or(137)),
            format!("{} {was} killed for running out of memory{at_limit}", step.quoted_container()),
        )
        .evidence(sign.container.and_then(|name| step.log(name)))
        .notes(sign.is_guess.then_some(
            "code 137 is SIGKILL, and the dump shows no probe kill, failed hook or eviction that \
             would explain it",
        ));
    match limit {
        _ if sign.is_queue_proxy() => finding.help_with(
            "raise `queue-sidecar-memory-limit`",
            step.scope.system().command("edit configmap config-deployment", &[]),
        ),
        _ if sign.container_role() == Some(ContainerRole::MeshProxy) => finding.help(format!(
            "raise {}; Istio injects this container, and takes its memory from there",
            step.scope.annotation_field(Label::ProxyMemoryLimit)
        )),
        Some(limit) => finding.help(format!(
            "raise {} above {limit}, or make the program need less (heap size, concurrency)",
            step.scope.container_field("resources.limits.memory")
        )),
        None => finding.help(
            "give the container a memory request that covers its needs, so that it gets a node \
             with room",
        ),
    }
}
