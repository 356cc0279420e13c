//! The text around objects: skipped, but recognised where it explains why objects are missing.

use super::block::key_of;
use super::{Piece, Row};
use crate::input::error::NotADump;

/// Whether the line is kubectl's own, from standard error. An error among them is recorded.
pub(super) fn is_kubectl_noise(row: Row<'_>, out: &mut Vec<Piece>) -> bool {
    const ERRORS: [&str; 5] = [
        "error: ",
        "Error from server",
        "The connection to the server ",
        "Unable to connect to the server",
        "Error in configuration",
    ];
    let body = row.body;
    if !matches!(body.first(), Some(b'e' | b'E' | b'I' | b'N' | b'T' | b'U' | b'W')) {
        return false;
    }
    if ERRORS.iter().any(|start| body.starts_with(start.as_bytes())) {
        let text = String::from_utf8_lossy(&body[..body.len().min(300)]).into_owned();
        out.push(Piece::Hint(row.line.number, NotADump::KubectlError(text)));
        return true;
    }
    if body.starts_with(b"No resources found") {
        out.push(Piece::Hint(row.line.number, NotADump::EmptyList));
        return true;
    }
    let is_klog = matches!(body, [b'E' | b'I' | b'W', a, b, c, d, b' ', _, _, b':', ..]
        if [a, b, c, d].iter().all(|digit| digit.is_ascii_digit()));
    is_klog || body.starts_with(b"Warning: ")
}

/// Keys that a cluster writes, and that no manifest or settings file has.
const TELLING_KEYS: [&str; 4] =
    ["resourceVersion", "lastTransitionTime", "restartCount", "lastTimestamp"];

const COMMAND_BYTES: usize = 500;

/// What has been seen outside objects.
#[derive(Debug, Default)]
pub(super) struct OutsideText {
    has_text: bool,
    /// The last line, and its number.
    last: (u32, Vec<u8>),
    /// How many lines in a row were indented like the inside of an object.
    orphans: u32,
    is_kubernetes: bool,
}

impl OutsideText {
    pub(super) fn command_before(&mut self, row: Row<'_>) -> Option<Vec<u8>> {
        let (number, line) = std::mem::take(&mut self.last);
        (number > 0 && number.saturating_add(1) == row.line.number).then_some(line)
    }

    pub(super) fn note(&mut self, row: Row<'_>, out: &mut Vec<Piece>) {
        let body = row.body;
        if body.is_empty() {
            return;
        }
        if !std::mem::replace(&mut self.has_text, true) {
            out.push(Piece::Hint(row.line.number, NotADump::Text));
        }
        if body.len() < COMMAND_BYTES {
            self.last = (row.line.number, body.into());
        }
        let json_member = body.starts_with(b"\"") && memchr::memmem::find(body, b"\":").is_some();
        let looks_inside = row.indent > 0 && (json_member || key_of(body).is_some());
        self.orphans = if looks_inside { self.orphans.saturating_add(1) } else { 0 };
        let is_telling = looks_inside
            && TELLING_KEYS.iter().any(|key| memchr::memmem::find(body, key.as_bytes()).is_some());
        if self.orphans == 3 {
            out.push(Piece::Orphans(row.line.number.saturating_sub(2)));
        }
        if is_telling && !std::mem::replace(&mut self.is_kubernetes, true) {
            out.push(Piece::Remains);
        }
    }
}
