//! Finds the row that explains a line of the platform's logs.

use crate::messages::Signature;
use crate::messages::platform_log::{Heard, LINES};
use crate::model::Remark;

/// A log line, and the row that explains it.
pub type KnownLine<'a> = (&'a Remark, &'static Signature<Heard>);

impl Remark {
    pub fn known(&self) -> Option<KnownLine<'_>> {
        if self.is_unknown_error || self.is_unexplained || self.is_program_output {
            return None;
        }
        Some((self, LINES.find(&self.text)?))
    }
}
