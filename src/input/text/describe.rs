//! `kubectl describe` of one object, or any part of that text.

use serde_json::{Value, json};

use super::fields::{Field, key_of, lines};
use super::{Draft, NAMELESS, events, kn, pods, resource};
use crate::input::fragments;
use crate::model::{Form, Kind, Role};

const CONDITION_KEYS: [&str; 7] =
    ["Last Transition Time", "Last Update Time", "Message", "Reason", "Severity", "Status", "Type"];

/// Returns the object and its Events, and whether the text ends before it has shown the object's
/// state.
pub fn read(text: &str, first_line: u32) -> (Vec<Draft>, bool) {
    let (lines, nameless) = (lines(text), &format!("(unnamed, line {first_line})"));
    let top = Field { body: &lines, ..Field::default() };
    if let Some(drafts) = kn::read(top) {
        return (drafts, !top.has("Conditions"));
    }
    let name = top.children().next().filter(|field| field.key == "Name").map(|field| field.value);
    let object = object(top, name, nameless);
    let is_ours = object.is_some() || top.part("Labels").text().contains("knative.dev/");
    let conditions =
        object.iter().filter_map(|draft| draft.value["status"]["conditions"].as_array());
    let mut types = conditions.flatten().filter_map(|value| value["type"].as_str());
    let has_verdict = types.any(|it| ["Ready", "PodScheduled", "Available"].contains(&it));
    // From 1.36, kubectl leaves the Events out when it describes several objects.
    let has_end = top.has("Events")
        || top.has("Session Affinity")
        || top.part("Pod Template").has("Volumes") && top.has("Pods Status");
    let is_cut = name.is_some() && is_ours && !has_end && !has_verdict;
    let events = match name {
        Some(_) if object.is_some() => top.get("Events"),
        Some(_) => None,
        None => top.get("Events").or(Some(top)),
    };
    let events = events::of_describe(events.unwrap_or_default(), object.as_ref(), nameless);
    (object.into_iter().chain(events).collect(), is_cut)
}

fn object(top: Field<'_>, name: Option<&str>, nameless: &str) -> Option<Draft> {
    let is_workload = top.value_of("Replicas").contains("desired") || top.has("NewReplicaSet");
    let (kind, value) = match top.has("Kind") {
        false if is_workload => pods::workload(top)?,
        false if top.has("Roles") && top.has("Taints") => {
            (Kind::Node, json!({"status": {"conditions": pods::conditions(top)}}))
        }
        false if let Some(pod) = pods::pod(top) => (Kind::Pod, pod),
        has_kind => {
            let status = status(top);
            let kind = if has_kind && top.has("API Version") {
                Kind::identify(top.value_of("API Version"), top.value_of("Kind"))
            } else {
                Kind::identify("", top.value_of("Kind")).or(fragments::kind_of_status(&status))
            };
            (kind?, json!({"spec": mapping(top, "Spec"), "status": status}))
        }
    };
    let told =
        if kind.role() == Role::Top { fragments::service_in(&value["status"]) } else { None };
    let named = name.or(told).map(String::from);
    let names = [top.value_of("Namespace"), named.as_deref().unwrap_or(nameless)];
    let mut draft = Draft::new(kind, Form::Describe, names, value).with(NAMELESS, named.is_none());
    let meta = &mut draft.value["metadata"];
    meta.as_object_mut()?.extend(mapping(top, "Metadata").unwrap_or_default());
    meta["labels"] = top.part("Labels").pairs();
    meta["annotations"] = top.part("Annotations").entries().filter_map(key_of).collect();
    if let Some(time) = top.get("CreationTimestamp").or(top.get("Start Time")) {
        meta["creationTimestamp"] = pods::time(time.value);
    }
    if let Some((kind, name)) = top.value_of("Controlled By").split_once('/') {
        let version = Kind::named(kind).map(Kind::api_version);
        meta["ownerReferences"] =
            json!([{"apiVersion": version, "kind": kind, "name": name, "controller": true}]);
    }
    if top.value_of("Status").starts_with("Terminating") {
        meta["deletionTimestamp"] = super::ago("0s");
    }
    Some(draft)
}

fn mapping(top: Field<'_>, key: &str) -> Option<serde_json::Map<String, Value>> {
    serde_json::from_value(resource::value(top.get(key)?, 0)).ok()
}

/// Reads the status, also from a fragment that starts inside it or inside its conditions.
fn status(top: Field<'_>) -> Value {
    let is_loose = |field: &Field<'_>| CONDITION_KEYS.contains(&field.key);
    let inner =
        top.children().filter(|it| !["", "Events", "Spec"].contains(&it.key) && !is_loose(it));
    let mut status =
        mapping(top, "Status").map_or_else(|| resource::mapping(inner, 0), Value::from);
    if status["conditions"].is_null() {
        status["conditions"] = resource::items(top.children().filter(is_loose), 0);
    }
    fragments::keep_whole_conditions(&mut status);
    status
}
