//! Narrow, lenient types for the fields that kdiag reads.
//!
//! A field that is not named here is never kept, so it cannot reach any output.

#[macro_use]
mod macros;

mod admission;
mod capture;
mod condition;
mod config_map;
mod container;
mod container_role;
mod dump;
mod env;
mod event;
mod form;
mod free_text;
mod hidden;
mod journal;
mod kind;
mod kind_guess;
mod kserve;
mod labels;
mod meta;
mod network;
mod object;
mod platform;
mod pod;
mod probe;
mod quantity;
mod reference;
mod requests;
mod selector;
mod serving;
mod text;
mod time;
mod tolerant;
mod workload;

pub use admission::*;
pub use capture::*;
pub use condition::*;
pub use config_map::*;
pub use container::*;
pub use container_role::*;
pub use dump::*;
pub use env::*;
pub use event::*;
pub use form::*;
pub use hidden::*;
pub use journal::*;
pub use kind::*;
pub use kserve::*;
pub use labels::*;
pub use meta::*;
pub use network::*;
pub use object::*;
pub use platform::*;
pub use pod::*;
pub use probe::*;
pub use quantity::*;
pub use reference::*;
pub use requests::*;
pub use selector::*;
pub use serving::*;
pub use text::*;
pub use time::*;
pub use tolerant::*;
pub use workload::*;
