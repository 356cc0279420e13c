//! What the conditions of an LLMInferenceService say. Its workloads are observed like any others.

use crate::model::{Condition, ConditionType, Plain, Reason, Status};
use crate::rules::Code;
use crate::rules::facts::Facts;
use crate::rules::finding::{Evidence, Finding, labelled};
use crate::rules::link::Link;
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{PATIENCE, ServiceScope};
use crate::rules::shows::{Proof, Shows};

pub fn conditions(facts: &Facts<'_>) -> Vec<Observation> {
    let Some(service) = facts.scope.service.llm_service else { return Vec::new() };
    let conditions = &service.status.conditions;
    if conditions.is(ConditionType::Ready, Status::True) {
        return vec![Observation::new(None, Shows::Proof(Proof::ReportedReady))];
    }
    // `Ready` only sums up the other conditions, whose messages say more.
    let unmet = conditions.iter().filter(|condition| condition.status != Status::True);
    let decisive = unmet.max_by_key(|condition| {
        (
            condition.status == Status::False,
            !condition.message.is_empty(),
            condition.type_ != ConditionType::Ready,
        )
    });
    let finding = not_ready(&facts.scope, service, decisive);
    let is_reported = decisive.is_some_and(|condition| {
        condition.status == Status::False && condition.reason != Reason::MinimumReplicasUnavailable
    });
    if is_reported {
        return vec![Observation {
            finding: Some(finding),
            ..Observation::new(None, Shows::ReportedFalse)
        }];
    }
    // A normal start is False too. A workload that fails or starts has a finding of its own.
    if facts.revisions.iter().any(|workload| workload.fault.is_some() || workload.is_starting()) {
        return Vec::new();
    }
    let start = decisive.and_then(Condition::since).or(service.metadata.created());
    vec![
        finding
            .until(start.map(|time| time.plus(PATIENCE)), &facts.scope)
            .with_impact(Impact::Part),
    ]
}

fn not_ready(scope: &ServiceScope<'_>, service: &Plain, condition: Option<&Condition>) -> Finding {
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
    let finding = Finding::new(
        Code::ReportedFailure,
        headline,
        format!("KServe reports that {} is not ready", meta.name),
    );
    Finding { link: Link::Route, ..finding }
        .evidence([evidence])
        .help_with("see its other conditions and its Events", describe)
}
