//! The reasons for refusing input.

use super::limits::Limit;
use crate::model::{Kind, Origin, Warning};

/// The command that captures a namespace and hands it to `reader`, such as `kdiag explain`.
pub fn capture_command(reader: &str) -> String {
    format!("kubectl get {} -o yaml | {reader}", Kind::of_a_dump())
}

/// What an input holds in place of objects. The later a variant, the more it explains.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum NotADump {
    #[error("this text holds no Kubernetes objects, and no message that kdiag knows")]
    Text,
    #[error("this is binary data, not YAML, JSON or a known archive")]
    Binary,
    #[error("kubectl found no objects; check the namespace and context")]
    EmptyList,
    #[error("it holds only kinds that kdiag does not explain, such as {0}")]
    OtherKinds(String),
}

/// Why input was refused. The message names the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.told_by("kdiag"))]
pub struct ReadError(pub(super) Box<Refusal>);

/// The kinds of [`ReadError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A file or a stream cannot be read.
    Io,
    /// The input passes a limit on its size or its depth.
    Limit,
    /// It looks like a dump, and damage has left nothing of it.
    Damaged,
    /// It was read whole, and holds no service or workload.
    NothingToExplain,
}

#[derive(Debug)]
pub enum Refusal {
    Io(Origin, std::io::Error),
    Limit(Origin, Limit),
    /// Nothing to explain, with the reasons. There are none if the input is empty.
    Nothing {
        reasons: Vec<Warning>,
        damaged: bool,
        /// Whether it is kubectl's list of nothing, or of other kinds.
        is_listing: bool,
    },
}

impl ReadError {
    pub(super) fn io(name: &str, line: u32, error: std::io::Error) -> Self {
        Self(Box::new(Refusal::Io(Origin::new(name, line), error)))
    }

    pub(super) fn past(limit: Limit, name: &str, line: u32) -> Self {
        Self(Box::new(Refusal::Limit(Origin::new(name, line), limit)))
    }

    /// What kind of trouble it is.
    pub fn kind(&self) -> ReadErrorKind {
        match *self.0 {
            Refusal::Io(..) => ReadErrorKind::Io,
            Refusal::Limit(..) => ReadErrorKind::Limit,
            Refusal::Nothing { damaged: true, .. } => ReadErrorKind::Damaged,
            Refusal::Nothing { damaged: false, .. } => ReadErrorKind::NothingToExplain,
        }
    }

    /// Whether kubectl answered, and had no service or workload to list.
    pub(crate) fn is_empty_list(&self) -> bool {
        matches!(*self.0, Refusal::Nothing { damaged: false, is_listing: true, .. })
    }

    /// The cause alone, on one line.
    pub(crate) fn reason(&self) -> String {
        match &*self.0 {
            Refusal::Nothing { reasons, .. } => {
                reasons.first().map_or("it is empty".into(), |it| it.message.clone())
            }
            Refusal::Limit(_, limit) => limit.to_string(),
            Refusal::Io(_, error) => error.to_string(),
        }
    }

    /// The message, with `program` for kdiag in the command that it suggests.
    pub(crate) fn told_by(&self, program: &str) -> String {
        let why: String = match &*self.0 {
            Refusal::Io(at, error) => return format!("cannot read {}: {error}", at.file),
            Refusal::Limit(at, limit) if at.line == 0 => return format!("{}: {limit}", at.file),
            Refusal::Limit(at, limit) => return format!("{}:{}: {limit}", at.file, at.line),
            Refusal::Nothing { reasons, .. } if reasons.is_empty() => ": the input is empty".into(),
            Refusal::Nothing { reasons, .. } => {
                reasons.iter().take(10).map(|reason| format!("\n  {reason}")).collect()
            }
        };
        let command = capture_command(&format!("{program} explain"));
        format!("nothing to explain{why}\nCapture the service's namespace with:\n  {command}")
    }
}
