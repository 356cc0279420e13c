//! From linked objects to findings.
//!
//! `signs` turns pod states, Events and stored messages into one form. `judge` weighs the signs
//! of a revision, and `route` looks at what lies above it. `cause` and `status` have one file per
//! finding code, with its wording, help and explanation.

mod advice;
mod cause;
mod code;
mod fields;
mod finding;
mod image_registry;
mod judge;
pub mod kserve;
mod kubectl;
pub mod log_tail;
mod phrases;
mod platform;
mod prelude;
mod route;
mod scope;
mod signs;
mod status;
mod verdict;
pub mod way_back;

pub use advice::advice;
pub use cause::platform_down::{Demand, outages};
pub use code::{Brief, Code, Group, Rule, Setting};
pub use finding::*;
pub use judge::judge;
pub use kubectl::Kubectl;
pub use phrases::count;
pub use platform::{Platform, PlatformLink};
pub use route::{route_faults, unexplained};
pub use scope::{RevisionScope, ServiceScope};
pub use signs::{DROPPED, without_output};
pub use status::{StatusScope, status_findings};
pub use verdict::{Readiness, Verdict};
