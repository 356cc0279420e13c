//! What goes wrong between a registry and its client, be that Knative's controller or a node.

use super::signature::Audience::{Controller, Ecr, Loopback, Node};
use super::signature::HelpCommand::{Here, System};
use super::signature::{Table, row};
use super::words::{innermost, quoted_after, word_after};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    /// The image is not there under that name.
    Missing,
    Denied,
    /// The client gets no usable answer.
    Unreachable,
    /// The client gets no answer in time, which often clears by itself.
    Slow,
    Other,
}

impl Trouble {
    /// Whether the registry has given its answer, which a second attempt would get too.
    pub fn is_lasting(self) -> bool {
        matches!(self, Missing | Denied)
    }
}

use Trouble::*;

/// The errors of a registry's client. They are matched on the innermost error.
pub static ERRORS: Table<Trouble> = Table(&[
    row(Slow, &["qps exceeded"])
        .says("the node holds back the pull of its image")
        .help("the kubelet tries again by itself; if this lasts, raise its `registryPullQPS`")
        .examples(&["pull QPS exceeded"]),
    row(Unreachable, &["toomanyrequests", "too many requests"])
        .says_of_many("the registry {host} is rate limiting")
        .help("log in to {host} with a pull secret in {pod.imagePullSecrets}, or use a mirror")
        .examples(&[
            "toomanyrequests: You have reached your pull rate limit.",
            "unexpected status code 429 Too Many Requests",
        ]),
    row(Other, &["failed to initialize authentication"])
        .and(&["serviceaccounts"])
        .says("its service account cannot be read")
        .help("correct {pod.serviceAccountName}, or create the account")
        .run(Here("create serviceaccount {absent}"))
        .examples(&["failed to initialize authentication: serviceaccounts \"builder\" not found"]),
    row(Other, &["failed to initialize authentication"])
        .says("its pull secret cannot be read")
        .help("create the pull secret that the message names; see which there are")
        .run(Here("get secrets"))
        .examples(&["failed to initialize authentication: secrets \"regcred\" not found"]),
    row(Unreachable, &["protocol version"])
        .says_of_many("the registry {host} offers too old a version of TLS")
        .help_for(Node, "let {host} offer TLS 1.2 or later")
        .help_for(Controller, "let {host} offer TLS 1.3, or have the controller accept 1.2")
        .run(System("set env deployment/controller TAG_TO_DIGEST_TLS_MIN_VERSION=1.2"))
        .examples(&["remote error: tls: protocol version not supported"]),
    row(Unreachable, &["certificate is valid for", "cannot validate certificate for"])
        .says_of_many("TLS to the registry {host} fails")
        .help(
            "name the registry by a host that its certificate lists, or get it a certificate for \
             {host}",
        )
        .examples(&[
            "x509: certificate is valid for ingress.local, not registry.example.com",
            "x509: cannot validate certificate for 10.0.0.5 because it doesn't contain any IP \
             SANs",
        ]),
    row(Unreachable, &["certificate has expired"])
        .says_of_many("TLS to the registry {host} fails")
        .help("renew the certificate of {host}")
        .examples(&["x509: certificate has expired or is not yet valid"]),
    row(Unreachable, &["x509", "tls:"])
        .says_of_many("TLS to the registry {host} fails")
        .help_for(Node, "have the nodes' container runtime trust the certificate of {host}")
        .help_for(
            Controller,
            "mount the registry's CA certificate into the controller, and point `SSL_CERT_DIR` \
             at it",
        )
        .run(System("edit deployment controller"))
        .examples(&["tls: failed to verify certificate: x509: certificate signed by unknown \
                     authority (possibly because of \"x509: invalid signature: parent \
                     certificate cannot sign this kind of certificate\")"]),
    row(Other, &["source image rejected", "signaturevalidationfailed"])
        .says("the node rejects the signature of its image")
        .help("sign the image with a key that the nodes' policy trusts, or change that policy")
        .examples(&[
            "SignatureValidationFailed: Source image rejected: A signature was required, but no \
             signature exists",
        ]),
    row(
        Unreachable,
        &[
            "internal server error",
            "bad gateway",
            "service unavailable",
            "gateway timeout",
            "code 50*",
        ],
    )
    .says_of_many("the registry {host} answers with a server error")
    .help("check the health of {host}; the request is tried again by itself")
    .examples(&[
        "unexpected status code 500 Internal Server Error",
        "unexpected status: 502 Bad Gateway",
        "received unexpected HTTP status: 503 Service Unavailable",
        "504 Gateway Timeout",
    ]),
    row(Unreachable, &["http response to https client"])
        .says_of_many("the registry {host} does not speak HTTPS")
        .help("serve {host} over TLS")
        .help_for(Node, "or allow plain HTTP for it in the nodes' container runtime")
        .examples(&["http: server gave HTTP response to HTTPS client"]),
    row(Other, &["no such host", "in name resolution", "server misbehaving"])
        .says_of_many("the name of the registry {host} does not resolve")
        .help_for(
            Node,
            "check the spelling of {host}; nodes resolve it with their own DNS, not the cluster's",
        )
        .help_for(Controller, "check the spelling of {host}, and that the cluster's DNS knows it")
        .help_for(Controller, "if only the nodes know that name, {skip}")
        .examples(&[
            "dial tcp: lookup registry.example.com on 10.96.0.10:53: no such host",
            "Temporary failure in name resolution",
            "lookup registry on 127.0.0.53:53: server misbehaving",
        ]),
    row(
        Unreachable,
        &["connection refused", "no route to host", "network is unreachable", "connection reset"],
    )
    .says_of_many("the registry {host} cannot be reached")
    .help_for(
        Loopback,
        "name the registry by an address that pods can reach; in a pod, {host} is the pod itself",
    )
    .help_for(Node, "check that {host} is up, and that the nodes can reach it (proxy, firewall)")
    .help_for(Controller, "check that {host} is up, and that pods can reach it")
    .examples(&[
        "dial tcp [::1]:5001: connect: connection refused",
        "connect: no route to host",
        "connect: network is unreachable",
        "read: connection reset by peer",
    ]),
    // On ECR with no secret, the time goes on asking the cloud for credentials.
    row(Slow, &["deadline exceeded", "timeout", "timed out"])
        .says_of_many("the registry {host} does not answer in time")
        .help_for(
            Ecr,
            "name a pull secret for {host} in {pod.imagePullSecrets}, or in its service account",
        )
        .run(Here("edit serviceaccount {account}"))
        .help_for(
            Node,
            "check that {host} is up, and that the nodes can reach it (proxy, firewall)",
        )
        .help_for(
            Controller,
            "let the controller reach {host} (proxy, egress rules), or raise \
             `digest-resolution-timeout`",
        )
        .examples(&[
            "context deadline exceeded",
            "net/http: TLS handshake timeout",
            "request canceled while waiting for connection (Client.Timeout exceeded while \
             awaiting headers)",
            "connect: connection timed out",
        ]),
    row(Other, &["no space left"])
        .says("the node has no room for its image")
        .help("free disk space on the node, or use a smaller image")
        .examples(&["write /var/lib/containerd/tmpmounts/x: no space left on device"]),
    row(
        Denied,
        &[
            "unauthorized",
            "code 401",
            "403 forbidden",
            "denied",
            "authentication",
            "authorization",
            "basic auth",
        ],
    )
    .says("the registry {host} denies access to its image")
    .shared("the registry {host} denies access")
    .help(
        "check the name in {container.image}: many registries answer the same for an image that \
         does not exist",
    )
    .help(
        "if it is private, name a pull secret for {host} in {pod.imagePullSecrets}, or under \
         `imagePullSecrets` of its service account",
    )
    .run(Here("edit serviceaccount {account}"))
    .examples(&[
        "unexpected status code 401 Unauthorized",
        "unexpected status: 403 Forbidden",
        "pull access denied, repository does not exist or may require authorization",
        "UNAUTHORIZED: authentication required",
        "no basic auth credentials",
    ]),
    row(Other, &["no match for platform", "no matching manifest", "no image found in"])
        .says("its image is not built for the node's platform")
        .help("build the image for the nodes' operating system and architecture")
        .examples(&[
            "no match for platform in manifest: not found",
            "no matching manifest for linux/amd64 in the manifest list entries",
            "no image found in image index for architecture amd64",
        ]),
    row(Missing, &["not found", "manifest unknown", "name_unknown", "name unknown", "code 404"])
        .says("its image is not in the registry")
        .help("correct the name, tag or digest in {container.image}, or push that image")
        .examples(&[
            "unexpected status code 404 Not Found",
            "MANIFEST_UNKNOWN: manifest unknown",
            "NAME_UNKNOWN: repository name not known to registry",
            "name unknown: repository not found",
        ]),
    row(Other, &["invalid reference", "couldn't parse image", "could not parse reference"])
        .says("its image name is not valid")
        .help("correct {container.image}; a repository's name is lower case")
        .examples(&[
            "couldn't parse image name \"Shop/cart\": invalid reference format",
            "could not parse reference: Shop/cart",
        ]),
    row(Other, &["pull policy of never"])
        .says("its image is not on the node, and may not be pulled")
        .help("load the image onto every node, or drop `imagePullPolicy: Never`")
        .examples(&["Container image \"cart:1\" is not present with pull policy of Never"]),
]);

/// The registry of an image reference, with its port.
pub fn host_of(image: &str) -> &str {
    let first = image.split_once('/').map(|(first, _)| first);
    first.filter(|first| first.contains(['.', ':']) || *first == "localhost").unwrap_or("docker.io")
}

/// Whether Knative keeps this registry's name for images that are loaded onto the nodes.
pub fn is_local(host: &str) -> bool {
    ["dev.local", "ko.local", "kind.local"].contains(&host)
}

/// Whether a pod that asks this host asks itself.
pub fn is_loopback(host: &str) -> bool {
    let name = host.split(':').next().unwrap_or(host);
    name == "localhost" || name.parse().is_ok_and(|it: std::net::Ipv4Addr| it.is_loopback())
}

/// The registry that a message names in a URL.
pub fn host_in(message: &str) -> Option<&str> {
    word_after(message, "://", &['/', '"', ' '])
}

/// The registry's answer, without the layers that repeat the image's name around it.
pub fn pull_error<'m>(message: &'m str, image: &str) -> &'m str {
    let rest = innermost(
        message,
        &[
            &format!("{image}\": "),
            &format!("{image}: "),
            "desc = ",
            "Error response from daemon: ",
        ],
    );
    let rest =
        if rest.starts_with("failed to do request") { innermost(rest, &["\": "]) } else { rest };
    let is_bare = rest.starts_with("Back-off pulling image") || !rest.contains(' ');
    if is_bare && ERRORS.find(rest).is_none() { "" } else { rest }
}

/// Like `pull_error`, for Knative's controller, which resolves a tag.
pub fn resolution_error(message: &str) -> &str {
    innermost(message, &["to digest: ", "image information: "])
}

pub fn image_named(message: &str) -> Option<&str> {
    quoted_after(message, "image")
}

/// The service account that the controller could not read.
pub fn account_named(message: &str) -> Option<&str> {
    quoted_after(message, "serviceaccounts")
}

/// The pull secrets that the kubelet could not read.
pub fn pull_secrets_named(message: &str) -> Option<&str> {
    word_after(message, "secrets (", &[')'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_loopback_host_is_the_pod_itself() {
        assert!(["localhost", "localhost:5001", "127.0.0.1:5000"].into_iter().all(is_loopback));
        assert!(!["localhost.example.com", "10.0.0.1:5000", ""].into_iter().any(is_loopback));
    }

    #[test]
    fn an_image_with_no_registry_is_on_docker_hub() {
        assert_eq!(
            ["nginx", "library/nginx", "r.io:5000/a"].map(host_of),
            ["docker.io", "docker.io", "r.io:5000"]
        );
    }
}
