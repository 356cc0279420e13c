use super::FailedStep;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "no node can take the pod",
    detects: "The scheduler finds no node with the resources, labels and tolerated taints that \
              the pod needs, its claim is not bound, or a scheduling gate holds it back. While a \
              node is on its way or is being cleared for it, this counts as a wait.",
    knative: "`Unschedulable` at once. When the autoscaler gives up, `Initial scale was never \
              achieved` replaces it.",
    fix: "Ask for less, correct the selector, tolerations or claim, or add nodes.",

    follows_from: &[Setting::Resources, Setting::Placement, Setting::Volumes],
    link: Link::Node,
    ..Rule::CAUSE
};

/// One thing that keeps the pod off a node.
struct Obstacle {
    headline: String,
    help: String,
    command: Option<String>,
}

pub fn explain(step: &FailedStep<'_, '_>) -> Finding {
    // What follows the verdict is the scheduler's attempts to make room, with nothing new.
    let tails = [" preemption: ", " no new claims to deallocate", ". not found"];
    let message = tails
        .iter()
        .fold(step.sign.message, |rest, tail| rest.split_once(tail).map_or(rest, |(head, _)| head));
    let message = message.trim_end_matches(['.', ',', ' ']);
    let obstacles = obstacles(step, message);
    let headline = obstacles.first().map(|it| it.headline.clone()).unwrap_or_default();
    // A pod that was pushed out, and whose place this one was made to take.
    let born = step.sign.pod.and_then(|pod| pod.metadata.created());
    let mut events = step.scope.tree.pod_events.iter();
    let preempted = events.rfind(|it| {
        it.reason == Reason::Preempted && it.last().map(|it| it.plus(Seconds(60))) >= born
    });
    let reason = step.reason_or(Reason::Unschedulable);
    let is_of_nodes = !mentions(message, &["persistentvolume"]);
    let mut finding = step
        .finding(Code::PodUnschedulable, &headline, "has a pod that no node can take")
        .gist(labelled(reason.as_str(), message))
        .surface(reason, if message.is_empty() { "No node can take the pod" } else { message })
        .culprit(is_of_nodes.then(|| culprit(step, message, &headline)))
        .notes(step.sign.grace.map(|_| "the cluster has begun to make room for it"));
    finding =
        obstacles.into_iter().fold(finding, |finding, it| finding.help_with(it.help, it.command));
    match preempted {
        Some(event) => Finding { headline: format!("it was preempted, and {headline}"), ..finding }
            .evidence([Evidence::event(event)])
            .help(format!(
                "so that no other pod takes its place, set {}",
                step.scope.new_pod_field("priorityClassName")
            )),
        None => finding,
    }
}

fn obstacles(step: &FailedStep<'_, '_>, message: &str) -> Vec<Obstacle> {
    let (scope, cluster) = (step.scope, step.scope.kubectl().cluster());
    let spec = step.sign.pod.map(|pod| &pod.spec).or(scope.spec());
    let mut found = Vec::new();
    let mut add = |is_so: bool, headline: &str, help: String, command| {
        found.extend(is_so.then(|| Obstacle { headline: headline.into(), help, command }));
    };
    let says = |phrases| mentions(message, phrases);

    let gates: Vec<_> =
        spec.iter().flat_map(|it| &it.scheduling_gates).map(|it| &*it.name).collect();
    let is_gated = step.sign.reason == Reason::SchedulingGated
        || says(&["scheduling gates"])
        || !gates.is_empty();
    add(
        is_gated,
        &labelled("a scheduling gate holds its pod back", &gates.join(", ")),
        "find out why the controller that owns the gate, such as a queueing system, does not \
         admit the pod"
            .into(),
        None,
    );

    let short = shortages(message).join(" and ");
    add(
        !short.is_empty(),
        &format!("no node has enough {short} for its pod"),
        format!(
            "ask for less {short} in {}, or add a node that has it; see what the nodes have left",
            scope.container_field("resources")
        ),
        cluster.command("describe nodes", &[]),
    );
    add(
        says(&["persistentvolume", "volume node affinity"]),
        "its PersistentVolumeClaim is not usable",
        "create the claim, or correct its storage class so that it binds".into(),
        step.command("describe persistentvolumeclaims", &[]),
    );

    let selector = selector(step);
    let wanted = if selector.is_empty() {
        "its node selector or affinity".into()
    } else {
        format!("its node selector {selector}")
    };
    add(
        says(&["node selector", "match pod's node"]),
        &format!("no usable node matches {wanted}"),
        format!(
            "correct {} or the affinity, or label a node to match",
            scope.pod_field("nodeSelector")
        ),
        cluster.command("get nodes --show-labels", &[]),
    );
    add(
        says(&["affinity rules", "topology spread"]),
        "its placement rules leave no node",
        format!(
            "relax {} or `topologySpreadConstraints`, or add nodes",
            scope.pod_field("affinity")
        ),
        None,
    );
    add(
        says(&["too many pods"]),
        "the nodes cannot hold more pods",
        "add nodes, or remove pods".into(),
        None,
    );
    add(
        says(&["were unschedulable"]),
        "the nodes are cordoned",
        "uncordon a node; see which are cordoned".into(),
        cluster.command("get nodes", &[]),
    );

    // The control plane is tainted in every cluster, and Kubernetes taints nodes that are unwell.
    let (own, roles) =
        ("{node.kubernetes.io/", message.matches("{node-role.kubernetes.io/").count());
    let chosen =
        message.matches(" taint").count().saturating_sub(roles + message.matches(own).count());
    let is_all = roles > 0 && !message.contains(", ");
    add(
        message.contains(own),
        "the nodes are not ready",
        "repair the nodes; see their state".into(),
        cluster.command("get nodes", &[]),
    );
    add(
        chosen > 0 || is_all,
        "it does not tolerate the nodes' taints",
        format!(
            "if it is meant for the tainted nodes, add a toleration to {}",
            scope.new_pod_field("tolerations")
        ),
        cluster.command("describe nodes", &[]),
    );
    if found.is_empty() {
        found.push(Obstacle {
            headline: "no node can take its pod".into(),
            help: "compare the pod's needs with the nodes".into(),
            command: cluster.command("describe nodes", &[]),
        });
    }
    found
}

/// Services that ask for the same nodes share a shortage, whatever each is short of.
fn culprit(step: &FailedStep<'_, '_>, message: &str, headline: &str) -> String {
    let pool = Some(selector(step))
        .filter(|it| !it.is_empty())
        .map(|it| format!(" with {it}"))
        .unwrap_or_default();
    let short = shortages(message);
    match short.iter().find(|it| !["cpu", "memory", "ephemeral-storage"].contains(it)) {
        Some(device) => format!("the nodes{pool} have no free {device}"),
        None if !short.is_empty() || mentions(message, &["too many pods"]) => {
            format!("the nodes{pool} are full")
        }
        None => headline.replace("its pod", "a pod"),
    }
}

fn shortages(message: &str) -> Vec<&str> {
    let short =
        message.split("Insufficient ").skip(1).filter_map(|rest| rest.split([',', ' ']).next());
    short.map(|it| it.trim_end_matches('.')).collect()
}

fn selector(step: &FailedStep<'_, '_>) -> String {
    let spec = step.sign.pod.map(|pod| &pod.spec).or(step.scope.spec());
    let pairs = spec.iter().flat_map(|it| &it.node_selector.0);
    pairs.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(",")
}
