//! States, the choice of cause, and the status that should have surfaced.

mod options;
mod types;

pub use options::*;
pub use types::*;
