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
}

impl Options {
    pub(crate) fn selects(&self, tree: &ServiceTree<'_>) -> bool {
        let allows = |filter: &Option<String>, name| filter.as_deref().is_none_or(|it| it == name);
        allows(&self.namespace, tree.namespace)
            && allows(&self.service, tree.name)
            && (self.revision.is_none()
                || tree.revisions.iter().any(|it| allows(&self.revision, it.name)))
    }

    /// Judges waits as of `time`.
    pub fn at(self, time: SystemTime) -> Self {
        let seconds = time.duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs());
        Self { at: Some((Time(seconds.try_into().unwrap_or(i64::MAX)), TimeSource::Given)), ..self }
    }

    /// Explains only the services in `namespace`.
    pub fn namespace(self, namespace: impl Into<String>) -> Self {
        Self { namespace: Some(namespace.into()), ..self }
    }

    /// Explains only the services called `name`.
    pub fn service(self, name: impl Into<String>) -> Self {
        Self { service: Some(name.into()), ..self }
    }
}
