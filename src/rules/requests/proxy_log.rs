//! What queue-proxy and the activator log about the requests of the routed revisions.

use crate::messages::platform_log::{LogTopic, RequestFailure};
use crate::model::{Seconds, Time};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::scope::ServiceScope;
use crate::rules::scope::known_line::KnownLine;
use crate::rules::signs::SETTLING;

pub struct ProxyLog<'f, 'a> {
    pub scope: &'f ServiceScope<'a>,
    pub routed: Vec<&'f RevisionFacts<'a>>,
    /// A line counts from this time on.
    pub start: Option<Time>,
}

impl<'a> ProxyLog<'_, 'a> {
    pub fn lines(&self) -> impl Iterator<Item = KnownLine<'a>> {
        let of_revisions = self.routed.iter().flat_map(|revision| &revision.scope.tree.log_entries);
        let log_entries = of_revisions.chain(&self.scope.service.log_entries);
        log_entries
            .filter(|log_entry| log_entry.times_since(self.start) > 0)
            .filter_map(|log_entry| log_entry.known())
    }

    /// The line that says most about a failed request.
    pub fn failure(&self) -> Option<(RequestFailure, KnownLine<'a>)> {
        let failures = self.lines().filter_map(|line| match line.1.meaning {
            LogTopic::Request(failure) => Some((failure, line)),
            _ => None,
        });
        failures.min_by_key(|(failure, _)| *failure)
    }

    /// A probe that keeps failing, long after each of the pods has turned ready.
    pub fn unreachable(&self) -> Option<KnownLine<'a>> {
        self.failed_probe(SETTLING)
    }

    /// A probe that keeps failing, from `delay` after each of the pods has turned ready.
    pub fn failed_probe(&self, delay: Seconds) -> Option<KnownLine<'a>> {
        let pods = self.routed.iter().flat_map(|revision| &revision.scope.tree.pods);
        let ready = pods.map(|pod| if pod.is_ready() { pod.last_change() } else { None });
        let settled = ready.collect::<Option<Vec<_>>>()?.into_iter().max()?.plus(delay);
        let probes = self.lines().filter(|(log_entry, row)| {
            matches!(row.meaning, LogTopic::PodUnreachable | LogTopic::MetricsUnreachable)
                && self.scope.keeps_coming(log_entry, self.start.max(Some(settled)))
        });
        probes.max_by_key(|(_, row)| row.meaning == LogTopic::PodUnreachable)
    }
}
