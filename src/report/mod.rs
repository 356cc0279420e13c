//! States, the choice of cause, and the status that should have surfaced.

mod analyze;
mod chain;

mod blind_spots;
mod changes;
mod counts;
mod fail_on;
mod faults;
mod findings;
mod given_logs;
mod judged;
mod kserve;
mod member;
mod missing;
mod options;
mod rollout;
mod settings;
mod views;
mod way_back;

mod service;
mod shared;
mod state;
mod surface;

mod traffic;
mod types;

pub use analyze::analyze;
pub use changes::{ChangeKind, FieldChange};
pub use counts::Count;
pub use fail_on::{FailOn, Grade};
pub use given_logs::place_given_logs;
pub use missing::cluster_command;
pub use options::*;
pub use service::{Surroundings, diagnose};
pub use types::*;
