use super::FailedStep;
use crate::messages::knative::{existing_object, existing_service};
use crate::model::{Condition, Reason, Status};
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::kubectl::Kubectl;
use crate::rules::scope::{ServiceScope, Stated};

pub const RULE: Rule = Rule {
    title: "the name of an object that Knative needs is taken",
    detects: "An object that Knative would create already exists and belongs to something else. \
              Most often it is a plain Kubernetes Service with the name of the Knative Service.",
    knative: "`NotOwned`, `CertificateNotOwned`, `RevisionNotOwned` or `RevisionNameTaken`.",
    fix: "Delete or rename the other object, or give the Knative Service another name.",
    holds_back_routing: true,
    ..Rule::CAUSE
};

/// How messages name a kind, and what kubectl calls it.
const KINDS: [(&str, &str); 9] = [
    ("placeholder Service", "service"),
    ("placeholder Endpoint", "endpoints"),
    ("Deployment", "deployment"),
    ("HorizontalPodAutoscaler", "hpa"),
    ("PodAutoscaler", "kpa"),
    ("ServerlessService", "serverlessservice"),
    ("Metric", "metrics.autoscaling.internal.knative.dev"),
    ("Configuration", "configuration"),
    ("Route", "rt"),
];

pub fn is_clash(condition: &Condition) -> bool {
    use Reason::*;
    condition.status == Status::False
        && matches!(
            condition.reason,
            NotOwned | CertificateNotOwned | RevisionNotOwned | RevisionNameTaken
        )
}

fn finding(subject: &str, kubectl: Kubectl<'_>, reason: Reason, message: &str) -> Problem {
    let named = KINDS
        .iter()
        .find_map(|(kind, resource)| Some((*kind, *resource, existing_object(message, kind)?)));
    let of_sks = || Some(("Service", "service", existing_service(message)?));
    let finding = |headline: String| {
        Problem::new(Code::ResourceNotOwned, &headline, format!("{subject} is blocked: {headline}"))
    };
    let finding = match (named.or_else(of_sks), &reason) {
        (Some((kind, resource, name)), _) => {
            let kind = kind.replace("placeholder", "Kubernetes");
            finding(format!("another {kind} already has the name `{name}`"))
                .help_with(
                    "see whose it is",
                    kubectl.command("get {} {} -o yaml", &[resource, name]),
                )
                .help("delete or rename that object, or give the Knative Service another name")
        }
        (None, Reason::RevisionNameTaken) => {
            finding("the name of its new revision is taken".into()).help(
                "change or remove `spec.template.metadata.name`: each change of the template \
                 needs a new name",
            )
        }
        (None, Reason::RevisionNotOwned) => {
            finding("its traffic names a revision of another service".into())
                .help("name only this service's revisions in `spec.traffic`")
        }
        _ => finding("the name of an object that it needs is taken".into()).help(
            "delete or rename the object in the message, or give the Knative Service another name",
        ),
    };
    finding.surface(reason, message)
}

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    finding(&step.scope.subject(), step.scope.kubectl(), Reason::NotOwned, step.sign.message)
        .evidence(step.sign.evidence.clone())
}

pub fn of_service(scope: &ServiceScope<'_>, (meta, condition): Stated<'_>) -> Problem {
    finding(scope.service.name, scope.kubectl(), condition.reason.clone(), &condition.message)
        .evidence([Evidence::condition(meta, condition)])
}
