//! What KServe's controller says when it cannot make a component.

use super::signature::HelpCommand::{Cluster, Here, System};
use super::signature::{Table, row};
use super::words::word_after;
use crate::model::{Part, Reason};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ControllerFailure {
    /// The error is about KServe's own route, and not about a component.
    Ingress,
    Runtime,
    Component,
    /// The cluster refuses the component, and the admission table says why.
    Refused,
}

/// The errors in KServe's Events and conditions.
pub static ERRORS: Table<ControllerFailure> = Table(&[
    row(ControllerFailure::Ingress, &["^fails to reconcile ingress"]).examples(&[
        "fails to reconcile ingress: no matches for kind \"VirtualService\" in version \
         \"networking.istio.io/v1beta1\"",
    ]),
    row(ControllerFailure::Runtime, &["no runtime found to support"])
        .examples(&["no runtime found to support predictor with model type: {sklearn <nil>}"]),
    row(
        ControllerFailure::Component,
        &["knative services are not available", "no matches for kind \"service\""],
    )
    .says("its deployment mode needs Knative, which is not installed")
    .shared("Knative is not installed")
    .help("install Knative Serving, and restart KServe's controller")
    .help(
        "or create it again with the annotation `serving.kserve.io/deploymentMode: Standard` \
         (`RawDeployment` before KServe 0.16)",
    )
    .examples(&[
        "It is not possible to use Serverless deployment mode when Knative Services are not \
         available",
        "no matches for kind \"Service\" in version \"serving.knative.dev/v1\"",
    ]),
    row(ControllerFailure::Component, &["must not set the field"])
        .says("Knative does not allow {fields} in its {part}")
        .help(
            "turn on the `kubernetes.podspec-*` flag of each field in Knative's `config-features`",
        )
        .run(System("edit configmap config-features"))
        .help("or remove them from `spec.{part}`")
        .run(Here("edit isvc {name}"))
        .examples(&["validation failed: must not set the field(s): \
                     spec.template.spec.nodeSelector"]),
    row(ControllerFailure::Component, &["storageuri"])
        .says("KServe does not know the scheme of its `storageUri`")
        .help(
            "correct `spec.predictor.model.storageUri`, or add a ClusterStorageContainer for \
             that scheme",
        )
        .run(Here("edit isvc {name}"))
        .examples(&[
            "StorageURI not supported: storageUri, must be one of: [gs://, s3://, pvc://]",
        ]),
    row(
        ControllerFailure::Component,
        &[
            "invalid ingress config",
            "unable to parse",
            "failed to get storageinitializer",
            "fails to create ingressconfig",
        ],
    )
    .and(&["config"])
    .says_of_many("KServe's controller rejects its own settings")
    .help("correct the key that the message names, in KServe's `inferenceservice-config`")
    .run(Cluster("get configmaps -A --field-selector metadata.name=inferenceservice-config"))
    .examples(&[
        "fails to create NewRawKubeReconciler for predictor: invalid ingress config - \
             ingressGateway and ingressService are required",
        "failed to get StorageInitializer config: failed to parse resource configuration",
        "fails to create IngressConfig: invalid domain in config",
        "unable to parse deploy config json: invalid character",
    ]),
    row(ControllerFailure::Refused, &["admission webhook", "is forbidden", "is invalid"]).examples(
        &[
            "admission webhook \"policy.example.com\" denied the request",
            "services.serving.knative.dev \"iris-predictor\" is forbidden: exceeded quota: team",
            "Deployment.apps \"iris-predictor\" is invalid",
        ],
    ),
]);

/// The fields that Knative has refused in a component, as the InferenceService names them.
pub fn refused_fields(message: &str) -> String {
    word_after(message, "field(s): ", &['\n'])
        .unwrap_or_default()
        .replace("spec.template.spec.", "")
}

/// The component that an error of the controller is about.
pub fn part_named(message: &str) -> Option<Part> {
    let rest = message.strip_prefix("fails to reconcile ")?;
    Part::ALL.into_iter().find(|part| rest.starts_with(part.name()))
}

/// Whether a reason of `IngressReady` only repeats that a component is not ready.
pub fn waits_for_component(reason: &Reason) -> bool {
    reason.as_str().ends_with("ingress not created")
}
