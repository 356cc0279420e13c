//! Fragments of an object: a status, some conditions, or the status of a container.

use serde_json::{Value, json};

use super::document::Document;
use super::draft::{Draft, NAMELESS};
use crate::model::{Conditions, Form, Kind, Label, ObjectCopy, ObjectParser, UNNAMED};
use crate::pattern::{Pattern, pattern};

/// Makes an object of a status, or of a mapping that holds one.
pub fn fragment(value: &Value) -> Result<Option<ObjectCopy>, serde_json::Error> {
    let mut status = value.get("status").filter(|value| value.is_object()).unwrap_or(value).clone();
    keep_whole_conditions(&mut status);
    let Some(kind) = kind_of_status(&status) else { return Ok(None) };
    // A Deployment's messages name its Revision, as part of the name of a pod or a ReplicaSet.
    let revision =
        named(&status, pattern!(r#"(?:pods|eplica set|ReplicaSet) "([^"]*)-deployment-"#));
    let revision = if kind == Kind::Deployment { revision } else { None };
    let value = json!({"spec": value["spec"], "status": status});
    let draft = Draft::new(kind, Form::Full, ["", UNNAMED], value).with(NAMELESS, true);
    draft.labelled(Label::Revision, revision).read().map(ObjectCopy::listed).map(Some)
}

/// Makes an object of entries of `conditions`, or of `containerStatuses`.
pub fn of_entries(entries: Vec<Value>) -> Option<ObjectCopy> {
    let key = if entries.iter().any(is_container) { "containerStatuses" } else { "conditions" };
    let entries: Value = entries.into_iter().filter(Value::is_object).collect();
    fragment(&json!({key: entries})).ok()?
}

fn is_container(entry: &Value) -> bool {
    entry["state"].is_object() || entry["lastState"].is_object()
}

/// Drops the conditions that a cut has left without a status. One without a type may be `Ready`.
pub fn keep_whole_conditions(status: &mut Value) {
    let Some(Value::Array(all)) = status.get_mut("conditions") else { return };
    let is_status = |value: &Value| {
        value.is_boolean() || matches!(value.as_str(), Some("True" | "False" | "Unknown"))
    };
    all.retain(|value| is_status(&value["status"]));
    if !all.iter().any(|value| value["type"] == "Ready") {
        let untyped =
            all.iter_mut().filter(|value| value["type"].is_null() && value["reason"].is_string());
        untyped.for_each(|value| value["type"] = "Ready".into());
    }
    all.retain(|value| value["type"].is_string());
}

/// The kind that has such a status.
pub fn kind_of_status(status: &Value) -> Option<Kind> {
    let all: Conditions = Document::Tree(&status["conditions"]).read().unwrap_or_default();
    let mut containers = ["containerStatuses", "initContainerStatuses"].into_iter();
    (status.get("modelStatus").map(|_| Kind::InferenceService).or(all.kind_by_types()))
        .or(containers.any(|list| is_container(&status[list][0])).then_some(Kind::Pod))
        .or(status.get("latestCreatedRevisionName").map(|_| Kind::Configuration))
        .or(all.kind_by_reason())
}

/// The first name in the messages of a status.
fn named<'s>(status: &'s Value, name: &Pattern) -> Option<&'s str> {
    let mut all = status["conditions"].as_array()?.iter();
    all.find_map(|value| name.groups(value["message"].as_str()?)).map(|[name]| name)
}

/// The name of the service that has this status, if the status shows it.
pub fn service_in(status: &Value) -> Option<&str> {
    let latest = || Some(status["latestCreatedRevisionName"].as_str()?.rsplit_once('-')?.0);
    named(status, pattern!(r#"Configuration "([^"]*)""#)).or_else(latest)
}
