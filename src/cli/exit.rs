//! Exit codes. An answer never shares one with a malfunction.

use std::process::ExitCode;

use crate::report::{Grade, Outcome};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// A service is not ready, or a dump does not meet its expectation.
    Failure = 1,
    /// A usage error, or input that cannot be used.
    Trouble = 2,
    /// The dump cannot tell.
    Undecided = 3,
    /// `wait` ran out of time.
    TimedOut = 4,
    /// What a shell reports of a command that Ctrl-C has ended.
    Interrupted = 130,
}

impl From<Grade> for Exit {
    fn from(grade: Grade) -> Self {
        match grade {
            Grade::Pass => Self::Success,
            Grade::Undecided => Self::Undecided,
            Grade::Fail => Self::Failure,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

impl From<Outcome> for Exit {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Passed => Self::Success,
            Outcome::Failed => Self::Failure,
            Outcome::Error => Self::Trouble,
            Outcome::Undecided => Self::Undecided,
            Outcome::TimedOut => Self::TimedOut,
        }
    }
}
