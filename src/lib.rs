//! Tells you why a Knative Service is not ready, from a kubectl dump.

mod graph;
mod input;
mod knative;
mod model;
mod report;
mod rules;
mod yaml;

pub use input::{ReadError, Reader};
pub use model::Dump;
