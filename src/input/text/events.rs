//! Events, as the end of describe text and as the rows of a table show them.

use serde_json::json;

use super::fields::Field;
use super::{Draft, NAMELESS, ago};
use crate::model::{Form, Kind};
use crate::pattern::pattern;

/// The name under which KServe's controller records Events.
const KSERVE: &str = "v1beta1Controllers";

/// Builds the Event of one row. Its age is `53s`, or `53s (x3 over 119s)`.
pub fn event(
    (form, line): (Form, u32),
    (kind, namespace, name): (Kind, &str, &str),
    [type_, reason, age, path, message]: [&str; 5],
) -> Draft {
    let series = pattern!(r"^(\S+) +\(x(\d+) +over +([^\s)]+)\)").groups(age);
    let [last, count, first] = series.unwrap_or([age, "", age]);
    let version = kind.api_version();
    let about =
        json!({"apiVersion": version, "kind": kind.name(), "name": name, "fieldPath": path});
    let value = json!({
        "involvedObject": about, "type": type_, "reason": reason, "message": message,
        "firstTimestamp": ago(first), "lastTimestamp": ago(last), "count": count.parse::<u32>().ok()
    });
    // Rows are in order, and so are these names, which settles ties within a second.
    Draft::new(Kind::Event, form, [namespace, &format!("{name}.{line:07}")], value).at(line)
}

/// Reads the Events of `object`. If there is no object, the column `From` shows what they are
/// about.
pub fn of_describe(events: Field<'_>, object: Option<&Draft>, nameless: &str) -> Vec<Draft> {
    let meta = object.map(|draft| &draft.value["metadata"]);
    let rows = events.rows().filter_map(|(line, row)| {
        let ([type_, reason, age, from, path], message) = cells(&row)?;
        let by_source = match from {
            KSERVE => Some(Kind::InferenceService),
            _ => from.strip_suffix("-controller").and_then(Kind::called),
        };
        let kind = object.map(|draft| draft.kind).or(by_source).unwrap_or(Kind::Pod);
        let refused =
            pattern!(r#"^failed to create deployment "(.*?)-deployment""#).groups(message);
        let name =
            meta.and_then(|value| value["name"].as_str()).or(refused.map(|[revision]| revision));
        let namespace = meta.and_then(|value| value["namespace"].as_str()).unwrap_or_default();
        let subject = (kind, namespace, name.unwrap_or(nameless));
        let draft = event((Form::Describe, line), subject, [type_, reason, age, path, message]);
        Some(draft.with(NAMELESS, meta.map_or(name.is_none(), |value| value[NAMELESS] == true)))
    });
    // Events of KServe need an InferenceService to be linked to, so one is made up for them.
    let is_kserves = |(_, row): (u32, String)| cells(&row).is_some_and(|(it, _)| it[3] == KSERVE);
    let parent = (object.is_none() && events.rows().any(is_kserves)).then(|| {
        Draft::new(Kind::InferenceService, Form::Describe, ["", nameless], json!({}))
            .with(NAMELESS, true)
    });
    parent.into_iter().chain(rows).collect()
}

pub fn is_event_row(line: &str) -> bool {
    line.starts_with(['N', 'W']) && cells(line).is_some()
}

/// The type, the reason, the age, the source and the field, and then the message.
fn cells(row: &str) -> Option<([&str; 5], &str)> {
    let start = pattern!(
        r"^(Normal|Warning)\s+(\S+)\s+((?:<\S*|(?:\d+[smhdy])+)(?:\s+\(x[^)]*\))?)\s+",
        // Older releases of kubectl write `kubelet, node-1`. From 1.35, the field follows.
        r"(\S+?)(?:,\s+\S+)?\s+(?:(spec\.\S*\}): )?",
    );
    start.split(row)
}
