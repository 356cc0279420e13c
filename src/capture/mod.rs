//! Fetches a dump through the user's own kubectl. It only reads.
//!
//! `plan` says what to ask for, given the answers so far. Each round asks for what is new, side by
//! side, until nothing is. `trial` sends the one request of `--try`.

mod connection;
mod curl;
mod kubectl;
mod locate;
mod login;
mod logs;
mod plan;
mod plugin;
mod process;
mod request;
mod session;
mod trial;

pub use self::connection::Connection;
pub use self::curl::{Header, TestRequest};
pub use self::kubectl::{CommandFailure, Kubectl};
pub use self::locate::ServiceName;
pub use self::plan::Target;
pub use self::session::Session;
pub use crate::messages::kubectl::Trouble;
