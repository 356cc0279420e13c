//! Which links the input shows completely. A link is sound only if all the evidence that kdiag has
//! rules for was read.

use crate::graph::DeadWebhook;
use crate::model::{ApiRead, Component, KNATIVE_NAMESPACE, Kind, ReadOutcome, RequestSource, Text};
use crate::rules::cause::platform_down::Workload;
use crate::rules::facts::Facts;
use crate::rules::link::Link;
use crate::rules::observation::Observation;
use crate::rules::revision::RevisionFacts;
use crate::rules::scope::{RevisionScope, ServiceScope};
use crate::rules::shows::Shows;
use crate::rules::signs::outcome::RequestOutcome;
use crate::rules::signs::quota;
use crate::rules::signs::seen::Seen;

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let scope = &facts.scope;
    let mut all = Vec::new();
    if scope.service.is_knative() {
        all.extend(gateway(facts));
        all.extend(requests(facts));
    } else {
        all.extend(way_in_without_knative(facts));
    }
    let mut policies = unread(scope, Kind::NetworkPolicy, Some(scope.service.namespace));
    if scope.service.is_knative() {
        policies =
            policies.or_else(|| refused(scope, Kind::NetworkPolicy, Some(KNATIVE_NAMESPACE)));
    }
    all.push(link(Link::Network, policies));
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
    let shows = |request_source| match facts.requests.response(request_source) {
        Some(seen) if seen.outcome == RequestOutcome::Answered => Shows::Sound,
        _ => Shows::Unseen,
    };
    let requests =
        if facts.requests.has_answered_a_client() { Shows::Sound } else { Shows::Unseen };
    [
        Observation::new(Link::Gateway, shows(RequestSource::Try)),
        Observation::new(Link::Route, shows(RequestSource::Try)),
        Observation::new(Link::Requests, requests),
    ]
}

/// Observes a link as sound, unless a read is missing.
fn link(link: Link, unread: Option<ApiRead>) -> Observation {
    let shows = if unread.is_some() { Shows::Unseen } else { Shows::Sound };
    Observation { unread, ..Observation::new(link, shows) }
}

/// The read of a kind, unless it was whole.
fn unread(scope: &ServiceScope<'_>, kind: Kind, namespace: Option<&str>) -> Option<ApiRead> {
    let outcome = scope.cluster.outcome(kind, namespace);
    (outcome != ReadOutcome::Whole).then(|| read(kind, namespace, outcome))
}

/// The read of a kind, if it was asked for and the answer was not whole.
fn refused(scope: &ServiceScope<'_>, kind: Kind, namespace: Option<&str>) -> Option<ApiRead> {
    unread(scope, kind, namespace).filter(|read| read.outcome != ReadOutcome::NotAsked)
}

fn read(kind: Kind, namespace: Option<&str>, outcome: ReadOutcome) -> ApiRead {
    let namespace = namespace.filter(|name| !name.is_empty()).map(Text::from);
    ApiRead { kind, namespace, outcome }
}

/// Observes a component of the platform as sound if it is up and its pods were read. `outages`
/// observes one that is down.
fn component(
    scope: &ServiceScope<'_>,
    own: Link,
    workloads: &[&Workload<'_>],
    usual_namespace: &str,
) -> Observation {
    let namespace = workloads.first().map_or(usual_namespace, |workload| &workload.namespace);
    let refused = [Kind::Pod, Kind::Deployment]
        .into_iter()
        .find_map(|kind| refused(scope, kind, Some(namespace)));
    let is_up = workloads.iter().any(|workload| workload.outage.is_none());
    let shows = if is_up && refused.is_none() { Shows::Sound } else { Shows::Unseen };
    Observation { unread: refused, ..Observation::new(own, shows) }
}

fn gateway(facts: &Facts<'_>) -> Option<Observation> {
    let (scope, workloads) = (&facts.scope, facts.platform.gateway(&facts.scope)?);
    let namespace = facts.gateway_namespace().unwrap_or_default();
    let of_pods = component(scope, Link::Gateway, &workloads, &namespace);
    if of_pods.shows == Shows::Unseen {
        return Some(of_pods);
    }
    // The gateway's Service may select none of its pods.
    Some(link(Link::Gateway, unread(scope, Kind::CoreService, Some(&namespace))))
}

/// The link is sound only if the access log was read and a request was answered, and for one
/// revision only if that one has answered. gRPC fails with 200, so on `h2c` an answer proves less.
fn requests(facts: &Facts<'_>) -> Vec<Observation> {
    let requests = &facts.requests;
    let is_tried = requests.has_answered_a_client();
    let unread = facts.unread_access_log().filter(|read| {
        !is_tried || !matches!(read.outcome, ReadOutcome::NoAccessLog | ReadOutcome::UnknownFormat)
    });
    let unseen = || Observation::new(Link::Requests, Shows::Unseen);
    let has_proof = (requests.all.counts.answered > 0 || is_tried) && !facts.speaks_h2c();
    let whole = if has_proof || unread.is_some() { link(Link::Requests, unread) } else { unseen() };
    let untried = facts.backends().filter(|(backend, revision)| {
        let is_own = |seen: &Seen<'_>| seen.owner.revision() == Some(backend.index);
        has_proof
            && requests.answers_of(backend.index, revision.share.percent) == 0
            && !requests.responses().any(is_own)
    });
    [whole].into_iter().chain(untried.map(|(backend, _)| unseen().of(backend))).collect()
}

fn of_revision(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> Vec<Observation> {
    let scope = &revision.scope;
    let mut all = Vec::new();
    if revision.sleeps() && scope.service.is_knative() {
        let waking =
            [(Link::Activator, Component::Activator), (Link::Autoscaler, Component::Autoscaler)];
        all.extend(
            waking
                .map(|(own, it)| component(scope, own, &facts.platform.all(it), KNATIVE_NAMESPACE)),
        );
    }
    // Only Events show a pod that has failed and is gone.
    if revision.is_idle() {
        all.push(link(Link::Pod, unread(scope, Kind::Event, Some(scope.service.namespace))));
    }
    let lacking = for_next_pod(scope);
    if lacking.is_empty() {
        all.push(link(Link::NextPod, None));
    }
    all.extend(lacking.into_iter().map(|read| link(Link::NextPod, Some(read))));
    all
}

fn for_next_pod(scope: &RevisionScope<'_>) -> Vec<ApiRead> {
    let (cluster, namespace) = (scope.cluster, scope.service.namespace);
    let shared = &cluster.shared;
    let partly_read = |kind, namespace: &str| {
        read(kind, Some(namespace), shared.recorded_outcome(kind, namespace))
    };
    let unknown = scope.tree.needs().filter(|need| !cluster.knows_of(need));
    let mut lacking: Vec<_> = unknown.map(|need| partly_read(need.kind, namespace)).collect();
    lacking.extend(unread(scope, Kind::ResourceQuota, Some(namespace)));
    if quota::depends_on_limit_ranges(scope) {
        lacking.extend(unread(scope, Kind::LimitRange, Some(namespace)));
    }
    if scope.is_at_zero() {
        lacking.extend(refused(scope, Kind::Node, None));
    }
    for kind in [Kind::MutatingWebhooks, Kind::ValidatingWebhooks] {
        lacking.extend(unread(scope, kind, None));
    }
    let may_guard = |dead: &&DeadWebhook<'_>| {
        dead.webhook.namespace_selector.selects(shared.namespace(namespace)) != Some(false)
    };
    lacking.extend(shared.unread_webhooks.iter().find(may_guard).map(|webhook| {
        let kind = if webhook.service.is_some() { Kind::Pod } else { Kind::CoreService };
        partly_read(kind, &webhook.address.namespace)
    }));
    lacking
}
