//! What kubectl, kn or func print when the manifest of a service is refused.

use super::{meta, shortened};
use crate::input::prompt::Command;
use crate::messages::words::{quoted_after, word_after};
use crate::model::{Kind, Object, Remark, Write};

/// What a refusal is called that names neither a service nor a file.
const UNNAMED: &str = "manifest";

/// `command` is the last one above the line, if there is one.
pub fn refusal(line: &str, number: u32, command: Option<&Command>) -> Option<Object> {
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
    let is_of_a_service = has(&["serving.knative.dev", "kserve"])
        || line.contains("cannot be handled as a Service") && line.contains("spec.template");
    if !is_of_a_service {
        return None;
    }
    let is_write = has(&[
        "error when creating",
        "error when patching",
        "error when replacing",
        "Error: Internal error occurred",
        "deployer failed",
    ]);
    // Knative passes on the refusal of an object that it has made itself.
    let is_passed_on = has(&["failed with message", "InternalError ", "\"logger\":"]);
    if is_passed_on || !(is_write || has(&["denied the request", "no matches for kind"])) {
        return None;
    }
    let kn = match command.and_then(|it| it.words_of("kn")) {
        Some([noun, verb, name, ..]) if noun == "service" => {
            Some((verb == "create", name.as_str()))
        }
        _ => None,
    };
    let named = quoted_after(line, "for name:")
        .or(word_after(line, "ervice '", &['\'']))
        .or(kn.map(|(_, name)| name));
    let file = ["creating", "patching", "replacing"].iter().find_map(|it| quoted_after(line, it));
    let file = file.and_then(|path| path.rsplit(['/', '\\']).next()).filter(|it| *it != "STDIN");
    let about = shortened(named.or(file).unwrap_or(UNNAMED));
    let is_new = has(&["error when creating", "no matches for kind"])
        || kn.is_some_and(|(creates, _)| creates);
    let start = ["Error from server", "Error: ", "error: "].iter().find_map(|it| line.find(it));
    Some(Object::Remark(Box::new(Remark {
        metadata: meta(Kind::Remark, "", format!("{about}.refused"), number),
        about: about.into(),
        refuses: Some(if is_new { Write::Create } else { Write::Update }),
        text: shortened(&line[start.unwrap_or(0)..]).into(),
        count: 1,
        ..Remark::default()
    })))
}
