//! A dump cut down to what kdiag reads, for sharing.
//!
//! The model keeps no Secrets, arguments, values of variables or unknown annotations, and free
//! text is masked as it is read. What remains is to drop unrelated objects.

mod output;

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use serde_json::Value;

use crate::graph::link;
use crate::model::{Capture, Dump, Hidden, Kind, Meta, Object, PodSpec, Time};

/// The items of a Kubernetes List that gets the same states, causes and findings as its original.
pub struct Redacted<'a> {
    /// Those that belong to a service or to Knative's installation.
    pub objects: Vec<&'a Object>,
    capture: Object,
    is_strict: bool,
}

/// With `is_strict`, whatever a program printed is dropped too.
pub fn redact(
    dump: &Dump,
    taken_at: Option<Time>,
    is_strict: bool,
) -> anyhow::Result<Redacted<'_>> {
    let mut linked = HashSet::default();
    for cluster in dump.clusters().map(|objects| link(objects, &dump.logs)) {
        for tree in &cluster.services {
            linked.extend(tree.all_metas().chain(cluster.dependencies(tree)).map(Meta::key));
        }
        linked.extend(cluster.common().filter(|_| !cluster.services.is_empty()).map(Meta::key));
    }
    anyhow::ensure!(
        !linked.is_empty(),
        "nothing to redact: the input holds no service or workload"
    );
    let objects = dump.objects.iter().filter(|object| linked.contains(&object.key())).collect();
    Ok(Redacted { objects, capture: capture(dump, taken_at), is_strict })
}

impl Redacted<'_> {
    /// Makes each item only when it is asked for.
    pub fn items(&self) -> impl Iterator<Item = serde_json::Result<Value>> {
        let mut numbers = HashMap::default();
        self.objects.iter().copied().chain([&self.capture]).map(move |object| {
            let (kind, mut object) = (object.meta().kind, object.clone());
            if let Object::Revision(revision) = &mut object {
                number(&mut revision.spec, &mut numbers);
            }
            if self.is_strict {
                output::drop_from(&mut object);
            }
            serde_json::to_value(Item {
                api_version: kind.api_version(),
                kind: kind.name(),
                object,
            })
        })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    api_version: String,
    kind: &'static str,
    #[serde(flatten)]
    object: Object,
}

/// Gives equal values one number, which is all that a comparison of revisions needs.
fn number(spec: &mut PodSpec, numbers: &mut HashMap<Hidden, usize>) {
    for value in spec.hidden_mut().filter(|it| **it != Hidden::Unset) {
        let next = numbers.len() + 1;
        *value = Hidden::Numbered(*numbers.entry(*value).or_insert(next));
    }
}

/// What the verdict took from the parts that are dropped: the newest time, and any damage.
fn capture(dump: &Dump, taken_at: Option<Time>) -> Object {
    let stamp = |time: Option<Time>| time.map(Into::into).unwrap_or_default();
    let metadata = Meta {
        kind: Kind::Capture,
        name: "redacted".into(),
        creation_timestamp: stamp(taken_at.or(dump.newest())),
        ..Meta::default()
    };
    Object::Capture(Box::new(Capture {
        metadata,
        losses: dump.losses.clone(),
        taken_at: stamp(taken_at),
    }))
}
