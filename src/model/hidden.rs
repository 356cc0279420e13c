//! Values that may be secrets. kdiag can tell whether two differ, and nothing else.

use std::fmt;
use std::hash::BuildHasher;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Hidden {
    #[default]
    Unset,
    /// A hash of the value. It is never written anywhere, since a short value could be guessed from
    /// it.
    Digest(u64),
    /// The number of a value among the different ones of a redacted dump.
    Numbered(usize),
}

impl Hidden {
    pub fn of(text: &str) -> Self {
        if text.is_empty() {
            Self::Unset
        } else {
            Self::Digest(foldhash::quality::FixedState::default().hash_one(text))
        }
    }
}

impl fmt::Debug for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => Ok(()),
            Self::Digest(_) => f.write_str("hidden"),
            Self::Numbered(number) => write!(f, "hidden-{number}"),
        }
    }
}

impl<'de> Deserialize<'de> for Hidden {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        serde_json::Value::deserialize(from).map(|value| Self::of(&value.to_string()))
    }
}

impl Serialize for Hidden {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&format_args!("{self:?}"))
    }
}
