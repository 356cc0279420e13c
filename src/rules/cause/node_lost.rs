use super::FailedStep;
use crate::model::Reason;
use crate::rules::Code;
use crate::rules::finding::Problem;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;

pub const RULE: Rule = Rule {
    title: "a pod's node has stopped answering",
    detects: "The pod's Node is not `Ready`, or the pod has a `NodeNotReady` Event and no sign of \
              life since. There is no finding once a replacement serves.",
    knative: "`Ready=True`, since the pod's containers keep the last state that the node reported.",
    fix: "Bring the node back, or delete the pod: by default Kubernetes replaces it only after \
          five minutes. With `min-scale` at 2 or more, one node's loss is no outage.",
    link: Link::Node,
    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let pod = step.sign.pod;
    let name = pod.and_then(|pod| pod.spec.node_name.filled()).or_else(|| {
        let mut events = step.scope.tree.events_of_pod(&pod?.metadata.name).iter();
        events.find_map(|event| event.assigned_node())
    });
    let node = name.map_or("its node".into(), |name| format!("its node {name}"));
    let mut finding = step
        .finding(
            Code::NodeLost,
            format!("{node} has stopped answering"),
            format!("has lost a pod, because {node} has stopped answering"),
        )
        .surface(Reason::NodeNotReady, format!("A pod is lost, because {node} is not ready"))
        .culprit(name.map(|name| format!("the node {name} has stopped answering")))
        .help_with(
            "bring the node back; see since when it is silent",
            name.and_then(|name| {
                step.scope.kubectl().cluster().command("describe node {}", &[name])
            }),
        );
    if let Some(pod) = pod.filter(|pod| pod.is_live()) {
        finding = finding
            .note("Kubernetes waits five minutes by default before it replaces such a pod")
            .help_with(
                "or have it replaced now",
                step.command("delete pod {} --wait=false", &[&pod.metadata.name]),
            );
    }
    finding
}
