//! Which states count as a failure.

use super::{Report, State};

/// The mildest state that fails a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum FailOn {
    /// Exit 0 whatever the services' states are
    Never,
    /// Only when no request can be served
    Failed,
    /// Also when a rollout, a share of the traffic or some replicas are failing
    #[default]
    Degraded,
    /// Also when a service is not ready yet
    NotHealthy,
}

/// What a state means for a run. The later a variant, the more it weighs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Pass,
    Undecided,
    Fail,
}

impl FailOn {
    pub fn grade(self, state: State) -> Grade {
        match (self, state) {
            (Self::Never, _) => Grade::Pass,
            (_, State::Unknown) => Grade::Undecided,
            (_, State::Failed)
            | (Self::Degraded | Self::NotHealthy, State::Degraded)
            | (Self::NotHealthy, State::Progressing) => Grade::Fail,
            _ => Grade::Pass,
        }
    }

    pub fn grade_all(self, report: &Report) -> Grade {
        report.shown().map(|service| self.grade(service.state)).max().unwrap_or(Grade::Pass)
    }
}
