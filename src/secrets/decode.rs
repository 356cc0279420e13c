//! Undoes the encodings that hide a credential's shape: those of URLs, of HTML and of JSON.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::pattern::pattern;

/// A text is seldom encoded more often than this.
const MOST_LAYERS: usize = 3;

/// The text without its encodings. None if it has none.
pub fn decoded(text: &str) -> Option<String> {
    memchr::memchr3(b'%', b'&', b'\\', text.as_bytes())?;
    let mut plain = text.to_owned();
    for _ in 0..MOST_LAYERS {
        let without_percents =
            percent_decode_str(&plain).decode_utf8().unwrap_or(Cow::Borrowed(&plain));
        let next = without_escapes(&html_escape::decode_html_entities(&without_percents));
        if next == plain {
            break;
        }
        plain = next;
    }
    (plain != text).then_some(plain)
}

/// Each layer of JSON doubles the backslashes, so their number does not matter.
fn without_escapes(text: &str) -> String {
    let (mut plain, mut done) = (String::with_capacity(text.len()), 0);
    for (escape, start) in pattern!(r#"\\+(?:["'/nt]|u00[2-7][0-9a-fA-F])"#).each(text) {
        plain += &text[done..start];
        done = start + escape.len();
        match escape.trim_start_matches('\\') {
            "n" => plain.push('\n'),
            "t" => plain.push('\t'),
            code if let Some(hex) = code.strip_prefix("u00") => {
                plain.extend(u8::from_str_radix(hex, 16).map(char::from))
            }
            literal => plain += literal,
        }
    }
    plain + &text[done..]
}
