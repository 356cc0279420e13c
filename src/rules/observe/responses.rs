//! What one request shows that a client has sent: a pasted response, or that of `--try`.

use crate::messages::answers::Stop;
use crate::model::RequestSource;
use crate::rules::cause::requests_failing::{self, Failing};
use crate::rules::facts::Facts;
use crate::rules::finding::Problem;
use crate::rules::finding::health::{Doubt, Health, Proof};
use crate::rules::finding::link::Link;
use crate::rules::observation::{Impact, Observation};
use crate::rules::requests::outcome::RequestOutcome;
use crate::rules::requests::seen::Seen;

fn answered() -> Observation {
    Observation::new(None, Health::Proof(Proof::AnsweredRequest))
}

fn explain<'a>(facts: &Facts<'a>, last: Seen<'a>, subject: &str) -> Problem {
    let what = format!("{subject} got {}", last.got());
    let (proxies, since) = (facts.proxy_log(last.owner.revision()), last.request.at.time());
    let logged = facts.requests.all.seen.last().filter(|seen| seen.outcome.is_failure());
    let tally = &facts.requests.all;
    let finding = Failing { proxies, tally, last, what, since, owner: last.owner }.explain();
    finding.evidence(logged.map(Seen::evidence))
}

fn unsettled(finding: Problem) -> Observation {
    let finding = Problem { health: Health::Unclear(Doubt::MayBeChance), ..finding.likely() };
    finding.with_impact(Impact::Part)
}

/// Observes a pasted response. It does not show whether the request should have succeeded, or what
/// other requests get.
pub fn pasted(facts: &Facts<'_>) -> Vec<Observation> {
    let Some(last) = facts.requests.response(RequestSource::Client) else { return Vec::new() };
    let is_known_failure = last.stop().is_some() || last.request.status >= Some(500);
    let finding = || explain(facts, last, "the request");
    let observation = match last.outcome {
        RequestOutcome::Answered => answered(),
        outcome if outcome.is_failure() && is_known_failure => {
            finding().likely().with_impact(Impact::Part)
        }
        _ => unsettled(finding()),
    };
    vec![of_its_revision(facts, last, observation)]
}

/// Ties a failure to the revision that the request was for, if the request got that far.
fn of_its_revision(facts: &Facts<'_>, seen: Seen<'_>, observation: Observation) -> Observation {
    match seen.owner.revision().and_then(|index| facts.backend(index)) {
        Some(backend) if observation.link > Some(Link::Route) => observation.of(backend),
        _ => observation,
    }
}

/// Observes the request of `--try`, which the user expects to succeed.
pub fn tried(facts: &Facts<'_>) -> Vec<Observation> {
    let Some(direct) = facts.requests.response(RequestSource::Try) else { return Vec::new() };
    // Nobody can expect to reach a service from outside that has no real domain.
    let is_exposed =
        !facts.scope.service.is_private() && !direct.log.host.ends_with(".example.com");
    let Some(forwarded) = facts.requests.response(RequestSource::Forward) else {
        let is_unreached = matches!(direct.stop(), Some(Stop::Domain | Stop::Gateway));
        return vec![if is_unreached && !is_exposed {
            unsettled(explain(facts, direct, "the request of --try"))
        } else {
            of_try(facts, direct)
        }];
    };
    if direct.request.status.is_some() && direct.request.status == forwarded.request.status {
        return vec![of_try(facts, forwarded)];
    }
    let way_in = requests_failing::way_in(&facts.scope, direct, forwarded);
    let way_in = way_in.with_impact(if is_exposed { Impact::Part } else { Impact::Nothing });
    vec![of_try(facts, forwarded), way_in]
}

fn of_try<'a>(facts: &Facts<'a>, seen: Seen<'a>) -> Observation {
    let finding = || explain(facts, seen, "the request of --try");
    let observation = match (seen.request.status, seen.outcome) {
        (Some(200..=399), RequestOutcome::Answered) => answered(),
        (Some(401 | 403), _) => unsettled(
            finding().help("give the request a credential, with `--header 'NAME: VALUE'`"),
        ),
        _ => finding().with_impact(Impact::Part),
    };
    of_its_revision(facts, seen, observation)
}
