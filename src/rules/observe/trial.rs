//! What the steps of `--try` show. The innermost one judges the program, and a fault of the way
//! lies between two steps that got different answers.

use super::responses::{answered, explain, failing, of_its_revision, unsettled};
use crate::messages::answers::Stop;
use crate::model::{Answerer, RequestSource};
use crate::rules::cause::requests_failing::way;
use crate::rules::facts::Facts;
use crate::rules::finding::health::Health;
use crate::rules::finding::link::Link;
use crate::rules::observation::{Impact, Observation};
use crate::rules::requests::outcome::RequestOutcome;
use crate::rules::requests::seen::{Owner, Seen};

const SUBJECT: &str = "the request of --try";

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let steps = RequestSource::STEPS.into_iter().filter_map(|it| facts.requests.response(it));
    let steps: Vec<_> = steps.rev().collect();
    let of_ways = steps.iter().skip(1).zip(&steps);
    let of_ways = of_ways.flat_map(|(outer, inner)| between(facts, *outer, *inner));
    steps.first().map(|seen| of_innermost(facts, *seen)).into_iter().chain(of_ways).collect()
}

/// With a path, the user has named a request that should succeed. Without one, a program may well
/// take only POST or gRPC.
fn is_answer(seen: Seen<'_>) -> bool {
    let is_programs = seen.request.answerer == Answerer::Upstream;
    seen.outcome == RequestOutcome::Answered
        && (seen.request.status < Some(400) || seen.log.has_no_path && is_programs)
}

fn of_innermost<'a>(facts: &Facts<'a>, seen: Seen<'a>) -> Observation {
    let is_pods = seen.log.request_source == RequestSource::Pod;
    let mut finding =
        explain(facts, seen, if is_pods { "--try asked the pod, and" } else { SUBJECT });
    if matches!(seen.request.status, Some(401 | 403)) {
        finding = finding.help("give the request a credential, with `--header 'NAME: VALUE'`");
    }
    let may_be_anothers = seen.outcome == RequestOutcome::Answered && seen.log.has_no_path
        || seen.request.may_want_login() && !is_pods;
    let observation = if is_answer(seen) {
        answered()
    } else if may_be_anothers || is_excused(facts, seen) {
        unsettled(finding)
    } else {
        finding.with_impact(Impact::Part)
    };
    of_its_revision(facts, seen, observation)
}

/// True for a request to the URL that nobody can expect to reach the gateway from here.
fn is_excused(facts: &Facts<'_>, seen: Seen<'_>) -> bool {
    let answerer = seen.request.answerer;
    let has_missed_gateway = matches!(seen.stop(), Some(Stop::Domain | Stop::Gateway))
        || matches!(answerer, Answerer::Stranger | Answerer::Unknown)
            && seen.request.status.is_some();
    seen.log.request_source == RequestSource::Try
        && (answerer == Answerer::Proxy || has_missed_gateway && !has_real_host(facts, seen))
}

fn has_real_host(facts: &Facts<'_>, seen: Seen<'_>) -> bool {
    let host = &seen.log.host;
    !facts.scope.service.is_private() && host != "example.com" && !host.ends_with(".example.com")
}

/// What lies between the `outer` step and the next one inward.
fn between<'a>(facts: &Facts<'a>, outer: Seen<'a>, inner: Seen<'a>) -> Vec<Observation> {
    let unseen = |links: &[Link]| {
        links.iter().map(|link| Observation::new(*link, Health::Unseen)).collect::<Vec<_>>()
    };
    let ends_at_gateway = inner.log.request_source == RequestSource::Forward;
    let way: &[_] =
        if ends_at_gateway { &[Link::Domain] } else { &[Link::Network, Link::Requests] };
    let is_unreached = matches!(outer.stop(), Some(Stop::Domain | Stop::Gateway));
    let is_passed_on = !is_unreached
        && (outer.request.status == inner.request.status || inner.outcome == RequestOutcome::Lost);
    if is_answer(outer) && outer.request.status != Some(404) || is_passed_on {
        return Vec::new();
    } else if outer.request.may_want_login() {
        return unseen(way);
    }
    if is_excused(facts, outer) || ends_at_gateway && !has_real_host(facts, outer) {
        let warning = way::of_url(&facts.scope, outer, is_answer(inner)).in_one_line();
        let mut all = if ends_at_gateway { Vec::new() } else { unseen(way) };
        all.push(warning.with_impact(Impact::Nothing));
        return all;
    }
    let observation = if ends_at_gateway {
        way::of_url(&facts.scope, outer, is_answer(inner)).with_impact(Impact::Part)
    } else if let Some(own) = as_a_revisions(facts, outer, inner) {
        of_its_revision(facts, own, explain(facts, own, SUBJECT).with_impact(Impact::Part))
    } else {
        way::to_pod(&failing(facts, outer, SUBJECT), inner).with_impact(Impact::Part)
    };
    vec![observation]
}

/// The `outer` request, if it has failed at a program and not on its way: at another revision than
/// the one whose `pod` was asked, or only this once.
fn as_a_revisions<'a>(facts: &Facts<'a>, outer: Seen<'a>, pod: Seen<'a>) -> Option<Seen<'a>> {
    let is_programs = outer.request.is_clearly_the_programs();
    let others: Vec<_> = (facts.backends())
        .filter(|(it, revision)| {
            revision.share.is_routed() && Some(it.index) != pod.owner.revision()
        })
        .collect();
    let suspect = match others[..] {
        _ if outer.owner != Owner::Route => None,
        [(only, _)] if is_programs => Some(only),
        _ => others.iter().find(|(_, revision)| revision.is_down()).map(|(backend, _)| *backend),
    };
    match suspect {
        Some(backend) => Some(Seen { owner: Owner::Likely(backend.index), ..outer }),
        None => is_programs.then_some(outer),
    }
}
