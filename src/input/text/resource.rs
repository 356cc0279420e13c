//! The one layout in which kubectl describes every custom resource.

use serde_json::{Map, Value};

use super::fields::Field;
use crate::input::respell::camel_case;

/// The fields that are lists. kubectl writes their items with no mark between them.
const LISTS: [&str; 17] = [
    "Conditions",
    "Containers",
    "Container Statuses",
    "Env",
    "Env From",
    "Image Pull Secrets",
    "Init Containers",
    "Init Container Statuses",
    "Owner References",
    "Ports",
    "Ingress",
    "Rules",
    "Scheduling Gates",
    "Sources",
    "Traffic",
    "Volume Mounts",
    "Volumes",
];
/// No field that kdiag reads lies deeper.
const DEEPEST: usize = 12;

pub fn value(field: Field<'_>) -> Value {
    below(field, 0)
}

fn below(field: Field<'_>, depth: usize) -> Value {
    if !field.value.is_empty() || ["Args", "Command", "Message"].contains(&field.key) {
        field.text().into()
    } else if field.key == "Hosts" {
        field.text().split_whitespace().collect()
    } else if field.body.is_empty() || depth > DEEPEST {
        Value::Null
    } else if LISTS.contains(&field.key) {
        items(field.children(), depth)
    } else {
        field.children().map(|it| (key(it.key), below(it, depth + 1))).collect::<Map<_, _>>().into()
    }
}

/// The keys of an item are sorted, so the next item begins where that order breaks.
pub fn items<'t>(fields: impl Iterator<Item = Field<'t>>, depth: usize) -> Value {
    let (mut items, mut last) = (Vec::<Map<_, _>>::new(), None);
    for field in fields.filter(|it| !it.key.is_empty()) {
        let key = key(field.key);
        if last.as_ref().is_none_or(|last| key <= *last) {
            items.push(Map::new());
        }
        last = Some(key.clone());
        items.last_mut().map(|item| item.insert(key, below(field, depth + 1)));
    }
    items.into()
}

/// `lastTransitionTime` for `Last Transition Time`. The keys of labels are printed as they are.
pub fn key(words: &str) -> String {
    if words.contains(['.', '/']) {
        words.into()
    } else {
        camel_case(words.to_lowercase().split(' '))
    }
}
