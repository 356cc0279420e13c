//! Which links the input shows completely. A link is sound only if all the evidence that kdiag has
//! rules for was read.

use std::slice;

use crate::model::{ApiRead, Component, ReadOutcome, RequestSource};
use crate::rules::cause::platform_down::Workload;
use crate::rules::facts::Facts;
use crate::rules::finding::health::Health;
use crate::rules::finding::link::Link;
use crate::rules::observation::Observation;
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::reads::lacking;
use crate::rules::requests::outcome::RequestOutcome;
use crate::rules::requests::seen::Seen;

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let (cluster, service) = (facts.scope.cluster, facts.scope.service);
    let mut all = Vec::new();
    if service.is_knative() {
        all.extend(gateway(facts));
        all.extend(requests(facts));
    } else {
        all.extend(way_in_without_knative(facts));
    }
    all.extend(link(Link::Network, lacking(Link::Network, cluster, service, &[], None)));
    for (backend, revision) in facts.backends().filter(|(_, revision)| !revision.is_down()) {
        all.extend(
            of_revision(facts, revision).into_iter().map(|observation| observation.of(backend)),
        );
    }
    all
}

/// kdiag does not follow an Ingress or an HTTPRoute, so only a request through them shows that
/// they work.
fn way_in_without_knative(facts: &Facts<'_>) -> [Observation; 3] {
    let health = |request_source| match facts.requests.response(request_source) {
        Some(seen) if seen.outcome == RequestOutcome::Answered => Health::Sound,
        _ => Health::Unseen,
    };
    let requests =
        if facts.requests.has_answered_a_client() { Health::Sound } else { Health::Unseen };
    [
        Observation::new(Link::Gateway, health(RequestSource::Try)),
        Observation::new(Link::Route, health(RequestSource::Try)),
        Observation::new(Link::Requests, requests),
    ]
}

/// Observes a link as sound, or else as unseen for each read that is lacking.
fn link(link: Link, lacking: Vec<ApiRead>) -> Vec<Observation> {
    if lacking.is_empty() {
        return vec![Observation::new(link, Health::Sound)];
    }
    let unseen =
        |read| Observation { unread: Some(read), ..Observation::new(link, Health::Unseen) };
    lacking.into_iter().map(unseen).collect()
}

/// Observes a component of the platform as sound if it is up and was read. `outages` observes one
/// that is down.
fn component(facts: &Facts<'_>, own: Link, workloads: &[&Workload<'_>]) -> Vec<Observation> {
    let found_in = workloads.first().map(|workload| &*workload.namespace);
    let lacking = lacking(own, facts.scope.cluster, facts.scope.service, &[], found_in);
    if lacking.is_empty() && workloads.iter().all(|workload| workload.outage.is_some()) {
        return vec![Observation::new(own, Health::Unseen)];
    }
    link(own, lacking)
}

fn gateway(facts: &Facts<'_>) -> Vec<Observation> {
    let workloads = facts.platform.gateway(&facts.scope);
    workloads.map(|workloads| component(facts, Link::Gateway, &workloads)).unwrap_or_default()
}

/// The link is sound only if the access log was read and a request was answered, and for one
/// revision only if that one has answered. gRPC fails with 200, so on `h2c` an answer proves less.
fn requests(facts: &Facts<'_>) -> Vec<Observation> {
    let requests = &facts.requests;
    let is_tried = requests.has_answered_a_client();
    let unread = facts.unread_access_log().filter(|read| {
        !is_tried || !matches!(read.outcome, ReadOutcome::NoAccessLog | ReadOutcome::UnknownFormat)
    });
    let unseen = || Observation::new(Link::Requests, Health::Unseen);
    let has_proof = (requests.all.counts.answered > 0 || is_tried) && !facts.speaks_h2c();
    let whole = if has_proof || unread.is_some() {
        link(Link::Requests, Vec::from_iter(unread))
    } else {
        vec![unseen()]
    };
    let untried = facts.backends().filter(|(backend, revision)| {
        let is_own = |seen: &Seen<'_>| seen.owner.revision() == Some(backend.index);
        has_proof
            && requests.answers_of(backend.index, revision.share.percent) == 0
            && !requests.responses().any(is_own)
    });
    whole.into_iter().chain(untried.map(|(backend, _)| unseen().of(backend))).collect()
}

fn of_revision(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> Vec<Observation> {
    let scope = &revision.scope;
    let own = slice::from_ref(scope.tree);
    let observe = |which| link(which, lacking(which, scope.cluster, scope.service, own, None));
    let mut all = Vec::new();
    if revision.sleeps() && scope.service.is_knative() {
        all.extend(component(facts, Link::Activator, &facts.platform.all(Component::Activator)));
        all.extend(component(facts, Link::Autoscaler, &facts.platform.all(Component::Autoscaler)));
    }
    if revision.is_idle() {
        all.extend(observe(Link::Pod));
    }
    all.extend(observe(Link::NextPod));
    all
}
