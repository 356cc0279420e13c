use std::collections::BTreeSet;

use super::FailedStep;
use crate::messages::runtime::{self, Blame, OBSTACLES};
use crate::model::{ConditionType, Label, LogEntry, Pod, Reason};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::{Rule, Setting};
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::scope::ServiceScope;

pub const RULE: Rule = Rule {
    title: "the runtime cannot run a container",
    detects: "The container's process never starts: its command is not in the image, is not \
              executable or is built for another architecture, or its postStart hook fails.",
    knative: "`Deploying`, later `ExitCode128` or another code, with the runtime's message.",
    fix: "Correct `command` or the image's entrypoint, or build the image for the node's \
          architecture.",
    surfaces_on: &ConditionType::ContainerHealthy,
    follows_from: &[Setting::Command, Setting::Image, Setting::Volumes, Setting::Security],
    ..Rule::CAUSE
};

/// If this many services cannot start on one node, the node is at fault.
const MANY_SERVICES: usize = 3;

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let (sign, detail) = (step.sign, runtime::detail(step.sign.message));
    let name = sign.pod.and_then(|pod| pod.spec.node_name.filled());
    let node = name.map_or("its node".into(), |name| format!("the node {name}"));
    let values = [("node", &*node)];
    let (wording, row) =
        (step.wording(&values, &[]), OBSTACLES.find(&format!("{} {detail}", sign.reason)));
    let is_nodes = row.is_some_and(|row| row.meaning == Blame::Node) || is_shared(step);
    let row = row.filter(|row| !is_nodes || row.meaning == Blame::Node);
    let otherwise = if is_nodes {
        "the runtime of {node} cannot start containers"
    } else {
        "its container cannot be started"
    };
    let reason =
        sign.exit_code.map_or_else(|| step.reason_or(Reason::RunContainerError), Reason::for_exit);
    let finding = step
        .container_finding(
            Code::ContainerStartFailed,
            wording.headline(row, otherwise),
            "cannot be started",
        )
        .surface(
            reason,
            labelled(&format!("{} cannot be started", step.quoted_container()), detail),
        );
    let finding = if detail.is_empty() { finding } else { finding.gist(detail) };
    if is_nodes {
        let finding = if row.is_some() { wording.advise(finding, row) } else { finding };
        let describe = name
            .and_then(|name| step.scope.kubectl().cluster().command("describe node {}", &[name]));
        return Problem { link: Link::Node, ..finding.in_container(None) }
            .culprit(name.map(|_| format!("the runtime of {node} cannot start containers")))
            .help_with("read the log of the container runtime there, or drain the node", describe);
    } else if sign.is_queue_proxy() {
        return finding.help_with(
            "the service cannot set this for queue-proxy; check that `queue-sidecar-image` suits \
             the nodes and the user that the cluster assigns",
            step.scope.system().command("get configmap config-deployment -o yaml", &[]),
        );
    } else if detail.is_empty() && row.is_none() {
        return step.with_events_help(finding).help(
            "if pods of other services fail alike, check the container runtime of their node",
        );
    }
    wording.advise(step.with_known_fix(finding), row)
}

/// True if the node is the likely cause: queue-proxy and the user's container have the same error,
/// or many services on the node have one that no row blames on a container.
fn is_shared(step: &FailedStep<'_, '_>) -> bool {
    let sign = step.sign;
    let obstacle = |message: &str| OBSTACLES.find(runtime::detail(message));
    let has_twin = step.signs.iter().any(|other| {
        other.symptom == sign.symptom
            && other.is_queue_proxy() != sign.is_queue_proxy()
            && !sign.message.is_empty()
            && other.container.is_some()
            && sign.container.is_some()
            && obstacle(other.message).is_none()
    });
    let neighbours =
        sign.pod.map_or(&[][..], |pod| step.scope.cluster.pods_on(&pod.spec.node_name));
    let cannot_start = |pod: &&&Pod| {
        let mut waits =
            pod.status.container_statuses.iter().filter_map(|status| status.state.waiting.as_ref());
        waits.any(|waiting| {
            runtime::start_failure(&waiting.message).is_some()
                && obstacle(&waiting.message).is_none()
        })
    };
    let services = || {
        let hit = neighbours.iter().filter(cannot_start).map(|pod| &pod.metadata);
        hit.map(|meta| (&meta.namespace, meta.labels.get(Label::Service)))
            .collect::<BTreeSet<_>>()
            .len()
    };
    obstacle(sign.message).is_none() && (has_twin || services() >= MANY_SERVICES)
}

/// The finding for a log that has come without any object, if the runtime has written it.
pub fn by_log(scope: &ServiceScope<'_>, output: &LogEntry) -> Option<Problem> {
    runtime::start_failure(&output.text)?;
    let (wording, row) = (
        Wording::new(scope, &[("node", "its node")]),
        OBSTACLES.find(runtime::detail(&output.text)),
    );
    let summary =
        format!("a container of {} cannot be started", output.about.filled().unwrap_or("its pod"));
    let finding = Problem::new(
        Code::ContainerStartFailed,
        wording.headline(row, "its container cannot be started"),
        summary,
    );
    Some(wording.advise(finding.evidence([Evidence::log_entry(output)]), row))
}
