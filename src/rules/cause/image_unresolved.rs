use super::FailedStep;
use crate::messages;
use crate::messages::Audience;
use crate::messages::registry::{ERRORS, Trouble, host_in, host_of, is_loopback};
use crate::model::{ConditionType, Reason};
use crate::rules::Code;
use crate::rules::finding::Problem;
use crate::rules::finding::rule::{Rule, Setting};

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

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let (scope, message) = (step.scope, step.sign.message);
    let image = messages::registry::image_named(message)
        .or(step.container().and_then(|container| container.image.filled()));
    let detail = messages::registry::resolution_error(message);
    let host = image.map(host_of).or(host_in(detail)).unwrap_or("of its image");
    let (row, skip) = (ERRORS.find(detail), skip(host));
    let values = [
        ("host", host),
        ("account", scope.service_account()),
        ("skip", &skip),
        ("absent", messages::registry::account_named(detail).unwrap_or_default()),
    ];
    let special =
        [(Audience::Loopback, is_loopback(host)), (Audience::Ecr, host.contains(".ecr."))];
    let audiences: Vec<_> = special
        .into_iter()
        .filter_map(|(audience, holds)| holds.then_some(audience))
        .chain([Audience::Controller])
        .collect();
    let wording = step.wording(&values, &audiences);
    let trouble = row.map(|row| row.meaning);
    let is_bare = image.is_some_and(|it| !it.contains('/'))
        && matches!(trouble, Some(Trouble::Denied | Trouble::Missing));
    let headline = if is_bare {
        "its image names no registry, and Docker Hub has no such image".into()
    } else {
        wording.headline(row, "its image tag cannot be resolved")
    };
    let what = image.map_or("its image".into(), |image| format!("the image {image}"));
    let finding = step
        .finding(Code::ImageUnresolved, headline, format!("cannot resolve {what} to a digest"))
        .gist(detail)
        .surface(Reason::ContainerMissing, message);
    let finding = finding.lasting(trouble.is_some_and(Trouble::is_lasting));
    match trouble {
        _ if is_bare => finding.help(
            "a bare name means an official image of Docker Hub: add the registry, or name an \
             image that is on the nodes `dev.local/NAME`",
        ),
        None if detail.is_empty() => finding.help_with(
            "the Revision has the registry's answer",
            step.command("describe revision {}", &[scope.tree.name]),
        ),
        // Skipping tag resolution would only move these failures to the node.
        Some(Trouble::Missing | Trouble::Other) => wording.advise(finding, row),
        _ => wording
            .advise(finding, row)
            .note(
                "Knative's controller makes this request, not the node, so a working `docker \
                 pull` proves nothing",
            )
            .help(format!("or deploy by `@sha256:` digest, or {skip}")),
    }
}

fn skip(host: &str) -> String {
    // Knative compares the list with the name that Docker Hub has in a URL.
    let host = if host == "docker.io" { "index.docker.io" } else { host };
    format!("add {host} to `registries-skipping-tag-resolving` in config-deployment")
}
