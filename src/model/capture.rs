//! What a dump records of itself.

use super::{Kind, Meta, Stamp, Text};

record! {
    /// What is known about objects that were lost to damage.
    #[derive(Eq, PartialOrd, Ord)]
    Loss {
        kind: Option<Kind>,
        namespace: Option<Text>,
        /// Whether kubectl could not list them, as opposed to the dump being damaged.
        is_withheld: bool,
    }
}

impl Loss {
    pub fn is_in(&self, namespace: &str) -> bool {
        self.namespace.as_ref().is_none_or(|it| it == namespace || namespace.is_empty())
    }
}

record! {
    /// What a redacted dump records of its original, so that it gets the same verdict.
    /// Its creation time is the original's newest time.
    Capture {
        metadata: Meta,
        losses: Vec<Loss>,
        /// The time of the capture, if the user gave it.
        taken_at: Stamp,
    }
}
