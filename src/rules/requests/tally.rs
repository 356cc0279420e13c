//! The requests in the gateway's access log that count, and what their numbers mean.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::outcome::RequestOutcome::{self, *};
use super::outcome::duration;
use super::seen::{Owner, Seen, sum};
use crate::model::{Seconds, Time};
use crate::rules::finding::count;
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
/// A failure this soon after the start of what was read may not have been the first.
const EDGE: Seconds = Seconds(30);

/// What became of the requests that count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RequestCounts {
    /// From when the requests count: five minutes ago, the last change of the route, or the start
    /// of the log.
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

/// The time in which requests count, and what the access log shows of it.
#[derive(Clone, Copy, Default)]
pub struct Window {
    pub route_change: Option<Time>,
    /// A request that ended before this says nothing about now.
    pub oldest: Option<Time>,
    pub log_start: Option<Time>,
    /// Whether the log may record only errors, so that answers would not show.
    pub may_hide_answers: bool,
}

/// Some of a service's requests, counted.
#[derive(Default)]
pub struct Tally<'a> {
    /// Oldest first.
    pub seen: Vec<Seen<'a>>,
    pub counts: RequestCounts,
    pub window: Window,
    /// For a revision with a share, that share and the answers that belong to the route.
    share: Option<(u32, Vec<Seen<'a>>)>,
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

impl Window {
    /// From when a request, or a line of a log about one, counts.
    pub fn start(&self) -> Option<Time> {
        self.route_change.max(self.oldest)
    }
}

impl<'a> Tally<'a> {
    pub fn new(seen: Vec<Seen<'a>>, mut window: Window) -> Self {
        let of = |wanted| sum(seen.iter().filter(|seen| seen.outcome == wanted));
        let first = seen.first().and_then(|seen| seen.request.at.time());
        let logged_from = first.map_or(window.log_start, |first| window.log_start.min(Some(first)));
        let counts = RequestCounts {
            since: window.start().max(logged_from).filter(|time| time.is_dated()),
            answered: of(Answered),
            program_errors: of(ProgramError),
            lost: of(Lost),
            refused: of(Redirected) + of(Denied),
            abandoned: of(Abandoned),
        };
        window.may_hide_answers &= seen.iter().all(|seen| seen.log.log_has_only_errors);
        Self { seen, counts, window, share: None }
    }

    /// Lets a revision's failures be weighed against its share of the answers `of_route`.
    pub fn with_share(self, percent: u32, of_route: &[Seen<'a>]) -> Self {
        Self { share: (percent > 0).then(|| (percent, of_route.to_vec())), ..self }
    }

    /// True if some of the requests are the revision's only by what its log shows.
    pub fn is_likely(&self) -> bool {
        self.seen.iter().any(|seen| matches!(seen.owner, Owner::Likely(_)))
    }

    /// How many requests that started after `start` were answered. For a revision with a share,
    /// that includes the part of the route's requests that it should have got and has not failed.
    fn answers_after(&self, start: Option<Time>) -> u64 {
        let is_later = |seen: &&Seen<'_>| start.is_none() || seen.request.at.time() > start;
        let own = sum(self.with(Answered).filter(is_later));
        let Some((percent, of_route)) = &self.share else { return own };
        let likely = self.seen.iter().filter(|seen| matches!(seen.owner, Owner::Likely(_)));
        let failures = sum(likely.filter(is_later));
        let all = sum(of_route.iter().filter(is_later)) + failures;
        own + (all.saturating_mul((*percent).into()) / 100).saturating_sub(failures)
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
        let RequestCounts { program_errors, lost, abandoned, .. } = self.counts;
        let answered = self.answers_after(None);
        // Any of the route's answers may have been this revision's.
        let may_have_answered = self.share.as_ref().is_some_and(|(_, route)| !route.is_empty());
        let has_answer = answered > 0 || may_have_answered || is_answered_elsewhere;
        let is_many = |outcome, number: u64, percent: u64| {
            number >= FEWEST_FAILURES
                && number * 100 >= (answered + program_errors + lost) * percent
                && !self.is_over(scope, outcome)
        };
        let is_outage = lost >= LOST_FOR_AN_OUTAGE && !has_answer && program_errors == 0;
        let most_failures = if lost >= program_errors { Lost } else { ProgramError };
        if is_outage && !self.window.may_hide_answers {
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
        last.is_some()
            && last <= scope.ago(QUIET_TIME)
            && self.answers_after(last) >= ANSWERS_FOR_RECOVERY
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
            _ if self.window.may_hide_answers => {
                format!("{} got {answers}", count(number, "request"))
            }
            _ => format!("{number} of {all} got {answers}"),
        }
    }

    /// The report's line about requests.
    pub fn line(&self) -> String {
        let Window { route_change, oldest, log_start, .. } = self.window;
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
                            Some(time) <= oldest.map(|time| time.plus(EDGE)).max(log_start);
                        let since = if may_be_older { "since at least" } else { "since" };
                        format!("{}, {since} {}", self.share_of(outcome), time.clock())
                    }
                    None => self.share_of(outcome),
                }
            })
            .collect();
        if self.counts.answered > 0 && self.counts.failures() == 0 {
            parts.insert(0, self.answers_in_words());
        }
        match route_change.max(log_start).filter(|time| Some(*time) > oldest) {
            _ if !parts.is_empty() => parts.join("; "),
            Some(time) if Some(time) == route_change => {
                format!("no request is logged since the route changed, at {}", time.clock())
            }
            Some(time) => {
                format!("no request is logged since {}, where the log begins", time.clock())
            }
            None => format!("no request is logged for the last {MEMORY}"),
        }
    }

    fn answers_in_words(&self) -> String {
        let answered = count(self.counts.answered, "request");
        let plain = self.with(Answered).filter(|seen| !seen.request.is_upgraded());
        match plain.map(|seen| seen.request.millis).max() {
            Some(slowest) => format!("{answered} answered; the slowest took {}", duration(slowest)),
            None => format!("{} opened", count(self.counts.answered, "WebSocket")),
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
