//! One file for each finding about a service that is healthy today.

pub mod autoscaling_blind;
pub mod deletion_blocked;
pub mod next_start_fails;
pub mod not_exposed;
pub mod traffic_pinned;
