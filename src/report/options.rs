//! What to explain, and as of when.

use std::time::SystemTime;

use super::TimeSource;
use crate::graph::ServiceTree;
use crate::knative::Release;
use crate::model::{Dump, Kind, Seconds, Time};
use crate::rules::{Focus, Reach};

/// Settings for [`analyze`](crate::analyze). By default every service is judged as of the newest
/// time in the dump.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub(crate) namespace: Option<String>,
    /// The names of the services. Empty for all.
    pub(crate) services: Vec<String>,
    /// Judges this revision alone.
    pub(crate) revision: Option<String>,
    /// True to judge a deploy: the service as far as it matters to `revision`, or else to the
    /// newest one.
    pub(crate) is_gate: bool,
    /// How long a deploy has been held for the access log to show its answers.
    pub(crate) waited_for_requests: Seconds,
    /// Whether a deploy is held while KServe may not have passed a change on.
    pub(crate) awaits_kserve: bool,
    /// Keeps every observation in the report.
    pub(crate) traces: bool,
    pub(crate) reach: Reach,
    pub(crate) at: Option<(Time, TimeSource)>,
    pub(crate) release: Option<Release>,
    /// How many threads may judge a large dump. Fewer than two means only the calling one.
    pub(crate) threads: usize,
}

impl Options {
    pub(crate) fn selects(&self, tree: &ServiceTree<'_>) -> bool {
        self.namespace.as_ref().is_none_or(|it| it == tree.namespace)
            && (self.services.is_empty() || self.services.iter().any(|name| tree.is_called(name)))
            && self.selects_revision(tree)
    }

    pub(super) fn focus(&self) -> Focus<'_> {
        match self.revision.as_deref() {
            revision if self.is_gate => Focus::Deploy {
                revision,
                waited_for_requests: self.waited_for_requests,
                awaits_kserve: self.awaits_kserve,
            },
            Some(name) => Focus::Revision(name),
            None => Focus::Service,
        }
    }

    fn selects_revision(&self, tree: &ServiceTree<'_>) -> bool {
        self.revision
            .as_ref()
            .is_none_or(|name| tree.revisions.iter().any(|revision| revision.name == name))
    }

    /// Whether the report has an InferenceService that stands for this component.
    pub(crate) fn covers(&self, tree: &ServiceTree<'_>) -> bool {
        tree.part_of.is_some_and(|membership| membership.object.is_some())
            && self.services.iter().all(|name| name != tree.name)
    }

    /// Judges waits as of `time`.
    pub fn at(self, time: SystemTime) -> Self {
        Self { at: Some((time.into(), TimeSource::Given)), ..self }
    }

    /// Explains only the services in `namespace`.
    pub fn namespace(self, namespace: impl Into<String>) -> Self {
        Self { namespace: Some(namespace.into()), ..self }
    }

    /// Explains only the services called `name`, and those of earlier calls.
    pub fn service(mut self, name: impl Into<String>) -> Self {
        self.services.push(name.into());
        self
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

/// The number of edits between a typed name and one from a dump. Names are cut at the length that
/// Kubernetes allows.
pub(crate) fn name_distance(typed: &str, name: &str) -> usize {
    strsim::osa_distance(typed, &name[..name.floor_char_boundary(253)])
}

impl Dump {
    /// The time to judge a capture by that has just been fetched.
    pub(crate) fn taken_by_the_clock(&self) -> Option<(Time, TimeSource)> {
        self.taken_at().map(|time| (time, TimeSource::Clock))
    }

    /// The service whose name is most like `name`.
    pub(crate) fn nearest_service(&self, name: &str) -> Option<&str> {
        let all = self.objects.iter().map(|object| object.meta());
        let names = all.filter(|meta| {
            matches!(meta.kind, Kind::Service | Kind::InferenceService | Kind::LlmInferenceService)
        });
        let others = names.map(|meta| &*meta.name).filter(|other| *other != name);
        others.min_by_key(|other| name_distance(name, other))
    }
}
