use super::FailedStep;
use crate::messages::kubelet::{CONFIGURATION, absent_object, key_named, user_named, without_pod};
use crate::model::Reason;
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::{Problem, labelled};

pub const RULE: Rule = Rule {
    title: "a container's configuration cannot be met",
    detects: "The kubelet cannot put the container together: a Secret, ConfigMap or key that its \
              environment needs is missing, or `runAsNonRoot` conflicts with the image's user.",
    knative: "`Deploying` until the progress deadline, the kubelet's message for about 30 s, then \
              `Initial scale was never achieved`. A revision that was ready once stays \
              `Ready=True`.",
    fix: "Create the object or key in the service's namespace, or give the container a numeric \
          user other than 0.",
    upstream: &[14157],

    follows_from: &[Setting::Variables, Setting::Security, Setting::Image],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let message = without_pod(step.message());
    let (kind, name) = absent_object(message).unwrap_or_default();
    let values = [
        ("kind", kind),
        ("resource", &kind.to_lowercase()),
        ("name", name),
        ("key", key_named(message).unwrap_or_default()),
        ("user", user_named(message).unwrap_or_default()),
    ];
    let (wording, row) = (step.wording(&values, &[]), CONFIGURATION.find(message));
    let headline = wording.headline(row, "its container's configuration cannot be met");
    let finding = step
        .container_finding(Code::ContainerConfigInvalid, headline, "cannot be configured")
        .gist(labelled(Reason::CreateContainerConfigError.as_str(), message))
        .surface(
            Reason::CreateContainerConfigError,
            format!("{} cannot be configured: {message}", step.quoted_container()),
        );
    if message.is_empty() { step.with_events_help(finding) } else { wording.advise(finding, row) }
}
