//! A chunk's text and place, and where what is read from it goes.

use super::document::Document;
use super::error::NotADump;
use super::item::Item;
use super::respell::respell;
use super::text::Draft;
use crate::model::{Change, Loss, Object, Origin, Sighting, Text};

pub struct Site<'a> {
    pub text: &'a str,
    pub file: &'a Text,
    pub line: u32,
    pub reads_messages: bool,
    pub out: &'a mut Vec<Item>,
}

impl Site<'_> {
    pub fn origin(&self, lines_in: u32) -> Origin {
        Origin::new(self.file.clone(), self.line.saturating_add(lines_in))
    }

    pub fn warn(&mut self, lines_in: u32, message: impl Into<String>, loss: Option<Loss>) {
        self.out.push(Item::Warning(self.origin(lines_in), message.into(), loss));
    }

    pub fn hint(&mut self, hint: NotADump) {
        self.out.push(Item::Hint(self.origin(0), hint));
    }

    /// Adds an entry of a journal, which knows its line.
    pub fn add_heard(&mut self, mut object: Object) {
        object.meta_mut().origin.file = self.file.clone();
        self.out.push(Item::Object(Sighting { object, change: Change::Listed }));
    }

    pub fn add(&mut self, Draft { kind, line, mut value }: Draft) {
        respell(&mut value);
        match Object::read(kind, &Document::Tree(&value)) {
            Ok(mut object) => {
                object.meta_mut().origin = self.origin(line);
                self.out.push(Item::Object(Sighting { object, change: Change::Listed }));
            }
            Err(flaw) => {
                let message =
                    format!("skipped an object of kind {}: {}", kind.name(), flaw.message);
                self.warn(line, message, Some(Loss::default()));
            }
        }
    }
}
