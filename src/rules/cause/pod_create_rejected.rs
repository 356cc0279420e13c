use super::FailedStep;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "the cluster refuses to create the pod",
    detects: "The API server rejects the ReplicaSet's pods: a quota, a LimitRange, Pod Security, \
              a security context constraint, an admission webhook or a missing service account.",
    knative: "`FailedCreate`, even while an older pod serves. When the autoscaler gives up, \
              `Initial scale was never achieved` replaces it. Up to 1.12.0 a first start shows \
              only `Deploying`.",
    fix: "Meet the rule or change it. Limits and quotas count queue-proxy too.",
    upstream: &[14660],

    follows_from: &[Setting::Resources, Setting::Account, Setting::Security, Setting::Scaling],
    ..Rule::CAUSE
};

#[derive(Clone, Copy)]
enum Gate {
    WebhookDown,
    WebhookDenies,
    QuotaNeedsValues,
    Quota,
    LimitRange,
    PodSecurity,
    Constraint,
    Account,
}

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let message = step.message();
    let detail = innermost(
        &message,
        &["Error creating: ", "\" is forbidden: ", "Internal error occurred: "],
    );
    let mut refusal = Refusal::of(detail, step.scope);
    if let Some(setting) = proxy_setting(step, detail) {
        refusal.headline = "a LimitRange forbids the resources of queue-proxy in {}".into();
        refusal.help = format!(
            "fit `{setting}` to the range; the Service does not set queue-proxy's resources"
        );
        refusal.command = step.scope.system().command("edit configmap config-deployment", &[]);
    }
    let ready = step.scope.tree.pods.iter().any(|pod| pod.is_ready());
    let headline = refusal.headline.replace("{}", if ready { "new pods" } else { "its pods" });
    let finding = step
        .finding(Code::PodCreateRejected, headline, "is refused new pods")
        .gist(labelled("FailedCreate", detail))
        .surface(step.reason_or(Reason::FailedCreate), format!("Pods cannot be created: {detail}"))
        .notes(ready.then_some("it has ready pods, but none can be added or replaced"));
    finding.culprit(refusal.culprit).help_with(refusal.help, refusal.command)
}

/// The setting behind a value that a LimitRange forbids, if only queue-proxy has that value.
fn proxy_setting(step: &FailedStep<'_, '_>, detail: &str) -> Option<String> {
    let (head, tail) = detail.split_once(" usage per Container is ")?;
    let resource = head.rsplit(' ').next()?;
    let (side, value) = word_after(tail, ", but ", &[',', ']'])?.split_once(" is ")?;
    let has_it = |it: &&Container| {
        let values = if side == "limit" { &it.resources.limits } else { &it.resources.requests };
        values.get(resource) == Some(value)
    };
    let mut holders = step.scope.spec()?.containers.iter().filter(has_it).peekable();
    (holders.peek().is_some() && holders.all(|it| it.name == QUEUE_PROXY))
        .then(|| format!("queue-sidecar-{resource}-{side}"))
}

/// Why the API server refused an object. The headline has `{}` for that object.
pub struct Refusal {
    pub headline: String,
    pub help: String,
    pub command: Option<String>,
    pub culprit: Option<String>,
}

impl Refusal {
    pub fn of(message: &str, scope: &ServiceScope<'_>) -> Self {
        let (namespace, kubectl) = (scope.service.namespace, scope.kubectl());
        let gate = classify(
            message,
            &[
                (
                    Gate::WebhookDown,
                    &["failed calling webhook", "failed calling admission webhook"],
                ),
                (Gate::WebhookDenies, &["admission webhook"]),
                (Gate::QuotaNeedsValues, &["failed quota"]),
                (Gate::Quota, &["exceeded quota"]),
                (
                    Gate::LimitRange,
                    &["usage per container", "usage per pod", "limit to request ratio"],
                ),
                (Gate::PodSecurity, &["violates podsecurity"]),
                (Gate::Constraint, &["security context constraint"]),
                (Gate::Account, &["looking up service account", "serviceaccount not found"]),
            ],
        );
        let webhook = quoted_after(message, "webhook").unwrap_or("unnamed");
        let quota = word_after(message, " quota: ", &[',', ':']).unwrap_or("unnamed");
        let account = quoted_after(message, "serviceaccount").unwrap_or("unnamed");
        let show_quota = kubectl.command("describe resourcequota {}", &[quota]);
        let in_namespace = |what: String| Some(format!("{what} in {namespace}"));
        let (headline, help, command, culprit) = match gate {
            Some(Gate::WebhookDown) => (
                format!("the webhook {webhook} is down and blocks {{}}"),
                format!(
                    "bring back the service behind the webhook {webhook}, or remove the webhook"
                ),
                kubectl.cluster().command(
                    "get mutatingwebhookconfigurations,validatingwebhookconfigurations",
                    &[],
                ),
                Some(format!("the webhook {webhook} is down")),
            ),
            Some(Gate::WebhookDenies) => (
                format!("the webhook {webhook} denies {{}}"),
                "change the Service to meet the policy in the message, or ask its owner for an \
                 exception"
                    .into(),
                None,
                Some(format!("the webhook {webhook} denies requests")),
            ),
            Some(Gate::QuotaNeedsValues) => (
                format!("the quota `{quota}` wants requests or limits on {{}}"),
                "set them for every container and for queue-proxy (`queue-sidecar-cpu-limit` and \
                 the like in config-deployment), or add a LimitRange with defaults"
                    .into(),
                None,
                in_namespace(format!("the quota `{quota}` wants requests or limits")),
            ),
            Some(Gate::Quota) => (
                format!("the quota `{quota}` has no room for {{}}"),
                "raise the quota, or free some of it".into(),
                show_quota,
                in_namespace(format!("the quota `{quota}` is used up")),
            ),
            Some(Gate::LimitRange) => (
                "a LimitRange forbids the resources of {}".into(),
                "fit the requests and limits to the range; queue-proxy's count too, and are set \
                 in config-deployment"
                    .into(),
                kubectl.command("describe limitrange", &[]),
                in_namespace("a LimitRange forbids pods".into()),
            ),
            Some(Gate::PodSecurity) => (
                "Pod Security forbids {}".into(),
                format!(
                    "set the fields that the message lists in {}{}",
                    scope.container_field("securityContext"),
                    secure_defaults(scope)
                ),
                None,
                None,
            ),
            Some(Gate::Constraint) => (
                "no security context constraint allows {}".into(),
                "drop the fields that the message lists, or grant the service account a \
                 constraint that allows them"
                    .into(),
                None,
                None,
            ),
            Some(Gate::Account) => (
                format!("the service account `{account}` does not exist"),
                format!("correct {}, or create the account", scope.pod_field("serviceAccountName")),
                kubectl.command("create serviceaccount {}", &[account]),
                in_namespace(format!("the service account `{account}` does not exist")),
            ),
            None => (
                "the cluster refuses {}".into(),
                "change the Service, or the policy, as the message says".into(),
                None,
                None,
            ),
        };
        Self { headline, help, command, culprit }
    }
}

fn secure_defaults(scope: &ServiceScope<'_>) -> &'static str {
    match scope.versions.is_at_least(9) {
        _ if !scope.service.is_knative() => "",
        Some(false) => "",
        Some(true) => ", or turn on `secure-pod-defaults` in config-features",
        None => ", or from Knative 1.9 turn on `secure-pod-defaults` in config-features",
    }
}
