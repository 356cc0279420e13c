//! The error that a component of Knative keeps running into, whether or not kdiag knows it.

use crate::graph::ServiceTree;
use crate::messages::platform_log::LogTopic;
use crate::model::{Component, Event, Kind, LogEntry, Reason, Seconds, Time};
use crate::rules::finding::{Evidence, Problem};
use crate::rules::scope::{RevisionScope, ServiceScope};

/// An error that has come this often is no passing race.
const FEWEST_REPEATS: u32 = 3;
/// A controller doubles the pause between two attempts, up to this.
const LONGEST_PAUSE: Seconds = Seconds(1000);
const SHORTEST_MEMORY: Seconds = Seconds(60);

pub struct RecurringError<'a> {
    pub text: &'a str,
    pub evidence: Evidence,
    first: Option<Time>,
    pub last: Option<Time>,
}

impl RecurringError<'_> {
    /// The innermost cause of the error, for a headline.
    pub fn gist(&self) -> String {
        let causes: Vec<_> = self.text.split(": ").collect();
        let root = causes[causes.len().saturating_sub(2)..].join(": ");
        textwrap::wrap(&root, 240).first().map(|line| line.to_string()).unwrap_or_default()
    }

    /// False if the next attempt is overdue, so that it must have succeeded.
    fn is_current(&self, now: Option<Time>) -> bool {
        let Some((first, last)) = self.first.zip(self.last) else { return true };
        now <= Some(last.plus(last.since(first).clamp(SHORTEST_MEMORY, LONGEST_PAUSE)))
    }
}

/// Puts the error that `component` keeps running into first in the evidence, if there is one.
pub fn quote(scope: &ServiceScope<'_>, component: Component, mut finding: Problem) -> Problem {
    let Some(error) = of_service(scope, component) else { return finding };
    finding.evidence.retain(|evidence| !evidence.value.ends_with(error.text));
    let note = format!("the {} keeps failing with: {}", component.noun(), error.gist());
    finding.headline = format!("{}; {note}", finding.headline);
    finding.evidence.insert(0, error.evidence);
    finding
}

/// The newest error that `component` keeps reporting of a service or else of itself.
pub fn of_service<'a>(
    scope: &ServiceScope<'a>,
    component: Component,
) -> Option<RecurringError<'a>> {
    let own_log = || scope.cluster.workloads_of(component).flat_map(ServiceTree::all_log_entries);
    let service = scope.service;
    newest(scope, component, service.all_log_entries(), service.all_events())
        .or_else(|| newest(scope, component, own_log(), std::iter::empty()))
}

/// The newest error that `component` keeps reporting of one revision.
pub fn of_revision<'a>(
    scope: &RevisionScope<'a>,
    component: Component,
) -> Option<RecurringError<'a>> {
    newest(
        scope,
        component,
        scope.tree.log_entries.iter().copied(),
        scope.tree.events.iter().copied(),
    )
}

fn newest<'a>(
    scope: &ServiceScope<'_>,
    component: Component,
    log: impl Iterator<Item = &'a LogEntry>,
    events: impl Iterator<Item = &'a Event>,
) -> Option<RecurringError<'a>> {
    let logged = log.filter(|line| is_logged_by(line, component)).map(|line| RecurringError {
        text: &line.text,
        evidence: Evidence::log_entry(line),
        first: line.first.time(),
        last: line.last(),
    });
    let recorded =
        events.filter(|event| is_recorded_by(event, component)).map(|event| RecurringError {
            text: event.text(),
            evidence: Evidence::event(event),
            first: event.first(),
            last: event.last(),
        });
    recorded
        .chain(logged)
        .filter(|error| error.is_current(scope.now))
        .max_by_key(|error| error.last)
}

fn is_logged_by(line: &LogEntry, component: Component) -> bool {
    // The other known lines are about a pod or a request, and have rules of their own.
    let is_own_trouble = || {
        line.known().is_none_or(|(_, row)| {
            matches!(row.meaning, LogTopic::Forbidden | LogTopic::ReconcileError)
        })
    };
    line.count >= FEWEST_REPEATS
        && Component::of_logger(&line.logger) == Some(component)
        && is_own_trouble()
}

fn is_recorded_by(event: &Event, component: Component) -> bool {
    if event.reason != Reason::InternalError || event.times_seen() < FEWEST_REPEATS {
        return false;
    }
    let is_responsible = match event.subject_kind() {
        Some(Kind::PodAutoscaler) => component == Component::Autoscaler,
        Some(Kind::Ingress) => matches!(component, Component::IngressController(_)),
        _ => component == Component::Controller,
    };
    is_responsible && !event.is_routine_retry()
}
