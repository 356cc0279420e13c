//! The five states.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The state of a service or a revision.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum State {
    /// No request can be served.
    Failed,
    /// Requests are served, but a rollout, a share of the traffic or some replicas are failing.
    Degraded,
    /// The dump cannot tell.
    Unknown,
    /// Something is not ready yet, with no definite fault, inside its deadline.
    Progressing,
    /// Requests can be served and nothing that matters is failing. Includes scaled to zero.
    Healthy,
}

impl State {
    pub(crate) fn is_broken(self) -> bool {
        matches!(self, Self::Failed | Self::Degraded)
    }
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Failed => "failed",
            Self::Degraded => "degraded",
            Self::Unknown => "unknown",
            Self::Progressing => "progressing",
            Self::Healthy => "healthy",
        })
    }
}
