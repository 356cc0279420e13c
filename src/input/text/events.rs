//! Events, as the end of describe text and as the rows of a table show them.

use serde_json::json;

use super::fields::Field;
use super::{Draft, ago};
use crate::model::{Form, Kind, Seconds};

/// What a row says of an Event.
pub struct Told<'t> {
    pub line: u32,
    pub namespace: &'t str,
    pub subject: (Kind, &'t str),
    pub type_: &'t str,
    pub reason: &'t str,
    /// `53s`, or `53s (x3 over 119s)`.
    pub age: &'t str,
    pub message: &'t str,
}

impl Told<'_> {
    pub fn draft(&self, form: Form) -> Draft {
        let Self { line, subject: (kind, name), .. } = *self;
        let words: Vec<_> = self.age.split([' ', '(', ')']).filter(|it| !it.is_empty()).collect();
        let (last, count, first) = match words[..] {
            [last, count, "over", first] => {
                (last, count.trim_start_matches('x').parse::<u32>().ok(), first)
            }
            _ => (self.age, None, self.age),
        };
        // Rows are in order, and so are these names, which settles ties within a second.
        let mut draft =
            Draft::new(Kind::Event, form, (self.namespace, &format!("{name}.{line:07}")), line);
        draft = draft.with(
            "involvedObject",
            json!({"apiVersion": kind.api_version(), "kind": kind.name(), "name": name}),
        );
        draft = draft
            .with("firstTimestamp", ago(first))
            .with("lastTimestamp", ago(last))
            .with("count", count.into());
        draft
            .with("type", self.type_.into())
            .with("reason", self.reason.into())
            .with("message", self.message.into())
    }
}

/// The Events below `object`. Without one, the column `From` tells what they are about.
pub fn of_describe(events: Field<'_>, object: Option<&Draft>, nameless: &str) -> Vec<Draft> {
    let own = |key| object.and_then(|it| it.value["metadata"][key].as_str());
    let rows = events.body.iter().filter_map(|line| {
        let ([type_, reason, age, from], message) = cells(line.text)?;
        // From 1.35, kubectl puts the container before the message.
        let (path, message) = message
            .split_once("}: ")
            .filter(|(path, _)| path.starts_with("spec.") && !path.contains(' '))
            .unwrap_or(("", message));
        let kind = object.map_or_else(
            || from.strip_suffix("-controller").and_then(Kind::called).unwrap_or(Kind::Pod),
            |it| it.kind,
        );
        let refused = || {
            message
                .strip_prefix("failed to create deployment \"")?
                .split_once("-deployment\"")
                .map(|(revision, _)| revision)
        };
        let name = own("name").or_else(refused);
        let namespace = own("namespace").unwrap_or_default();
        let subject = (kind, name.unwrap_or(nameless));
        let mut draft = Told { line: line.number, namespace, subject, type_, reason, age, message }
            .draft(Form::Describe);
        draft.value["involvedObject"]["fieldPath"] =
            (!path.is_empty()).then(|| format!("{path}}}")).into();
        Some(draft.nameless_if(
            object.map_or(name.is_none(), |it| it.value["metadata"]["kdiagNameless"] == true),
        ))
    });
    rows.collect()
}

pub fn is_event_row(line: &str) -> bool {
    cells(line).is_some_and(|([.., age, _], _)| {
        age.starts_with('<') || age.split(' ').next().and_then(Seconds::of_age).is_some()
    })
}

/// The type, the reason, the age and the source, and then the message.
fn cells(row: &str) -> Option<([&str; 4], &str)> {
    let (type_, rest) = word(row).filter(|(type_, _)| ["Normal", "Warning"].contains(type_))?;
    let (reason, rest) = word(rest)?;
    let (last, after) = word(rest)?;
    let (age, rest) = match after.starts_with("(x") {
        true => rest.split_at(rest.find(')')? + 1),
        false => (last, after),
    };
    let (from, message) = word(rest)?;
    // Older releases of kubectl write `kubelet, node-1`.
    let message = if from.ends_with(',') { word(message)?.1 } else { message };
    Some(([type_, reason, age, from], message))
}

fn word(text: &str) -> Option<(&str, &str)> {
    text.trim_start().split_once(char::is_whitespace).map(|(word, rest)| (word, rest.trim_start()))
}
