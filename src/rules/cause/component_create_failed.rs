use super::pod_create_rejected::Refusal;
use crate::graph::InferenceTree;
use crate::rules::prelude::*;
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

pub fn find(scope: &ServiceScope<'_>, parent: &InferenceTree<'_>) -> Option<Finding> {
    let (object, name) = (parent.object, scope.service.name);
    let is_of_ingress = |text: &str| text.starts_with("fails to reconcile ingress");
    let stated = object.status.conditions.iter().find(|it| {
        it.reason == Reason::ReconcileFailed
            && it.type_ != ConditionType::IngressReady
            && !is_of_ingress(&it.message)
            && !it.message.contains("the object has been modified")
    });
    let event = last_error(scope, parent)
        .filter(|it| it.reason != Reason::VirtualServiceCRDNotFound && !is_of_ingress(it.text()));
    let (reason, message) =
        stated.map(|it| (&it.reason, &*it.message)).or(event.map(|it| (&it.reason, it.text())))?;
    let part = Part::ALL
        .into_iter()
        .find(|it| message.starts_with(&format!("fails to reconcile {}", it.name())));
    let part = part.unwrap_or(Part::Predictor).name();
    let detail = innermost(message, &["denied the request: ", "validation failed: "]);
    let finding = |headline: String| {
        Finding::new(
            Code::ComponentCreateFailed,
            headline,
            format!("KServe cannot make or change the {part} of {name}"),
        )
        .evidence(stated.map(|it| Evidence::condition(&object.metadata, it)))
        .evidence(event.map(Evidence::event))
        .surface(reason.clone(), message)
    };
    Some(
        if *reason == Reason::ServerlessModeRejected
            || message.contains("no matches for kind \"Service\"")
        {
            finding("its deployment mode needs Knative, which is not installed".into())
                .culprit("Knative is not installed".to_string())
                .help("install Knative Serving, and restart KServe's controller")
                .help(format!(
                    "or create it again with the annotation `{}: Standard` (`RawDeployment` \
                     before KServe 0.16)",
                    Label::DeploymentMode.key()
                ))
        } else if let Some((_, fields)) = detail.split_once("must not set the field(s): ") {
            let fields =
                fields.lines().next().unwrap_or_default().replace("spec.template.spec.", "");
            finding(format!("Knative does not allow {fields} in its {part}"))
                .help_with(
                    "turn on the `kubernetes.podspec-*` flag of each field in Knative's \
                     `config-features`",
                    scope.system().command("edit configmap config-features", &[]),
                )
                .help_with(
                    format!("or remove them from `spec.{part}`"),
                    scope.edit_inference_service(),
                )
        } else if mentions(message, &["storageuri"]) {
            finding("KServe does not know the scheme of its `storageUri`".into()).help_with(
                "correct `spec.predictor.model.storageUri`, or add a ClusterStorageContainer for \
                 that scheme",
                scope.edit_inference_service(),
            )
        } else if stated.is_some()
            || parent.parts.is_empty()
            || mentions(message, &["admission webhook", "is forbidden", "is invalid"])
        {
            let refusal = Refusal::of(message, scope);
            finding(refusal.headline.replace("{}", &format!("its {part}")))
                .culprit(refusal.culprit)
                .help_with(
                    refusal.help.replace("the Service", "the InferenceService"),
                    refusal.command.or(scope.edit_inference_service()),
                )
        } else {
            return None;
        },
    )
}
