//! The forms in which an object can come, and what each cannot show.

use serde::{Deserialize, Serialize};

/// The later a form, the less it shows. What it does not show is unknown, not empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// YAML or JSON.
    #[default]
    Full,
    Describe,
    Kn,
    Table,
    /// One message, with an object made up around it.
    Message,
}

/// How the names start that are given to pieces which came without their object.
pub const FRAGMENT: &str = "fragment";

impl Form {
    pub fn is_text(self) -> bool {
        self != Self::Full
    }

    /// Whether it has an object's whole status, and not only a summary of it.
    pub fn has_whole_status(self) -> bool {
        matches!(self, Self::Full | Self::Describe)
    }

    /// What a reader should know of an answer that rests on this form.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Full => None,
            Self::Describe => Some(
                "read from `kubectl describe`, which lacks the times of a pod's conditions, and \
                 the Events of pods that are gone",
            ),
            Self::Kn => Some("read from kn's output, which shows no pods"),
            Self::Table => {
                Some("read from a table, which shows no messages, exit codes, probes or traffic")
            }
            Self::Message => Some(
                "read from a message alone, which does not show whether it still holds or what \
                 else fails",
            ),
        }
    }
}
