//! Why Knative's webhook or the API server refuses a manifest.

use super::signature::Command::{Cluster, Here, System};
use super::signature::{Table, row};
use super::words::innermost;
use crate::pattern::pattern;

/// Fields of a pod or a container that Knative refuses until a flag in `config-features` allows
/// them. The last part of a field's path decides.
const FLAGS: [(&str, &str); 22] = [
    ("affinity", "kubernetes.podspec-affinity"),
    ("capabilities.add", "kubernetes.containerspec-addcapabilities"),
    ("dnsConfig", "kubernetes.podspec-dnsconfig"),
    ("dnsPolicy", "kubernetes.podspec-dnspolicy"),
    ("emptyDir", "kubernetes.podspec-volumes-emptydir"),
    ("fieldRef", "kubernetes.podspec-fieldref"),
    ("hostAliases", "kubernetes.podspec-hostaliases"),
    ("hostIPC", "kubernetes.podspec-hostipc"),
    ("hostNetwork", "kubernetes.podspec-hostnetwork"),
    ("hostPID", "kubernetes.podspec-hostpid"),
    ("hostPath", "kubernetes.podspec-volumes-hostpath"),
    ("initContainers", "kubernetes.podspec-init-containers"),
    ("nodeSelector", "kubernetes.podspec-nodeselector"),
    ("persistentVolumeClaim", "kubernetes.podspec-persistent-volume-claim"),
    ("priorityClassName", "kubernetes.podspec-priorityclassname"),
    ("resourceFieldRef", "kubernetes.podspec-fieldref"),
    ("runtimeClassName", "kubernetes.podspec-runtimeclassname"),
    ("schedulerName", "kubernetes.podspec-schedulername"),
    ("shareProcessNamespace", "kubernetes.podspec-shareprocessnamespace"),
    ("spec.securityContext", "kubernetes.podspec-securitycontext"),
    ("tolerations", "kubernetes.podspec-tolerations"),
    ("topologySpreadConstraints", "kubernetes.podspec-topologyspreadconstraints"),
];

pub fn flag_for(field: &str) -> Option<&'static str> {
    let ends_in =
        |end| field.strip_suffix(end).is_some_and(|it| it.is_empty() || it.ends_with('.'));
    FLAGS.iter().find(|(end, _)| ends_in(*end)).map(|(_, flag)| *flag)
}

/// The flags that would allow what a refusal names, by its fields or by its words.
pub fn flags_in(message: &str) -> Vec<&'static str> {
    let features = [
        ("Persistent volume claim support", "persistentVolumeClaim"),
        ("EmptyDir volume support", "emptyDir"),
        ("HostPath volume support", "hostPath"),
        ("init-containers", "initContainers"),
    ];
    let named =
        features.into_iter().filter(|(words, _)| message.contains(words)).map(|(_, field)| field);
    let mut flags: Vec<_> = fields(message).into_iter().chain(named).filter_map(flag_for).collect();
    flags.extend(message.contains("multi-container").then_some("multi-container"));
    flags.sort_unstable();
    flags.dedup();
    flags
}

/// The reason without the layers that pass it on.
pub fn detail(message: &str) -> &str {
    innermost(
        message,
        &["denied the request: ", "validation failed: ", "Internal error occurred: "],
    )
}

/// The paths of the fields that a refusal names.
pub fn fields(message: &str) -> Vec<&str> {
    let words = message.split([' ', ',', '"']).map(|word| word.trim_end_matches([':', '.']));
    words.filter(|word| word.starts_with("spec.") || word.starts_with("metadata.")).collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// A feature flag may allow the field.
    Field,
    Other,
}

use Refusal::*;

pub static REFUSALS: Table<Refusal> = Table(&[
    row(Other, &["failed calling webhook"])
        .and(&["x509"])
        .says("the API server does not trust the webhook {webhook}")
        .help("restart the webhook, which then makes a new certificate and registers it")
        .examples(&["failed calling webhook \"a.knative.dev\": tls: x509: unknown authority"]),
    row(Other, &["failed calling webhook"])
        .and(&["webhook.serving.knative.dev\""])
        .says("the API server cannot reach Knative's webhook")
        .help("check that the webhook has a ready pod")
        .run(System("get pods -l app=webhook"))
        .help(
            "if it has, let the API server reach that pod on port 8443: check firewalls and \
            the pod network",
        )
        .examples(&["failed calling webhook \"webhook.serving.knative.dev\": EOF"]),
    row(Other, &["failed calling webhook"])
        .says("the API server cannot reach the webhook {webhook}")
        .help("bring back the Service behind that webhook, and let the API server reach it")
        .run(Cluster("get mutatingwebhookconfigurations,validatingwebhookconfigurations"))
        .examples(&["failed calling webhook \"inferenceservice.kserve-webhook-server\": EOF"]),
    row(Other, &["no matches for kind"])
        .says("the cluster does not know the manifest's kind")
        .help(
            "install Knative Serving, or KServe for an InferenceService, and check the context \
            and the `apiVersion`",
        )
        .examples(&["no matches for kind \"Service\" in version \"serving.knative.dev/v1\""]),
    row(Other, &["is forbidden: user"])
        .says("this user may not write it")
        .help("ask for the role `edit` in the namespace")
        .examples(&["services.serving.knative.dev is forbidden: User \"ci\" cannot create"]),
    row(Other, &["exceeded quota"])
        .says("a quota has no room for it")
        .help("raise the quota, or delete what is no longer used")
        .run(Here("describe resourcequota"))
        .examples(&["services.serving.knative.dev \"cart\" is forbidden: exceeded quota: objects"]),
    row(Other, &["is a reserved environment variable"])
        .says("it sets a variable that Knative sets itself")
        .help(
            "drop that from `env`; for PORT, set `ports[0].containerPort`, from which Knative \
            takes it",
        )
        .examples(&["\"PORT\" is a reserved environment variable: spec.template.spec"]),
    row(Other, &[".timeoutseconds"])
        .and(&["expected"])
        .says("`timeoutSeconds` is above the cluster's limit")
        .help("lower it, or raise `max-revision-timeout-seconds` in config-defaults")
        .run(System("edit configmap config-defaults"))
        .examples(&["expected 0 <= 3600 <= 600: spec.template.spec.timeoutSeconds"]),
    row(Other, &[".containerconcurrency"])
        .and(&["expected"])
        .says("`containerConcurrency` is outside the cluster's limits")
        .help("change it, or `container-concurrency-max-limit` in config-defaults")
        .run(System("edit configmap config-defaults"))
        .examples(&["expected 0 <= 5000 <= 1000: spec.template.spec.containerConcurrency"]),
    row(Other, &["/max-scale", "/maxscale"])
        .says("`max-scale` is outside the cluster's limits")
        .help("keep it between `min-scale` and `max-scale-limit` in config-autoscaler")
        .examples(&[
            "expected 1 <= 50 <= 10: metadata.annotations.autoscaling.knative.dev/max-scale",
            "maxScale=1 is less than minScale=2: autoscaling.knative.dev/maxScale",
        ]),
    row(Other, &["/initial-scale"])
        .says("the cluster does not allow that `initial-scale`")
        .help("for 0, set `allow-zero-initial-scale` in config-autoscaler")
        .run(System("edit configmap config-autoscaler"))
        .examples(&["invalid value: 0: autoscaling.knative.dev/initial-scale"]),
    row(Other, &["more than one container port is set"])
        .says("it declares several ports, and Knative routes to only one")
        .help(
            "declare one port, on the one container that takes requests; the others can listen \
            without declaring theirs",
        )
        .examples(&["more than one container port is set: spec.template.spec.containers[*].ports"]),
    row(Other, &["saw the following changes without a name change"])
        .says("the template has changed, and its revision's name has not")
        .help("give `spec.template.metadata.name` a new value, or drop it")
        .examples(&["Saw the following changes without a name change (-old +new)"]),
    row(Other, &["annotation value is immutable"])
        .says("it changes an annotation that Knative owns")
        .help("drop `serving.knative.dev/creator` and `lastModifier` from the manifest")
        .examples(&["annotation value is immutable: metadata.annotations"]),
    row(Other, &["traffic targets sum to"])
        .says("its traffic does not add up to 100%")
        .help("correct the shares in `spec.traffic`")
        .examples(&["Traffic targets sum to 90, want 100: spec.traffic"]),
    row(Other, &["persistent volume write support is disabled"])
        .says("Knative does not allow writing to a claim")
        .help(
            "set `readOnly`, or enable `kubernetes.podspec-persistent-volume-write` in \
            config-features",
        )
        .run(System("edit configmap config-features"))
        .examples(&["Persistent volume write support is disabled, but found a claim"]),
    row(Field, &["must not set the field", "support is disabled", "support is off"])
        .says("Knative does not allow {fields}")
        .examples(&[
            "must not set the field(s): spec.template.spec.nodeSelector",
            "Persistent volume claim support is disabled, but found persistent volume claim data",
            "multi-container support is off, but found 2 containers",
        ]),
    row(Other, &["unknown field"])
        .says("its kind has no field {fields}")
        .help("correct the field's name, or its indentation")
        .examples(&["strict decoding error: unknown field \"spec.template.spec.container\""]),
]);

/// Whether a line of kubectl, kn or func says that the manifest of a service was refused.
pub fn is_refusal(line: &str) -> bool {
    let service =
        pattern!(r"serving\.knative\.dev|kserve|cannot be handled as a Service.*spec\.template");
    let refused = pattern!(
        "error when (?:creating|patching|replacing)|Error: Internal error occurred",
        "|deployer failed|denied the request|no matches for kind",
    );
    // Knative passes on the refusal of an object that it has made itself.
    let passed_on = pattern!(r#"failed with message|InternalError |"logger":"#);
    service.fits(line) && refused.fits(line) && !passed_on.fits(line)
}
