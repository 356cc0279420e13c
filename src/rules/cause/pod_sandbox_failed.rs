use super::FailedStep;
use crate::messages;
use crate::messages::kubelet::SANDBOXES;
use crate::rules::Code;
use crate::rules::finding::Problem;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::{Rule, Setting};

pub const RULE: Rule = Rule {
    title: "the node cannot set up the pod's sandbox",
    detects: "The pod stays in `ContainerCreating` with `FailedCreatePodSandBox` or \
              `NetworkNotReady` Events: the network plugin fails, addresses have run out, or the \
              node lacks the pod's runtime class.",
    knative: "`Deploying`, then `ContainerCreating` with an empty message, then `Initial scale \
              was never achieved`.",
    fix: "Repair the node's network plugin or container runtime, or correct `runtimeClassName`.",

    follows_from: &[Setting::Placement],
    link: Link::Node,
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let detail = messages::kubelet::sandbox_error(step.sign.message);
    let runtime = messages::kubelet::runtime_named(detail);
    let values = [("runtime", runtime.unwrap_or_default())];
    let (wording, row) = (step.wording(&values, &[]), SANDBOXES.find(detail));
    let headline = wording.headline(row, "the node cannot set up its pod");
    let node = step.sign.pod.and_then(|pod| pod.spec.node_name.filled());
    let finding = step
        .finding(Code::PodSandboxFailed, headline, "cannot get a sandbox for its pod")
        .gist(format!("{}: {detail}", step.sign.reason))
        .surface(step.sign.reason.clone(), format!("Failed to create the pod's sandbox: {detail}"));
    let finding = wording.advise(finding, row);
    match node {
        Some(node) => finding.help_with(
            "look at the node",
            step.scope.kubectl().cluster().command("describe node {}", &[node]),
        ),
        None => finding,
    }
}
