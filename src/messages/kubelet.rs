//! What the kubelet says of a pod.

use super::signature::HelpCommand::Here;
use super::signature::{Table, row};
use super::words::{innermost, quoted_after, word_after};

/// What an Event is about, where its reason does not say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// The pod is being removed, so the error means nothing.
    Leftover,
    Pull,
    ProbeKill,
    Stop,
    Liveness,
    Startup,
}

/// The kind and name in `secret "db" not found`.
pub fn absent_object(message: &str) -> Option<(&'static str, &str)> {
    let kinds = [("Secret", "secret"), ("ConfigMap", "configmap")];
    let named =
        kinds.into_iter().find_map(|(kind, word)| Some((kind, quoted_after(message, word)?)));
    if message.contains("not found") { named } else { None }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Eviction {
    OwnLimit,
    NodePressure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lasts {
    Long,
    /// The error often clears within a pod's first seconds.
    MayPass,
}

/// The topics of Events.
pub static EVENTS: Table<Topic> = Table(&[
    row(Topic::Leftover, &["not registered", "^skip schedule deleting pod"]).examples(&[
        "MountVolume.SetUp failed for volume \"api\" : object \"shop\"/\"kube-root-ca.crt\" not \
         registered",
        "skip schedule deleting pod: shop/cart",
    ]),
    row(Topic::ProbeKill, &["probe, will be restarted"])
        .examples(&["Container user-container failed liveness probe, will be restarted"]),
    row(Topic::Stop, &["^stopping container"]).examples(&["Stopping container queue-proxy"]),
    row(Topic::Liveness, &["^liveness"]).examples(&["Liveness probe failed: HTTP probe failed \
                                                     with statuscode: 500"]),
    row(Topic::Startup, &["^startup"])
        .examples(&["Startup probe failed: dial tcp 10.0.0.7:8080: connect: connection refused"]),
    row(
        Topic::Pull,
        &["pull image", "pulling image", "errimage*", "imagepull*", "invalidimagename"],
    )
    .examples(&[
        "Failed to pull image \"cart\": not found",
        "Back-off pulling image \"cart\"",
        "Error: ErrImagePull",
        "Error: ImagePullBackOff",
        "Error: InvalidImageName",
    ]),
]);

/// Why the kubelet cannot configure a container.
pub static CONFIGURATION: Table<()> = Table(&[
    row((), &["^secret \"", "^configmap \""])
        .and(&["not found"])
        .says("the {kind} `{name}` does not exist")
        .help(
            "create the {kind} `{name}` in this namespace, or correct its name; see which there \
             are",
        )
        .run(Here("get {resource}"))
        .examples(&["secret \"db\" not found", "configmap \"settings\" not found"]),
    row((), &["couldn't find key"])
        .says("the key `{key}` that it needs does not exist")
        .help("add the key `{key}` to that object, or correct the reference in {container.env}")
        .examples(&["couldn't find key DSN in Secret shop/db"]),
    row((), &["non-numeric user"])
        .says("`runAsNonRoot` needs a number for its user, and the image names `{user}`")
        .help(
            "set {container.securityContext.runAsUser} to a number other than 0, or give the \
             image a numeric `USER`",
        )
        .examples(&["container has runAsNonRoot and image has non-numeric user (app), cannot \
                     verify user is non-root"]),
    row((), &["runasnonroot", "non-root policy"])
        .says("its image runs as root, which `runAsNonRoot` forbids")
        .help(
            "set {container.securityContext.runAsUser} to a number other than 0, or give the \
             image a numeric `USER`",
        )
        .examples(&[
            "container has runAsNonRoot and image will run as root",
            "container's runAsUser breaks non-root policy",
        ]),
    row((), &["failed to sync secret cache", "failed to sync configmap cache"])
        .says("its node cannot read a Secret or ConfigMap")
        .help("check the node's connection to the API server; the kubelet tries again by itself")
        .examples(&[
            "failed to sync secret cache: timed out waiting for the condition",
            "failed to sync configmap cache: timed out waiting for the condition",
        ]),
]);

/// Why the kubelet cannot mount a volume.
pub static MOUNTS: Table<()> = Table(&[
    row((), &["secret \"", "configmap \""])
        .and(&["not found"])
        .says("the {kind} `{name}` that it mounts does not exist")
        .help(
            "create the {kind} `{name}` in this namespace, or correct its name; see which there \
             are",
        )
        .run(Here("get {resource}"))
        .examples(&[
            "MountVolume.SetUp failed for volume \"tls\" : secret \"tls\" not found",
            "MountVolume.SetUp failed for volume \"conf\" : configmap \"settings\" not found",
        ]),
    row((), &["non-existent"])
        .says("{volume} cannot be mounted")
        .help("add the key to that object, or correct the volume's `items`")
        .examples(&["MountVolume.SetUp failed for volume \"conf\" : configmap references \
                     non-existent config key: app.yaml"]),
    row((), &["multi-attach"])
        .says("{volume} cannot be mounted")
        .help(
            "use a ReadWriteMany claim: the old and the new pod cannot share this one across \
             nodes",
        )
        .examples(&["Multi-Attach error for volume \"pvc-1\" Volume is already used by pod(s) \
                     cart-00001"]),
]);

/// Why the kubelet cannot set up a pod's sandbox.
pub static SANDBOXES: Table<Lasts> = Table(&[
    row(Lasts::Long, &["no runtime for", "runtime handler"])
        .says("the node does not have its container runtime")
        .shared("the nodes lack the container runtime {runtime}")
        .help("install that runtime on the node, or correct or remove {pod.runtimeClassName}")
        .examples(&[
            "failed to get sandbox runtime: no runtime for \"gvisor\" is configured",
            "failed to find runtime handler kata from runtime list",
        ]),
    row(Lasts::MayPass, &["no ip addresses", "assign an ip", "allocate for range"])
        .says("the node has no address left for its pod")
        .shared("the pod network has no address left")
        .help("free pod addresses, or enlarge the pod network")
        .examples(&[
            "failed to allocate for range 0: no IP addresses available in range set",
            "add cmd: failed to assign an IP address to container",
        ]),
    row(Lasts::MayPass, &["network", "cni"])
        .says("the node cannot set up its pod's network")
        .shared("the network plugin cannot set up pods")
        .help("check the pods of the network plugin on that node")
        .examples(&["network is not ready: NetworkPluginNotReady: cni plugin not initialized"]),
]);

/// Why the kubelet evicts a pod. The headline goes after "evicted".
pub static EVICTIONS: Table<Eviction> = Table(&[
    row(
        Eviction::OwnLimit,
        &["exceeds the total limit", "exceeded its local ephemeral", "usage of emptydir"],
    )
    .says("for passing their storage limit")
    .help(
        "raise {container.resources.limits.ephemeral-storage} or the emptyDir's `sizeLimit`, or \
         write less to local disk",
    )
    .examples(&[
        "Pod ephemeral local storage usage exceeds the total limit of containers 10Mi.",
        "Container app exceeded its local ephemeral storage limit \"10Mi\".",
        "Usage of EmptyDir volume \"tmp\" exceeds the limit \"1Gi\".",
    ]),
    row(Eviction::NodePressure, &["ephemeral-storage", "diskpressure", "inodes"])
        .says("because the node's disk is full")
        .help("free disk space on the node, and request the `ephemeral-storage` that the pod uses")
        .examples(&[
            "The node was low on resource: ephemeral-storage.",
            "The node had condition: [DiskPressure].",
            "The node was low on resource: inodes.",
        ]),
    row(Eviction::NodePressure, &["memory*"])
        .says("because the node is short of memory")
        .help(
            "set {container.resources.requests.memory} to what the pod really uses, or add \
               nodes",
        )
        .examples(&["The node was low on resource: memory."]),
]);

pub fn without_error(message: &str) -> &str {
    message.strip_prefix("Error: ").unwrap_or(message)
}

/// The message without the pod's name and UID, which the kubelet appends to some.
pub fn without_pod(message: &str) -> &str {
    message.split(" (pod: ").next().unwrap_or_default()
}

/// True for a back-off or a mount timeout. Each follows the Event that has the reason, and lacks
/// it.
pub fn is_follow_up(message: &str) -> bool {
    message.starts_with("Back-off") || message.starts_with("Unable to attach or mount")
}

pub fn is_startup_probe(message: &str) -> bool {
    message.starts_with("Startup") || message.contains("startup probe")
}

/// What a probe got.
pub fn probe_error(message: &str) -> &str {
    message.split_once("probe failed: ").map_or("", |(_, error)| error)
}

/// Whether the message of a probe has the address that it asked.
pub fn has_address(message: &str) -> bool {
    message.contains("http://") || message.contains("dial tcp")
}

pub fn key_named(message: &str) -> Option<&str> {
    word_after(message, "find key ", &[' '])
}

pub fn user_named(message: &str) -> Option<&str> {
    word_after(message, "user (", &[')'])
}

pub fn volume_named(message: &str) -> Option<&str> {
    quoted_after(message, "volume")
}

/// The runtime's error, without the frame of its gRPC call.
pub fn sandbox_error(message: &str) -> &str {
    innermost(message, &["desc = "])
}

pub fn runtime_named(message: &str) -> Option<&str> {
    quoted_after(message, "no runtime for").or(word_after(message, "runtime handler ", &[' ']))
}
