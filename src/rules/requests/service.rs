//! All the requests of a service, each with the revision that it belongs to.

use std::collections::BTreeMap;

use super::outcome::RequestOutcome::{Answered, Denied, ProgramError, Redirected};
use super::routing::{self, Routing};
use super::seen::{Owner, Seen, sum};
use super::suspect;
use super::tally::{MEMORY, Tally, Window};
use crate::graph::{ServiceTree, Station};
use crate::messages::answers::Stop;
use crate::model::{Kind, Layer, RequestSource};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::scope::ServiceScope;

#[derive(Default)]
pub struct ServiceRequests<'a> {
    /// Every request in the access log that counts.
    pub all: Tally<'a>,
    /// Those for the hosts that all shares have, which leaves out the tags.
    pub shared: Tally<'a>,
    /// Those of each revision that has any, by its index.
    own: BTreeMap<usize, Tally<'a>>,
    /// How many requests reached a program or were lost, and the log does not show whose they were.
    unassigned: u64,
    /// The recent requests from before the route changed.
    pub earlier: Vec<Seen<'a>>,
    /// The last response that each kind of client got.
    responses: Vec<Seen<'a>>,
    routing: Option<Routing<'a>>,
}

impl<'a> ServiceRequests<'a> {
    pub fn of(scope: &ServiceScope<'a>, revisions: &[RevisionFacts<'a>]) -> Self {
        let service = scope.service;
        let window = Window {
            route_change: routing::last_change(service),
            oldest: scope.ago(MEMORY),
            log_start: scope.cluster.access_log_start(),
            // Kourier's log cannot be filtered.
            may_hide_answers: scope.layer() != Some(Layer::Kourier),
        };
        if service.requests.is_empty() {
            return Self { all: Tally::new(Vec::new(), window), ..Self::default() };
        }
        let routing = Routing::of(service, revisions);
        let is_current = |seen: &Seen<'_>| {
            seen.request.at.time().is_none_or(|at| Some(at) > window.route_change)
        };
        let recent = Seen::by(RequestSource::Gateway, service).filter(|seen| {
            // The public gateway is right to have no route to a private service, whoever tries it.
            let is_strangers = seen.stop() == Some(Stop::NoRoute) && service.is_private();
            !is_strangers && seen.request.ended().is_none_or(|end| Some(end) > window.oldest)
        });
        // The gateway logs the 403 of a sidecar like one of the program.
        let has_policy = scope.cluster.mesh_objects(service).iter().any(|(station, object)| {
            *station != Station::Gateway && object.metadata.kind == Kind::AuthorizationPolicy
        });
        let recent = recent.map(|seen| match seen.request.status {
            Some(403) if has_policy => Seen { outcome: Denied, ..seen },
            _ => seen,
        });
        let (mut current, mut earlier): (Vec<_>, Vec<_>) = recent.partition(is_current);
        earlier.iter_mut().for_each(|seen| seen.owner = routing.by_upstream(seen));
        current.iter_mut().for_each(|seen| seen.owner = routing.owner(seen));
        current.sort_by_key(|seen| (seen.request.at.time(), seen.request.line));
        let is_unassigned = |seen: &&Seen<'_>| {
            seen.owner == Owner::Route && (seen.outcome == Answered || seen.outcome.is_failure())
        };
        let unassigned = sum(current.iter().filter(is_unassigned));
        blame_by_logs(&mut current, &routing, revisions, unassigned);
        let responses = RequestSource::CLIENTS.into_iter().filter_map(|source| {
            let last = unless_of_a_login(Seen::by(source, service).last()?, service);
            let mut response = [Seen { owner: routing.owner(&last), ..last }];
            blame_by_logs(&mut response, &routing, revisions, 1);
            Some(response[0])
        });
        let mut own = BTreeMap::<_, Vec<_>>::new();
        for seen in &current {
            if let Some(index) = seen.owner.revision() {
                own.entry(index).or_default().push(*seen);
            }
        }
        let shared: Vec<_> = current.iter().copied().filter(|it| !routing.is_for_tag(it)).collect();
        let of_route =
            current.iter().filter(|it| it.owner == Owner::Route && it.outcome == Answered);
        let of_route: Vec<_> = of_route.copied().collect();
        let own = own.into_iter().map(|(index, seen)| {
            let percent = revisions.get(index).map_or(0, |revision| revision.share.percent);
            (index, Tally::new(seen, window).with_share(percent, &of_route))
        });
        Self {
            own: own.collect(),
            shared: Tally::new(shared, window),
            all: Tally::new(current, window),
            responses: responses.collect(),
            routing: Some(routing),
            unassigned,
            earlier,
        }
    }

    /// The revisions that have requests of their own, newest first.
    pub fn by_revision(&self) -> impl Iterator<Item = (usize, &Tally<'a>)> {
        self.own.iter().map(|(index, tally)| (*index, tally))
    }

    pub fn of_revision(&self, index: usize) -> Option<&Tally<'a>> {
        self.own.get(&index)
    }

    /// How many of the unassigned requests a revision with this share should have got.
    pub fn expected_for(&self, percent: u32) -> u64 {
        self.unassigned.saturating_mul(percent.into()) / 100
    }

    /// How many requests a revision is known or likely to have answered.
    pub fn answers_of(&self, index: usize, percent: u32) -> u64 {
        let own = self.of_revision(index).map_or(0, |tally| tally.counts.answered);
        own + self.expected_for(percent).saturating_sub(self.unassigned_failures(index))
    }

    /// The failures that may be a revision's, although the log does not show that.
    fn unassigned_failures(&self, index: usize) -> u64 {
        let failures = self.all.seen.iter().filter(|seen| seen.outcome.is_failure());
        sum(failures.filter(|seen| [Owner::Route, Owner::Likely(index)].contains(&seen.owner)))
    }

    /// True if the failures that the log does not assign could be all of a revision's requests.
    pub fn may_all_fail(&self, index: usize, percent: u32) -> bool {
        let has_answered = self.of_revision(index).is_some_and(|tally| tally.counts.answered > 0);
        let (failures, expected) = (self.unassigned_failures(index), self.expected_for(percent));
        percent > 0 && !has_answered && failures > 0 && failures + chance(expected) >= expected
    }

    /// True if the route sends this request's host to the revision.
    pub fn leads_to(&self, seen: &Seen<'_>, index: usize) -> bool {
        self.routing.as_ref().is_some_and(|routing| routing.targets(seen).contains(&index))
    }

    /// The last request that one kind of client has sent.
    pub fn response(&self, source: RequestSource) -> Option<Seen<'a>> {
        self.responses.iter().copied().find(|seen| seen.log.request_source == source)
    }

    pub fn responses(&self) -> impl Iterator<Item = &Seen<'a>> + Clone {
        self.responses.iter()
    }

    /// The requests that a client has just had answered, which the access log may not show yet. One
    /// that went straight to a pod does not show that others get there.
    pub fn answers_to_clients(&self) -> impl Iterator<Item = &Seen<'a>> {
        let answers = self.responses().filter(|seen| seen.outcome == Answered);
        answers.filter(|seen| seen.log.request_source != RequestSource::Pod)
    }

    pub fn has_answered_a_client(&self) -> bool {
        self.answers_to_clients().next().is_some()
    }

    pub fn has_failed_a_client(&self) -> bool {
        self.responses().any(|seen| seen.outcome == ProgramError)
    }
}

/// A redirect, a 401 or a 403 that `--try` got is the program's only if its pod gives that too.
fn unless_of_a_login<'a>(seen: Seen<'a>, service: &ServiceTree<'a>) -> Seen<'a> {
    let is_tried = seen.log.request_source != RequestSource::Client;
    let mut of_pod = Seen::by(RequestSource::Pod, service);
    let outcome = match seen.request.status {
        _ if !is_tried || !seen.request.may_want_login() => seen.outcome,
        status if of_pod.any(|pod| pod.request.status == status) => Answered,
        Some(..400) => Redirected,
        _ => Denied,
    };
    Seen { outcome, ..seen }
}

/// By how many requests a revision's part can differ from the `expected` one by chance: two and a
/// half standard deviations.
fn chance(expected: u64) -> u64 {
    (expected.saturating_mul(25) / 4).isqrt()
}

/// Gives the route's failures to the one revision that shows errors, unless they are more than its
/// share of the `total` could be.
fn blame_by_logs(
    requests: &mut [Seen<'_>],
    routing: &Routing<'_>,
    revisions: &[RevisionFacts<'_>],
    total: u64,
) {
    let is_open = |seen: &Seen<'_>| seen.owner == Owner::Route && seen.outcome.is_failure();
    let failures: Vec<_> = requests.iter().copied().filter(is_open).collect();
    let Some(last) = failures.last() else { return };
    let candidates = routing.targets(last).iter().filter_map(|at| Some((*at, revisions.get(*at)?)));
    let Some(index) = suspect::only_one_with_errors(candidates, &failures) else { return };
    let percent = revisions.get(index).map_or(0, |revision| revision.share.percent);
    let expected = total.saturating_mul(percent.into()).div_ceil(100);
    if sum(&failures) <= expected + 2 * chance(expected) {
        let open = requests.iter_mut().filter(|seen| is_open(seen));
        open.for_each(|seen| seen.owner = Owner::Likely(index));
    }
}
