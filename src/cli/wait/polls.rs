//! Snapshots that kdiag fetches itself.

use std::time::Duration;

use super::{TICK, Watch};
use crate::capture::{ApiServer, Failure, Session, Target, TestRequest, Trouble};
use crate::cli::cluster::{aimed_at, waiting};
use crate::model::Dump;
use crate::report::{Options, Outcome, analyze};
use crate::rules::Hold;
use crate::secrets::masked;
use crate::wait::{Arrival, Feed};

/// The pause between two polls.
const PAUSE: Duration = Duration::from_secs(2);
/// After a slow poll, the pause is this many times as long as the poll, up to `LONGEST_PAUSE`.
const PAUSES_PER_POLL: u32 = 3;
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// How often, between polls, kdiag asks whether a service has changed.
const GLANCE: Duration = Duration::from_millis(250);
/// The first poll has this long, however short `--timeout` is.
const FIRST_POLL: Duration = Duration::from_secs(15);

pub struct Polls<'a> {
    watch: Watch<'a>,
    /// None until the login has worked.
    session: Option<Session>,
    request: Option<TestRequest>,
    /// The revision that was given in the place of a service's name.
    revision: Option<String>,
    next_poll: Duration,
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
            has_answered: false,
            last_failure: None,
        }
    }

    fn connect(&mut self) -> Result<Session, Failure> {
        let Watch { args, console, start, ref stop } = self.watch;
        let mut kubectl = args.access.kubectl(stop.clone(), args.verbose.then_some(console));
        kubectl.deadline = start.checked_add(args.timeout.max(FIRST_POLL));
        let (api, namespace) = (ApiServer::connect(kubectl)?, args.selection.namespace.as_deref());
        let (target, revision) = args.access.target(&api, namespace, &args.selection.service)?;
        self.revision = revision;
        Ok(Session::new(api, Target { is_narrow: true, ..target }, args.secrets.show_secrets))
    }

    /// Reads everything that the verdict needs.
    fn poll(&mut self) -> Result<Arrival, Failure> {
        let Watch { args, console, start, .. } = self.watch;
        let session = match self.session.take() {
            Some(session) => session,
            None => self.connect()?,
        };
        let session = self.session.insert(session);
        session.forget_responses();
        let asked_at = start.elapsed();
        let mut dump = session.capture_anew()?;
        let pause = ((start.elapsed() - asked_at) * PAUSES_PER_POLL).clamp(PAUSE, LONGEST_PAUSE);
        let (target, revision) = (session.target.clone(), self.revision.clone());
        let options = |dump: &Dump| Options {
            at: dump.taken_by_the_clock(),
            reach: args.access.reach(),
            is_gate: true,
            ..aimed_at(args.selection.options(dump), &target, revision.clone())
        };
        if let Some(request) = &self.request
            && is_routed(&dump, &options(&dump))
        {
            let warning =
                session.try_request(request, &dump, &options(&dump), &waiting(console))?;
            warning.iter().for_each(|warning| console.warning(warning));
            dump = session.capture()?;
        }
        self.next_poll = start.elapsed() + pause;
        self.has_answered = true;
        self.last_failure = None;
        let options = options(&dump);
        Ok(Arrival::Snapshot(dump.into(), options.into()))
    }

    /// Waits until `end`, or until a service has changed or a signal has come.
    fn pause(&self, end: Duration) {
        let elapsed = || self.watch.start.elapsed();
        let mut next_glance = elapsed() + GLANCE;
        while elapsed() < end && self.watch.interruption().is_none() {
            std::thread::sleep(TICK);
            if elapsed() >= next_glance && self.last_failure.is_none() {
                if self.session.as_ref().is_some_and(Session::has_changed) {
                    return;
                }
                next_glance = elapsed() + GLANCE;
            }
        }
    }

    /// Handles a failed poll. A lasting error before the first answer ends the wait, since the user
    /// must correct it. So does the end of the proxy, since another might have another context.
    fn failed(&mut self, failure: &Failure) -> Arrival {
        let message = masked(&failure.message);
        if failure.trouble == Trouble::Lasting && !self.has_answered {
            return Arrival::End(Outcome::Error, message);
        }
        if self.session.as_ref().is_some_and(|session| session.api.end().is_some()) {
            return Arrival::End(Outcome::Undecided, message);
        }
        self.next_poll = self.watch.start.elapsed() + PAUSE;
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
    /// A grace that runs out is judged by a fresh poll.
    fn next(&mut self, deadline: Duration) -> (Arrival, Duration) {
        self.pause(self.next_poll.min(deadline));
        let is_first = !self.has_answered && self.last_failure.is_none();
        let mut arrival = Arrival::Nothing;
        if is_first || self.watch.start.elapsed() < self.watch.args.timeout {
            let answer = self.poll();
            if self.watch.interruption().is_none() {
                arrival = answer.unwrap_or_else(|failure| self.failed(&failure));
            }
        }
        (self.watch.interruption().unwrap_or(arrival), self.watch.start.elapsed())
    }

    fn tell(&mut self, elapsed: Duration, verdict: &str) {
        self.watch.tell(elapsed, verdict);
    }
}
