//! The text around objects: known messages, and what is left of objects whose start is missing.

use super::chunk::key_of;
use super::error::NotADump;
use super::item::Item;
use super::site::Site;
use super::text::messages;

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
    read_messages(site);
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
