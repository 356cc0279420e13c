//! What a rule has found: the words of a finding, the link that it is about, and whether it is a
//! fault yet. Most rules call their `Problem` a `finding`, since they mostly word it.

use super::health::{Doubt, Health, Wait};
use super::link::Link;
use super::{Confidence, Evidence, Finding, Help, Severity};
use crate::model::{Reason, Time};
use crate::rules::Code;
use crate::rules::scope::ClusterScope;

#[derive(Debug, Clone)]
pub struct Problem {
    pub finding: Finding,
    pub link: Link,
    pub health: Health,
    /// For a wait, also one that has run out, the time from which it counts as a fault.
    pub deadline: Option<Time>,
}

impl std::ops::Deref for Problem {
    type Target = Finding;

    fn deref(&self) -> &Finding {
        &self.finding
    }
}

impl std::ops::DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Finding {
        &mut self.finding
    }
}

impl Problem {
    pub fn new(code: Code, headline: impl Into<String>, summary: impl Into<String>) -> Self {
        let finding = Finding {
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
            is_harmless: false,
        };
        Self { finding, link: code.rule().link, health: Health::Broken, deadline: None }
    }

    pub fn is_waiting(&self) -> bool {
        self.health != Health::Broken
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

    pub fn surface(mut self, reason: Reason, message: impl Into<String>) -> Self {
        // Knative appends a full stop on the way up.
        let message = message.into();
        let message = if message.is_empty() { &self.headline } else { &message };
        let message = message.trim_end_matches([' ', '.', '\n']).into();
        self.surface = Some((reason, message));
        self
    }

    pub fn culprit(mut self, culprit: impl Into<Option<String>>) -> Self {
        self.culprit = culprit.into();
        self
    }

    pub fn likely(mut self) -> Self {
        self.confidence = Confidence::Likely;
        self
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
        let health = match (is_over, may_be_over) {
            (true, _) => Health::Broken,
            (false, true) => Health::Unclear(Doubt::MayBeOverdue),
            (false, false) => Health::Waiting(Wait::Explained),
        };
        Self { health, deadline, ..self.likely() }
    }

    /// Makes short reports show `gist` in the place of the first evidence.
    pub fn gist(mut self, gist: impl Into<String>) -> Self {
        if let Some(first) = self.evidence.first_mut() {
            first.gist = Some(gist.into());
        }
        self
    }

    pub fn about(mut self, revision: &str) -> Self {
        self.revision = Some(revision.into());
        self
    }

    pub fn in_container(mut self, container: Option<&str>) -> Self {
        self.container = container.map(String::from);
        self
    }

    pub fn with_headline(mut self, headline: impl Into<String>) -> Self {
        self.headline = headline.into();
        self
    }

    /// Puts `lead` before the headline.
    pub fn led_by(mut self, lead: &str) -> Self {
        self.headline.insert_str(0, lead);
        self
    }

    /// Replaces all the help.
    pub fn only_help(mut self, help: Vec<Help>) -> Self {
        self.help = help;
        self
    }

    /// Keeps only the summary, for a warning that asks for nothing.
    pub fn in_one_line(mut self) -> Self {
        (self.notes, self.help, self.evidence) = Default::default();
        self
    }

    pub fn info(mut self) -> Self {
        self.severity = Severity::Info;
        self
    }

    pub fn lasting(mut self, is_lasting: bool) -> Self {
        self.is_lasting = is_lasting;
        self
    }
}
