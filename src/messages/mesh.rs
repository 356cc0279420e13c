//! How a mesh's proxy shows in the error of a connection that it has stopped.

use super::signature::{Table, row};
use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MeshSymptom {
    Denied,
    /// The two ends disagree on TLS, or nothing says why the connection has failed.
    Reset,
    /// The gateway has rejected its routes, or lacks one.
    NoRoute,
    /// A request out of the pod has ended at its own proxy.
    NoWayOut,
}

pub static SYMPTOMS: Table<MeshSymptom> = Table(&[
    row(MeshSymptom::Denied, &["rbac: access denied", "got 403"]).examples(&[
        "unexpected body: want \"queue\", got RBAC: access denied",
        "unexpected status code: want [200], got 403",
    ]),
    row(MeshSymptom::Reset, &["connection reset by peer", "upstream connect error", "got 503"])
        .examples(&[
            "read tcp 10.244.0.5:41234->10.244.0.8:8012: read: connection reset by peer",
            "upstream connect error or disconnect/reset before headers",
            "unexpected status code: want 200, got 503",
        ]),
]);

/// Whether a client's error is what a sidecar gives for a host that it may not reach: 502 for HTTP,
/// and a closed connection for TLS.
pub fn is_bad_gateway(error: &str) -> bool {
    pattern!(r"\b502\b|(?i:connection reset by peer|unexpected.eof)").fits(error)
}
