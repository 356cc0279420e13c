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
use crate::model::{Form, Kind, Label};

/// The field of the metadata which says that a name is made up.
const NAMELESS: &str = "kdiagNameless";

/// An object as JSON, and where in its chunk it was read.
pub struct Draft {
    pub kind: Kind,
    /// Counted from 0.
    pub line: u32,
    pub value: Value,
}

impl Draft {
    /// `value` has all but the metadata.
    fn new(
        kind: Kind,
        form: Form,
        (namespace, name): (&str, &str),
        line: u32,
        value: Value,
    ) -> Self {
        let metadata = json!({"namespace": namespace, "name": name, "kdiagForm": form});
        let mut draft = Self { kind, line, value };
        draft.value["metadata"] = metadata;
        draft
    }

    /// Sets a field of the metadata.
    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.value["metadata"][key] = value.into();
        self
    }

    fn of_service(self, service: Option<&str>) -> Self {
        self.with("labels", service.map(|name| json!({Label::Service.key(): name})))
    }
}

fn condition(type_: &str, status: &str, reason: &str, message: &str) -> Value {
    json!({"type": type_, "status": status, "reason": reason, "message": message})
}

/// A time that is `age` before the time of judging, if that is an age.
fn ago(age: &str) -> Value {
    crate::model::Seconds::of_age(age).map(|_| format!("{age} ago")).into()
}
