//! Finds where describe text or a run of tables starts and ends.

use super::{Buffer, Chunk, ChunkKind, Row};
use crate::input::error::Limit;
use crate::input::lines::{NARROWEST, width};
use crate::input::text::{CONTINUED, is_event_row, key_of, rows};
use crate::model::Text;

/// Keys with which describe text, or a piece of it that tells something, can begin.
const FIRST_KEYS: [&str; 21] = [
    "Name",
    "Namespace",
    "Labels",
    "Annotations",
    "API Version",
    "Kind",
    "Metadata",
    "Spec",
    "Status",
    "Conditions",
    "Events",
    "Containers",
    "Init Containers",
    "Container ID",
    "State",
    "Last State",
    "Last Transition Time",
    "Message",
    "Reason",
    "Revisions",
    "Model Status",
];
/// Keys that end a message even if they are not at its depth.
const AFTER_MESSAGE: [&str; 6] =
    ["Name", "Events", "Exit Code", "Restart Count", "Reason", "Last Transition Time"];
/// A termination message has at most 80 lines.
const MESSAGE_LINES: usize = 100;

#[derive(Debug)]
pub(super) struct TextChunk {
    text: Buffer,
    form: TextForm,
    /// The widths of the last line and of the widest.
    last_width: usize,
    widest: usize,
}

#[derive(Debug)]
enum TextForm {
    Describe(Describe),
    Tables { namespace: Text, last: TableLine },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TableLine {
    Blank,
    Header,
    Row,
}

#[derive(Debug, Default)]
struct Describe {
    /// That of the object's own keys.
    indent: usize,
    /// Whether it starts at the top of an object.
    has_name: bool,
    in_events: bool,
    /// The indentation of a message that may go on, and how many lines it has had.
    message: Option<(usize, usize)>,
    is_followed: bool,
}

/// Whether describe text or a table can start with this line.
pub(super) fn opens(row: Row<'_>) -> bool {
    TextChunk::open(row, &[]).is_some()
}

impl TextChunk {
    pub(super) fn open(row: Row<'_>, prose: &[u8]) -> Option<Self> {
        let body = str::from_utf8(row.body).ok()?;
        let in_events = is_event_row(body);
        let form = if rows::starts_table(body) {
            let command = prose.trim_ascii_end().rsplit(|byte| *byte == b'\n').next();
            let namespace = command.and_then(|it| namespace_in(str::from_utf8(it).ok()?));
            TextForm::Tables {
                namespace: namespace.unwrap_or_default().into(),
                last: TableLine::Blank,
            }
        } else if in_events || key_of(body).is_some_and(|(key, _)| FIRST_KEYS.contains(&key)) {
            let has_name = body.starts_with("Name:");
            TextForm::Describe(Describe {
                indent: row.indent,
                has_name,
                in_events,
                ..Describe::default()
            })
        } else {
            return None;
        };
        Some(Self { text: Buffer::at(row.line.number), form, last_width: 0, widest: 0 })
    }

    pub(super) fn is_in_message(&self) -> bool {
        matches!(&self.form, TextForm::Describe(it) if it.message.is_some())
    }

    /// Takes the line, or returns false if the chunk has ended before it.
    pub(super) fn push(
        &mut self,
        row: Row<'_>,
        wrap_width: &mut Option<usize>,
    ) -> Result<bool, Limit> {
        let (body, is_first) = (String::from_utf8_lossy(row.body), self.text.bytes.is_empty());
        if !is_first
            && ["```", "~~~", "$ ", "</", "::endgroup"].iter().any(|it| body.starts_with(it))
        {
            return Ok(false);
        }
        let is_rest = self.is_rest_of_last_line(row, &body, *wrap_width);
        self.last_width = width(row.line.bytes);
        self.widest = self.widest.max(self.last_width);
        if is_rest {
            *wrap_width = Some(self.widest);
            // Blank lines after the whole keep the line count.
            let whole =
                self.text.bytes.iter().rposition(|byte| *byte != b'\n').map_or(0, |at| at + 1);
            let ends = self.text.bytes.split_off(whole);
            self.text.push(row.line.bytes)?;
            return self.text.push_line(&ends).map(|()| true);
        }
        let mark = match &mut self.form {
            TextForm::Describe(describe) => describe.takes(row.indent, &body, is_first),
            TextForm::Tables { last, .. } => {
                last.followed_by(&body).map(|next| *last = next).map(|()| "")
            }
        };
        let Some(mark) = mark else { return Ok(false) };
        self.text.push(mark.as_bytes())?;
        self.text.push_line(row.line.bytes).map(|()| true)
    }

    /// Whether the line fits no form, and follows one that a terminal may have broken.
    fn is_rest_of_last_line(&self, row: Row<'_>, body: &str, wrap_width: Option<usize>) -> bool {
        let is_full = self.last_width >= NARROWEST && self.last_width == self.widest;
        if !is_full || row.line.bytes.is_empty() || self.text.bytes.ends_with(&[b'\n'; 64]) {
            return false;
        }
        let is_known = wrap_width == Some(self.widest);
        match &self.form {
            TextForm::Tables { last: TableLine::Header, .. } => {
                !body.contains(|c: char| !c.is_ascii_uppercase() && !" -()".contains(c))
                    && rows::header(body).is_none()
            }
            TextForm::Tables { .. } => {
                let last = self.text.bytes.trim_ascii_end().rsplit(|byte| *byte == b'\n').next();
                let is_event =
                    last.and_then(|it| str::from_utf8(it).ok()).is_some_and(rows::is_event);
                (is_known || is_event) && !rows::starts_table(body) && !rows::is_whole_row(body)
            }
            TextForm::Describe(describe) => {
                let is_field =
                    key_of(body).is_some_and(|(key, _)| key.starts_with(char::is_uppercase));
                row.indent < 2
                    && !is_field
                    && !opens(row)
                    && !body.starts_with("apiVersion:")
                    && (is_known || describe.message.is_none())
            }
        }
    }

    pub(super) fn finish(self) -> Chunk {
        self.text.chunk(match self.form {
            TextForm::Describe(it) => ChunkKind::Describe { is_followed: it.is_followed },
            TextForm::Tables { namespace, .. } => ChunkKind::Tables { namespace },
        })
    }
}

/// The namespace that a command names.
fn namespace_in(command: &str) -> Option<&str> {
    let mut words = command.split([' ', '=']);
    words.find(|it| ["-n", "--namespace"].contains(it)).and(words.next())
}

impl TableLine {
    fn followed_by(self, line: &str) -> Option<Self> {
        match () {
            () if line.is_empty() => Some(Self::Blank),
            () if rows::header(line).is_some() => Some(Self::Header),
            () if self != Self::Blank && rows::is_row(line) => Some(Self::Row),
            () => rows::starts_table(line).then_some(Self::Row),
        }
    }
}

impl Describe {
    /// If the line is part of it, what to put before the line for the reader.
    fn takes(&mut self, indent: usize, body: &str, is_first: bool) -> Option<&'static str> {
        let key = key_of(body).map(|(key, _)| key).filter(|it| it.starts_with(char::is_uppercase));
        // kubectl prints the line breaks of a message as they are, with no indentation after them.
        if let Some((depth, lines)) = self.message.take()
            && lines < MESSAGE_LINES
            && !key.is_some_and(|key| indent == depth || AFTER_MESSAGE.contains(&key))
        {
            self.message = Some((depth, lines + 1));
            return Some(CONTINUED);
        }
        if key == Some("Message") {
            self.message = Some((indent, 0));
        }
        if body.is_empty() {
            return (!self.in_events).then_some("");
        }
        let is_next = key == Some("Name")
            && indent <= self.indent
            && !is_first
            && (indent == 0 || self.in_events || self.has_name);
        let is_own = indent > self.indent || key.is_some();
        if self.in_events && !is_next {
            return (indent > 0 || is_event_row(body)).then_some("");
        }
        self.is_followed = is_next;
        self.in_events = key == Some("Events");
        self.indent = self.indent.min(if key.is_some() { indent } else { usize::MAX });
        (is_own && !is_next).then_some("")
    }
}
