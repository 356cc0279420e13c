use super::FailedStep;
use crate::messages;
use crate::messages::kubelet::{MOUNTS, absent_object};
use crate::rules::Code;
use crate::rules::finding::Problem;
use crate::rules::finding::rule::{Rule, Setting};

pub const RULE: Rule = Rule {
    title: "a volume cannot be mounted",
    detects: "The pod stays in `ContainerCreating` with `FailedMount` or `FailedAttachVolume` \
              Events. In a pod's first 30 s this counts as a wait.",
    knative: "`Deploying`, then `ContainerCreating` with an empty message, then `Initial scale \
              was never achieved`.",
    fix: "Create the Secret or ConfigMap that the volume names, or repair the claim and its \
          storage driver.",

    follows_from: &[Setting::Volumes],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let message = step.message();
    let volume = messages::kubelet::volume_named(message)
        .map_or("a volume".into(), |name| format!("the volume `{name}`"));
    let (kind, name) = absent_object(message).unwrap_or_default();
    let values =
        [("kind", kind), ("resource", &kind.to_lowercase()), ("name", name), ("volume", &volume)];
    let (wording, row) = (step.wording(&values, &[]), MOUNTS.find(message));
    let headline = wording.headline(row, "{volume} cannot be mounted");
    let finding = step
        .finding(Code::VolumeMountFailed, headline, format!("cannot mount {volume}"))
        .surface(step.sign.reason.clone(), message);
    match row {
        Some(_) => wording.advise(finding, row),
        None => finding.help_with(
            "check the volume's source and its storage driver",
            step.command("describe persistentvolumeclaims", &[]),
        ),
    }
}
