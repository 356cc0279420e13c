//! The report of an InferenceService, out of those of its components.

use std::sync::Arc;

use super::service::{self, Analysis, unchecked};
use super::{ConditionView, ServiceReport, State, Views, find, rollout, views};
use crate::graph::{InferenceTree, ServiceTree};
use crate::knative::Versions;
use crate::model::*;
use crate::rules::{Evidence, Observed, decide, observe_inference_service, worst_of};

pub fn diagnose(
    analysis: &Analysis<'_>,
    tree: &ServiceTree<'_>,
    own: &InferenceTree<'_>,
) -> ServiceReport {
    let (object, options, no_versions) = (own.object, analysis.options, Versions::default());
    let chosen = own.parts.iter().filter(|it| options.selects_revision(it));
    let chosen: Vec<_> = chosen.map(|it| (it, analysis.versions(it))).collect();
    let components: Vec<_> =
        chosen.iter().map(|(it, versions)| analysis.observe(it, versions)).collect();
    let observed =
        observe_inference_service(analysis.scope.service(tree, &no_versions), own, &components);
    let decision = decide(&observed.observations);
    let whole = service::report(&observed, options);

    // The component that settles the state tells the story, and the others add to it.
    let mut parts: Vec<_> = components.iter().map(|it| of_component(it, analysis)).collect();
    let telling =
        decision.basis.and_then(|it| it.backend).map(|it| it.index).filter(|at| *at < parts.len());
    let mut report = match telling {
        Some(at) => {
            let mut report = parts.remove(at);
            let part = components[at].scope.service.part_of.filter(|_| !parts.is_empty());
            let lead = part.map(|it| format!("{}: ", it.part.name())).unwrap_or_default();
            report.summary = format!("{lead}{}{}", report.summary, split(&report));
            report
        }
        None => {
            let first = parts.first().unwrap_or(&whole);
            ServiceReport {
                findings: whole.cause.iter().cloned().collect(),
                knative_versions: first.knative_versions.clone(),
                release: first.release.clone(),
                pending: None,
                ..whole.clone()
            }
        }
    };
    let should_surface = to_surface(&report).into_iter().collect();
    for other in parts {
        report.findings.extend(other.findings);
        report.revisions.extend(other.revisions);
        report.path.extend(other.path);
        report.pending = report.pending.or(other.pending);
    }
    report.findings.sort_by_key(|it| it.severity);
    let caveat = object.metadata.form.caveat().map(String::from);
    report.notes.extend(caveat.filter(|it| !report.notes.contains(it)));
    let path = worst_of(report.path.iter().chain(&whole.path).copied());
    // A log alone shows no status.
    let conditions = match object.metadata.shows(Detail::Present) {
        true => {
            Views { should_surface, ..views::views(Some(&object.status.conditions), None, None) }
        }
        false => Views::default(),
    };
    ServiceReport {
        name: tree.name.into(),
        kind: Kind::InferenceService,
        top: Some(Kind::InferenceService),
        part_of: None,
        is_covered: false,
        state: decision.state,
        unchecked: unchecked(&path),
        path,
        pending: options
            .is_gate
            .then(|| rollout::of_inference_service(own))
            .flatten()
            .or(report.pending.take()),
        conditions,
        ..report
    }
}

/// The `Ready` that the InferenceService should have.
fn to_surface(report: &ServiceReport) -> Option<ConditionView> {
    let status = if report.state.is_broken() { Status::False } else { Status::Unknown };
    let carried = find(&report.conditions.should_surface, &ConditionType::Ready);
    match (report.to_surface(), &report.cause) {
        (Some(it), _) => Some(ready(it.status, &it.reason, &it.message)),
        (None, Some(it)) if carried.is_none() || report.state != State::Progressing => {
            Some(ready(status, &it.surface.0, &it.surface.1))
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

/// Evidence from a ksvc that only the InferenceService's status tells of points at that status.
fn of_component(observed: &Observed<'_>, analysis: &Analysis<'_>) -> ServiceReport {
    let (tree, mut report) = (observed.scope.service, service::report(observed, analysis.options));
    let own = tree.part_of.and_then(|it| Some((it.object?, it.part)));
    let Some((object, part)) = own.filter(|_| tree.has_stand_in()) else { return report };
    let stand_in = object.stand_in(part).metadata.reference();
    let findings = report.findings.iter_mut().chain(&mut report.cause).map(Arc::make_mut);
    for evidence in findings.flat_map(|it| &mut it.evidence).filter(|it| it.object == stand_in) {
        let type_ = REPEATED.iter().find(|it| evidence.field.ends_with(&format!("[{it}]")));
        match type_.and_then(|it| object.status.conditions.get(part.condition(it))) {
            Some(it) => {
                *evidence = Evidence {
                    gist: evidence.gist.take(),
                    ..Evidence::condition(&object.metadata, it)
                }
            }
            None => evidence.object = object.metadata.reference(),
        }
    }
    report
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
