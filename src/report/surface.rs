//! The status that should have surfaced: Knative's own conditions, set from all the evidence.

use crate::knative::{ConditionSet, propagate};
use crate::model::{ConditionType, Conditions, Kind, Reason, Status};
use crate::rules::{Facts, Health, Judgement, RevisionFacts};

const PARTS: [ConditionType; 2] =
    [ConditionType::ContainerHealthy, ConditionType::ResourcesAvailable];

pub fn of_revisions(facts: &Facts<'_>) -> Vec<Option<ConditionSet>> {
    facts.revisions.iter().map(of_revision).collect()
}

/// The conditions that a revision should have. There are none if nothing is known of it.
fn of_revision(revision: &RevisionFacts<'_>) -> Option<ConditionSet> {
    let scope = &revision.scope;
    let mut set =
        ConditionSet::stored(Kind::Revision, scope.conditions().unwrap_or(&Conditions::default()));
    let fault = revision.fault.as_ref();

    // Knative sends no request to a revision before its autoscaler has seen the initial scale.
    let is_held_back = !scope.reports(Status::True)
        && (scope.reached_initial_scale() == Some(false)
            || fault.is_some_and(|finding| finding.code.rule().holds_back_routing));
    let can_serve = match revision.health {
        Health::Unseen => return None,
        Health::Sound if scope.tree.revision.is_none() => return None,
        Health::Sound => true,
        Health::Proof(_) => !is_held_back,
        _ => false,
    };
    if can_serve || revision.has_stale_status() {
        PARTS.into_iter().for_each(|type_| set.mark(type_, Status::True, Reason::Unset, "", None));
        return Some(set);
    }
    // What Knative has stored as False is either this fault or one that is over.
    for type_ in PARTS {
        if set.get(type_.clone()).is_none_or(|mark| mark.status == Status::False) {
            set.mark(type_, Status::Unknown, Reason::Deploying, "", None);
        }
    }
    match fault.and_then(|finding| Some((finding, finding.surface.as_ref()?))) {
        Some((fault, (reason, message))) if !fault.is_waiting() => {
            let type_ = fault.code.rule().surfaces_on.clone();
            set.mark(type_, Status::False, reason.clone(), message, None)
        }
        Some((_, (_, message))) => set.mark(
            ConditionType::ResourcesAvailable,
            Status::Unknown,
            Reason::Deploying,
            message,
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
    judgement: &Judgement<'_, '_>,
    revisions: &[Option<ConditionSet>],
) -> Option<ConditionSet> {
    let (facts, decision) = (judgement.facts(), judgement.decision);
    let tree = facts.scope.service;
    let by_name: foldhash::HashMap<_, _> =
        facts.revisions.iter().map(|revision| revision.name()).zip(revisions).collect();
    let known: Vec<_> =
        tree.revisions.iter().map(|revision| (*by_name.get(revision.name)?).clone()).collect();
    let mut set = propagate(tree, &known)?;
    let faults =
        judgement.entries.iter().copied().filter(|entry| entry.counts() && entry.is_fault());
    let basis = if decision.state.is_broken() { decision.basis } else { None };
    let above = faults.chain(basis);
    let above = above.filter(|entry| entry.backend.is_none() || entry.source.is_about_requests());
    for fault in above.filter_map(|entry| entry.observation.finding.as_ref()) {
        let surface = if fault.code.is_about_status() { None } else { fault.surface.as_ref() };
        let Some((reason, message)) = surface else {
            continue;
        };
        let type_ = match fault.code.rule().surfaces_on.clone() {
            own if PARTS.contains(&own) => ConditionType::Ready,
            _ if tree.service.is_some() => ConditionType::RoutesReady,
            own => own,
        };
        // A wait that has run out is False. What Knative itself reports as False stays.
        if set.get(type_.clone()).is_none_or(|mark| mark.status != Status::False) {
            set.mark(type_, Status::False, reason.clone(), message, None);
        }
    }
    Some(set)
}
