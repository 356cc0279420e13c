//! Finds the row that explains a line of the platform's logs.

use crate::messages::Signature;
use crate::messages::platform_log::{LINES, LogTopic};
use crate::model::LogEntry;

/// A log line, and the row that explains it.
pub type KnownLine<'a> = (&'a LogEntry, &'static Signature<LogTopic>);

impl LogEntry {
    pub fn known(&self) -> Option<KnownLine<'_>> {
        if self.is_unknown_error || self.is_unexplained || self.is_program_output {
            return None;
        }
        Some((self, LINES.find(&self.text)?))
    }
}
