//! The requests in the gateway's access log that count, and what their numbers mean.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::outcome::RequestOutcome::{self, *};
use super::outcome::{duration, flag_of, row_of, what_it_got};
use crate::graph::ServiceTree;
use crate::messages::answers::Stop;
use crate::model::{
    ConditionType, Layer, LogName, ObjectRef, Request, RequestSource, Requests, Seconds, Status,
    Time,
};
use crate::rules::finding::{Evidence, count, labelled};
use crate::rules::scope::ServiceScope;

/// How long after its end a request says anything about now.
pub const MEMORY: Seconds = Seconds(300);
/// One lost request can be chance. Two, with none that got through, are an outage.
const LOST_FOR_AN_OUTAGE: u64 = 2;
/// Fewer failures than this occur on a good day, whatever their share.
pub const FEWEST_FAILURES: u64 = 5;
/// A pod that stops may drop a request, and one in fifty is more than that explains.
const PERCENT_LOST: u64 = 2;
/// A program may answer a rare path with 500, and still do its work.
const PERCENT_PROGRAM_ERRORS: u64 = 10;
/// A fault is over after this long without a failure, if so many requests were answered since.
const QUIET_TIME: Seconds = Seconds(60);
const ANSWERS_FOR_RECOVERY: u64 = 10;
/// A new route is judged by this many answers, or by the second number if any request has failed.
const ANSWERS_FOR_A_DEPLOY: [u64; 2] = [5, 20];
/// Envoy flushes its log every ten seconds, so after this long it has shown what there is.
const NEW_ROUTE: Seconds = Seconds(60);
/// A failure this soon after the start of what was read may not have been the first.
const EDGE: Seconds = Seconds(30);

/// What became of the requests that count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RequestCounts {
    /// From when the requests count: five minutes ago, or the last change of the route.
    pub since: Option<Time>,
    /// Below 500, from the program.
    pub answered: u64,
    /// A 5xx other than 502, 503 and 504.
    pub program_errors: u64,
    /// 502, 503, 504, or a failure that the gateway has flagged.
    pub lost: u64,
    /// The gateway has answered by itself, with a redirect or a denial.
    pub refused: u64,
    /// The client has hung up.
    pub abandoned: u64,
}

/// Requests that ended alike, and the log or the response that has them.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub log: &'a Requests,
    pub request: &'a Request,
    pub outcome: RequestOutcome,
}

pub struct Tally<'a> {
    /// Oldest first.
    pub seen: Vec<Seen<'a>>,
    pub counts: RequestCounts,
    /// Whether the input has an access log at all.
    pub is_logged: bool,
    /// Whether that log may record only errors, so that answers would not show.
    may_hide_answers: bool,
    route_change: Option<Time>,
    had_traffic_before: bool,
}

/// How widely the requests fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// None gets through.
    All,
    /// More fail than on a good day.
    Many,
    /// None was answered, and they are too few to tell.
    Unsettled,
    Few,
}

impl RequestCounts {
    pub fn total(&self) -> u64 {
        self.answered + self.failures() + self.refused + self.abandoned
    }

    pub fn failures(&self) -> u64 {
        self.program_errors + self.lost
    }
}

/// When the route last changed. A request from before that was not for what serves now.
fn route_change(service: &ServiceTree<'_>) -> Option<Time> {
    // A KIngress changes only with the route. The other objects also change when a pod restarts.
    let conditions = service
        .ingress
        .map(|object| &object.status.conditions)
        .or(service.upper().next().map(|object| &object.status.conditions))?;
    let ready = conditions
        .with(ConditionType::RoutesReady, Status::True)
        .or(conditions.with(ConditionType::Ready, Status::True));
    ready?.since()
}

impl<'a> Seen<'a> {
    /// All the requests for a service that one source has.
    pub fn by(
        request_source: RequestSource,
        service: &ServiceTree<'a>,
    ) -> impl Iterator<Item = Self> {
        let logs = service.requests.iter().filter(move |log| log.request_source == request_source);
        logs.flat_map(|log| Self::all_of(log))
    }

    pub fn all_of(log: &'a Requests) -> impl Iterator<Item = Self> {
        let outcome = |request| RequestOutcome::of(request, log.request_source);
        log.latest.iter().map(move |request| Self { log, request, outcome: outcome(request) })
    }

    pub fn got(&self) -> String {
        what_it_got(self.request, self.log.request_source)
    }

    pub fn stop(&self) -> Option<Stop> {
        row_of(self.request, self.log.request_source).map(|row| row.meaning)
    }

    pub fn evidence(&self) -> Evidence {
        let Self { log, request, .. } = self;
        let host = log.host.filled().map(|host| format!(" for {host}")).unwrap_or_default();
        let mut value = format!("a request{host} got {}", self.got());
        if request.millis > 0 {
            value += &format!(" after {}", duration(request.millis));
        }
        if let Some(upstream) = request.upstream.filled() {
            value += &format!("; the backend was {upstream}");
        }
        if flag_of(request, log.request_source).is_none() {
            value = labelled(&value, &request.said);
        }
        let source = if log.request_source == RequestSource::Gateway {
            LogName::Gateway
        } else {
            LogName::Client
        };
        let evidence = Evidence::field(&log.metadata, "log", value);
        let evidence = evidence.at(request.line, request.at.time());
        Evidence { object: ObjectRef::Log(source), ..evidence }
    }
}

fn sum<'a>(seen: impl IntoIterator<Item = &'a Seen<'a>>) -> u64 {
    seen.into_iter().map(|seen| seen.request.count()).sum()
}

impl<'a> Tally<'a> {
    pub fn of(scope: &ServiceScope<'a>) -> Self {
        let (service, oldest) = (scope.service, scope.ago(MEMORY));
        let route_change = route_change(service);
        let recent = Seen::by(RequestSource::Gateway, service).filter(|it| {
            // The public gateway is right to have no route to a private service, whoever tries it.
            let is_strangers = it.stop() == Some(Stop::NoRoute) && service.is_private();
            !is_strangers && it.request.ended().is_none_or(|end| Some(end) > oldest)
        });
        let (mut seen, before): (Vec<_>, Vec<_>) = recent
            .partition(|seen| seen.request.at.time().is_none_or(|at| Some(at) > route_change));
        seen.sort_by_key(|seen| (seen.request.at.time(), seen.request.line));
        let of = |wanted| sum(seen.iter().filter(|seen| seen.outcome == wanted));
        let counts = RequestCounts {
            since: route_change.max(oldest).filter(|time| time.is_dated()),
            answered: of(Answered),
            program_errors: of(ProgramError),
            lost: of(Lost),
            refused: of(Redirected) + of(Denied),
            abandoned: of(Abandoned),
        };
        // Kourier's log cannot be filtered.
        let may_hide_answers = scope.layer() != Some(Layer::Kourier)
            && seen.iter().all(|seen| seen.log.log_has_only_errors);
        let is_logged = scope.cluster.has_access_log;
        let had_traffic_before = !before.is_empty();
        Self { seen, counts, is_logged, may_hide_answers, route_change, had_traffic_before }
    }

    /// From when a request, or a line of a log about one, counts.
    pub fn start(&self, scope: &ServiceScope<'_>) -> Option<Time> {
        self.route_change.max(scope.ago(MEMORY))
    }

    pub fn with(&self, outcome: RequestOutcome) -> impl DoubleEndedIterator<Item = &Seen<'a>> {
        self.seen.iter().filter(move |seen| seen.outcome == outcome)
    }

    /// The outcome that is the problem, and how widespread it is. `is_answered_elsewhere` says that
    /// a request which the log lacks has been answered.
    pub fn trouble(
        &self,
        scope: &ServiceScope<'_>,
        is_answered_elsewhere: bool,
    ) -> Option<(RequestOutcome, Spread)> {
        let RequestCounts { answered, program_errors, lost, abandoned, .. } = self.counts;
        let has_answer = answered > 0 || is_answered_elsewhere;
        let is_many = |outcome, number: u64, percent: u64| {
            number >= FEWEST_FAILURES
                && number * 100 >= (answered + program_errors + lost) * percent
                && !self.is_over(scope, outcome)
        };
        let is_outage = lost >= LOST_FOR_AN_OUTAGE && !has_answer && program_errors == 0;
        let most_failures = if lost >= program_errors { Lost } else { ProgramError };
        if is_outage && !self.may_hide_answers {
            Some((Lost, Spread::All))
        } else if is_outage || is_many(Lost, lost, PERCENT_LOST) {
            Some((Lost, Spread::Many))
        } else if is_many(ProgramError, program_errors, PERCENT_PROGRAM_ERRORS) {
            Some((ProgramError, Spread::Many))
        } else if lost + program_errors > 0 {
            Some((most_failures, if has_answer { Spread::Few } else { Spread::Unsettled }))
        } else if !has_answer && sum(self.with(Denied)) >= FEWEST_FAILURES {
            Some((Denied, Spread::Unsettled))
        } else if !has_answer && abandoned >= FEWEST_FAILURES {
            Some((Abandoned, Spread::Unsettled))
        } else {
            None
        }
    }

    fn is_over(&self, scope: &ServiceScope<'_>, outcome: RequestOutcome) -> bool {
        let last = self.with(outcome).filter_map(|seen| seen.request.ended()).max();
        let answers = sum(self.with(Answered).filter(|seen| seen.request.at.time() > last));
        last.is_some() && last <= scope.ago(QUIET_TIME) && answers >= ANSWERS_FOR_RECOVERY
    }

    /// Whether the service gets requests, and the log does not yet show what a new route does.
    pub fn is_too_early(&self, scope: &ServiceScope<'_>) -> bool {
        let needed = ANSWERS_FOR_A_DEPLOY[usize::from(self.counts.failures() > 0)];
        self.route_change > scope.ago(NEW_ROUTE)
            && self.had_traffic_before
            && self.counts.answered < needed
    }

    /// The share of an outcome in words, such as `61 of 229 requests got 500`.
    pub fn share_of(&self, outcome: RequestOutcome) -> String {
        let mut by_answer = BTreeMap::<_, u64>::new();
        for seen in self.with(outcome) {
            let status = match seen.request.status {
                Some(200) if outcome == Lost => "200 and an error".into(),
                Some(status) => status.to_string(),
                None => "no answer".into(),
            };
            *by_answer.entry(status).or_default() += seen.request.count();
        }
        let mut answers: Vec<_> = by_answer.into_iter().collect();
        answers.sort_by_key(|(_, number)| std::cmp::Reverse(*number));
        let answers: Vec<_> = answers.into_iter().take(3).map(|(answer, _)| answer).collect();
        let (number, all) = (sum(self.with(outcome)), count(self.counts.total(), "request"));
        let answers = answers.join(" or ");
        match outcome {
            Abandoned => format!("the client hung up on {number} of {all}"),
            Denied | Redirected => {
                format!("the gateway itself answered {number} of {all} with {answers}")
            }
            _ if self.may_hide_answers => format!("{} got {answers}", count(number, "request")),
            _ => format!("{number} of {all} got {answers}"),
        }
    }

    /// The report's line about requests.
    pub fn line(&self, scope: &ServiceScope<'_>) -> String {
        let occurring = [Lost, ProgramError, Denied, Redirected, Abandoned]
            .into_iter()
            .filter_map(|outcome| Some((outcome, self.with(outcome).next()?)));
        let mut parts: Vec<_> = occurring
            .map(|(outcome, first)| {
                let first_failure =
                    if outcome.is_failure() { first.request.at.time() } else { None };
                match first_failure {
                    Some(time) => {
                        let may_be_older =
                            Some(time) <= scope.ago(MEMORY).map(|time| time.plus(EDGE));
                        let since = if may_be_older { "since at least" } else { "since" };
                        format!("{}, {since} {}", self.share_of(outcome), time.clock())
                    }
                    None => self.share_of(outcome),
                }
            })
            .collect();
        if let Some(slowest) = self.with(Answered).map(|seen| seen.request.millis).max()
            && self.counts.failures() == 0
        {
            let answered = count(self.counts.answered, "request");
            parts.insert(0, format!("{answered} answered; the slowest took {}", duration(slowest)));
        }
        match self.route_change.filter(|time| Some(*time) > scope.ago(MEMORY)) {
            _ if !parts.is_empty() => parts.join("; "),
            Some(time) => {
                format!("no request is logged since the route changed, at {}", time.clock())
            }
            None => format!("no request is logged for the last {MEMORY}"),
        }
    }

    /// The most requests that were under way at once, of those that took a second or more.
    pub fn most_at_once(&self) -> u64 {
        let mut steps = BTreeMap::<_, i64>::new();
        for Seen { request, .. } in &self.seen {
            let number = i64::from(request.repeats) + 1;
            *steps.entry(request.at.time()).or_default() += number;
            *steps.entry(request.ended()).or_default() -= number;
        }
        let levels = steps.into_values().scan(0, |level, step| {
            *level += step;
            Some(*level)
        });
        levels.max().and_then(|most| most.try_into().ok()).unwrap_or(0)
    }
}
