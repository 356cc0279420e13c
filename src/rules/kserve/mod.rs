//! All that is particular to KServe: five codes, and how the other rules speak of a component.

pub mod component_create_failed;
mod fields;
mod last_failure;
pub mod model_download_failed;
mod model_server;
pub mod runtime_not_found;
pub mod service_stopped;
mod status;
mod storage;
pub mod storage_initializer_missing;

pub use fields::way_back;
pub(super) use last_failure::{sign as last_failure, telltale};
pub use status::{of_bare_part, unsettled};

use super::cause::FailedStep;
use super::prelude::*;
use crate::graph::InferenceTree;

const INITIALIZER: &str = "storage-initializer";

/// The finding for a step of a component, where KServe has a more exact one.
pub(super) fn refine(step: &FailedStep<'_, '_>) -> Option<Finding> {
    step.scope.service.inference?;
    model_download_failed::explain(step).or_else(|| storage_initializer_missing::explain(step))
}

/// Adds to any finding of a component what its reader needs to know of KServe.
pub(super) fn adapt(step: &FailedStep<'_, '_>, finding: Finding) -> Finding {
    let Some(membership) = step.scope.service.inference else { return finding };
    let finding = model_server::with_help(step, finding, membership);
    match finding.help.iter().any(|it| it.text.contains("`spec.")) {
        true => finding.run(
            "edit the InferenceService, since KServe undoes edits below it",
            membership.edit(step.scope.kubectl()),
        ),
        false => finding,
    }
}

/// What keeps KServe from making or running the components.
pub fn own_fault(scope: &ServiceScope<'_>, parent: &InferenceTree<'_>) -> Option<RouteFault> {
    if let Some(stopped) = service_stopped::find(scope, parent.object) {
        return Some(stopped.reaching(Reach::Everything));
    }
    let fault = runtime_not_found::find(scope, parent)
        .or_else(|| component_create_failed::find(scope, parent))?;
    Some(fault.reaching(Reach::Part))
}

/// The newest error that KServe's controller has told of, if it may still hold.
fn last_error<'a>(scope: &ServiceScope<'_>, parent: &InferenceTree<'a>) -> Option<&'a Event> {
    let is_error = |it: &&Event| {
        matches!(
            it.reason,
            Reason::InternalError
                | Reason::ServerlessModeRejected
                | Reason::VirtualServiceCRDNotFound
        ) && !it.is_routine_retry()
    };
    let event = parent.events.iter().copied().rfind(is_error)?;
    let conditions = &parent.object.status.conditions;
    let changed = conditions.iter().filter_map(Condition::since).max();
    // The pause between two attempts doubles, so an error that lasts is told again by then.
    let due = event
        .first()
        .zip(event.last())
        .map(|(first, last)| last.plus(last.since(first).max(Span(60))));
    let is_current = !conditions.is(ConditionType::Ready, Status::True)
        || (event.times_seen() > 1 && scope.now <= due);
    (is_current && event.last() >= changed).then_some(event)
}

fn edit(scope: &ServiceScope<'_>) -> Option<String> {
    scope.kubectl().command("edit isvc {}", &[scope.service.name])
}

/// Evidence from `lastFailureInfo`.
fn failure_evidence(object: &InferenceService, failure: &ModelFailure) -> Evidence {
    let status = object.status.model_status.transition_status.as_str();
    let what = match failure.exit_code {
        0 => Some(failure.reason.as_str()).filter(|it| !it.is_empty()).unwrap_or(status).into(),
        code => format!("{}, exit code {code}", failure.reason),
    };
    Evidence::field(&object.metadata, "status.modelStatus", labelled(&what, &failure.message))
}
