//! Why Knative's webhook or the API server refuses a manifest.

use super::signature::HelpCommand::{Cluster, Here, System};
use super::signature::{Table, row};
use super::words::{innermost, quoted_after};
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

/// The reason for a refusal, without the wrapping errors around it.
pub fn detail(message: &str) -> &str {
    innermost(
        message,
        &["denied the request: ", "validation failed: ", "Internal error occurred: "],
    )
}

/// The paths of the fields that a refusal names.
pub fn fields(message: &str) -> Vec<&str> {
    let words = message.split([' ', ',', '"']).map(|word| word.trim_end_matches([':', '.']));
    let paths: Vec<_> =
        words.filter(|word| word.starts_with("spec.") || word.starts_with("metadata.")).collect();
    // A webhook names a field that it does not know without its path.
    if paths.is_empty() { Vec::from_iter(quoted_after(message, "unknown field")) } else { paths }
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
        .and(&["certificate is valid for"])
        .says("the Service of the webhook {webhook} leads to another server, {certificate}")
        .help("make the selector of the webhook's Service fit only the webhook's own pods")
        .run(System("get service,pods --show-labels"))
        .examples(&[
            "failed calling webhook \"a.knative.dev\": x509: certificate is valid for b, \
             not a",
        ]),
    row(Other, &["failed calling webhook"])
        .and(&["certificate has expired"])
        .says("the certificate of the webhook {webhook} has expired, or is not valid yet")
        .help(
            "check the clocks of the nodes; then delete the Secret with that certificate, \
             and restart the webhook",
        )
        .examples(&["failed calling webhook \"a.knative.dev\": x509: certificate has expired or \
             is not yet valid"]),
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
            "if it has, let the API server reach that pod on port 8443: check firewalls, the pod \
             network, and that no HTTP proxy of the API server takes `.svc` hosts",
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
    row(Other, &["no matches for kind"])
        .and(&[
            "serving.knative.dev/v1alpha1",
            "\"service\" in version \"serving.knative.dev/v1beta1",
            "/v1alpha2\"",
            "serving.kubeflow.org",
        ])
        .unless(&["\"llminferenceservice\""])
        .says("its `apiVersion` {version} has been removed")
        .help(
            "use `serving.knative.dev/v1` for a Service, `v1beta1` for a DomainMapping, and \
             `serving.kserve.io/v1beta1` for an InferenceService; some fields have moved too",
        )
        .examples(&[
            "no matches for kind \"Service\" in version \"serving.knative.dev/v1alpha1\"",
            "no matches for kind \"Service\" in version \"serving.knative.dev/v1beta1\"",
            "no matches for kind \"InferenceService\" in version \"serving.kserve.io/v1alpha2\"",
            "no matches for kind \"InferenceService\" in version \"serving.kubeflow.org/v1beta1\"",
        ]),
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
        .says("its kind does not have {fields}")
        .help("correct the field's name, or its indentation")
        .examples(&["strict decoding error: unknown field \"spec.template.spec.container\""]),
]);

/// False for a line, in whatever wrapping, that names none of Knative's or KServe's kinds. Also
/// false if it is their own controllers that were refused an object which they have made.
pub fn may_be_refusal(line: &str) -> bool {
    let service = pattern!(
        r"serving\.knative\.dev|kserve|serving\.kubeflow",
        r"|cannot be handled as a Service.*spec\.template",
        r#"|\b(?:(?:LLM)?InferenceService|DomainMapping) (?:in version|"[^"]*" is invalid)"#
    );
    let passed_on = pattern!(
        r#"failed with message|InternalError |fails to reconcile"#,
        r#"|serviceaccount:(?:knative-serving|kserve):"#,
        r#"|"knative\.dev/controller": ?"knative\.dev\."#,
        r#"|"caller": ?"(?:revision|route|configuration|service)/"#,
    );
    service.fits(line) && !passed_on.fits(line)
}

/// Whether a message says that a write was refused.
pub fn is_refusal(message: &str) -> bool {
    let refused = pattern!(
        "error when (?:creating|patching|replacing)|Error: Internal error occurred",
        "|^Internal error occurred: failed calling webhook",
        r#"|The (?:(?:LLM)?InferenceService|DomainMapping) "[^"]*" is invalid"#,
        "|deployer failed|denied the request|no matches for kind",
        r#"|cannot (?:create|patch|update) resource "\w+" in API group "serving\."#,
        r#"|serving\.(?:knative\.dev|kserve\.io) "[^"]*" is (?:invalid|forbidden: exceeded quota)"#,
    );
    refused.fits(message)
}

pub fn is_of_a_creation(message: &str) -> bool {
    pattern!("error when creating|no matches for kind|cannot create resource").fits(message)
}

/// The refusal without whatever a script has printed before it.
pub fn from_its_start(line: &str) -> &str {
    let start = ["Error from server", "Error: ", "error: "].iter().find_map(|lead| line.find(lead));
    &line[start.unwrap_or(0)..]
}

pub fn refused_object(message: &str) -> Option<&str> {
    let of_api =
        || pattern!(r#"services\.serving\.[a-z.]+ "([^"]+)" is forbidden"#).groups(message);
    quoted_after(message, "for name:").or_else(|| of_api().map(|[name]| name))
}

/// The name of the manifest's file, without its folders.
pub fn refused_file(message: &str) -> Option<&str> {
    let [file] =
        pattern!(r#"(?:creating|patching|replacing) "(?:[^"]*[/\\])?([^"]*)""#).groups(message)?;
    (file != "STDIN").then_some(file)
}

/// The `apiVersion` that the cluster does not serve.
pub fn version_named(message: &str) -> Option<&str> {
    quoted_after(message, "in version")
}
