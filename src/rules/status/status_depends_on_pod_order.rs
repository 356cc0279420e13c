use super::{StatusScope, state_of};
use crate::model::ConditionType;
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};

pub const RULE: Rule = Rule {
    title: "Knative's answer depends on which pod it reads",
    detects: "The replay gives the Revision another `Ready` when another of its pods comes first.",
    knative: "Every release reads one pod, the first by name, even if that one is terminating or \
              was evicted.",
    fix: "Go by kdiag's cause, which is from all the pods.",
    upstream: &[15487, 15503],

    ..Rule::STATUS
};

pub fn find(status: &StatusScope<'_>) -> Option<Problem> {
    let replay = status.replay?;
    let (name, other) = replay.with_other_pod.as_ref()?;
    let ready = replay.conditions.get(ConditionType::Ready)?;
    let (first, pod) = (*status.scope.tree.pods.first()?, status.scope.tree.pod(name)?);
    let (is, would_be) = (state_of(ready), state_of(other));
    let would_be = if is == would_be { "another message".into() } else { would_be };
    let summary = format!(
        "Knative reads only the first pod of {}, which gives {is}; another gives {would_be} \
         (knative/serving#15487)",
        status.scope.subject()
    );
    let finding = Problem::new(
        Code::StatusDependsOnPodOrder,
        "Knative's status depends on pod order",
        summary,
    )
    .evidence([(first, ready), (pod, other)].map(|(pod, mark)| {
        Evidence::field(&pod.metadata, "status", format!("gives Ready={}", state_of(mark)))
    }))
    .note("every release reads one pod; there is no fix to upgrade to")
    .help("go by kdiag's cause, which is from all the pods");
    Some(finding.info())
}
