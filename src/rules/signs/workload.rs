//! Signs on a revision's Deployment, ReplicaSets and PodAutoscaler.

use super::{ReadFrom, Sign, Symptom};
use crate::rules::prelude::*;

pub fn of_revision<'a>(scope: &RevisionScope<'a>) -> Vec<Sign<'a>> {
    let deployment = scope.tree.own_deployment();
    let wanted = scope.tree.replica_sets.iter().filter(|it| it.spec.replicas != Some(0));
    let workloads = wanted
        .map(|it| (&it.metadata, &it.status))
        .chain(deployment.map(|it| (&it.metadata, &it.status)));
    let refusals = workloads.filter_map(|(meta, status)| {
        let failure = status.conditions.with(ConditionType::ReplicaFailure, Status::True)?;
        Some((Symptom::PodRefused, meta, failure))
    });
    let timeout =
        deployment.and_then(|it| Some((Symptom::Deadline, &it.metadata, it.timed_out()?)));
    let scaling = [
        scope.tree.autoscaler.map(|it| (&it.metadata, &it.status.conditions)),
        scope.tree.serverless.map(|it| (&it.metadata, &it.status.conditions)),
    ];
    let clashes = scaling.into_iter().flatten().filter_map(|(meta, conditions)| {
        let clash = conditions
            .iter()
            .find(|it| it.status == Status::False && it.reason == Reason::NotOwned)?;
        Some((Symptom::NotOwned, meta, clash))
    });
    let signs = refusals.chain(timeout).chain(clashes).map(|(symptom, meta, condition)| {
        Sign::new(
            symptom,
            ReadFrom::State,
            &condition.reason,
            &condition.message,
            Evidence::condition(meta, condition),
        )
    });
    signs.chain(refused_child(scope)).collect()
}

/// A child that the controller could not create, which it reports only in an Event.
fn refused_child<'a>(scope: &RevisionScope<'a>) -> Option<Sign<'a>> {
    let mut errors = scope.tree.events_about(Kind::Revision).rev();
    let event = errors.find(|event| {
        let is_absent = match event.text().strip_prefix("failed to create ") {
            Some(child) if child.starts_with("deployment") => scope.tree.deployment.is_none(),
            Some(_) => scope.tree.autoscaler.is_none(),
            None => {
                event.is_lasting_error()
                    && scope.tree.deployment.is_none()
                    && !scope.reports(Status::False)
            }
        };
        event.reason == Reason::InternalError && !event.is_routine_retry() && is_absent
    })?;
    let sign = Sign::new(
        Symptom::ChildRefused,
        ReadFrom::State,
        &Reason::FailedCreate,
        event.text(),
        Evidence::event(event),
    );
    // The controller gets to `Active` only once every child exists.
    scope
        .conditions()
        .filter(|it| {
            it.get(ConditionType::Active).is_none() && !it.is(ConditionType::Ready, Status::True)
        })
        .map(|_| sign)
}

/// The sign of pods that a Deployment counts as unready, beside `ready` ones, and the dump lacks.
pub fn of_the_unlisted<'a>(scope: &RevisionScope<'a>, ready: u32) -> Option<Sign<'a>> {
    let deployment = scope
        .tree
        .own_deployment()
        .filter(|it| ready < it.wanted() && scope.tree.lacks_unready_pods())?;
    let value = format!("{ready} of its {} pods are ready", deployment.status.replicas);
    let evidence = Evidence::field(&deployment.metadata, "status.readyReplicas", value);
    Some(Sign::new(Symptom::Reported, ReadFrom::State, &Reason::Unavailable, "", evidence))
}
