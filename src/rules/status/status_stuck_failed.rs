use super::{StatusScope, serving_revision_unreachable, with_upgrade};
use crate::graph::deployment_name;
use crate::knative::Defect;
use crate::model::{ConditionType, Status};
use crate::rules::Code;
use crate::rules::finding::rule::{Brief, Rule};
use crate::rules::finding::{Evidence, Problem, count};
use crate::rules::scope::{RevisionScope, ServiceScope, Stated, unmet};
use crate::rules::signs::events::served_to_the_end;

pub const RULE: Rule = Rule {
    title: "Knative reports a failure that is over",
    detects: "The Revision is False for a crash from which its pods have recovered, or for a \
              refusal of pods that has ended, on a release that never clears it. Or the Service \
              is False for a revision that has ready pods and no fault.",
    knative: "In 1.14, 1.15.0 to 1.15.2 and 1.16.0, nothing sets `ContainerHealthy` back to True; \
              1.15.3, 1.16.1 and 1.17.0 do. In 1.12.0 to 1.12.3 and 1.13.0, `FailedCreate` stays \
              once the revision is scaled to zero.",
    fix: "Upgrade. Until then, deploy a new revision, or delete the Revision's Deployment, which \
          Knative creates again.",
    upstream: &[15487, 15503, 14660],
    brief: Brief::WayOut,
    ..Rule::STATUS
};

fn with_way_out(finding: Problem, scope: &RevisionScope<'_>) -> Problem {
    finding.help_with(
        "until then, have Knative replace the Deployment, which restarts its pods",
        scope.kubectl().command("delete deployment {}", &[&deployment_name(scope.tree.name)]),
    )
}

/// `ContainerHealthy` is False although a pod has been ready since.
pub fn after_recovery(scope: &RevisionScope<'_>, ready_pods: u32) -> Option<Problem> {
    let (defect, versions) = (Defect::LatchedContainerHealth, scope.versions);
    let revision = scope.tree.revision.filter(|spec| spec.digests_are_resolved())?;
    let latched =
        revision.status.conditions.with(ConditionType::ContainerHealthy, Status::False)?;
    let has_recovered =
        ready_pods > 0 || (scope.is_at_zero() && served_to_the_end(scope, latched.since()));
    if !has_recovered || !versions.candidates.iter().any(|release| defect.affects(*release)) {
        return None;
    }
    let ready = scope.tree.pods.iter().find(|pod| pod.is_ready());
    let ready = ready.and_then(|pod| {
        Some(Evidence::condition(&pod.metadata, pod.status.conditions.get(ConditionType::Ready)?))
    });
    let now = if ready_pods > 0 {
        format!("has {}", count(ready_pods, "ready pod"))
    } else {
        "served until it was scaled to zero".into()
    };
    let summary = format!(
        "{} has recovered and {now}, but Knative still reports {} (knative/serving#15487)",
        scope.subject(),
        latched.reason
    );
    let finding = Problem::new(
        Code::StatusStuckFailed,
        "it has recovered, but this Knative release keeps it marked as failed",
        summary,
    )
    .evidence([Evidence::condition(&revision.metadata, latched)].into_iter().chain(ready))
    .note("while it is marked as failed, the Route takes no change of traffic");
    // Where a fixed release fits too, the dump may have caught the second before Knative clears it.
    // `Active` turning True shows that it has looked since.
    let active = revision.status.conditions.with(ConditionType::Active, Status::True);
    let is_sure = active.is_some_and(|condition| condition.since() > latched.since())
        || versions.candidates.iter().all(|release| defect.affects(*release));
    Some(with_way_out(
        with_upgrade(if is_sure { finding } else { finding.likely() }, defect, versions),
        scope,
    ))
}

/// `FailedCreate` outlives the refusal, because the revision was scaled to zero in between.
pub fn after_refusal(status: &StatusScope<'_>) -> Option<Problem> {
    let evidence = serving_revision_unreachable::given_up(status)?;
    let summary = format!(
        "{} stays failed even when pods are accepted again (knative/serving#14660)",
        status.scope.subject()
    );
    let finding = Problem::new(
        Code::StatusStuckFailed,
        "this Knative release keeps it marked as failed",
        summary,
    )
    .evidence([evidence]);
    Some(with_way_out(
        with_upgrade(finding, Defect::UnreachableOnCreateError, status.scope.versions),
        &status.scope,
    ))
}

/// The service's False is about a revision that has ready pods or reports ready itself.
pub fn of_service(scope: &ServiceScope<'_>, (meta, condition): Stated<'_>) -> Option<Problem> {
    let named =
        unmet(scope.service).find_map(|(_, condition)| Some(condition.revision_mention()?.0))?;
    let revision = scope.revisions().find(|it| it.tree.name == named)?;
    let is_well = revision.reports(Status::True)
        || revision.tree.pods.iter().any(|pod| pod.is_ready())
        || revision.tree.replicas().is_some_and(|count| count.ready > 0);
    let summary = format!("{} shows no fault, but Knative still reports one", revision.subject());
    let finding = Problem::new(
        Code::StatusStuckFailed,
        "Knative reports a failure that seems to be over",
        summary,
    )
    .evidence([Evidence::condition(meta, condition)])
    .note("while it is marked as failed, the Route takes no change of traffic")
    .help_with("look again; if Knative still reports it, make a new revision", scope.redeploy());
    is_well.then(|| finding.about(named).likely())
}
