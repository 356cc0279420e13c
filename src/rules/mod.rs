//! From linked objects to findings.
//!
//! `signs` turns pod states, Events and stored messages into one form. `verdict` weighs the signs
//! of a revision, and `route` looks at what lies above it. `cause` and `status` have one file per
//! finding code, with its wording, help and explanation.

mod case;
mod cause;
mod code;
mod finding;
mod kubectl;
mod phrases;
mod registry;
mod route;
mod signs;
mod status;
mod verdict;

pub use case::Case;
pub use code::{Code, Explanation};
pub use finding::{Confidence, Course, Evidence, Finding, Severity, labelled};
pub use kubectl::Kubectl;
pub use phrases::count;
pub use route::{Reach, RouteFault, route_faults, unexplained};
pub use status::{StatusCase, status_findings};
pub use verdict::{Readiness, Verdict, judge};
