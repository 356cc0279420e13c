use super::FailedStep;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "pods are evicted and none is ready",
    detects: "The kubelet has evicted the revision's pods, for passing a storage limit or because \
              the node is short of memory or disk, and no replacement is ready.",
    knative: "`Deploying`, or `ExitCode137` with `The container could not be located`.",
    fix: "Raise the limit that was passed, or request what the pod really uses, so that it gets a \
          node with room.",

    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    let message = step.sign.message;
    let advice = classify(
        message,
        &[
            (
                (
                    "its pods are evicted for passing their storage limit",
                    "raise `resources.limits.ephemeral-storage` or the emptyDir's `sizeLimit`, or \
                     write less to local disk",
                ),
                &["exceeds the total limit", "exceeded its local ephemeral", "usage of emptydir"],
            ),
            (
                (
                    "its pods are evicted because the node's disk is full",
                    "free disk space on the node, and request the `ephemeral-storage` that the \
                     pod uses",
                ),
                &["ephemeral-storage", "diskpressure", "inodes"],
            ),
            (
                (
                    "its pods are evicted because the node is short of memory",
                    "set `resources.requests.memory` to what the pod really uses, or add nodes",
                ),
                &["memory"],
            ),
        ],
    );
    let (headline, help) =
        advice.unwrap_or(("its pods are evicted", "check the node for pressure or a shutdown"));
    step.finding(Code::PodEvicted, headline, "loses its pods to eviction")
        .surface(Reason::Evicted, labelled("Pod was evicted", message))
        .help(help)
}
