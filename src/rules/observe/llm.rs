//! What the conditions of an LLMInferenceService say. Its workloads are observed like any others.

use crate::model::{Condition, ConditionType, Plain, Reason, Status};
use crate::rules::Code;
use crate::rules::facts::Facts;
use crate::rules::finding::health::{Health, Proof};
use crate::rules::finding::link::Link;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{PATIENCE, ServiceScope};

pub fn conditions(facts: &Facts<'_>) -> Vec<Observation> {
    let Some(service) = facts.scope.service.llm_service() else { return Vec::new() };
    if service.status.conditions.is(ConditionType::Ready, Status::True) {
        return vec![Observation::new(None, Health::Proof(Proof::ReportedReady))];
    }
    let failure = decisive(service).filter(|condition| is_failure(condition));
    let finding = failure.map(|condition| not_ready(&facts.scope, service, Some(condition)));
    finding.map(|finding| finding.reported_false(None)).into_iter().collect()
}

/// Observes a service that is not ready, and reports no failure.
pub fn stall(facts: &Facts<'_>) -> Vec<Observation> {
    let Some(service) = facts.scope.service.llm_service() else { return Vec::new() };
    let condition = decisive(service);
    if service.status.conditions.is(ConditionType::Ready, Status::True)
        || condition.is_some_and(is_failure)
    {
        return Vec::new();
    }
    let start = condition.and_then(Condition::since).or(service.metadata.created());
    let finding = not_ready(&facts.scope, service, condition);
    vec![finding.until(start.map(|it| it.plus(PATIENCE)), &facts.scope).with_impact(Impact::Part)]
}

/// `Ready` only sums up the other conditions, whose messages say more.
fn decisive(service: &Plain) -> Option<&Condition> {
    let unmet = service.status.conditions.iter().filter(|it| it.status != Status::True);
    unmet.max_by_key(|it| {
        (it.status == Status::False, !it.message.is_empty(), it.type_ != ConditionType::Ready)
    })
}

/// A normal start is False too.
fn is_failure(condition: &Condition) -> bool {
    condition.status == Status::False && condition.reason != Reason::MinimumReplicasUnavailable
}

fn not_ready(scope: &ServiceScope<'_>, service: &Plain, condition: Option<&Condition>) -> Problem {
    let meta = &service.metadata;
    let (headline, evidence) = match condition {
        Some(condition) => (
            labelled(
                &format!("KServe reports {}={}", condition.type_, condition.status),
                &condition.message,
            ),
            Evidence::condition(meta, condition),
        ),
        None => (
            "KServe has not processed it".into(),
            Evidence::field(meta, "status", "it has no status"),
        ),
    };
    let describe = scope.kubectl().command("describe llmisvc {}", &[&meta.name]);
    let finding = Problem::new(
        Code::ReportedFailure,
        headline,
        format!("KServe reports that {} is not ready", meta.name),
    );
    Problem { link: Link::Route, ..finding }
        .evidence([evidence])
        .help_with("see its other conditions and its Events", describe)
}
