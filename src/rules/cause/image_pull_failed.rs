use super::FailedStep;
use crate::messages;
use crate::messages::Audience;
use crate::messages::registry::{ERRORS, Trouble, host_in, host_of, is_local};
use crate::model::{ConditionType, Reason, Status};
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::RevisionScope;
use crate::rules::signs::edits;

pub const RULE: Rule = Rule {
    title: "the node cannot pull an image",
    detects: "A container, queue-proxy included, waits for an image that the node cannot get. \
              Once the pod is gone, its Events show the same. A timeout in a pod's first 30 s \
              counts as a wait.",
    knative: "`Deploying` until the progress deadline, the pull error for about 30 s, then \
              `Initial scale was never achieved`. A revision that was ready once stays \
              `Ready=True`. queue-proxy's image is never reported.",
    fix: "Restore the image or the pull secret, or repair the node's way to the registry. A \
          revision is pinned to a digest, so moving the tag does not help it. For queue-proxy, \
          set `queue-sidecar-image`.",
    upstream: &[14157],

    follows_from: &[Setting::Image, Setting::Account],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let (scope, sign) = (step.scope, step.sign);
    let named = messages::registry::image_named(sign.message);
    let known = named.or(step.container().and_then(|container| container.image.filled()));
    let image = known.unwrap_or("its image");
    let detail = messages::registry::pull_error(sign.message, image);
    let host = known.map(host_of).or(host_in(detail)).unwrap_or("of its image");
    let values = [("host", host), ("account", scope.service_account())];
    let (wording, row) = (step.wording(&values, &[Audience::Node]), ERRORS.find(detail));
    let trouble = row.map(|row| row.meaning);
    let ran_before = ran_before(scope);
    let is_edited =
        edits::difference(scope).is_some_and(|difference| difference.setting == Setting::Image);
    let headline = match trouble {
        _ if sign.is_queue_proxy() => "Knative's queue-proxy image cannot be pulled".into(),
        _ if is_local(host) => {
            format!("the node tries to pull its image from {host}, which is no registry")
        }
        Some(Trouble::Missing) if ran_before && !is_edited => {
            "its image is no longer in the registry".into()
        }
        _ => wording.headline(row, "its image cannot be pulled"),
    };
    let reason = step.reason_or(Reason::ImagePullBackOff);
    let whose = container_clause(step);
    let because = if detail.is_empty() { String::new() } else { format!(": {detail}") };
    let finding = step
        .finding(
            Code::ImagePullFailed,
            headline,
            format!("cannot pull the image of {}", step.container_phrase()),
        )
        .gist(format!("{reason}: {image}{because}"))
        .surface(reason, format!("Failed to pull image {image:?}{whose}{because}"));
    let finding = finding.lasting(trouble.is_some_and(Trouble::is_lasting));
    if sign.is_queue_proxy() {
        return finding.culprit(format!("the queue-proxy image {image} cannot be pulled")).help_with(
            "set `queue-sidecar-image` to an image that the nodes can pull; every service needs it",
            scope.system().command("edit configmap config-deployment", &[]),
        );
    }
    let mut events = step.pod_events().iter().rev();
    let unreadable = events.find(|event| event.reason == Reason::FailedToRetrieveImagePullSecret);
    match trouble {
        _ if is_local(host) => finding.help(format!(
            "load the image onto every node, and set {} to IfNotPresent",
            scope.container_field("imagePullPolicy")
        )),
        Some(Trouble::Denied) | None if let Some(event) = unreadable => {
            let names =
                messages::registry::pull_secrets_named(event.text()).unwrap_or("that it names");
            finding.evidence([Evidence::event(event)]).help_with(
                format!("create the pull secret {names} in this namespace; see which there are"),
                step.command("get secrets", &[]),
            )
        }
        Some(Trouble::Missing) if image.contains("@sha256:") && ran_before => finding
            .note("the revision is pinned to this digest, so moving the tag does not help")
            .help_with("push the same image again, or deploy a new revision", scope.redeploy()),
        None if detail.is_empty() => finding.help_with(
            "the registry's answer is in the `Failed` Event",
            step.command("get events --field-selector reason=Failed", &[]),
        ),
        _ => wording.advise(finding, row),
    }
}

/// True if a pod of the revision has been ready, so that its image could once be pulled.
fn ran_before(scope: &RevisionScope<'_>) -> bool {
    scope.reached_initial_scale() == Some(true)
        || scope
            .conditions()
            .is_some_and(|conditions| conditions.is(ConditionType::Ready, Status::True))
}

/// Names the container, unless the user has only this one.
fn container_clause(step: &FailedStep<'_, '_>) -> String {
    let only = step.scope.container(None).map(|container| &*container.name);
    match step.sign.container {
        Some(name) if Some(name) != only => format!(" of container {name:?}"),
        _ => String::new(),
    }
}
