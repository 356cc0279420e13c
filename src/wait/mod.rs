//! The deploy gate: judges snapshots as they come, until one settles the matter. It has no clock.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::model::{Dump, Kind, Object, Seconds};
use crate::report::{self, Options, Outcome, Report, ServiceReport, State, Unread, analyze};
use crate::rules::{Code, Hold, KSERVE_SETTLES, Link};

/// kubectl prints an empty list when a request fails, so a service is not gone at once.
const ABSENCE: Duration = Duration::from_secs(5);

const GRACE: Duration = Duration::from_secs(60);
/// How long a routed deploy waits for the access log to show what it does with requests.
const FOR_REQUESTS: Duration = Duration::from_secs(20);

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

    /// Has the next snapshot read the logs again.
    fn refresh_logs(&mut self) {}

    /// Tells the user of a new verdict.
    fn tell(&mut self, elapsed: Duration, verdict: &str);
}

pub struct Gate {
    /// How long a service may be failed or degraded, pinned, or untried, if the user has said.
    grace: Option<Duration>,
    /// Since when a deploy has waited only for the access log.
    awaits_requests_since: Option<Duration>,
    /// The sum of the generations of the InferenceServices, and since when it has been that.
    kserve_change: Option<(i64, Duration)>,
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
    gist: (Option<State>, Option<Code>, Option<Hold>),
    /// What could not be read when it was last judged.
    unread: Vec<Unread>,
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
    /// Broken by something that waiting does not mend.
    BrokenForGood,
    Pinned,
    Untried,
    /// Its requests have failed, and are too few to tell.
    Unsettled,
    Gone,
}

impl Gate {
    pub fn new(grace: Option<Duration>, timeout: Duration, names: Vec<String>) -> Self {
        Self {
            grace,
            awaits_requests_since: None,
            kserve_change: None,
            timeout,
            names,
            watched: BTreeMap::new(),
            report: None,
            failure: None,
        }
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
        let grace = self.grace.unwrap_or(GRACE);
        let ends = self.watched.values().filter_map(|Watched { standing, since, .. }| {
            let (lasts, outcome, reason) = match standing {
                Standing::BrokenForGood if self.grace.is_none() => (
                    Duration::ZERO,
                    Outcome::Failed,
                    "the registry lacks or refuses its image".into(),
                ),
                Standing::Broken | Standing::BrokenForGood if grace.is_zero() => (
                    grace,
                    Outcome::Failed,
                    "it is failing, and `--grace 0` gives it no time to recover".into(),
                ),
                Standing::Broken | Standing::BrokenForGood => {
                    (grace, Outcome::Failed, format!("it has not recovered within {}", span(grace)))
                }
                Standing::Pinned => (grace, Outcome::Failed, "the deploy gets no traffic".into()),
                Standing::Untried => (grace, Outcome::Undecided, "the deploy has never run".into()),
                Standing::Unsettled => {
                    (grace, Outcome::Undecided, "no request to the deploy was answered".into())
                }
                Standing::Gone => {
                    (ABSENCE.min(grace), Outcome::Undecided, "a service went away".into())
                }
                Standing::Serves | Standing::Absent | Standing::Underway => return None,
            };
            Some((since.saturating_add(lasts), outcome, reason))
        });
        ends.min_by_key(|(end, ..)| *end)
    }

    /// When the gate first saw the InferenceServices as they are now. kubectl leaves out the time
    /// of an edit unless it is given `--show-managed-fields`.
    fn last_kserve_change(&mut self, dump: &Dump, options: &Options, now: Duration) -> Duration {
        let chosen = dump.objects.iter().map(Object::meta).filter(|meta| {
            let is_named = options.services.is_empty()
                || options.services.iter().any(|name| meta.name == **name);
            meta.kind == Kind::InferenceService && is_named
        });
        let generations = chosen.map(|meta| meta.generation).fold(0, i64::saturating_add);
        self.kserve_change.take_if(|(known, _)| *known != generations);
        self.kserve_change.get_or_insert((generations, now)).1
    }

    fn see(&mut self, dump: &Dump, options: Options, now: Duration, feed: &mut impl Feed) {
        // The cluster may have shown a name to be that of a revision or a host.
        if !options.services.is_empty() {
            self.names.clone_from(&options.services);
        }
        let awaits_requests = self.awaits_requests_since.is_none_or(|it| now < it + FOR_REQUESTS);
        let awaits_kserve =
            span(now - self.last_kserve_change(dump, &options, now)) < KSERVE_SETTLES;
        let options = Options { is_gate: true, awaits_requests, awaits_kserve, ..options };
        let mut report = analyze(dump, &options);
        // Other workloads of the namespace say nothing about a service that is yet to be made.
        report.keep(|it| !it.is_bystander());
        if let Some(read) = report.shown().find_map(|it| self.watched.get(&it.id())?.blinded_by(it))
        {
            self.failure = Some(format!("{} could not be read", read.resource));
            return;
        }
        if report.shown().any(|it| it.hold.is_some_and(Hold::is_for_requests)) {
            self.awaits_requests_since.get_or_insert(now);
            feed.refresh_logs();
        } else if report.shown().any(|it| it.hold.is_some()) {
            self.awaits_requests_since = None;
        }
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
        let ServiceReport { state, summary, cause, hold, .. } = service;
        let standing = match (state, hold, cause) {
            (State::Failed | State::Degraded, _, Some(cause)) if cause.is_lasting => {
                Standing::BrokenForGood
            }
            (State::Failed | State::Degraded, ..) => Standing::Broken,
            // A snapshot that cannot tell gives no new grace.
            (State::Unknown, ..) if let Some(it) = earlier.filter(|it| it.is_broken()) => {
                it.standing
            }
            (State::Unknown, _, Some(cause)) if cause.link == Link::Requests => Standing::Unsettled,
            (_, Some(Hold::Pinned), _) => Standing::Pinned,
            (_, Some(Hold::NeverRan), _) => Standing::Untried,
            (State::Unknown | State::Progressing, ..) => Standing::Underway,
            (State::Healthy, ..) => Standing::Serves,
        };
        Self {
            verdict: format!("{state}  {}: {summary}", service.id()),
            standing,
            gist: (Some(*state), cause.as_ref().map(|it| it.code), *hold),
            unread: service.unread.clone(),
            revision: service.revisions.first().map(|it| it.name.clone()),
            since,
        }
    }

    fn missing(standing: Standing, verdict: String, since: Duration) -> Self {
        let (gist, unread, revision) = Default::default();
        Self { verdict, standing, gist, unread, revision, since }
    }

    fn is_broken(&self) -> bool {
        matches!(self.standing, Standing::Broken | Standing::BrokenForGood | Standing::Unsettled)
    }

    /// The read without which a broken service seems better, which is no recovery.
    fn blinded_by<'s>(&self, now: &'s ServiceReport) -> Option<&'s Unread> {
        let is_same_deploy = self.revision.as_ref() == now.revisions.first().map(|it| &it.name);
        let seems_better = self.is_broken() && !now.state.is_broken() && is_same_deploy;
        now.unread.iter().find(|read| seems_better && !self.unread.contains(read))
    }
}

pub fn span(duration: Duration) -> Seconds {
    Seconds(duration.as_secs().try_into().unwrap_or(i64::MAX))
}

#[cfg(test)]
mod tests;
