//! Knative Serving's release numbers.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The minor releases whose rules are known.
pub(super) const MINORS: RangeInclusive<u32> = 8..=23;
/// The highest patch number of any known release.
const LAST_PATCH: u32 = 7;

/// A release of Knative Serving 1.x or, without a patch, a whole line of them. It is parsed from
/// text such as `1.15` or `v1.15.2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release {
    /// The 15 of 1.15.2.
    pub(crate) minor: u32,
    /// The 2 of 1.15.2.
    pub(crate) patch: Option<u32>,
}

impl Release {
    pub(super) const fn new(minor: u32, patch: u32) -> Self {
        Self { minor, patch: Some(patch) }
    }

    pub(super) fn line(self) -> Self {
        Self { patch: None, ..self }
    }

    /// Every release whose rules are known, ascending.
    pub(super) fn known() -> impl Iterator<Item = Self> {
        MINORS.flat_map(|minor| Self { minor, patch: None }.patches())
    }

    /// The releases that this one may stand for.
    pub(super) fn patches(self) -> impl Iterator<Item = Self> {
        let patches = self.patch.map_or(0..=LAST_PATCH, |patch| patch..=patch);
        patches.map(move |patch| Self::new(self.minor, patch))
    }

    /// Minor and patch. A whole line counts as its first release.
    pub(super) fn numbers(self) -> (u32, u32) {
        (self.minor, self.patch.unwrap_or(0))
    }

    fn follows(self, earlier: Self) -> bool {
        match (earlier.numbers(), self.numbers()) {
            ((old, LAST_PATCH), (new, 0)) => new.checked_sub(old) == Some(1),
            ((old, before), (new, after)) => old == new && after.checked_sub(before) == Some(1),
        }
    }
}

/// Names ascending `releases` by their runs, as in `1.15.3 to 1.15.x, 1.16.1 to 1.18`.
pub(super) fn ranges(releases: &[Release]) -> String {
    let runs = releases.chunk_by(|earlier, later| later.follows(*earlier));
    let named = runs.filter_map(|run| {
        let (first, last) = (*run.first()?, *run.last()?);
        let (opens, closes) = (first.patch == Some(0), last.patch == Some(LAST_PATCH));
        Some(match (opens, closes) {
            _ if first == last => first.to_string(),
            (true, true) if first.minor == last.minor => first.line().to_string(),
            (true, true) => format!("{} to {}", first.line(), last.line()),
            (false, true) if first.minor == last.minor => format!("{first} to {}.x", last.line()),
            (false, true) => format!("{first} to {}", last.line()),
            (_, false) => format!("{first} to {last}"),
        })
    });
    named.collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)?;
        self.patch.map_or(Ok(()), |patch| write!(f, ".{patch}"))
    }
}

impl FromStr for Release {
    type Err = ParseReleaseError;

    fn from_str(text: &str) -> Result<Self, ParseReleaseError> {
        let parse = || {
            let rest = text.strip_prefix('v').unwrap_or(text).strip_prefix("1.")?;
            Some(match rest.split_once('.') {
                Some((minor, patch)) => Self::new(minor.parse().ok()?, patch.parse().ok()?),
                None => Self { minor: rest.parse().ok()?, patch: None },
            })
        };
        parse().ok_or(ParseReleaseError)
    }
}

/// The text is not the number of a [`Release`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseReleaseError;

impl fmt::Display for ParseReleaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a Knative release such as 1.15, 1.15.2 or v1.15.2")
    }
}

impl std::error::Error for ParseReleaseError {}
