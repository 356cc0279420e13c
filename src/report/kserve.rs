//! The report of an InferenceService, out of those of its components.

use std::sync::Arc;

use super::{ConditionView, ServiceReport, State, Surroundings, Views, diagnose, rollout, views};
use crate::graph::{InferenceTree, ServiceTree};
use crate::knative::Versions;
use crate::model::*;
use crate::rules::{Finding, Reach, RouteFault, Severity, kserve};

pub fn diagnose_parent(
    around: &Surroundings<'_>,
    tree: &ServiceTree<'_>,
    parent: &InferenceTree<'_>,
) -> ServiceReport {
    let versions = Versions::default();
    let scope = around.scope(tree, &versions);
    let chosen = parent.parts.iter().filter(|it| around.options.selects_revision(it));
    let mut parts: Vec<_> =
        chosen.filter_map(|it| Some((it.inference?.part, of_part(around, it)))).collect();
    let states: Vec<_> = parts.iter().map(|(part, it)| (*part, it.state)).collect();
    for (part, report) in &mut parts {
        // No prediction goes through the explainer, or needs each Deployment of a component.
        let has_twin = states.iter().any(|(other, state)| {
            other == part && matches!(state, State::Healthy | State::Degraded)
        });
        if report.state == State::Failed && (*part == Part::Explainer || has_twin) {
            report.state = State::Degraded;
        }
    }
    parts.sort_by_key(|(part, it)| (it.state, *part));
    let serves = states.iter().any(|(part, state)| {
        *part == Part::Predictor && matches!(state, State::Healthy | State::Degraded)
    }) && parts.iter().all(|(_, it)| it.state != State::Failed);
    let mut report = merged(tree, parent.object, parts);
    let meta = &parent.object.metadata;
    let is_manifest = meta.uid.is_empty()
        && !meta.form.is_text()
        && parent.object.status.conditions.is_empty()
        && parent.parts.is_empty();
    let fault = kserve::own_fault(&scope, parent);
    if meta.is_deleting() || (is_manifest && fault.is_none()) {
        let why = if is_manifest {
            "this is a manifest with no status, not a dump from a cluster"
        } else {
            "it is being deleted"
        };
        (report.state, report.summary, report.cause) = (State::Unknown, why.into(), None);
    } else if let Some(RouteFault { finding, reach }) = fault
        .or_else(|| kserve::unsettled(&scope, parent).filter(|_| report.state == State::Healthy))
    {
        let predictor = &parent.object.stand_in(Part::Predictor).status;
        let has_served =
            parent.parts.is_empty() && !predictor.latest_ready_revision_name.is_empty();
        blame(&mut report, finding, reach == Reach::Part && (serves || has_served));
    }
    report.pending = report.pending.take().or_else(|| rollout::of_inference_service(parent));
    report
}

/// Makes `finding` the cause.
fn blame(report: &mut ServiceReport, mut finding: Finding, serves: bool) {
    report.state = match (finding.is_waiting(), serves) {
        (true, _) => State::Progressing,
        (false, true) => State::Degraded,
        (false, false) => State::Failed,
    };
    let status = if report.state.is_broken() { Status::False } else { Status::Unknown };
    if report.state.is_broken() {
        finding.severity = Severity::Error;
    }
    report.conditions.should_surface = vec![ready(status, &finding.surface.0, &finding.surface.1)];
    report.summary = finding.headline.clone();
    report.depends_on_time = finding.course != crate::rules::Course::Definite;
    let finding = Arc::new(finding);
    report.cause = Some(finding.clone());
    report.findings.insert(0, finding);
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

fn of_part(around: &Surroundings<'_>, tree: &ServiceTree<'_>) -> ServiceReport {
    let Some((object, part)) = tree.inference.and_then(|it| Some((it.object?, it.part))) else {
        return diagnose(around, tree);
    };
    if tree.all_metas().next().is_none() {
        let mut report = unchecked(tree);
        if let Some(finding) = kserve::of_bare_part(&around.scope(tree, &Versions::default())) {
            blame(
                &mut report,
                finding,
                object.stand_in(part).status.conditions.is(ConditionType::Ready, Status::True),
            );
        }
        return report;
    }
    let mut report = diagnose(around, tree);
    let stand_in = Some(object.stand_in(part).metadata.reference()).filter(|_| tree.has_stand_in());
    let findings = report.findings.iter_mut().chain(&mut report.cause).map(Arc::make_mut);
    let evidence = findings.flat_map(|it| &mut it.evidence);
    for evidence in evidence.filter(|it| Some(&it.object) == stand_in.as_ref()) {
        let own = REPEATED.iter().find(|it| evidence.field.ends_with(&format!("[{it}]")));
        let own = own.and_then(|it| object.status.conditions.get(part.condition(it)));
        match own {
            Some(it) => {
                *evidence = crate::rules::Evidence {
                    gist: evidence.gist.take(),
                    ..crate::rules::Evidence::condition(&object.metadata, it)
                }
            }
            None => evidence.object = object.metadata.reference(),
        }
    }
    report
}

/// The report of what only KServe's status vouches for.
fn unchecked(tree: &ServiceTree<'_>) -> ServiceReport {
    ServiceReport::new(
        tree,
        Kind::InferenceService,
        State::Healthy,
        "KServe reports it ready, and the dump has no pods to check".into(),
    )
}

/// The report of the worst component, which comes first, with what the others add.
fn merged(
    tree: &ServiceTree<'_>,
    object: &InferenceService,
    parts: Vec<(Part, ServiceReport)>,
) -> ServiceReport {
    let (is_alone, mut parts) = (parts.len() < 2, parts.into_iter());
    let (part, mut report) = parts.next().unwrap_or_else(|| (Part::Predictor, unchecked(tree)));
    let surface = match (report.to_surface(), &report.cause) {
        (Some(it), _) => Some(ready(it.status, &it.reason, &it.message)),
        (None, Some(it)) if report.state.is_broken() => {
            Some(ready(Status::False, &it.surface.0, &it.surface.1))
        }
        _ => super::find(&report.conditions.should_surface, &ConditionType::Ready).cloned(),
    };
    report.summary += &split(&report);
    if !is_alone {
        report.summary = format!("{}: {}", part.name(), report.summary);
    }
    for (_, other) in parts {
        report.findings.extend(other.findings);
        report.revisions.extend(other.revisions);
        report.pending = report.pending.or(other.pending);
        report.unchecked.extend(other.unchecked);
    }
    report.findings.sort_by_key(|it| it.severity);
    report.unchecked.sort();
    report.unchecked.dedup();
    let caveat = object.metadata.form.caveat().map(String::from);
    report.notes.extend(caveat.filter(|it| !report.notes.contains(it)));
    ServiceReport {
        name: tree.name.into(),
        kind: Kind::InferenceService,
        top: Some(Kind::InferenceService),
        part_of: None,
        is_covered: false,
        conditions: Views {
            should_surface: surface.into_iter().collect(),
            ..views::views(Some(&object.status.conditions), None, None)
        },
        ..report
    }
}

/// How a canary shares the traffic.
fn split(report: &ServiceReport) -> String {
    let shares = report
        .revisions
        .iter()
        .filter(|it| (1..100).contains(&it.traffic_percent) && !report.state.is_broken());
    let shares: Vec<_> =
        shares.map(|it| format!("{}% to {}", it.traffic_percent, it.name)).collect();
    if shares.is_empty() {
        String::new()
    } else {
        format!("; the traffic goes {}", shares.join(" and "))
    }
}
