//! What containerd, CRI-O, Docker and their OCI runtimes say when they cannot run a container.

use super::signature::HelpCommand::Cluster;
use super::signature::{Table, row};
use super::words::innermost;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StartFailure {
    OutOfMemory,
    Other,
}

/// Who is to blame for a container that cannot start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blame {
    Container,
    Node,
}

/// A program may log the same words about a child of its own, so only the first line counts.
pub fn start_failure(message: &str) -> Option<StartFailure> {
    START_FAILURES.meaning(message.lines().next()?)
}

/// The runtime's error, without the wrapping errors around it.
pub fn detail(message: &str) -> &str {
    innermost(
        message,
        &[
            "OCI runtime create failed: ",
            "runc create failed: ",
            "unable to start container process: ",
        ],
    )
    .trim_end_matches('"')
}

/// The messages that are a runtime's, and not a program's.
pub static START_FAILURES: Table<StartFailure> = Table(&[
    row(StartFailure::OutOfMemory, &["container init was oom-killed"]).examples(&[
        "runc create failed: unable to start container process: container init was OOM-killed \
         (memory limit too low?): unknown",
    ]),
    row(
        StartFailure::Other,
        &[
            "^exec /",
            "^exec ./",
            "^exec container process",
            "^exec user process",
            "^standard_init_linux",
            "^{\"msg\":\"exec",
        ],
    )
    .and(&[
        "exec format error",
        "no such file or directory",
        "permission denied",
        "operation not permitted",
        "argument list too long",
    ])
    .examples(&[
        "exec /app: exec format error",
        "exec ./run.sh: no such file or directory",
        "exec container process `/app`: Permission denied",
        "exec user process caused: operation not permitted",
        "standard_init_linux.go:228: exec user process caused: argument list too long",
        "{\"msg\":\"exec container process `/app`: Exec format error\",\"level\":\"error\"}",
    ]),
    row(
        StartFailure::Other,
        &[
            "oci runtime create failed",
            "oci runtime start failed",
            "failed to create containerd task",
            "container create failed",
        ],
    )
    .examples(&[
        "failed to create containerd task: failed to create shim task: OCI runtime create \
         failed: runc did not terminate successfully",
        "OCI runtime start failed: cannot start a container that has stopped",
        "container create failed: open executable: Is a directory",
    ]),
]);

/// What keeps a container from starting.
pub static OBSTACLES: Table<Blame> = Table(&[
    row(Blame::Container, &["exec format error"])
        .says("its program is not built for the node's architecture")
        .help(
            "build the image for the node's platform, as with `docker build --platform`; a \
             script needs a `#!` line",
        )
        .help("see the nodes' architecture")
        .run(Cluster("get nodes -L kubernetes.io/arch"))
        .examples(&["exec /app: exec format error"]),
    row(Blame::Container, &["poststart*"])
        .says("its postStart hook fails")
        .help("correct or remove the container's `lifecycle.postStart` hook")
        .examples(&["PostStartHookError: PostStartHook failed"]),
    row(Blame::Container, &["error mounting"])
        .says("a path in its container cannot be mounted")
        .help(
            "compare the path in the message with the image and {container.volumeMounts}: a file \
             cannot cover a folder, nor go into a read-only mount",
        )
        .examples(&["error during container init: error mounting \"/var/lib/kubelet/x\" to \
                     rootfs at \"/etc/app\": not a directory"]),
    row(Blame::Container, &["nvidia-container-cli"])
        .says("the node's GPU driver does not fit its image")
        .help("update the node's NVIDIA driver, or use an image that is built for an older CUDA")
        .examples(&["nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.4"]),
    row(Blame::Node, &["failed to reserve container name", "is already in use by"])
        .says("the runtime of {node} is stuck on an earlier attempt to start it")
        .help(
            "delete the pod; if that recurs, check the node's disk load and its container runtime",
        )
        .examples(&[
            "failed to reserve container name \"user-container_cart_0\"",
            "The container name \"/k8s_user-container\" is already in use by container \"4f1\"",
        ]),
    row(Blame::Node, &["cgroup*"])
        .unless(&["cfs_quota_us", "cpu.max", "memory.max"])
        .says("the runtime of {node} cannot set up a cgroup")
        .help(
            "check the cgroup driver and controllers of the kubelet and the runtime on {node}; \
             the service needs no change",
        )
        .examples(&["error during container init: error setting cgroup config for procHooks \
                     process: cannot set hugetlb limit"]),
    row(Blame::Node, &["no space left", "too many open files", "resource temporarily unavailable"])
        .says("{node} has run out of disk, files or processes")
        .help("free them on {node}, or drain it")
        .examples(&[
            "write /run/containerd/x: no space left on device",
            "too many open files",
            "fork/exec /usr/bin/runc: resource temporarily unavailable",
        ]),
    row(Blame::Container, &["argument list too long"])
        .says("its environment is too large to start it with")
        .help(
            "set {pod.enableServiceLinks} to false: Kubernetes adds variables for each Service \
             of the namespace",
        )
        .examples(&["exec /app: argument list too long"]),
    row(Blame::Container, &["chdir to cwd"])
        .says("its user cannot enter its working directory")
        .help(
            "open the directory to the user that it runs as, or set {container.workingDir} or \
             {container.securityContext.runAsUser}",
        )
        .examples(&["chdir to cwd (\"/home/app\") set in config.json failed: permission denied"]),
    row(
        Blame::Container,
        &["no such file", "file not found", "not found in $path", "no command specified"],
    )
    .says("its command is not in the image")
    .help(
        "correct {container.command} or the image's entrypoint; if the file is there, its \
         interpreter or C library is not",
    )
    .examples(&[
        "exec: \"/srv\": stat /srv: no such file or directory",
        "exec: \"serve\": executable file not found in $PATH",
        "failed to generate spec: no command specified",
    ]),
    row(Blame::Container, &["permission denied", "operation not permitted"])
        .says("its command may not be run")
        .help("make the file executable for the user that the container runs as")
        .examples(&["exec: \"/app\": permission denied", "exec /app: operation not permitted"]),
]);
