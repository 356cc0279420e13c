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
    let detail = innermost(
        step.sign.message,
        &["Error creating: ", "\" is forbidden: ", "Internal error occurred: "],
    );
    let refusal = Refusal::of(detail, step.scope.service.namespace, step.scope.kubectl());
    let ready = step.scope.tree.pods.iter().any(|pod| pod.is_ready());
    let finding = step
        .finding(
            Code::PodCreateRejected,
            refusal.headline.replace("{}", if ready { "new pods" } else { "its pods" }),
            "is refused new pods",
        )
        .gist(format!("FailedCreate: {detail}"))
        .surface(step.reason_or(Reason::FailedCreate), format!("Pods cannot be created: {detail}"))
        .notes(
            ready.then_some("the pods that it has still serve, but none can be added or replaced"),
        );
    finding.culprit(refusal.culprit).run(refusal.help, refusal.command)
}

/// Why the API server refused an object. The headline has `{}` for that object.
pub struct Refusal {
    pub headline: String,
    pub help: String,
    pub command: Option<String>,
    pub culprit: Option<String>,
}

impl Refusal {
    pub fn of(message: &str, namespace: &str, kubectl: Kubectl<'_>) -> Self {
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
                (Gate::Account, &["looking up service account"]),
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
                "set the `securityContext` fields that the message lists, or turn on \
                 `secure-pod-defaults` in config-features"
                    .into(),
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
                "correct `serviceAccountName`, or create the account".into(),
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
