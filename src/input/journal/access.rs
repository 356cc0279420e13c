//! A line of Envoy's access log, in its default format or Istio's, as text or as JSON.

use std::borrow::Cow;

use super::fields::{field, stamp};
use crate::model::{Answerer, Request, Stamp};
use crate::pattern::pattern;

/// The most bytes in a list of Envoy's response flags.
const LONGEST_FLAGS: usize = 32;

pub struct AccessEntry<'l> {
    /// None for a probe, and for a line that has lost its host.
    pub host: Option<Cow<'l, str>>,
    pub request: Request,
}

/// The fields as they are written. Envoy writes `-` for one that has no value.
struct Fields<'l> {
    start: Stamp,
    status: Cow<'l, str>,
    flags: Cow<'l, str>,
    millis: Option<u32>,
    host: Option<Cow<'l, str>>,
    /// Whether the gateway chose a backend, if the format says.
    has_upstream: Option<bool>,
}

pub fn read(line: &str, number: u32) -> Option<AccessEntry<'_>> {
    let fields = if line.contains("\"response_code\"") { of_json(line) } else { of_text(line) }?;
    let flags = fields.flags.trim_start_matches('-');
    let flags = &flags[..flags.floor_char_boundary(LONGEST_FLAGS)];
    let is_own_answer = !flags.is_empty() || fields.has_upstream == Some(false);
    let backend = || pattern!(r"outbound\|\d+\|[^|]*\|([-a-z0-9.]{1,253})").groups(line);
    let request = Request {
        at: fields.start,
        status: Some(fields.status.parse().ok()?).filter(|status| *status > 0),
        said: flags.into(),
        answerer: if is_own_answer { Answerer::Gateway } else { Answerer::Upstream },
        millis: fields.millis.unwrap_or(0),
        repeats: 0,
        upstream: is_own_answer.then(backend).flatten().map(|[it]| it.into()).unwrap_or_default(),
        line: number,
    };
    let is_probe = pattern!("Knative-(?:Ingress|Activator)-Probe|kube-probe/").fits(line);
    Some(AccessEntry { host: fields.host.filter(|host| !is_probe && host.contains('.')), request })
}

fn of_json(line: &str) -> Option<Fields<'_>> {
    let upstream = field(line, &["upstream_host"]);
    Some(Fields {
        start: stamp(field(line, &["start_time", "@timestamp"]).as_deref()),
        status: field(line, &["response_code"])?,
        flags: field(line, &["response_flags"])?,
        millis: field(line, &["duration"]).and_then(|millis| millis.trim().parse().ok()),
        host: field(line, &["authority", ":authority"]),
        has_upstream: upstream.map(|host| !matches!(host.trim(), "" | "-" | "null")),
    })
}

/// `[time] "GET / HTTP/1.1" 504 UT … millis upstream-millis "forwarded" "agent" "id" "host"
/// "upstream"`.
fn of_text(line: &str) -> Option<Fields<'_>> {
    let (head, rest) = line.split_once("] \"")?;
    let (_, rest) = rest.split_once("\" ").filter(|(request, _)| request.contains(" HTTP/"))?;
    let start = Some(stamp(Some(head.rsplit_once('[')?.1))).filter(|at| *at != Stamp::Absent)?;
    let mut words = rest.split(' ');
    let (status, flags) = (words.next()?, words.next()?);
    // A user agent can hold quotes of its own, so the last two fields are counted from the end.
    let mut quoted = rest.rsplit('"').skip(1).step_by(2);
    let (upstream, host) = (quoted.next(), quoted.next());
    let is_whole = quoted.count() >= 3 && rest.matches('"').count() % 2 == 0;
    // The first three numbers in a row are the bytes received, the bytes sent and the duration.
    let is_number = |word: &&str| word.parse::<u64>().is_ok();
    let millis = words.skip_while(|word| !is_number(word)).take_while(is_number).nth(2);
    Some(Fields {
        start,
        status: status.into(),
        flags: flags.into(),
        millis: millis.and_then(|millis| millis.parse().ok()),
        host: if is_whole { host.map(Cow::Borrowed) } else { None },
        has_upstream: if is_whole { upstream.map(|upstream| upstream != "-") } else { None },
    })
}
