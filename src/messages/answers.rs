//! What a client gets in place of an answer: curl's errors, the bodies of Envoy and of Knative, and
//! the flags in Envoy's access log.

use super::platform_log::{DROPPED_CONNECTION, OVERLOAD, RequestFailure, TIMEOUT, WRONG_H2C};
use super::signature::Audience::{Placeholder, Private};
use super::signature::HelpCommand::{Cluster, System};
use super::signature::{Table, row};
use crate::pattern::pattern;

/// Where a request has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Domain,
    Gateway,
    NoRoute,
    /// The request ended between the gateway and the pod.
    Network,
    Pod(Option<RequestFailure>),
}

/// The flag of a request for which Envoy has no route.
pub const NO_ROUTE: &str = "NR";

/// What stands for the error of a client that has made no connection, however it words that.
pub const NO_CONNECTION: &str = "curl: (7)";

/// True for a body that only a gateway, the activator or a model server sends, so that it is
/// evidence without a request around it.
pub fn is_known_body(line: &str) -> bool {
    let bodies = [
        "no healthy upstream",
        "upstream connect error or disconnect/reset",
        "activator request timeout",
        "RBAC: access denied",
        "Error getting active endpoint",
    ];
    bodies.iter().any(|body| line.starts_with(body)) || is_model_absent(line.as_bytes())
}

/// True for the body with which a model server refuses a name that it does not have.
pub fn is_model_absent(line: &[u8]) -> bool {
    pattern!(r#"^(?:\{"(?:error|detail)": ?"|<?html>.{0,40}|404: )Model with name \S+ does not"#)
        .fits(line)
}

pub static ANSWERS: Table<Stop> = Table(&[
    row(Stop::Domain, &["could not resolve host"])
        .says("its host {host} does not resolve")
        .help_for(
            Placeholder,
            "`example.com` only stands for a domain; set a real one in config-domain",
        )
        .run(System("edit configmap config-domain"))
        .help_for(
            Private,
            "this host resolves only inside the cluster; for others, set a domain \
            in config-domain",
        )
        .help(
            "point the host at the gateway's address in DNS, or send the request to that \
            address with a `Host` header",
        )
        .examples(&["curl: (6) Could not resolve host: cart.shop.example.com"]),
    row(Stop::Domain, &["could not resolve host"])
        .and(&["sslip.io", "nip.io"])
        .says("its host {host} does not resolve")
        .help(
            "this name has the gateway's address in it, so the client's resolver is at fault: \
            it has no way out, or it drops private addresses; use another, or send the request \
            to that address with a `Host` header",
        )
        .examples(&[
            "curl: (6) Could not resolve host: a.b.10.0.0.7.sslip.io",
            "curl: (6) Could \
            not resolve host: a.b.10.0.0.7.nip.io",
        ]),
    row(
        Stop::Gateway,
        &[
            "^curl: (7)",
            "connection timed out",
            "^curl: (28) failed to connect",
            "^curl: (52)",
            "^curl: (56)",
        ],
    )
    .says("nothing takes a connection for {host}")
    .help(
        "check that the host leads to the gateway's address, and that the gateway has a \
            ready pod",
    )
    .run(Cluster("get svc -A"))
    .examples(&[
        "curl: (7) Failed to connect to cart.shop.example.org port 80: Connection refused",
        "curl: (28) Connection timed out after 10001 milliseconds",
        "curl: (28) Failed to connect to cart.shop.example.org port 80: Timeout was reached",
        "curl: (52) Empty reply from server",
        "curl: (56) Recv failure: Connection reset by peer",
    ]),
    row(Stop::Gateway, &["^curl: (35)", "^curl: (60)"])
        .says("TLS with {host} fails")
        .help(
            "check that the gateway has a certificate for this host, from an authority that \
            the client trusts",
        )
        .examples(&[
            "curl: (35) OpenSSL SSL_connect: SSL_ERROR_SYSCALL",
            "curl: (60) SSL certificate problem: self-signed certificate",
        ]),
    row(Stop::NoRoute, &["^nr"])
        .says("the gateway has no route for {host}")
        .help_for(
            Private,
            "it is routed only inside the cluster; to expose it, set a domain in config-domain",
        )
        .run(System("edit configmap config-domain"))
        .help(
            "send exactly the host of the service's URL as the `Host` header; if that was sent, \
            check that the KIngress lists it and is ready, and that this is the gateway it names",
        )
        .examples(&[NO_ROUTE]),
    row(Stop::Gateway, &["^rbac: access denied"])
        .says("an AuthorizationPolicy denies the request")
        .help("allow the gateway and the activator in the AuthorizationPolicies")
        .run(Cluster("get authorizationpolicies -A"))
        .examples(&["RBAC: access denied"]),
    row(Stop::Network, &["^no healthy upstream", "^uh"])
        .says("the gateway knows neither a pod nor an activator to send it to")
        .help("check that the activator has a ready pod")
        .run(System("get pods -l app=activator"))
        .examples(&["no healthy upstream", "UH"]),
    row(Stop::Network, &["^uc", "reset reason: connection termination"])
        .says("the gateway's backend takes the connection, and closes it without an answer")
        .help(
            "check that both ends agree on TLS, the proxy protocol and the version of HTTP, and \
            that the backend does not restart",
        )
        .examples(&[
            "UC",
            "upstream connect error or disconnect/reset before headers. reset reason: connection \
            termination",
        ]),
    row(Stop::Network, &["^upstream connect error", "^uf", "timed out dialing"])
        .says("the gateway or the activator cannot connect to the next hop")
        .help(
            "check NetworkPolicies and a mesh's mTLS between the gateway, the activator and \
            the pods",
        )
        .examples(&[
            "upstream connect error or disconnect/reset before headers. reset reason: overflow",
            "UF",
            "timed out dialing after 5.40s",
        ]),
    row(Stop::Pod(None), &["^error getting active endpoint"])
        .says("the activator does not find its revision")
        .help("route the traffic to a revision that exists")
        .examples(&["Error getting active endpoint: revision \"cart-1\" not found"]),
    row(Stop::Pod(None), &["^error getting active endpoint"])
        .and(&["\"\" not found"])
        .says("it has come to the activator without the name of a revision")
        .help(
            "ask the service's URL: the gateway adds the header `Knative-Serving-Revision`, \
            and a request that goes round it has none",
        )
        .examples(&["Error getting active endpoint: revision.serving.knative.dev \"\" not found"]),
    row(Stop::Pod(None), &["model with name"])
        .and(&["does not exist."])
        .says("the model server has no model of the name in the request")
        .help(
            "check that name against `/v1/models` or `/v2/models`; if it is right, the \
            server's log says why it has not loaded the model",
        )
        .examples(&["{\"error\":\"Model with name iris does not exist.\"}"]),
    row(
        Stop::Pod(Some(RequestFailure::Overload)),
        &["^pending request queue full", "^context deadline exceeded"],
    )
    .explained(OVERLOAD)
    .examples(&["pending request queue full", "context deadline exceeded"]),
    row(Stop::Pod(Some(RequestFailure::Timeout)), &["^activator request timeout"])
        .says("no pod answers within {timeout}")
        .help(
            "check that a pod starts and that the activator reaches it; for a slow program, \
            raise {pod.timeoutSeconds}",
        )
        .examples(&["activator request timeout"]),
    row(
        Stop::Pod(Some(RequestFailure::Timeout)),
        &["^request timeout", "^upstream request timeout", "^ut"],
    )
    .explained(TIMEOUT)
    .examples(&["request timeout", "upstream request timeout", "UT"]),
    row(Stop::Pod(Some(RequestFailure::Timeout)), &["^curl: (28)", "^dc"])
        .says("the client gives up before an answer comes")
        .help("find what the program waits for, or let the client wait longer")
        .examples(&["curl: (28) Operation timed out after 25001 milliseconds", "DC"]),
    row(
        Stop::Pod(Some(RequestFailure::WrongProtocol)),
        &["frame header looked like an http/1.1 header"],
    )
    .explained(WRONG_H2C)
    .examples(&["http2: note that the frame header looked like an HTTP/1.1 header"]),
    row(
        Stop::Pod(Some(RequestFailure::Dropped)),
        &["^eof", "^dial tcp 127.0.0.1", "^read tcp 127.0.0.1"],
    )
    .explained(DROPPED_CONNECTION)
    .examples(&[
        "EOF",
        "dial tcp 127.0.0.1:8080: connect: connection refused",
        "read tcp 127.0.0.1:41234->127.0.0.1:8080: read: connection reset by peer",
    ]),
]);
