//! What to explain, and as of when.

use std::time::{SystemTime, UNIX_EPOCH};

use super::TimeSource;
use crate::graph::ServiceTree;
use crate::knative::Release;
use crate::model::Time;

/// Settings for [`analyze`](crate::analyze). By default every service is judged as of the newest
/// time in the dump.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub(crate) namespace: Option<String>,
    pub(crate) service: Option<String>,
    /// Judges this revision alone.
    pub(crate) revision: Option<String>,
    pub(crate) at: Option<(Time, TimeSource)>,
    pub(crate) release: Option<Release>,
    /// How many threads may judge a large dump. Fewer than two means only the calling one.
    pub(crate) threads: usize,
}

impl Options {
    pub(crate) fn selects(&self, tree: &ServiceTree<'_>) -> bool {
        let is_named =
            |name: &String| name == tree.name || tree.part_of.is_some_and(|it| it.name == name);
        self.namespace.as_ref().is_none_or(|it| it == tree.namespace)
            && self.service.as_ref().is_none_or(is_named)
            && self.selects_revision(tree)
    }

    pub(super) fn selects_revision(&self, tree: &ServiceTree<'_>) -> bool {
        self.revision.as_ref().is_none_or(|name| tree.revisions.iter().any(|it| it.name == name))
    }

    /// Whether the report has an InferenceService that stands for this component.
    pub(crate) fn covers(&self, tree: &ServiceTree<'_>) -> bool {
        tree.part_of.is_some_and(|it| it.object.is_some())
            && self.service.as_deref() != Some(tree.name)
    }

    /// Judges waits as of `time`.
    pub fn at(self, time: SystemTime) -> Self {
        let seconds = time.duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs());
        Self {
            at: Some((Time::Dated(seconds.try_into().unwrap_or(i64::MAX)), TimeSource::Given)),
            ..self
        }
    }

    /// Explains only the services in `namespace`.
    pub fn namespace(self, namespace: impl Into<String>) -> Self {
        Self { namespace: Some(namespace.into()), ..self }
    }

    /// Explains only the services called `name`.
    pub fn service(self, name: impl Into<String>) -> Self {
        Self { service: Some(name.into()), ..self }
    }

    /// Judges the revision called `name` alone.
    pub fn revision(self, name: impl Into<String>) -> Self {
        Self { revision: Some(name.into()), ..self }
    }

    /// Replays the rules of `release`, whatever the dump suggests.
    pub fn release(self, release: Release) -> Self {
        Self { release: Some(release), ..self }
    }
}
