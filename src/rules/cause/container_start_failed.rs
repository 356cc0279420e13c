use super::FailedStep;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "the runtime cannot run a container",
    detects: "The container's process never starts: its command is not in the image, is not \
              executable or is built for another architecture, or its postStart hook fails.",
    knative: "`Deploying`, later `ExitCode128` or another code, with the runtime's message.",
    fix: "Correct `command` or the image's entrypoint, or build the image for the node's \
          architecture.",
    surfaces_on: &ConditionType::ContainerHealthy,
    ..Rule::CAUSE
};

#[derive(Clone, Copy)]
enum Obstacle {
    Architecture,
    Hook,
    Mount,
    NoCommand,
    Permission,
}

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let sign = step.sign;
    let detail = innermost(
        sign.message,
        &[
            "OCI runtime create failed: ",
            "runc create failed: ",
            "unable to start container process: ",
        ],
    );
    let obstacle = classify(
        &format!("{} {detail}", sign.reason),
        &[
            (Obstacle::Architecture, &["exec format error"]),
            (Obstacle::Hook, &["poststart"]),
            (Obstacle::Mount, &["error mounting"]),
            (Obstacle::NoCommand, &["no such file", "file not found", "no command specified"]),
            (Obstacle::Permission, &["permission denied", "operation not permitted"]),
        ],
    );
    let (headline, help) = match obstacle {
        Some(Obstacle::Architecture) => (
            "its program is not built for the node's architecture",
            "build the image for the node's platform, as with `docker build --platform`; a script \
             needs a `#!` line",
        ),
        Some(Obstacle::Hook) => (
            "its postStart hook fails",
            "correct or remove the container's `lifecycle.postStart` hook",
        ),
        Some(Obstacle::Mount) => (
            "a path in its container cannot be mounted",
            "compare the path in the message with the image and the `volumeMounts`: a file cannot \
             cover a folder, nor go into a read-only mount",
        ),
        Some(Obstacle::NoCommand) => (
            "its command is not in the image",
            "correct `command` or the image's entrypoint; if the file is there, its interpreter \
             or C library is not",
        ),
        Some(Obstacle::Permission) => (
            "its command may not be run",
            "make the file executable for the user that the container runs as",
        ),
        None => (
            "its container cannot be started",
            "check the container's `command`, `workingDir` and `securityContext` against the image",
        ),
    };
    let reason =
        sign.exit_code.map_or_else(|| step.reason_or(Reason::RunContainerError), Reason::for_exit);
    let finding = step
        .container_finding(Code::ContainerStartFailed, headline, "cannot be started")
        .surface(
            reason,
            labelled(&format!("{} cannot be started", step.quoted_container()), detail),
        )
        .help(help);
    let finding = if detail.is_empty() { finding } else { finding.gist(detail) };
    match obstacle {
        Some(Obstacle::Architecture) => finding.run(
            "see the nodes' architecture",
            step.scope.kubectl().cluster().command("get nodes -L kubernetes.io/arch", &[]),
        ),
        _ => finding,
    }
}
