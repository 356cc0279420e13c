//! A chunk's text and its place in a file, and the items that are read from it.

use super::chunk::Chunk;
use super::draft::Draft;
use super::error::{NotADump, ReadError};
use super::journal::refusal;
use super::keys::Type;
use super::limits::Limit;
use crate::messages::kubectl::withheld;
use crate::model::{Loss, Object, ObjectCopy, Origin, Text};

/// An error of kubectl is cut after this many characters.
const ERROR_CHARACTERS: usize = 300;

pub enum Item {
    Object(ObjectCopy),
    /// A status without metadata, as an object of the kind that its conditions show.
    Fragment(ObjectCopy),
    /// An entry of a list that names no kind, to be read again when the list ends.
    Untyped(Box<Chunk>),
    /// The end of a list, with the type that the list gives its items.
    ListEnd(Option<Type>),
    Warning(Origin, String, Option<Loss>),
    /// Why a chunk had no objects. It is reported if the whole file has none.
    Hint(Origin, NotADump),
    /// Indented lines that look like the inside of an object, and belong to none. Any other YAML
    /// file has those too.
    Orphans {
        start: Origin,
        has_clusters_keys: bool,
    },
    Refused(ReadError),
}

#[derive(Default, Clone)]
pub struct Source {
    pub file: Text,
    /// True if a Knative message in the file's prose counts as evidence about a service.
    pub reads_messages: bool,
}

pub struct Site<'a> {
    pub text: &'a str,
    pub source: &'a Source,
    pub line: u32,
    pub out: &'a mut Vec<Item>,
}

impl Site<'_> {
    pub fn origin(&self, lines_in: u32) -> Origin {
        Origin::new(self.source.file.clone(), self.line.saturating_add(lines_in))
    }

    pub fn warn(&mut self, lines_in: u32, message: impl Into<String>, loss: Option<Loss>) {
        self.out.push(Item::Warning(self.origin(lines_in), message.into(), loss));
    }

    pub fn hint(&mut self, hint: NotADump) {
        self.out.push(Item::Hint(self.origin(0), hint));
    }

    pub fn refuse(&mut self, limit: Limit) {
        self.out.push(Item::Refused(ReadError::past(limit, &self.source.file, self.line)));
    }

    pub fn kubectl_error(&mut self, error: &str) {
        if let Some(refusal) = refusal(error, self.line, None) {
            return self.add_all([refusal]);
        }
        let error: String = error.chars().take(ERROR_CHARACTERS).collect();
        self.warn(0, format!("kubectl reported an error: {error}"), withheld(&error));
    }

    /// Adds objects whose line numbers are set already.
    pub fn add_all(&mut self, objects: impl IntoIterator<Item = Object>) {
        for mut object in objects {
            object.meta_mut().origin.file = self.source.file.clone();
            self.out.push(Item::Object(ObjectCopy::listed(object)));
        }
    }

    pub fn add(&mut self, draft: Draft) {
        let (kind, line) = (draft.kind, draft.line);
        match draft.read() {
            Ok(mut object) => {
                object.meta_mut().origin.line = self.line.saturating_add(line);
                self.add_all([object]);
            }
            Err(flaw) => {
                let why = crate::yaml::fit_to_show(&flaw.to_string());
                let message = format!("skipped an object of kind {}: {why}", kind.name());
                self.warn(line, message, Some(Loss::default()));
            }
        }
    }
}
