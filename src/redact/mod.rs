//! A dump cut down to what kdiag reads, for sharing.
//!
//! The model keeps no Secrets, arguments, users' variables or unknown annotations, so writing it
//! back is most of the work. What remains is to drop unrelated objects and to mask free text.

mod mask;

use foldhash::HashSet;
use serde::Serialize;
use serde_json::{Value, json};

use self::mask::Masks;
use crate::graph::link;
use crate::model::{Capture, Dump, Kind, Meta, Object};

/// A Kubernetes List that gets the same states, causes and findings as its original.
#[derive(Debug)]
pub struct Redacted {
    pub list: Value,
    /// How many objects belong to a service or to Knative's installation.
    pub kept: usize,
    /// How many texts had something masked.
    pub masked: usize,
}

pub fn redact(dump: &Dump) -> anyhow::Result<Redacted> {
    let dump = &*dump.as_of(dump.newest());
    let clusters: Vec<_> = dump.clusters().map(|objects| link(objects, &dump.logs)).collect();
    anyhow::ensure!(
        clusters.iter().any(|it| !it.services.is_empty()),
        "nothing to redact: the input holds no service or workload"
    );
    let linked: HashSet<_> = clusters
        .iter()
        .flat_map(|it| {
            let own =
                it.services.iter().flat_map(|tree| tree.all_metas().chain(it.surroundings(tree)));
            own.chain(it.common()).map(Meta::key)
        })
        .collect();
    let capture = capture(dump);
    let objects = dump.objects.iter().filter(|object| linked.contains(&object.key()));
    let items = objects.chain([&capture]).map(|object| {
        let kind = object.meta().kind;
        serde_json::to_value(Item { api_version: kind.api_version(), kind: kind.name(), object })
    });
    let mut items = Value::Array(items.collect::<Result<_, _>>()?);
    let masked = mask_within(&mut items, &Masks::new()?);
    let mut list = json!({"apiVersion": "v1", "kind": "List"});
    list["items"] = items;
    Ok(Redacted { list, kept: linked.len(), masked })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Item<'a> {
    api_version: String,
    kind: &'static str,
    #[serde(flatten)]
    object: &'a Object,
}

/// What the verdict took from the parts that are dropped: the newest time, and any damage.
fn capture(dump: &Dump) -> Object {
    let metadata = Meta {
        kind: Kind::Capture,
        name: "redacted".into(),
        creation_timestamp: dump.newest().map(Into::into).unwrap_or_default(),
        ..Meta::default()
    };
    Object::Capture(Box::new(Capture { metadata, losses: dump.losses.clone() }))
}

/// Masks the fields that hold free text, and returns how many changed.
fn mask_within(value: &mut Value, masks: &Masks) -> usize {
    match value {
        Value::Array(items) => items.iter_mut().map(|item| mask_within(item, masks)).sum(),
        Value::Object(fields) => {
            fields.iter_mut().map(|(key, value)| mask_field(key, value, masks)).sum()
        }
        _ => 0,
    }
}

fn mask_field(key: &str, value: &mut Value, masks: &Masks) -> usize {
    match (key, value) {
        ("message" | "path" | "image", Value::String(text)) => usize::from(masks.apply(text)),
        // queue-proxy gets the application's probes as JSON in a variable.
        ("value", Value::String(text)) => serde_json::from_str(text).map_or(0, |mut probes| {
            let masked = mask_within(&mut probes, masks);
            *text = probes.to_string();
            masked
        }),
        (_, value) => mask_within(value, masks),
    }
}
