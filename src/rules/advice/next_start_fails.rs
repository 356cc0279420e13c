use crate::rules::prelude::*;
use crate::rules::signs::needs;

pub const RULE: Rule = Rule {
    title: "its next pod could not start",
    detects: "A ConfigMap, Secret, claim or service account that a running revision names is \
        gone, a quota has no room for another pod, or a webhook that pods must pass is down. For \
        an idle revision each of these is a cause. A node selector that fits no node is only \
        this warning, since an autoscaler may add one.",
    knative: "`Ready=True`, also after the next pod has failed.",
    fix: "Put that right before the service scales up, or wakes from zero.",
    ..Rule::ADVICE
};

pub fn find(revision: &RevisionFacts<'_>) -> Option<Finding> {
    let scope = &revision.scope;
    if revision.fault.is_some() {
        return None;
    }
    let obstacle = needs::first(scope).filter(|_| revision.ready_pods() > 0);
    let Some(needs::Obstacle { what, remedy, sign }) = obstacle else { return without_node(scope) };
    let summary = format!("{} serves, but no new pod can start: {what}", scope.subject());
    let finding =
        Finding::new(Code::NextStartFails, format!("no new pod can start: {what}"), summary);
    Some(
        finding
            .evidence(sign.evidence)
            .help(format!("{remedy} before the service scales up, or wakes from zero")),
    )
}

fn without_node(scope: &RevisionScope<'_>) -> Option<Finding> {
    let (meta, spec) = scope.tree.template()?;
    let selector = &spec.node_selector;
    let has_none = !selector.0.is_empty()
        && scope.tree.pods.is_empty()
        && scope.cluster.surroundings.lists_nodes()
        && scope.cluster.node_for(scope.tree).is_none();
    let summary =
        format!("the next pod of {} needs a node that the cluster does not have", scope.subject());
    has_none.then(|| {
        Finding::new(
            Code::NextStartFails,
            format!("no node has {selector}, which its next pod needs"),
            summary,
        )
        .evidence([Evidence::field(meta, "spec.nodeSelector", format!("no node has {selector}"))])
        .help(format!(
            "unless a cluster autoscaler adds such a node, add one, or correct {}",
            scope.pod_field("nodeSelector")
        ))
    })
}
