//! What became of requests, and whose they were.

pub mod outcome;
pub mod proxy_log;
pub mod routing;
pub mod seen;
pub mod service;
pub mod suspect;
pub mod tally;
