//! The report: findings, changes, counts, and the status that should have surfaced.

mod analyze;
mod chain;
mod changes;
mod counts;
mod fail_on;
mod findings;
mod given_logs;
mod inference;
mod missing;
mod options;
mod rollout;
mod service;
mod settings;
mod shared;
mod surface;
mod types;
mod views;
mod way_back;

pub use crate::rules::State;
pub use analyze::analyze;
pub use fail_on::{FailOn, Grade};
pub use given_logs::place_given_logs;
pub use options::*;
pub use rollout::{Gate, Hold, Outcome, Pending};
pub use service::Analysis;
pub use types::*;
