use super::FailedStep;
use super::container_config_invalid::{absent_object, with_absent_object_help};
use crate::rules::prelude::*;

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

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let message = &*step.message();
    let volume = quoted_after(message, "volume")
        .map_or("a volume".into(), |name| format!("the volume `{name}`"));
    let absent = absent_object(message);
    let headline = absent.map_or(format!("{volume} cannot be mounted"), |(kind, name)| {
        format!("the {kind} `{name}` that it mounts does not exist")
    });
    let finding = step
        .finding(Code::VolumeMountFailed, headline, format!("cannot mount {volume}"))
        .surface(step.sign.reason.clone(), message);
    let help = classify(
        message,
        &[
            ("add the key to that object, or correct the volume's `items`", &["non-existent"]),
            (
                "use a ReadWriteMany claim: the old and the new pod cannot share this one across \
                 nodes",
                &["multi-attach"],
            ),
        ],
    );
    match (absent, help) {
        (Some(object), _) => with_absent_object_help(step, finding, object),
        (_, Some(help)) => finding.help(help),
        _ => finding.help_with(
            "check the volume's source and its storage driver",
            step.command("describe persistentvolumeclaims", &[]),
        ),
    }
}
