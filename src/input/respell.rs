//! Brings the keys and values that other tools write back to the spelling of the API server.

use serde_json::{Map, Value};

/// The keys below these are the user's own.
const FREE_KEYS: [&str; 6] =
    ["labels", "annotations", "data", "nodeSelector", "limits", "requests"];
const FLAGS: [&str; 6] =
    ["ready", "controller", "optional", "latestRevision", "runAsNonRoot", "readOnlyRootFilesystem"];
/// How the keys of counts end, in lower case.
const COUNTS: [&str; 14] = [
    "historylimit",
    "numberscheduled",
    "count",
    "replicas",
    "generation",
    "seconds",
    "threshold",
    "percent",
    "exitcode",
    "containerport",
    "scale",
    "concurrency",
    "runasuser",
    "numberready",
];

/// Turns snake_case keys into camelCase, and counts and flags that are written as text into values.
pub fn respell(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(respell),
        Value::Object(fields) => {
            let respelt = std::mem::take(fields).into_iter().map(|(key, value)| field(&key, value));
            *fields = respelt.collect::<Map<_, _>>();
        }
        _ => {}
    }
}

fn field(key: &str, mut value: Value) -> (String, Value) {
    let key = camel_case(key.split('_'));
    let lower = key.to_ascii_lowercase();
    let text = value.as_str().map(str::trim);
    if FLAGS.contains(&&*key)
        && let Some(flag) = text.and_then(|it| it.to_ascii_lowercase().parse::<bool>().ok())
    {
        value = flag.into();
    } else if COUNTS.iter().any(|end| lower.ends_with(end))
        && let Some(number) =
            text.and_then(|it| it.parse().ok()).or(value.as_f64()).filter(|it| it.fract() == 0.0)
    {
        value = (number as i64).into();
    } else if !FREE_KEYS.contains(&&*key) {
        respell(&mut value);
    }
    (key, value)
}

/// Joins `words`, with a capital at the start of each but the first.
pub fn camel_case<'w>(mut words: impl Iterator<Item = &'w str>) -> String {
    let mut key = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        key.extend(
            letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters),
        );
    }
    key
}
