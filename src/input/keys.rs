//! Finds keys in the raw text of YAML or JSON, for line numbers and for text that does not parse.

use crate::model::Object;

/// Each place where `key` has a scalar value: the key's offset and the value's first word.
pub fn values_of<'a>(text: &'a [u8], key: &'a str) -> impl Iterator<Item = (usize, &'a [u8])> {
    memchr::memmem::find_iter(text, key.as_bytes()).filter_map(move |at| {
        let before = at.checked_sub(1).map(|before| text[before]);
        if before.is_some_and(|byte| !b" \t\n\"'{,".contains(&byte)) {
            return None;
        }
        let rest = &text[at + key.len()..];
        let rest = rest.strip_prefix(b"\"").unwrap_or(rest).strip_prefix(b":")?;
        let rest = &rest[rest.iter().take_while(|byte| b" \"'".contains(byte)).count()..];
        // A value that runs to the end of the text may be cut short.
        let length = rest.iter().position(|byte| b" \n\"',}".contains(byte))?;
        Some((at, &rest[..length]))
    })
}

pub fn lines_before(text: &[u8], offset: usize) -> u32 {
    let count = memchr::memchr_iter(b'\n', text.get(..offset).unwrap_or(text)).count();
    count.try_into().unwrap_or(u32::MAX)
}

/// Gives conditions, container statuses and an Event's message the line on which they stand.
pub fn locate(object: &mut Object, text: &[u8]) {
    let first = object.meta().origin.line;
    let line = |offset| first.saturating_add(lines_before(text, offset));
    if let Object::Event(event) = object {
        let message = values_of(text, "message").next().or_else(|| values_of(text, "note").next());
        event.line = message.map_or(0, |(at, _)| line(at));
        return;
    }
    // Entries stand in the order in which they were parsed, so each search goes on from the last.
    let mark = |list: &str, key: &str, entries: &mut dyn Iterator<Item = (&str, &mut u32)>| {
        let Some((start, _)) = values_of(text, list).next() else { return };
        let (mut at, mut number) = (0, line(start));
        let rest = &text[start..];
        let mut found = values_of(rest, key);
        for (wanted, slot) in entries {
            let Some((offset, _)) = found.find(|(_, value)| *value == wanted.as_bytes()) else {
                return;
            };
            number = number.saturating_add(lines_before(&rest[at..], offset - at));
            (at, *slot) = (offset, number);
        }
    };
    if let Some(conditions) = object.conditions_mut() {
        let mut entries = conditions.0.iter_mut().map(|each| (each.type_.as_str(), &mut each.line));
        mark("conditions", "type", &mut entries);
    }
    if let Object::Pod(pod) = object {
        for (list, statuses) in [
            ("containerStatuses", &mut pod.status.container_statuses),
            ("initContainerStatuses", &mut pod.status.init_container_statuses),
        ] {
            if !statuses.is_empty() {
                mark(
                    list,
                    "name",
                    &mut statuses.iter_mut().map(|each| (each.name.as_str(), &mut each.line)),
                );
            }
        }
    }
}

/// The same for describe text that starts at line `first`.
pub fn locate_described(object: &mut Object, text: &str, first: u32) {
    if let Object::Event(_) = object {
        return;
    }
    let mut lines = foldhash::HashMap::default();
    for (line, number) in text.lines().zip(first..u32::MAX) {
        let mut words = line.split_whitespace().skip_while(|it| *it == "Type:");
        lines.extend(words.next().map(|word| (word, number)));
    }
    for condition in object.conditions_mut().into_iter().flat_map(|it| &mut it.0) {
        condition.line = lines.get(condition.type_.as_str()).copied().unwrap_or(0);
    }
    if let Object::Pod(pod) = object {
        for status in
            pod.status.container_statuses.iter_mut().chain(&mut pod.status.init_container_statuses)
        {
            status.line = lines.get(&*format!("{}:", status.name)).copied().unwrap_or(0);
        }
    }
}
