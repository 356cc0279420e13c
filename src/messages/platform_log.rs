//! The lines in the logs of Knative's components and of queue-proxy that can explain a fault.
//! A good cluster writes most of them now and then, so a rule decides when one counts.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::signature::HelpCommand::{Cluster, System};
use super::signature::{Explanation, Table, row};
use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogTopic {
    /// An ingress controller cannot make a KIngress ready.
    Ingress,
    /// The gateway refuses the configuration that it gets. Only Envoy words this so.
    GatewayConfig,
    /// The application fails the readiness probe that queue-proxy runs.
    Probe,
    /// A component cannot work at all.
    CannotWork,
    /// A controller lacks a right.
    Forbidden,
    /// Another error that a controller keeps running into.
    ReconcileError,
    /// The activator does not reach a pod.
    PodUnreachable,
    /// The autoscaler does not reach a pod, which by itself fails no request.
    MetricsUnreachable,
    /// A request has failed.
    Request(RequestFailure),
}

/// How a request has failed. An earlier variant is the more specific.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RequestFailure {
    WrongProtocol,
    Dropped,
    Overload,
    Timeout,
    NoRevision,
}

// A log line and a response to a client can report the same failure.
pub const WRONG_H2C: Explanation = Explanation {
    says: "its port is named `h2c`, and the program speaks only HTTP/1",
    help: "drop the name `h2c` from {container.ports}, or make the program speak HTTP/2 \
         without TLS",
};
pub const DROPPED_CONNECTION: Explanation = Explanation {
    says: "the program drops or refuses the connection",
    help: "see whether the program crashes on a request, or closes the connection before \
         it answers",
};
pub const OVERLOAD: Explanation = Explanation {
    says: "no pod has room for a request in time",
    help: "raise {pod.containerConcurrency} or `max-scale`, or make the program faster",
};
pub const TIMEOUT: Explanation = Explanation {
    says: "the program does not answer within {timeout}",
    help: "find what the program waits for, or raise {pod.timeoutSeconds}",
};

const REFUSED_CONFIG: Explanation = Explanation {
    says: "the gateway refuses its configuration",
    help: "correct what Envoy names in the line; after an upgrade, check that the gateway and \
           its controller are of one release",
};
const INTERNAL_TLS: Explanation = Explanation {
    says: "TLS between the activator and its pods fails",
    help: "check `system-internal-tls` in config-network, and the Secret `serving-certs` \
         in the service's namespace",
};

use LogTopic::*;

/// A quick test that rules out nearly every line of a log.
pub fn may_fit(line: &str) -> bool {
    static ANY: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| LINES.searcher());
    ANY.as_ref().is_none_or(|any| any.is_match(line))
}

/// Whether an error is one that a good cluster logs, or one that the next line repeats.
pub fn is_routine(text: &str) -> bool {
    ROUTINE.find(text).is_some()
}

pub static ROUTINE: Table<()> = Table(&[row(
    (),
    &[
        "^returned an error",
        "the object has been modified",
        "already exists",
        "being terminated",
        "context canceled",
    ],
)
.examples(&[
    "Returned an error: failed to update deployment",
    "Reconcile error: the object has been modified",
    "Reconcile error: services \"cart\" already exists",
    "unable to create new content in namespace shop because it is being terminated",
    "error reverse proxying request: context canceled",
])]);

pub static LINES: Table<LogTopic> = Table(&[
    row(Ingress, &["want 200, got 404"])
        .says("the gateway lacks its route, and answers the probe with 404")
        .help(
            "check what gives the gateway its routes (istiod, Contour or Kourier's \
            controller), and that the gateway is connected to it",
        )
        .examples(&["Probing of http://cart.shop.example.com:80 failed, IP: 10.244.0.9:8080, \
            ready: false, error: unexpected status code: want 200, got 404 (depth: 0)"]),
    row(Ingress, &["want 200, got 503"])
        .says("the gateway reaches neither the activator nor a pod, and answers the probe with 503")
        .help(
            "let the gateway into the service's namespace and into Knative's: check \
            NetworkPolicies, and a mesh's mTLS",
        )
        .examples(&["Probing of http://cart.shop.example.com:80 failed, IP: 10.244.0.9:8080, \
            ready: false, error: unexpected status code: want 200, got 503 (depth: 0)"]),
    row(Ingress, &["unexpected hash", "unexpected version"])
        .says("the gateway still has the old route")
        .help("check that the gateway takes updates: its connection to its controller, and its log")
        .examples(&[
            "Probing of http://cart.shop/ failed, error: unexpected hash: want \"a1\", got \"b2\"",
            "Probing of http://cart.shop/ failed, error: unexpected version: want \"a1\"",
        ]),
    row(Ingress, &["probing of"])
        .and(&["error roundtripping"])
        .says("the ingress controller's probe does not reach the gateway's pod")
        .help(
            "let the ingress controller reach the gateway's pods on the port in the line: \
            check NetworkPolicies, firewalls, and whether that port wants TLS or the proxy \
            protocol",
        )
        .examples(&["Probing of http://cart.shop/ failed, IP: 10.244.0.9:8081, ready: false, \
            error: error roundtripping http://cart.shop/healthz: context deadline exceeded"]),
    row(Ingress, &["no gateway pods available"])
        .says("the gateway has no ready pod")
        .help("repair the gateway; the service needs no change")
        .examples(&["Reconcile error: failed to probe Ingress: no gateway pods available"]),
    row(Ingress, &["error pushing snapshot to gateway"])
        .says("the gateway refuses its configuration")
        .help(
            "correct what Envoy names in the line, often a TLS Secret or a host that occurs \
            twice",
        )
        .examples(&["Error pushing snapshot to gateway: duplicate entry of domain"]),
    row(GatewayConfig, &["error adding/updating listener", "error adding/updating cluster"])
        .explained(REFUSED_CONFIG)
        .examples(&[
            "Error adding/updating listener(s) listener_8081: Didn't find an implementation",
            "Error adding/updating cluster(s) shop/cart: invalid path",
        ]),
    // Envoy's reason can be on the next line.
    row(GatewayConfig, &["grpc config for"])
        .and(&["rejected"])
        .explained(REFUSED_CONFIG)
        .examples(&["gRPC config for type.googleapis.com/envoy.config.Listener rejected:"]),
    row(GatewayConfig, &["ack error"]).explained(REFUSED_CONFIG).examples(&[
        "ADS:RDS: ACK ERROR gateway-5c-x.istio-system-1 Internal:Not supported field in StreamInfo",
    ]),
    row(Ingress, &["probing of"])
        .and(&["abandoned"])
        .says("the gateway answers the probe with a status that Knative does not expect")
        .help(
            "Knative takes such a route to be ready; if requests fail, check the gateway's \
             authorization and redirects",
        )
        .examples(&["Probing of http://cart.shop/ abandoned, IP: 10.244.0.9:8080: unknown \
             response status 403, assuming it's ready"]),
    row(Ingress, &["but have no ready addresses"])
        .says("the gateway knows neither a pod nor an activator for it")
        .help("check that the activator has a ready pod")
        .run(System("get pods -l app=activator"))
        .examples(&["Endpoints 'shop/cart-00001' exist but have no ready addresses"]),
    row(Ingress, &["skipping gateway"])
        .says("the selector of its Gateway fits no Service, so nothing is probed")
        .help("make the Gateway's selector fit the pods and the Service of Istio's gateway")
        .examples(&["Skipping Gateway knative-serving/in because it has no corresponding Service"]),
    row(Probe, &["http probe did not respond ready"])
        .says("the program answers its readiness probe with {status}")
        .help("make the program answer the path in {container.readinessProbe} with a 2xx status")
        .examples(&["HTTP probe did not respond Ready, got status code: 500"]),
    row(
        Probe,
        &[
            "does not implement the grpc health protocol",
            "service unhealthy (responded with",
            "health rpc",
        ],
    )
    .says("the program fails its gRPC health check")
    .help(
        "make the program report SERVING through `grpc.health.v1.Health`, or change \
             {container.readinessProbe}",
    )
    .examples(&[
        "this server does not implement the grpc health protocol (grpc.health.v1.Health)",
        "service unhealthy (responded with \"NOT_SERVING\")",
        "health rpc did not complete within 1s",
    ]),
    row(Probe, &["aggressive probe error"])
        .says("the program does not answer its readiness probe")
        .help(
            "make the program listen on $PORT, or set {container.ports} to its port; if it \
             is only slow to start, this passes",
        )
        .examples(&["aggressive probe error (failed 202 times): dial tcp 127.0.0.1:8080: \
             connect: connection refused"]),
    row(Ingress, &["failed to get gateway"])
        .says("the Gateway that Knative is told to use does not exist")
        .help("name a Gateway that exists")
        .run(System("edit configmap config-istio"))
        .examples(&["Reconcile error: failed to get Gateway \"knative-serving/in\": not found"]),
    row(Ingress, &["no address found in status of gateway"])
        .says("the Gateway has no address")
        .help("give it one, or name its `service` in config-gateway")
        .run(System("edit configmap config-gateway"))
        .examples(&["Reconcile error: no address found in status of Gateway gateways/external"]),
    row(CannotWork, &["failed to watch", "failed to list"])
        .and(&["could not find the requested resource"])
        .says("a kind that it watches is not installed")
        .help(
            "install what provides the kind in the line, such as Istio for net-istio, or use \
            another networking layer",
        )
        .examples(&[
            "Failed to watch: failed to list *v1beta1.Gateway: the server could not find \
            the requested resource (get gateways.networking.istio.io)",
        ]),
    row(
        CannotWork,
        &[
            "failed to start configuration manager",
            "failed to construct network config",
            "error loading/parsing logging configuration",
        ],
    )
    .says("it cannot read one of Knative's ConfigMaps")
    .help("correct the key or create the ConfigMap that the line names")
    .examples(&[
        "Failed to start configuration manager: configmap \"config-features\" not found",
        "Failed to construct network config: failed to parse domain-template",
        "Error loading/parsing logging configuration: invalid character",
    ]),
    row(CannotWork, &["failed to watch", "failed to list"])
        .and(&["is forbidden: user"])
        .says("it may not list a kind that it watches")
        .help("apply the ClusterRoles of its release again")
        .examples(&[
            "Failed to watch: failed to list *v1.Secret: secrets is forbidden: User \"c\"",
        ]),
    row(
        CannotWork,
        &[
            "websocket connection could not be established",
            "autoscaler is not reachable from activator",
            "connection has not yet been established",
        ],
    )
    .says("it cannot reach the autoscaler")
    .help(
        "let it reach the Service `autoscaler` on port 8080: check the cluster's DNS, \
            NetworkPolicies and the pod network",
    )
    .examples(&[
        "Websocket connection could not be established: dial tcp 10.96.0.7:8080: i/o timeout",
        "Autoscaler is not reachable from activator. Stats were not sent.",
        "Healthcheck failed: connection has not yet been established",
    ]),
    row(Forbidden, &["^reconcile error"])
        .and(&["is forbidden: user"])
        .says("Knative's controller is forbidden a write that it needs")
        .help(
            "grant the right that the line names, best by applying the ClusterRoles of \
            Knative's release again",
        )
        .examples(&["Reconcile error: services is forbidden: User \"c\" cannot create"]),
    row(ReconcileError, &["^reconcile error"])
        .unless(&[
            "the object has been modified",
            "already exists",
            "not found",
            "being terminated",
        ])
        .says("Knative's controller keeps failing on it")
        .help("correct what the line names")
        .examples(&["Reconcile error: failed to update deployment: context deadline exceeded"]),
    row(PodUnreachable, &["failed probing pods", "failed to probe clusterip"])
        .says("the activator cannot reach its pods")
        .examples(&[
            "Failed probing pods: error roundtripping http://10.244.0.8:8012/healthz: EOF",
            "Failed to probe clusterIP 10.96.0.9:80: context deadline exceeded",
        ]),
    row(PodUnreachable, &["failed probing pods", "failed to probe clusterip"])
        .and(&["rbac: access denied", "got 403"])
        .says("an AuthorizationPolicy denies the activator's probe")
        .help(
            "add an AuthorizationPolicy that lets Knative's namespace and the gateway's \
             reach the pods",
        )
        .run(Cluster("get authorizationpolicies -A"))
        .examples(&[
            "Failed to probe clusterIP 10.96.0.9:80: unexpected body: want \"queue\", got \
             \"RBAC: access denied\"",
            "Failed probing pods: unexpected status code: want [200], got 403",
        ]),
    row(PodUnreachable, &["failed probing pods", "failed to probe clusterip"])
        .and(&["x509", "tls:"])
        .explained(INTERNAL_TLS)
        .examples(&[
            "Failed probing pods: x509: certificate signed by unknown authority",
            "Failed to probe clusterIP 10.96.0.9:443: tls: first record does not look like a TLS \
             handshake",
        ]),
    row(PodUnreachable, &["failed probing pods", "failed to probe clusterip"])
        .and(&["connection reset by peer", "upstream connect error"])
        .says("the activator's connections to its pods are reset")
        .help(
            "if a mesh demands mTLS, give Knative's namespace sidecars too, or set the \
             PeerAuthentication to PERMISSIVE",
        )
        .examples(&[
            "Failed probing pods: read tcp 10.244.0.5:41234->10.244.0.8:8012: read: connection \
             reset by peer",
            "Failed to probe clusterIP 10.96.0.9:80: unexpected body: got upstream connect error \
             or disconnect",
        ]),
    row(Request(RequestFailure::NoRevision), &["error while getting revision"])
        .and(&["not found"])
        .says("the activator does not find its revision")
        .help("route the traffic to a revision that exists")
        .examples(&["Error while getting revision: revision.serving.knative.dev \"cart-1\" not \
             found"]),
    row(Request(RequestFailure::WrongProtocol), &["error reverse proxying request"])
        .and(&["x509", "tls:"])
        .explained(INTERNAL_TLS)
        .examples(&[
            "error reverse proxying request: tls: failed to verify certificate: x509: \
             unknown authority",
            "error reverse proxying request: tls: bad certificate",
        ]),
    row(MetricsUnreachable, &["failed to scrape metrics"])
        .says("the autoscaler cannot reach its pods")
        .examples(&["Failed to scrape metrics: pods exhausted"]),
    row(Request(RequestFailure::WrongProtocol), &["frame header looked like an http/1.1 header"])
        .explained(WRONG_H2C)
        .examples(&[
            "error reverse proxying request: http2: frame too large, note that the frame \
            header looked like an HTTP/1.1 header",
        ]),
    row(Request(RequestFailure::WrongProtocol), &["malformed http response"])
        .says("the program does not answer in HTTP/1")
        .help(
            "for gRPC or HTTP/2, name the port `h2c` in {container.ports}; the program must \
            not use TLS",
        )
        .examples(&["error reverse proxying request: net/http: HTTP/1.x transport connection \
            broken: malformed HTTP response"]),
    // queue-proxy dials the program on loopback, and the activator dials across the network.
    row(PodUnreachable, &["error reverse proxying request"])
        .and(&["timed out dialing", "i/o timeout", "no route to host"])
        .unless(&["127.0.0.1", "[::1]"])
        .says("the activator cannot connect to its pods")
        .examples(&[
            "error reverse proxying request: timed out dialing 10.244.0.8:8012 after 5s",
            "error reverse proxying request: dial tcp 10.244.0.8:8012: i/o timeout",
            "error reverse proxying request: dial tcp 10.244.0.8:8012: connect: no route to host",
        ]),
    row(Request(RequestFailure::Dropped), &["error reverse proxying request"])
        .unless(&["context canceled", "context deadline exceeded"])
        .explained(DROPPED_CONNECTION)
        .examples(&["error reverse proxying request: EOF"]),
    row(Request(RequestFailure::Overload), &["throttler try error"])
        .explained(OVERLOAD)
        .examples(&["Throttler try error: context canceled"]),
    row(Request(RequestFailure::Timeout), &["^request timeout"])
        .explained(TIMEOUT)
        .examples(&["Request timeout: 5s"]),
    row(Request(RequestFailure::Timeout), &["^response start timeout"])
        .says("the program does not start its answer within `responseStartTimeoutSeconds`")
        .help("find what the program waits for, or raise {pod.responseStartTimeoutSeconds}")
        .examples(&["Response start timeout: 2s"]),
    row(Request(RequestFailure::Timeout), &["^idle timeout"])
        .says("the program's answer pauses for longer than `idleTimeoutSeconds`")
        .help("have the program send more often, or raise {pod.idleTimeoutSeconds}")
        .examples(&["Idle timeout: 2s"]),
]);

/// How Go words a connection to a port that nothing listens on.
pub const REFUSED: &str = "connect: connection refused";

/// What the application's readiness probe got, from a plain line of queue-proxy's log.
pub fn probe_result(line: &str) -> Option<String> {
    if let Some(status) = probe_status(line) {
        return Some(format!("gets {status}"));
    }
    let is_plain = !line.starts_with('{');
    let is_timeout = pattern!(r"context deadline exceeded|Client\.Timeout|i/o timeout").fits(line);
    if is_plain && line.ends_with(REFUSED) {
        Some("is refused".into())
    } else if is_plain && is_timeout {
        Some("gets no answer in time".into())
    } else {
        None
    }
}

/// The index of the line that says best what the probe gets. queue-proxy ends each round of probes
/// with its own deadline, so a result just before that line wins over it.
pub fn last_probe_result(lines: &[&str]) -> Option<usize> {
    const LINES_OF_A_ROUND: usize = 4;
    let mut results = (0..lines.len()).rev().filter(|at| probe_result(lines[*at]).is_some());
    let last = results.next()?;
    let mut round = [last].into_iter().chain(results).take(LINES_OF_A_ROUND);
    round
        .find(|at| probe_status(lines[*at]).is_some() || lines[*at].ends_with(REFUSED))
        .or(Some(last))
}

pub fn probe_status(line: &str) -> Option<&str> {
    let [status] =
        pattern!(r"HTTP probe did not respond Ready, got status code: (\d+)").groups(line)?;
    Some(status)
}
