//! Finds where describe text or a table starts and ends, line by line.

use super::fields::{CONTINUED, key_of};
use super::rows;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// `kubectl describe` or `kn describe` of one object, or a piece of that.
    Describe,
    Table,
}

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
pub struct Section {
    pub shape: Shape,
    /// That of the object's own keys, or of the table.
    indent: usize,
    is_new: bool,
    /// Whether it starts at the top of an object.
    has_name: bool,
    in_events: bool,
    /// The indentation of a message that may go on, and how many lines it has had.
    message: Option<(usize, usize)>,
}

impl Section {
    /// Starts a section if one can start with this line.
    pub fn open(indent: usize, body: &[u8]) -> Option<Self> {
        let body = str::from_utf8(body).ok()?;
        let shape = match key_of(body) {
            Some((key, _)) if FIRST_KEYS.contains(&key) => Shape::Describe,
            _ if rows::header(body).is_some() || rows::usual_header(body).is_some() => Shape::Table,
            _ => return None,
        };
        Some(Self {
            shape,
            indent,
            is_new: true,
            has_name: body.starts_with("Name:"),
            in_events: false,
            message: None,
        })
    }

    pub fn is_in_message(&self) -> bool {
        self.message.is_some()
    }

    /// If the line is part of the section, what to put before it for the reader.
    pub fn takes(&mut self, indent: usize, body: &[u8]) -> Option<&'static str> {
        let (body, is_first) = (String::from_utf8_lossy(body), std::mem::take(&mut self.is_new));
        if ["```", "~~~", "$ ", "</", "::endgroup"].iter().any(|it| body.starts_with(it)) {
            return None;
        }
        match self.shape {
            Shape::Table => (is_first || rows::is_row(&body)).then_some(""),
            Shape::Describe => self.describes(indent, &body, is_first),
        }
    }

    fn describes(&mut self, indent: usize, body: &str, is_first: bool) -> Option<&'static str> {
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
            return (indent > 0
                || rows::header(body).is_none() && !body.starts_with("apiVersion:"))
            .then_some("");
        }
        self.in_events = key == Some("Events");
        self.indent = self.indent.min(if key.is_some() { indent } else { usize::MAX });
        (is_own && !is_next).then_some("")
    }
}
