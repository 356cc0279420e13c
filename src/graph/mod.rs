//! Sightings to objects, and those to a cluster.
//! This layer knows who belongs to whom, and no rule about health.

mod current;
mod events;
mod link;
mod names;
mod object_set;
mod tree;

pub use link::link;
pub use names::deployment_name;
pub use object_set::ObjectSet;
pub use tree::{Cluster, RevisionTree, ServiceTree};
