//! The report: findings, changes, counts, and the status that should have surfaced.

mod analyze;
mod called;
mod chain;
mod changes;
mod counts;
mod fail_on;
mod findings;
mod gate;
mod given_logs;
mod inference;
mod missing;
mod options;
mod requests;
mod rollback;
mod service;
mod settings;
mod shared;
mod surface;
mod trace;
mod trial;
mod types;
mod unchecked;
mod views;

pub use analyze::{Analysis, analyze};
pub use fail_on::{FailOn, Grade};
pub use gate::{Gate, Outcome};
pub use given_logs::place_given_logs;
pub use options::Options;
pub(crate) use options::name_distance;
pub use types::{
    ChainRow, ChangeKind, ConditionView, Count, FieldChange, Missing, ReachabilityViews, Report,
    RevisionReport, SCHEMA_VERSION, ServiceReport, SharedCause, TimeSource, TraceView, Views, find,
};
pub use unchecked::{Unchecked, Unread};

pub use crate::rules::State;
