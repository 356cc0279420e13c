//! Fills in the headline and the help of a signature's row.

use super::Problem;
use crate::messages::{Audience, HelpCommand, Signature};
use crate::rules::scope::ServiceScope;

/// What a row's texts may refer to.
pub struct Wording<'w> {
    pub scope: &'w ServiceScope<'w>,
    pub values: &'w [(&'w str, &'w str)],
    pub audiences: &'w [Audience],
}

impl<'w> Wording<'w> {
    pub fn new(scope: &'w ServiceScope<'w>, values: &'w [(&'w str, &'w str)]) -> Self {
        Self { scope, values, audiences: &[] }
    }

    pub fn text(&self, template: &str) -> String {
        replaced(template, |name| match name.split_once('.') {
            Some(("container", path)) => self.scope.container_field(path),
            Some(("pod", path)) => match path.strip_prefix("new.") {
                Some(path) => self.scope.new_pod_field(path),
                None => self.scope.pod_field(path),
            },
            _ => self.value(name).into(),
        })
    }

    fn value(&self, name: &str) -> &str {
        self.values.iter().find(|(key, _)| *key == name).map_or("", |(_, value)| value)
    }

    pub fn headline<M>(&self, row: Option<&Signature<M>>, otherwise: &str) -> String {
        self.text(row.map_or(otherwise, |row| row.headline))
    }

    /// Adds the row's help and its culprit, or says that there is no row.
    pub fn advise<M: Copy>(&self, finding: Problem, row: Option<&Signature<M>>) -> Problem {
        let Some(row) = row else { return self.scope.with_unknown_message(finding) };
        let fitting = row.advice().filter(|advice| {
            advice.audience.is_none_or(|audience| self.audiences.contains(&audience))
        });
        let finding = fitting.fold(finding, |finding, advice| {
            finding
                .help_with(self.text(advice.text), advice.command.and_then(|it| self.command(it)))
        });
        let culprit = row.culprit.map(|it| self.text(it)).or(finding.culprit.clone());
        finding.culprit(culprit)
    }

    fn command(&self, command: HelpCommand) -> Option<String> {
        let (kubectl, template) = match command {
            HelpCommand::Here(words) => (self.scope.kubectl(), words),
            HelpCommand::System(words) => (self.scope.system(), words),
            HelpCommand::Cluster(words) => (self.scope.kubectl().cluster(), words),
        };
        let mut names = Vec::new();
        let words = replaced(template, |name| {
            names.push(self.value(name));
            "{}".into()
        });
        kubectl.command(&words, &names)
    }
}

impl ServiceScope<'_> {
    /// Adds the help for a message that fits no row.
    pub fn with_unknown_message(&self, finding: Problem) -> Problem {
        match self.ask_the_cluster() {
            Some(command) => finding.help_with(
                "kdiag does not know this message; the cluster may show its cause",
                command,
            ),
            None => finding.help_with(
                "kdiag does not know this message; the warnings around it may say more",
                self.kubectl().warnings(),
            ),
        }
    }
}

/// `template` with each `{name}` replaced. What is put in is not looked at again.
fn replaced(template: &str, mut value: impl FnMut(&str) -> String) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once('}')) {
        text += &(value(name) + rest);
    }
    text
}
