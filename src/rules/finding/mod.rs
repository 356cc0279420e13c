//! What a rule says: a finding, its evidence and its help.

mod fields;
pub mod health;
pub mod link;
mod problem;
pub mod rule;
pub mod wording;

pub use self::problem::Problem;

use schemars::JsonSchema;
use serde::Serialize;

use super::Code;
use crate::messages::quotes::Quoting;
use crate::model::{
    Condition, Event, Kind, LogEntry, LogName, Meta, ObjectRef, Reason, Text, Time,
};

/// How much a finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The finding makes the service failed or degraded.
    Error,
    /// The finding may break the service later, or the status misleads.
    Warning,
    /// The finding is only good to know.
    Info,
}

impl Severity {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

/// Whether the dump shows a finding, or only makes it the best explanation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Confidence {
    /// The dump shows the fault.
    Shown,
    /// The fault is the best explanation.
    Likely,
}

/// One fault, or one thing that is wrong with the status.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub confidence: Confidence,
    pub summary: String,
    pub revision: Option<String>,
    pub container: Option<String>,
    /// Facts, the most important first.
    pub notes: Vec<String>,
    /// Actions, the most promising first.
    #[schemars(with = "Vec<String>")]
    pub help: Vec<Help>,
    pub evidence: Vec<Evidence>,
    /// The fault in a few words, for a report's first line and its tables.
    #[serde(skip)]
    pub headline: String,
    /// The reason and message that Knative should have reported, if it has a condition for this.
    #[serde(skip)]
    pub surface: Option<(Reason, String)>,
    /// The webhook, registry or quota at fault, if other services can suffer from the same one.
    #[serde(skip)]
    pub culprit: Option<String>,
    /// True for a warning that the report shows once for many services.
    #[serde(skip)]
    pub is_shared: bool,
    /// True if the finding does not affect the state.
    #[serde(skip)]
    pub is_harmless: bool,
    /// True if waiting cannot fix the fault, as with an image that the registry refuses or lacks.
    #[serde(skip)]
    pub is_lasting: bool,
}

impl Finding {
    /// The headline, which is never empty: the code's title stands in for a message that is.
    pub fn headline(&self) -> &str {
        if self.headline.trim().is_empty() { self.code.rule().title } else { &self.headline }
    }
}

/// Something to do. In JSON it is one string, with the command after a colon.
#[derive(Debug, Clone, PartialEq)]
pub struct Help {
    pub text: String,
    /// Ready to paste into a POSIX shell.
    pub command: Option<String>,
}

impl std::fmt::Display for Help {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.command {
            Some(command) => write!(f, "{}: {command}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

impl Serialize for Help {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// A field in the dump that supports a finding.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Evidence {
    /// `Kind/name`.
    #[schemars(with = "String")]
    pub object: ObjectRef,
    /// For an Event or a log, the `Kind/name` of the object that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub about: Option<ObjectRef>,
    pub field: String,
    pub value: String,
    #[schemars(with = "String")]
    pub file: Text,
    /// A line inside the object.
    pub line: u32,
    /// When the evidence first appeared, if the dump says.
    #[serde(skip_serializing_if = "is_dateless")]
    pub since: Option<Time>,
    /// The value without its boilerplate, for short reports.
    #[serde(skip)]
    pub gist: Option<String>,
    /// True if the evidence only confirms other evidence, so that short reports can leave it out.
    #[serde(skip)]
    pub is_echo: bool,
    /// Where in the value the output of a program starts, if it has any.
    #[serde(skip)]
    pub output_start: Option<usize>,
}

impl Evidence {
    /// The part of the value that a program has printed.
    pub fn program_output(&self) -> Option<&str> {
        match self.object {
            ObjectRef::Log(_) => Some(&self.value),
            _ => self.value.get(self.output_start?..),
        }
    }

    pub fn field(meta: &Meta, field: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            object: meta.reference(),
            about: None,
            field: field.into(),
            value: value.into(),
            file: meta.origin.file.clone(),
            line: meta.origin.line,
            since: None,
            gist: None,
            is_echo: false,
            output_start: None,
        }
    }

    pub fn condition(meta: &Meta, condition: &Condition) -> Self {
        let Condition { type_, status, reason, message, of_component, .. } = condition;
        let type_ = of_component.map_or_else(|| type_.clone(), |part| part.condition(type_));
        let state = format!("{type_}={status} {reason}");
        let value = labelled(state.trim_end(), message);
        let evidence = Self::field(meta, format!("status.conditions[{type_}]"), value)
            .at(condition.line, condition.since());
        if reason.exit_code().is_some() { evidence.ending_in(message) } else { evidence }
    }

    pub fn event(event: &Event) -> Self {
        let value = labelled(event.reason.as_str(), event.text());
        let about = event.subject();
        let gist = (event.short_text() != event.text())
            .then(|| labelled(event.reason.as_str(), event.short_text()));
        Self { about, gist, ..Self::field(&event.metadata, "message", value) }
            .at(event.line, event.first())
    }

    pub fn log_entry(log_entry: &LogEntry) -> Self {
        let repeats = if log_entry.count > 1 {
            format!(" ({} times)", log_entry.count)
        } else {
            String::new()
        };
        let about = log_entry.writer.filled().map(|pod| ObjectRef::Object(Kind::Pod, pod.into()));
        let source = if log_entry.refuses.is_some() {
            LogName::Client
        } else {
            LogName::of(&log_entry.logger)
        };
        let evidence =
            Self::field(&log_entry.metadata, "log", format!("{}{repeats}", log_entry.text));
        Self { object: ObjectRef::Log(source), about, ..evidence }.at(0, log_entry.first.time())
    }

    /// The object that the evidence is about.
    pub fn subject(&self) -> &ObjectRef {
        self.about.as_ref().unwrap_or(&self.object)
    }

    /// Marks the end of the value as the `output` of a program.
    pub fn ending_in(self, output: &str) -> Self {
        Self { output_start: self.value.len().checked_sub(output.trim().len()), ..self }
    }

    /// The value, with no more of a program's output than `quoting` allows.
    pub fn quoted(&self, quoting: Quoting) -> String {
        match self.output_start.and_then(|start| self.value.split_at_checked(start)) {
            Some((lead, output)) => lead.to_owned() + &quoting.of_either(output),
            None if matches!(self.object, ObjectRef::Log(_)) => quoting.of_output(&self.value),
            None => quoting.of_message(&self.value).unwrap_or_else(|| self.value.clone()),
        }
    }

    pub fn echo(self) -> Self {
        Self { is_echo: true, ..self }
    }

    /// Narrows the place to `line`, unless that is 0, and sets the time.
    pub fn at(self, line: u32, since: Option<Time>) -> Self {
        Self { line: if line == 0 { self.line } else { line }, since, ..self }
    }
}

/// `label: text`, or whichever of the two is not empty.
pub fn labelled(label: &str, text: &str) -> String {
    match (label, text.trim()) {
        (only, "") | ("", only) => only.into(),
        (label, text) => format!("{label}: {text}"),
    }
}

fn is_dateless(time: &Option<Time>) -> bool {
    !time.is_some_and(Time::is_dated)
}

/// `1 pod`, `2 pods`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}
