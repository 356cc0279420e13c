//! `kubectl describe` of one object, or any piece of it.

use serde_json::{Map, Value, json};

use super::fields::{Field, key_of, lines};
use super::{Draft, Reading, events, kn, pods, resource};
use crate::input::pieces::{self, FRAGMENT};
use crate::model::{Form, Kind};

const CONDITION_KEYS: [&str; 7] =
    ["Last Transition Time", "Last Update Time", "Message", "Reason", "Severity", "Status", "Type"];

pub fn read(text: &str, first_line: u32) -> Reading {
    let lines = lines(text);
    let top = Field::root(&lines);
    if kn::is_kns(top) {
        return Reading {
            drafts: kn::read(top),
            is_cut: top.get("Conditions").is_none(),
            is_piece: false,
        };
    }
    let nameless = format!("{FRAGMENT}-at-{first_line}");
    let name = top.children().next().filter(|it| it.key == "Name").map(|it| it.value);
    let object = object(top, name, &nameless);
    let is_ours =
        object.is_some() || top.get("Labels").is_some_and(|it| it.text().contains("knative.dev/"));
    let verdicts = ["Ready", "PodScheduled", "Available"];
    let mut conditions =
        object.iter().filter_map(|it| it.value["status"]["conditions"].as_array()).flatten();
    let has_verdict = conditions.any(|it| verdicts.iter().any(|type_| it["type"] == *type_));
    // From 1.36, kubectl leaves the Events out when it describes several objects.
    let has_end = ["Events", "Session Affinity"].iter().any(|key| top.get(key).is_some())
        || top
            .get("Pod Template")
            .is_some_and(|it| it.get("Volumes").is_some() && top.get("Pods Status").is_some());
    let is_cut = name.is_some() && is_ours && !has_end && !has_verdict;
    let events = match name {
        Some(_) => top.get("Events").filter(|_| object.is_some()),
        None => top.get("Events").or(Some(top)),
    };
    let events =
        events.map(|it| events::of_describe(it, object.as_ref(), &nameless)).unwrap_or_default();
    Reading { drafts: object.into_iter().chain(events).collect(), is_cut, is_piece: name.is_none() }
}

fn object(top: Field<'_>, name: Option<&str>, nameless: &str) -> Option<Draft> {
    let has = |key| top.get(key).is_some();
    let (kind, spec, status) = if has("Kind") {
        let kind = Kind::identify(top.value_of("API Version"), top.value_of("Kind"));
        let (spec, status) = (part(top, "Spec"), status(top));
        (
            kind.or_else(|| pieces::kind_of_status(&status).filter(|_| !has("API Version")))?,
            spec,
            status,
        )
    } else if top.value_of("Replicas").contains("desired") || has("NewReplicaSet") {
        pods::workload(top)?
    } else if has("Roles") && has("Taints") {
        (Kind::Node, Value::Null, json!({"conditions": pods::conditions(top)}))
    } else if let Some((spec, status)) = pods::pod(top) {
        (Kind::Pod, spec, status)
    } else {
        let status = status(top);
        (pieces::kind_of_status(&status)?, part(top, "Spec"), status)
    };
    let named = name.map(String::from).or_else(|| pieces::name_in(kind, &status));
    let mut draft = Draft::new(
        kind,
        Form::Describe,
        (top.value_of("Namespace"), named.as_deref().unwrap_or(nameless)),
        0,
    )
    .nameless_if(named.is_none());
    let meta = draft.value["metadata"].as_object_mut()?;
    meta.extend(metadata(top));
    Some(draft.with("spec", spec).with("status", status))
}

fn part(top: Field<'_>, key: &str) -> Value {
    top.get(key).filter(|it| it.value.is_empty()).map_or(Value::Null, resource::value)
}

/// The status, also of a piece that starts inside it or inside its conditions.
fn status(top: Field<'_>) -> Value {
    let mut status = match part(top, "Status") {
        Value::Object(status) => status,
        _ => {
            let inner = top.children().filter(|it| {
                !["", "Events", "Spec"].contains(&it.key) && !CONDITION_KEYS.contains(&it.key)
            });
            inner.map(|it| (resource::key(it.key), resource::value(it))).collect()
        }
    };
    if status.get("conditions").is_none_or(Value::is_null) {
        let loose = top.children().filter(|it| CONDITION_KEYS.contains(&it.key));
        status.insert("conditions".into(), resource::items(loose, 0));
    }
    let mut status = status.into();
    pieces::keep_whole_conditions(&mut status);
    status
}

fn metadata(top: Field<'_>) -> Map<String, Value> {
    let mut meta = match part(top, "Metadata") {
        Value::Object(meta) => meta,
        _ => Map::new(),
    };
    meta.insert("labels".into(), pods::labels(top));
    let annotations =
        top.get("Annotations").into_iter().flat_map(Field::entries).filter_map(key_of);
    meta.insert("annotations".into(), annotations.collect());
    if let Some(time) = top.get("CreationTimestamp").or(top.get("Start Time")) {
        meta.insert("creationTimestamp".into(), pods::time(time.value));
    }
    if let Some((kind, name)) = top.value_of("Controlled By").split_once('/') {
        let version = Kind::named(kind).map(Kind::api_version);
        meta.insert(
            "ownerReferences".into(),
            json!([{"apiVersion": version, "kind": kind, "name": name, "controller": true}]),
        );
    }
    if top.value_of("Status").starts_with("Terminating") {
        meta.insert("deletionTimestamp".into(), super::ago("0s"));
    }
    meta
}
