//! Masks credentials in free text. Input is masked as it is read, so no output can miss it.

mod judge;
mod shapes;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use self::shapes::{MARKED, RANDOM, Shape, may_look_random};
use crate::model::{Hidden, Object, Text};

const MASK: &str = "REDACTED";
const MOST_REMEMBERED: usize = 3000;
/// A colour code, also one that a log of JSON has spelt out.
const COLOUR: &str = r"(?:\x1b|\\x1[bB]|\\u001[bB]|\\033)\[[0-9;]*[mK]";

/// Tells in one pass which marked shapes a text has. Nearly every text has none.
static ANY: LazyLock<Result<RegexSet, regex::Error>> = LazyLock::new(|| {
    RegexSetBuilder::new(MARKED.iter().map(|it| it.pattern)).unicode(false).build()
});
static EACH: [OnceLock<Result<Regex, regex::Error>>; MARKED.len() + RANDOM.len()] =
    [const { OnceLock::new() }; MARKED.len() + RANDOM.len()];
static COLOURS: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| compile(COLOUR));

fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).unicode(false).build()
}

/// `text` without its credentials and its colours, if it has any credential.
pub fn mask(text: &str) -> Option<String> {
    // A pattern that does not compile is a bug, which must hide too much and not too little.
    try_mask(text).unwrap_or_else(|_| Some(MASK.into()))
}

fn try_mask(text: &str) -> Result<Option<String>, &'static regex::Error> {
    let plain = match memchr::memchr2(0x1b, b'\\', text.as_bytes()).is_some() {
        true => COLOURS.as_ref()?.replace_all(text.as_bytes(), b""),
        false => Cow::Borrowed(text.as_bytes()),
    };
    let marked = Some(ANY.as_ref()?).filter(|it| it.is_match(&plain)).map(|it| it.matches(&plain));
    let is_random = may_look_random(&plain);
    let mut masked = Cow::Borrowed(&*plain);
    for (at, (shape, regex)) in MARKED.iter().chain(RANDOM).zip(&EACH).enumerate() {
        let may_occur = if at < MARKED.len() {
            marked.as_ref().is_some_and(|it| it.matched(at))
        } else {
            is_random
        };
        if may_occur {
            masked =
                without(shape, regex.get_or_init(|| compile(shape.pattern)).as_ref()?, &masked)
                    .into();
        }
    }
    Ok((masked != plain).then(|| String::from_utf8_lossy(&masked).into()))
}

pub fn masked(text: &str) -> String {
    mask(text).unwrap_or_else(|| text.into())
}

/// Masks objects. It remembers some texts that are clean, since images and messages recur.
#[derive(Default)]
pub struct Masker {
    clean: HashSet<Text>,
    /// For each masked address, the different ones that it stands for.
    addresses: HashMap<String, IndexSet<Hidden>>,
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
                Some(mut masked) => {
                    // Addresses are compared, so two that differ must differ when they are masked.
                    if !text.contains(char::is_whitespace) {
                        let originals = self.addresses.entry(masked.clone()).or_default();
                        if let (place @ 1.., _) = originals.insert_full(Hidden::of(text)) {
                            masked = masked.replacen(MASK, &format!("{MASK}{}", place + 1), 1);
                        }
                    }
                    (*text, self.masked) = (masked.into(), self.masked + 1);
                }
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
        let is_masked = text[start..].strip_prefix(MASK.as_bytes()).is_some_and(|rest| {
            let rest = &rest[..(end - start).saturating_sub(MASK.len()).min(rest.len())];
            // The next parameter of a URL is no part of the value.
            rest.iter().find(|byte| !byte.is_ascii_digit()).is_none_or(|byte| *byte == b'&')
        });
        if start < end && !is_masked && !(shape.is_innocent)(&found, &text[secret.end()..]) {
            masked.extend([&text[done..start], MASK.as_bytes()].concat());
            done = end;
        } else if let Some(name) = found.name("name").filter(|_| secret.len() < 200) {
            // What looked like its value may be a name with a value of its own.
            from = name.end();
        }
    }
    [&masked, &text[done..]].concat()
}
