//! What is sure to stop a revision's next pod, before there is one to fail.

use super::{Grace, ReadFrom, Sign, Symptom};
use crate::graph::DeadWebhook;
use crate::rules::prelude::*;

pub struct Obstacle<'a> {
    /// For a sentence, such as ``the Secret `db` is gone``.
    pub what: String,
    pub remedy: String,
    /// The sign that the pod would give.
    pub sign: Sign<'a>,
}

impl<'a> Obstacle<'a> {
    /// `message` is what Kubernetes will say.
    fn sign(symptom: Symptom, reason: Reason, message: String, evidence: Evidence) -> Sign<'a> {
        Sign {
            foreseen: Some(message),
            ..Sign::new(symptom, ReadFrom::Spec, &reason, "", evidence)
        }
    }
}

pub fn first<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    dead_webhook(scope).or_else(|| full_quota(scope)).or_else(|| absent_object(scope))
}

fn absent_object<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    let need =
        scope.tree.needs().find(|it| scope.cluster.lacks(it) && !scope.may_have_lost(it.kind))?;
    let (symptom, reason) = match (need.kind, need.container) {
        (Kind::ServiceAccount, _) => (Symptom::PodRefused, Reason::FailedCreate),
        (Kind::Claim, _) => (Symptom::Unschedulable, Reason::Unschedulable),
        (_, Some(_)) => (Symptom::Config, Reason::CreateContainerConfigError),
        (_, None) => (Symptom::Mount, Reason::FailedMount),
    };
    let object = format!("the {} `{}`", need.kind.name(), need.name);
    let value = format!("it needs {object}, which the namespace does not have");
    let message = format!("{} {:?} not found", need.kind.name().to_lowercase(), need.name);
    let sign =
        Obstacle::sign(symptom, reason, message, Evidence::field(need.named_by, "spec", value));
    Some(Obstacle {
        what: format!("{object} is gone"),
        remedy: format!("create {object} again"),
        sign: Sign { container: need.container.and_then(|it| it.name.filled()), ..sign },
    })
}

fn dead_webhook<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    let around = &scope.cluster.surroundings;
    let is_in_the_way = |dead: &&DeadWebhook<'_>| {
        let pod = scope.tree.pod_labels().map_or(Labelled::Unknown, Labelled::With);
        let namespace = around.namespace(scope.service.namespace);
        let answers = [
            dead.webhook.namespace_selector.selects(namespace),
            dead.webhook.object_selector.selects(pod),
        ];
        all_of(answers) == Some(true)
    };
    let dead = around
        .dead_webhooks
        .iter()
        .find(is_in_the_way)
        .filter(|_| !scope.may_have_lost(Kind::Pod))?;
    let (name, ServiceAddress { namespace, name: service }) = (&dead.webhook.name, dead.address);
    let lack = if dead.service.is_some() { "has no ready pod" } else { "does not exist" };
    let why = format!("its Service {namespace}/{service} {lack}");
    let value = format!("each new pod must pass `{name}`, and {why}");
    let evidence = Evidence::field(dead.configuration, "webhooks", value);
    let message = format!("failed calling webhook \"{name}\": {why}");
    Some(Obstacle {
        what: format!("the webhook {name} is down"),
        remedy: format!("bring back the Service {namespace}/{service}"),
        sign: Obstacle::sign(Symptom::PodRefused, Reason::FailedCreate, message, evidence),
    })
}

fn full_quota<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    // A pod of its own that is coming or going may be counted already.
    let is_settled = match scope.tree.pods.is_empty() {
        true => scope.tree.replicas().is_some_and(|it| it.wanted == it.ready),
        false => scope.tree.pods.iter().all(|pod| pod.is_ready()),
    };
    let spec = scope.spec().filter(|_| is_settled)?;
    let quotas = scope.cluster.surroundings.quotas(scope.service.namespace).iter();
    // Which pods a scope covers depends on fields that are not read.
    let mut unscoped = quotas.filter(|it| it.spec == QuotaSpec::default());
    unscoped.find_map(|quota| {
        let lags = disagrees_with_the_pods(scope, quota);
        let (resource, hard, used, wanted) =
            quota.status.hard.0.iter().find_map(|(resource, hard)| {
                let (used, wanted) = (quota.status.used.get(resource)?, demand(spec, resource)?);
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
        let grace = may_count_its_last_pod(scope);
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
    let listed = scope.cluster.surroundings.pod_count(scope.service.namespace);
    match (listed, quota.status.used.get("pods").and_then(|pods| pods.parse::<u32>().ok())) {
        (Some(listed), Some(used)) => used > listed,
        (listed, _) => listed == Some(0),
    }
}

/// Until when a quota may still count the revision's own last pod, where the input does not show
/// what else takes the room.
fn may_count_its_last_pod(scope: &RevisionScope<'_>) -> Option<Grace> {
    let (cluster, namespace) = (scope.cluster, scope.service.namespace);
    let shows_pods = cluster.surroundings.pod_count(namespace).is_some()
        || cluster.namespaces_with(Kind::Pod).any(|it| it == namespace);
    let inactive = scope.conditions()?.with(ConditionType::Active, Status::False)?;
    inactive.since().filter(|_| !shows_pods).map(|left| Grace::of(QUOTA_RESYNC, Some(left)))
}

/// The least that a pod takes of a quota's resource, if it takes any.
fn demand(spec: &PodSpec, resource: &str) -> Option<Quantity> {
    if ["pods", "count/pods"].contains(&resource) {
        return Some(Quantity::ONE);
    }
    let amounts = spec.containers.iter().filter_map(|Container { resources, .. }| {
        let requested = resource.strip_prefix("requests.").unwrap_or(resource);
        Quantity::parse(match resource.strip_prefix("limits.") {
            Some(limited) => resources.limits.get(limited),
            None => resources.requests.get(requested).or(resources.limits.get(requested)),
        }?)
    });
    amounts.reduce(Quantity::plus).filter(|sum| *sum > Quantity::default())
}
