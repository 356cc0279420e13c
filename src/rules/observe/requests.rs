//! What the gateway's access log shows of a service and, where that has nothing, its proxies' logs.

use crate::messages::platform_log::LogTopic;
use crate::rules::cause::network_blocked;
use crate::rules::cause::requests_failing::{self, Failing};
use crate::rules::facts::Facts;
use crate::rules::finding::Finding;
use crate::rules::observation::{Impact, Observation};
use crate::rules::shows::{Doubt, Proof, Shows};
use crate::rules::signs::outcome::RequestOutcome;
use crate::rules::signs::requests::Spread;

pub fn access_log(facts: &Facts<'_>) -> Vec<Observation> {
    let (tally, proxies) = (&facts.requests, facts.proxy_log());
    let trouble = tally.trouble(&facts.scope, facts.has_answered_a_client());
    let slow_start = requests_failing::left_while_waking(tally, &proxies.routed);
    let of_trouble = trouble
        .filter(|(outcome, _)| *outcome != RequestOutcome::Abandoned || slow_start.is_none())
        .and_then(|(outcome, spread)| of_trouble(facts, outcome, spread));
    let warning = || {
        let finding = slow_start.or_else(|| requests_failing::queueing(tally, &proxies.routed))?;
        Some(finding.with_impact(Impact::Nothing))
    };
    let proof = Observation::new(None, Shows::Proof(Proof::AnsweredRequest));
    let proof = (tally.counts.answered > 0).then_some(proof);
    of_trouble.or_else(warning).into_iter().chain(proof).collect()
}

pub fn former_host(facts: &Facts<'_>) -> Vec<Observation> {
    requests_failing::former_host::observe(&facts.scope, &facts.requests).into_iter().collect()
}

fn of_trouble(facts: &Facts<'_>, outcome: RequestOutcome, spread: Spread) -> Option<Observation> {
    let tally = &facts.requests;
    let failing = Failing {
        proxies: facts.proxy_log(),
        tally,
        last: *tally.with(outcome).next_back()?,
        what: tally.share_of(outcome),
        since: tally.with(outcome).next()?.request.at.time(),
    };
    let finding = failing.explain();
    Some(match spread {
        Spread::All => finding.with_impact(Impact::Everything),
        // A request that kills the program is no accident, however few there were.
        _ if finding.container.is_some() => finding.with_impact(Impact::Part),
        Spread::Many => finding.with_impact(Impact::Part),
        Spread::Unsettled => {
            let command = facts.scope.kubectl().kdiag("why {} --try", &[facts.scope.service.name]);
            let finding = finding.likely().help_with("send a request that should succeed", command);
            Finding { shows: Shows::Unclear(Doubt::MayBeChance), ..finding }
                .with_impact(Impact::Part)
        }
        Spread::Few => {
            Finding { summary: finding.headline.clone(), ..finding }.with_impact(Impact::Nothing)
        }
    })
}

/// A busy service logs some failures among its answers, so these lines are a fault by themselves
/// only if they keep coming and no request is known to have been answered.
pub fn proxy_log(facts: &Facts<'_>) -> Vec<Observation> {
    let (scope, log) = (&facts.scope, facts.proxy_log());
    if log.routed.iter().all(|revision| revision.is_starting() || revision.is_down()) {
        return Vec::new();
    }
    let is_alone = facts.requests.seen.is_empty() && !facts.has_answered_a_client();
    let probe = log.unreachable();
    let is_cut_off =
        is_alone && probe.is_some_and(|(_, row)| row.meaning == LogTopic::PodUnreachable);
    let blocked = probe.map(|(log_entry, row)| {
        let impact = if is_cut_off { Impact::Part } else { Impact::Nothing };
        network_blocked::by_log(scope, log_entry, row).with_impact(impact)
    });
    let failing = is_alone.then(|| requests_failing::by_proxies(&log)).flatten();
    let failing = failing.map(|finding| finding.likely().with_impact(Impact::Part));
    failing.or(blocked).into_iter().collect()
}
