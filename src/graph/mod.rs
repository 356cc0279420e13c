//! Picks the current copy of each object, and links the objects into a cluster. This layer knows
//! what belongs to what, and no rule about health.

mod cluster;
mod current;
mod dependencies;
mod domains;
mod events;
mod fragments;
mod journal;
mod kserve;
mod link;
mod listing;
mod mesh;
mod mesh_index;
mod names;
mod object_set;
mod policies;
mod shared;
mod tree;
mod way_in;
mod workloads;

pub use self::mesh::{Station, Stop};
pub use cluster::Cluster;
pub use current::Current;
pub use link::link;
pub use names::{configuration_in, deployment_name};
pub use object_set::ObjectSet;
pub use policies::PolicyGroup;
pub use shared::DeadWebhook;
pub use tree::{
    DomainTree, InferenceTree, Membership, Replicas, RevisionTree, ServiceKind, ServiceTree,
    host_of,
};
