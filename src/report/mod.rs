//! States, the choice of cause, and the status that should have surfaced.

mod analyze;
mod chain;
mod missing;
mod fail_on;
mod options;
mod service;
mod state;
mod surface;
mod traffic;
mod types;

pub use analyze::analyze;
mod expectation;
mod fail_on;
mod options;
mod redact;
mod types;

pub use expectation::{Checked, Difference, Expectation, Outcome};
pub use fail_on::{FailOn, Grade};
pub use options::*;
pub use redact::redact;
pub use types::*;
