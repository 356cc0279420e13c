//! The deploy gate: judges snapshots as they come, until one settles the matter. It has no clock.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::model::{Dump, Kind, Object, Seconds};
use crate::report::{self, Options, Outcome, Report, ServiceReport, State, Unread, analyze};
use crate::rules::{Code, Hold, KSERVE_SETTLES, Link};

/// kubectl prints an empty list when a request fails, so a service is not gone at once.
const ABSENCE: Duration = Duration::from_secs(5);

const GRACE: Duration = Duration::from_secs(60);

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
    watched: BTreeMap<Subject, Watched>,
    report: Option<Report>,
    /// Why the last poll has failed, if it has.
    failure: Option<String>,
}

/// Something that the gate waits for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    /// A service that a snapshot has had, by its namespace and name.
    Seen(String),
    /// A name that was asked for, and that no service has yet.
    Named(String),
    /// Any service, if no name was given and there is none yet.
    Any,
}

#[derive(Clone)]
struct Watched {
    verdict: String,
    progress: Progress,
    /// The verdict without the words that change from one restart to the next.
    gist: (Option<State>, Option<Code>, Option<Hold>),
    /// What could not be read when the service was last judged.
    unread: Vec<Unread>,
    /// The newest revision, since a new deploy gets a new grace.
    revision: Option<String>,
    /// Since when the service has had this progress.
    since: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Progress {
    Serves,
    /// The service has not been seen yet.
    Absent,
    Underway,
    Broken,
    /// The service is broken by something that waiting does not fix.
    BrokenForGood,
    Pinned,
    Untried,
    /// The service's requests do not show whether the deploy answers.
    Unsettled,
    /// The failures so far could be all of the revision's requests.
    Suspected,
    /// The access log, which the user may read, does not arrive.
    Unobserved,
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

    /// Runs the gate to its end. Returns the last report, with how the gate has ended.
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
                && self.watched.values().all(|watched| watched.progress == Progress::Serves);
            let ending = match self.first_to_end() {
                _ if serves => Some((Outcome::Passed, "the deploy serves".into())),
                Some((end, outcome, reason)) if now >= end => Some((outcome, reason)),
                _ => None,
            };
            if let Some((outcome, reason)) = ending {
                return self.end(outcome, reason);
            } else if now >= self.timeout {
                let reason = format!("still waiting after {}", Seconds::from(self.timeout));
                return self.end(Outcome::TimedOut, reason);
            }
        }
    }

    fn end(self, outcome: Outcome, reason: String) -> Report {
        let open =
            self.watched.into_values().filter(|watched| watched.progress != Progress::Serves);
        let mut awaited: Vec<_> = open.map(|watched| watched.verdict).collect();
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
        let ends = self.watched.values().filter_map(|Watched { progress, since, .. }| {
            let (lasts, outcome, reason) = match progress {
                Progress::BrokenForGood if self.grace.is_none() => (
                    Duration::ZERO,
                    Outcome::Failed,
                    "the registry lacks or refuses its image".into(),
                ),
                Progress::Broken | Progress::BrokenForGood if grace.is_zero() => (
                    grace,
                    Outcome::Failed,
                    "it is failing, and `--grace 0` gives it no time to recover".into(),
                ),
                Progress::Broken | Progress::BrokenForGood => (
                    grace,
                    Outcome::Failed,
                    format!("it has not recovered within {}", Seconds::from(grace)),
                ),
                Progress::Pinned => (grace, Outcome::Failed, "the deploy gets no traffic".into()),
                Progress::Untried => (grace, Outcome::Undecided, "the deploy has never run".into()),
                Progress::Unsettled => {
                    (grace, Outcome::Undecided, "no request to the deploy was answered".into())
                }
                Progress::Suspected => {
                    (grace, Outcome::Undecided, "the deploy may fail all its requests".into())
                }
                Progress::Unobserved => {
                    (grace, Outcome::Undecided, "reading the access log keeps failing".into())
                }
                Progress::Gone => {
                    (ABSENCE.min(grace), Outcome::Undecided, "a service went away".into())
                }
                Progress::Serves | Progress::Absent | Progress::Underway => return None,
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

    /// Judges a snapshot, and updates the progress of each service.
    fn see(&mut self, dump: &Dump, options: Options, now: Duration, feed: &mut impl Feed) {
        // The cluster may have shown a name to be that of a revision or a host.
        if !options.services.is_empty() {
            self.names.clone_from(&options.services);
        }
        let options = self.gate_options(dump, options, now);
        let mut report = analyze(dump, &options);
        // Other workloads of the namespace say nothing about a service that is yet to be made.
        report.keep(|service| !service.is_bystander());
        if let Some(read) = self.read_that_hides_a_fault(&report) {
            self.failure = Some(format!("{} could not be read", read.resource));
            return;
        }
        self.track_wait_for_requests(&report, now);
        let before = std::mem::take(&mut self.watched);
        self.watch_present_and_gone(&report, &before, now);
        self.watch_absent(dump, &options, now);
        self.tell_changes(&before, now, feed);
        (self.report, self.failure) = (Some(report), None);
    }

    fn gate_options(&mut self, dump: &Dump, options: Options, now: Duration) -> Options {
        let waited_for_requests =
            Seconds::from(now.saturating_sub(self.awaits_requests_since.unwrap_or(now)));
        let awaits_kserve =
            Seconds::from(now - self.last_kserve_change(dump, &options, now)) < KSERVE_SETTLES;
        Options { is_gate: true, waited_for_requests, awaits_kserve, ..options }
    }

    fn read_that_hides_a_fault<'r>(&self, report: &'r Report) -> Option<&'r Unread> {
        report
            .shown()
            .find_map(|service| self.watched.get(&Subject::Seen(service.id()))?.blinded_by(service))
    }

    fn track_wait_for_requests(&mut self, report: &Report, now: Duration) {
        if report.shown().any(|service| service.hold.is_some_and(Hold::is_for_requests)) {
            self.awaits_requests_since.get_or_insert(now);
        } else if report.shown().any(|service| service.hold.is_some()) {
            self.awaits_requests_since = None;
        }
    }

    fn watch_present_and_gone(
        &mut self,
        report: &Report,
        before: &BTreeMap<Subject, Watched>,
        now: Duration,
    ) {
        for service in report.shown() {
            let subject = Subject::Seen(service.id());
            let watched = Watched::of(service, before.get(&subject), now);
            self.watched.insert(subject, watched);
        }
        for subject in before.keys() {
            if let Subject::Seen(id) = subject {
                let gone = || Watched::missing(Progress::Gone, format!("{id} is gone"), now);
                self.watched.entry(subject.clone()).or_insert_with(gone);
            }
        }
    }

    fn watch_absent(&mut self, dump: &Dump, options: &Options, now: Duration) {
        for name in &self.names {
            if self.watched.keys().any(|subject| subject.was_seen_as(name)) {
                continue;
            }
            let verdict = match (&options.revision, dump.nearest_service(name)) {
                (Some(revision), _) => {
                    format!("there is no service `{name}` with the revision {revision} yet")
                }
                (None, Some(nearest)) => {
                    format!("there is no service `{name}` yet; the nearest is `{nearest}`")
                }
                (None, None) => format!("there is no service `{name}` yet"),
            };
            self.watched.insert(
                Subject::Named(name.clone()),
                Watched::missing(Progress::Absent, verdict, now),
            );
        }
        if self.watched.is_empty() {
            let verdict = "there is no such service yet".into();
            self.watched.insert(Subject::Any, Watched::missing(Progress::Absent, verdict, now));
        }
    }

    /// Tells the user of each new verdict, and starts a new grace for each new progress.
    fn tell_changes(
        &mut self,
        before: &BTreeMap<Subject, Watched>,
        now: Duration,
        feed: &mut impl Feed,
    ) {
        for (subject, watched) in &mut self.watched {
            let earlier =
                before.get(subject).filter(|earlier| earlier.progress == watched.progress);
            if earlier.is_none_or(|earlier| earlier.gist != watched.gist) {
                feed.tell(now, &watched.verdict);
            }
            watched.since = match earlier {
                Some(earlier) if earlier.revision == watched.revision => earlier.since,
                _ => now,
            };
        }
    }
}

impl Subject {
    fn was_seen_as(&self, name: &str) -> bool {
        matches!(self, Self::Seen(id) if id.rsplit('/').next() == Some(name))
    }
}

impl Watched {
    fn of(service: &ServiceReport, earlier: Option<&Self>, since: Duration) -> Self {
        let ServiceReport { state, summary, cause, hold, .. } = service;
        let progress = match (state, hold, cause) {
            (State::Failed | State::Degraded, _, Some(cause)) if cause.is_lasting => {
                Progress::BrokenForGood
            }
            (State::Failed | State::Degraded, ..) => Progress::Broken,
            // A snapshot that cannot tell gives no new grace.
            (State::Unknown, ..)
                if let Some(it) = earlier.filter(|watched| watched.is_broken()) =>
            {
                it.progress
            }
            (State::Unknown, ..)
                if service.cause_link == Some(Link::Requests) || !service.tried.is_empty() =>
            {
                Progress::Unsettled
            }
            (_, Some(Hold::Pinned), _) => Progress::Pinned,
            (_, Some(Hold::NeverRan), _) => Progress::Untried,
            (_, Some(Hold::PodNotAsked), _) => Progress::Unsettled,
            (_, Some(Hold::MayFailRequests), _) => Progress::Suspected,
            (_, Some(Hold::AccessLog), _) => Progress::Unobserved,
            (State::Unknown | State::Progressing, ..) => Progress::Underway,
            (State::Healthy, ..) => Progress::Serves,
        };
        Self {
            verdict: format!("{state}  {}: {summary}", service.id()),
            progress,
            gist: (Some(*state), cause.as_ref().map(|finding| finding.code), *hold),
            unread: service.unread.clone(),
            revision: service.revisions.first().map(|revision| revision.name.clone()),
            since,
        }
    }

    fn missing(progress: Progress, verdict: String, since: Duration) -> Self {
        Self {
            verdict,
            progress,
            gist: (None, None, None),
            unread: Vec::new(),
            revision: None,
            since,
        }
    }

    fn is_broken(&self) -> bool {
        use Progress::*;
        matches!(self.progress, Broken | BrokenForGood | Unsettled | Suspected)
    }

    /// The failed read that makes a broken service seem better, which is no recovery.
    fn blinded_by<'s>(&self, now: &'s ServiceReport) -> Option<&'s Unread> {
        let is_same_deploy =
            self.revision.as_ref() == now.revisions.first().map(|revision| &revision.name);
        let seems_better = self.is_broken() && !now.state.is_broken() && is_same_deploy;
        now.unread.iter().find(|read| seems_better && !self.unread.contains(read))
    }
}

#[cfg(test)]
mod tests;
