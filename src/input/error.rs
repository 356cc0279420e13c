//! The reasons for refusing input.

use super::limits::Limit;
use crate::model::{Kind, Warning};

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
pub struct ReadError {
    pub(super) kind: ReadErrorKind,
    /// Why each file had nothing to explain. Empty if the input is empty.
    pub(super) reasons: Vec<Warning>,
    /// Whether kubectl answered, and had no service or workload to list.
    pub(crate) is_empty_list: bool,
}

/// The kinds of [`ReadError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A file or a stream cannot be read.
    Io,
    /// The input passes a limit on its size or its depth.
    Limit,
    /// The input looks like a dump, and damage has left nothing of it.
    Damaged,
    /// The input was read whole, and holds no service or workload.
    NothingToExplain,
}

impl ReadError {
    fn new(kind: ReadErrorKind, file: &str, line: u32, message: String) -> Self {
        let reasons = vec![Warning { file: file.into(), line, message }];
        Self { kind, reasons, is_empty_list: false }
    }

    pub(super) fn io(error: std::io::Error, file: &str, line: u32) -> Self {
        Self::new(ReadErrorKind::Io, file, line, error.to_string())
    }

    pub(super) fn past(limit: Limit, file: &str, line: u32) -> Self {
        Self::new(ReadErrorKind::Limit, file, line, limit.to_string())
    }

    /// The kind of the error.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The cause alone, on one line.
    pub(crate) fn reason(&self) -> &str {
        self.reasons.first().map_or("it is empty", |warning| &warning.message)
    }

    /// The message, with `program` for kdiag in the command that it suggests.
    pub(crate) fn told_by(&self, program: &str) -> String {
        let why: String = match (self.kind, &self.reasons[..]) {
            (ReadErrorKind::Io, [warning]) => {
                return format!("cannot read {}: {}", warning.file, warning.message);
            }
            (ReadErrorKind::Limit, [warning]) if warning.line > 0 => return warning.to_string(),
            (ReadErrorKind::Limit, [warning]) => {
                return format!("{}: {}", warning.file, warning.message);
            }
            (_, []) => ": the input is empty".into(),
            (_, reasons) => {
                reasons.iter().take(10).map(|warning| format!("\n  {warning}")).collect()
            }
        };
        let command = capture_command(&format!("{program} explain"));
        format!("nothing to explain{why}\nCapture the service's namespace with:\n  {command}")
    }
}
