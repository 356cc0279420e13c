//! Finds where describe text or a run of tables starts and ends.

use super::{Buffer, Chunk, ChunkKind};
use crate::input::limits::Limit;
use crate::input::lines::{Line, last_line};
use crate::input::text::{CONTINUED, is_event_row, key_of, rows};
use crate::input::wrap::Widths;
use crate::messages::knative::EXIT_LEAD;
use crate::model::Text;
use crate::pattern::pattern;

/// Keys that end a message even if they are not at its depth.
const AFTER_MESSAGE: [&str; 6] =
    ["Name", "Events", "Exit Code", "Restart Count", "Reason", "Last Transition Time"];
/// The keys without indentation that can follow a script.
const AFTER_SCRIPT: [&str; 3] = ["Name", "Status", "Events"];
/// A termination message has at most 80 lines.
const MESSAGE_LINES: usize = 100;

pub(super) struct TextChunk {
    text: Buffer,
    form: TextForm,
    widths: Widths,
}

enum TextForm {
    Describe(Describe),
    Tables { namespace: Text, last: TableLine },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TableLine {
    Blank,
    Header,
    Row,
}

#[derive(Default)]
struct Describe {
    /// The indentation of the object's own keys.
    indent: usize,
    /// True if the text starts at the top of an object.
    has_name: bool,
    in_events: bool,
    /// The indentation of a message that may go on, and how many lines it has had.
    message: Option<(usize, usize)>,
    /// The indentation of the key of a command, an argument or a variable. kubectl prints the later
    /// lines of a script in there with no indentation.
    script: Option<usize>,
    /// Whether the last row quotes a program, whose output goes on below it with no indentation.
    has_output: bool,
    is_followed: bool,
}

/// The key of a field of describe text, which starts with a capital.
fn title_of(body: &str) -> Option<&str> {
    key_of(body).map(|(key, _)| key).filter(|it| it.starts_with(char::is_uppercase))
}

impl TextChunk {
    /// Starts describe text or a table, if one can start with this line below `prose`.
    pub(super) fn open(line: Line<'_>, prose: &[u8]) -> Option<Self> {
        // Describe text, or a useful part of it, begins with one of these keys.
        let first_key = pattern!(
            "^(?:Name|Namespace|Labels|Annotations|API Version|Kind|Metadata|Spec|Status|Events",
            "|Conditions|Containers|Init Containers|Container ID|State|Last State|Message|Reason",
            "|Last Transition Time|Revisions|Model Status):(?:[ \t]|$)",
        );
        let body = str::from_utf8(line.body).ok()?;
        let (in_events, has_name) = (is_event_row(body), body.starts_with("Name:"));
        let form = if rows::starts_table(body) {
            let command = String::from_utf8_lossy(last_line(prose));
            let named =
                pattern!("(?:^| )(?:-n|--namespace)[ =]['\"]?([-a-z0-9]+)").groups(&command);
            let namespace = named.map(|[it]| it.into()).unwrap_or_default();
            TextForm::Tables { namespace, last: TableLine::Blank }
        } else if in_events || first_key.fits(body) {
            let indent = line.indent;
            TextForm::Describe(Describe { indent, has_name, in_events, ..Describe::default() })
        } else {
            return None;
        };
        Some(Self { text: Buffer::at(line.number), form, widths: Widths::default() })
    }

    pub(super) fn is_in_message(&self) -> bool {
        matches!(&self.form, TextForm::Describe(it) if it.message.is_some())
    }

    /// Takes the line, or returns false if the chunk has ended before it. `wrap` is the width at
    /// which a terminal has been seen to break lines.
    pub(super) fn push(
        &mut self,
        line: Line<'_>,
        wrap: &mut Option<usize>,
        starts_next: &dyn Fn() -> bool,
    ) -> Result<bool, Limit> {
        let (body, is_first) = (String::from_utf8_lossy(line.body), self.text.bytes.is_empty());
        if !is_first && pattern!(r"^(?:```|~~~+\w*$|\$ |</|::endgroup)").fits(line.body) {
            return Ok(false);
        }
        let is_rest = self.is_rest_of_last_line(
            line,
            &body,
            wrap.is_some() && *wrap == self.widths.terminal(),
        );
        self.widths.measure(line.bytes);
        if is_rest {
            *wrap = self.widths.terminal();
            // Blank lines after the joined text keep the line numbers right.
            let whole = self.text.bytes.iter().rposition(|byte| *byte != b'\n');
            let ends = self.text.bytes.split_off(whole.map_or(0, |at| at + 1));
            return self.text.push_line(line.with(&[line.bytes, &ends].concat())).map(|()| true);
        }
        match &mut self.form {
            TextForm::Describe(describe) => {
                if (describe.has_output || describe.script.is_some()) && starts_next() {
                    (describe.has_output, describe.script) = (false, None);
                }
                let Some(mark) = describe.takes(line.indent, &body, is_first) else {
                    return Ok(false);
                };
                self.text.push(mark.as_bytes())?
            }
            TextForm::Tables { last, .. } => {
                *last = if body.is_empty() {
                    TableLine::Blank
                } else if rows::header(&body).is_some() {
                    TableLine::Header
                } else if (*last != TableLine::Blank && rows::is_row(&body))
                    || rows::starts_table(&body)
                {
                    TableLine::Row
                } else {
                    return Ok(false);
                }
            }
        }
        self.text.push_line(line).map(|()| true)
    }

    /// Whether the line fits no form, and follows one that a terminal may have broken.
    fn is_rest_of_last_line(&self, line: Line<'_>, body: &str, is_known_width: bool) -> bool {
        let is_full = self.widths.last_is_full();
        match &self.form {
            _ if !is_full || line.bytes.is_empty() || self.text.bytes.ends_with(&[b'\n'; 64]) => {
                false
            }
            TextForm::Tables { last: TableLine::Header, .. } => {
                pattern!("^[-A-Z ()]*$").fits(body) && rows::header(body).is_none()
            }
            TextForm::Tables { .. } => {
                let may_be = is_known_width || rows::is_event(last_line(&self.text.bytes));
                may_be && !rows::starts_table(body) && !rows::is_whole_row(body)
            }
            TextForm::Describe(describe) => {
                let is_start = Self::open(line, &[]).is_some() || body.starts_with("apiVersion:");
                let may_be = is_known_width || describe.message.is_none() && !describe.has_output;
                may_be && line.indent < 2 && title_of(body).is_none() && !is_start
            }
        }
    }

    pub(super) fn finish(self) -> Chunk {
        self.text.chunk(match self.form {
            TextForm::Describe(describe) => {
                ChunkKind::Describe { is_followed: describe.is_followed }
            }
            TextForm::Tables { namespace, .. } => ChunkKind::Tables { namespace },
        })
    }
}

impl Describe {
    /// If the line belongs to this chunk, returns the indentation to put before it.
    fn takes(&mut self, indent: usize, body: &str, is_first: bool) -> Option<&'static str> {
        let key = title_of(body);
        // kubectl prints the line breaks of a message as they are, with no indentation after them.
        if let Some((depth, lines)) = self.message.take()
            && lines < MESSAGE_LINES
            && !key.is_some_and(|key| indent == depth || AFTER_MESSAGE.contains(&key))
        {
            self.message = Some((depth, lines + 1));
            return Some(CONTINUED);
        }
        if let Some(depth) = self.script {
            let is_next_key = key.is_some_and(|key| indent > 0 || AFTER_SCRIPT.contains(&key));
            if indent <= depth && !is_next_key {
                return Some(CONTINUED);
            } else if indent <= depth {
                self.script = None;
            }
        }
        if self.has_name
            && indent > self.indent
            && matches!(key, Some("Command" | "Args" | "Value"))
        {
            self.script = Some(indent);
        }
        let is_row = is_event_row(body) || pattern!(r"^(?:\+\+|!!|\?\?) ").fits(body);
        if self.has_output && !is_row && !body.is_empty() {
            return Some(CONTINUED);
        }
        let is_probe_or_hook = pattern!(r"^Warning +(?:Unhealthy|Failed\w+Hook) ").fits(body);
        self.has_output = is_probe_or_hook || (body.starts_with("!! ") && body.contains(EXIT_LEAD));
        self.message = (key == Some("Message")).then_some((indent, 0));
        let is_at_top = indent <= self.indent && (indent == 0 || self.in_events || self.has_name);
        self.is_followed = key == Some("Name") && is_at_top && !is_first;
        let is_own = if self.is_followed {
            false
        } else if body.is_empty() {
            !self.in_events
        } else if self.in_events {
            indent > 0 || is_event_row(body)
        } else if key.is_none() {
            indent > self.indent
        } else {
            (self.in_events, self.indent) = (key == Some("Events"), self.indent.min(indent));
            true
        };
        is_own.then_some("")
    }
}
