//! What NetworkPolicies show of the way to a service's pods.

use crate::messages::platform_log::Heard;
use crate::rules::cause::network_blocked;
use crate::rules::facts::Facts;
use crate::rules::prelude::*;
use crate::rules::signs::outcome::RequestOutcome;
use crate::rules::signs::policy::Fence;
use crate::rules::signs::requests::Seen;

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    if facts.scope.cluster.surroundings.policies(facts.scope.service.namespace).is_empty() {
        return Vec::new();
    }
    let could_serve =
        facts.backends().filter(|(_, it)| !it.is_down() && (it.sleeps() || it.ready_pods() > 0));
    could_serve.filter_map(|(backend, it)| Some(of_revision(facts, it)?.of(backend))).collect()
}

fn of_revision(facts: &Facts<'_>, revision: &RevisionFacts<'_>) -> Option<Observation> {
    let (scope, fence) = (&facts.scope, Fence::around(revision.scope)?);
    let senders = facts.platform.senders(scope);
    let kept_out: Vec<_> = senders.into_iter().filter(|(_, it)| fence.keeps_out(*it)).collect();
    let is_whole = kept_out.len() == senders.len();

    let responses = [Witness::Client, Witness::Try, Witness::Forward].map(|it| facts.response(it));
    let requests = facts.requests.seen.iter().chain(responses.iter().flatten());
    let since =
        requests.filter(|it| it.request.at.time().is_none_or(|at| Some(at) > fence.since()));
    let is_blocked = |it: &&Seen<'_>| {
        let gave_up = matches!(it.outcome, RequestOutcome::Lost | RequestOutcome::Abandoned);
        gave_up && it.request.status.is_none_or(|status| status > 502)
    };
    let is_through = |it: &&Seen<'_>| {
        matches!(it.outcome, RequestOutcome::Answered | RequestOutcome::ProgramError)
    };
    // A connection that was open before the policy may outlive it, so the last request tells.
    let last = since.rev().find(|it| is_blocked(it) || is_through(it));
    let log = facts.proxy_log();
    // A request that has failed at the program has got through.
    let has_arrived = log.lines().any(|(remark, row)| {
        matches!(row.meaning, Heard::Request(_))
            && remark.is_queue_proxys()
            && remark.last() > fence.since()
    });
    if kept_out.is_empty() || has_arrived || last.as_ref().is_some_and(is_through) {
        return None;
    }

    let (finding, probe) =
        (network_blocked::by_policy(scope, &fence, &kept_out), log.unreachable());
    if last.is_some() || probe.is_some() && is_whole {
        let finding = finding
            .evidence(last.map(Seen::evidence))
            .evidence(probe.map(|(remark, _)| Evidence::remark(remark)));
        return Some(match is_whole {
            true => finding.with_impact(Impact::Everything),
            false => finding.likely().with_impact(Impact::Part),
        });
    }
    let finding =
        finding.likely().note("not every network enforces policies; a request would show it");
    is_whole.then(|| match revision.ready_pods() {
        0 => Finding { shows: Shows::Unclear(Doubt::MayBeUnenforced), ..finding }
            .with_impact(Impact::Part),
        _ => finding.with_impact(Impact::Nothing),
    })
}
