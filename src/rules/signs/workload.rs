//! Signs on a revision's Deployment, ReplicaSets and PodAutoscaler.

use super::{Sign, Source, Symptom};
use crate::{
    model::{Aspect, Kind, Reason, Status},
    rules::{Case, Evidence},
};

pub fn of_revision<'a>(case: &Case<'a>) -> Vec<Sign<'a>> {
    let deployment = case.tree.own_deployment();
    let wanted = case.tree.replica_sets.iter().filter(|it| it.spec.replicas != Some(0));
    let workloads = wanted
        .map(|it| (&it.metadata, &it.status))
        .chain(deployment.map(|it| (&it.metadata, &it.status)));
    let refusals = workloads.filter_map(|(meta, status)| {
        let failure = status.conditions.with(Aspect::ReplicaFailure, Status::True)?;
        Some((Symptom::PodRefused, meta, failure))
    });
    let timeout =
        deployment.and_then(|it| Some((Symptom::Deadline, &it.metadata, it.timed_out()?)));
    let scaling = [
        case.tree.autoscaler.map(|it| (&it.metadata, &it.status.conditions)),
        case.tree.serverless.map(|it| (&it.metadata, &it.status.conditions)),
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
            Source::State,
            &condition.reason,
            &condition.message,
            Evidence::condition(meta, condition),
        )
    });
    signs.chain(refused_child(case)).collect()
}

/// A child that the controller could not create, which it reports only in an Event.
fn refused_child<'a>(case: &Case<'a>) -> Option<Sign<'a>> {
    let mut errors = case.tree.events_about(Kind::Revision).rev();
    let event = errors.find(|event| {
        let child =
            event.text().strip_prefix("failed to create ").filter(|_| !event.is_routine_retry());
        let is_absent = |child: &str| {
            if child.starts_with("deployment") {
                case.tree.deployment.is_none()
            } else {
                case.tree.autoscaler.is_none()
            }
        };
        event.reason == Reason::InternalError && child.is_some_and(is_absent)
    })?;
    let sign = Sign::new(
        Symptom::ChildRefused,
        Source::State,
        &Reason::FailedCreate,
        event.text(),
        Evidence::event(event),
    );
    // The controller gets to `Active` only once every child exists.
    case.conditions()
        .filter(|it| it.get(Aspect::Active).is_none() && !it.is(Aspect::Ready, Status::True))
        .map(|_| sign)
}
