use crate::messages;
use crate::model::{ConditionType, Reason, Status};
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::revision::RevisionFacts;

pub const RULE: Rule = Rule {
    title: "its HorizontalPodAutoscaler gets no metrics",
    detects: "The revision scales with the HPA class, and its HorizontalPodAutoscaler has \
              `ScalingActive=False`. It serves, and never scales.",
    knative: "`Ready=True` and `Active=True`.",
    fix: "Install metrics-server, or the adapter for a custom metric, and give each container a \
          request for the resource that it scales on.",
    ..Rule::ADVICE
};

pub fn find(revision: &RevisionFacts<'_>) -> Option<Problem> {
    let scope = &revision.scope;
    let hpa = scope.tree.hpa?;
    let blind = hpa
        .status
        .conditions
        .with(ConditionType::ScalingActive, Status::False)
        .filter(|condition| condition.reason != Reason::ScalingDisabled)?;
    let summary =
        format!("{} cannot scale: its HorizontalPodAutoscaler gets no metrics", scope.subject());
    let finding =
        Problem::new(Code::AutoscalingBlind, "it cannot scale, for lack of metrics", summary)
            .evidence([Evidence::condition(&hpa.metadata, blind)]);
    Some(match messages::knative::unrequested_resource(&blind.message) {
        Some(resource) => finding.help(format!(
            "set {} on every container",
            scope.container_field(&format!("resources.requests.{resource}"))
        )),
        None => finding.help_with(
            "install metrics-server, or the adapter for its metric; this works once there are \
             metrics",
            scope.kubectl().command("top pods", &[]),
        ),
    })
}
