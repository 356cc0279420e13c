use super::FailedStep;
use crate::messages::scheduler::{self, CLAUSES, Exclusion, shortages};
use crate::model::{Reason, Seconds};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::{Evidence, Problem, labelled};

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

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let message = scheduler::verdict(step.message());
    let spec = step.sign.pod.map(|pod| &pod.spec).or(step.scope.spec());
    let gates: Vec<_> = spec
        .iter()
        .flat_map(|spec| &spec.scheduling_gates)
        .map(|reference| &*reference.name)
        .collect();
    let selector = spec.map(|spec| spec.node_selector.to_string()).unwrap_or_default();
    let rows = if step.sign.reason == Reason::SchedulingGated || !gates.is_empty() {
        CLAUSES.0.iter().filter(|row| row.meaning == Exclusion::Gate).collect()
    } else {
        scheduler::obstacles(message)
    };
    let values = [
        ("short", &*shortages(message).join(" and ")),
        ("gates", &*gates.first().map(|_| format!(": {}", gates.join(", "))).unwrap_or_default()),
        (
            "selector",
            &*format!(
                "its node selector {}",
                if selector.is_empty() { "or affinity" } else { &selector }
            ),
        ),
    ];
    let wording = step.wording(&values, &[]);
    let headline = wording.headline(rows.first().copied(), "no node can take its pod");
    // A pod that was preempted, and that this one was created to replace.
    let born = step.sign.pod.and_then(|pod| pod.metadata.created());
    let mut events = step.scope.tree.pod_events.iter();
    let preempted = events.rfind(|event| {
        event.reason == Reason::Preempted && event.last().map(|time| time.plus(Seconds(60))) >= born
    });
    let reason = step.reason_or(Reason::Unschedulable);
    let mut finding = step
        .finding(Code::PodUnschedulable, &headline, "has a pod that no node can take")
        .gist(labelled(reason.as_str(), message))
        .surface(reason, if message.is_empty() { "No node can take the pod" } else { message })
        .notes(step.sign.grace.map(|_| "the cluster has begun to make room for it"));
    finding = rows.iter().fold(finding, |finding, row| wording.advise(finding, Some(row)));
    finding = match rows.first() {
        Some(row) if row.meaning == Exclusion::Room => {
            finding.culprit(shared_shortage(message, &selector))
        }
        Some(row) => finding.culprit(row.culprit.map(|it| wording.text(it))),
        None => finding.help_with(
            "compare the pod's needs with the nodes",
            step.scope.kubectl().cluster().command("describe nodes", &[]),
        ),
    };
    match preempted {
        Some(event) => finding
            .with_headline(format!("it was preempted, and {headline}"))
            .evidence([Evidence::event(event)])
            .help(format!(
                "so that no other pod takes its place, set {}",
                step.scope.new_pod_field("priorityClassName")
            )),
        None => finding,
    }
}

/// The root cause of a shortage. Services that ask for the same nodes share it, whatever each is
/// short of.
fn shared_shortage(message: &str, selector: &str) -> String {
    let pool = if selector.is_empty() { String::new() } else { format!(" with {selector}") };
    match shortages(message)
        .iter()
        .find(|resource| !["cpu", "memory", "ephemeral-storage"].contains(resource))
    {
        Some(device) => format!("the nodes{pool} have no free {device}"),
        None => format!("the nodes{pool} are full"),
    }
}
