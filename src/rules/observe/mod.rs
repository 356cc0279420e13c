//! The sources of observations. Each says what it shows, and none decides a state.

mod doubts;
mod gateway;
mod inference;
mod inference_status;
mod logs;
mod observed;
mod outages;
mod platform;
mod requests;
mod revision;
mod route;
mod service;
mod traffic;

pub use inference::observe_inference_service;
pub use observed::Observed;
pub use platform::Platform;
pub use revision::JudgedRevision;
