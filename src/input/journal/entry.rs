//! A line that one of Knative's components or queue-proxy has logged.

use super::fields::{field, stamp};
use super::{meta, shortened};
use crate::messages::log_line::ParsedLine;
use crate::messages::platform_log::{LINES, LogTopic, is_routine, may_fit};
use crate::messages::words::quoted_after;
use crate::model::{
    Component, KSERVE_CONTROLLER, Kind, Log, LogEntry, NO_NAMESPACE, Object, revision_in,
};
use crate::pattern::pattern;

/// Reads a known line. `revision` is the key from queue-proxy's earlier JSON lines, since its plain
/// lines have none.
pub fn read(line: &str, number: u32, log: &Log, revision: Option<&str>) -> Option<Object> {
    known(line, number, log, revision)
        .or_else(|| unexplained(line, number, log))
        .or_else(|| of_kserve(line, number, log))
        .map(|log_entry| Object::LogEntry(Box::new(log_entry)))
}

fn known(line: &str, number: u32, log: &Log, revision: Option<&str>) -> Option<LogEntry> {
    let text = shortened(&may_fit(line).then(|| text_of(line))?);
    let (place, row) = LINES.place_of(&text)?;
    let key = field(line, &["knative.dev/key"]);
    let key =
        if row.meaning == LogTopic::Probe { key.as_deref().or(revision) } else { key.as_deref() };
    let of_pod = || Some((&*log.namespace, revision_in(&log.pod)?));
    let subject = key.and_then(|key| key.split_once('/')).or_else(|| named_in(&text));
    let subject = if row.meaning == LogTopic::Probe { subject.or_else(of_pod) } else { subject };
    // Any program can write of a timeout, and only a component's own trouble needs no subject.
    let is_knatives = line.contains("knative") || log.namespace.contains("knative");
    let counts = match row.meaning {
        LogTopic::Ingress => is_knatives || subject.is_some(),
        LogTopic::GatewayConfig | LogTopic::Probe => true,
        LogTopic::CannotWork => is_knatives,
        _ => is_knatives && subject.is_some(),
    };
    counts.then(|| log_entry(line, number, log, &text, subject, place))
}

/// An error in the log of a component of Knative that fits no row.
fn unexplained(line: &str, number: u32, log: &Log) -> Option<LogEntry> {
    if log.pod.is_empty() || !pattern!(r#""(?:severity|level)": ?"(?i:error)""#).fits(line) {
        return None;
    }
    Component::of_logger(field(line, &["logger"])?.split('.').next()?)?;
    let text = shortened(&text_of(line));
    if is_routine(&text) {
        return None;
    }
    let key = field(line, &["knative.dev/key"]);
    let subject = key.as_deref().and_then(|key| key.split_once('/'));
    // The repeats of an error come from one place in the component's source.
    let caller = shortened(&field(line, &["caller"])?);
    Some(LogEntry { is_unexplained: true, ..log_entry(line, number, log, &text, subject, caller) })
}

/// An error of KServe's controller about an InferenceService. Some are recorded in no Event.
fn of_kserve(line: &str, number: u32, log: &Log) -> Option<LogEntry> {
    if !line.contains(r#""controllerKind":"InferenceService""#) {
        return None;
    }
    let text = shortened(&field(line, &["error"])?);
    if is_routine(&text) {
        return None;
    }
    let (namespace, name) = (field(line, &["namespace"])?, field(line, &["name"])?);
    let step = text.split(':').next().unwrap_or_default();
    let entry =
        log_entry(line, number, log, &text, Some((&namespace, &name)), step.replace(' ', "-"));
    Some(LogEntry { is_unexplained: true, logger: KSERVE_CONTROLLER.into(), ..entry })
}

/// Builds the record of a line. Lines with the same `subject`, logger and `id` are repeats of each
/// other.
fn log_entry(
    line: &str,
    number: u32,
    log: &Log,
    text: &str,
    subject: Option<(&str, &str)>,
    id: impl std::fmt::Display,
) -> LogEntry {
    let (namespace, about) = subject.unwrap_or((&log.namespace, ""));
    let pod = field(line, &["knative.dev/pod"]).unwrap_or(log.pod.as_str().into());
    let logger = field(line, &["logger"]).unwrap_or_default();
    let logger = shortened(logger.split('.').next().unwrap_or_default());
    let at = stamp(field(line, &["timestamp", "ts", "time"]).as_deref());
    let (namespace, about, pod) = (shortened(namespace), shortened(about), shortened(&pod));
    let name = format!("{about}.{}.{id}", if about.is_empty() { &pod } else { &logger });
    LogEntry {
        metadata: meta(Kind::LogEntry, &namespace, name, number),
        about: about.into(),
        writer: pod.into(),
        logger: logger.into(),
        text: text.into(),
        count: 1,
        first: at,
        latest: vec![at],
        ..LogEntry::default()
    }
}

/// The key of the revision, in a line that queue-proxy has logged as JSON.
pub fn queue_proxys_revision(line: &str) -> Option<String> {
    if !line.contains(r#""queueproxy""#) {
        return None;
    }
    field(line, &["knative.dev/key"]).map(|key| shortened(&key))
}

/// A line of prose that reports an error which no table knows.
pub fn unknown_error(line: &str, number: u32) -> Object {
    Object::LogEntry(Box::new(LogEntry {
        metadata: meta(Kind::LogEntry, NO_NAMESPACE, format!("error.{number}"), number),
        is_unknown_error: true,
        text: shortened(line).into(),
        count: 1,
        ..LogEntry::default()
    }))
}

fn text_of(line: &str) -> String {
    let Some(message) = field(line, &["message", "msg"]) else {
        // klog quotes the message, and each value after it.
        let text = ParsedLine::of(line.trim()).text;
        return text.trim_start_matches('"').replace("\" err=\"", ": ").replace("\\\"", "\"");
    };
    // A controller logs each Event that it records, behind a long reference to its object.
    let recorded = pattern!(r"^Event\(.*?\): type: '\w+' reason: '\w+' ").split::<0>(&message);
    let message = recorded.map_or(&*message, |(_, text)| text);
    let message = message.split("; sockstat").next().unwrap_or_default();
    match field(line, &["error", "err"]) {
        Some(error) => format!("{message}: {error}"),
        None => message.into(),
    }
}

/// The namespace and the name that a line without a key mentions.
fn named_in(text: &str) -> Option<(&str, &str)> {
    if let Some([name, namespace]) =
        pattern!(r"Probing of \S*?://([^./: ]*)[./:]([^./: ]*)").groups(text)
    {
        return Some((namespace, name));
    }
    let name = text.split('"').nth(1).filter(|name| !name.contains(':'))?;
    Some((quoted_after(text, "namespace")?, name.strip_suffix("-deployment").unwrap_or(name)))
}
