use super::FailedStep;
use crate::rules::image_registry::{Trouble, host_in, host_of, is_local};
use crate::rules::prelude::*;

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

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let (scope, sign) = (step.scope, step.sign);
    let named = quoted_after(sign.message, "image");
    let known = named.or(step.container().and_then(|it| it.image.filled()));
    let image = known.unwrap_or("its image");
    let detail = detail(sign.message, image);
    let host = known.map(host_of).or(host_in(detail)).unwrap_or("of its image");
    let trouble = Trouble::of(detail);
    let ran_before = scope.reached_initial_scale() == Some(true)
        || scope.conditions().is_some_and(|it| it.is(ConditionType::Ready, Status::True));
    let headline = match trouble {
        _ if sign.is_queue_proxy() => "Knative's queue-proxy image cannot be pulled".into(),
        _ if is_local(host) => {
            format!("the node tries to pull its image from {host}, which is no registry")
        }
        Some(Trouble::Missing) if ran_before => "its image is no longer in the registry".into(),
        Some(trouble) => trouble.headline(host),
        None => "its image cannot be pulled".into(),
    };
    let reason = step.reason_or(Reason::ImagePullBackOff);
    let is_only = scope.container(None).is_some_and(|it| Some(&*it.name) == sign.container);
    let whose = sign
        .container
        .filter(|_| !is_only)
        .map(|name| format!(" of container {name:?}"))
        .unwrap_or_default();
    let because = if detail.is_empty() { String::new() } else { format!(": {detail}") };
    let finding = step
        .finding(
            Code::ImagePullFailed,
            headline,
            format!("cannot pull the image of {}", step.container_phrase()),
        )
        .gist(format!("{reason}: {image}{because}"))
        .surface(reason, format!("Failed to pull image {image:?}{whose}{because}"));
    if sign.is_queue_proxy() {
        return finding.culprit(format!("the queue-proxy image {image} cannot be pulled")).help_with(
            "set `queue-sidecar-image` to an image that the nodes can pull; every service needs it",
            scope.system().command("edit configmap config-deployment", &[]),
        );
    }
    let finding = finding.culprit(trouble.and_then(|it| it.culprit(host)));
    let account = scope.service_account();
    let mut events = step.pod_events().iter().rev();
    let unreadable = events.find(|it| it.reason == Reason::FailedToRetrieveImagePullSecret);
    match trouble {
        _ if is_local(host) => finding.help(format!(
            "load the image onto every node, and set {} to IfNotPresent",
            scope.container_field("imagePullPolicy")
        )),
        Some(Trouble::Denied) | None if let Some(event) = unreadable => {
            let names = word_after(event.text(), "secrets (", &[')']).unwrap_or("that it names");
            finding.evidence([Evidence::event(event)]).help_with(
                format!("create the pull secret {names} in this namespace; see which there are"),
                step.command("get secrets", &[]),
            )
        }
        Some(Trouble::Throttled) => finding
            .help("the kubelet tries again by itself; if this lasts, raise its `registryPullQPS`"),
        Some(Trouble::Signature) => finding
            .help("sign the image with a key that the nodes' policy trusts, or change that policy"),
        Some(Trouble::Server) => {
            finding.help(format!("check the health of {host}; the kubelet tries again by itself"))
        }
        Some(Trouble::TlsVersion) => finding.help(format!("let {host} offer TLS 1.2 or later")),
        Some(Trouble::Missing) if image.contains("@sha256:") && ran_before => finding
            .note("the revision is pinned to this digest, so moving the tag does not help")
            .help_with("push the same image again, or deploy a new revision", scope.redeploy()),
        Some(Trouble::Missing) => finding
            .help("push the image, or deploy with a name, tag or digest that the registry has"),
        Some(Trouble::BadName) => {
            finding.help("correct the image reference; a repository's name is lower case")
        }
        Some(Trouble::Denied) => finding
            .note("many registries also deny access to a repository that does not exist")
            .help_with(
                format!(
                    "check the image's name, and name a pull secret for {host} under \
                     `imagePullSecrets`"
                ),
                step.command("edit serviceaccount {}", &[account]),
            ),
        Some(Trouble::Certificate) if !detail.contains("unknown authority") => {
            finding.help(format!("give {host} a current certificate for that name"))
        }
        Some(Trouble::Certificate) => finding
            .help(format!("have the nodes' container runtime trust the certificate of {host}")),
        Some(Trouble::PlainHttp) => finding.help(format!(
            "serve {host} over TLS, or allow plain HTTP for it in the nodes' container runtime"
        )),
        Some(Trouble::Dns) => finding.help(format!(
            "check the spelling of {host}; nodes resolve it with their own DNS, not the cluster's"
        )),
        Some(Trouble::Timeout | Trouble::Refused) => finding.help(format!(
            "check that {host} is up, and that the nodes can reach it (proxy, firewall)"
        )),
        Some(Trouble::RateLimit) => {
            finding.help(format!("log in to {host} with a pull secret, or use a mirror"))
        }
        Some(Trouble::Platform) => {
            finding.help("build the image for the nodes' operating system and architecture")
        }
        Some(Trouble::NeverPull) => {
            finding.help("load the image onto every node, or drop `imagePullPolicy: Never`")
        }
        Some(Trouble::DiskFull) => {
            finding.help("free disk space on the node, or use a smaller image")
        }
        Some(Trouble::Keychain) | None => {
            finding.help("check the image's name and the pull secret").help_with(
                "the registry's answer is in the `Failed` Event",
                step.command("get events --field-selector reason=Failed", &[]),
            )
        }
    }
}

/// The registry's answer, without the layers that repeat the image's name around it.
fn detail<'m>(message: &'m str, image: &str) -> &'m str {
    let rest = innermost(
        message,
        &[
            &format!("{image}\": "),
            &format!("{image}: "),
            "desc = ",
            "Error response from daemon: ",
        ],
    );
    let rest =
        if rest.starts_with("failed to do request") { innermost(rest, &["\": "]) } else { rest };
    let is_bare = rest.starts_with("Back-off pulling image") || !rest.contains(' ');
    if is_bare && Trouble::of(rest).is_none() { "" } else { rest }
}
