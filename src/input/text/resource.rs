//! The one layout in which kubectl describes every custom resource.

use serde_json::Value;

use super::fields::Field;
use crate::input::respell::camel_case;
use crate::pattern::pattern;

/// The deepest nesting of a field that kdiag reads.
const DEEPEST: usize = 12;

pub fn value(field: Field<'_>, depth: usize) -> Value {
    // kubectl writes the items of a list with no mark between them.
    let list = pattern!(
        "^(?:Conditions|(?:Init )?Container(?:s| Statuses)|Env|Env From|Image Pull Secrets|Ports",
        "|Canary|Owner References|Managed Fields|Ingress|Items|Rules|Scheduling \
         Gates|Sources|Traffic",
        "|Paths|Splits|Volume Mounts|Volumes)$",
    );
    match field.key {
        key if !field.value.is_empty() || ["Args", "Command", "Message"].contains(&key) => {
            field.text().into()
        }
        "Hosts" | "Finalizers" => field.text().split_whitespace().collect(),
        _ if field.body.is_empty() || depth > DEEPEST => Value::Null,
        key if list.fits(key) => items(field.children(), depth + 1),
        _ => mapping(field.children(), depth + 1),
    }
}

pub fn mapping<'t>(fields: impl Iterator<Item = Field<'t>>, depth: usize) -> Value {
    fields.map(|field| (key(field.key), value(field, depth))).collect()
}

/// The keys of an item are sorted, so the next item begins where that order breaks.
pub fn items<'t>(fields: impl Iterator<Item = Field<'t>>, depth: usize) -> Value {
    let fields: Vec<_> = fields.filter(|field| !field.key.is_empty()).collect();
    let items = fields.chunk_by(|one, next| key(one.key) < key(next.key));
    items.map(|item| mapping(item.iter().copied(), depth)).collect()
}

/// `lastTransitionTime` for `Last Transition Time`. The keys of labels are printed as they are.
fn key(words: &str) -> String {
    if words.contains(['.', '/']) {
        words.into()
    } else {
        camel_case(words.to_lowercase().split(' '))
    }
}
