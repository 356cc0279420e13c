//! Signs in an InferenceService: its Events, and `lastFailureInfo`, which outlives the pod.

use super::{ReadFrom, Sign, Symptom, exit_symptom};
use crate::graph::InferenceTree;
use crate::messages::model_store::{SPEAKERS, Speaker};
use crate::model::{
    Condition, ConditionType, Detail, Event, INITIALIZER, InferenceService, ModelFailure, Part,
    Reason, Seconds, Status,
};
use crate::rules::finding::{Evidence, labelled};
use crate::rules::scope::{RevisionScope, ServiceScope};

/// The sign in `lastFailureInfo`, which is about the newest pod of the predictor's newest revision.
pub fn sign<'a>(scope: &RevisionScope<'a>) -> Option<Sign<'a>> {
    let object =
        scope.service.part_of.filter(|membership| membership.part == Part::Predictor)?.object?;
    let failure = object.failure().filter(|failure| {
        failure.reason == Reason::ModelLoadFailed
            && (failure.exit_code != 0 || !object.metadata.shows(Detail::Present))
    })?;
    let latest = object.status_of(Part::Predictor).status.latest_created_revision_name.filled();
    let latest = latest.or(scope.service.revisions.first().map(|revision| revision.name));
    if latest != Some(scope.tree.name) || scope.reports(Status::True) {
        return None;
    }
    let (code, message) = (Some(failure.exit_code).filter(|code| *code != 0), &*failure.message);
    // Without a `storageUri` there is no initializer, and the server fetches its own model.
    let fetches_itself = object.model().is_some() && scope.storage_uri().is_none();
    let is_initializers = match SPEAKERS.meaning(message) {
        Some(Speaker::Initializer) => true,
        Some(Speaker::StoreClient) => !fetches_itself,
        None => false,
    };
    let (container, (symptom, is_guess)) = if is_initializers {
        (INITIALIZER, (Symptom::Init, false))
    } else {
        ("kserve-container", exit_symptom(code, &Reason::Unset, message, scope.container(None)))
    };
    // A kill for memory shows only as 137, and every runtime sets a limit.
    let is_killed = symptom == Symptom::Crash && code == Some(137);
    let symptom = if is_killed { Symptom::Memory } else { symptom };
    let sign = Sign::new(
        symptom,
        ReadFrom::Stored,
        &failure.reason,
        message,
        failure_evidence(object, failure),
    );
    Some(Sign {
        container: Some(container),
        exit_code: code,
        is_guess: is_guess || is_killed,
        ..sign
    })
}

/// The newest error that KServe's controller has reported, if it may still hold.
pub fn last_error<'a>(scope: &ServiceScope<'_>, parent: &InferenceTree<'a>) -> Option<&'a Event> {
    let is_error = |event: &&Event| {
        matches!(
            event.reason,
            Reason::InternalError
                | Reason::ServerlessModeRejected
                | Reason::VirtualServiceCRDNotFound
        ) && !event.is_routine_retry()
    };
    let event = parent.events.iter().copied().rfind(is_error)?;
    let conditions = &parent.object.status.conditions;
    let changed = conditions.iter().filter_map(Condition::since).max();
    // The pause between two attempts doubles, so an error that lasts is reported again by then.
    let due = event
        .first()
        .zip(event.last())
        .map(|(first, last)| last.plus(last.since(first).max(Seconds(60))));
    let is_current = !conditions.is(ConditionType::Ready, Status::True)
        || (event.times_seen() > 1 && scope.now <= due);
    (is_current && event.last() >= changed).then_some(event)
}

/// Evidence from `lastFailureInfo`.
pub fn failure_evidence(object: &InferenceService, failure: &ModelFailure) -> Evidence {
    let status = object.status.model_status.transition_status.as_str();
    let what = match failure.exit_code {
        0 => Some(failure.reason.as_str()).filter(|it| !it.is_empty()).unwrap_or(status).into(),
        code => format!("{}, exit code {code}", failure.reason),
    };
    Evidence::field(&object.metadata, "status.modelStatus", labelled(&what, &failure.message))
        .ending_in(&failure.message)
}
