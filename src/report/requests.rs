//! What a report says of requests, whatever the state.

use crate::model::RequestSource;
use crate::rules::{Judgement, Link, RequestCounts, Shows, Source, State};

/// The counts of requests. None if no access log was read.
pub fn counts(judgement: &Judgement<'_, '_>) -> Option<RequestCounts> {
    let requests = &judgement.facts().requests;
    let is_read = judgement.entries.iter().any(|it| {
        (it.source, it.link, it.shows) == (Source::Reads, Some(Link::Requests), Shows::Sound)
    });
    let is_read = is_read && judgement.facts().scope.service.is_knative();
    (is_read || !requests.seen.is_empty()).then_some(requests.counts)
}

pub fn lines(judgement: &Judgement<'_, '_>) -> Vec<String> {
    let facts = judgement.facts();
    let logged = counts(judgement).map(|_| facts.requests.line(&facts.scope));
    let forward = if facts.scope.service.is_knative() {
        ", through a port forward to the gateway"
    } else {
        ", through a port forward to its Service"
    };
    let ways = [(RequestSource::Try, ""), (RequestSource::Forward, forward)];
    let tried = ways.into_iter().filter_map(|(request_source, way)| {
        Some(format!("--try{way}: {}", facts.response(request_source)?.evidence().value))
    });
    logged.into_iter().chain(tried).collect()
}

/// The `--try` command for an idle service, since only a request shows whether it wakes.
pub fn wake_command(judgement: &Judgement<'_, '_>) -> Option<String> {
    let facts = judgement.facts();
    let tree = facts.scope.service;
    let is_untried = judgement.decision.state == State::Healthy
        && tree.is_knative()
        && judgement.selection.revisions().all(|revision| revision.scope.is_at_zero())
        && judgement.selection.revisions().next().is_some()
        && facts.requests.counts.answered == 0
        && !facts.has_answered_a_client();
    let name = tree.part_of.map_or(tree.name, |membership| membership.name);
    is_untried.then(|| facts.scope.kubectl().kdiag("why {} --try", &[name])).flatten()
}
