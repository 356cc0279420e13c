use super::FailedStep;
use crate::rules::prelude::*;
use crate::rules::signs::pod::is_for_own_limit;

pub const RULE: Rule = Rule {
    title: "pods are evicted and none is ready",
    detects: "The kubelet has evicted the revision's pods, for passing a storage limit or because \
              the node is short of memory or disk, and no replacement is ready. A first \
              replacement after a node's trouble is a wait.",
    knative: "`Deploying`, or `ExitCode137` with `The container could not be located`.",
    fix: "Raise the limit that was passed, or request what the pod really uses, so that it gets a \
          node with room.",

    follows_from: &[Setting::Resources, Setting::Volumes],
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let message = step.sign.message;
    let field = |path| step.scope.container_field(path);
    let (why, help) = if is_for_own_limit(message) {
        (
            " for passing their storage limit",
            format!(
                "raise {} or the emptyDir's `sizeLimit`, or write less to local disk",
                field("resources.limits.ephemeral-storage")
            ),
        )
    } else if mentions(message, &["ephemeral-storage", "diskpressure", "inodes"]) {
        (
            " because the node's disk is full",
            "free disk space on the node, and request the `ephemeral-storage` that the pod uses"
                .into(),
        )
    } else if mentions(message, &["memory"]) {
        (
            " because the node is short of memory",
            format!(
                "set {} to what the pod really uses, or add nodes",
                field("resources.requests.memory")
            ),
        )
    } else {
        ("", "check the node for pressure or a shutdown".into())
    };
    let headline = match step.sign.is_in_grace(step.scope.now) {
        true => format!("waiting for the replacements of pods that were evicted{why}"),
        false => format!("its pods are evicted{why}"),
    };
    step.finding(Code::PodEvicted, headline, "loses its pods to eviction")
        .surface(Reason::Evicted, labelled("Pod was evicted", message))
        .help(help)
}
