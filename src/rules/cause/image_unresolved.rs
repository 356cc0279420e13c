use super::FailedStep;
use crate::rules::image_registry::{Trouble, host_in, host_of, is_loopback};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "the controller cannot turn the image's tag into a digest",
    detects: "Before it creates any pod, Knative's controller asks the registry for the digest \
              behind each tag. This request fails: the tag is missing, or login, TLS, DNS, a \
              timeout or a rate limit is in the way.",
    knative: "The Revision is False with reason `ContainerMissing`. The Service's `Ready` says \
              `RevisionMissing`.",
    fix: "The controller makes the request, not the node, so a working `docker pull` proves \
          nothing. Give the controller what it lacks, deploy by digest, or list the registry \
          under `registries-skipping-tag-resolving` in the `config-deployment` ConfigMap.",
    surfaces_on: &ConditionType::ContainerHealthy,
    follows_from: &[Setting::Image, Setting::Account],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let (scope, message) = (step.scope, step.sign.message);
    let image =
        quoted_after(message, "image").or(step.container().and_then(|it| it.image.filled()));
    let detail = innermost(message, &["to digest: ", "image information: "]);
    let host = image.map(host_of).or(host_in(detail)).unwrap_or("of its image");
    let trouble = Trouble::of(detail);
    let is_bare = image.is_some_and(|it| !it.contains('/'))
        && matches!(trouble, Some(Trouble::Denied | Trouble::Missing));
    let headline = match trouble {
        _ if is_bare => "its image names no registry, and Docker Hub has no such image".into(),
        Some(trouble) => trouble.headline(host),
        None => "its image tag cannot be resolved".into(),
    };
    let what = image.map_or("its image".into(), |image| format!("the image {image}"));
    let finding = step
        .finding(Code::ImageUnresolved, headline, format!("cannot resolve {what} to a digest"))
        .gist(detail)
        .surface(Reason::ContainerMissing, message)
        .culprit(trouble.and_then(|it| it.culprit(host)).filter(|_| !is_bare));
    // Skipping the request would only move these failures to the node.
    match trouble {
        _ if is_bare => finding.help(
            "a bare name means an official image of Docker Hub: add the registry, or name an \
             image that is on the nodes `dev.local/NAME`",
        ),
        Some(Trouble::Missing | Trouble::BadName) => finding.help(format!(
            "correct the name and tag in {}, or push that tag; Knative retries by itself",
            scope.container_field("image")
        )),
        Some(Trouble::Keychain) => match quoted_after(detail, "serviceaccounts") {
            Some(account) => finding.help_with(
                format!("correct {}, or create the account", scope.pod_field("serviceAccountName")),
                step.command("create serviceaccount {}", &[account]),
            ),
            None => finding.help_with(
                "create the pull secret that the message names; see which there are",
                step.command("get secrets", &[]),
            ),
        },
        Some(Trouble::Dns) => finding
            .help(format!("check the spelling of {host}, and that the cluster's DNS knows it"))
            .help(format!("if only the nodes know that name, {}", skip(host))),
        _ => with_access_help(step, finding, trouble, host)
            .note(
                "Knative's controller makes this request, not the node, so a working `docker \
                 pull` proves nothing",
            )
            .help(format!("or deploy by `@sha256:` digest, or {}", skip(host))),
    }
}

fn skip(host: &str) -> String {
    // Knative compares the list with the name that Docker Hub has in a URL.
    let host = if host == "docker.io" { "index.docker.io" } else { host };
    format!("add {host} to `registries-skipping-tag-resolving` in config-deployment")
}

/// Adds what the controller needs in order to get an answer from the registry.
fn with_access_help(
    step: &FailedStep<'_, '_>,
    finding: Finding,
    trouble: Option<Trouble>,
    host: &str,
) -> Finding {
    let (system, message) = (step.scope.system(), step.sign.message);
    let account = step.command("edit serviceaccount {}", &[step.scope.service_account()]);
    let secret = format!(
        "name a pull secret for {host} in {}, or in its service account",
        step.scope.pod_field("imagePullSecrets")
    );
    let reach = format!(
        "let the controller reach {host} (proxy, egress rules), or raise \
         `digest-resolution-timeout`"
    );
    match trouble {
        Some(Trouble::Denied | Trouble::RateLimit) => finding.help_with(secret, account),
        Some(Trouble::TlsVersion) => finding.help_with(
            format!("let {host} offer TLS 1.3, or have the controller accept 1.2"),
            system.command("set env deployment/controller TAG_TO_DIGEST_TLS_MIN_VERSION=1.2", &[]),
        ),
        Some(Trouble::Certificate) if message.contains("certificate is valid for") => {
            finding.help(format!(
                "name the registry by a host that its certificate lists, or get it a certificate \
                 for {host}"
            ))
        }
        Some(Trouble::Certificate) if message.contains("has expired") => {
            finding.help(format!("renew the certificate of {host}"))
        }
        Some(Trouble::Certificate) => finding.help_with(
            "mount the registry's CA certificate into the controller, and point `SSL_CERT_DIR` at \
             it",
            system.command("edit deployment controller", &[]),
        ),
        Some(Trouble::PlainHttp) => finding.help(format!("serve {host} over TLS")),
        // With no secret, the time goes on asking the cloud for credentials.
        Some(Trouble::Timeout) if host.contains(".ecr.") => {
            finding.help_with(secret, account).help(reach)
        }
        Some(Trouble::Timeout) => finding.help(reach),
        Some(Trouble::Server) => {
            finding.help(format!("check the health of {host}; Knative retries by itself"))
        }
        Some(Trouble::Refused) if is_loopback(host) => finding.help(format!(
            "name the registry by an address that pods can reach; in a pod, {host} is the pod \
             itself"
        )),
        Some(Trouble::Refused) => {
            finding.help(format!("check that {host} is up, and that pods can reach it"))
        }
        _ => finding.help_with(
            "read the controller's log",
            system.command("logs deployment/controller", &[]),
        ),
    }
}
