//! Signs on a revision's Deployment, ReplicaSets and PodAutoscaler.

use super::{ReadFrom, Sign, Symptom, events};
use crate::messages;
use crate::messages::knative::{Child, uncreated_child};
use crate::model::{Condition, ConditionType, Kind, Meta, Reason, Status};
use crate::rules::finding::Evidence;
use crate::rules::scope::RevisionScope;

pub fn of_revision<'a>(scope: &RevisionScope<'a>) -> Vec<Sign<'a>> {
    let deployment = scope.tree.own_deployment();
    let wanted =
        scope.tree.replica_sets.iter().filter(|replica_set| replica_set.spec.replicas != Some(0));
    let workloads = wanted
        .map(|replica_set| (&replica_set.metadata, &replica_set.status))
        .chain(deployment.map(|deployment| (&deployment.metadata, &deployment.status)));
    let refusals = workloads.filter_map(|(meta, status)| {
        let failure = status.conditions.with(ConditionType::ReplicaFailure, Status::True)?;
        Some((Symptom::PodRefused, meta, failure))
    });
    let timeout = deployment.and_then(|deployment| {
        Some((Symptom::Deadline, &deployment.metadata, deployment.timed_out()?))
    });
    let scaling = [
        scope
            .tree
            .autoscaler
            .map(|autoscaler| (&autoscaler.metadata, &autoscaler.status.conditions)),
        scope.tree.serverless.map(|object| (&object.metadata, &object.status.conditions)),
    ];
    let clashes = scaling.into_iter().flatten().filter_map(|(meta, conditions)| {
        let clash = conditions.iter().find(|condition| {
            condition.status == Status::False && condition.reason == Reason::NotOwned
        })?;
        Some((Symptom::NotOwned, meta, clash))
    });
    let signs = refusals
        .chain(timeout)
        .chain(clashes)
        .map(|(symptom, meta, condition)| stated(symptom, meta, condition));
    let mut signs: Vec<_> = signs.chain(refused_child(scope)).collect();
    if let Some(told) = retold_refusal(scope, &signs) {
        signs.retain(|sign| sign.symptom != Symptom::PodRefused);
        signs.push(told);
    }
    signs
}

fn stated<'a>(symptom: Symptom, meta: &Meta, condition: &'a Condition) -> Sign<'a> {
    let evidence = Evidence::condition(meta, condition);
    Sign::new(symptom, ReadFrom::State, &condition.reason, &condition.message, evidence)
}

/// Why a Deployment has fewer pods than it wants, where its own conditions do not say.
fn retold_refusal<'a>(scope: &RevisionScope<'a>, signs: &[Sign<'a>]) -> Option<Sign<'a>> {
    let deployment = scope.tree.own_deployment()?;
    let is_untold = match signs.iter().find(|sign| sign.symptom == Symptom::PodRefused) {
        Some(refusal) => refusal.message.is_empty(),
        None => {
            deployment.status.conditions.is_empty()
                && deployment.status.replicas < deployment.wanted()
        }
    };
    let stored = || {
        let revision = scope.tree.revision?;
        let ready =
            scope.reported().filter(|condition| condition.reason == Reason::FailedCreate)?;
        Some(stated(Symptom::PodRefused, &revision.metadata, ready))
    };
    let told = is_untold.then(|| events::last_refusal(scope).or_else(stored))??;
    Some(Sign { read_from: ReadFrom::State, ..told })
}
/// A child that the controller could not create, which it reports only in an Event.
fn refused_child<'a>(scope: &RevisionScope<'a>) -> Option<Sign<'a>> {
    let mut errors = scope.tree.events_about(Kind::Revision).rev();
    let event = errors.find(|event| {
        let is_absent = match uncreated_child(event.text()) {
            Some(Child::Deployment) => scope.tree.deployment.is_none(),
            Some(Child::Other) => scope.tree.autoscaler.is_none(),
            None => {
                (event.is_lasting_error() || scope.tree.revision.is_none())
                    && scope.tree.deployment.is_none()
                    && !scope.reports(Status::False)
            }
        };
        event.reason == Reason::InternalError && !event.is_routine_retry() && is_absent
    })?;
    let is_unresolved = messages::knative::has_reason(event.text(), &Reason::ContainerMissing);
    let sign = Sign::new(
        if is_unresolved { Symptom::Unresolved } else { Symptom::ChildRefused },
        ReadFrom::State,
        &Reason::FailedCreate,
        event.text(),
        Evidence::event(event),
    );
    // The controller sets `Active` only once every child exists.
    let lacks_child = scope.conditions().map_or(
        scope.tree.metas().next().is_none()
            && scope.tree.pod_events.is_empty()
            && scope
                .service
                .upper()
                .all(|object| object.status.latest_ready_revision_name != scope.tree.name),
        |conditions| {
            conditions.get(ConditionType::Active).is_none()
                && !conditions.is(ConditionType::Ready, Status::True)
        },
    );
    lacks_child.then_some(sign)
}

/// The sign of pods that a Deployment counts as unready, beside `ready` ones, and the dump lacks.
pub fn of_the_unlisted<'a>(scope: &RevisionScope<'a>, ready: u32) -> Option<Sign<'a>> {
    let deployment = scope
        .tree
        .own_deployment()
        .filter(|deployment| ready < deployment.wanted() && scope.lacks_unready_pods())?;
    let value = format!("{ready} of its {} pods are ready", deployment.status.replicas);
    let evidence = Evidence::field(&deployment.metadata, "status.readyReplicas", value);
    Some(Sign::new(Symptom::Reported, ReadFrom::State, &Reason::Unavailable, "", evidence))
}
