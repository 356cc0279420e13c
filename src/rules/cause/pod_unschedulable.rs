use super::FailedStep;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "no node can take the pod",
    detects: "The scheduler finds no node with the resources, labels and tolerated taints that \
              the pod needs, or its claim is not bound. While the cluster autoscaler is adding a \
              node, this counts as a wait.",
    knative: "`Unschedulable` at once. When the autoscaler gives up, `Initial scale was never \
              achieved` replaces it.",
    fix: "Ask for less, correct the selector, tolerations or claim, or add nodes.",

    ..Rule::CAUSE
};

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    // What follows the verdict is the scheduler's attempts to make room, with nothing new.
    let tails = [" preemption: ", " no new claims to deallocate", ". not found"];
    let message = tails
        .iter()
        .fold(step.sign.message, |rest, tail| rest.split_once(tail).map_or(rest, |(head, _)| head));
    let message = message.trim_end_matches(['.', ',', ' ']);
    let short: Vec<&str> = (message.split("Insufficient ").skip(1))
        .filter_map(|rest| Some(rest.split([',', ' ']).next()?.trim_end_matches('.')))
        .collect();
    let cluster = step.scope.kubectl().cluster();
    let mut obstacles = Vec::new();
    if !short.is_empty() {
        let short = short.join(" and ");
        let help = format!(
            "ask for less {short} under `resources`, or add a node that has it; see what the \
             nodes have left"
        );
        obstacles.push((
            format!("no node has enough {short} for its pod"),
            help,
            cluster.command("describe nodes", &[]),
        ));
    }
    let others: [(&[&str], &str, &str, Option<String>); 6] = [
        (
            &["persistentvolume", "volume node affinity"],
            "its PersistentVolumeClaim is not usable",
            "create the claim, or correct its storage class so that it binds",
            step.command("describe persistentvolumeclaims", &[]),
        ),
        (
            &["node selector", "match pod's node"],
            "no node matches its node selector or affinity",
            "correct `nodeSelector` or the affinity, or label a node to match",
            cluster.command("get nodes --show-labels", &[]),
        ),
        (
            &["affinity rules", "topology spread"],
            "its placement rules leave no node",
            "relax the pod affinity or `topologySpreadConstraints`, or add nodes",
            None,
        ),
        (&["too many pods"], "the nodes cannot hold more pods", "add nodes, or remove pods", None),
        (
            &["taint"],
            "it does not tolerate the nodes' taints",
            "add a toleration, or remove the taint",
            cluster.command("describe nodes", &[]),
        ),
        (
            &["were unschedulable"],
            "the nodes are cordoned",
            "uncordon a node",
            cluster.command("get nodes", &[]),
        ),
    ];
    let found = others.into_iter().filter(|(phrases, ..)| mentions(message, phrases));
    obstacles
        .extend(found.map(|(_, headline, help, command)| (headline.into(), help.into(), command)));
    if obstacles.is_empty() {
        obstacles.push((
            "no node can take its pod".into(),
            "compare the pod's needs with the nodes".into(),
            cluster.command("describe nodes", &[]),
        ));
    }
    let headline = obstacles.first().map(|(headline, ..)| headline.clone()).unwrap_or_default();
    let finding = step
        .finding(Code::PodUnschedulable, headline, "has a pod that no node can take")
        .gist(format!("Unschedulable: {message}"))
        .surface(step.reason_or(Reason::Unschedulable), message)
        .notes(step.sign.grace.map(|_| "the cluster has begun to make room for it"));
    obstacles.into_iter().fold(finding, |finding, (_, help, command)| finding.run(help, command))
}
