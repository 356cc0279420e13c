//! Which of a revision's three timeouts has ended a request.

use crate::graph::{RevisionTree, ServiceTree};
use crate::model::{Meta, Request, Revision};
use crate::rules::finding::Evidence;

/// A request that a timeout ends takes this much longer at most.
const SLACK_MILLIS: u64 = 1500;

pub struct Timeout<'a> {
    pub field: &'static str,
    seconds: u64,
    revision: &'a Meta,
}

impl<'a> Timeout<'a> {
    /// The timeout that the request's duration matches. Of two with the same value, it is
    /// `timeoutSeconds`.
    pub fn that_ended(tree: &RevisionTree<'a>, request: &Request) -> Option<Self> {
        let Revision { metadata, spec, .. } = tree.revision?;
        let fields = [
            ("timeoutSeconds", spec.timeout_seconds),
            ("responseStartTimeoutSeconds", spec.response_start_timeout_seconds),
            ("idleTimeoutSeconds", spec.idle_timeout_seconds),
        ];
        let set = fields.into_iter().filter_map(|(field, seconds)| {
            let seconds = Some(u64::from(seconds)).filter(|it| *it > 0)?;
            Some(Self { field, seconds, revision: metadata })
        });
        let distance =
            |timeout: &Self| timeout.seconds.saturating_mul(1000).abs_diff(request.millis.into());
        set.filter(|timeout| request.millis > 0 && distance(timeout) <= SLACK_MILLIS)
            .min_by_key(distance)
    }

    pub fn evidence(&self) -> Evidence {
        let value = format!("{} is {}", self.field, self.seconds);
        Evidence::field(self.revision, format!("spec.{}", self.field), value).echo()
    }
}

impl std::fmt::Display for Timeout<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}` ({})", self.field, self.seconds)
    }
}

/// `timeoutSeconds` with its value, for a sentence.
pub fn overall(service: &ServiceTree<'_>) -> String {
    let specs = service
        .revisions
        .iter()
        .filter_map(|revision| revision.revision)
        .map(|object| &object.spec);
    let seconds = specs.map(|spec| spec.timeout_seconds).find(|seconds| *seconds > 0);
    seconds.map_or("`timeoutSeconds`".into(), |seconds| format!("`timeoutSeconds` ({seconds})"))
}
