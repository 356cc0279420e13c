//! The deploy gate: judges snapshots as they come, until one settles the matter. It has no clock.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::model::{Dump, Seconds};
use crate::report::{self, Hold, Options, Outcome, Pending, Report, ServiceReport, State, analyze};
use crate::rules::Code;

/// kubectl prints an empty list when a request fails, so a service is not gone at once.
const ABSENCE: Duration = Duration::from_secs(5);

/// What came of waiting for the next snapshot.
pub enum Arrival {
    Snapshot(Box<Dump>, Box<Options>),
    /// Nothing came in time, or nothing that can be judged.
    Nothing,
    /// A poll has failed for this reason, and will be tried again.
    Failure(String),
    /// Nothing more will come, for this reason.
    End(Outcome, String),
}

/// Where the snapshots and the time come from.
pub trait Feed {
    /// Waits for a snapshot until `deadline`. Returns it with the time since the start.
    fn next(&mut self, deadline: Duration) -> (Arrival, Duration);

    /// If a part of the last snapshot was an old one's, returns true and makes the next one whole.
    fn refresh(&mut self) -> bool {
        false
    }

    /// Tells the user of a new verdict.
    fn tell(&mut self, elapsed: Duration, verdict: &str);
}

pub struct Gate {
    /// How long a service may be failed or degraded, pinned, or untried.
    grace: Duration,
    timeout: Duration,
    /// The services that were asked for by name.
    names: Vec<String>,
    /// Each service that has been seen, by its namespace and name, and each name that has not.
    watched: BTreeMap<String, Watched>,
    report: Option<Report>,
    /// Why the last poll has failed, if it has.
    failure: Option<String>,
}

#[derive(Clone)]
struct Watched {
    verdict: String,
    standing: Standing,
    /// With that, the verdict without the words that change from one restart to the next.
    gist: (Option<State>, Option<Code>, Option<Pending>),
    /// The newest revision, since a new deploy gets a new grace.
    revision: Option<String>,
    /// From when it has had its standing.
    since: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Standing {
    Serves,
    /// It has not been seen yet.
    Absent,
    Underway,
    Broken,
    Pinned,
    Untried,
    Gone,
}

impl Gate {
    pub fn new(grace: Duration, timeout: Duration, names: Vec<String>) -> Self {
        Self { grace, timeout, names, watched: BTreeMap::new(), report: None, failure: None }
    }

    /// The last report, with how the gate has ended.
    pub fn run(mut self, feed: &mut impl Feed) -> Report {
        loop {
            let deadline = self.first_to_end().map_or(Duration::MAX, |(end, ..)| end);
            let (arrival, now) = feed.next(deadline.min(self.timeout));
            match arrival {
                Arrival::Snapshot(dump, options) => self.see(&dump, *options, now, feed),
                Arrival::Nothing => {}
                Arrival::Failure(why) => self.failure = Some(why),
                Arrival::End(outcome, reason) => return self.end(outcome, reason),
            }
            let serves = !self.watched.is_empty()
                && self.watched.values().all(|it| it.standing == Standing::Serves);
            let ending = match self.first_to_end() {
                _ if serves => Some((Outcome::Passed, "the deploy serves".into())),
                Some((end, outcome, reason)) if now >= end => Some((outcome, reason)),
                _ => None,
            };
            if let Some((outcome, reason)) = ending.filter(|_| !feed.refresh()) {
                return self.end(outcome, reason);
            } else if now >= self.timeout {
                let reason = format!("still waiting after {}", span(self.timeout));
                return self.end(Outcome::TimedOut, reason);
            }
        }
    }

    fn end(self, outcome: Outcome, reason: String) -> Report {
        let open = self.watched.into_values().filter(|it| it.standing != Standing::Serves);
        let mut awaited: Vec<_> = open.map(|it| it.verdict).collect();
        if self.report.is_none() {
            let names = self.names.iter().map(|name| format!(" of {name}"));
            awaited.extend(
                names
                    .chain(self.names.is_empty().then(String::new))
                    .map(|of| format!("no snapshot{of} has come")),
            );
        }
        awaited.extend(self.failure.map(|why| format!("the last poll has failed: {why}")));
        let report = self.report.unwrap_or_else(|| analyze(&Dump::default(), &Options::default()));
        Report { gate: Some(report::Gate { outcome, reason, awaited }), ..report }
    }

    /// When the first grace runs out, and what that means.
    fn first_to_end(&self) -> Option<(Duration, Outcome, String)> {
        let grace = span(self.grace);
        let ends = self.watched.values().filter_map(|Watched { standing, since, .. }| {
            let (lasts, outcome, reason) = match standing {
                Standing::Broken if self.grace.is_zero() => (
                    self.grace,
                    Outcome::Failed,
                    "it is failing, and `--grace 0` gives it no time to recover".into(),
                ),
                Standing::Broken => {
                    (self.grace, Outcome::Failed, format!("it has not recovered within {grace}"))
                }
                Standing::Pinned => {
                    (self.grace, Outcome::Failed, "the deploy gets no traffic".into())
                }
                Standing::Untried => {
                    (self.grace, Outcome::Undecided, "the deploy has never run".into())
                }
                Standing::Gone => {
                    (ABSENCE.min(self.grace), Outcome::Undecided, "a service went away".into())
                }
                Standing::Serves | Standing::Absent | Standing::Underway => return None,
            };
            Some((since.saturating_add(lasts), outcome, reason))
        });
        ends.min_by_key(|(end, ..)| *end)
    }

    fn see(&mut self, dump: &Dump, options: Options, now: Duration, feed: &mut impl Feed) {
        let options = Options { is_gate: true, ..options };
        let mut report = analyze(dump, &options);
        // Other workloads of the namespace say nothing about a service that is yet to be made.
        report.keep(|it| !it.is_bystander());
        let before = std::mem::take(&mut self.watched);
        for service in report.shown() {
            self.watched.insert(service.id(), Watched::of(service, before.get(&service.id()), now));
        }
        for (id, _) in before.iter().filter(|(_, it)| it.standing != Standing::Absent) {
            let gone = || Watched::missing(Standing::Gone, format!("{id} is gone"), now);
            self.watched.entry(id.clone()).or_insert_with(gone);
        }
        let is_seen =
            |name: &str| self.watched.keys().any(|id| id.rsplit('/').next() == Some(name));
        let mut absent: Vec<_> = self
            .names
            .iter()
            .filter(|name| !is_seen(name))
            .map(|name| {
                let nearest =
                    dump.nearest_service(name).map(|it| format!("; the nearest is `{it}`"));
                let verdict = match &options.revision {
                    Some(revision) => {
                        format!("there is no service `{name}` with the revision {revision} yet")
                    }
                    None => {
                        format!("there is no service `{name}` yet{}", nearest.unwrap_or_default())
                    }
                };
                (name.clone(), verdict)
            })
            .collect();
        if self.watched.is_empty() && absent.is_empty() {
            absent.push((String::new(), "there is no such service yet".into()));
        }
        // No service has a `?` in its name.
        self.watched.extend(
            absent.into_iter().map(|(name, verdict)| {
                (name + "?", Watched::missing(Standing::Absent, verdict, now))
            }),
        );
        for (id, watched) in &mut self.watched {
            let earlier = before.get(id).filter(|it| it.standing == watched.standing);
            if earlier.is_none_or(|it| it.gist != watched.gist) {
                feed.tell(now, &watched.verdict);
            }
            watched.since =
                earlier.filter(|it| it.revision == watched.revision).map_or(now, |it| it.since);
        }
        (self.report, self.failure) = (Some(report), None);
    }
}

impl Watched {
    fn of(service: &ServiceReport, earlier: Option<&Self>, since: Duration) -> Self {
        let ServiceReport { state, summary, cause, .. } = service;
        let pending = service.pending.clone().filter(|_| *state == State::Healthy);
        let but = pending.as_ref().map(|it| format!(", but {}", it.text)).unwrap_or_default();
        let standing = match (state, pending.as_ref().map(|it| it.hold)) {
            (State::Failed | State::Degraded, _) => Standing::Broken,
            // A snapshot that cannot tell gives no new grace.
            (State::Unknown, _) if earlier.is_some_and(|it| it.standing == Standing::Broken) => {
                Standing::Broken
            }
            (State::Unknown | State::Progressing, _) | (_, Some(Hold::Underway)) => {
                Standing::Underway
            }
            (_, Some(Hold::Pinned)) => Standing::Pinned,
            (_, Some(Hold::Untried)) => Standing::Untried,
            (State::Healthy, None) => Standing::Serves,
        };
        Self {
            verdict: format!("{state}  {}: {summary}{but}", service.id()),
            standing,
            gist: (Some(*state), cause.as_ref().map(|it| it.code), pending),
            revision: service.revisions.first().map(|it| it.name.clone()),
            since,
        }
    }

    fn missing(standing: Standing, verdict: String, since: Duration) -> Self {
        Self { verdict, standing, gist: Default::default(), revision: None, since }
    }
}

pub fn span(duration: Duration) -> Seconds {
    Seconds(duration.as_secs().try_into().unwrap_or(i64::MAX))
}

#[cfg(test)]
mod tests;
