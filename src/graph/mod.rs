//! Objects to service trees. This layer knows who belongs to whom, and no rule about health.

mod events;
mod link;
mod names;
mod tree;

pub use link::link;
pub use names::deployment_name;
pub use tree::{Forest, RevisionTree, ServiceTree};
