//! One file per finding code, with its explanation.

mod code;
mod finding;

pub use code::{Code, Explanation};
pub use finding::{Confidence, Course, Evidence, Finding, Help, Severity};
