//! Fetches a dump through one `kubectl proxy`. It only reads.
//!
//! `plan` says what to ask for, given the answers so far. Each round asks for what is new, side by
//! side, until nothing is. `trial` sends the requests of `--try`.

mod api;
mod context;
mod failure;
mod kubectl;
mod locate;
mod logs;
mod plan;
mod private;
mod process;
mod proxy;
mod request;
mod session;
mod socket;
mod trial;

pub use self::api::ApiServer;
pub use self::failure::Failure;
pub use self::kubectl::Kubectl;
pub use self::locate::ServiceName;
pub use self::plan::Target;
pub use self::session::Session;
pub use self::trial::{Header, TestRequest};
pub use crate::messages::kubectl::Trouble;
