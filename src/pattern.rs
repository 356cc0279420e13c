//! Regular expressions that stand where they are used, and are compiled on their first use.

use std::borrow::Cow;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

/// A regular expression over bytes, whose classes are those of ASCII.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

/// Makes a [`Pattern`] of string literals, which it joins.
macro_rules! pattern {
    ($($part:literal),+ $(,)?) => {{
        static IT: $crate::pattern::Pattern = $crate::pattern::Pattern::new(concat!($($part),+));
        &IT
    }};
}
pub(crate) use pattern;

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    fn regex(&self) -> Option<&Regex> {
        let compile = || RegexBuilder::new(self.source).unicode(false).build().ok();
        let regex = self.compiled.get_or_init(compile).as_ref();
        debug_assert!(regex.is_some(), "{} is no regular expression", self.source);
        regex
    }

    pub fn fits(&self, text: impl AsRef<[u8]>) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text.as_ref()))
    }

    /// What follows the first match.
    pub fn after<'t>(&self, bytes: &'t [u8]) -> Option<&'t [u8]> {
        bytes.get(self.regex()?.find(bytes)?.end()..)
    }

    /// The groups of the first match. One that has no part in it is empty.
    pub fn groups<'t, const N: usize>(&self, text: &'t str) -> Option<[&'t str; N]> {
        self.split(text).map(|(groups, _)| groups)
    }

    /// Like `groups`, and also returns what follows the match.
    pub fn split<'t, const N: usize>(&self, text: &'t str) -> Option<([&'t str; N], &'t str)> {
        let found = self.regex()?.captures(text.as_bytes())?;
        let group = |at: usize| found.get(at + 1).and_then(|it| text.get(it.range()));
        let groups = std::array::from_fn(|at| group(at).unwrap_or_default());
        Some((groups, text.get(found.get(0)?.end()..)?))
    }

    /// Each match, with the offset at which it starts.
    pub fn each<'t>(&self, text: &'t str) -> impl Iterator<Item = (&'t str, usize)> {
        let all = self.regex().into_iter().flat_map(|regex| regex.find_iter(text.as_bytes()));
        all.filter_map(|it| Some((text.get(it.range())?, it.start())))
    }

    /// Puts `with` in the place of each match. In it, `$1` stands for the first group.
    pub fn replace<'t>(&self, text: &'t str, with: &str) -> Cow<'t, str> {
        // Most texts have no match, and this test saves allocating their groups.
        let regex = if self.fits(text) { self.regex() } else { None };
        match regex.map(|regex| regex.replace_all(text.as_bytes(), with.as_bytes())) {
            Some(Cow::Owned(bytes)) => String::from_utf8_lossy(&bytes).into_owned().into(),
            _ => text.into(),
        }
    }
}
