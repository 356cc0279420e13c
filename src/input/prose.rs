//! The text around objects: log lines, responses, refusals, known messages, and what is left of
//! objects whose start is missing.

use super::chunk::key_of;
use super::error::NotADump;
use super::item::Item;
use super::journal::{Exchanges, Journal, Line, Writer, refusal};
use super::logs::Section;
use super::prompt::Command;
use super::site::Site;
use super::text::messages;
use crate::messages::knative::find_in;
use crate::model::Log;

/// Keys that a cluster writes, and that no manifest or settings file has.
const CLUSTERS_KEYS: [&str; 4] =
    ["resourceVersion", "lastTransitionTime", "restartCount", "lastTimestamp"];
/// Fewer lines in a row may look like the inside of an object by chance.
const FEWEST_ORPHANS: usize = 3;

pub fn read(site: &mut Site<'_>) {
    site.hint(NotADump::Text);
    let lines: Vec<_> =
        (0..).zip(site.text.lines()).filter(|(_, line)| !line.trim().is_empty()).collect();
    let runs = lines.chunk_by(|(_, one), (_, next)| looks_inside(one) && looks_inside(next));
    for run in runs.filter(|run| run.len() >= FEWEST_ORPHANS) {
        let has_clusters_keys =
            run.iter().any(|(_, line)| CLUSTERS_KEYS.iter().any(|key| line.contains(key)));
        site.out.push(Item::Orphans { start: site.origin(run[0].0), has_clusters_keys });
    }
    let rest = read_journal(site);
    let before = site.out.len();
    read_messages(&mut Site { text: &rest, out: site.out, ..*site });
    if site.reads_messages && site.out.len() == before && messages::is_model_log(&rest) {
        let mut section = Section::given("");
        rest.lines().for_each(|line| _ = section.push(line.as_bytes(), site.line));
        let log = section.finish().map(|log| Log { origin: site.origin(0), ..log });
        site.out.extend(log.map(|log| Item::Log(Box::new(log))));
    }
}

/// Returns the text with a blank for each line that it has taken.
fn read_journal(site: &mut Site<'_>) -> String {
    let (mut journal, mut exchanges) = (Journal::default(), Exchanges::default());
    let (mut rest, mut command) = (String::with_capacity(site.text.len()), None);
    for (offset, line) in (0..).zip(site.text.lines()) {
        let number = site.line.saturating_add(offset);
        command = Command::of(line).or(command);
        let is_taken = match refusal(line, number, command.as_ref()) {
            Some(refusal) => {
                journal.add(refusal);
                true
            }
            None => {
                find_in(line).is_none()
                    && (journal.hear(line, number, Writer::default()) != Line::Other
                        || exchanges.hear(line, number))
            }
        };
        rest.extend([if is_taken { "" } else { line }, "\n"]);
    }
    journal.take().into_iter().chain(exchanges.finish()).for_each(|object| site.add_heard(object));
    rest
}

/// Reads an entry of a log that has been laid out over several lines, as jq does.
pub fn read_entry(site: &mut Site<'_>) {
    let mut journal = Journal::default();
    journal.hear(site.text, site.line, Writer::default());
    journal.take().into_iter().for_each(|object| site.add_heard(object));
}

pub fn read_messages(site: &mut Site<'_>) {
    if site.reads_messages {
        messages::read(site.text).into_iter().for_each(|draft| site.add(draft));
    }
}

fn looks_inside(line: &str) -> bool {
    let body = line.trim_start();
    let is_json = body.starts_with('"') && body.contains("\":");
    body.len() < line.len() && (is_json || key_of(body.as_bytes()).is_some())
}
