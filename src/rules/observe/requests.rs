//! What the gateway's access log shows of a service and, where that has nothing, its proxies' logs.

use std::cmp::Reverse;

use crate::messages::platform_log::LogTopic;
use crate::rules::cause::network_blocked;
use crate::rules::cause::requests_failing::{self, Failing};
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::health::{Doubt, Health, Proof};
use crate::rules::observation::{Impact, Observation};
use crate::rules::requests::outcome::RequestOutcome;
use crate::rules::requests::seen::Owner;
use crate::rules::requests::tally::{Spread, Tally};

/// The thresholds apply to each revision's requests, and to those of all the shares together.
pub fn access_log(facts: &Facts<'_>) -> Vec<Observation> {
    let requests = &facts.requests;
    let mut all = Vec::new();
    if !is_about_one_revision(&requests.shared) {
        all.extend(of_tally(facts, &requests.shared, Owner::Route));
    }
    let mut revisions: Vec<_> = requests.by_revision().collect();
    revisions.sort_by_key(|(_, tally)| Reverse(tally.counts.failures()));
    for (index, tally) in revisions {
        let owner = if tally.is_likely() { Owner::Likely(index) } else { Owner::Revision(index) };
        let observation = of_tally(facts, tally, owner).zip(facts.backend(index));
        all.extend(observation.map(|(observation, backend)| observation.of(backend)));
    }
    let proof = Observation::new(None, Health::Proof(Proof::AnsweredRequest));
    all.extend((requests.all.counts.answered > 0).then_some(proof));
    all
}

/// True if one revision has all the requests that say anything, so that its own observation does.
fn is_about_one_revision(tally: &Tally<'_>) -> bool {
    let has_trouble = tally.counts.total() > tally.counts.answered;
    let telling =
        tally.seen.iter().filter(|seen| !has_trouble || seen.outcome != RequestOutcome::Answered);
    let mut owners = telling.map(|seen| seen.owner.revision());
    owners.next().flatten().is_some_and(|first| owners.all(|owner| owner == Some(first)))
}

fn of_tally(facts: &Facts<'_>, tally: &Tally<'_>, owner: Owner) -> Option<Observation> {
    let routed = facts.proxy_log(owner.revision()).routed;
    let has_own_answer = facts.requests.answers_to_clients().any(|seen| {
        seen.owner.revision().zip(owner.revision()).is_none_or(|(its, own)| its == own)
    });
    let trouble = tally.trouble(&facts.scope, has_own_answer);
    let slow_start = requests_failing::left_while_waking(tally, &routed);
    let of_trouble = trouble
        .filter(|(outcome, _)| *outcome != RequestOutcome::Abandoned || slow_start.is_none())
        .and_then(|(outcome, spread)| of_trouble(facts, tally, owner, outcome, spread));
    of_trouble.or_else(|| {
        let warning = slow_start
            .or_else(|| requests_failing::queueing(tally, &routed))
            .or_else(|| requests_failing::cut_sockets(tally, &routed))?;
        Some(warning.with_impact(Impact::Nothing))
    })
}

pub fn former_host(facts: &Facts<'_>) -> Vec<Observation> {
    requests_failing::former_host::observe(&facts.scope, &facts.requests.all).into_iter().collect()
}

/// What the requests got, and whose they were if the service has several revisions in use.
fn in_words(facts: &Facts<'_>, tally: &Tally<'_>, owner: Owner, outcome: RequestOutcome) -> String {
    match (owner, owner.revision().and_then(|index| facts.revisions.get(index))) {
        (Owner::Likely(_), Some(revision)) => format!(
            "{}, likely from {}, which has {}% of the traffic",
            facts.requests.shared.share_of(outcome),
            revision.name(),
            revision.share.percent
        ),
        (_, Some(revision)) if facts.that_matter().any(|other| other.name() != revision.name()) => {
            format!("{} from {}", tally.share_of(outcome), revision.name())
        }
        _ => tally.share_of(outcome),
    }
}

fn of_trouble(
    facts: &Facts<'_>,
    tally: &Tally<'_>,
    owner: Owner,
    outcome: RequestOutcome,
    spread: Spread,
) -> Option<Observation> {
    let failing = Failing {
        proxies: facts.proxy_log(owner.revision()),
        tally,
        last: *tally.with(outcome).next_back()?,
        what: in_words(facts, tally, owner, outcome),
        since: tally.with(outcome).next()?.request.at.time(),
        owner,
    };
    let mut finding = failing.explain();
    Some(match spread {
        Spread::All => finding.with_impact(Impact::Everything),
        // A request that kills the program is no accident, however few there were.
        _ if finding.container.is_some() => finding.with_impact(Impact::Part),
        Spread::Many => finding.with_impact(Impact::Part),
        Spread::Unsettled => {
            let command = facts.scope.kubectl().kdiag("why {} --try", &[facts.scope.service.name]);
            let finding = finding.likely().help_with("send a request that should succeed", command);
            Problem { health: Health::Unclear(Doubt::MayBeChance), ..finding }
                .with_impact(Impact::Part)
        }
        Spread::Few => {
            finding.summary = finding.headline.clone();
            finding.with_impact(Impact::Nothing)
        }
    })
}

/// A busy service logs some failures among its answers, so these lines are a fault by themselves
/// only if they keep coming and no request is known to have been answered.
pub fn proxy_log(facts: &Facts<'_>) -> Vec<Observation> {
    let (scope, log) = (&facts.scope, facts.proxy_log(None));
    if log.routed.iter().all(|revision| revision.is_starting() || revision.is_down()) {
        return Vec::new();
    }
    let is_alone = facts.requests.all.seen.is_empty() && !facts.requests.has_answered_a_client();
    let probe = log.unreachable();
    let is_cut_off =
        is_alone && probe.is_some_and(|(_, row)| row.meaning == LogTopic::PodUnreachable);
    let blocked = probe.map(|(log_entry, row)| {
        let impact = if is_cut_off { Impact::Part } else { Impact::Nothing };
        network_blocked::by_log(scope, log_entry, row).with_impact(impact)
    });
    let failing = is_alone.then(|| requests_failing::by_proxies(&log)).flatten();
    let failing = failing.map(|finding| finding.likely().with_impact(Impact::Part));
    // The activator holds requests for a pod that it cannot reach, which looks like overload.
    let best = if is_cut_off { blocked } else { failing.or(blocked) };
    best.into_iter().collect()
}
