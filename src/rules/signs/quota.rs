//! The two ways in which a ResourceQuota is sure to refuse a revision's next pod.

use super::obstacle::Obstacle;
use super::{Grace, Sign, Symptom};
use crate::model::{
    ConditionType, Container, Event, Kind, Pairs, PodSpec, Quantity, QuotaSpec, Reason,
    ResourceQuota, Seconds, Status, Text,
};
use crate::rules::finding::Evidence;
use crate::rules::scope::RevisionScope;

/// A quota on one of these refuses a pod unless each of its containers states it.
const MUST_BE_STATED: [&str; 6] =
    ["cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"];

/// The quotas that cover every pod. Which pods a scope covers depends on fields that are not read.
fn unscoped<'s, 'a>(scope: &'s RevisionScope<'a>) -> impl Iterator<Item = &'a ResourceQuota> + 's {
    let quotas = scope.cluster.shared.quotas(scope.service.namespace);
    quotas.iter().copied().filter(|quota| quota.spec == QuotaSpec::default())
}

/// A quota on requests or limits that a container lacks, and that no LimitRange gives it.
pub fn demands_resources<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    let (cluster, namespace) = (scope.cluster, scope.service.namespace);
    if !cluster.has(Kind::LimitRange, namespace) || scope.may_have_lost(Kind::LimitRange) {
        return None;
    }
    unscoped(scope).filter(|quota| !has_admitted_a_pod(scope, quota)).find_map(|quota| {
        let (resource, container) =
            unstated(scope, quota).find(|(resource, _)| default_of(scope, resource).is_none())?;
        let name = &quota.metadata.name;
        let message = format!("failed quota: {name}: must specify {resource} for: {container}");
        let value = format!(
            "it limits {resource}; `{container}` sets none, and no LimitRange gives a default"
        );
        let evidence = Evidence::field(&quota.metadata, "status.hard", value);
        Some(Obstacle {
            what: format!("the quota `{name}` demands {resource} on every container"),
            remedy: format!("add a LimitRange with a default for {resource}"),
            sign: Obstacle::sign(Symptom::PodRefused, Reason::FailedCreate, message, evidence),
        })
    })
}

/// What a LimitRange gives a container that does not state a quota's resource.
fn default_of<'a>(scope: &RevisionScope<'a>, resource: &str) -> Option<&'a str> {
    let ranges = scope.cluster.shared.limit_ranges(scope.service.namespace).iter();
    let mut defaults = ranges.flat_map(|range| &range.spec.limits);
    defaults.find_map(|limits| amount(resource, &limits.default_request, &limits.default))
}

/// Each resource that a quota demands, with the name of a container that does not state it.
fn unstated<'a>(
    scope: &RevisionScope<'a>,
    quota: &'a ResourceQuota,
) -> impl Iterator<Item = (&'a str, &'a Text)> + use<'a> {
    let spec = scope.spec();
    let demanded = quota.status.hard.keys().filter(|resource| MUST_BE_STATED.contains(resource));
    demanded.filter_map(move |resource| {
        let lacks = |container: &&Container| {
            amount(resource, &container.resources.requests, &container.resources.limits).is_none()
        };
        Some((resource, &spec?.all_containers().find(lacks)?.name))
    })
}

/// Whether a pod has started under the quota as it is now. A webhook may fill in what is lacking.
fn has_admitted_a_pod(scope: &RevisionScope<'_>, quota: &ResourceQuota) -> bool {
    let pods = scope.tree.pods.iter().map(|pod| pod.metadata.created());
    let creations = scope
        .tree
        .events_about(Kind::ReplicaSet)
        .filter(|event| event.reason == Reason::SuccessfulCreate);
    let first_ready =
        scope.reported().filter(|ready| ready.status == Status::True).and(scope.tree.created());
    let mut starts = pods.chain(creations.map(Event::last)).chain([first_ready]);
    starts.any(|start| start > quota.metadata.changed())
}

/// What a container takes of a quota's resource. A request defaults to the limit.
fn amount<'r>(resource: &str, requests: &'r Pairs, limits: &'r Pairs) -> Option<&'r str> {
    if let Some(limited) = resource.strip_prefix("limits.") {
        return limits.get(limited);
    }
    let requested = resource.strip_prefix("requests.").unwrap_or(resource);
    requests.get(requested).or(limits.get(requested))
}

/// A quota that has no room for one more pod.
pub fn is_full<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    // A pod of the revision that is starting or stopping may be counted already.
    let is_settled = if scope.tree.pods.is_empty() {
        scope.tree.replicas().is_some_and(|count| count.wanted == count.ready)
    } else {
        scope.tree.pods.iter().all(|pod| pod.is_ready())
    };
    if !is_settled {
        return None;
    }
    let spec = scope.spec()?;
    unscoped(scope).find_map(|quota| {
        let lags = disagrees_with_the_pods(scope, quota);
        let (resource, hard, used, wanted) =
            quota.status.hard.0.iter().find_map(|(resource, hard)| {
                let (used, wanted) =
                    (quota.status.used.get(resource)?, demand(scope, spec, resource)?);
                let taken = Quantity::parse(used)?;
                let needed = if lags { taken.max(wanted) } else { taken.plus(wanted) };
                let is_over = needed > Quantity::parse(hard)?;
                is_over.then_some((resource, hard, used, wanted))
            })?;
        let name = &quota.metadata.name;
        let value =
            format!("{resource}: {used} of {hard} are used, and its next pod needs {wanted}");
        let message = format!("exceeded quota: {name}, {value}");
        let evidence = Evidence::field(&quota.metadata, "status.used", value);
        let sign = Obstacle::sign(Symptom::PodRefused, Reason::FailedCreate, message, evidence);
        let grace = may_count_its_last_pod(scope, quota);
        Some(Obstacle {
            what: format!("the quota `{name}` is used up"),
            remedy: format!("raise `{resource}` in the quota `{name}`"),
            sign: Sign { grace, ..sign },
        })
    })
}

/// How long Kubernetes may take to recount a quota after a pod has gone.
const QUOTA_RESYNC: Seconds = Seconds(300);

/// Whether a quota counts more pods than a complete list has, so that one was read at another time.
fn disagrees_with_the_pods(scope: &RevisionScope<'_>, quota: &ResourceQuota) -> bool {
    let listed = scope.cluster.shared.pod_count(scope.service.namespace);
    match (listed, quota.status.used.get("pods").and_then(|pods| pods.parse::<u32>().ok())) {
        (Some(listed), Some(used)) => used > listed,
        (listed, _) => listed == Some(0),
    }
}

/// Until when a quota may still count the revision's own last pod, where the input does not show
/// what else takes the room.
fn may_count_its_last_pod(scope: &RevisionScope<'_>, quota: &ResourceQuota) -> Option<Grace> {
    let (cluster, namespace) = (scope.cluster, scope.service.namespace);
    let shows_pods = cluster.shared.pod_count(namespace).is_some()
        || cluster.namespaces_with(Kind::Pod).any(|it| it == namespace);
    let inactive = scope.conditions()?.with(ConditionType::Active, Status::False)?;
    // A quota that is younger than the scale to zero has made its first count since.
    if shows_pods || quota.metadata.created() > inactive.since() {
        return None;
    }
    inactive.since().map(|left| Grace::of(QUOTA_RESYNC, Some(left)))
}

/// The least that a pod takes of a quota's resource, if it takes any.
fn demand(scope: &RevisionScope<'_>, spec: &PodSpec, resource: &str) -> Option<Quantity> {
    if ["pods", "count/pods"].contains(&resource) {
        return Some(Quantity::ONE);
    }
    let amounts = spec.containers.iter().filter_map(|Container { resources, .. }| {
        let stated = amount(resource, &resources.requests, &resources.limits);
        Quantity::parse(stated.or_else(|| default_of(scope, resource))?)
    });
    amounts.reduce(Quantity::plus).filter(|sum| *sum > Quantity::default())
}
