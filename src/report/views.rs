//! The three views of a status, as the report holds them.

use super::changes::Baselines;
use super::{ConditionView, ReachabilityViews, RevisionReport, TraceView, Views, chain};
use crate::knative::{ConditionSet, RevisionReplay};
use crate::model::{Conditions, Reachability};
use crate::rules::{Judgement, RevisionFacts, State};

pub fn of_revision(
    judgement: &Judgement<'_, '_>,
    revision: &RevisionFacts<'_>,
    state: State,
    replay: Option<&RevisionReplay>,
    surface: Option<&ConditionSet>,
    baselines: &Baselines<'_, '_>,
) -> RevisionReport {
    let compared = baselines
        .compare(revision)
        .and_then(|(good, changes)| Some((good.name().into(), changes?)));
    let (compared_with, changes) = compared.unzip();
    let scope = &revision.scope;
    let if_set = |it: &Reachability| Some(it.clone()).filter(|it| *it != Reachability::Unset);
    RevisionReport {
        name: scope.tree.name.into(),
        state,
        traffic_percent: revision.share.percent,
        conditions: views(scope.conditions(), replay.map(|replay| &replay.conditions), surface),
        reachability: ReachabilityViews {
            reported: scope
                .tree
                .autoscaler
                .and_then(|autoscaler| if_set(&autoscaler.spec.reachability)),
            replayed: replay.and_then(|replay| if_set(&replay.reachability)),
        },
        compared_with,
        changes: changes.unwrap_or_default(),
        matters: judgement.selection.includes(revision),
        chain: chain::of_revision(scope.tree),
    }
}

pub fn views(
    reported: Option<&Conditions>,
    replayed: Option<&ConditionSet>,
    surface: Option<&ConditionSet>,
) -> Views {
    let view = |set: &ConditionSet, is_traced: bool| {
        let views = set.marks().iter().map(|mark| ConditionView {
            type_: mark.type_.clone(),
            status: mark.status,
            reason: mark.reason.clone(),
            message: mark.message.clone(),
            trace: match &mark.trace {
                Some(trace) if is_traced => {
                    Some(TraceView { rule: trace.rule, field: trace.field.clone() })
                }
                _ => None,
            },
        });
        views.collect::<Vec<_>>()
    };
    let reported =
        reported.map_or(&[][..], |conditions| conditions).iter().map(|condition| ConditionView {
            type_: condition.type_.clone(),
            status: condition.status,
            reason: condition.reason.clone(),
            message: condition.message.clone(),
            trace: None,
        });
    Views {
        reported: reported.collect(),
        replayed: replayed.map(|set| view(set, true)),
        should_surface: surface.map(|set| view(set, false)).unwrap_or_default(),
    }
}
