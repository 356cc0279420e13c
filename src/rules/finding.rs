//! What a rule says: a finding, its evidence and its help.

use schemars::JsonSchema;
use serde::Serialize;

use super::Code;
use super::link::Link;
use super::scope::ClusterScope;
use super::shows::{Doubt, Shows, Wait};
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
    #[serde(skip)]
    pub shows: Shows,
    /// For a wait, also one that has run out, the time from which it counts as a fault.
    #[serde(skip)]
    pub deadline: Option<Time>,
    /// True if waiting cannot fix the fault, as with an image that the registry refuses or lacks.
    #[serde(skip)]
    pub is_lasting: bool,
    #[serde(skip)]
    pub link: Link,
}

impl Finding {
    pub fn new(code: Code, headline: impl Into<String>, summary: impl Into<String>) -> Self {
        Self {
            code,
            severity: Severity::Warning,
            confidence: Confidence::Shown,
            summary: summary.into(),
            revision: None,
            container: None,
            notes: Vec::new(),
            help: Vec::new(),
            evidence: Vec::new(),
            headline: headline.into(),
            surface: Default::default(),
            culprit: None,
            is_shared: false,
            is_lasting: false,
            shows: Shows::Broken,
            deadline: None,
            link: code.rule().link,
        }
    }

    /// The headline, which is never empty: the code's title stands in for a message that is.
    pub fn headline(&self) -> &str {
        if self.headline.trim().is_empty() { self.code.rule().title } else { &self.headline }
    }

    pub fn is_waiting(&self) -> bool {
        self.shows != Shows::Broken
    }

    /// True for a fault that counts at any time, and false for a wait that has run out.
    pub fn is_definite(&self) -> bool {
        self.shows == Shows::Broken && self.deadline.is_none()
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn notes(mut self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }

    pub fn help(self, text: impl Into<String>) -> Self {
        self.help_with(text, None)
    }

    /// Adds help that ends in a command, if there is one to run.
    pub fn help_with(
        mut self,
        text: impl Into<String>,
        command: impl Into<Option<String>>,
    ) -> Self {
        self.help.push(Help { text: text.into(), command: command.into() });
        self
    }

    /// Keeps only the first help that ends in each command.
    pub fn drop_repeated_commands(&mut self) {
        let mut seen = std::collections::BTreeSet::new();
        self.help.retain(|help| help.command.clone().is_none_or(|command| seen.insert(command)));
    }

    pub fn evidence(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    pub fn surface(self, reason: Reason, message: impl Into<String>) -> Self {
        // Knative appends a full stop on the way up.
        let message = message.into();
        let message = if message.is_empty() { &self.headline } else { &message };
        let message = message.trim_end_matches([' ', '.', '\n']).into();
        Self { surface: Some((reason, message)), ..self }
    }

    pub fn culprit(self, culprit: impl Into<Option<String>>) -> Self {
        Self { culprit: culprit.into(), ..self }
    }

    pub fn likely(self) -> Self {
        Self { confidence: Confidence::Likely, ..self }
    }

    /// Makes this a wait that ends at `deadline`, or one that has ended.
    pub fn until(mut self, deadline: Option<Time>, scope: &ClusterScope<'_>) -> Self {
        let is_over = deadline.is_some() && scope.now > deadline;
        if let Some(deadline) = deadline
            && !is_over
        {
            self.notes.insert(
                0,
                format!("this may still pass; it counts as a fault from {}", deadline.clock()),
            );
        }
        // Nothing in the cluster would have ended the wait before the input was saved.
        let may_be_over =
            scope.may_be_later && self.code.rule().has_no_deadline && deadline.is_some();
        let shows = match (is_over, may_be_over) {
            (true, _) => Shows::Broken,
            (false, true) => Shows::Unclear(Doubt::MayBeOverdue),
            (false, false) => Shows::Waiting(Wait::Explained),
        };
        Self { shows, deadline, ..self.likely() }
    }

    /// Makes short reports show `gist` in the place of the first evidence.
    pub fn gist(mut self, gist: impl Into<String>) -> Self {
        if let Some(first) = self.evidence.first_mut() {
            first.gist = Some(gist.into());
        }
        self
    }

    pub fn about(self, revision: &str) -> Self {
        Self { revision: Some(revision.into()), ..self }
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
        let Condition { type_, status, reason, message, .. } = condition;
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
