//! Strings that accept any scalar, since people and tools drop the quotes around `"123"`.

use std::cell::RefCell;
use std::fmt;
use std::hash::BuildHasher;
use std::ops::Deref;

use arcstr::ArcStr;
use serde::de::{Deserializer, Error, Visitor};

/// A string from a dump. Copies share their memory, and so do most equal ones.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(ArcStr);

/// A longer text is not cached.
const LONGEST_SHARED: usize = 512;

/// The size of the cache. It is small enough to stay in the processor's own.
const SLOTS: usize = 1 << 10;

thread_local! {
    /// The texts that were made last, by their hash. A dump repeats its names and kinds many times.
    static RECENT: RefCell<Vec<Text>> = RefCell::new(vec![Text::default(); SLOTS]);
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// True if the text is short enough to be cached.
    pub fn is_shared(&self) -> bool {
        self.len() <= LONGEST_SHARED
    }

    /// The text, unless it is empty.
    pub fn filled(&self) -> Option<&str> {
        Some(self.as_str()).filter(|text| !text.is_empty())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        if text.is_empty() || text.len() > LONGEST_SHARED {
            return Self(text.into());
        }
        let hash = foldhash::fast::FixedState::default().hash_one(text) as usize;
        RECENT.with_borrow_mut(|recent| {
            let slot = &mut recent[hash % SLOTS];
            if *slot != text {
                *slot = Self(text.into());
            }
            slot.clone()
        })
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        scalar(from, |text| Self::from(text))
    }
}

impl serde::Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self)
    }
}

/// Reads a scalar of any type and hands its text to `convert`. `null` is the empty text.
pub(super) fn scalar<'de, D: Deserializer<'de>, T>(
    from: D,
    convert: impl FnOnce(&str) -> T,
) -> Result<T, D::Error> {
    from.deserialize_any(Scalar(convert))
}

struct Scalar<F>(F);

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for Scalar<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        Ok(self.0(text))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<T, E> {
        self.visit_str(if value { "true" } else { "false" })
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<T, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_unit<E: Error>(self) -> Result<T, E> {
        self.visit_str("")
    }
}
