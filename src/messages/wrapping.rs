//! Takes off what other programs put around an error, so that every table sees the error itself.

use std::borrow::Cow;

use serde_json::Value;

use crate::model::{INITIALIZER, MODEL_SERVER, QUEUE_PROXY};
use crate::pattern::pattern;

/// The names that Knative and KServe give containers. Log viewers put one before each line.
const CONTAINERS: [&str; 4] = ["user-container", QUEUE_PROXY, MODEL_SERVER, INITIALIZER];

/// A line of a log, apart from the names that a viewer has put before it.
pub struct Prefixed<'l> {
    /// Empty if the prefix has only the container.
    pub pod: &'l str,
    pub container: &'l str,
    pub text: &'l str,
}

/// Reads the prefixes of `kubectl logs --prefix`, stern and k9s.
pub fn prefixed(line: &str) -> Option<Prefixed<'_>> {
    if let Some(([pod, container], text)) = pattern!(r"^\[pod/([^/\s]+)/([^\]\s]+)\] ?").split(line)
    {
        return Some(Prefixed { pod, container, text });
    }
    let ([pod, container], text) =
        pattern!(r"^(?:([-a-z0-9]+-[a-z0-9]{5}) )?([a-z]+-[a-z]+):? ").split(line)?;
    CONTAINERS.contains(&container).then_some(Prefixed { pod, container, text })
}

/// The message inside a line: without a container's name before it, and out of the JSON of a log
/// or of the API server's `Status`.
pub fn unwrapped(line: &str) -> Cow<'_, str> {
    let line = prefixed(line).map_or(line, |prefixed| prefixed.text);
    let Some(start) = line.find("{\"") else { return line.into() };
    let mut values = serde_json::Deserializer::from_str(&line[start..]).into_iter::<Value>();
    let Some(Ok(entry)) = values.next() else { return line.into() };
    // An object of any other kind has messages that may be long out of date.
    if entry.get("kind").is_some_and(|kind| kind != "Status") && entry.get("apiVersion").is_some() {
        return line.into();
    }
    let parts: Vec<_> =
        ["msg", "message", "error", "err"].iter().filter_map(|key| entry[key].as_str()).collect();
    if parts.is_empty() { line.into() } else { parts.join(": ").replace('\n', " ").into() }
}
