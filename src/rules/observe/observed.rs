//! All that the sources show of one service.

use super::revision::JudgedRevision;
use crate::rules::prelude::*;

pub struct Observed<'a> {
    pub scope: ServiceScope<'a>,
    /// Newest first. A backend's index is a place in here.
    pub revisions: Vec<JudgedRevision<'a>>,
    pub observations: Vec<Observation>,
}

impl<'a> Observed<'a> {
    pub fn that_matter(&self) -> impl Iterator<Item = &JudgedRevision<'a>> {
        self.revisions.iter().filter(|it| it.share.matters)
    }
}
