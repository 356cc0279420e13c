//! How the deploy gate has ended.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Gate {
    pub outcome: Outcome,
    pub reason: String,
    /// What has kept the gate from passing, a line for each service.
    pub awaited: Vec<String>,
}

/// How the gate has ended. The exit codes are 0 to 4, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Passed,
    Failed,
    Error,
    Undecided,
    TimedOut,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Error => "error",
            Self::Undecided => "undecided",
            Self::TimedOut => "timed out",
        })
    }
}
