//! The status that should have surfaced: Knative's own conditions, set from all the evidence.

use super::state::Member;
use crate::{
    graph::ServiceTree,
    knative::{ConditionSet, propagate},
    model::{Aspect, Conditions, Kind, Reason, Status},
    rules::{Code, Finding, Reach, Readiness, RouteFault},
};

const PARTS: [Aspect; 2] = [Aspect::ContainerHealthy, Aspect::ResourcesAvailable];

/// The conditions that a revision should have. There are none if nothing is known of it.
pub fn of_revision(member: &Member<'_>) -> Option<ConditionSet> {
    let (case, verdict) = (&member.case, member.verdict);
    let mut set =
        ConditionSet::stored(Kind::Revision, case.conditions().unwrap_or(&Conditions::default()));
    let fault = verdict.fault.as_ref();
    let is_stuck = fault.is_some_and(|it| it.code == Code::StatusStuckFailed);
    // Knative sends no request to a revision before its autoscaler has seen the initial scale.
    let is_held_back = !case.reports(Status::True)
        && (case.reached_initial_scale() == Some(false)
            || fault
                .is_some_and(|it| matches!(it.code, Code::NotReconciled | Code::ResourceNotOwned)));
    let can_serve = match verdict.readiness {
        Readiness::Unseen => return None,
        Readiness::Idle if case.tree.revision.is_none() => return None,
        Readiness::Idle => true,
        Readiness::Serving => !is_held_back,
        Readiness::Starting | Readiness::Down => false,
    };
    if can_serve || is_stuck {
        PARTS
            .into_iter()
            .for_each(|aspect| set.mark(aspect, Status::True, Reason::Unset, "", None));
        return Some(set);
    }
    // What Knative has stored as False is either this fault or over.
    for aspect in PARTS {
        if set.get(aspect.clone()).is_none_or(|mark| mark.status == Status::False) {
            set.mark(aspect, Status::Unknown, Reason::Deploying, "", None);
        }
    }
    match fault {
        Some(fault) if !fault.is_waiting() => set.mark(
            aspect_of(fault),
            Status::False,
            fault.surface.0.clone(),
            &fault.surface.1,
            None,
        ),
        Some(wait) => set.mark(
            Aspect::ResourcesAvailable,
            Status::Unknown,
            Reason::Deploying,
            &wait.surface.1,
            None,
        ),
        None if case.reports(Status::Unknown) => {}
        None => set.mark(Aspect::ResourcesAvailable, Status::Unknown, Reason::Deploying, "", None),
    }
    Some(set)
}

fn aspect_of(fault: &Finding) -> Aspect {
    use Code::*;
    match fault.code {
        ImageUnresolved | ContainerCrashed | ContainerExited | ContainerOomKilled
        | ContainerStartFailed | InitContainerFailed | ProbeFailed => Aspect::ContainerHealthy,
        _ => Aspect::ResourcesAvailable,
    }
}

/// The conditions that the top-most object should have.
pub fn of_service(
    tree: &ServiceTree<'_>,
    revisions: &[Option<ConditionSet>],
    above: &[RouteFault],
) -> Option<ConditionSet> {
    let mut set = propagate(tree, revisions)?;
    for fault in above.iter().filter(|it| it.reach != Reach::Nothing && !it.finding.is_waiting()) {
        let aspect = match fault.finding.code {
            Code::IngressNotReady | Code::CertificateNotReady if tree.service.is_some() => {
                Aspect::RoutesReady
            }
            Code::IngressNotReady => Aspect::IngressReady,
            Code::CertificateNotReady => Aspect::CertificateProvisioned,
            _ => Aspect::Ready,
        };
        // A wait that has ended is False. What Knative itself reports as False stands.
        if set.get(aspect.clone()).is_none_or(|mark| mark.status != Status::False) {
            set.mark(
                aspect,
                Status::False,
                fault.finding.surface.0.clone(),
                &fault.finding.surface.1,
                None,
            );
        }
    }
    Some(set)
}
