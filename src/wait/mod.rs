//! The deploy gate: judges snapshots as they come, until one settles the matter. It has no clock.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::report::{Report, ServiceReport, State};

/// What came of waiting for the next snapshot.
pub enum Arrival {
    /// Its report, which has no entry for a service that does not exist yet.
    Snapshot(Box<Report>),
    /// Nothing came in time, or nothing that can be judged.
    Nothing,
    End,
}

/// Where the snapshots and the time come from.
pub trait Feed {
    /// Waits for a snapshot until `deadline`. Returns it with the time since the start.
    fn next(&mut self, deadline: Duration) -> (Arrival, Duration);
    /// Tells the user of a new verdict.
    fn tell(&mut self, elapsed: Duration, verdict: &str);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Passed,
    Failed,
    InputEnded,
    TimedOut,
}

pub struct Gate {
    /// How long a service may be failed or degraded.
    grace: Duration,
    timeout: Duration,
    /// The services of the last snapshot.
    watched: BTreeMap<String, Watched>,
    pub report: Option<Report>,
}

struct Watched {
    verdict: String,
    /// The verdict without the words that change from one restart to the next.
    gist: (State, Option<crate::rules::Code>, Option<String>),
    is_done: bool,
    /// The newest revision, since a new deploy gets a new grace.
    revision: Option<String>,
    broken_since: Option<Duration>,
}

impl Gate {
    pub fn new(grace: Duration, timeout: Duration) -> Self {
        Self { grace, timeout, watched: BTreeMap::new(), report: None }
    }

    pub fn run(&mut self, feed: &mut impl Feed) -> Ending {
        loop {
            let (arrival, now) = feed.next(self.end_of_grace().min(self.timeout));
            match arrival {
                Arrival::Snapshot(report) => self.see(*report, now, feed),
                Arrival::Nothing => {}
                Arrival::End => return Ending::InputEnded,
            }
            if !self.watched.is_empty() && self.watched.values().all(|it| it.is_done) {
                return Ending::Passed;
            } else if now >= self.end_of_grace() {
                return Ending::Failed;
            } else if now >= self.timeout {
                return Ending::TimedOut;
            }
        }
    }

    /// What keeps it from passing, a line each.
    pub fn awaited(&self) -> Vec<&str> {
        match &self.report {
            None => vec!["no snapshot has come"],
            Some(_) if self.watched.is_empty() => vec![ABSENT],
            Some(_) => {
                self.watched.values().filter(|it| !it.is_done).map(|it| &*it.verdict).collect()
            }
        }
    }

    fn end_of_grace(&self) -> Duration {
        let first = self.watched.values().filter_map(|it| it.broken_since).min();
        first.map_or(Duration::MAX, |since| since.saturating_add(self.grace))
    }

    fn see(&mut self, report: Report, now: Duration, feed: &mut impl Feed) {
        let before = std::mem::take(&mut self.watched);
        // Other workloads of the namespace say nothing about a service that is yet to be made.
        for service in report.shown().filter(|it| !it.is_bystander()) {
            let earlier = before.get(&service.id());
            let watched = Watched::of(service, earlier, now);
            if earlier.is_none_or(|it| it.gist != watched.gist) {
                feed.tell(now, &watched.verdict);
            }
            self.watched.insert(service.id(), watched);
        }
        if self.watched.is_empty() && (self.report.is_none() || !before.is_empty()) {
            feed.tell(now, ABSENT);
        }
        self.report = Some(report);
    }
}

const ABSENT: &str = "the snapshots hold no such service yet";

impl Watched {
    fn of(service: &ServiceReport, earlier: Option<&Self>, now: Duration) -> Self {
        let ServiceReport { state, summary, cause, .. } = service;
        let revision = service.revisions.first().map(|it| it.name.clone());
        let so_far = earlier.filter(|it| it.revision == revision).and_then(|it| it.broken_since);
        let pending = service.pending.clone().filter(|_| *state == State::Healthy);
        let but = pending.as_ref().map(|it| format!(", but {it}")).unwrap_or_default();
        Self {
            verdict: format!("{state}  {}: {summary}{but}", service.id()),
            is_done: *state == State::Healthy && pending.is_none(),
            gist: (*state, cause.as_ref().map(|it| it.code), pending),
            revision,
            broken_since: match state {
                State::Failed | State::Degraded => so_far.or(Some(now)),
                State::Unknown => so_far,
                State::Progressing | State::Healthy => None,
            },
        }
    }
}

#[cfg(test)]
mod tests;
