//! The text around objects: log lines, responses, refusals, known messages, and what is left of
//! objects whose start is missing.

use super::error::NotADump;
use super::journal::{Exchanges, Journal, LineKind, refusal, response_in, unknown_error};
use super::lone_log;
use super::prompt::TypedCommand;
use super::site::{Item, Site};
use super::text::messages;
use crate::messages::knative::{EXIT_LEAD, REVISION_FAILED, find_in};
use crate::messages::log_tail::reports_error;
use crate::messages::model_store::is_model_log;
use crate::messages::wrapping::{Prefixed, prefixed};
use crate::model::Log;
use crate::pattern::pattern;

/// Fewer lines in a row may look like the inside of an object by chance.
const FEWEST_ORPHANS: usize = 3;
const MOST_ERRORS: usize = 3;

pub fn read(site: &mut Site<'_>) {
    site.hint(NotADump::Text);
    let inside = pattern!(r#"^\s+(?:".*":|'?[a-z]\w*'?\s*:(?:[ \t]|$))"#);
    // A cluster writes these, and no manifest or settings file has them.
    let of_cluster = pattern!("resourceVersion|lastTransitionTime|restartCount|lastTimestamp");
    let lines: Vec<_> = (0..).zip(site.text.lines()).filter(|it| !it.1.trim().is_empty()).collect();
    let runs = lines.chunk_by(|(_, one), (_, next)| inside.fits(one) && inside.fits(next));
    for run in runs.filter(|run| run.len() >= FEWEST_ORPHANS) {
        let has_clusters_keys = run.iter().any(|(_, line)| of_cluster.fits(line));
        site.out.push(Item::Orphans { start: site.origin(run[0].0), has_clusters_keys });
    }
    let rest = without_remains(&read_journal(site));
    let has_messages = read_messages(&mut Site { text: &rest, out: site.out, ..*site });
    if has_messages {
        // A message that quotes a program's output has taken the lines after it.
        if !rest.contains(EXIT_LEAD) {
            let others = rest.lines().map(|line| if is_knatives(line) { "" } else { line });
            read_errors(&mut Site {
                text: &Vec::from_iter(others).join("\n"),
                out: site.out,
                ..*site
            });
        }
        return;
    }
    if !site.source.reads_messages {
        return;
    }
    let logs = lone_log::in_prose(&rest, site.line);
    let lines = (site.line..u32::MAX).zip(rest.lines()).filter(|_| logs.is_empty());
    if let Some(response) = lines.filter_map(|(number, line)| response_in(line, number)).last() {
        site.add_all([response]);
    } else if logs.is_empty() || !is_model_log(&rest) {
        read_errors(&mut Site { text: &rest, out: site.out, ..*site });
    }
    site.add_all(logs);
}

fn is_knatives(line: &str) -> bool {
    line.contains(REVISION_FAILED) || find_in(line).is_some()
}

/// Whether a text has keys that only a whole object from a cluster has.
pub fn is_of_a_document(text: &str) -> bool {
    pattern!(r#"\b(?:resourceVersion|involvedObject|lastTimestamp|ownerReferences)\\?"?:"#)
        .fits(text)
}

/// Blanks what is left of damaged objects. A message in there may be an old Event's, or a state
/// that is over.
fn without_remains(text: &str) -> String {
    if !is_of_a_document(text) {
        return text.into();
    }
    let has_key = |line: &&str| {
        pattern!(r#"\s"?[a-z]\w*\\?"?:(?:\s|$)"#).fits(line) || is_of_a_document(line)
    };
    let mut lines: Vec<_> = text.lines().collect();
    if let Some((first, last)) = lines.iter().position(has_key).zip(lines.iter().rposition(has_key))
    {
        lines[first..=last].fill("");
    }
    lines.join("\n")
}

/// Keeps the last few lines that report an error which no table knows.
pub fn read_errors(site: &mut Site<'_>) {
    if !site.source.reads_messages {
        return;
    }
    let lines = (site.line..u32::MAX).zip(site.text.lines());
    let lines =
        lines.map(|(number, line)| (number, prefixed(line).map_or(line, |prefixed| prefixed.text)));
    let errors: Vec<_> = lines.filter(|(_, line)| reports_error(line)).collect();
    let last = &errors[errors.len().saturating_sub(MOST_ERRORS)..];
    site.add_all(last.iter().map(|(number, line)| unknown_error(line, *number)));
}

/// Reads the log lines, responses and refusals in a text. Returns the text with those lines
/// blanked.
fn read_journal(site: &mut Site<'_>) -> String {
    let (mut journal, mut exchanges) = (Journal::default(), Exchanges::default());
    let (mut rest, mut command) = (String::with_capacity(site.text.len()), None);
    for (offset, line) in (0..).zip(site.text.lines()) {
        let number = site.line.saturating_add(offset);
        let is_command = TypedCommand::of(line).map(|it| command = Some(it)).is_some();
        let own_command = if is_command { command.as_ref() } else { None };
        let (log, text) = match prefixed(line) {
            Some(Prefixed { pod, container, text }) => {
                (Log { pod: pod.into(), container: container.into(), ..Log::default() }, text)
            }
            None => (Log::default(), line),
        };
        let is_taken = if let Some(refusal) = refusal(line, number, command.as_ref()) {
            journal.add(refusal);
            true
        } else if find_in(text).is_some() {
            false
        } else {
            journal.read_line(text, number, &log) != LineKind::Other
                || exchanges.read_line(text, number, own_command)
        };
        rest.extend([if is_taken { "" } else { line }, "\n"]);
    }
    site.add_all(journal.take().into_iter().chain(exchanges.finish()));
    rest
}

/// Reads an entry of a log that has been laid out over several lines, as jq does.
pub fn read_entry(site: &mut Site<'_>) {
    if let Some(refusal) = refusal(site.text, site.line, None) {
        return site.add_all([refusal]);
    }
    let mut journal = Journal::default();
    journal.read_line(site.text, site.line, &Log::default());
    site.add_all(journal.take());
}

/// Reads the Knative messages in a text, and returns whether there were any.
pub fn read_messages(site: &mut Site<'_>) -> bool {
    let drafts = site.source.reads_messages.then(|| messages::read(site.text));
    drafts.into_iter().flatten().map(|draft| site.add(draft)).count() > 0
}
