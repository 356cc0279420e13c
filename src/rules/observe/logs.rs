//! What logs, the refusals of a manifest and other reported errors show of a service.

use crate::messages::knative::{CONTROLLER_ERRORS, ControllerError};
use crate::messages::platform_log::LogTopic;
use crate::model::{Component, Condition, Detail, LogEntry};
use crate::rules::cause::{
    apply_rejected, container_crashed, container_start_failed, ingress_not_ready, model_not_loaded,
    network_blocked, not_reconciled, platform_down, probe_failed, reported_failure,
    requests_failing,
};
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::health::{Doubt, Health};
use crate::rules::finding::link::Link;
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::ServiceScope;
use crate::rules::signs::recurring;

pub fn refusals(facts: &Facts<'_>) -> Vec<Observation> {
    let refusals =
        facts.scope.service.log_entries.iter().filter(|log_entry| log_entry.refuses.is_some());
    refusals
        .map(|log_entry| apply_rejected::finding(&facts.scope, log_entry).with_impact(Impact::Part))
        .collect()
}

/// A right that Knative's controller lacks, for a service that waits for a change.
pub fn controller(facts: &Facts<'_>) -> Vec<Observation> {
    let forbidden = facts.controller_error.filter(|(_, row)| row.meaning == LogTopic::Forbidden);
    let finding =
        forbidden.map(|(log_entry, row)| not_reconciled::by_log(&facts.scope, log_entry, row));
    finding.map(|finding| finding.with_impact(Impact::Part)).into_iter().collect()
}

/// An error that keeps the autoscaler from scaling a revision.
pub fn autoscaler(facts: &Facts<'_>) -> Vec<Observation> {
    let routed = facts.backends().filter(|(_, revision)| revision.share.is_routed());
    routed
        .filter_map(|(backend, revision)| Some(of_autoscaler(facts, revision)?.of(backend)))
        .collect()
}

fn of_autoscaler(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> Option<Observation> {
    let scope = &revision.scope;
    let error = recurring::of_revision(scope, Component::Autoscaler)?;
    let pods = &scope.tree.pods;
    let changes =
        scope.tree.autoscaler.iter().flat_map(|autoscaler| autoscaler.status.conditions.iter());
    let mut progress =
        changes.map(Condition::since).chain(pods.iter().map(|pod| pod.metadata.created()));
    if progress.any(|time| time > error.last) {
        return None;
    }
    let cannot_scale = CONTROLLER_ERRORS.meaning(error.text) == Some(ControllerError::CannotScale);
    let has_no_pod = !pods.iter().any(|pod| pod.is_live()) && revision.sleeps();
    let is_fault = has_no_pod && (cannot_scale || facts.requests.all.counts.lost > 0);
    let impact = if is_fault { Impact::Everything } else { Impact::Nothing };
    Some(not_reconciled::of_autoscaler(scope, &error).with_impact(impact))
}

/// What a component of the platform says in its own log is wrong with it.
pub fn own(facts: &Facts<'_>) -> Vec<Observation> {
    let tree = facts.scope.service;
    let logged = facts.platform.workload(tree).and_then(|workload| {
        let outage = workload.outage.as_ref().filter(|outage| outage.is_logged)?;
        let finding = platform_down::finding(workload, "")?;
        Some(Problem { link: Link::Pod, ..finding.with_headline(&outage.why) })
    });
    let impact = if tree.has_status() { Impact::Everything } else { Impact::Part };
    logged.map(|finding| finding.with_impact(impact)).into_iter().collect()
}

/// Errors that no table knows. Whole objects would show their effect, but describe text and tables
/// may not.
pub fn error_lines(facts: &Facts<'_>) -> Vec<Observation> {
    let tree = facts.scope.service;
    let Some(finding) = reported_failure::of_error_lines(&facts.scope) else { return Vec::new() };
    let impact = if tree.shows(Detail::EveryField) { Impact::Nothing } else { Impact::Part };
    let finding = Problem { health: Health::Unclear(Doubt::UnknownError), ..finding };
    vec![Observation { link: None, ..finding.with_impact(impact) }]
}

pub fn alone(facts: &Facts<'_>) -> Vec<Observation> {
    likely_cause(&facts.scope).into_iter().collect()
}

/// The likely cause of a service of which there is nothing but lines of a log.
fn likely_cause(scope: &ServiceScope<'_>) -> Option<Observation> {
    let service = scope.service;
    if service.metas().any(|meta| meta.shows(Detail::Present)) || !service.requests.is_empty() {
        return None;
    }
    let finding = of_program(scope).or_else(|| of_platform(scope))?;
    Some(
        finding
            .likely()
            .note("a log alone does not show whether that still holds")
            .with_impact(Impact::Part),
    )
}

fn of_program(scope: &ServiceScope<'_>) -> Option<Problem> {
    let output = scope.service.all_log_entries().find(|log_entry| log_entry.is_program_output)?;
    Some(
        container_start_failed::by_log(scope, output)
            .or_else(|| model_not_loaded::by_log(scope, output))
            .unwrap_or_else(|| container_crashed::by_log(scope, output)),
    )
}

fn of_platform(scope: &ServiceScope<'_>) -> Option<Problem> {
    let lines = scope.service.all_log_entries().filter_map(LogEntry::known);
    let lines = lines.filter(|(log_entry, _)| log_entry.refuses.is_none());
    // Probes fail at every start, so any other line says more.
    let (log_entry, row) = lines.max_by_key(|(log_entry, row)| {
        (
            !matches!(row.meaning, LogTopic::PodUnreachable | LogTopic::Probe),
            log_entry.last(),
            log_entry.metadata.origin.line,
        )
    })?;
    Some(match row.meaning {
        LogTopic::Ingress | LogTopic::GatewayConfig => {
            ingress_not_ready::by_log(scope, log_entry, row)
        }
        LogTopic::Probe => probe_failed::by_log(scope, log_entry, row),
        LogTopic::CannotWork | LogTopic::Forbidden | LogTopic::ReconcileError => {
            not_reconciled::by_log(scope, log_entry, row)
        }
        LogTopic::PodUnreachable | LogTopic::MetricsUnreachable => {
            network_blocked::by_log(scope, log_entry, row)
        }
        LogTopic::Request(_) => requests_failing::by_log(scope, log_entry, row),
    })
}

/// A model server that passes its probe without a model.
pub fn model_server(facts: &Facts<'_>) -> Vec<Observation> {
    let in_use = facts.backends().filter(|(_, revision)| revision.share.matters);
    in_use
        .filter_map(|(backend, revision)| {
            Some(model_not_loaded::find(&revision.scope)?.of(backend))
        })
        .collect()
}
