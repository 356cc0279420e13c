//! Picks the current copy of each object, and links the objects into a cluster. This layer knows
//! what belongs to what, and no rule about health.

mod bearing;
mod cluster;
mod current;
mod domains;
mod events;
mod journal;
mod kserve;
mod link;
mod listing;
mod names;
mod object_set;
mod pieces;
mod policies;
mod surroundings;
mod tree;
mod workloads;

pub use cluster::Cluster;
pub use current::Current;
pub use link::link;
pub use names::{configuration_in, deployment_name};
pub use object_set::ObjectSet;
pub use policies::PolicyGroup;
pub use surroundings::DeadWebhook;
pub use tree::{
    DomainTree, InferenceTree, Membership, Replicas, RevisionTree, ServiceTree, host_of,
};
