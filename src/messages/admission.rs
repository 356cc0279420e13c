//! Why the API server refuses an object.

use super::signature::Audience::SecureDefaults;
use super::signature::HelpCommand::{Cluster, Here, System};
use super::signature::{Table, row};
use super::words::{innermost, quoted_after, word_after};

/// The reason for a refusal, without the wrapping errors around it.
pub fn detail(message: &str) -> &str {
    innermost(
        message,
        &[
            "failed with message: ",
            "Error creating: ",
            "\" is forbidden: ",
            "Internal error occurred: ",
        ],
    )
}

/// The refusals. In a headline, `{object}` is what was refused.
pub static REFUSALS: Table<()> = Table(&[
    row((), &["serving.knative.dev\""])
        .and(&["failed calling"])
        .says("Knative's webhook is down and blocks {object}")
        .shared("Knative's webhook is down")
        .help("bring back Knative's webhook, which every Service needs; see its pods")
        .run(System("get pods -l app=webhook"))
        .examples(&["failed calling webhook \"webhook.serving.knative.dev\": no endpoints \
                     available for service \"webhook\""]),
    row((), &["failed calling webhook", "failed calling admission webhook"])
        .says("the webhook {webhook} is down and blocks {object}")
        .shared("the webhook {webhook} is down")
        .help("bring back the service behind the webhook {webhook}, or remove the webhook")
        .run(Cluster("get mutatingwebhookconfigurations,validatingwebhookconfigurations"))
        .examples(&[
            "failed calling webhook \"inject.example.com\": service \"injector\" not found",
            "failed calling admission webhook \"inject.example.com\"",
        ]),
    row((), &["admission webhook"])
        .says("the webhook {webhook} denies {object}")
        .shared("the webhook {webhook} denies requests")
        .help("meet the policy in the message, or ask its owner for an exception")
        .examples(&["admission webhook \"policy.example.com\" denied the request: label team is \
                     required"]),
    row((), &["because it is being terminated"])
        .says("its namespace is being deleted, so it can get no new pod")
        .shared("the namespace {namespace} is being deleted")
        .help("see what holds the namespace; once it is gone, create it again and deploy")
        .run(Cluster("describe namespace {namespace}"))
        .examples(&[
            "unable to create new content in namespace shop because it is being terminated",
        ]),
    row((), &["failed quota"])
        .says("the quota `{quota}` wants requests or limits on {object}")
        .shared("the quota `{quota}` wants requests or limits in {namespace}")
        .help(
            "set them for every container and for queue-proxy (`queue-sidecar-cpu-limit` and the \
             like in config-deployment), or add a LimitRange with defaults",
        )
        .examples(&["failed quota: team: must specify limits.cpu"]),
    row((), &["exceeded quota"])
        .says("the quota `{quota}` has no room for {object}")
        .shared("the quota `{quota}` is used up in {namespace}")
        .help("raise the quota, or free some of it")
        .run(Here("describe resourcequota {quota}"))
        .examples(&["exceeded quota: team, requested: pods=1, used: pods=4, limited: pods=4"]),
    row((), &["usage per container", "usage per pod", "limit to request ratio"])
        .says("a LimitRange forbids the resources of {object}")
        .shared("a LimitRange forbids pods in {namespace}")
        .help(
            "fit the requests and limits to the range; queue-proxy's count too, and are set in \
             config-deployment",
        )
        .run(Here("describe limitrange"))
        .examples(&[
            "maximum cpu usage per Container is 1, but limit is 2",
            "maximum memory usage per Pod is 1Gi, but limit is 2Gi",
            "cpu max limit to request ratio per Container is 2, but provided ratio is 40",
        ]),
    row((), &["violates podsecurity"])
        .says("Pod Security forbids {object}")
        .help("set the fields that the message lists in {container.securityContext}")
        .help_for(SecureDefaults, "or turn on `secure-pod-defaults` in config-features")
        .examples(&["violates PodSecurity \"restricted:latest\": allowPrivilegeEscalation != \
                     false"]),
    row((), &["violates podsecurity"])
        .and(&["\"istio-init\""])
        .says("Pod Security forbids Istio's `istio-init` in {object}")
        .shared("Pod Security forbids `istio-init` in {namespace}")
        .help(
            "install Istio's CNI plugin, which sets the pod's network up without that container; \
             no field of the service changes it",
        )
        .help(
            "or, if the service needs no mesh, give its template the label \
             `sidecar.istio.io/inject: \"false\"`",
        )
        .examples(&[
            "violates PodSecurity \"baseline:latest\": non-default capabilities (container \
                     \"istio-init\" must not include \"NET_ADMIN\")",
        ]),
    row((), &[".startupprobe."])
        .and(&["invalid value: 0"])
        .says("the `startupProbe` of {object} has no port")
        .help(
            "give {container.startupProbe} the port that the program listens on; Knative fills \
            in only the ports of the other probes",
        )
        .examples(&["containers[0].startupProbe.httpGet.port: Invalid value: 0: must be between \
            1 and 65535, inclusive"]),
    row((), &["security context constraint"])
        .says("no security context constraint allows {object}")
        .help(
            "drop the fields that the message lists, or grant the service account a constraint \
             that allows them",
        )
        .examples(&["unable to validate against any security context constraint: [provider \
                     \"anyuid\": Forbidden]"]),
    row((), &["looking up service account", "serviceaccount not found"])
        .says("the service account `{account}` does not exist")
        .shared("the service account `{account}` does not exist in {namespace}")
        .help("correct {pod.serviceAccountName}, or create the account")
        .run(Here("create serviceaccount {account}"))
        .examples(&["error looking up service account shop/builder: serviceaccount \"builder\" \
                     not found"]),
]);

pub fn webhook_named(message: &str) -> Option<&str> {
    quoted_after(message, "webhook")
}

pub fn quota_named(message: &str) -> Option<&str> {
    word_after(message, " quota: ", &[',', ':'])
}

pub fn account_named(message: &str) -> Option<&str> {
    quoted_after(message, "serviceaccount")
}

/// The first name on a certificate that is not for the host which was asked.
pub fn certificate_named(message: &str) -> Option<&str> {
    word_after(message, "certificate is valid for ", &[','])
}

/// A request or a limit that a LimitRange forbids.
pub struct OutOfRange<'m> {
    pub resource: &'m str,
    pub bound: Bound,
    pub value: &'m str,
}

#[derive(Clone, Copy)]
pub enum Bound {
    Request,
    Limit,
}

pub fn out_of_range(message: &str) -> Option<OutOfRange<'_>> {
    let (head, tail) = message.split_once(" usage per Container is ")?;
    let (bound, value) = word_after(tail, ", but ", &[',', ']'])?.split_once(" is ")?;
    let bound = match bound {
        "request" => Bound::Request,
        "limit" => Bound::Limit,
        _ => return None,
    };
    Some(OutOfRange { resource: head.rsplit(' ').next()?, bound, value })
}
