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
    follows_from: &[Setting::Command, Setting::Image, Setting::Volumes, Setting::Security],
    ..Rule::CAUSE
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Obstacle {
    Architecture,
    Hook,
    Mount,
    Driver,
    NameTaken,
    Environment,
    WorkingDir,
    NoCommand,
    Permission,
}

const OBSTACLES: &[(Obstacle, &[&str])] = &[
    (Obstacle::Architecture, &["exec format error"]),
    (Obstacle::Hook, &["poststart"]),
    (Obstacle::Mount, &["error mounting"]),
    (Obstacle::Driver, &["nvidia-container-cli"]),
    (Obstacle::NameTaken, &["failed to reserve container name", "is already in use by"]),
    (Obstacle::Environment, &["argument list too long"]),
    (Obstacle::WorkingDir, &["chdir to cwd"]),
    (Obstacle::NoCommand, &["no such file", "file not found", "no command specified"]),
    (Obstacle::Permission, &["permission denied", "operation not permitted"]),
];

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
    let obstacle = classify(&format!("{} {detail}", sign.reason), OBSTACLES);
    let field = |path| step.scope.container_field(path);
    let (headline, help) = match obstacle {
        Some(Obstacle::Architecture) => (
            "its program is not built for the node's architecture",
            "build the image for the node's platform, as with `docker build --platform`; a script \
             needs a `#!` line"
                .into(),
        ),
        Some(Obstacle::Hook) => (
            "its postStart hook fails",
            "correct or remove the container's `lifecycle.postStart` hook".into(),
        ),
        Some(Obstacle::Mount) => (
            "a path in its container cannot be mounted",
            format!(
                "compare the path in the message with the image and {}: a file cannot cover a \
                 folder, nor go into a read-only mount",
                field("volumeMounts")
            ),
        ),
        Some(Obstacle::Driver) => (
            "the node's GPU driver does not fit its image",
            "update the node's NVIDIA driver, or use an image that is built for an older CUDA"
                .into(),
        ),
        Some(Obstacle::NameTaken) => (
            "the node's runtime is stuck on an earlier attempt to start it",
            "delete the pod; if that recurs, check the node's disk load and its container runtime"
                .into(),
        ),
        Some(Obstacle::Environment) => (
            "its environment is too large to start it with",
            format!(
                "set {} to false: Kubernetes adds variables for each Service of the namespace",
                step.scope.pod_field("enableServiceLinks")
            ),
        ),
        Some(Obstacle::WorkingDir) => (
            "its user cannot enter its working directory",
            format!(
                "open the directory to the user that it runs as, or set {} or {}",
                field("workingDir"),
                field("securityContext.runAsUser")
            ),
        ),
        Some(Obstacle::NoCommand) => (
            "its command is not in the image",
            format!(
                "correct {} or the image's entrypoint; if the file is there, its interpreter or C \
                 library is not",
                field("command")
            ),
        ),
        Some(Obstacle::Permission) => (
            "its command may not be run",
            "make the file executable for the user that the container runs as".into(),
        ),
        None => (
            "its container cannot be started",
            "check the container's `command`, `workingDir` and `securityContext` against the image"
                .into(),
        ),
    };
    let reason =
        sign.exit_code.map_or_else(|| step.reason_or(Reason::RunContainerError), Reason::for_exit);
    let finding =
        step.container_finding(Code::ContainerStartFailed, headline, "cannot be started").surface(
            reason,
            labelled(&format!("{} cannot be started", step.quoted_container()), detail),
        );
    let finding = if detail.is_empty() { finding } else { finding.gist(detail) };
    let finding = match sign.is_queue_proxy() && obstacle != Some(Obstacle::NameTaken) {
        true => finding.help_with(
            "the service cannot set this for queue-proxy; check that `queue-sidecar-image` suits \
             the nodes and the user that the cluster assigns",
            step.scope.system().command("get configmap config-deployment -o yaml", &[]),
        ),
        false => finding.help(help),
    };
    match obstacle {
        Some(Obstacle::Architecture) => finding.help_with(
            "see the nodes' architecture",
            step.scope.kubectl().cluster().command("get nodes -L kubernetes.io/arch", &[]),
        ),
        _ => finding,
    }
}
