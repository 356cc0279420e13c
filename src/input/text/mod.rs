//! Text that people paste. Each form has a reader that makes the objects that YAML would give.

pub mod describe;
mod events;
mod fields;
mod kn;
pub mod messages;
mod pods;
mod resource;
pub mod rows;
pub mod table;

use serde_json::{Value, json};

pub use self::events::is_event_row;
pub use self::fields::{CONTINUED, key_of};
use crate::model::{Form, Kind};

/// An object as JSON, and where in its chunk it was read.
pub struct Draft {
    pub kind: Kind,
    /// Counted from 0.
    pub line: u32,
    pub value: Value,
}

/// What describe text comes to.
#[derive(Default)]
pub struct Reading {
    pub drafts: Vec<Draft>,
    /// Whether it ends before it has shown how its object is.
    pub is_cut: bool,
    /// Whether it does not start at the top of an object.
    pub is_piece: bool,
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
