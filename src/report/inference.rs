//! Adds to the report of an InferenceService what only its components have: revisions and pods.

use std::sync::Arc;

use super::{ConditionView, Options, ServiceReport, State, Views, find, service, views};
use crate::model::{ConditionType, Detail, InferenceService, Kind, REPEATED, Reason, Status};
use crate::rules::{Evidence, Finding, Judgement, Observed};

pub fn with_components(
    whole: ServiceReport,
    object: &InferenceService,
    observed: &Observed<'_>,
    judgement: &Judgement<'_, '_>,
    options: &Options,
) -> ServiceReport {
    let (decisive, parts) = of_components(observed, judgement, options);
    let mut report = match decisive {
        Some(mut report) => {
            let is_cause = |finding: &&Arc<Finding>| whole.cause.as_ref() == Some(finding);
            report
                .findings
                .extend(whole.findings.iter().filter(|finding| !is_cause(finding)).cloned());
            report
        }
        None => {
            let first = parts.first().unwrap_or(&whole);
            ServiceReport {
                knative_versions: first.knative_versions.clone(),
                release: first.release.clone(),
                ..whole.clone()
            }
        }
    };
    let should_surface = to_surface(&report).into_iter().collect();
    for other in parts {
        report.findings.extend(other.findings);
        report.revisions.extend(other.revisions);
        report.requests = report.requests.or(other.requests);
        if report.request_lines.is_empty() {
            report.request_lines = other.request_lines;
        }
    }
    report.findings.sort_by_key(|finding| finding.severity);
    let caveat = object.metadata.form.caveat().map(String::from);
    report.notes.extend(caveat.filter(|it| !report.notes.contains(it)));
    // A log alone shows no status.
    let conditions = if object.metadata.shows(Detail::Present) {
        Views { should_surface, ..views::views(Some(&object.status.conditions), None, None) }
    } else {
        Views::default()
    };
    ServiceReport {
        name: whole.name,
        kind: Kind::InferenceService,
        top: Some(Kind::InferenceService),
        part_of: None,
        is_covered: false,
        request_hints: if whole.state == State::Healthy {
            report.request_hints
        } else {
            Vec::new()
        },
        state: whole.state,
        unchecked: whole.unchecked,
        unread: whole.unread,
        path: whole.path,
        hold: whole.hold,
        holds: whole.holds,
        conditions,
        ..report
    }
}

/// The report of the component that decides the state, which supplies the cause, and the reports of
/// the others, which add their findings.
fn of_components(
    observed: &Observed<'_>,
    judgement: &Judgement<'_, '_>,
    options: &Options,
) -> (Option<ServiceReport>, Vec<ServiceReport>) {
    let deciding = judgement.decision.basis.and_then(|entry| entry.component_index());
    let (mut decisive, mut others) = (None, Vec::new());
    for (index, facts) in observed.components.iter().enumerate() {
        let own = judgement.of_component(index, facts);
        if deciding == Some(index) {
            decisive = Some((of_component(&own, options), facts.scope.service.part_of));
        } else if !own.selection.is_irrelevant() {
            others.push(of_component(&own, options));
        }
    }
    let Some((mut report, membership)) = decisive else { return (None, others) };
    report.summary += &split(&report);
    if let Some(membership) = membership
        && !others.is_empty()
    {
        report.summary = format!("{}: {}", membership.noun(), report.summary);
    }
    (Some(report), others)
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

/// The report of one component. Evidence from a ksvc that is known only from the InferenceService's
/// status points at that status.
fn of_component(judgement: &Judgement<'_, '_>, options: &Options) -> ServiceReport {
    let (tree, mut report) = (judgement.facts().scope.service, service::report(judgement, options));
    let own = tree.part_of.and_then(|membership| Some((membership.object?, membership.part)));
    if !tree.has_stand_in() {
        return report;
    }
    let Some((object, part)) = own else { return report };
    let stand_in = object.stand_in(part).metadata.reference();
    let findings = report.findings.iter_mut().chain(&mut report.cause).map(Arc::make_mut);
    for evidence in findings
        .flat_map(|finding| &mut finding.evidence)
        .filter(|evidence| evidence.object == stand_in)
    {
        let type_ = REPEATED.iter().find(|type_| evidence.field.ends_with(&format!("[{type_}]")));
        match type_.and_then(|type_| object.status.conditions.get(part.condition(type_))) {
            Some(own) => {
                *evidence = Evidence {
                    gist: evidence.gist.take(),
                    ..Evidence::condition(&object.metadata, own)
                }
            }
            None => evidence.object = object.metadata.reference(),
        }
    }
    report
}

/// How a canary shares the traffic.
fn split(report: &ServiceReport) -> String {
    let shares = report.revisions.iter().filter(|revision| {
        (1..100).contains(&revision.traffic_percent) && !report.state.is_broken()
    });
    let shares: Vec<_> = shares
        .map(|revision| format!("{}% to {}", revision.traffic_percent, revision.name))
        .collect();
    if shares.is_empty() {
        String::new()
    } else {
        format!("; the traffic goes {}", shares.join(" and "))
    }
}
