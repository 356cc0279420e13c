//! What still stands between a deploy and its requests. Only the gate selects these.

use super::deploy_requests;
use crate::graph::{InferenceTree, RevisionTree, ServiceTree};
use crate::model::{
    Component, ConditionType, Detail, Kind, Label, Meta, Part, Plain, Serving, Status, Target,
    Time, Transition,
};
use crate::rules::facts::Facts;
use crate::rules::finding::health::{Health, Hold, KSERVE_SETTLES, Wait};
use crate::rules::observation::Observation;

/// The name under which KServe's controller adds its finalizer.
const KSERVE_FIELD_MANAGER: &str = "manager";

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let tree = facts.scope.service;
    let holds = |hold| Observation::new(None, Health::Waiting(Wait::Deploy(hold)));
    let own = match tree.inference_service() {
        Some(parent) => of_inference_service(facts, parent),
        None => of_service(tree),
    };
    let of_revisions = facts.backends().filter_map(|(backend, revision)| {
        Some(holds(of_revision(tree.service?, revision.scope.tree)?).of(backend))
    });
    let of_requests = facts.backends().flat_map(|(backend, revision)| {
        let all = deploy_requests::holds(facts, backend.index, revision);
        all.map(move |hold| holds(hold).of(backend))
    });
    let has_failed_read = facts.scope.cluster.shared.has_failed(Kind::Requests);
    let of_log = has_failed_read.then(|| holds(Hold::AccessLog));
    own.map(holds).into_iter().chain(of_revisions).chain(of_log).chain(of_requests).collect()
}

fn of_service(tree: &ServiceTree<'_>) -> Option<Hold> {
    let Some(Serving { metadata, status, .. }) = tree.service else {
        return of_workloads(tree);
    };
    if !metadata.shows(Detail::EveryField) {
        Some(Hold::GenerationUnseen)
    } else if status.observed_generation != metadata.generation {
        Some(Hold::Generation(metadata.generation))
    } else {
        tree.revisions.is_empty().then_some(Hold::NotRouted)
    }
}

fn of_workloads(tree: &ServiceTree<'_>) -> Option<Hold> {
    if let Some(Plain { metadata, status, .. }) = tree.llm_service()
        && status.observed_generation < metadata.generation
    {
        return Some(Hold::Generation(metadata.generation));
    }
    let mut deployments =
        tree.revisions.iter().filter_map(|revision| revision.deployment).peekable();
    if tree.is_plain_workload() && deployments.peek().is_some() {
        return deployments
            .any(|deployment| !deployment.is_rolled_out())
            .then_some(Hold::DeploymentRollsOut);
    }
    (tree.lone_domain().is_none() && tree.llm_service().is_none()).then_some(Hold::ServiceUnseen)
}

fn of_revision(service: &Serving, revision: &RevisionTree<'_>) -> Option<Hold> {
    let Serving { spec, status, .. } = service;
    let is_newest = status.latest_created_revision_name == revision.name;
    let is_settled = [ConditionType::Ready, ConditionType::RoutesReady]
        .into_iter()
        .any(|type_| status.conditions.is(type_, Status::True));
    // A tag gives a revision a host of its own.
    let is_open = |target: &&Target| target.percent > 0 || !target.tag.is_empty();
    let is_meant = spec.traffic.is_empty() && is_newest
        || spec.traffic.iter().filter(is_open).any(|target| {
            target.revision_name == revision.name || target.revision_name.is_empty() && is_newest
        });
    if !is_settled || is_newest && status.latest_ready_revision_name != revision.name {
        Some(Hold::NotRouted)
    } else if status
        .traffic
        .iter()
        .filter(is_open)
        .any(|target| target.revision_name == revision.name)
    {
        has_never_run(revision).then_some(Hold::NeverRan)
    } else {
        Some(if is_meant { Hold::NotRouted } else { Hold::Pinned })
    }
}

/// True if no pod of the revision has ever run. Each change of scale raises the generation of its
/// Deployment.
fn has_never_run(revision: &RevisionTree<'_>) -> bool {
    let starts_at_zero =
        revision.metas().any(|it| it.annotations.get(Label::InitialScale) == Some("0"));
    let is_unscaled = revision
        .own_deployment()
        .is_some_and(|deployment| deployment.wanted() == 0 && deployment.metadata.generation == 1);
    revision.pods.is_empty() && revision.pod_events.is_empty() && (is_unscaled || starts_at_zero)
}

/// KServe records no generation of its own, so no status shows that it has seen a change.
fn of_inference_service(facts: &Facts<'_>, parent: &InferenceTree<'_>) -> Option<Hold> {
    let object = parent.object;
    if object.is_model_mesh() {
        let is_loaded = object.status.model_status.transition_status == Transition::UpToDate;
        return (!is_loaded).then_some(Hold::ModelLoads);
    }
    let is_seen = |part| {
        let mut trees = parent
            .parts
            .iter()
            .filter(|tree| !tree.lacks_own_ksvc() && tree.metas().next().is_some());
        trees.any(|tree| tree.part_of.is_some_and(|membership| membership.part == part))
    };
    let mut wanted = Part::ALL
        .into_iter()
        .filter(|part| *part == Part::Predictor || object.spec.get(*part).is_some());
    if let Some(part) = wanted.find(|part| !is_seen(*part)) {
        return Some(Hold::PartUnseen(part));
    }
    if is_passed_on(parent) {
        return None;
    }
    let controllers = facts.platform.all(Component::KServe);
    if !controllers.is_empty() && controllers.iter().all(|controller| controller.outage.is_some()) {
        return Some(Hold::KServeDown);
    }
    // Some changes leave the components as they are.
    let has_settled = dated_edit(&object.metadata)
        .is_some_and(|edit| Some(edit) < facts.scope.ago(KSERVE_SETTLES));
    (!has_settled).then_some(Hold::KServeSettles)
}

/// Whether the spec was never changed, or a component has been written since its last change.
/// KServe writes all the components in one pass.
fn is_passed_on(parent: &InferenceTree<'_>) -> bool {
    let meta = &parent.object.metadata;
    if meta.generation == 1 {
        return true;
    }
    let Some(edit) = dated_edit(meta) else { return false };
    let mut components = parent.parts.iter().filter_map(|tree| tree.metas().next());
    components.any(|component| last_edit(component) >= Some(edit))
}

fn last_edit(meta: &Meta) -> Option<Time> {
    meta.last_edit()?.time.time()
}

/// The time of the last change of the spec, if `managedFields` can show it. An edit that only
/// removes a field raises the generation and moves no time, so one time explains only one change.
fn dated_edit(meta: &Meta) -> Option<Time> {
    let edit = meta.last_edit().filter(|edit| edit.manager != KSERVE_FIELD_MANAGER)?.time.time();
    edit.filter(|time| meta.generation == 2 && Some(*time) > meta.created())
}
