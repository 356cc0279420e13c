//! What kubectl, kn or func print when the manifest of a service is refused.

use super::{meta, shortened};
use crate::input::prompt::Command;
use crate::messages::validation::is_refusal;
use crate::messages::words::{quoted_after, word_after};
use crate::model::{Kind, Object, Remark, Write};
use crate::pattern::pattern;

/// What a refusal is called that names neither a service nor a file.
use crate::model::UNNAMED;

/// `command` is the last one above the line, if there is one.
pub fn refusal(line: &str, number: u32, command: Option<&Command>) -> Option<Object> {
    is_refusal(line).then_some(())?;
    let (verb, of_kn) = match command.and_then(|it| it.words_of("kn")) {
        Some([noun, verb, name, ..]) if noun == "service" => (&**verb, Some(&**name)),
        _ => ("", None),
    };
    let named = quoted_after(line, "for name:").or(word_after(line, "ervice '", &['\''])).or(of_kn);
    let file = pattern!(r#"(?:creating|patching|replacing) "(?:[^"]*[/\\])?([^"]*)""#).groups(line);
    let about =
        shortened(named.or(file.map(|[it]| it).filter(|it| *it != "STDIN")).unwrap_or(UNNAMED));
    let is_new = verb == "create" || pattern!("error when creating|no matches for kind").fits(line);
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
