//! What one pass of Knative's own controllers would write, quirks included.
//!
//! This layer holds none of kdiag's opinions. An object that is not in the dump is unknown, not
//! deleted: a pass ends there, with the marks made so far.

mod autoscaler;
mod chain;
mod conditions;
mod configuration;
mod fingerprint;
mod percent;
mod profile;
mod release;
mod replay;
mod revision;
mod route;
mod service;
#[cfg(test)]
mod tests;
mod upward;
mod versions;

pub use autoscaler::{Teardown, progress_deadline, teardown};
pub use conditions::{ConditionSet, Mark, Trace};
pub use profile::Defect;
pub use release::{ParseReleaseError, Release};
pub use replay::{Replay, replay};
pub use revision::RevisionReplay;
pub use upward::propagate;
pub use versions::Versions;
