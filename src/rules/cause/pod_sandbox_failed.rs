use super::FailedStep;
use crate::rules::prelude::*;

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

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let detail = innermost(step.sign.message, &["desc = "]);
    let (headline, help) =
        if mentions(detail, &["no runtime for", "runtimeclass", "runtime handler"]) {
            (
                "the node does not have its container runtime",
                "install that runtime on the node, or correct or remove `runtimeClassName`",
            )
        } else if mentions(detail, &["no ip addresses", "assign an ip", "allocate for range"]) {
            (
                "the node has no address left for its pod",
                "free pod addresses, or enlarge the pod network",
            )
        } else if mentions(detail, &["network", "cni"]) {
            (
                "the node cannot set up its pod's network",
                "check the pods of the network plugin on that node",
            )
        } else {
            (
                "the node cannot set up its pod",
                "read the logs of the kubelet and the container runtime on that node",
            )
        };
    let node = step.sign.pod.and_then(|pod| pod.spec.node_name.filled());
    let finding = step
        .finding(Code::PodSandboxFailed, headline, "cannot get a sandbox for its pod")
        .gist(format!("{}: {detail}", step.sign.reason))
        .surface(step.sign.reason.clone(), format!("Failed to create the pod's sandbox: {detail}"))
        .culprit(labelled(headline, quoted_after(detail, "no runtime for").unwrap_or_default()))
        .help(help);
    match node {
        Some(node) => finding.help_with(
            "look at the node",
            step.scope.kubectl().cluster().command("describe node {}", &[node]),
        ),
        None => finding,
    }
}
