//! A fault between two steps of `--try`: the inner one was answered, and the outer one was not.

use super::{Failing, OWN_PROXY, because, by_answer, crash, with_mesh_suspects};
use crate::messages::answers::Stop;
use crate::messages::platform_log::LogTopic;
use crate::model::{Answerer, RequestSource, Seconds};
use crate::rules::Code;
use crate::rules::cause::network_blocked;
use crate::rules::finding::Problem;
use crate::rules::finding::link::Link;
use crate::rules::requests::seen::Seen;
use crate::rules::scope::ServiceScope;

/// The finding for a request to the URL that has not reached the gateway.
pub fn of_url(scope: &ServiceScope<'_>, seen: Seen<'_>, is_answered_within: bool) -> Problem {
    let finding = if seen.request.answerer == Answerer::Proxy {
        because(scope, OWN_PROXY.0.into()).help(OWN_PROXY.1)
    } else {
        let known = by_answer(scope, seen).filter(|finding| finding.link <= Link::Gateway);
        known.unwrap_or_else(|| {
            because(scope, format!("the request got {} between here and the gateway", seen.got()))
                .help("check the host's DNS record, and what lies before the gateway")
        })
    };
    let lead = if is_answered_within { "the program answers, but " } else { "" };
    let mut finding = finding.led_by(&format!("{lead}its URL does not work from here: "));
    finding.summary = finding.headline.clone();
    finding.evidence.insert(0, seen.evidence());
    Problem { link: Link::Domain, ..finding }
}

/// The finding for a request that has failed, although the `pod` itself answers.
pub fn to_pod(failing: &Failing<'_, '_>, pod: Seen<'_>) -> Problem {
    let (proxies, outer) = (&failing.proxies, failing.last);
    let scope = proxies.scope;
    let has_arrived = proxies.failure().is_some_and(|(_, (line, _))| {
        line.is_queue_proxys() && line.last() >= outer.request.at.time()
    });
    let has_crashed = outer.request.status == Some(502) && crash(proxies).is_some();
    let was_too_slow = outer.request.status == Some(504) && failing.by_slow_start().is_some();
    if has_arrived || has_crashed || was_too_slow {
        return failing.explain();
    }
    let is_on_the_way = !matches!(outer.stop(), Some(Stop::Pod(_)));
    // The pod has answered, so it need not have been ready for long.
    let probe =
        proxies.failed_probe(Seconds(2)).filter(|(_, row)| row.meaning == LogTopic::PodUnreachable);
    let reason = probe.map(|(line, row)| network_blocked::by_log(scope, line, row));
    let reason = reason.or_else(|| by_answer(scope, outer).filter(|_| is_on_the_way));
    let from =
        if outer.log.request_source == RequestSource::Forward { "the gateway" } else { "its URL" };
    let headline = format!(
        "requests fail between {from} and the pod: {from} gives {}, and the pod {}",
        outer.got(),
        pod.got()
    );
    let mut finding = match reason {
        Some(reason) => reason.led_by(&format!("{headline}; ")),
        None => Problem { link: Link::Network, ..because(scope, headline.clone()) }.help(
            "the program needs no change; check the route, the activator, NetworkPolicies and a \
             mesh's policies",
        ),
    };
    if finding.code == Code::RequestsFailing {
        finding = with_mesh_suspects(scope, outer, finding);
    }
    finding.summary = format!("requests for {} end between {from} and the pod", scope.service.name);
    finding.evidence([outer.evidence()])
}
