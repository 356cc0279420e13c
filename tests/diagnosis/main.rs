//! Holds the diagnosis against the captures, as they are and with one thing changed.

#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers fail the test that calls them")]

mod beside;
mod captures;
mod causes;
mod cluster;
mod laws;
mod layers;
mod order;
mod platform;
mod programs;
mod registry;
mod requests;
mod revisions;
mod states;
mod status;
mod text;
mod traffic_moves;
