use super::FailedStep;
use crate::rules::prelude::*;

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

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    // The kubelet appends the pod's name and UID.
    let message = step.message();
    let message = message.split(" (pod: ").next().unwrap_or_default();
    let absent = absent_object(message);
    let key = word_after(message, "couldn't find key ", &[' ']);
    let is_about_user = mentions(message, &["runasnonroot", "non-root"]);
    let headline = match (absent, key) {
        (Some((kind, name)), _) => format!("the {kind} `{name}` does not exist"),
        (_, Some(key)) => format!("the key `{key}` that it needs does not exist"),
        _ if let Some(user) = word_after(message, "non-numeric user (", &[')']) => {
            format!("`runAsNonRoot` needs a number for its user, and the image names `{user}`")
        }
        _ if is_about_user => "its image runs as root, which `runAsNonRoot` forbids".into(),
        _ => "its container's configuration cannot be met".into(),
    };
    let finding = step
        .container_finding(Code::ContainerConfigInvalid, headline, "cannot be configured")
        .gist(labelled(Reason::CreateContainerConfigError.as_str(), message))
        .surface(
            Reason::CreateContainerConfigError,
            format!("{} cannot be configured: {message}", step.quoted_container()),
        );
    match (absent, key) {
        (Some(object), _) => with_absent_object_help(step, finding, object),
        (_, Some(key)) => finding.help(format!(
            "add the key `{key}` to that object, or correct the reference in the container's `env`"
        )),
        _ if is_about_user => finding.help(format!(
            "set {} to a number other than 0, or give the image a numeric `USER`",
            step.scope.container_field("securityContext.runAsUser")
        )),
        _ => finding.help(
            "correct the container's `env`, `envFrom`, `volumeMounts` or `securityContext` as the \
             message says",
        ),
    }
}

/// The kind and name in `secret "db" not found`.
pub fn absent_object(message: &str) -> Option<(&'static str, &str)> {
    let kinds = [("Secret", "secret"), ("ConfigMap", "configmap")];
    let named =
        kinds.into_iter().find_map(|(kind, word)| Some((kind, quoted_after(message, word)?)));
    named.filter(|_| message.contains("not found"))
}

pub fn with_absent_object_help(
    step: &FailedStep<'_, '_>,
    finding: Finding,
    (kind, name): (&str, &str),
) -> Finding {
    let help = format!(
        "create the {kind} `{name}` in this namespace, or correct its name; see which there are"
    );
    finding.help_with(help, step.command("get {}", &[&kind.to_lowercase()]))
}
