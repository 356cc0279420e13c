//! The parts of a report, as other programs see them.
//!
//! These are views, so that the types behind them stay free to change.

use crate::model::Status;
use crate::report::{ConditionView, Report, RevisionReport, ServiceReport, State};
use crate::rules::{self, Confidence, Severity};

/// One fault, or one thing that is wrong with the status.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding<'r> {
    /// Such as `image-pull-failed`; `kdiag rules` lists them.
    pub code: &'r str,
    /// `Error` for what makes the service failed or degraded.
    pub severity: Severity,
    /// Whether the dump shows the fault, or only makes it the best explanation.
    pub confidence: Confidence,
    /// The fault in a sentence.
    pub summary: &'r str,
    /// The revision that the finding is about, if any.
    pub revision: Option<&'r str>,
    /// The container that the finding is about, if any.
    pub container: Option<&'r str>,
    /// Facts, the most important first.
    pub notes: &'r [String],
    /// Actions, the most promising first.
    pub help: Vec<Help<'r>>,
    /// The fields that support the finding.
    pub evidence: Vec<Evidence<'r>>,
}

/// Something to do about a [`Finding`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Help<'r> {
    /// What to do.
    pub text: &'r str,
    /// How to do it, ready for a POSIX shell.
    pub command: Option<&'r str>,
}

/// A field in the dump that supports a [`Finding`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evidence<'r> {
    /// `Kind/name`.
    pub object: String,
    /// The path of the field.
    pub field: &'r str,
    /// What the field says.
    pub value: &'r str,
    /// The name of the input.
    pub file: &'r str,
    /// A line inside the object.
    pub line: u32,
}

/// One revision of a service.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Revision<'r> {
    /// Such as `cart-00002`.
    pub name: &'r str,
    /// The state of the revision.
    pub state: State,
    /// The revision's share of the requests.
    pub traffic_percent: u32,
}

/// A condition that a service should report.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition<'r> {
    /// Such as `ConfigurationsReady`.
    pub type_: &'r str,
    /// True where Knative reports a failure that is over; otherwise the condition is False.
    pub is_true: bool,
    /// Such as `RevisionFailed`.
    pub reason: &'r str,
    /// What the user should have been told.
    pub message: &'r str,
}

/// A part of the input that was skipped or repaired.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning<'r> {
    /// The name of the input.
    pub file: &'r str,
    /// The line of the input.
    pub line: u32,
    /// What was wrong.
    pub message: &'r str,
}

impl Report {
    /// The parts of the input that were skipped or repaired.
    pub fn warnings(&self) -> impl Iterator<Item = Warning<'_>> {
        self.warnings.iter().map(|warning| Warning {
            file: &warning.file,
            line: warning.line,
            message: &warning.message,
        })
    }
}

impl ServiceReport {
    /// The finding that explains the state. A healthy service has none.
    pub fn cause(&self) -> Option<Finding<'_>> {
        self.cause.as_deref().map(finding)
    }

    /// All findings, the cause first.
    pub fn findings(&self) -> impl Iterator<Item = Finding<'_>> {
        self.findings.iter().map(|cause| finding(cause))
    }

    /// The revisions, newest first.
    pub fn revisions(&self) -> impl Iterator<Item = Revision<'_>> {
        self.revisions.iter().map(|RevisionReport { name, state, traffic_percent, .. }| Revision {
            name,
            state: *state,
            traffic_percent: *traffic_percent,
        })
    }

    /// The condition that should carry the cause to the user.
    pub fn should_surface(&self) -> Option<Condition<'_>> {
        self.to_surface().map(|ConditionView { type_, status, reason, message, .. }| Condition {
            type_: type_.as_str(),
            is_true: *status == Status::True,
            reason: reason.as_str(),
            message,
        })
    }
}

fn finding(it: &rules::Finding) -> Finding<'_> {
    let help =
        it.help.iter().map(|help| Help { text: &help.text, command: help.command.as_deref() });
    let evidence = it.evidence.iter().map(|evidence| Evidence {
        object: evidence.object.to_string(),
        field: &evidence.field,
        value: &evidence.value,
        file: &evidence.file,
        line: evidence.line,
    });
    Finding {
        code: it.code.as_str(),
        severity: it.severity,
        confidence: it.confidence,
        summary: &it.summary,
        revision: it.revision.as_deref(),
        container: it.container.as_deref(),
        notes: &it.notes,
        help: help.collect(),
        evidence: evidence.collect(),
    }
}
