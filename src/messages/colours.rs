//! The colour codes in a program's output.

use std::borrow::Cow;

use crate::pattern::pattern;

/// Removes colour codes, also those that a JSON log has written as escapes.
pub fn without_colours(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(0x1b, b'\\', text.as_bytes()).is_none() {
        return text.into();
    }
    pattern!(r"(?:\x1b|\\x1[bB]|\\u001[bB]|\\033)\[[0-9;]*[mK]").replace(text, "")
}
