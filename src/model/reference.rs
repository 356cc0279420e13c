//! Ways to name an object.

use std::fmt;

use super::{Kind, Text};

/// What makes two copies the same object: its kind, namespace and name.
pub type Key<'a> = (Kind, &'a str, &'a str);

/// What evidence points at. It is written as `Kind/name`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectRef {
    Object(Kind, Text),
    Log(LogName),
}

/// Whose log or output a line is from.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LogName {
    /// A container, or a component of Knative.
    Program(Text),
    /// The gateway's access log.
    Gateway,
    /// What curl, kubectl or kn has printed.
    Client,
    /// A pasted line that does not show who wrote it.
    Unknown,
}

impl LogName {
    pub fn of(program: &Text) -> Self {
        if program.is_empty() { Self::Unknown } else { Self::Program(program.clone()) }
    }

    fn as_str(&self) -> &str {
        match self {
            Self::Program(name) => name,
            Self::Gateway => "gateway",
            Self::Client => "client",
            Self::Unknown => "line",
        }
    }
}

impl ObjectRef {
    pub fn is(&self, wanted: Kind) -> bool {
        matches!(self, Self::Object(kind, _) if *kind == wanted)
    }

    pub fn parts(&self) -> (&'static str, &str) {
        match self {
            Self::Object(kind, name) => (kind.name(), name),
            Self::Log(name) => ("Log", name.as_str()),
        }
    }

    /// What a report for people calls it.
    pub fn in_words(&self) -> String {
        match self {
            Self::Object(..) => self.to_string(),
            Self::Log(LogName::Program(name)) => format!("the log of `{name}`"),
            Self::Log(LogName::Gateway) => "the gateway's access log".into(),
            Self::Log(LogName::Client) => "what the client got".into(),
            Self::Log(LogName::Unknown) => "a line of a log".into(),
        }
    }
}

impl fmt::Display for ObjectRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.parts().0, self.parts().1)
    }
}

impl serde::Serialize for ObjectRef {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// The host of a URL, and its path without a final slash.
pub fn split_url(url: &str) -> Option<(&str, &str)> {
    let rest = url.split_once("://")?.1;
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    Some((authority.split(':').next()?, path.trim_end_matches('/')))
}
