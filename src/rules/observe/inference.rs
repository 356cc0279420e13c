//! What its components and its own status show of an InferenceService.

use super::observed::Observed;
use super::{doubts, inference_status};
use crate::graph::InferenceTree;
use crate::rules::decision::{Decision, decide};
use crate::rules::prelude::*;
use crate::rules::state::State;

/// Each of `components` is one backend, with what settled its own state.
pub fn observe_inference_service<'a>(
    scope: ServiceScope<'a>,
    tree: &InferenceTree<'_>,
    components: &[Observed<'_>],
) -> Observed<'a> {
    let object = tree.object;
    let decisions: Vec<_> = components.iter().map(|it| decide(&it.observations)).collect();
    let fault = inference_status::own_fault(&scope, tree);
    let is_manifest = object.metadata.uid.is_empty()
        && object.metadata.shows(Detail::EveryField)
        && object.status.conditions.is_empty()
        && tree.parts.is_empty()
        && fault.is_none();
    let void = [(object.metadata.is_deleting(), Doubt::Deleting), (is_manifest, Doubt::Manifest)];
    let mut observations: Vec<_> = void
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, doubt)| Observation {
            impact: Impact::Everything,
            ..Observation::new(None, Shows::Unclear(doubt))
        })
        .collect();
    let is_rest_well = decisions.iter().all(|it| it.state == State::Healthy);
    observations.extend(
        fault.or_else(|| inference_status::unsettled(&scope, tree).filter(|_| is_rest_well)),
    );
    for (index, (component, decision)) in components.iter().zip(&decisions).enumerate() {
        let traffic = traffic(object, component.scope.service, decision);
        let basis = decision
            .basis
            .cloned()
            .unwrap_or(Observation::new(None, Shows::Unclear(Doubt::NoProof)));
        let shows = if basis.shows == Shows::ReportedFalse { Shows::Broken } else { basis.shows };
        let impact =
            if decision.state == State::Failed { Impact::Everything } else { Impact::Part };
        observations.push(Observation { shows, impact, ..basis }.of(Backend { index, traffic }));
    }
    if object.status.conditions.is(ConditionType::Ready, Status::True) {
        observations.push(Observation::new(None, Shows::Proof(Proof::ReportedReady)));
    }
    if components.is_empty() {
        let has_served =
            !object.stand_in(Part::Predictor).status.latest_ready_revision_name.is_empty();
        let traffic = if has_served { Traffic::Perhaps } else { Traffic::None };
        observations
            .push(Observation::new(Link::Pod, Shows::Unseen).of(Backend { index: 0, traffic }));
        observations.extend(
            doubts::hidden_fault(&scope, &[]).map(|it| Observation::new(None, Shows::Unclear(it))),
        );
    }
    Observed { scope, revisions: Vec::new(), observations }.doubting_waits()
}

/// Which predictions go through a component.
fn traffic(
    object: &InferenceService,
    component: &ServiceTree<'_>,
    decision: &Decision<'_>,
) -> Traffic {
    // KServe makes the route only once each component has been ready.
    let has_route = !object.status.url.is_empty()
        || object.status.conditions.is(ConditionType::Ready, Status::True)
        || !object.stand_in(Part::Explainer).status.latest_ready_revision_name.is_empty();
    match component.part_of.map(|it| it.part) {
        // The workers of a multi-node predictor answer only its head.
        Some(Part::Predictor)
            if decision.may_serve && !component.name.ends_with("-predictor-worker") =>
        {
            Traffic::Share(None)
        }
        Some(Part::Transformer) => Traffic::Every,
        Some(Part::Explainer) if !has_route => Traffic::Every,
        Some(Part::Predictor | Part::Explainer) | None => Traffic::None,
    }
}
