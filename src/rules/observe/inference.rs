//! What an InferenceService shows apart from its components.

use super::{doubts, inference_status};
use crate::graph::{InferenceTree, ServiceTree};
use crate::model::{ConditionType, Detail, Part, Status};
use crate::rules::facts::Facts;
use crate::rules::finding::health::{Doubt, Health, Proof};
use crate::rules::finding::link::Link;
use crate::rules::observation::{Backend, Impact, Observation, Traffic};

fn parent<'a>(facts: &Facts<'a>) -> Option<&'a InferenceTree<'a>> {
    facts.scope.service.inference_service()
}

pub fn doubts(facts: &Facts<'_>) -> Vec<Observation> {
    let Some(tree @ InferenceTree { object, parts, .. }) = parent(facts) else { return Vec::new() };
    let is_manifest = object.metadata.uid.is_empty()
        && object.metadata.shows(Detail::EveryField)
        && !object.has_status()
        && parts.is_empty()
        && inference_status::own_fault(&facts.scope, tree).is_none();
    let doubt = if object.metadata.is_deleting() {
        Doubt::Deleting
    } else if is_manifest {
        Doubt::Manifest
    } else if parts.is_empty() {
        return doubts::without_objects(facts);
    } else {
        return Vec::new();
    };
    let unusable = Observation::new(None, Health::Unclear(doubt));
    vec![Observation { impact: Impact::Everything, ..unusable }]
}

pub fn own_fault(facts: &Facts<'_>) -> Vec<Observation> {
    parent(facts)
        .and_then(|parent| inference_status::own_fault(&facts.scope, parent))
        .into_iter()
        .collect()
}

pub fn unsettled(facts: &Facts<'_>) -> Vec<Observation> {
    parent(facts)
        .and_then(|parent| inference_status::unsettled(&facts.scope, parent))
        .into_iter()
        .collect()
}

pub fn conditions(facts: &Facts<'_>) -> Vec<Observation> {
    let Some(tree @ InferenceTree { object, parts, .. }) = parent(facts) else { return Vec::new() };
    let mut all = Vec::new();
    match object.status.conditions.get(ConditionType::Ready) {
        Some(ready) if ready.status == Status::True => {
            all.push(Observation::new(None, Health::Proof(Proof::ReportedReady)))
        }
        Some(ready) if ready.status == Status::False => all
            .push(inference_status::reported_false(&facts.scope, tree, ready).reported_false(None)),
        _ => {}
    }
    all.extend(inference_status::earlier_failure(&facts.scope, object));
    if parts.is_empty() {
        let has_served =
            !object.status_of(Part::Predictor).status.latest_ready_revision_name.is_empty();
        let traffic = if has_served { Traffic::Perhaps } else { Traffic::None };
        all.push(Observation::new(Link::Pod, Health::Unseen).of(Backend { index: 0, traffic }));
    }
    all
}

/// A component of which the dump has only what its InferenceService says.
pub fn bare_component(facts: &Facts<'_>) -> Vec<Observation> {
    let status = facts
        .scope
        .service
        .part_of
        .and_then(|membership| Some(membership.object?.status_of(membership.part)));
    let is_ready = status
        .is_some_and(|object| object.status.conditions.is(ConditionType::Ready, Status::True));
    let traffic = if is_ready { Traffic::Share(None) } else { Traffic::None };
    let own = match inference_status::of_bare_part(&facts.scope) {
        Some(finding) => finding.with_impact(Impact::Part),
        None => Observation::new(None, Health::Proof(Proof::ReportedReady)),
    };
    vec![own.of(Backend { index: 0, traffic }), Observation::new(Link::Pod, Health::Unseen)]
}

/// Which predictions go through a component.
pub fn traffic(component: &ServiceTree<'_>) -> Traffic {
    let Some(membership) = component.part_of else { return Traffic::None };
    // KServe makes the route only once each component has been ready.
    let has_route = membership.object.is_some_and(|object| {
        !object.status.url.is_empty()
            || object.status.conditions.is(ConditionType::Ready, Status::True)
            || !object.status_of(Part::Explainer).status.latest_ready_revision_name.is_empty()
    });
    match membership.part {
        // The workers of a multi-node predictor answer only its head.
        Part::Predictor if component.name.ends_with("-predictor-worker") => Traffic::None,
        Part::Predictor => Traffic::Share(None),
        Part::Explainer if has_route => Traffic::None,
        Part::Transformer | Part::Explainer => Traffic::Every,
    }
}
