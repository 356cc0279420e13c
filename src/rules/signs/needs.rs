//! What is sure to stop a revision's next pod, before there is one to fail.

use super::obstacle::Obstacle;
use super::{Sign, Symptom, quota};
use crate::graph::DeadWebhook;
use crate::model::{Kind, Labelled, Reason, ServiceAddress, all_of};
use crate::rules::finding::Evidence;
use crate::rules::scope::RevisionScope;

pub fn first<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    dead_webhook(scope)
        .or_else(|| quota::demands_resources(scope))
        .or_else(|| quota::is_full(scope))
        .or_else(|| absent_object(scope))
        .or_else(|| absent_key(scope))
}

fn absent_object<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    let need = scope
        .tree
        .needs()
        .find(|need| scope.cluster.lacks(need) && !scope.may_have_lost(need.kind))?;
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
        sign: Sign {
            container: need.container.and_then(|container| container.name.filled()),
            ..sign
        },
    })
}

fn absent_key<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    let (need, key) =
        scope.tree.needs().find_map(|need| Some((need, scope.cluster.absent_key(&need)?)))?;
    let (namespace, name) = (scope.service.namespace, need.name);
    let (symptom, reason, message) = match need.container {
        Some(_) => (
            Symptom::Config,
            Reason::CreateContainerConfigError,
            format!("couldn't find key {key} in ConfigMap {namespace}/{name}"),
        ),
        None => (
            Symptom::Mount,
            Reason::FailedMount,
            format!("configmap references non-existent config key: {key}"),
        ),
    };
    let what = format!("the ConfigMap `{name}` has no key `{key}`");
    let evidence = Evidence::field(&scope.cluster.config_map(&need)?.metadata, "data", &what);
    let container = need.container.and_then(|container| container.name.filled());
    Some(Obstacle {
        what,
        remedy: format!("add the key `{key}` to the ConfigMap `{name}`"),
        sign: Sign { container, ..Obstacle::sign(symptom, reason, message, evidence) },
    })
}

fn dead_webhook<'a>(scope: &RevisionScope<'a>) -> Option<Obstacle<'a>> {
    let shared = &scope.cluster.shared;
    let is_in_the_way = |dead: &&DeadWebhook<'_>| {
        let pod = scope.tree.pod_labels().map_or(Labelled::Unknown, Labelled::With);
        let namespace = shared.namespace(scope.service.namespace);
        let answers = [
            dead.webhook.namespace_selector.selects(namespace),
            dead.webhook.object_selector.selects(pod),
        ];
        all_of(answers) == Some(true)
    };
    if scope.may_have_lost(Kind::Pod) {
        return None;
    }
    let dead = shared.dead_webhooks.iter().find(is_in_the_way)?;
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
