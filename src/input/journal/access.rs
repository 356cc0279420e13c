//! A line of Envoy's access log, in its default format or Istio's, as text or as JSON.

use std::borrow::Cow;
use std::net::SocketAddr;

use super::fields::{field, stamp};
use crate::model::{Answerer, LineDigest, ReadOutcome, Request, Stamp};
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
    /// The backend's address and port, if the format has them.
    upstream: Option<Cow<'l, str>>,
    id: Option<Cow<'l, str>>,
    path: Option<Cow<'l, str>>,
}

pub fn read(line: &str, number: u32) -> Option<AccessEntry<'_>> {
    let fields = if line.contains("\"response_code\"") { of_json(line) } else { of_text(line) }?;
    let flags = fields.flags.trim_start_matches('-');
    let flags = &flags[..flags.floor_char_boundary(LONGEST_FLAGS)];
    let is_own_answer = !flags.is_empty() || fields.upstream.as_deref().is_some_and(is_unset);
    let cluster = pattern!(r"outbound\|\d+\|[^|]*\|([-a-z0-9.]{1,253})").groups(line);
    let address = fields.upstream.and_then(|upstream| upstream.parse::<SocketAddr>().ok());
    let id = fields.id.as_deref().filter(|id| !is_unset(id));
    let request = Request {
        is_unconnected: false,
        at: fields.start,
        status: Some(fields.status.parse().ok()?).filter(|status| *status > 0),
        said: flags.into(),
        answerer: if is_own_answer { Answerer::Gateway } else { Answerer::Upstream },
        millis: fields.millis.unwrap_or(0),
        repeats: 0,
        upstream: cluster.map(|[service]| service.into()).unwrap_or_default(),
        address: address.map(|address| address.ip().to_string().into()).unwrap_or_default(),
        line: number,
        digests: vec![LineDigest::new(id, fields.path.as_deref().unwrap_or_default())],
    };
    let is_probe = pattern!("Knative-(?:Ingress|Activator)-Probe|kube-probe/").fits(line);
    Some(AccessEntry { host: fields.host.filter(|host| !is_probe && host.contains('.')), request })
}

fn is_unset(value: &str) -> bool {
    matches!(value.trim(), "" | "-" | "null")
}

/// Why the end of a gateway's log shows no requests. None if its last request can be read.
pub fn lack_of_requests(log: &str) -> Option<ReadOutcome> {
    let request = pattern!(
        r"\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b",
        r#"|(?i:status|code)"?[=:] ?"?[1-5]\d\d\b"#,
    );
    for line in log.lines().rev() {
        if read(line, 0).is_some() {
            return None;
        } else if request.fits(line) && !is_proxys_own(line) {
            return Some(ReadOutcome::UnknownFormat);
        }
    }
    Some(ReadOutcome::NoAccessLog)
}

/// True for a line of Envoy's own log or of Istio's agent, which have a level.
fn is_proxys_own(line: &str) -> bool {
    pattern!(r"[\[\t](?:trace|debug|info|warn|warning|error|critical)[\]\t]").fits(line)
}

fn of_json(line: &str) -> Option<Fields<'_>> {
    Some(Fields {
        start: stamp(field(line, &["start_time", "@timestamp"]).as_deref()),
        status: field(line, &["response_code"])?,
        flags: field(line, &["response_flags"])?,
        millis: field(line, &["duration"]).and_then(|millis| millis.trim().parse().ok()),
        host: field(line, &["authority", ":authority"]),
        upstream: field(line, &["upstream_host"]),
        id: field(line, &["request_id", "x-request-id"]),
        path: field(line, &["path", "x-envoy-origin-path"]),
    })
}

/// `[time] "GET / HTTP/1.1" 504 UT … millis upstream-millis "forwarded" "agent" "id" "host"
/// "upstream"`.
fn of_text(line: &str) -> Option<Fields<'_>> {
    let (head, rest) = line.split_once("] \"")?;
    let (request, rest) =
        rest.split_once("\" ").filter(|(request, _)| request.contains(" HTTP/"))?;
    let start = Some(stamp(Some(head.rsplit_once('[')?.1))).filter(|at| *at != Stamp::Absent)?;
    let mut words = rest.split(' ');
    let (status, flags) = (words.next()?, words.next()?);
    // A user agent can hold quotes of its own, so the last three fields are counted from the end.
    let mut quoted = rest.rsplit('"').skip(1).step_by(2);
    let (upstream, host, id) = (quoted.next(), quoted.next(), quoted.next());
    let is_whole = quoted.count() >= 2 && rest.matches('"').count() % 2 == 0;
    // The first three numbers in a row are the bytes received, the bytes sent and the duration.
    let is_number = |word: &&str| word.parse::<u64>().is_ok();
    let millis = words.skip_while(|word| !is_number(word)).take_while(is_number).nth(2);
    Some(Fields {
        start,
        status: status.into(),
        flags: flags.into(),
        millis: millis.and_then(|millis| millis.parse().ok()),
        host: host.filter(|_| is_whole).map(Cow::Borrowed),
        upstream: upstream.filter(|_| is_whole).map(Cow::Borrowed),
        id: id.filter(|_| is_whole).map(Cow::Borrowed),
        path: request.split(' ').nth(1).map(Cow::Borrowed),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_without_requests_is_told_from_one_in_another_format() {
        let own = "2026-01-05T08:00:00.1Z\twarn\tGET /stats has failed with code 503\n";
        let request =
            r#"[2026-01-05T08:00:00.1Z] "GET / HTTP/1.1" 200 - 0 3 5 4 "-" "a" "b" "c" "-""#;
        assert_eq!(lack_of_requests(own), Some(ReadOutcome::NoAccessLog));
        assert_eq!(lack_of_requests(&format!("{request}\n{own}")), None);
        let changed = format!("{request}\nGET / took 3ms\n{own}");
        assert_eq!(lack_of_requests(&changed), Some(ReadOutcome::UnknownFormat));
    }
}
