//! Snapshots that kdiag fetches itself.

use std::time::Duration;

use super::{TICK, Watch};
use crate::capture::{CommandFailure, Session, Target, TestRequest, Trouble};
use crate::cli::cluster::{aimed_at, waiting};
use crate::model::Dump;
use crate::report::{Options, Outcome, analyze};
use crate::rules::Hold;
use crate::secrets::masked;
use crate::wait::{Arrival, Feed};

const PAUSE: Duration = Duration::from_secs(2);
/// How often, between polls, kdiag asks whether the services have turned ready.
const GLANCE: Duration = Duration::from_millis(500);
/// How long polls reuse the Events, the platform and the logs of an earlier poll.
const REUSE_TIME: Duration = Duration::from_secs(15);

/// What a poll reads, from least to most. It reuses the other answers of earlier polls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    Services,
    /// What decides whether a ready pod gets its requests. This follows a reading of the services
    /// that has shown them to serve, and is then enough for the gate to pass.
    RequestPath,
    ServicesAndRequestPath,
    Everything,
}

pub struct Polls<'a> {
    watch: Watch<'a>,
    /// None until the login has worked.
    session: Option<Session>,
    request: Option<TestRequest>,
    /// The revision that was given in the place of a service's name.
    revision: Option<String>,
    next_poll: Duration,
    next_glance: Duration,
    /// When everything was last asked for.
    last_whole: Option<Duration>,
    last_reading: Reading,
    /// The least that the next poll must read.
    next_reading: Reading,
    has_answered: bool,
    last_failure: Option<String>,
}

impl<'a> Polls<'a> {
    pub(super) fn new(watch: Watch<'a>, request: Option<TestRequest>) -> Self {
        Self {
            watch,
            session: None,
            request,
            revision: None,
            next_poll: Duration::ZERO,
            next_glance: Duration::ZERO,
            last_whole: None,
            last_reading: Reading::Services,
            next_reading: Reading::Everything,
            has_answered: false,
            last_failure: None,
        }
    }

    fn log_in(&mut self) -> Result<Session, CommandFailure> {
        let Watch { args, console, start, ref stop } = self.watch;
        let mut kubectl = args.access.kubectl(stop.clone(), args.verbose.then_some(console));
        // The first poll may finish however short the time is.
        kubectl.deadline = start.checked_add(args.timeout.max(REUSE_TIME));
        let namespace = args.selection.namespace.as_deref();
        let (target, revision) =
            args.access.target(&mut kubectl, namespace, &args.selection.service)?;
        self.revision = revision;
        Ok(Session::new(kubectl, Target { is_narrow: true, ..target }, args.secrets.show_secrets))
    }

    fn poll(&mut self, now: Duration) -> Result<Arrival, CommandFailure> {
        let Watch { args, console, .. } = self.watch;
        let session = match self.session.take() {
            Some(session) => session,
            None => self.log_in()?,
        };
        let session = self.session.insert(session);
        let is_stale = self.last_whole.is_none_or(|then| now >= then + REUSE_TIME);
        let reading = if is_stale { Reading::Everything } else { self.next_reading };
        match reading {
            Reading::Services => session.forget_services(),
            Reading::RequestPath => session.forget_request_path(),
            Reading::ServicesAndRequestPath => {
                session.forget_services();
                session.forget_request_path();
            }
            Reading::Everything => session.forget_all(),
        }
        session.forget_responses();
        let mut dump = session.capture()?;
        let (target, revision) = (session.target.clone(), self.revision.clone());
        let options = |dump: &Dump| Options {
            at: dump.taken_by_the_clock(),
            reach: args.access.reach(),
            is_gate: true,
            ..aimed_at(args.selection.options(dump), &target, revision.clone())
        };
        if let Some(request) = &self.request {
            let warning = if is_routed(&dump, &options(&dump)) {
                session.try_request(request, &dump, &options(&dump), &waiting(console))?
            } else {
                None
            };
            warning.iter().for_each(|warning| console.warning(warning));
            dump = session.capture()?;
        }
        self.last_reading = reading;
        self.next_reading = Reading::Services;
        self.has_answered = true;
        self.last_failure = None;
        if reading == Reading::Everything {
            self.last_whole = Some(now);
        }
        let options = options(&dump);
        Ok(Arrival::Snapshot(dump.into(), options.into()))
    }

    /// Starts a poll that reads at least `reading`, with no pause. If the next poll was to read
    /// that much already, the last one has failed, and its retry keeps the usual pause.
    fn poll_at_once(&mut self, reading: Reading) {
        if self.next_reading < reading {
            self.next_reading = reading;
            self.next_poll = Duration::ZERO;
        }
    }

    /// Handles a failed poll. A lasting error before the first answer ends the wait, since the user
    /// must correct it.
    fn failed(&mut self, failure: &CommandFailure) -> Arrival {
        let message = masked(&failure.message);
        if failure.trouble == Trouble::Lasting && !self.has_answered {
            return Arrival::End(Outcome::Error, message);
        }
        let cause = message.lines().next().unwrap_or_default().to_owned();
        if self.last_failure.replace(cause.clone()).is_none_or(|last| last != cause) {
            self.watch
                .console
                .warning(&format_args!("a poll has failed, and is tried again: {cause}"));
        }
        Arrival::Failure(cause)
    }
}

/// Whether a request would now go to the revision in question.
fn is_routed(dump: &Dump, options: &Options) -> bool {
    analyze(dump, options).shown().all(|service| {
        service.holds.iter().all(|hold| *hold == Hold::NeverRan || hold.is_for_requests())
    })
}

impl Feed for Polls<'_> {
    fn next(&mut self, _: Duration) -> (Arrival, Duration) {
        let now = self.watch.start.elapsed();
        let mut arrival = Arrival::Nothing;
        if now < self.next_glance.min(self.next_poll) {
            std::thread::sleep(TICK);
        } else if now < self.next_poll {
            if self.session.as_ref().is_some_and(Session::has_turned_ready) {
                self.poll_at_once(Reading::ServicesAndRequestPath);
            }
            self.next_glance = self.watch.start.elapsed() + GLANCE;
        } else {
            let answer = self.poll(now);
            self.next_poll = self.watch.start.elapsed() + PAUSE;
            self.next_glance = now + GLANCE;
            if self.watch.interruption().is_none() {
                arrival = answer.unwrap_or_else(|failure| self.failed(&failure));
            }
        }
        (self.watch.interruption().unwrap_or(arrival), self.watch.start.elapsed())
    }

    fn refresh(&mut self, outcome: Outcome) -> bool {
        let needed =
            if outcome == Outcome::Passed { Reading::RequestPath } else { Reading::Everything };
        let is_too_little = self.last_reading < needed;
        if is_too_little {
            self.poll_at_once(needed);
        }
        is_too_little
    }

    fn refresh_logs(&mut self) {
        self.session.iter_mut().for_each(Session::forget_logs);
    }

    fn tell(&mut self, elapsed: Duration, verdict: &str) {
        self.watch.tell(elapsed, verdict);
    }
}
