//! The limits on input, and the reasons for refusing it.

use std::fmt;

use crate::model::{Kind, Origin, Warning};
use crate::yaml::Bounds;

pub const DEFAULT_MAX_SIZE: u64 = 4 << 30;
pub const OBJECT_BYTES: usize = 32 << 20;
pub const OBJECT_VALUES: usize = 1_000_000;
pub const BOUNDS: Bounds = Bounds { values: OBJECT_VALUES, bytes: OBJECT_BYTES };
pub const NESTING: usize = 128;
pub const ARCHIVE_ENTRIES: u64 = 500_000;
pub const ARCHIVE_NESTING: usize = 6;
pub const ARCHIVE_HEADER_BYTES: u64 = 1 << 20;
/// What may be held back: a zip that cannot be read in place, or items that await their list's
/// kind.
pub const BUFFERED_BYTES: usize = 256 << 20;

// These three grow with the size limit. They stop input that is small in bytes but large in work.
pub const LINES: u64 = 200_000_000;
pub const DOCUMENTS: u64 = 4_000_000;
pub const OBJECTS: u64 = 1_000_000;

/// A count that applies at the default size limit, scaled up to `max_size`.
pub fn scaled(count: u64, max_size: u64) -> u64 {
    count.saturating_mul(max_size.div_ceil(DEFAULT_MAX_SIZE).max(1))
}

/// The command that captures a namespace and hands it to `reader`, such as `kdiag explain`.
pub fn capture_command(reader: &str) -> String {
    format!("kubectl get {} -o yaml | {reader}", Kind::of_a_dump())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Size(u64),
    Count(u64, &'static str),
    ObjectBytes,
    ObjectValues,
    Nesting,
    ArchiveEntries,
    ArchiveNesting,
    ArchiveHeader,
    Buffered(&'static str),
    NoSnapshot(usize),
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const RAISE: &str = "raise it with --max-size";
        match self {
            Self::Size(bytes) => {
                let size = indicatif::BinaryBytes(*bytes);
                write!(
                    f,
                    "the input is larger than the limit of {size} after decompression; {RAISE}"
                )
            }
            Self::Count(most, what) => {
                write!(f, "the input passes the limit of {most} {what}; {RAISE}")
            }
            Self::ObjectBytes => {
                write!(
                    f,
                    "an object or a line is larger than the limit of {} MiB",
                    OBJECT_BYTES >> 20
                )
            }
            Self::ObjectValues => write!(
                f,
                "an object passes the limit of {OBJECT_VALUES} values or {} MiB, with any aliases \
                 expanded",
                OBJECT_BYTES >> 20
            ),
            Self::Nesting => write!(f, "values are nested deeper than the limit of {NESTING}"),
            Self::ArchiveEntries => {
                write!(f, "archives pass the limit of {ARCHIVE_ENTRIES} entries")
            }
            Self::ArchiveNesting => {
                write!(f, "archives are nested deeper than the limit of {ARCHIVE_NESTING} layers")
            }
            Self::ArchiveHeader => {
                write!(
                    f,
                    "an archive header is larger than the limit of {} MiB",
                    ARCHIVE_HEADER_BYTES >> 20
                )
            }
            Self::NoSnapshot(bytes) => write!(
                f,
                "the limit of {} MiB of text has come with no snapshot in it",
                bytes >> 20
            ),
            Self::Buffered(what) => {
                write!(f, "{what} passes the limit of {} MiB", BUFFERED_BYTES >> 20)
            }
        }
    }
}

impl std::error::Error for Limit {}

impl Limit {
    pub fn at(self, origin: Origin) -> ReadError {
        ReadError(Box::new(Refusal::Limit(origin, self)))
    }
}

/// What an input holds in place of objects. The later a variant, the more it explains.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum NotADump {
    Text,
    Binary,
    EmptyList,
    OtherKinds(String),

    KubectlError(String),
}

impl fmt::Display for NotADump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text => f.write_str(
                "this text holds no Kubernetes objects, and no message that kdiag knows",
            ),
            Self::Binary => f.write_str("this is binary data, not YAML, JSON or a known archive"),
            Self::EmptyList => {
                f.write_str("kubectl found no objects; check the namespace and context")
            }
            Self::OtherKinds(kind) => {
                write!(f, "it holds only kinds that kdiag does not explain, such as {kind}")
            }

            Self::KubectlError(text) => write!(f, "kubectl reported an error: {text}"),
        }
    }
}

/// Why input was refused. The message names the file, the line and the cause.
#[derive(Debug)]
pub struct ReadError(pub(crate) Box<Refusal>);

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
    Io(String, std::io::Error),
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
    pub(super) fn io(name: &str, error: std::io::Error) -> Self {
        Self(Box::new(Refusal::Io(name.into(), error)))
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
}

impl ReadError {
    /// The message, with `program` for kdiag in the command that it suggests.
    pub(crate) fn told_by(&self, program: &str) -> String {
        match &*self.0 {
            Refusal::Io(name, error) => format!("cannot read {name}: {error}"),
            Refusal::Limit(Origin { file, line: 0, .. }, limit) => format!("{file}: {limit}"),
            Refusal::Limit(Origin { file, line, .. }, limit) => format!("{file}:{line}: {limit}"),
            Refusal::Nothing { reasons, .. } => {
                let why = match &reasons[..] {
                    [] => ": the input is empty".into(),
                    some => some
                        .iter()
                        .take(10)
                        .map(|reason| format!("\n  {reason}"))
                        .collect::<String>(),
                };
                let command = capture_command(&format!("{program} explain"));
                format!(
                    "nothing to explain{why}\nCapture the service's namespace with:\n  {command}"
                )
            }
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told_by("kdiag"))
    }
}

impl std::error::Error for ReadError {}
