//! What kubectl writes to standard error, and why it gets no answer.

use super::signature::{Table, row};
use super::words::quoted_after;
use crate::model::{Kind, Loss};
use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Said {
    Error,
    NoResources,
    /// A warning, a line of kubectl's own log, or the error of some other program.
    Noise,
}

pub fn said(line: &[u8]) -> Option<Said> {
    let error = pattern!(
        "^(?:Error (?:from server|in configuration)|The connection to the server ",
        "|Unable to connect to the server|error: (?:the server |You must |error |unable to ",
        "|unexpected error when reading|Get \"|Unauthorized|(?:current-|no )?context |no server ",
        "|exec plugin|Missing or incomplete configuration))",
    );
    match line {
        [] | [b'-' | b'{' | b'}' | b' ', ..] => None,
        _ if error.fits(line) => Some(Said::Error),
        _ if line.starts_with(b"No resources found") => Some(Said::NoResources),
        _ => pattern!(r"^(?:[EIW]\d{4} ..:|Warning: |error: )").fits(line).then_some(Said::Noise),
    }
}

/// What an error says is missing from the output.
pub fn withheld(error: &str) -> Option<Loss> {
    if let Some(name) = quoted_after(error, "resource")
        && error.contains("forbidden")
    {
        let kind = Kind::of_resource(name, quoted_after(error, "API group").unwrap_or_default())?;
        let namespace = quoted_after(error, "namespace").map(Into::into);
        return Some(Loss { kind: Some(kind), namespace, is_withheld: true });
    }
    // These say that there is nothing to list, or are not about a list.
    let absence = pattern!(r"doesn't have a resource type|\(NotFound\)|error when applying patch");
    (!absence.fits(error)).then(|| Loss { is_withheld: true, ..Loss::default() })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    Forbidden,
    /// The cluster has no such kind or object.
    Absent,
    /// The API server cannot do what was asked, such as give the log of a container that has not
    /// run.
    Invalid,
    /// The API server asks for fewer requests.
    Throttled,
    /// The error may be gone at the next attempt.
    Passing,
    /// The user must correct something.
    Lasting,
}

use Trouble::*;

/// The errors of kubectl itself. Those of the API server are known by their status.
pub static ERRORS: Table<Trouble> = Table(&[
    row(Forbidden, &["(forbidden)", "is forbidden: user"])
        .says("this user lacks a right")
        .help("ask for the role `view` in the service's namespace, and name that namespace with -n")
        .examples(&[
            "Error from server (Forbidden): pods is forbidden: User \"ci\" cannot list",
            "error: error upgrading connection: pods \"a\" is forbidden: User \"ci\" cannot create",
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
            "tcp 127.0.0.1:8080",
            "tcp [::1]:8080",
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
        "dial tcp 127.0.0.1:8080: connect: connection refused",
        "dial tcp [::1]:8080: connect: connection refused",
        "error: current-context is not set",
        "Error in configuration: context was not found for specified context: prod",
        "error: context \"prod\" does not exist",
        "error: cannot locate context prod",
        "error: error loading config file \"config\": yaml: did not find expected key",
        "error: stat config: no such file or directory",
    ]),
    row(Passing, &["unable to connect to the server", "the connection to the server", "dial tcp"])
        .says("the cluster cannot be reached")
        .help("check the context, and the network to its API server")
        .examples(&[
            "Unable to connect to the server: dial tcp 192.0.2.1:6443: i/o timeout",
            "dial tcp 192.0.2.1:6443: connect: no route to host",
            "The connection to the server 192.0.2.1:6443 was refused",
        ]),
]);

/// True if a port forward has reached the pod, and nothing listens on the port there.
pub fn is_port_closed(said: &str) -> bool {
    said.contains("an error occurred forwarding") && said.contains("connection refused")
}
