//! Tells you why a Knative Service is not ready, from a kubectl dump.
mod input;
mod model;
mod yaml;
pub use input::{ReadError, Reader};
pub use model::Dump;
