//! Text that people paste. Each form has a reader that makes the objects that YAML would give.
//!
//! `section` finds where a form starts and ends, and the rest read one each.

mod describe;
mod events;
mod fields;
mod kn;
pub mod messages;
mod pods;
mod resource;
mod rows;
mod section;
mod table;

use serde_json::{Value, json};

pub use self::section::{Section, Shape};
use crate::model::{Form, Kind};

/// An object as JSON, and where in its section it was read.
pub struct Draft {
    pub kind: Kind,
    /// Counted from 0.
    pub line: u32,
    pub value: Value,
}

/// What a section comes to.
#[derive(Default)]
pub struct Reading {
    pub drafts: Vec<Draft>,
    /// Whether it ends before it has shown how its object is.
    pub is_cut: bool,
}

/// Reads a section that starts at line `first` of its file.
pub fn read(shape: Shape, text: &str, first: u32) -> Reading {
    match shape {
        Shape::Describe => describe::read(text, first),
        Shape::Table => Reading { drafts: table::read(text), is_cut: false },
    }
}

impl Draft {
    fn new(kind: Kind, form: Form, (namespace, name): (&str, &str), line: u32) -> Self {
        Self {
            kind,
            line,
            value: json!({"metadata": {"namespace": namespace, "name": name, "kdiagForm": form}}),
        }
    }

    fn nameless_if(mut self, is_nameless: bool) -> Self {
        self.value["metadata"]["kdiagNameless"] = is_nameless.into();
        self
    }

    fn with(mut self, part: &str, value: Value) -> Self {
        self.value[part] = value;
        self
    }
}

fn condition(type_: &str, status: &str, reason: &str, message: &str) -> Value {
    json!({"type": type_, "status": status, "reason": reason, "message": message})
}

/// A time that is `age` before the time of judging, if that is an age.
fn ago(age: &str) -> Value {
    crate::model::Seconds::of_age(age).map(|_| format!("{age} ago")).into()
}
