//! States, the choice of cause, and the status that should have surfaced.

mod analyze;
mod chain;

mod blind_spots;
mod fail_on;
mod faults;
mod findings;
mod judged;
mod member;
mod missing;
mod options;
mod views;

mod service;
mod shared;
mod state;
mod surface;

mod traffic;
mod types;

pub use analyze::analyze;
pub use fail_on::{FailOn, Grade};
pub use missing::cluster_command;
pub use options::*;
pub use service::{Setting, diagnose};
pub use types::*;
