//! Masks credentials in free text. Input is masked as it is read, so no output can miss it.

mod decode;
mod judge;
mod looks;
mod masker;
mod shapes;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, MatchKind};
use regex::bytes::{Regex, RegexBuilder, RegexSet, RegexSetBuilder};

use self::judge::{Candidate, is_word};
pub use self::masker::Masker;
use self::shapes::{MARKED, Shape};
use crate::messages::colours::without_colours;
use crate::model::Text;

const MASK: &str = "REDACTED";
/// A shorter credential would be found inside ordinary words.
const SHORTEST_REPEAT: usize = 6;

/// The names that a dump's own objects have or mention.
type Names = foldhash::HashSet<Text>;
type Compiled<T> = Result<T, &'static regex::Error>;

/// Tells in one pass which marked shapes a text has. Nearly every text has none.
static ANY: LazyLock<Result<RegexSet, regex::Error>> = LazyLock::new(|| {
    RegexSetBuilder::new(MARKED.iter().map(|shape| shape.pattern)).unicode(false).build()
});
static EACH: [OnceLock<Result<Regex, regex::Error>>; MARKED.len()] =
    [const { OnceLock::new() }; MARKED.len()];

fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).unicode(false).build()
}

pub fn masked(text: &str) -> String {
    mask(text).unwrap_or_else(|| text.into())
}

/// `text` without its credentials and its colours, if it has any credential.
pub fn mask(text: &str) -> Option<String> {
    mask_sparing(text, &Names::default())
}

fn mask_sparing(text: &str, names: &Names) -> Option<String> {
    // A pattern that does not compile is a bug, which must hide too much and not too little.
    try_mask(&without_colours(text), names).unwrap_or_else(|_| Some(MASK.into()))
}

/// The text keeps its encodings, unless one of them hides a credential.
fn try_mask(text: &str, names: &Names) -> Compiled<Option<String>> {
    let mut search = Search { names, found: Vec::new() };
    let mut masked = search.mask_shapes(text)?;
    // An encoded separator can have been masked in the place of the value after it. This search
    // finds that value, which is then masked as a repeat.
    if masked.is_some()
        && let Some(decoded) = decode::decoded(text)
    {
        search.mask_shapes(&decoded)?;
    }
    if let Some(decoded) = decode::decoded(masked.as_deref().unwrap_or(text)) {
        masked = search.mask_shapes(&decoded)?.or(masked);
    }
    Ok(masked.map(|masked| search.mask_repeats(masked)))
}

/// The search for credentials in one text.
struct Search<'n> {
    names: &'n Names,
    /// The values that have been masked so far.
    found: Vec<Vec<u8>>,
}

impl Search<'_> {
    fn mask_shapes(&mut self, text: &str) -> Compiled<Option<String>> {
        let (any, bytes) = (ANY.as_ref()?, text.as_bytes());
        let mut masked = Cow::Borrowed(bytes);
        if any.is_match(bytes) {
            for place in any.matches(bytes) {
                let shape = &MARKED[place];
                let regex = EACH[place].get_or_init(|| compile(shape.pattern)).as_ref()?;
                masked = self.mask_shape(shape, regex, &masked).into();
            }
        }
        let masked = self.mask_generated(masked);
        Ok((*masked != *bytes).then(|| String::from_utf8_lossy(&masked).into()))
    }

    fn mask_generated<'t>(&mut self, text: Cow<'t, [u8]>) -> Cow<'t, [u8]> {
        let (mut masked, mut done) = (Vec::new(), 0);
        for token in looks::generated_tokens(&text, self.names) {
            masked.extend([&text[done..token.start], MASK.as_bytes()].concat());
            done = token.end;
            self.found.push(text[token].into());
        }
        if done == 0 { text } else { [&masked, &text[done..]].concat().into() }
    }

    fn mask_shape(&mut self, shape: &Shape, regex: &Regex, text: &[u8]) -> Vec<u8> {
        let (mut masked, mut done, mut from) = (Vec::new(), 0, 0);
        // Quotes stay around a masked value, with the backslash that may escape them.
        let is_quote = |byte: &&u8| b"\"'\\".contains(byte);
        while let Some(groups) = regex.captures_at(text, from) {
            let Some(secret) = groups.name("secret") else { break };
            from = secret.end();
            let start = secret.start() + secret.as_bytes().iter().take_while(is_quote).count();
            let end =
                secret.end() - text[start..secret.end()].iter().rev().take_while(is_quote).count();
            let candidate = Candidate { groups: &groups, text, names: self.names };
            if start < end
                && !is_masked(&text[start..], end - start)
                && !(shape.is_innocent)(&candidate)
            {
                masked.extend([&text[done..start], MASK.as_bytes()].concat());
                self.found.push(text[start..end].into());
                done = end;
            } else if let Some(name) = groups.name("name")
                && secret.len() < 200
            {
                // What looked like its value may be a name with a value of its own.
                from = name.end();
            }
        }
        [&masked, &text[done..]].concat()
    }

    /// An error often repeats its input. A parser of URLs repeats a password up to the first
    /// character that it takes for a separator.
    fn mask_repeats(&self, text: String) -> String {
        let pieces =
            self.found.iter().flat_map(|value| value.split(|byte| b"#?/@:&,; ".contains(byte)));
        let wholes = self.found.iter().map(Vec::as_slice);
        let values: Vec<_> = wholes
            .chain(pieces)
            .filter(|value| (SHORTEST_REPEAT..200).contains(&value.len()))
            .collect();
        let Ok(searcher) =
            AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&values)
        else {
            return MASK.into();
        };
        let mut masked = Vec::with_capacity(text.len());
        searcher.replace_all_with_bytes(text.as_bytes(), &mut masked, |place, value, masked| {
            // A password such as `postgres` is also a scheme, a user and a host.
            let is_quoted =
                text.as_bytes().get(place.end()).is_some_and(|next| b"\"'".contains(next));
            let is_mask = value.starts_with(MASK.as_bytes());
            masked.extend(if is_mask || (is_word(value) && !is_quoted) {
                value
            } else {
                MASK.as_bytes()
            });
            true
        });
        String::from_utf8_lossy(&masked).into()
    }
}

/// Whether the value of `length` bytes at the start of `text` has been masked already.
fn is_masked(text: &[u8], length: usize) -> bool {
    let Some(rest) = text.strip_prefix(MASK.as_bytes()) else { return false };
    let rest = &rest[..length.saturating_sub(MASK.len()).min(rest.len())];
    // The next parameter of a URL is no part of the value.
    rest.iter().find(|byte| !byte.is_ascii_digit()).is_none_or(|byte| *byte == b'&')
}
