use crate::graph::DomainTree;
use crate::messages;
use crate::messages::kubelet::absent_object;
use crate::model::{Condition, ConditionType, DomainMapping, Event, Reason, Status};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::Rule;
use crate::rules::finding::{Evidence, Problem, labelled};
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{PATIENCE, ServiceScope, lasting_error, unmet};

pub const RULE: Rule = Rule {
    title: "a custom domain, or the service's own host name, does not work",
    detects: "A DomainMapping is not ready: it has no ClusterDomainClaim, its target or its TLS \
              Secret is missing, or its ingress is stuck, which is a wait for 600 s. Its service \
              is then degraded, and a mapping that leads to no service in the dump is an entry of \
              its own. Or the host name that Knative makes for the service is not valid.",
    knative: "The Service stays `Ready=True`; only the DomainMapping tells. A missing claim is \
              worded as `DomainAlreadyClaimed`. An invalid host name is `ErrorConfig`.",
    fix: "Create the claim or the Secret, or correct `spec.ref`. For a host name, shorten the \
          service's name or the `domain-template` in `config-network`.",
    link: Link::Domain,
    has_no_deadline: true,
    ..Rule::CAUSE
};

/// The finding for a Route whose host name DNS does not allow.
pub fn of_host(scope: &ServiceScope<'_>) -> Option<Problem> {
    let (meta, condition) = unmet(scope.service).find(|(_, condition)| {
        condition.reason == Reason::ErrorConfig
            || messages::knative::has_reason(&condition.message, &Reason::ErrorConfig)
    })?;
    let detail = messages::knative::domain_error(&condition.message);
    let finding = Problem::new(
        Code::DomainNotReady,
        labelled("its host name is not valid", detail),
        format!("Knative cannot make a valid host name for {}", scope.service.name),
    )
    .evidence([Evidence::condition(meta, condition)])
    .surface(condition.reason.clone(), &*condition.message)
    .help_with(
        "shorten the name of the service, or change `domain-template`, which joins it with the \
         namespace",
        scope.system().command("edit configmap config-network", &[]),
    );
    Some(finding)
}

pub fn of_mapping(scope: &ServiceScope<'_>, domain: &DomainTree<'_>) -> Option<Observation> {
    let DomainMapping { metadata: meta, status, .. } = domain.mapping;
    let own = status.conditions.unmet(ConditionType::Ready).map(|condition| (meta, condition));
    let below = || {
        domain.network.iter().find_map(|object| {
            Some((
                &object.metadata,
                object.status.conditions.with(ConditionType::Ready, Status::False)?,
            ))
        })
    };
    let stated = own.or_else(below);
    let is_untouched = status.conditions.is_empty() && !meta.uid.is_empty();
    if meta.is_deleting() || (stated.is_none() && !is_untouched) {
        return None;
    }
    let condition = stated.map(|(_, condition)| condition);
    let start =
        stated.map_or(meta.created(), |(meta, condition)| scope.unmet_since(meta, condition));
    let error = lasting_error(&domain.events, start, |_| true);
    let mut said = domain.events.iter().rev().copied().filter(|event| {
        event.reason == Reason::InternalError && !event.is_routine_retry() && event.last() >= start
    });
    let event = error.or(said.next());
    let message = event
        .map(Event::text)
        .or(condition.map(|condition| &*condition.message))
        .unwrap_or_default();
    let name = &meta.name;
    let (why, help, command) = diagnose(scope, domain.mapping, condition, message);
    let evidence = stated.map_or_else(
        || Evidence::field(meta, "status", "it has no status"),
        |(meta, own)| Evidence::condition(meta, own),
    );
    let is_definite =
        error.is_some() || condition.is_some_and(|condition| condition.status == Status::False);
    let summary = format!("the domain {name} does not answer: {why}");
    let finding = Problem::new(Code::DomainNotReady, &summary, &summary)
        .evidence(event.map(Evidence::event).into_iter().chain([evidence]))
        .surface(
            condition.map_or(Reason::Uninitialized, |condition| condition.reason.clone()),
            labelled(&format!("The domain {name} is not ready"), message),
        )
        .help_with(help, command);
    let mut finding = if is_definite {
        finding
    } else {
        finding.until(start.map(|time| time.plus(PATIENCE)), scope)
    };
    if finding.is_waiting() {
        finding.headline = format!("waiting for the domain {name}");
    }
    Some(finding.with_impact(if scope.service.lone_domain().is_some() {
        Impact::Everything
    } else {
        Impact::Part
    }))
}

/// Why a domain is not ready, what to do, and the command for that.
fn diagnose(
    scope: &ServiceScope<'_>,
    mapping: &DomainMapping,
    condition: Option<&Condition>,
    message: &str,
) -> (String, String, Option<String>) {
    let DomainMapping { metadata: meta, spec, status } = mapping;
    let (name, kubectl) = (&meta.name, scope.kubectl());
    let has_failed = |part| status.conditions.is(part, Status::False);
    let is_unclaimed = has_failed(ConditionType::DomainClaimed)
        || condition.is_some_and(|condition| condition.reason == Reason::DomainAlreadyClaimed);
    if is_unclaimed {
        (
            "no ClusterDomainClaim gives it to this namespace".into(),
            format!(
                "create a ClusterDomainClaim of that name with `spec.namespace: {}`, or set \
                 `autocreate-cluster-domain-claims` in config-network; see who has which",
                meta.namespace
            ),
            kubectl.cluster().command("get clusterdomainclaims -o yaml", &[]),
        )
    } else if has_failed(ConditionType::ReferenceResolved) {
        (
            format!("its target {} cannot be found", spec.target.name),
            "correct `spec.ref`, or deploy that service".into(),
            kubectl.command("edit domainmapping {}", &[name]),
        )
    } else if let Some((kind, secret)) = absent_object(message) {
        (
            format!("its TLS {kind} `{secret}` does not exist"),
            "create it in this namespace, or correct `spec.tls.secretName`".into(),
            None,
        )
    } else {
        (
            "its ingress or certificate is not ready".into(),
            "see what it waits for".into(),
            kubectl.command("describe domainmapping {}", &[name]),
        )
    }
}
