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

/// What an object may or may not show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Each field as the API server has it, so that the absence of one counts.
    EveryField,
    /// Times as dates, and not as ages.
    Dates,
    /// Each condition with its message, and not only a summary.
    WholeStatus,
    /// Labels and owners.
    Labels,
    /// Which revisions get the requests.
    Traffic,
    /// The present state, and not only something that was once said.
    Present,
}

impl Form {
    pub fn shows(self, detail: Detail) -> bool {
        self <= match detail {
            Detail::EveryField | Detail::Dates => Self::Full,
            Detail::WholeStatus | Detail::Labels => Self::Describe,
            Detail::Traffic => Self::Kn,
            Detail::Present => Self::Table,
        }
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
