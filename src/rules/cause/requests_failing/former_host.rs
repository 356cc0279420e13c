//! Requests that come for a host which the service had, and find no route.

use crate::messages::answers::Stop;
use crate::model::Label;
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::{Evidence, Problem, count};
use crate::rules::observation::{Impact, Observation};
use crate::rules::requests::outcome::RequestOutcome;
use crate::rules::requests::seen::Seen;
use crate::rules::requests::tally::{FEWEST_FAILURES, MEMORY, Tally};
use crate::rules::scope::ServiceScope;

/// Anybody can send a wrong `Host` header. So the requests are a fault only if their host has
/// been answered before, or if the route has changed and all callers have stayed behind.
pub fn observe(scope: &ServiceScope<'_>, tally: &Tally<'_>) -> Option<Observation> {
    let service = scope.service;
    let strays = || service.stray_requests.iter().flat_map(|log| Seen::all_of(log));
    let is_unrouted = |seen: &Seen<'_>| {
        seen.stop() == Some(Stop::NoRoute)
            && seen.request.ended().is_none_or(|end| Some(end) > scope.ago(MEMORY))
    };
    let last = strays().filter(is_unrouted).max_by_key(|seen| seen.request.at.time())?;
    let same_host = || strays().filter(|seen| seen.log.host == last.log.host);
    let number: u64 = same_host().filter(is_unrouted).map(|seen| seen.request.count()).sum();
    let was_answered = same_host().any(|seen| seen.outcome == RequestOutcome::Answered);
    let has_lost_its_callers = !service.is_private()
        && service.ingress.is_some_and(|ingress| ingress.metadata.generation > 1)
        && tally.counts.answered == 0
        && number >= FEWEST_FAILURES;
    let is_fault = (was_answered && number > 1) || has_lost_its_callers;
    let finding = explain(scope, last, number)?;
    Some(finding.with_impact(if is_fault { Impact::Part } else { Impact::Nothing }))
}

fn explain(scope: &ServiceScope<'_>, last: Seen<'_>, number: u64) -> Option<Problem> {
    let (url, host) = (scope.service.url()?, &last.log.host);
    let headline =
        format!("{} for {host} found no route; its URL is {url}", count(number, "request"));
    let finding =
        Problem::new(Code::RequestsFailing, &headline, &headline).evidence([last.evidence()]);
    let finding = Problem { link: Link::Domain, ..finding };
    if let Some(labelled) = scope.cluster.labelled_cluster_local(scope.service) {
        let (key, resource) = (Label::Visibility.key(), labelled.kind.qualified_plural());
        let unlabel =
            scope.kubectl().command(&format!("label {resource} {{}} {key}-"), &[&labelled.name]);
        let label = Evidence::field(labelled, "metadata.labels", format!("{key}=cluster-local"));
        let help = "the label `cluster-local` keeps it inside the cluster; \
            to expose it, remove the label";
        return Some(finding.evidence([label]).help_with(help, unlabel));
    }
    let domain_of =
        |host: &str| host.split_once(scope.service.namespace).map(|(_, domain)| domain.to_owned());
    let (setting, config_map) = if domain_of(host) == scope.service.host().and_then(domain_of) {
        ("`domain-template`", "config-network")
    } else {
        ("the domain", "config-domain")
    };
    Some(finding.help_with(
        format!("have the callers use that URL, or change {setting} in {config_map} back"),
        scope.system().command("edit configmap {}", &[config_map]),
    ))
}
