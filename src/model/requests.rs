//! The requests for one host, counted. Paths can hold tokens and personal data, so none is kept.

use serde::{Deserialize, Serialize};

use super::{Meta, Seconds, Stamp, Text, Time};

/// How far back from its newest request an access log is kept. It is twice what the rules count,
/// so that a timeline can show what came before.
const KEPT: Seconds = Seconds(600);
/// A log with a request in each second has 600 entries for each status. This bound is reached only
/// by a log of ever new statuses or flags.
const MOST_ENTRIES: usize = 16_384;
/// Old entries are dropped each time that this many have been added.
const ENTRIES_BETWEEN_PRUNINGS: usize = 256;
const MOST_RESPONSES: usize = 12;

record! {
    Requests {
        metadata: Meta,
        host: Text,
        #[serde(rename = "witness")]
        request_source: RequestSource,
        /// Ordered by their start.
        latest: Vec<Request>,
        /// True if the access log that these are from has no successful request for any host.
        log_has_only_errors: bool,
    }
}

/// Where kdiag has learnt of a request.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RequestSource {
    /// The gateway's access log.
    #[default]
    Gateway,
    /// A response that the user has pasted.
    Client,
    /// The request of `--try`, sent to the service's URL.
    Try,
    /// The request of `--try`, sent through `kubectl port-forward` to the gateway.
    Forward,
}

record! {
    /// A request, or several that started in the same second and ended alike.
    Request {
        /// When the request started.
        at: Stamp,
        /// The HTTP status, if there was an answer and the input shows it.
        status: Option<u32>,
        /// Envoy's flags, the client's error, or a body that kdiag knows.
        said: Text,
        answerer: Answerer,
        /// How long the slowest of the requests took.
        millis: u32,
        /// How many requests there were besides the first.
        repeats: u32,
        /// The Service that Istio's gateway passed a failed request to.
        upstream: Text,
        #[serde(skip)]
        line: u32,
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answerer {
    #[default]
    Unknown,
    /// Envoy itself.
    Gateway,
    /// The activator or a pod.
    Upstream,
    /// A server that does not say that it is Envoy.
    Stranger,
}

impl Answerer {
    /// Who has answered, given one more header of the response.
    pub fn after_header(self, name: &str, value: &str) -> Self {
        match (&*name.to_ascii_lowercase(), self) {
            ("x-envoy-upstream-service-time", _) | (_, Self::Upstream) => Self::Upstream,
            ("server", _) if value.contains("envoy") => Self::Gateway,
            (_, Self::Unknown) => Self::Stranger,
            (_, known) => known,
        }
    }
}

impl Request {
    pub fn count(&self) -> u64 {
        u64::from(self.repeats) + 1
    }

    pub fn duration(&self) -> Seconds {
        Seconds((self.millis / 1000).into())
    }

    pub fn ended(&self) -> Option<Time> {
        self.at.time().map(|start| start.plus(self.duration()))
    }

    /// Requests with the same key are counted in one entry. Their durations differ by less than a
    /// second or a factor of two.
    fn key(&self) -> (Option<Time>, Option<u32>, Option<u32>, Answerer, &str) {
        let magnitude = (self.millis / 1000).checked_ilog2();
        (self.at.time(), magnitude, self.status, self.answerer, &self.said)
    }
}

impl Requests {
    pub fn absorb(&mut self, more: Self) {
        self.log_has_only_errors &= more.log_has_only_errors;
        if self.request_source == RequestSource::Gateway {
            more.latest.into_iter().for_each(|request| self.count(request));
        } else {
            self.latest.extend(more.latest);
            self.latest.drain(..self.latest.len().saturating_sub(MOST_RESPONSES));
        }
    }

    /// Adds an entry of an access log.
    pub fn count(&mut self, request: Request) {
        match self.latest.binary_search_by(|known| known.key().cmp(&request.key())) {
            Ok(at) => {
                let known = &mut self.latest[at];
                known.repeats = known.repeats.saturating_add(request.repeats).saturating_add(1);
                known.millis = known.millis.max(request.millis);
            }
            Err(at) => {
                self.latest.insert(at, request);
                if self.latest.len().is_multiple_of(ENTRIES_BETWEEN_PRUNINGS) {
                    self.forget_old();
                }
            }
        }
    }

    /// Drops the requests that ended long before the last one.
    pub fn forget_old(&mut self) {
        let oldest = self.last_end().map(|end| end.plus(Seconds(-KEPT.0)));
        self.latest.retain(|request| request.ended().is_none_or(|end| Some(end) >= oldest));
        self.latest.drain(..self.latest.len().saturating_sub(MOST_ENTRIES));
    }

    pub fn last_end(&self) -> Option<Time> {
        self.latest.iter().filter_map(Request::ended).max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_busy_log_is_counted_in_bounded_room() {
        let mut requests = Requests::default();
        for second in 1..=7200 {
            for number in 0..20 {
                let status = Some(if number == 0 { 500 } else { 200 });
                requests.count(Request { at: Stamp::At(second), status, ..Request::default() });
            }
            assert!(requests.latest.len() <= 1202 + ENTRIES_BETWEEN_PRUNINGS);
        }
        requests.forget_old();
        assert_eq!(requests.latest.iter().map(Request::count).sum::<u64>(), 601 * 20);
    }
}
