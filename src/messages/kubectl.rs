//! Why kubectl gets no answer.

use super::signature::{Table, row};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    Forbidden,
    /// The cluster has no such kind or object.
    Absent,
    /// It may be gone at the next attempt.
    Passing,
    /// The user must put it right.
    Lasting,
}

use Trouble::*;

pub static ERRORS: Table<Trouble> = Table(&[
    row(Forbidden, &["(forbidden)"])
        .says("this user lacks a right")
        .help("the role `view` in the service's namespace is enough")
        .examples(&["Error from server (Forbidden): pods is forbidden: User \"ci\" cannot list"]),
    row(Absent, &["(notfound)", "doesn't have a resource type"]).examples(&[
        "Error from server (NotFound): the server could not find the requested resource",
        "error: the server doesn't have a resource type \"ksvc\"",
    ]),
    row(
        Lasting,
        &["you must be logged in", "(unauthorized)", "getting credentials", "exec plugin"],
    )
    .says("the login to the cluster has expired or failed")
    .help("log in again")
    .examples(&[
        "error: You must be logged in to the server (Unauthorized)",
        "Unable to connect to the server: getting credentials: exec: executable login failed",
        "error: exec plugin: invalid apiVersion",
    ]),
    row(Lasting, &["x509"])
        .says("kubectl does not trust the cluster's certificate")
        .help("get a fresh kubeconfig")
        .examples(&["Unable to connect to the server: tls: x509: certificate has expired"]),
    row(
        Lasting,
        &[
            "localhost:8080",
            "current-context",
            "context was not found",
            "\" does not exist",
            "cannot locate context",
            "error loading config",
            "no such file or directory",
        ],
    )
    .says("kubectl is not set up for a cluster")
    .help("choose one with --context or --kubeconfig")
    .examples(&[
        "The connection to the server localhost:8080 was refused",
        "error: current-context is not set",
        "Error in configuration: context was not found for specified context: prod",
        "error: context \"prod\" does not exist",
        "error: cannot locate context prod",
        "error: error loading config file \"config\": yaml: did not find expected key",
        "error: stat config: no such file or directory",
    ]),
    row(Passing, &["unable to connect to the server", "the connection to the server"])
        .says("the cluster cannot be reached")
        .help("check the context, and the network to its API server")
        .examples(&[
            "Unable to connect to the server: dial tcp 192.0.2.1:6443: i/o timeout",
            "The connection to the server 192.0.2.1:6443 was refused",
        ]),
]);
