//! Masks credentials in free text. Input is masked as it is read, so no output can miss it.

mod shapes;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashSet;
use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use self::shapes::{MARKED, SHAPES, Shape, may_look_random};
use crate::model::{Object, Text};

const MASK: &[u8] = b"REDACTED";
const MOST_REMEMBERED: usize = 3000;
/// A colour code, also one that a log of JSON has spelt out.
const COLOUR: &str = r"(?:\x1b|\\x1[bB]|\\u001[bB]|\\033)\[[0-9;]*[mK]";

/// Tells in one pass which marked shapes a text has. Nearly every text has none.
static ANY: LazyLock<Option<RegexSet>> = LazyLock::new(|| {
    RegexSetBuilder::new(SHAPES[..MARKED].iter().map(|it| it.pattern)).unicode(false).build().ok()
});
static EACH: [std::sync::OnceLock<Option<Regex>>; SHAPES.len()] =
    [const { std::sync::OnceLock::new() }; SHAPES.len()];
static COLOURS: LazyLock<Option<Regex>> = LazyLock::new(|| compile(COLOUR));

fn compile(pattern: &str) -> Option<Regex> {
    RegexBuilder::new(pattern).unicode(false).build().ok()
}

/// `text` without its credentials and its colours, if it has any credential.
pub fn mask(text: &str) -> Option<String> {
    let plain = match memchr::memchr2(0x1b, b'\\', text.as_bytes()).is_some() {
        true => COLOURS.as_ref()?.replace_all(text.as_bytes(), b""),
        false => Cow::Borrowed(text.as_bytes()),
    };
    let marked = ANY.as_ref().filter(|it| it.is_match(&plain)).map(|it| it.matches(&plain));
    let random = may_look_random(&plain).then_some(MARKED..SHAPES.len());
    let mut masked = Cow::Borrowed(&*plain);
    for at in marked.into_iter().flatten().chain(random.into_iter().flatten()) {
        let regex = EACH[at].get_or_init(|| compile(SHAPES[at].pattern)).as_ref()?;
        masked = without(&SHAPES[at], regex, &masked).into();
    }
    (masked != plain).then(|| String::from_utf8_lossy(&masked).into())
}

pub fn masked(text: &str) -> String {
    mask(text).unwrap_or_else(|| text.into())
}

/// Masks objects. It remembers some texts that are clean, since images and messages recur.
#[derive(Default)]
pub struct Masker {
    clean: HashSet<Text>,
    /// How many texts had a credential.
    pub masked: usize,
}

impl Masker {
    pub fn mask(&mut self, object: &mut Object) {
        if self.clean.len() > MOST_REMEMBERED {
            self.clean.clear();
        }
        object.visit_free_text(&mut |text| {
            if self.clean.contains(text) {
                return;
            }
            match mask(text) {
                Some(masked) => (*text, self.masked) = (masked.into(), self.masked + 1),
                None => self.clean.extend(text.is_shared().then(|| text.clone())),
            }
        });
    }
}

fn without(shape: &Shape, regex: &Regex, text: &[u8]) -> Vec<u8> {
    let (mut masked, mut done, mut from) = (Vec::new(), 0, 0);
    // These stay around a masked value, with the backslash that may escape them.
    let is_quote = |byte: &&u8| b"\"'\\".contains(byte);
    while let Some(found) = regex.captures_at(text, from) {
        let Some(secret) = found.name("secret") else { break };
        from = secret.end();
        let start = secret.start() + secret.as_bytes().iter().take_while(is_quote).count();
        let end =
            secret.end() - text[start..secret.end()].iter().rev().take_while(is_quote).count();
        if start < end && !(shape.is_innocent)(&found) {
            masked.extend([&text[done..start], MASK].concat());
            done = end;
        }
    }
    [&masked, &text[done..]].concat()
}
