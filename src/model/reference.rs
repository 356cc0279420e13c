//! Ways to name an object.

use std::fmt;

use super::{Kind, Text};

/// What makes two copies the same object: its kind, namespace and name.
pub type Key<'a> = (Kind, &'a str, &'a str);

/// What evidence points at. It is written as `Kind/name`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectRef {
    Object(Kind, Text),
    /// The log of a container.
    Log(Text),
}

impl ObjectRef {
    pub fn is(&self, wanted: Kind) -> bool {
        matches!(self, Self::Object(kind, _) if *kind == wanted)
    }

    pub fn parts(&self) -> (&'static str, &str) {
        match self {
            Self::Object(kind, name) => (kind.name(), name),
            Self::Log(container) => ("Log", container),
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
