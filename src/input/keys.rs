//! Finds keys in the raw text of YAML or JSON, for line numbers and for text that does not parse.

use super::lines::lines_before;
use crate::model::{Object, Text};

/// What a document says that it is. Either part may be missing.
#[derive(Debug, Default, Clone)]
pub struct Type {
    pub api_version: Text,
    pub kind: Text,
}

impl Type {
    /// The type of the items of a typed list such as `PodList`.
    pub fn item(&self) -> Option<Self> {
        let kind = self.kind.strip_suffix("List").filter(|kind| !kind.is_empty())?;
        Some(Self { kind: kind.into(), ..self.clone() })
    }

    /// The type of the items, read from a list's text without its items.
    pub fn of_items(list: &[u8]) -> Option<Self> {
        let value = |key| Some(Text::from(str::from_utf8(values_of(list, key).next()?.1).ok()?));
        Self { api_version: value("apiVersion").or(value("api_version"))?, kind: value("kind")? }
            .item()
    }
}

/// Each place where `key` has a scalar value: the key's offset and the value's first word.
pub fn values_of<'a>(text: &'a [u8], key: &'a str) -> impl Iterator<Item = (usize, &'a [u8])> {
    let is_word = |at: &usize| text[..*at].last().is_none_or(|byte| b" \t\n\"'{,".contains(byte));
    memchr::memmem::find_iter(text, key.as_bytes()).filter(is_word).filter_map(move |at| {
        let rest = &text[at + key.len()..];
        let rest = rest.strip_prefix(b"\"").unwrap_or(rest).strip_prefix(b":")?;
        let rest = &rest[rest.iter().take_while(|byte| b" \"'".contains(byte)).count()..];
        // A value that runs to the end of the text may be cut short.
        let length = rest.iter().position(|byte| b" \n\"',}".contains(byte))?;
        Some((at, &rest[..length]))
    })
}

/// Gives conditions, container statuses and an Event's message the line on which they stand.
pub fn locate(object: &mut Object, text: &[u8]) {
    let first = object.meta().origin.line;
    if let Object::Event(event) = object {
        let message = values_of(text, "message").next().or_else(|| values_of(text, "note").next());
        event.line = message.map_or(0, |(at, _)| first.saturating_add(lines_before(text, at)));
    }
    // Entries stand in the order in which they were parsed, so each search goes on from the last.
    each_list(object, |list, key, entries| {
        let Some((start, _)) = values_of(text, list).next() else { return };
        let (mut found, mut at, mut line) = (values_of(&text[start..], key), 0, first);
        for (wanted, slot) in entries {
            let Some((next, _)) = found.find(|it| it.1 == wanted.as_bytes()) else { return };
            line = line.saturating_add(lines_before(&text[at..], start + next - at));
            (at, *slot) = (start + next, line);
        }
    });
}

/// Like `locate`, for describe text that starts at line `first`.
pub fn locate_described(object: &mut Object, text: &str, first: u32) {
    each_list(object, |_, key, entries| {
        let heads = text.lines().map(|line| line.split_whitespace().find(|it| *it != "Type:"));
        let lines: foldhash::HashMap<_, _> = heads.zip(first..u32::MAX).collect();
        for (name, slot) in entries {
            let head = if key == "name" { format!("{name}:") } else { name.into() };
            *slot = lines.get(&Some(&head)).copied().unwrap_or(0);
        }
    });
}

type Entries<'e, 'o> = &'e mut dyn Iterator<Item = (&'o str, &'o mut u32)>;

/// Calls `mark` with the key of each list whose entries have lines, and the key that names those.
fn each_list(object: &mut Object, mark: impl Fn(&str, &str, Entries<'_, '_>)) {
    if let Some(all) = object.conditions_mut() {
        mark(
            "conditions",
            "type",
            &mut all.0.iter_mut().map(|condition| (condition.type_.as_str(), &mut condition.line)),
        );
    }
    let Object::Pod(pod) = object else { return };
    let init = ("initContainerStatuses", &mut pod.status.init_container_statuses);
    for (list, all) in [("containerStatuses", &mut pod.status.container_statuses), init] {
        if !all.is_empty() {
            mark(list, "name", &mut all.iter_mut().map(|it| (it.name.as_str(), &mut it.line)));
        }
    }
}
