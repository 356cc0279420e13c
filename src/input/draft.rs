//! An object that kdiag builds, as JSON, from text or from a fragment.

use serde_json::{Value, json};

use super::document::Document;
use super::respell::respell;
use crate::model::{Form, Kind, Label, Object};

/// The field of the metadata which says that a name is made up.
pub const NAMELESS: &str = "kdiagNameless";

pub struct Draft {
    pub kind: Kind,
    /// The line of its chunk at which the object was read, counted from 0.
    pub line: u32,
    pub value: Value,
}

impl Draft {
    /// Builds an object from `value`, which has every field but the metadata.
    pub fn new(kind: Kind, form: Form, [namespace, name]: [&str; 2], mut value: Value) -> Self {
        value["metadata"] = json!({"namespace": namespace, "name": name, "kdiagForm": form});
        Self { kind, line: 0, value }
    }

    pub fn at(self, line: u32) -> Self {
        Self { line, ..self }
    }

    /// Sets a field of the metadata.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.value["metadata"][key] = value.into();
        self
    }

    pub fn labelled(mut self, label: Label, value: Option<&str>) -> Self {
        value.into_iter().for_each(|it| self.value["metadata"]["labels"][label.key()] = it.into());
        self
    }

    pub fn read(mut self) -> serde_json::Result<Object> {
        Object::read(self.kind, &Document::Tree(respell(&mut self.value)))
    }
}
