use super::FailedStep;
use crate::model::{ConditionType, Pod, Reason, Status};
use crate::rules::Code;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::{PATIENCE, RevisionScope, ServiceScope, Stated};
use crate::rules::signs::stored;

pub const RULE: Rule = Rule {
    title: "no pod became ready in time, and the dump does not show why",
    detects: "The progress deadline has passed, and the dump holds nothing more specific. Knative \
              removes the pod 30 s after the deadline, and its Events expire after an hour.",
    knative: "`ProgressDeadlineExceeded`, mostly with `Initial scale was never achieved`.",
    fix: "Capture the Events too. If they have expired, deploy again and capture while the pod \
          exists.",
    is_vague: true,
    rests_on_readiness: true,
    ..Rule::CAUSE
};

fn finding(scope: &RevisionScope<'_>, evidence: Vec<Evidence>) -> Problem {
    let deadline = scope.deadline();
    let summary = format!(
        "{} did not get its pods ready in time, and the dump does not show why",
        scope.subject()
    );
    let finding = Problem::new(
        Code::DeadlineExceeded,
        "it timed out, and the dump does not show why",
        summary,
    )
    .evidence(evidence)
    .surface(
        Reason::ProgressDeadlineExceeded,
        format!("Pods did not become ready within the progress deadline of {deadline}"),
    );
    let events = scope.kubectl().warnings();
    match scope.tree.pods.iter().find(|pod| pod.is_live() && !pod.is_ready()) {
        Some(pod) => finding.help_with(
            "the pod's Events say what it waits for",
            scope.kubectl().command("describe pod {}", &[&pod.metadata.name]),
        ),
        None => finding
            .help_with("the cause is in the pod's Events, which last for an hour", events)
            .help_with(
                format!(
                    "if they are gone, deploy again and capture pods and Events within \
                     {deadline}, before the pod is removed"
                ),
                scope.redeploy(),
            ),
    }
}

pub fn explain(step: &FailedStep<'_, '_>) -> Problem {
    let has_init = step.sign.reason == Reason::PodInitializing;
    finding(step.scope, step.sign.evidence.clone()).notes(
        has_init.then_some("its pod was still at an init container, such as a model's download"),
    )
}

/// A start that shows no fault and has outlasted the deadline.
pub fn of_start(scope: &RevisionScope<'_>, unready: &[&Pod]) -> Option<Problem> {
    let pod = unready.iter().min_by_key(|pod| pod.unready_since());
    let of_pod = pod.map(|pod| {
        (
            pod.unready_since(),
            Evidence::field(
                &pod.metadata,
                "status.phase",
                format!("{} and not ready", pod.status.phase),
            ),
        )
    });
    let unavailable = scope.tree.own_deployment().and_then(|deployment| {
        Some((
            &deployment.metadata,
            deployment.status.conditions.with(ConditionType::Available, Status::False)?,
        ))
    });
    let reported = scope.tree.revision.and_then(|object| {
        Some((&object.metadata, object.status.conditions.unmet(ConditionType::Ready)?))
    });
    let said =
        || stored::mentions_above(scope).map(|(meta, condition, _)| (meta, condition)).next();
    let above = || {
        scope.service.upper().find_map(|object| {
            Some((&object.metadata, object.status.conditions.unmet(ConditionType::Ready)?))
        })
    };
    let of_condition = unavailable
        .or(reported)
        .or_else(said)
        .or_else(above)
        .map(|(meta, own)| (scope.unmet_since(meta, own), Evidence::condition(meta, own)));
    let (start, evidence) = of_pod.or(of_condition)?;
    let finding =
        finding(scope, vec![evidence]).until(start.map(|time| time.plus(scope.deadline())), scope);
    (!finding.is_waiting()).then(|| {
        finding.note(format!(
            "it has waited {}; its deadline is {}",
            scope.since(start),
            scope.deadline()
        ))
    })
}

/// A Route that waits for a Revision of which the dump has nothing.
pub fn of_unseen(scope: &ServiceScope<'_>, (meta, condition): Stated<'_>) -> Problem {
    let start = scope.unmet_since(meta, condition);
    let summary = format!(
        "{} has waited {} for a Revision to become ready, and the dump does not show why",
        scope.service.name,
        scope.since(start)
    );
    Problem::new(
        Code::DeadlineExceeded,
        "no Revision has become ready, and the dump does not show why",
        summary,
    )
    .evidence([Evidence::condition(meta, condition)])
    .surface(Reason::ProgressDeadlineExceeded, "No Revision became ready in time")
    .help_with("look at its Revisions and pods", scope.kubectl().command("get revisions,pods", &[]))
    .until(start.map(|time| time.plus(PATIENCE)), scope)
}
