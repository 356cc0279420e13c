//! The status that should have surfaced: Knative's own conditions, set from all the evidence.

use crate::graph::ServiceTree;
use crate::knative::{ConditionSet, propagate};
use crate::model::{ConditionType, Conditions, Kind, Reason, Status};
use crate::rules::{Reach, Readiness, RevisionScope, RouteFault, Verdict};

const PARTS: [ConditionType; 2] =
    [ConditionType::ContainerHealthy, ConditionType::ResourcesAvailable];

/// The conditions that a revision should have. There are none if nothing is known of it.
pub fn of_revision(scope: &RevisionScope<'_>, verdict: &Verdict) -> Option<ConditionSet> {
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
    if can_serve || verdict.is_stuck() {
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
    tree: &ServiceTree<'_>,
    revisions: &[Option<ConditionSet>],
    above: &[RouteFault],
) -> Option<ConditionSet> {
    let mut set = propagate(tree, revisions)?;
    for fault in above.iter().filter(|it| it.reach != Reach::Nothing && !it.finding.is_waiting()) {
        let type_ = match fault.finding.code.rule().surfaces_on.clone() {
            own if PARTS.contains(&own) => ConditionType::Ready,
            _ if tree.service.is_some() => ConditionType::RoutesReady,
            own => own,
        };
        // A wait that has ended is False. What Knative itself reports as False stands.
        if set.get(type_.clone()).is_none_or(|mark| mark.status != Status::False) {
            set.mark(
                type_,
                Status::False,
                fault.finding.surface.0.clone(),
                &fault.finding.surface.1,
                None,
            );
        }
    }
    Some(set)
}
