//! What the report of an InferenceService words in its own way.

use super::{ConditionView, RevisionReport, ServiceReport, State, Views, find, views};
use crate::model::{ConditionType, Detail, InferenceService, Reason, Status};
use crate::rules::Judgement;

/// The summary of the deciding `component`, with how a canary shares the traffic.
pub fn summary(
    mut summary: String,
    component: &Judgement<'_, '_>,
    revisions: &[RevisionReport],
    has_others: bool,
) -> String {
    let shares = revisions.iter().filter(|revision| (1..100).contains(&revision.traffic_percent));
    let shares: Vec<_> =
        shares.map(|it| format!("{}% to {}", it.traffic_percent, it.name)).collect();
    if !shares.is_empty() && !component.decision.state.is_broken() {
        summary += &format!("; the traffic goes {}", shares.join(" and "));
    }
    match component.facts().scope.service.part_of {
        Some(membership) if has_others => format!("{}: {summary}", membership.noun()),
        _ => summary,
    }
}

/// The InferenceService's own conditions, given a report that has those of its deciding component.
pub fn conditions(report: &ServiceReport, object: &InferenceService) -> Views {
    // A log alone shows no status.
    if !object.metadata.shows(Detail::Present) {
        return Views::default();
    }
    let should_surface = to_surface(report).into_iter().collect();
    Views { should_surface, ..views::views(Some(&object.status.conditions), None, None) }
}

/// The `Ready` that the InferenceService should have.
fn to_surface(report: &ServiceReport) -> Option<ConditionView> {
    let status = if report.state.is_broken() { Status::False } else { Status::Unknown };
    let carried = find(&report.conditions.should_surface, &ConditionType::Ready);
    match (report.to_surface(), &report.cause) {
        (Some(condition), _) => {
            Some(ready(condition.status, &condition.reason, &condition.message))
        }
        (None, Some(finding)) if carried.is_none() || report.state != State::Progressing => {
            finding.surface.as_ref().map(|(reason, message)| ready(status, reason, message))
        }
        _ => carried.cloned(),
    }
}

fn ready(status: Status, reason: &Reason, message: &str) -> ConditionView {
    ConditionView {
        type_: ConditionType::Ready,
        status,
        reason: reason.clone(),
        message: message.into(),
        trace: None,
    }
}
