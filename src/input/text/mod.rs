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
use super::draft::{Draft, NAMELESS};

fn condition(type_: &str, status: &str, reason: &str, message: &str) -> Value {
    json!({"type": type_, "status": status, "reason": reason, "message": message})
}

/// Turns an age into a time before the time of judging. Null if the text is no age.
fn ago(age: &str) -> Value {
    crate::model::Seconds::of_age(age).map(|_| format!("{age} ago")).into()
}
