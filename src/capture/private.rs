//! Keeps the path and the headers of `--try` out of a capture, also where a program has logged
//! them.

use std::cmp::Reverse;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;

use crate::model::{Kind, Object};

/// A shorter piece is likely to be an ordinary word, and is withheld only if it is a value.
const SHORTEST_PIECE: usize = 8;
/// A shorter value would match a part of nearly any text.
const SHORTEST_VALUE: usize = 4;

/// The texts that no output may repeat, the longest first.
#[derive(Default)]
pub struct PrivateParts(Vec<String>);

impl PrivateParts {
    /// A program may log one cookie of a header, a token without its scheme, or a decoded value of
    /// the query.
    pub fn of<'t>(texts: impl Iterator<Item = &'t str>) -> Self {
        let mut parts = Vec::new();
        for text in texts {
            let fields = text.split([' ', '?', '&', ';', ',']);
            let values = fields.clone().filter_map(|field| Some(field.split_once('=')?.1));
            let values = values.map(|value| value.trim_matches('"')).chain([text]);
            let values: Vec<_> = values.flat_map(spellings).collect();
            let fields: Vec<_> = fields.flat_map(spellings).collect();
            let pieces = fields.iter().flat_map(|field| {
                field.split(['/', '=', ':', '.', '"']).chain([field.as_str()]).map(String::from)
            });
            parts.extend(values.into_iter().filter(|value| value.len() >= SHORTEST_VALUE));
            parts.extend(pieces.filter(|piece| piece.len() >= SHORTEST_PIECE));
        }
        parts.sort_by_key(|part| (Reverse(part.len()), part.clone()));
        parts.dedup();
        Self(parts)
    }

    pub fn withhold(&self, mut object: Object) -> Object {
        // A short value in another text is chance, and replacing it could change the verdict.
        let is_log = object.meta().kind == Kind::Log;
        for part in self.0.iter().filter(|part| is_log || part.len() >= SHORTEST_PIECE) {
            object.visit_free_text(&mut |text| {
                if text.contains(part.as_str()) {
                    *text = text.replace(part.as_str(), "[withheld]").into();
                }
            });
        }
        object
    }
}

/// The text as it is sent, and as a program may decode it.
fn spellings(text: &str) -> Vec<String> {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let of_base64 = BASE64_STANDARD.decode(text).ok().and_then(|it| String::from_utf8(it).ok());
    [text.into(), decoded(text), decoded(&text.replace('+', " "))]
        .into_iter()
        .chain(of_base64)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_value_is_private_as_sent_and_as_decoded() {
        let texts = [
            "a=b; sid=\"plum\"",
            "/x?who=pear/tree%3Dyard&q=two+words",
            "Basic YW5uOnF1aW5jZXRhcnQ=",
        ];
        let PrivateParts(parts) = PrivateParts::of(texts.into_iter());
        for part in ["plum", "pear/tree=yard", "pear/tree%3Dyard", "two words", "quincetart"] {
            assert!(parts.contains(&part.into()), "{part}: {parts:?}");
        }
        assert!(!parts.contains(&"b".into()) && !parts.contains(&"Basic".into()));
    }
}
