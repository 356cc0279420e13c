//! A line of Envoy's access log, in its default format or Istio's, as text or as JSON.

use super::fields::{field, stamp};
use crate::model::{Answerer, Object, Request, Stamp, Witness};
use crate::pattern::pattern;

/// If the line is an entry: its request, unless that is a probe or has lost its host.
pub fn read(line: &str, number: u32) -> Option<Option<Object>> {
    let (at, status, flags, host) = if line.contains("\"response_code\"") {
        let at = stamp(field(line, &["start_time", "@timestamp"]).as_deref());
        let (status, flags) = (field(line, &["response_code"])?, field(line, &["response_flags"])?);
        (at, status, flags, field(line, &["authority", ":authority"]).unwrap_or_default())
    } else {
        // `[time] "GET / HTTP/1.1" 504 UT … "forwarded" "agent" "id" "host" "upstream"`.
        let (head, rest) = line.split_once("] \"")?;
        let (_, rest) = rest.split_once("\" ").filter(|(request, _)| request.contains(" HTTP/"))?;
        let (time, mut words) = (head.rsplit_once('[')?.1, rest.split(' '));
        let (status, flags) = (words.next()?, words.next()?);
        // Counted from the end, the parts between quotes are every other one.
        let mut quoted = rest.rsplit('"').skip(1).step_by(2);
        let host =
            quoted.nth(1).filter(|_| quoted.count() >= 3 && rest.matches('"').count() % 2 == 0);
        let at = Some(stamp(Some(time))).filter(|at| *at != Stamp::Absent)?;
        (at, status.into(), flags.into(), host.unwrap_or_default().into())
    };
    let said = super::shortened(flags.trim_start_matches('-'));
    let answerer = if said.is_empty() { Answerer::Upstream } else { Answerer::Gateway };
    let status = Some(status.parse().ok()?).filter(|status| *status > 0);
    let request = Request { at, status, answerer, said: said.into(), line: number };
    let is_probe = pattern!("Knative-(?:Ingress|Activator)-Probe|kube-probe/").fits(line);
    Some(
        (!is_probe && host.contains('.'))
            .then(|| super::requests(&host, Witness::Gateway, request)),
    )
}
