//! The requests for one host, counted. Paths can hold tokens and personal data, so none is kept.

use std::hash::BuildHasher;
use std::num::NonZeroU64;

use foldhash::quality::FixedState;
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
/// A busy service has an entry for each pod in each second. Only this many of the newest keep the
/// pod's address, and the older ones are merged.
const MOST_WITH_ADDRESS: usize = 2048;
/// The most lines of one entry that can be told apart. Any further ones are only counted.
const MOST_LINES: usize = 512;
const MOST_RESPONSES: usize = 12;

record! {
    Requests {
        metadata: Meta,
        host: Text,
        /// On a host that several services share, the path of the service's URL.
        url_path: Text,
        #[serde(rename = "witness")]
        request_source: RequestSource,
        /// Ordered by their start.
        latest: Vec<Request>,
        /// True if the access log that these are from has no successful request for any host.
        log_has_only_errors: bool,
        /// When the first request in that access log ended, for whichever host.
        log_start: Stamp,
        /// For a step of `--try`, the Service or the pod that the port was forwarded to.
        forwarded_to: Text,
        /// For a step of `--try` that was left out, the reason.
        not_sent: Text,
        /// True if `--try` had no path, so that any status below 500 from the program is an answer.
        has_no_path: bool,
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
    /// The request of `--try`, sent through `kubectl port-forward` to a pod.
    Pod,
}

impl RequestSource {
    pub const CLIENTS: [Self; 4] = [Self::Client, Self::Try, Self::Forward, Self::Pod];
    /// The steps of `--try`, from the outside in.
    pub const STEPS: [Self; 3] = [Self::Try, Self::Forward, Self::Pod];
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
        /// True if the client is known to have made no connection.
        is_unconnected: bool,
        /// How long the slowest of the requests took.
        millis: u32,
        /// How many requests there were besides the first.
        repeats: u32,
        /// The Service that Istio's gateway passed the request to, or the revision whose pod
        /// `--try` has asked.
        upstream: Text,
        /// The IP address of the activator or the pod that the gateway passed the request to.
        address: Text,
        #[serde(skip)]
        line: u32,
        #[serde(skip)]
        digests: Vec<LineDigest>,
    }
}

/// What tells one line of an access log from the others of its entry. It is never stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LineDigest {
    /// A hash of the request's ID.
    pub id: Option<NonZeroU64>,
    /// Hashes of the first segment of the path, of the first two, and so on.
    prefixes: [u32; 4],
}

impl LineDigest {
    pub fn new(id: Option<&str>, path: &str) -> Self {
        let id = id.and_then(|id| NonZeroU64::new(FixedState::default().hash_one(id)));
        let mut hashes = prefix_hashes(path);
        Self { id, prefixes: std::array::from_fn(|_| hashes.next().unwrap_or_default()) }
    }

    /// The hash of each start of the request's path, for comparing with `hash_of_path`.
    pub fn prefixes(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.prefixes.into_iter()
    }

    /// None for an empty path, and for one that is longer than a digest can match.
    pub fn hash_of_path(path: &str) -> Option<u32> {
        let hashes: Vec<_> = prefix_hashes(path).collect();
        hashes.last().copied().filter(|_| hashes.len() <= 4)
    }
}

fn prefix_hashes(path: &str) -> impl Iterator<Item = u32> {
    let path = path.split_once('?').map_or(path, |(path, _query)| path);
    path.split('/').filter(|segment| !segment.is_empty()).scan(0, |hash, segment| {
        *hash = FixedState::default().hash_one((*hash, segment)) as u32;
        Some(*hash)
    })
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
    /// The proxy through which the client reaches other hosts.
    Proxy,
}

impl Answerer {
    /// Who has answered, given one more header of the response.
    pub fn after_header(self, name: &str, value: &str) -> Self {
        match (&*name.to_ascii_lowercase(), self) {
            ("x-envoy-upstream-service-time", _) | (_, Self::Upstream) => Self::Upstream,
            ("proxy-authenticate" | "x-squid-error", _) | (_, Self::Proxy) => Self::Proxy,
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
    fn key(&self) -> impl Ord {
        let magnitude = (self.millis / 1000).checked_ilog2();
        let outcome = (self.status, self.answerer, &self.said);
        (self.at.time(), magnitude, outcome, &self.upstream, &self.address)
    }

    /// True for a redirect, a 401 or a 403, which a login on the way gives as well as a program.
    pub fn may_want_login(&self) -> bool {
        matches!(self.status, Some(300..=399 | 401 | 403)) && self.answerer != Answerer::Proxy
    }

    /// True if no hop before the program gives such an answer.
    pub fn is_clearly_the_programs(&self) -> bool {
        self.answerer == Answerer::Upstream
            && !self.may_want_login()
            && !matches!(self.status, None | Some(404 | 502..=504))
    }

    /// True for a connection that was upgraded, as that of a WebSocket is.
    pub fn is_upgraded(&self) -> bool {
        self.status == Some(101)
    }

    fn absorb(&mut self, more: &Self) {
        self.repeats = self.repeats.saturating_add(more.repeats).saturating_add(1);
        self.millis = self.millis.max(more.millis);
        let room = MOST_LINES.saturating_sub(self.digests.len());
        self.digests.extend(more.digests.iter().take(room));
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
            Ok(at) => self.latest[at].absorb(&request),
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
        self.forget_old_addresses();
        self.latest.drain(..self.latest.len().saturating_sub(MOST_ENTRIES));
    }

    fn forget_old_addresses(&mut self) {
        let Some(cut) = self.latest.iter().nth_back(MOST_WITH_ADDRESS) else { return };
        let cut = cut.at.time();
        for request in self.latest.iter_mut().take_while(|request| request.at.time() <= cut) {
            request.address = Text::default();
        }
        self.latest.dedup_by(|next, kept| {
            let is_alike = next.key() == kept.key();
            if is_alike {
                kept.absorb(next);
            }
            is_alike
        });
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

    #[test]
    fn no_request_of_many_pods_is_lost() {
        let mut requests = Requests::default();
        for second in 1..=300 {
            for pod in 0..100 {
                let address = format!("10.0.0.{pod}").into();
                requests.count(Request { at: Stamp::At(second), address, ..Request::default() });
            }
        }
        assert!(requests.latest.len() < 2 * MOST_WITH_ADDRESS);
        assert_eq!(requests.latest.iter().map(Request::count).sum::<u64>(), 30_000);
        assert!(!requests.latest.last().unwrap().address.is_empty());
    }
}
