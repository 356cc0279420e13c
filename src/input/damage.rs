//! Says what is lost with a document that cannot be read.

use super::chunk::Syntax;
use super::document::Document;
use super::extract::is_misspelt;
use super::keys::values_of;
use crate::model::{Kind, Loss, Text};

/// What can be told of an object that does not parse.
pub struct Remains {
    api_version: Text,
    kind: Text,
    namespace: Option<Text>,
}

impl Remains {
    pub fn of(text: &str, syntax: Syntax) -> Self {
        let bytes = text.as_bytes();
        let word = |value: &[u8]| Text::from(String::from_utf8_lossy(value).as_ref());
        let (api_version, kind) = match syntax {
            Syntax::Flow => {
                let (header, _) = Document::Json(text).header();
                (header.api_version, header.kind)
            }
            Syntax::Block => {
                let indent = &bytes[..bytes.len() - bytes.trim_ascii_start().len()];
                let at_top = |at: usize| {
                    bytes[..at]
                        .strip_suffix(indent)
                        .is_some_and(|rest| matches!(rest, [] | [.., b'\n']))
                };
                // Two objects that ran together have each key twice, and no one kind.
                let only = |key| match values_of(bytes, key)
                    .filter(|(at, _)| at_top(*at))
                    .take(2)
                    .collect::<Vec<_>>()[..]
                {
                    [(_, value)] => word(value),
                    _ => Text::default(),
                };
                (only("apiVersion"), only("kind"))
            }
        };
        let mut namespaces = values_of(bytes, "namespace").map(|(_, value)| value);
        let namespace = namespaces
            .next()
            .filter(|first| !first.is_empty() && namespaces.all(|other| other == *first));
        Self { api_version, kind, namespace: namespace.map(word) }
    }

    pub fn kind(&self) -> Option<Kind> {
        Kind::identify(&self.api_version, &self.kind)
    }

    pub fn label(&self) -> String {
        self.kind.filled().map_or("an object".into(), |kind| format!("an object of kind {kind}"))
    }

    /// The loss, unless the object is of a kind that no verdict depends on.
    pub fn loss(&self) -> Option<Loss> {
        let is_foreign = self.kind().is_none()
            && !self.api_version.is_empty()
            && !self.kind.is_empty()
            && !self.kind.ends_with("List")
            && !is_misspelt(&self.api_version, &self.kind);
        let is_optional = matches!(self.kind(), Some(Kind::Definition | Kind::Secret));
        (!is_foreign && !is_optional).then(|| Loss {
            kind: self.kind(),
            namespace: self.namespace.clone(),
            is_withheld: false,
        })
    }
}
