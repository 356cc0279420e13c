use super::FailedStep;
use crate::rules::{
    image_registry::{Trouble, host_of},
    prelude::*,
};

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
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let message = step.sign.message;
    let image = quoted_after(message, "image")
        .or(step.container().map(|it| &*it.image))
        .unwrap_or_default();
    let detail = innermost(message, &["to digest: ", "image information: "]);
    let (host, trouble) = (host_of(image), Trouble::of(detail));
    let headline =
        trouble.map_or("its image tag cannot be resolved".into(), |it| it.headline(host));
    let system = step.scope.kubectl().system();
    let account = step.scope.service_account();
    let finding = step
        .finding(
            Code::ImageUnresolved,
            headline,
            format!("cannot resolve the image {image} to a digest"),
        )
        .gist(detail)
        .surface(Reason::ContainerMissing, message)
        .culprit(trouble.and_then(|it| it.culprit(host)));
    let finding = match trouble {
        Some(Trouble::Missing | Trouble::BadName) => {
            return finding.help(
                "correct the image's name and tag in the Service, or push that tag; Knative \
                 retries by itself",
            );
        }
        Some(Trouble::Denied) => finding.run(
            format!(
                "name a pull secret for {host} under `imagePullSecrets`, in the Service or its \
                 service account"
            ),
            step.command("edit serviceaccount {}", &[account]),
        ),
        Some(Trouble::Certificate) if detail.contains("certificate is valid for") => {
            finding.help(format!(
                "name the registry by a host that its certificate lists, or get it a certificate \
                 for {host}"
            ))
        }
        Some(Trouble::Certificate) if detail.contains("has expired") => {
            finding.help(format!("renew the certificate of {host}"))
        }
        Some(Trouble::Certificate) => finding.run(
            "mount the registry's CA certificate into the controller, and point `SSL_CERT_DIR` at \
             it",
            system.command("edit deployment controller", &[]),
        ),
        Some(Trouble::PlainHttp) => finding.help(format!("serve {host} over TLS")),
        Some(Trouble::Dns) => finding
            .help(format!("check the spelling of {host}, and that the cluster's DNS knows it")),
        Some(Trouble::Timeout) => finding.help(format!(
            "let the controller reach {host} (proxy, egress rules), or raise \
             `digest-resolution-timeout`"
        )),
        Some(Trouble::Refused) => finding.help(format!(
            "check that {host} is up and is an address that pods can reach; `localhost` is not"
        )),
        Some(Trouble::RateLimit) => {
            finding.help(format!("log in to {host} with a pull secret, or use a mirror"))
        }
        _ => finding
            .run("read the controller's log", system.command("logs deployment/controller", &[])),
    };
    finding
        .note(
            "Knative's controller makes this request, not the node, so a working `docker pull` \
             proves nothing",
        )
        .help(format!(
            "or deploy by `@sha256:` digest, or add {host} to `registries-skipping-tag-resolving` \
             in config-deployment"
        ))
}
