//! The status that should have surfaced: Knative's own conditions, set from all the evidence.

use crate::knative::{ConditionSet, propagate};
use crate::model::{ConditionType, Conditions, Kind, Reason, Status};
use crate::rules::{Decision, Observation, Observed, Readiness, RevisionScope, Verdict};

const PARTS: [ConditionType; 2] =
    [ConditionType::ContainerHealthy, ConditionType::ResourcesAvailable];

pub fn of_revisions(observed: &Observed<'_>) -> Vec<Option<ConditionSet>> {
    observed.revisions.iter().map(|it| of_revision(&it.scope, &it.verdict)).collect()
}

/// The conditions that a revision should have. There are none if nothing is known of it.
fn of_revision(scope: &RevisionScope<'_>, verdict: &Verdict) -> Option<ConditionSet> {
    let mut set =
        ConditionSet::stored(Kind::Revision, scope.conditions().unwrap_or(&Conditions::default()));
    let fault = verdict.fault.as_ref();

    // Knative sends no request to a revision before its autoscaler has seen the initial scale.
    let is_held_back = !scope.reports(Status::True)
        && (scope.reached_initial_scale() == Some(false)
            || fault.is_some_and(|it| it.code.rule().holds_back_routing));
    let can_serve = match verdict.readiness {
        Readiness::Unseen => return None,
        Readiness::Idle if scope.tree.revision.is_none() => return None,
        Readiness::Idle => true,
        Readiness::Serving => !is_held_back,
        Readiness::Starting | Readiness::Down => false,
    };
    if can_serve || verdict.has_stale_status() {
        PARTS.into_iter().for_each(|type_| set.mark(type_, Status::True, Reason::Unset, "", None));
        return Some(set);
    }
    // What Knative has stored as False is either this fault or over.
    for type_ in PARTS {
        if set.get(type_.clone()).is_none_or(|mark| mark.status == Status::False) {
            set.mark(type_, Status::Unknown, Reason::Deploying, "", None);
        }
    }
    match fault {
        Some(fault) if !fault.is_waiting() => set.mark(
            fault.code.rule().surfaces_on.clone(),
            Status::False,
            fault.surface.0.clone(),
            &fault.surface.1,
            None,
        ),
        Some(wait) => set.mark(
            ConditionType::ResourcesAvailable,
            Status::Unknown,
            Reason::Deploying,
            &wait.surface.1,
            None,
        ),
        None if scope.reports(Status::Unknown) => {}
        None => set.mark(
            ConditionType::ResourcesAvailable,
            Status::Unknown,
            Reason::Deploying,
            "",
            None,
        ),
    }
    Some(set)
}

/// The conditions that the top-most object should have.
pub fn of_service(
    observed: &Observed<'_>,
    decision: &Decision<'_>,
    revisions: &[Option<ConditionSet>],
) -> Option<ConditionSet> {
    let tree = observed.scope.service;
    let by_name: foldhash::HashMap<_, _> =
        observed.revisions.iter().map(|it| it.scope.tree.name).zip(revisions).collect();
    let known: Vec<_> = tree.revisions.iter().map(|it| (*by_name.get(it.name)?).clone()).collect();
    let mut set = propagate(tree, &known)?;
    let faults = observed.observations.iter().filter(|it| it.is_fault());
    let above = faults.chain(decision.basis.filter(|_| decision.state.is_broken()));
    let above =
        above.filter(|it| it.backend.is_none()).filter_map(|it: &Observation| it.finding.as_ref());
    for fault in above.filter(|it| !it.code.is_about_status()) {
        let type_ = match fault.code.rule().surfaces_on.clone() {
            own if PARTS.contains(&own) => ConditionType::Ready,
            _ if tree.service.is_some() => ConditionType::RoutesReady,
            own => own,
        };
        // A wait that has ended is False. What Knative itself reports as False stands.
        if set.get(type_.clone()).is_none_or(|mark| mark.status != Status::False) {
            set.mark(type_, Status::False, fault.surface.0.clone(), &fault.surface.1, None);
        }
    }
    Some(set)
}
