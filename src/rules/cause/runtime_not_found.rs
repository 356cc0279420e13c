use crate::graph::InferenceTree;
use crate::messages::kserve::{ControllerFailure, ERRORS};
use crate::model::Reason;
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::scope::ServiceScope;
use crate::rules::signs::model_failure::{failure_evidence, last_error};

pub const RULE: Rule = Rule {
    title: "no serving runtime can run the model",
    detects: "No ServingRuntime or ClusterServingRuntime supports the model's format and \
              protocol, or the one that it names is absent, disabled or invalid.",
    knative: "Nothing, since no ksvc is made. KServe has the reason in \
              `status.modelStatus.lastFailureInfo`, and often no condition at all.",
    fix: "Install the runtimes, or correct `modelFormat`, `protocolVersion` or `runtime` in \
          `spec.predictor.model`.",
    ..Rule::CAUSE
};

pub fn find(scope: &ServiceScope<'_>, parent: &InferenceTree<'_>) -> Option<Problem> {
    let object = parent.object;
    let event = last_error(scope, parent).filter(|event| event.text().contains("runtime"));
    let is_of_format =
        event.is_some_and(|it| ERRORS.meaning(it.text()) == Some(ControllerFailure::Runtime));
    let failure = object.failure();
    let reason = failure
        .map(|failure| &failure.reason)
        .or(is_of_format.then_some(&Reason::NoSupportingRuntime))?;
    let model = object.model();
    let named = |noun: &str, name: Option<&str>| {
        name.map_or(format!("its {noun}"), |name| format!("the {noun} `{name}`"))
    };
    let runtime = named("runtime", model.and_then(|model| model.runtime.filled()));
    let (headline, help) = match reason {
        Reason::NoSupportingRuntime if model.is_some_and(|model| !model.runtime.is_empty()) => (
            format!("{runtime} does not support its protocol version or its model format"),
            "or correct `spec.predictor.model.protocolVersion` or `modelFormat`, or name another \
             `runtime`",
        ),
        Reason::NoSupportingRuntime => (
            format!(
                "no runtime supports {}",
                named("model format", model.and_then(|model| model.model_format.name.filled()))
            ),
            "or correct `spec.predictor.model.modelFormat` or `protocolVersion`",
        ),
        Reason::RuntimeNotRecognized => {
            (format!("{runtime} does not exist"), "or correct `spec.predictor.model.runtime`")
        }
        Reason::RuntimeDisabled => {
            (format!("{runtime} is disabled"), "or name another in `spec.predictor.model.runtime`")
        }
        Reason::InvalidPredictorSpec => (
            format!("{runtime} has no usable container"),
            "or name another in `spec.predictor.model.runtime`",
        ),
        _ => return None,
    };
    let finding = Problem::new(
        Code::RuntimeNotFound,
        &headline,
        format!("KServe cannot make the predictor of {}: {headline}", scope.service.name),
    )
    .evidence(failure.map(|failure| failure_evidence(object, failure)))
    .evidence(event.map(Evidence::event))
    .surface(reason.clone(), labelled(&format!("The predictor cannot be made: {headline}"), ""))
    .culprit(headline.clone())
    .help_with(
        "install, enable or repair a ServingRuntime or ClusterServingRuntime for it; see which \
         there are",
        scope.kubectl().command("get servingruntimes,clusterservingruntimes", &[]),
    )
    .help_with(help, scope.edit_inference_service());
    Some(finding)
}
