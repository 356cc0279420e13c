use super::FailedStep;
use crate::messages::kubelet::EVICTIONS;
use crate::model::Reason;
use crate::rules::Code;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::{Problem, labelled};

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

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let message = step.sign.message;
    let row = EVICTIONS.find(message);
    let why = row.map(|row| format!(" {}", row.headline)).unwrap_or_default();
    let headline = if step.sign.is_in_grace(step.scope.now) {
        format!("waiting for the replacements of pods that were evicted{why}")
    } else {
        format!("its pods are evicted{why}")
    };
    let finding = step
        .finding(Code::PodEvicted, headline, "loses its pods to eviction")
        .surface(Reason::Evicted, labelled("Pod was evicted", message));
    match row {
        Some(_) => step.wording(&[], &[]).advise(finding, row),
        None => finding.help("check the node for pressure or a shutdown"),
    }
}
