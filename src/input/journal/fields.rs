//! The fields of a log line in JSON. It is not parsed, since pasted lines are cut and have
//! prefixes.

use std::borrow::Cow;

use crate::model::{Stamp, Time};
use crate::pattern::pattern;

/// Whether a line that starts like a JSON document is an entry of a log.
pub fn is_structured(line: &[u8]) -> bool {
    let head = &line[..line.len().min(2048)];
    pattern!(r#""(?:logger|caller|response_code)":"#).fits(head)
        && !pattern!(r#""(?:apiVersion|metadata)""#).fits(head)
}

/// The value of the first of `keys` that the line has: a string, or a number as it is written.
pub fn field<'l>(line: &'l str, keys: &[&str]) -> Option<Cow<'l, str>> {
    let rest = keys.iter().find_map(|key| {
        let starts = line.match_indices(key).filter(|(at, _)| line[..*at].ends_with('"'));
        starts.filter_map(|(at, _)| line[at + key.len()..].strip_prefix("\":")).next()
    })?;
    let rest = rest.trim_start();
    let Some(inside) = rest.strip_prefix('"') else {
        return rest.split([',', '}']).next().map(Cow::Borrowed);
    };
    let whole = serde_json::Deserializer::from_str(rest).into_iter::<String>().next();
    Some(whole.and_then(Result::ok).unwrap_or_else(|| inside.replace("\\\"", "\"")).into())
}

pub fn stamp(time: Option<&str>) -> Stamp {
    time.and_then(|text| text.parse::<Time>().ok()).map_or(Stamp::Absent, Stamp::from)
}
