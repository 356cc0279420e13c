//! States, the choice of cause, and the status that should have surfaced.

mod analyze;
mod chain;
mod expectation;
mod fail_on;
mod missing;
mod options;
mod redact;
mod service;
mod state;
mod surface;
pub mod timeline;
mod traffic;
mod types;

pub use analyze::analyze;
pub use expectation::{Checked, Difference, Expectation, Outcome};
pub use fail_on::{FailOn, Grade};
pub use options::*;
pub use redact::redact;
pub use types::*;
