use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::scope::RevisionScope;
use crate::rules::signs::{edits, needs, obstacle};

pub const RULE: Rule = Rule {
    title: "its next pod could not start",
    detects: "A ConfigMap or one of its keys, a Secret, a claim or a service account that a \
        running revision names is gone, a quota would refuse another pod, or a webhook that pods \
        must pass is down. For an idle revision each of these is a cause. A paused Deployment is \
        only this warning while no pod is missing. So is the lack of a node that fits and is not \
        cordoned, since an autoscaler may add one.",
    knative: "`Ready=True`, also after the next pod has failed.",
    fix: "Put that right before the service scales up, or wakes from zero.",
    ..Rule::ADVICE
};

pub fn find(revision: &RevisionFacts<'_>) -> Option<Problem> {
    let scope = &revision.scope;
    if revision.fault.is_some() {
        return None;
    }
    let obstacle = if revision.ready_pods() > 0 { needs::first(scope) } else { None };
    let Some(obstacle::Obstacle { what, remedy, sign }) = obstacle else {
        return without_node(scope).or_else(|| paused(scope));
    };
    let summary = format!("{} serves, but no new pod can start: {what}", scope.subject());
    let finding =
        Problem::new(Code::NextStartFails, format!("no new pod can start: {what}"), summary);
    Some(
        finding
            .evidence(sign.evidence)
            .help(format!("{remedy} before the service scales up, or wakes from zero")),
    )
}

fn without_node(scope: &RevisionScope<'_>) -> Option<Problem> {
    if !scope.tree.pods.is_empty() || !scope.cluster.shared.lists_nodes() {
        return None;
    }
    let (meta, spec) = scope.tree.template()?;
    let selector = &spec.node_selector;
    let summary =
        format!("the next pod of {} needs a node that the cluster does not have", scope.subject());
    match scope.cluster.node_for(scope.tree) {
        Some(node) if node.spec.unschedulable => {
            let name = &node.metadata.name;
            let headline = "each node that could take its next pod is cordoned";
            let finding = Problem::new(Code::NextStartFails, headline, summary)
                .evidence([Evidence::field(&node.metadata, "spec.unschedulable", "it is cordoned")])
                .help_with(
                    "unless a cluster autoscaler adds a node, uncordon one",
                    scope.kubectl().cluster().command("uncordon {}", &[name]),
                );
            Some(finding)
        }
        None if !selector.0.is_empty() => {
            let headline = format!("no node has {selector}, which its next pod needs");
            let finding = Problem::new(Code::NextStartFails, headline, summary)
                .evidence([Evidence::field(
                    meta,
                    "spec.nodeSelector",
                    format!("no node has {selector}"),
                )])
                .help(format!(
                    "unless a cluster autoscaler adds such a node, add one, or correct {}",
                    scope.pod_field("nodeSelector")
                ));
            Some(finding)
        }
        _ => None,
    }
}

/// A paused Deployment still scales the ReplicaSet that it has, but makes no new one.
fn paused(scope: &RevisionScope<'_>) -> Option<Problem> {
    let summary = format!(
        "the Deployment of {} is paused, so it gets no pod after a change",
        scope.subject()
    );
    edits::with_pause(
        scope,
        Problem::new(Code::NextStartFails, "its Deployment is paused", summary),
    )
}
