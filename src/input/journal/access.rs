//! A line of Envoy's access log, in its default format or Istio's, as text or as JSON.

use std::borrow::Cow;

use super::fields::{field, stamp};
use crate::model::{Answerer, Object, Request, Stamp, Witness};

/// The agents of Knative's and the kubelet's own requests.
const PROBES: [&str; 3] = ["Knative-Ingress-Probe", "Knative-Activator-Probe", "kube-probe/"];

pub struct Entry<'l> {
    at: Stamp,
    status: u32,
    flags: Cow<'l, str>,
    host: Cow<'l, str>,
    is_probe: bool,
}

/// Whether a text starts as an entry does after its time.
pub fn is_request_line(text: &[u8]) -> bool {
    let method = text.strip_prefix(b"\"").and_then(|rest| rest.split(|byte| *byte == b' ').next());
    method.is_some_and(|it| it.len() >= 3 && it.iter().all(u8::is_ascii_uppercase))
}

pub fn read(line: &str) -> Option<Entry<'_>> {
    let entry = if line.contains("\"response_code\"") { json(line) } else { text(line) }?;
    Some(Entry { is_probe: PROBES.iter().any(|agent| line.contains(agent)), ..entry })
}

/// `[time] "GET / HTTP/1.1" 504 UT … "agent" "id" "host" "upstream"`.
fn text(line: &str) -> Option<Entry<'_>> {
    let (head, rest) = line.split_once("] \"")?;
    let at = stamp(Some(head.rsplit_once('[')?.1));
    let (request, rest) = rest.split_once("\" ")?;
    let mut words = rest.split(' ');
    let (status, flags) = (words.next()?.parse().ok()?, words.next()?);
    // Counted from the end, the parts between quotes are every other one.
    let mut quoted = rest.rsplit('"').skip(1).step_by(2);
    let host = quoted.nth(1).filter(|_| quoted.count() >= 3 && rest.matches('"').count() % 2 == 0);
    (at != Stamp::Absent && request.contains(" HTTP/")).then(|| Entry {
        at,
        status,
        flags: flags.into(),
        host: host.unwrap_or_default().into(),
        is_probe: false,
    })
}

fn json(line: &str) -> Option<Entry<'_>> {
    Some(Entry {
        at: stamp(field(line, &["start_time", "@timestamp"]).as_deref()),
        status: field(line, &["response_code"])?.parse().ok()?,
        flags: field(line, &["response_flags"])?,
        host: field(line, &["authority", ":authority"]).unwrap_or_default(),
        is_probe: false,
    })
}

impl Entry<'_> {
    /// The request, unless it is a probe or has lost its host.
    pub fn counted(self, line: u32) -> Option<Object> {
        let said = super::shortened(self.flags.trim_start_matches('-'));
        let request = Request {
            at: self.at,
            status: Some(self.status).filter(|status| *status > 0),
            answerer: if said.is_empty() { Answerer::Upstream } else { Answerer::Gateway },
            said: said.into(),
            line,
        };
        (!self.is_probe && self.host.contains('.'))
            .then(|| super::requests(&self.host, Witness::Gateway, request))
    }
}
