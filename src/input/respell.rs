//! Brings the keys and values that other tools write back to the spelling of the API server.

use serde_json::Value;

use crate::pattern::pattern;

/// The keys below these are the user's own.
const FREE_KEYS: [&str; 6] =
    ["labels", "annotations", "data", "nodeSelector", "limits", "requests"];
const FLAGS: [&str; 6] =
    ["ready", "controller", "optional", "latestRevision", "runAsNonRoot", "readOnlyRootFilesystem"];

/// Turns snake_case keys into camelCase, and counts and flags that are written as text into values.
pub fn respell(value: &mut Value) -> &Value {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| _ = respell(item)),
        Value::Object(fields) => *fields = std::mem::take(fields).into_iter().map(field).collect(),
        _ => {}
    }
    value
}

fn field((key, mut value): (String, Value)) -> (String, Value) {
    let count = pattern!(
        "(?i)(?:historyLimit|numberScheduled|numberReady|count|replicas|generation|seconds",
        "|threshold|percent|exitCode|containerPort|scale|concurrency|runAsUser)$",
    );
    let (key, text) = (camel_case(key.split('_')), value.as_str().map(str::trim));
    let number = text.and_then(|it| it.parse().ok()).or(value.as_f64());
    let flag = if FLAGS.contains(&&*key) { text.map(str::to_ascii_lowercase) } else { None };
    if let Some(flag) = flag.and_then(|it| it.parse::<bool>().ok()) {
        value = flag.into();
    } else if let Some(number) = number.filter(|it| it.fract() == 0.0 && count.fits(&key)) {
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
        key.extend(letters.next().map(|c| c.to_ascii_uppercase()).into_iter().chain(letters));
    }
    key
}
