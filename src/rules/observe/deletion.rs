//! How a service is affected when a finalizer holds one of its deleted objects.
//!
//! No controller works on such an object, and none can make a new one under its name. If it was
//! deleted in the foreground, the objects below it are gone too.

use crate::model::{ConditionType, Kind, Meta, Status};
use crate::rules::Code;
use crate::rules::advice::deletion_blocked::{self, Held};
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::health::{Doubt, Health};
use crate::rules::finding::link::Link;
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{RevisionScope, ServiceScope};

/// What a held object does, from the least to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    /// Requests are answered, and Knative waits for the object without end.
    NeverReady,
    /// The input does not show whether the objects below it are still there.
    Unknown,
    NoPod,
    NoRoute,
}

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let scope = &facts.scope;
    let mut all = Vec::new();
    let is_top_deleted = scope.service.metas().next().is_some_and(Meta::is_deleting);
    if !is_top_deleted {
        all.extend(of_route(facts));
        all.extend(of_revisions(facts));
    }
    let mut warnings = Vec::from_iter(deletion_blocked::of_namespace(scope));
    if all.is_empty() {
        let held = scope.service.metas().find_map(|meta| Held::of(scope, meta));
        warnings.extend(held.map(|held| held.finding(scope)));
    }
    all.extend(warnings.into_iter().map(|finding| finding.with_impact(Impact::Nothing)));
    all
}

fn of_route(facts: &Facts<'_>) -> Option<Observation> {
    let (scope, tree) = (&facts.scope, facts.scope.service);
    let upper = tree.upper().map(|object| &object.metadata);
    let metas = upper.chain(tree.ingress.map(|ingress| &ingress.metadata));
    worst(facts, metas, |kind| match kind {
        Kind::Route if tree.ingress.is_none() => {
            Some(without(scope, Kind::Ingress, Effect::NoRoute))
        }
        _ => never_ready(scope),
    })
}

fn of_revisions(facts: &Facts<'_>) -> Vec<Observation> {
    let in_use = facts.backends().filter(|(_, revision)| revision.share.matters);
    in_use
        .filter_map(|(backend, revision)| {
            let scope = &revision.scope;
            let mut observation =
                worst(facts, scope.tree.metas(), |kind| on_revision(scope, kind))?;
            observation.finding.as_mut()?.revision = Some(revision.name().into());
            Some(observation.of(backend))
        })
        .collect()
}

/// What a held object of this kind does to its revision. None if the revision works as before.
fn on_revision(scope: &RevisionScope<'_>, kind: Kind) -> Option<Effect> {
    let tree = scope.tree;
    let has_no_pod = !tree.pods.iter().any(|pod| pod.is_live())
        && tree.replicas().is_some_and(|count| count.ready == 0);
    let has_no_replica_set = tree.replica_sets.iter().all(|set| set.metadata.is_deleting());
    match kind {
        Kind::Revision if tree.deployment.is_none() => {
            Some(without(scope, Kind::Deployment, Effect::NoPod))
        }
        Kind::Revision => never_ready(scope),
        Kind::Deployment | Kind::PodAutoscaler if has_no_pod => Some(Effect::NoPod),
        Kind::ReplicaSet if has_no_pod && has_no_replica_set => Some(Effect::NoPod),
        // Requests reach the pods through the Kubernetes Services of the ServerlessService.
        Kind::PodAutoscaler if tree.serverless.is_none() => Some(Effect::Unknown),
        Kind::ServerlessService => Some(Effect::Unknown),
        _ => None,
    }
}

/// The effect of a `child` that is not in the input, which is `if_gone` if its kind was listed.
fn without(scope: &ServiceScope<'_>, child: Kind, if_gone: Effect) -> Effect {
    let is_listed =
        scope.cluster.shared.is_fetched() || scope.cluster.has(child, scope.service.namespace);
    if is_listed && !scope.may_have_lost(child) { if_gone } else { Effect::Unknown }
}

fn never_ready(scope: &ServiceScope<'_>) -> Option<Effect> {
    let conditions = &scope.service.service?.status.conditions;
    conditions.is(ConditionType::Ready, Status::Unknown).then_some(Effect::NeverReady)
}

/// The observation for the object among `metas` whose deletion has the worst effect.
fn worst<'a>(
    facts: &Facts<'_>,
    metas: impl Iterator<Item = &'a Meta>,
    effect_of: impl Fn(Kind) -> Option<Effect>,
) -> Option<Observation> {
    let (held, effect) = metas
        .filter_map(|meta| Some((Held::of(&facts.scope, meta)?, effect_of(meta.kind)?)))
        .max_by_key(|(_, effect)| *effect)?;
    let mut finding = held.finding(&facts.scope);
    finding.code = Code::NotReconciled;
    let (result, link, impact) = match effect {
        Effect::Unknown if facts.requests.has_answered_a_client() => return None,
        Effect::Unknown => {
            let health = Health::Unclear(Doubt::MayHaveNoChildren);
            return Some(Problem { health, ..finding }.with_impact(Impact::Part));
        }
        Effect::NeverReady => ("the Service cannot become ready", Link::Route, Impact::Part),
        Effect::NoPod => ("it gets no pod", Link::Pod, Impact::Everything),
        Effect::NoRoute => ("the gateway has no route to it", Link::Route, Impact::Everything),
    };
    let headline = format!("{}, so {result}", finding.headline);
    Some(Problem { link, ..finding.with_headline(headline) }.with_impact(impact))
}
