use super::StatusScope;
use crate::knative::{Teardown, teardown};
use crate::model::{ConditionType, Status};
use crate::rules::Code;
use crate::rules::finding::Problem;
use crate::rules::finding::rule::{Brief, Rule};

pub const RULE: Rule = Rule {
    title: "a revision reports Ready and cannot serve",
    detects: "The Revision says `Ready=True`, has no ready pod, and has a cause.",
    knative: "Kubernetes applies the progress deadline to rollouts and not to scaling, so Knative \
              never notices that a revision which was ready once cannot start a pod. It then \
              removes the pod, and the evidence with it. Every release is affected; both proposed \
              fixes were closed unmerged.",
    fix: "Fix the cause. Do not alert on `Ready` alone: watch request errors, or keep one pod \
          with `min-scale`.",
    upstream: &[14157, 14835, 15326],
    brief: Brief::FirstNote,
    ..Rule::STATUS
};

pub fn find(status: &StatusScope<'_>) -> Option<Problem> {
    let (_, evidence) = status
        .reported()
        .filter(|(ready, _)| ready.status == Status::True && status.facts.ready_pods() == 0)?;
    status.fault()?;
    let scope = &status.scope;
    let will_notice = status.replay.is_some_and(|replay| {
        replay.conditions.get(ConditionType::Ready).is_some_and(|it| it.status == Status::False)
    });
    let summary = format!(
        "Knative reports {} as Ready although it cannot serve (knative/serving#14157)",
        scope.subject()
    );
    let teardown = if scope.tree.pods.is_empty() { None } else { teardown(scope.tree) };
    let removal = match teardown {
        Some(Teardown::At(time)) => Some(format!(
            "Knative removes the pod at {}; then only Events show the cause, for an hour",
            time.clock()
        )),
        Some(Teardown::NotWhileWanted(time)) => Some(format!(
            "from {}, Knative removes the pod unless requests or `min-scale` keep it; then only \
             Events show the cause, for an hour",
            time.clock()
        )),
        Some(Teardown::Never) | None => None,
    };
    let finding = Problem::new(Code::StatusHidesFailure, "Knative says Ready=True", summary)
        .evidence([evidence])
        .notes(removal)
        .note(if will_notice {
            "it would notice if it looked at the pod; no release watches pods"
        } else {
            "no release reports a failed scale from zero; there is no fix to upgrade to"
        })
        .help("fix the cause, and do not alert on `Ready` alone");
    Some(finding)
}
