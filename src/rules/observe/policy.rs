//! What NetworkPolicies show of the way to a service's pods.

use crate::messages::platform_log::LogTopic;
use crate::model::{Direction, Kind, RequestSource};
use crate::rules::cause::network_blocked;
use crate::rules::facts::Facts;
use crate::rules::finding::health::{Doubt, Health};
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::observation::{Impact, Observation};
use crate::rules::requests::outcome::RequestOutcome;
use crate::rules::requests::seen::Seen;
use crate::rules::signs::policy::{Blocked, Connection};

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    if facts.scope.cluster.namespaces_with(Kind::NetworkPolicy).next().is_none()
        || !facts.scope.service.is_knative()
    {
        return Vec::new();
    }
    let could_serve = facts.backends().filter(|(_, revision)| {
        !revision.is_down() && (revision.sleeps() || revision.ready_pods() > 0)
    });
    could_serve
        .filter_map(|(backend, revision)| Some(of_revision(facts, revision)?.of(backend)))
        .collect()
}

/// The hops that policies forbid, and whether that leaves a request no way to the pods.
fn blocked_hops<'f>(
    facts: &'f Facts<'f>,
    revision: &RevisionFacts<'f>,
) -> (Vec<Blocked<'f>>, bool) {
    let (scope, platform) = (&revision.scope, facts.platform);
    let (activator, gateway) = (platform.activator_pods(), platform.gateway_pods(scope));
    let blocked = |connection: Connection<'f>, direction| {
        connection.blocked(scope, &platform.policy_verdicts, direction)
    };
    let from_activator = Connection::to_pods(scope, activator);
    let through_activator = blocked(from_activator, Direction::Ingress)
        .or_else(|| blocked(from_activator, Direction::Egress))
        .or_else(|| {
            blocked(Connection::to_activator(scope, gateway, activator), Direction::Ingress)
        });
    let direct = blocked(Connection::to_pods(scope, gateway), Direction::Ingress);
    let is_whole =
        through_activator.is_some() && (revision.is_behind_activator() || direct.is_some());
    (through_activator.into_iter().chain(direct).collect(), is_whole)
}

fn of_revision(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> Option<Observation> {
    let (blocked, is_whole) = blocked_hops(facts, revision);
    let blocked_since = blocked.iter().filter_map(Blocked::since).max();
    let finding = network_blocked::by_policy(&facts.scope, &blocked)?;
    let responses = [RequestSource::Client, RequestSource::Try, RequestSource::Forward]
        .map(|source| facts.requests.response(source));
    let requests = facts.requests.all.seen.iter().chain(responses.iter().flatten());
    let since =
        requests.filter(|seen| seen.request.at.time().is_none_or(|at| Some(at) > blocked_since));
    let is_blocked = |seen: &&Seen<'_>| {
        let gave_up = matches!(seen.outcome, RequestOutcome::Lost | RequestOutcome::Abandoned);
        gave_up && seen.request.status.is_none_or(|status| status > 502)
    };
    let is_through = |seen: &&Seen<'_>| {
        matches!(seen.outcome, RequestOutcome::Answered | RequestOutcome::ProgramError)
    };
    // A connection that was open before the policy may outlive it, so the last request decides.
    let last = since.rev().find(|it| is_blocked(it) || is_through(it));
    let log = facts.proxy_log(None);
    // A request that has failed at the program has got through.
    let has_arrived = log.lines().any(|(log_entry, row)| {
        matches!(row.meaning, LogTopic::Request(_))
            && log_entry.is_queue_proxys()
            && log_entry.last() > blocked_since
    });
    if has_arrived || last.as_ref().is_some_and(is_through) {
        return None;
    }

    let probe = log.unreachable();
    if last.is_some() || probe.is_some() && is_whole {
        let finding = finding
            .evidence(last.map(Seen::evidence))
            .evidence(probe.map(|(log_entry, _)| Evidence::log_entry(log_entry)));
        return Some(if is_whole {
            finding.with_impact(Impact::Everything)
        } else {
            finding.likely().with_impact(Impact::Part)
        });
    }
    let finding =
        finding.likely().note("not every network enforces policies; a request would show it");
    is_whole.then(|| match revision.ready_pods() {
        0 => Problem { health: Health::Unclear(Doubt::MayBeUnenforced), ..finding }
            .with_impact(Impact::Part),
        _ => finding.with_impact(Impact::Nothing),
    })
}
