//! A container's log that comes without its pod or its service.

use indexmap::IndexMap;

use super::journal::meta;
use super::logs::Section;
use crate::messages::model_store::is_model_log;
use crate::messages::wrapping::prefixed;
use crate::messages::{log_tail, program, runtime};
use crate::model::{Kind, Log, LogEntry, Object, Origin, revision_in};

/// A paste with the logs of more containers than this is not about one fault.
const MOST_CONTAINERS: usize = 16;

/// The logs in a text that has no `kubectl logs` command above them. They are known by the name of
/// the container before each line, or by an error that only a model server or its download has.
pub fn in_prose(text: &str, first_line: u32) -> Vec<Object> {
    let mut sections = IndexMap::new();
    for (number, line) in (first_line..u32::MAX).zip(text.lines()) {
        let Some(line) = prefixed(line) else { continue };
        let log = || Log {
            pod: line.pod.into(),
            container: line.container.into(),
            origin: Origin::new("", number),
            ..Log::default()
        };
        if sections.len() < MOST_CONTAINERS || sections.contains_key(&(line.pod, line.container)) {
            let section =
                sections.entry((line.pod, line.container)).or_insert_with(|| Section::of(log()));
            section.push(line.text.as_bytes(), number);
        }
    }
    if sections.is_empty() && (is_model_log(text) || program::is_model_servers(text)) {
        let section = sections.entry(("", "")).or_insert(Section::given("", first_line));
        text.lines().for_each(|line| _ = section.push(line.as_bytes(), first_line));
    }
    sections.into_values().flat_map(Section::finish).collect()
}

/// The error in the log of a revision's container, as evidence that can stand alone.
pub fn as_evidence(log: &Log) -> Option<Object> {
    let revision = revision_in(&log.pod);
    let is_of_a_service = revision.is_some() || log.pod.is_empty();
    let is_known =
        runtime::start_failure(&log.tail).is_some() || program::find(&log.tail).is_some();
    if !is_of_a_service || !(is_known || log_tail::has_error(&log.tail)) {
        return None;
    }
    let mut metadata =
        meta(Kind::LogEntry, &log.namespace, format!("{}.{}.output", log.pod, log.container), 0);
    metadata.origin = log.origin.clone();
    Some(Object::LogEntry(Box::new(LogEntry {
        metadata,
        about: revision.unwrap_or_default().into(),
        writer: log.pod.clone(),
        logger: log.container.clone(),
        is_program_output: true,
        text: log.tail.as_str().into(),
        count: 1,
        latest: vec![Default::default()],
        ..LogEntry::default()
    })))
}
