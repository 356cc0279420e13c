//! The timeline. Its JSON form is public interface: fields are added, never renamed or removed.

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::{ObjectRef, Origin, Reason, Time, Warning};
use crate::report::State;
use crate::rules::Code;

pub(super) const SCHEMA_VERSION: u32 = 1;

/// What happened to each service in the input.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Timeline {
    pub schema_version: u32,
    /// Worst first, then by namespace and name.
    pub services: Vec<ServiceTimeline>,
    pub warnings: Vec<Warning>,
}

/// What happened to one service. The state, summary and cause are those of its last verdict.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ServiceTimeline {
    pub namespace: String,
    pub name: String,
    /// The InferenceService of which this service is a component.
    pub part_of: Option<String>,
    /// True for a component whose InferenceService has a timeline that includes it.
    #[serde(skip)]
    pub is_covered: bool,
    pub state: State,
    pub summary: String,
    pub cause: Option<Code>,
    pub fault: Option<Fault>,
    pub notes: Vec<String>,
    /// Oldest first.
    pub entries: Vec<Entry>,
}

/// The latest fault of a service.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    pub code: Code,
    pub summary: String,
    pub revision: Option<String>,
    pub outcome: FaultStatus,
    pub first_sign: Option<Time>,
    /// Whether Knative reported a failure. Null if the input has no status of Knative's.
    pub reported: Option<bool>,
    pub reported_at: Option<Time>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FaultStatus {
    /// The fault is the cause in the last verdict.
    Ongoing,
    /// The last verdict does not name the fault, but only because its evidence is gone.
    Lost,
    Over,
}

/// Entries of one second are told in this order, which is that of cause and effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    Created,
    Exit,
    Event,
    /// A line of a log, or a request in the gateway's.
    Log,
    /// A field that a finding rests on.
    Evidence,
    Condition,
    Deleted,
    Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Weight {
    /// Only `-v` shows such an entry.
    Routine,
    Notable,
    Trouble,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Milestone {
    FirstSign,
    FirstReported,
}

/// One thing that happened, or a run of repeats of it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Entry {
    pub time: Time,
    /// The time of the last repeat.
    pub until: Time,
    pub count: u32,
    pub source: EntryKind,
    pub weight: Weight,
    /// `Kind/name` of the first object that this happened to. Null for a verdict.
    #[schemars(with = "Option<String>")]
    pub object: Option<ObjectRef>,
    /// How many objects this happened to.
    pub objects: usize,
    pub revision: Option<String>,
    pub text: String,
    pub marks: Vec<Milestone>,
    /// For an exit, the most restarts that the container is seen to have had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restarts: Option<u32>,
    /// The state, for a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// The cause, for a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// Entries with the same topic are stages of the same trouble.
    #[serde(skip)]
    pub(super) topic: Reason,
    /// Whether this is Knative saying that something has failed.
    #[serde(skip)]
    pub(super) is_report: bool,
    #[serde(skip)]
    pub(super) is_ready_pod: bool,
}

impl Entry {
    pub(super) fn new(time: Time, source: EntryKind, weight: Weight, text: String) -> Self {
        Self {
            time,
            until: time,
            count: 1,
            source,
            weight,
            object: None,
            objects: 0,
            revision: None,
            text,
            marks: Vec::new(),
            restarts: None,
            state: None,
            cause: None,
            file: None,
            line: None,
            topic: Reason::Unset,
            is_report: false,
            is_ready_pod: false,
        }
    }

    pub(super) fn about(self, object: ObjectRef, revision: Option<&str>, origin: &Origin) -> Self {
        Self {
            object: Some(object),
            objects: 1,
            revision: revision.map(Into::into),
            file: Some(origin.file.to_string()),
            line: Some(origin.line),
            ..self
        }
    }
}
