//! A program's output where a status or an Event quotes it, and how it is cut for publishing.

use super::knative::{EXIT_LEAD, REVISION_FAILED};
use super::{log_tail, model_store, platform_log, program, runtime};

/// What the kubelet and Knative write in the place of a program's output.
pub const CLEAN_EXIT: &str = "container exited with no error";
pub const LOST: &str = "The container could not be located";

/// What comes before the output of a probe or a hook.
const BEFORE_ANSWER: [&str; 6] = [
    "probe failed: ",
    "probe errored: ",
    "probe warning: ",
    "Exec lifecycle hook ",
    "HTTP lifecycle hook ",
    "' exited with ",
];

const DROPPED: &str = "(output dropped)";
/// Stands for lines that were left out.
const GAP: &str = "…";
const LINES_AROUND_ERROR: usize = 2;

/// How much of a program's output is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Whole,
    /// The line that names the error, and at most two more.
    ErrorLines,
    /// Only the phrases that kdiag's tables match.
    Nothing,
}

impl Quoting {
    /// Cuts the output of a container.
    pub fn of_output(self, output: &str) -> String {
        if output.trim().is_empty() || output == CLEAN_EXIT {
            return output.into();
        }
        match self {
            Self::Whole => output.into(),
            _ if output.starts_with(LOST) => LOST.into(),
            Self::ErrorLines => error_lines(output),
            Self::Nothing => format!("{}{}{DROPPED}", banners(output), known_phrases(output)),
        }
    }

    /// Cuts the output inside a message of Kubernetes or Knative. None if it quotes none.
    pub fn of_message(self, message: &str) -> Option<String> {
        let leads = BEFORE_ANSWER.into_iter().chain([EXIT_LEAD]);
        let (at, lead) = leads.filter_map(|lead| Some((message.find(lead)?, lead))).min()?;
        let output = &message[at + lead.len()..];
        let output = output.strip_prefix(' ').unwrap_or(output);
        let head = &message[..message.len() - output.len()];
        // Knative ends a message with a full stop when it passes it on.
        let end = if head.contains(REVISION_FAILED) && output.ends_with('.') { "." } else { "" };
        let kept = if self == Self::Nothing && lead != EXIT_LEAD {
            DROPPED.into()
        } else {
            self.of_output(&output[..output.len() - end.len()])
        };
        Some(format!("{head}{kept}{end}"))
    }

    /// Cuts a text that is either such a message or a container's output.
    pub fn of_either(self, text: &str) -> String {
        let is_message = text.lines().next().is_some_and(|first| first.contains(EXIT_LEAD));
        let message = if is_message || self == Self::ErrorLines && quotes_at_its_start(text) {
            self.of_message(text)
        } else {
            None
        };
        message.unwrap_or_else(|| self.of_output(text))
    }
}

pub fn without_leading_gap(text: &str) -> &str {
    text.strip_prefix(GAP).and_then(|rest| rest.strip_prefix('\n')).unwrap_or(text)
}

fn quotes_at_its_start(text: &str) -> bool {
    let first = text.lines().next().unwrap_or_default();
    BEFORE_ANSWER.iter().any(|lead| first.contains(lead))
}

fn error_lines(output: &str) -> String {
    let lines: Vec<_> = output.lines().collect();
    let is_short =
        lines.iter().filter(|line| !line.trim().is_empty() && !line.starts_with(GAP)).count()
            <= LINES_AROUND_ERROR + 1;
    if is_short && !lines.iter().any(|line| log_tail::is_access_line(line)) {
        return output.into();
    }
    let mut kept = log_tail::around_error(output, LINES_AROUND_ERROR);
    kept.splice(kept.len().min(1)..kept.len().min(1), lines_that_rules_read(&lines));
    let mut seen = std::collections::BTreeSet::new();
    kept.retain(|at| seen.insert(*at));
    kept.truncate(LINES_AROUND_ERROR + 1);
    kept.sort_unstable();
    // Only a first line can be the runtime's, so a later one must not take its place.
    let gap = (kept.first() != Some(&0)).then_some(GAP);
    let text =
        gap.into_iter().chain(kept.iter().map(|at| lines[*at])).collect::<Vec<_>>().join("\n");
    let phrases = known_phrases(output);
    if known_phrases(&text) == phrases {
        return text;
    }
    format!("{GAP} {phrases}{GAP}\n{}", text.trim_start_matches(GAP).trim_start_matches('\n'))
}

/// The places of the lines that a verdict can rest on although they name no error.
fn lines_that_rules_read(lines: &[&str]) -> Vec<usize> {
    let last = |fits: fn(&str) -> bool| lines.iter().rposition(|line| fits(line));
    let places = [
        lines.first().and_then(|first| runtime::start_failure(first)).map(|_| 0),
        last(|line| program::listening_port(line).is_some()),
        lines.iter().position(|line| program::listening_port(line).is_some()),
        platform_log::last_probe_result(lines),
    ];
    places.into_iter().flatten().collect()
}

fn banners(output: &str) -> String {
    let ports = output.lines().filter_map(program::listening_port);
    ports.map(|port| format!("listening on port {port}\n")).collect()
}

/// The shortest text that fits the same rows as `output`.
fn known_phrases(output: &str) -> String {
    let errors = log_tail::errors(output);
    let phrases = match runtime::START_FAILURES.gist(output.lines().next().unwrap_or_default()) {
        Some(failure) => [Some(failure), runtime::OBSTACLES.gist(output), None],
        None => {
            let speaker = model_store::SPEAKERS.gist(output);
            let download = speaker.as_ref().and_then(|_| model_store::DOWNLOADS.gist(&errors));
            let known = errors + "\n" + &program::without_model(output).unwrap_or_default();
            [speaker, download, program::ERRORS.gist(&known)]
        }
    };
    phrases.into_iter().flatten().map(|phrase| phrase + " ").collect()
}
