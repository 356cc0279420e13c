use super::FailedStep;
use crate::messages::{Audience, admission};
use crate::model::{Container, Event, Kind, Reason};
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Problem, labelled};
use crate::rules::scope::ServiceScope;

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

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let message = step.message();
    let detail = admission::detail(message);
    let ready = step.scope.tree.pods.iter().any(|pod| pod.is_ready());
    let object = if ready { "new pods" } else { "its pods" };
    let finding = step
        .finding(Code::PodCreateRejected, "", "is refused new pods")
        .gist(labelled("FailedCreate", detail))
        .surface(step.reason_or(Reason::FailedCreate), format!("Pods cannot be created: {detail}"))
        .notes(ready.then_some("it has ready pods, but none can be added or replaced"));
    let finding = finding.notes(mended(step, detail).map(|what| {
        format!(
            "{what} since this refusal, and Kubernetes has not tried again yet; its wait doubles \
             with each refusal, up to about 17 minutes"
        )
    }));
    let Some(setting) = proxy_setting(step, detail) else {
        return refused(step.scope, finding, object, detail);
    };
    finding
        .with_headline(format!("a LimitRange forbids the resources of queue-proxy in {object}"))
        .culprit(format!("a LimitRange forbids pods in {}", step.scope.service.namespace))
        .help_with(
            format!(
                "fit `{setting}` to the range; the Service does not set queue-proxy's resources"
            ),
            step.scope.system().command("edit configmap config-deployment", &[]),
        )
}

/// The object behind a refusal, if it has changed after the last attempt.
fn mended(step: &FailedStep<'_, '_>, detail: &str) -> Option<String> {
    let (cluster, namespace) = (step.scope.cluster, step.scope.service.namespace);
    let refusals = step.scope.tree.events_about(Kind::ReplicaSet);
    let last =
        refusals.filter(|it| it.reason == Reason::FailedCreate).filter_map(Event::last).max()?;
    let quotas = cluster.shared.quotas(namespace).iter().map(|quota| &quota.metadata);
    let quotas = quotas.filter(|meta| admission::quota_named(detail) == Some(&meta.name));
    let ranges = cluster.shared.limit_ranges(namespace).iter().map(|range| &range.metadata);
    let ranges = ranges
        .filter(|_| detail.contains("must specify") || admission::out_of_range(detail).is_some());
    let account = admission::account_named(detail)
        .and_then(|name| cluster.needed(Kind::ServiceAccount, namespace, name));
    let meta = quotas.chain(ranges).chain(account).find(|meta| meta.changed() > Some(last))?;
    let verb = if meta.created() > Some(last) { "been created" } else { "changed" };
    Some(format!("the {} `{}` has {verb}", meta.kind.name(), meta.name))
}

/// The setting behind a value that a LimitRange forbids, if only queue-proxy has that value.
fn proxy_setting(step: &FailedStep<'_, '_>, detail: &str) -> Option<String> {
    let admission::OutOfRange { resource, bound, value } = admission::out_of_range(detail)?;
    let has_it = |container: &&Container| {
        let values = match bound {
            admission::Bound::Request => &container.resources.requests,
            admission::Bound::Limit => &container.resources.limits,
        };
        values.get(resource) == Some(value)
    };
    let mut holders = step.scope.spec()?.containers.iter().filter(has_it).peekable();
    (holders.peek().is_some() && holders.all(|container| container.role().is_queue_proxy())).then(
        || match bound {
            admission::Bound::Request => format!("queue-sidecar-{resource}-request"),
            admission::Bound::Limit => format!("queue-sidecar-{resource}-limit"),
        },
    )
}

/// Gives `finding` the headline and the help for the API server's refusal of `object`.
pub fn refused(scope: &ServiceScope<'_>, finding: Problem, object: &str, message: &str) -> Problem {
    let values = [
        ("object", object),
        ("namespace", scope.service.namespace),
        ("webhook", admission::webhook_named(message).unwrap_or_default()),
        ("quota", admission::quota_named(message).unwrap_or_default()),
        ("account", admission::account_named(message).unwrap_or_default()),
    ];
    let has_flag = scope.service.is_knative() && scope.versions.is_at_least(9) != Some(false);
    let audience = has_flag.then_some(Audience::SecureDefaults);
    let (wording, row) = (
        Wording { scope, values: &values, audiences: audience.as_slice() },
        admission::REFUSALS.find(message),
    );
    let finding = finding.with_headline(wording.headline(row, "the cluster refuses {object}"));
    if message.is_empty() {
        finding.help_with("the Events have the message", scope.kubectl().warnings())
    } else {
        wording.advise(finding, row)
    }
}
