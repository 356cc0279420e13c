//! Which revision is likely to have failed the requests that the gateway's log leaves to the route.

use super::seen::Seen;
use crate::messages::log_tail::complaint;
use crate::messages::platform_log::LogTopic;
use crate::model::{Log, Seconds, Time};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::signs::containers;

/// The clocks of two nodes, and a line and its request, can be this far apart.
const SLACK: Seconds = Seconds(2);

/// How surely a revision shows trouble of its own. The later a variant, the surer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trouble {
    None,
    /// Its program keeps logging a line that does not call itself an error.
    RepeatedLine,
    Error,
}

/// The only one of the `candidates` that shows an error at the times of the `failures`.
pub fn only_one_with_errors<'r, 'a: 'r>(
    candidates: impl Iterator<Item = (usize, &'r RevisionFacts<'a>)>,
    failures: &[Seen<'_>],
) -> Option<usize> {
    let mut troubles: Vec<_> = candidates.map(|(at, it)| (trouble(it, failures), at)).collect();
    troubles.sort();
    match troubles[..] {
        [.., (second, _), (worst, at)] if worst > second => Some(at),
        _ => None,
    }
}

fn trouble(revision: &RevisionFacts<'_>, failures: &[Seen<'_>]) -> Trouble {
    let tree = revision.scope.tree;
    let is_at_a_failure = |time: &Time| {
        failures.iter().any(|Seen { request, .. }| {
            request.at.time().is_none_or(|start| start <= time.plus(SLACK))
                && request.ended().is_none_or(|end| *time <= end.plus(SLACK))
        })
    };
    let first = failures.iter().filter_map(|seen| seen.request.at.time()).min();
    let has_crashed = tree.pods.iter().any(|pod| containers::last_run(pod, first).is_some());
    let has_proxy_error = tree.log_entries.iter().any(|entry| {
        entry.known().is_some_and(|(_, row)| matches!(row.meaning, LogTopic::Request(_)))
            && entry.latest.iter().any(|stamp| stamp.time().is_none_or(|it| is_at_a_failure(&it)))
    });
    if revision.fault.is_some() || has_crashed || has_proxy_error {
        return Trouble::Error;
    }
    let timely = running_logs(revision)
        .filter(|log| log.error_times.is_empty() || log.error_times.iter().any(is_at_a_failure));
    timely.map(trouble_in).max().unwrap_or(Trouble::None)
}

fn trouble_in(log: &Log) -> Trouble {
    match complaint(&log.tail) {
        _ if log.hides_error => Trouble::Error,
        Some(line) if line.is_error => Trouble::Error,
        None if log.error_times.is_empty() => Trouble::None,
        _ => Trouble::RepeatedLine,
    }
}

pub fn logs_error(revision: &RevisionFacts<'_>) -> bool {
    running_logs(revision).any(|log| trouble_in(log) == Trouble::Error)
}

/// The log of each running program of a revision.
pub fn running_logs<'a>(revision: &RevisionFacts<'a>) -> impl Iterator<Item = &'a Log> + use<'a> {
    let logs = revision.scope.tree.logs.iter().copied();
    logs.filter(|log| !log.previous && !log.role().is_queue_proxy())
}
