//! Says what is lost with a document that cannot be read.

use super::chunk::Syntax;
use super::document::Document;
use super::keys::{Type, values_of};
use crate::model::{Kind, Loss, Text};

/// What to call an object that does not parse, and its loss, unless no verdict depends on it.
pub fn remains(text: &str, syntax: Syntax) -> (String, Option<Loss>) {
    let bytes = text.as_bytes();
    let word = |value: &[u8]| Text::from(&*String::from_utf8_lossy(value));
    let indent = &bytes[..bytes.len() - bytes.trim_ascii_start().len()];
    let at_top = |at| matches!(bytes[..at].strip_suffix(indent), Some([] | [.., b'\n']));
    // Two objects that ran together have each key twice, and no one kind.
    let only = |key| {
        let mut values = values_of(bytes, key).filter(|(at, _)| at_top(*at));
        match (values.next(), values.next()) {
            (Some((_, value)), None) => word(value),
            _ => Default::default(),
        }
    };
    let own = match syntax {
        Syntax::Flow => Document::Json(text).read_type().0,
        Syntax::Block => Type { api_version: only("apiVersion"), kind: only("kind") },
    };
    let mut all = values_of(bytes, "namespace").map(|(_, value)| value);
    let namespace = all.next().filter(|it| !it.is_empty() && all.all(|other| other == *it));
    let kind = Kind::identify(&own.api_version, &own.kind);
    let is_unclear =
        own.api_version.is_empty() || own.kind.is_empty() || own.kind.ends_with("List");
    let matters = match kind {
        Some(kind) => ![Kind::Definition, Kind::Secret].contains(&kind),
        None => is_unclear || Kind::is_misspelt(&own.api_version, &own.kind),
    };
    let label =
        own.kind.filled().map_or("an object".into(), |it| format!("an object of kind {it}"));
    (label, matters.then(|| Loss { kind, namespace: namespace.map(word), is_withheld: false }))
}
