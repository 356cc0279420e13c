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

/// What a poll reads. It reuses the other answers of earlier polls.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Services,
    /// What decides whether a ready pod gets its requests. That is enough for the gate to pass.
    RequestPath,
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
    has_turned_ready: bool,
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
            has_turned_ready: false,
            has_answered: false,
            last_failure: None,
        }
    }

    fn poll(&mut self, now: Duration) -> Result<Arrival, CommandFailure> {
        let Watch { args, console, start, ref stop } = self.watch;
        let session = match &mut self.session {
            Some(session) => session,
            None => {
                let mut kubectl =
                    args.access.kubectl(stop.clone(), args.verbose.then_some(console));
                // The first poll may finish however short the time is.
                kubectl.deadline = start.checked_add(args.timeout.max(REUSE_TIME));
                let (target, revision) = args.access.target(
                    &mut kubectl,
                    args.selection.namespace.as_deref(),
                    &args.selection.service,
                )?;
                self.revision = revision;
                self.session.insert(Session::new(
                    kubectl,
                    Target { is_narrow: true, ..target },
                    args.secrets.show_secrets,
                ))
            }
        };
        let reading = if self.last_whole.is_none_or(|then| now >= then + REUSE_TIME) {
            session.forget_all();
            Reading::Everything
        } else if self.has_turned_ready {
            session.forget_request_path();
            Reading::RequestPath
        } else {
            session.forget_services();
            Reading::Services
        };
        self.has_turned_ready = false;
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
        self.has_answered = true;
        self.last_failure = None;
        if reading == Reading::Everything {
            self.last_whole = Some(now);
        }
        let options = options(&dump);
        Ok(Arrival::Snapshot(dump.into(), options.into()))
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
    analyze(dump, options)
        .shown()
        .all(|service| service.holds.iter().all(|hold| *hold == Hold::NeverRan))
}

impl Feed for Polls<'_> {
    fn next(&mut self, _: Duration) -> (Arrival, Duration) {
        let now = self.watch.start.elapsed();
        let mut arrival = Arrival::Nothing;
        if now < self.next_glance.min(self.next_poll) {
            std::thread::sleep(TICK);
        } else if now < self.next_poll {
            if self.session.as_ref().is_some_and(Session::has_turned_ready) {
                self.has_turned_ready = true;
                self.next_poll = Duration::ZERO;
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
        let is_enough = match self.last_reading {
            Reading::Services => false,
            Reading::RequestPath => outcome == Outcome::Passed,
            Reading::Everything => true,
        };
        if !is_enough && self.last_whole.take().is_some() {
            self.next_poll = Duration::ZERO;
        }
        !is_enough
    }

    fn refresh_logs(&mut self) {
        self.session.iter_mut().for_each(Session::forget_logs);
    }

    fn tell(&mut self, elapsed: Duration, verdict: &str) {
        self.watch.tell(elapsed, verdict);
    }
}
