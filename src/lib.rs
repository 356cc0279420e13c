//! Tells you why a Knative Service is not ready.
//!
//! A [`Reader`] gathers objects into a [`Dump`], [`analyze`] makes a [`Report`] of it, and
//! [`Report::write`] renders that in a [`Format`]. Nothing here talks to a cluster, and
//! credentials are masked as they are read. `examples/causes.rs` walks through a report.
//!
//! ```
//! use kdiag::{Format, Options, Reader, State};
//!
//! let mut reader = Reader::new();
//! reader.read_path("fixtures/captures/1.23.0-image-deleted-waking/dump.yaml")?;
//! let report = kdiag::analyze(&reader.finish()?, &Options::default());
//!
//! let service = &report.services()[0];
//! assert_eq!(service.state(), State::Failed);
//! assert_eq!(service.cause_code(), Some("image-pull-failed"));
//!
//! report.write(Format::Json, std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod capture;
mod check;
mod cli;
mod graph;
mod input;
mod knative;
mod messages;
mod model;
mod parts;
mod pattern;
mod reader;
mod redact;
mod render;
mod report;
mod rules;
mod secrets;
mod threads;
mod timeline;
mod wait;
mod yaml;

pub use cli::run;
pub use input::{ReadError, ReadErrorKind};
pub use knative::{ParseReleaseError, Release};
pub use model::Dump;
pub use parts::{Condition, Evidence, Finding, Help, Revision, Warning};
pub use reader::Reader;
pub use render::Format;
pub use report::{Options, Report, ServiceReport, State, analyze};
pub use rules::{Confidence, Severity};
