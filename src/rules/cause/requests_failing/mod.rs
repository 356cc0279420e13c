//! Why requests fail while no pod does, in terms of what the user can change.

pub mod former_host;
mod program;
mod scale;
mod timeout;
pub mod way;

use self::scale::ScaleLimit;
use self::timeout::Timeout;
use super::{mesh_suspects, network_blocked};
use crate::messages::answers::Stop;
use crate::messages::mesh::MeshSymptom;
use crate::messages::platform_log::{LogTopic, RequestFailure};
use crate::messages::{Audience, Signature};
use crate::model::{Answerer, Component, Label, LogEntry, RequestSource, Seconds, Time};
use crate::rules::Code;
use crate::rules::advice::not_exposed;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::{Brief, Rule, Setting};
use crate::rules::finding::wording::Wording;
use crate::rules::finding::{Evidence, Problem, count};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::requests::outcome::{RequestOutcome, duration, flag_of, row_of};
use crate::rules::requests::proxy_log::ProxyLog;
use crate::rules::requests::seen::{Owner, Seen};
use crate::rules::requests::tally::Tally;
use crate::rules::scope::ServiceScope;
use crate::rules::signs::{containers, recurring, wake};

pub const RULE: Rule = Rule {
    title: "its requests fail, and no pod does",
    detects: "In the gateway's access log, too many requests of the last five minutes were lost \
        or got a 5xx, or none was answered. Or the request of `--try` or a pasted response has \
        failed, or queue-proxy keeps logging failures. A few failures among answers are a warning, \
        and so are requests that queue, clients that leave during a start from zero, and \
        WebSockets that a timeout ends. Each revision is judged by its own requests.",
    knative: "`Ready=True`.",
    fix: "The finding has the reason: the program's own error, a timeout, a slow start from zero, \
        a limit on scale, or the hop at which the requests end.",
    link: Link::Requests,
    follows_from: &[Setting::Image, Setting::Variables, Setting::Command, Setting::Ports],
    brief: Brief::WayOut,
    ..Rule::CAUSE
};

/// The failures of a revision that is older than this are unlikely to come from its deploy.
const RECENT: Seconds = Seconds(3600);

/// The reason and the help for a request that has not left the user's own network.
const OWN_PROXY: (&str, &str) = (
    "your own proxy does not let it through",
    "give the proxy a credential, or add the host to `no_proxy`",
);

/// Requests that have failed alike.
pub struct Failing<'f, 'a> {
    pub proxies: ProxyLog<'f, 'a>,
    pub tally: &'f Tally<'a>,
    pub last: Seen<'a>,
    /// Such as `61 of 229 requests got 500`.
    pub what: String,
    pub since: Option<Time>,
    /// Whose the requests are. For a revision, `proxies` has that one alone.
    pub owner: Owner,
}

/// A finding whose headline is the reason.
fn because(scope: &ServiceScope<'_>, reason: String) -> Problem {
    let summary = format!("requests for {} fail: {reason}", scope.service.name);
    Problem::new(Code::RequestsFailing, reason, summary)
}

impl Failing<'_, '_> {
    pub fn explain(&self) -> Problem {
        let scope = self.proxies.scope;
        let reason = match self.last.outcome {
            RequestOutcome::Denied | RequestOutcome::Redirected => Some(self.by_the_gateway()),
            RequestOutcome::ProgramError | RequestOutcome::Answered => None,
            RequestOutcome::Lost | RequestOutcome::Abandoned => self.of_the_lost(),
        };
        let is_curls_error = self.last.request.status.is_none()
            && self.last.log.request_source != RequestSource::Gateway;
        let mut finding = match reason {
            Some(finding) if is_curls_error => finding,
            Some(finding) => finding.led_by(&format!("{}: ", self.what)),
            None => program::explain(&self.proxies, &self.what, self.last.request.status),
        };
        if matches!(self.last.outcome, RequestOutcome::Lost | RequestOutcome::Abandoned) {
            finding = recurring::quote(scope, Component::Activator, finding);
        }
        if finding.code == Code::RequestsFailing && finding.link <= Link::Network {
            finding = with_mesh_suspects(scope, self.last, finding);
        }
        finding.evidence.push(Evidence { since: self.since, ..self.last.evidence() });
        self.blamed(finding)
    }

    /// Names the revision at fault, which brings what it has changed and the rollback.
    fn blamed(&self, finding: Problem) -> Problem {
        let (Some(_), [revision]) = (self.owner.revision(), &self.proxies.routed[..]) else {
            return finding;
        };
        let is_past_gateway = matches!(finding.link, Link::Requests | Link::Pod);
        let is_recent = revision.scope.tree.created() > self.proxies.scope.ago(RECENT);
        let has_all_traffic = revision.share.percent == 100;
        if !is_past_gateway || !self.last.outcome.is_failure() || has_all_traffic && !is_recent {
            return finding;
        }
        let finding = finding.about(revision.name());
        if let Owner::Likely(_) = self.owner { finding.likely() } else { finding }
    }

    fn of_the_lost(&self) -> Option<Problem> {
        let (scope, request) = (self.proxies.scope, self.last.request);
        let stop = self.last.stop();
        let has_arrived = matches!(stop, None | Some(Stop::Pod(_)));
        let is_dropped = has_arrived && request.status == Some(502);
        let is_slow = has_arrived && matches!(request.status, None | Some(503 | 504));
        let logged = self.proxies.failure().filter(|(failure, _)| match failure {
            RequestFailure::WrongProtocol | RequestFailure::Dropped => has_arrived && !is_slow,
            RequestFailure::Timeout => has_arrived && !is_dropped,
            // The activator logs this for any request that ends while it waits for a pod.
            RequestFailure::Overload => false,
            RequestFailure::NoRevision => has_arrived,
        });
        let unreachable = || self.by_failed_probes();
        let of_slowness = || {
            self.by_slow_start()
                .or_else(unreachable)
                .or_else(|| self.by_scale_limit())
                .or_else(|| self.by_timeout())
        };
        (is_dropped.then(|| crash(&self.proxies)).flatten())
            .or_else(|| is_slow.then(of_slowness).flatten())
            .or_else(|| logged.map(|(_, (log_entry, row))| by_log(scope, log_entry, row)))
            .or_else(unreachable)
            .or_else(|| by_answer(scope, self.last))
    }

    fn by_failed_probes(&self) -> Option<Problem> {
        let probe = self.proxies.unreachable();
        let (log_entry, row) = probe.filter(|(_, row)| row.meaning == LogTopic::PodUnreachable)?;
        Some(network_blocked::by_log(self.proxies.scope, log_entry, row))
    }

    fn timeout(&self) -> Option<Timeout<'_>> {
        let is_timed_out = self.last.request.status == Some(504);
        if !is_timed_out {
            return None;
        }
        let mut routed = self.proxies.routed.iter();
        routed.find_map(|revision| Timeout::that_ended(revision.scope.tree, self.last.request))
    }

    fn by_slow_start(&self) -> Option<Problem> {
        let (scope, mut routed) = (self.proxies.scope, self.proxies.routed.iter());
        let start =
            routed.find_map(|revision| wake::awaited_by(&revision.scope, self.last.request))?;
        let mut reason = format!("a start from zero takes {}", start.length());
        let mut help = keep_a_pod();
        if let Some(timeout) = self.timeout() {
            reason += &format!(", longer than {timeout}");
            help += &format!(", or raise {}", scope.pod_field(timeout.field));
        }
        Some(because(scope, reason).evidence([start.evidence]).help(help))
    }

    fn by_scale_limit(&self) -> Option<Problem> {
        let is_full = self.last.stop() == Some(Stop::Pod(Some(RequestFailure::Overload)))
            || self
                .proxies
                .failure()
                .is_some_and(|(failure, _)| failure == RequestFailure::Overload);
        let limit = self.proxies.routed.iter().find_map(|revision| {
            let limit = ScaleLimit::reached_by(revision)?;
            (is_full || limit.is_exceeded_by(self.tally.most_at_once())).then_some(limit)
        })?;
        let end =
            self.timeout().map(|timeout| format!(" until {timeout} ends them")).unwrap_or_default();
        let finding = because(self.proxies.scope, format!("{limit}, so requests queue{end}"));
        Some(limit.advise(finding))
    }

    fn by_timeout(&self) -> Option<Problem> {
        let (scope, timeout) = (self.proxies.scope, self.timeout()?);
        let field = scope.pod_field(timeout.field);
        let help = format!("find what the program waits for, or raise {field}");
        // queue-proxy logs its own timeouts, and knows nothing of a request that never came.
        let is_logged = self.proxies.failure().is_some_and(|(it, _)| it == RequestFailure::Timeout);
        let has_replicas = self.proxies.routed.iter().any(|revision| revision.ready_pods() > 1);
        let finding = if has_replicas && !is_logged && self.tally.counts.answered > 0 {
            because(scope, format!("no answer comes within {timeout}"))
                .help("others are answered, so check that the activator reaches each of its pods")
        } else {
            because(scope, format!("the program does not answer within {timeout}"))
        };
        Some(finding.evidence([timeout.evidence()]).help(help))
    }

    fn by_the_gateway(&self) -> Problem {
        let scope = self.proxies.scope;
        let flag = flag_of(self.last.request, self.last.log.request_source);
        let (reason, help) = match (self.last.outcome, flag) {
            _ if self.last.request.answerer == Answerer::Proxy => OWN_PROXY,
            (RequestOutcome::Redirected, _) => (
                "it is redirected, and nothing shows that it reaches the program",
                "if that leads to a login, send its cookie or token; else ask the new address",
            ),
            (_, None) if self.last.request.answerer != Answerer::Gateway => (
                "a login, a policy or the program itself refuses it",
                "send a credential, and check the authorization at the gateway and in the mesh",
            ),
            (_, flag) => (
                flag.map_or("the gateway or a sidecar lets no request through", |flag| {
                    flag.meaning
                }),
                "check the gateway's authorization: its policies, and any service that it asks",
            ),
        };
        Problem { link: Link::Gateway, ..because(scope, reason.into()).help(help) }
    }
}

/// Names the objects of a mesh that can end a request on its way as this one has ended.
fn with_mesh_suspects(scope: &ServiceScope<'_>, seen: Seen<'_>, finding: Problem) -> Problem {
    let symptom = match seen.request.status {
        _ if seen.request.answerer == Answerer::Proxy => return finding,
        Some(401 | 403) => MeshSymptom::Denied,
        Some(404) => MeshSymptom::NoRoute,
        Some(502 | 503) => MeshSymptom::Reset,
        _ => return finding,
    };
    mesh_suspects::name(scope, symptom, finding)
}

fn keep_a_pod() -> String {
    format!("keep a pod running, by setting `{}` to 1", Label::MinScale.key())
}

/// The last exit of a container that is ready again.
fn crash(proxies: &ProxyLog<'_, '_>) -> Option<Problem> {
    proxies.routed.iter().find_map(|RevisionFacts { scope, .. }| {
        let sign =
            scope.tree.pods.iter().find_map(|pod| containers::last_run(pod, proxies.start))?;
        let finding = super::explain(scope, &sign, &[]).about(scope.tree.name);
        Some(finding.led_by("on a request, ").note("it is ready again between two crashes"))
    })
}

/// The finding for a line of queue-proxy or the activator that says why requests fail.
pub fn by_log(
    scope: &ServiceScope<'_>,
    log_entry: &LogEntry,
    row: &Signature<LogTopic>,
) -> Problem {
    let timeout = timeout::overall(scope.service);
    let values = [("timeout", &*timeout)];
    let wording = Wording::new(scope, &values);
    let finding =
        because(scope, wording.text(row.headline)).evidence([Evidence::log_entry(log_entry)]);
    wording.advise(finding, Some(row))
}

/// The finding for proxies that keep logging failures, where nothing else shows the requests.
pub fn by_proxies(proxies: &ProxyLog<'_, '_>) -> Option<Problem> {
    let (scope, (failure, (log_entry, row))) = (proxies.scope, proxies.failure()?);
    if failure == RequestFailure::Dropped
        && log_entry.count > 1
        && let Some(crash) = crash(proxies)
    {
        return Some(crash);
    }
    // Without a limit on concurrency, the activator holds a request only for lack of a pod that it
    // can reach.
    if failure == RequestFailure::Overload
        && let Some((line, row)) = proxies.failed_probe(Seconds(2))
        && row.meaning == LogTopic::PodUnreachable
        && proxies
            .routed
            .iter()
            .all(|it| it.scope.tree.revision.is_some_and(|it| it.spec.container_concurrency == 0))
    {
        return Some(network_blocked::by_log(scope, line, row));
    }
    // Requests that were given up while the pods started say nothing about now.
    let pods = proxies.routed.iter().flat_map(|revision| &revision.scope.tree.pods);
    let ready = pods.filter_map(|pod| pod.last_change()).min();
    scope.keeps_coming(log_entry, proxies.start.max(ready)).then(|| by_log(scope, log_entry, row))
}

/// The finding for a flag, an error or a body that shows where a request has ended.
fn by_answer(scope: &ServiceScope<'_>, seen: Seen<'_>) -> Option<Problem> {
    let (request_source, timeout) = (seen.log.request_source, timeout::overall(scope.service));
    let host = seen.log.host.filled().unwrap_or("its host");
    let audiences = [
        (host.ends_with(".example.com"), Audience::Placeholder),
        (scope.service.is_private() || host.contains(".svc."), Audience::Private),
    ];
    let audiences: Vec<_> =
        audiences.into_iter().filter_map(|(holds, audience)| holds.then_some(audience)).collect();
    let wording =
        Wording { scope, values: &[("host", host), ("timeout", &timeout)], audiences: &audiences };
    let mut finding =
        match (row_of(seen.request, request_source), flag_of(seen.request, request_source)) {
            (Some(row), _) => {
                let finding = wording.advise(because(scope, wording.text(row.headline)), Some(row));
                Problem { link: link_of(row.meaning), ..finding }
            }
            (None, Some(flag)) => {
                let finding = because(scope, flag.meaning.into());
                finding.help("read the gateway's log, and check what it is set to allow")
            }
            (None, None) if seen.request.answerer == Answerer::Stranger => {
                let finding = because(scope, format!("{host} leads to a server that is not Envoy"))
                .help(
                    "check that the host leads to the gateway's address, and not to another server",
                );
                Problem { link: Link::Domain, ..finding }
            }
            (None, None) => return None,
        };
    // A client cannot have reached a gateway that has no address.
    let is_unreached = request_source != RequestSource::Gateway && finding.link <= Link::Gateway;
    if let Some(pending) = not_exposed::without_address(scope)
        && is_unreached
    {
        let pending = pending.finding;
        finding.help.splice(..0, pending.help);
        finding = finding.note(pending.summary).evidence(pending.evidence);
    }
    Some(finding)
}

fn link_of(stop: Stop) -> Link {
    match stop {
        Stop::Domain => Link::Domain,
        Stop::Gateway => Link::Gateway,
        Stop::NoRoute => Link::Route,
        Stop::Network => Link::Network,
        Stop::Pod(_) => Link::Requests,
    }
}

/// Clients that have left, each while the service was starting from zero.
pub fn left_while_waking(tally: &Tally<'_>, routed: &[&RevisionFacts<'_>]) -> Option<Problem> {
    let start_of = |seen: &Seen<'_>| {
        routed.iter().find_map(|revision| wake::awaited_by(&revision.scope, seen.request))
    };
    let last = tally.with(RequestOutcome::Abandoned).next_back()?;
    let start = start_of(last)?;
    let clients = count(tally.counts.abandoned, "client");
    let headline =
        format!("{clients} left during a start from zero, which takes {}", start.length());
    tally.with(RequestOutcome::Abandoned).all(|seen| start_of(seen).is_some()).then(|| {
        Problem::new(Code::RequestsFailing, &headline, &headline)
            .evidence([start.evidence, last.evidence()])
            .help(keep_a_pod())
    })
}

/// Requests that are answered, after a wait for a pod that may not be added.
pub fn queueing(tally: &Tally<'_>, routed: &[&RevisionFacts<'_>]) -> Option<Problem> {
    let limit = routed.iter().find_map(|revision| ScaleLimit::reached_by(revision))?;
    let plain = || tally.with(RequestOutcome::Answered).filter(|seen| !seen.request.is_upgraded());
    let durations = || plain().map(|seen| seen.request.millis);
    let (fastest, slowest) = (durations().min()?, durations().max()?);
    limit.is_exceeded_by(tally.most_at_once()).then(|| {
        let wait = duration(slowest - fastest);
        let headline = format!("{limit}, so requests queue for up to {wait}");
        limit.advise(Problem::new(Code::RequestsFailing, &headline, &headline))
    })
}

/// WebSockets that have all been ended by a revision's timeout.
pub fn cut_sockets(tally: &Tally<'_>, routed: &[&RevisionFacts<'_>]) -> Option<Problem> {
    let sockets = || tally.seen.iter().filter(|seen| seen.request.is_upgraded());
    let timeout_of = |seen: &Seen<'_>| {
        routed.iter().find_map(|revision| Timeout::that_ended(revision.scope.tree, seen.request))
    };
    let last = sockets().next_back()?;
    let (timeout, scope) = (timeout_of(last)?, routed.first()?.scope);
    let headline = format!("each WebSocket is ended by {timeout}");
    sockets().all(|seen| timeout_of(seen).is_some()).then(|| {
        Problem::new(Code::RequestsFailing, &headline, &headline)
            .evidence([last.evidence(), timeout.evidence()])
            .help(format!(
                "raise {}, or have the clients reconnect",
                scope.pod_field(timeout.field)
            ))
    })
}
