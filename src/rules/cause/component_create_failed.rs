use super::pod_create_rejected::refused;
use crate::graph::InferenceTree;
use crate::messages::knative::{CONTROLLER_ERRORS, ControllerError};
use crate::messages::kserve::{ControllerFailure, ERRORS, part_named, refused_fields};
use crate::model::{ConditionType, Part, Reason};
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::ServiceScope;
use crate::rules::signs::model_failure::last_error;

pub const RULE: Rule = Rule {
    title: "KServe cannot make the ksvc or the Deployment of a component",
    detects: "An Event or a condition of the InferenceService says that Knative is not installed, \
              that the `storageUri` has an unknown scheme, or that the cluster refuses the \
              component.",
    knative: "Nothing, since the ksvc is not made or not changed. Before 0.17, KServe often has \
              no status either.",
    fix: "Install Knative or choose the raw mode, correct the scheme, or allow the field in \
          Knative's `config-features`.",
    ..Rule::CAUSE
};

pub fn find(scope: &ServiceScope<'_>, parent: &InferenceTree<'_>) -> Option<Problem> {
    let (object, name) = (parent.object, scope.service.name);
    let is_of_ingress = |text: &str| ERRORS.meaning(text) == Some(ControllerFailure::Ingress);
    let stated = object.status.conditions.iter().find(|condition| {
        matches!(condition.reason, Reason::ReconcileFailed | Reason::InvalidGPUAllocation)
            && condition.type_ != ConditionType::IngressReady
            && !is_of_ingress(&condition.message)
            && CONTROLLER_ERRORS.meaning(&condition.message) != Some(ControllerError::Routine)
    });
    let event = last_error(scope, parent).filter(|event| {
        event.reason != Reason::VirtualServiceCRDNotFound && !is_of_ingress(event.text())
    });
    let (reason, message) = stated
        .map(|condition| (&condition.reason, &*condition.message))
        .or(event.map(|event| (&event.reason, event.text())))?;
    let part = part_named(message).unwrap_or(Part::Predictor).name();
    let summary = format!("KServe cannot make or change the {part} of {name}");
    let finding = Problem::new(Code::ComponentCreateFailed, "", summary)
        .evidence(stated.map(|own| Evidence::condition(&object.metadata, own)))
        .evidence(event.map(Evidence::event))
        .surface(reason.clone(), message);
    let fields = refused_fields(message);
    let values = [("part", part), ("name", name), ("fields", &fields)];
    let (wording, row) = (Wording { scope, values: &values, audiences: &[] }, ERRORS.find(message));
    Some(match row.map(|row| row.meaning) {
        _ if *reason == Reason::InvalidGPUAllocation => finding
            .with_headline("its GPUs cannot be shared out among its nodes, so it has no pods")
            .help_with(
                "fit the GPUs of the head and the workers to `tensorParallelSize` × \
             `pipelineParallelSize` in `spec.predictor.workerSpec`",
                scope.edit_inference_service(),
            ),
        Some(ControllerFailure::Component) => {
            wording.advise(finding.with_headline(wording.headline(row, "")), row)
        }
        failure
            if failure == Some(ControllerFailure::Refused)
                || stated.is_some()
                || parent.parts.is_empty() =>
        {
            refused(scope, finding, &format!("its {part}"), message)
        }
        _ => return None,
    })
}
