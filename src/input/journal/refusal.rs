//! What kubectl, kn or func print when the manifest of a service is refused.

use super::{meta, shortened};
use crate::input::prompt::TypedCommand;
use crate::messages::kn;
use crate::messages::validation::{
    from_its_start, is_of_a_creation, is_refusal, may_be_refusal, refused_file, refused_object,
};
use crate::messages::wrapping::unwrapped;
use crate::model::{Kind, LogEntry, NO_NAMESPACE, Object, UNNAMED, Write};

/// Reads a line as a refusal. `command` is the last command above the line, if there is one.
pub fn refusal(line: &str, number: u32, command: Option<&TypedCommand>) -> Option<Object> {
    if !may_be_refusal(line) {
        return None;
    }
    let line = &*unwrapped(line);
    if !is_refusal(line) {
        return None;
    }
    let (verb, of_kn) = match command.and_then(|command| command.words_of("kn")) {
        Some([noun, verb, name, ..]) if noun == "service" => (&**verb, Some(&**name)),
        _ => ("", None),
    };
    let named = refused_object(line).or(kn::service_named(line)).or(of_kn);
    let about = shortened(named.or(refused_file(line)).unwrap_or(UNNAMED));
    let is_new = verb == "create" || is_of_a_creation(line);
    Some(Object::LogEntry(Box::new(LogEntry {
        metadata: meta(Kind::LogEntry, NO_NAMESPACE, format!("{about}.refused"), number),
        about: about.into(),
        refuses: Some(if is_new { Write::Create } else { Write::Update }),
        text: shortened(from_its_start(line)).into(),
        count: 1,
        ..LogEntry::default()
    })))
}
