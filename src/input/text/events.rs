//! Events, as the end of describe text and as the rows of a table show them.

use serde_json::json;

use super::fields::Field;
use super::{Draft, ago};
use crate::model::{Form, Kind};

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
        let (type_, rest) =
            word(line.text).filter(|(type_, _)| ["Normal", "Warning"].contains(type_))?;
        let (reason, rest) = word(rest)?;
        let (last, after) = word(rest)?;
        let (age, rest) = match after.starts_with("(x") {
            true => rest.split_at(rest.find(')')? + 1),
            false => (last, after),
        };
        let (from, message) = word(rest)?;
        // Older releases of kubectl write `kubelet, node-1`.
        let message = if from.ends_with(',') { word(message)?.1 } else { message };
        let kind = object.map_or_else(
            || from.strip_suffix("-controller").and_then(Kind::called).unwrap_or(Kind::Pod),
            |it| it.kind,
        );
        let subject = (kind, own("name").unwrap_or(nameless));
        Some(
            Told {
                line: line.number,
                namespace: own("namespace").unwrap_or_default(),
                subject,
                type_,
                reason,
                age,
                message,
            }
            .draft(Form::Describe)
            .nameless_if(object.is_none_or(|it| it.value["metadata"]["kdiagNameless"] == true)),
        )
    });
    rows.collect()
}

fn word(text: &str) -> Option<(&str, &str)> {
    text.trim_start().split_once(char::is_whitespace).map(|(word, rest)| (word, rest.trim_start()))
}
