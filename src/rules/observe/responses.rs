//! What one request shows that a client has sent.

use crate::model::RequestSource;
use crate::rules::cause::requests_failing::Failing;
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::health::{Doubt, Health, Proof};
use crate::rules::finding::link::Link;
use crate::rules::observation::{Impact, Observation};
use crate::rules::requests::outcome::RequestOutcome;
use crate::rules::requests::seen::Seen;

pub fn answered() -> Observation {
    Observation::new(None, Health::Proof(Proof::AnsweredRequest))
}

/// One failed request, which `subject` names.
pub fn failing<'f, 'a>(facts: &'f Facts<'a>, last: Seen<'a>, subject: &str) -> Failing<'f, 'a> {
    Failing {
        proxies: facts.proxy_log(last.owner.revision()),
        tally: &facts.requests.all,
        last,
        what: format!("{subject} got {}", last.got()),
        since: last.request.at.time(),
        owner: last.owner,
    }
}

pub fn explain<'a>(facts: &Facts<'a>, last: Seen<'a>, subject: &str) -> Problem {
    let logged = facts.requests.all.seen.last().filter(|seen| seen.outcome.is_failure());
    failing(facts, last, subject).explain().evidence(logged.map(Seen::evidence))
}

pub fn unsettled(finding: Problem) -> Observation {
    let finding = Problem { health: Health::Unclear(Doubt::MayBeChance), ..finding.likely() };
    finding.with_impact(Impact::Part)
}

/// Observes a pasted response. It does not show whether the request should have succeeded, or what
/// other requests get.
pub fn pasted(facts: &Facts<'_>) -> Vec<Observation> {
    let Some(last) = facts.requests.response(RequestSource::Client) else { return Vec::new() };
    let is_known_failure = last.stop().is_some() || last.request.status >= Some(500);
    let is_success = matches!(last.request.status, Some(200..300)) || last.request.is_upgraded();
    let finding = || explain(facts, last, "the request");
    let observation = match last.outcome {
        RequestOutcome::Answered if is_success => answered(),
        outcome if outcome.is_failure() && is_known_failure => {
            finding().likely().with_impact(Impact::Part)
        }
        _ => unsettled(finding()),
    };
    vec![of_its_revision(facts, last, observation)]
}

/// Ties a failure to the revision that the request was for, if the request got that far.
pub fn of_its_revision(facts: &Facts<'_>, seen: Seen<'_>, observation: Observation) -> Observation {
    match seen.owner.revision().and_then(|index| facts.backend(index)) {
        Some(backend) if observation.link > Some(Link::Route) => observation.of(backend),
        _ => observation,
    }
}
