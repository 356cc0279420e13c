use crate::messages;
use crate::model::{ConditionType, Event, Kind, Reason, Status};
use crate::rules::Code;
use crate::rules::finding::link::Link;
use crate::rules::finding::rule::{Brief, Rule};
use crate::rules::finding::{Evidence, Problem};
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{PATIENCE, ServiceScope, lasting_error, unmet};

pub const RULE: Rule = Rule {
    title: "the revision is fine and its TLS certificate is not ready",
    detects: "The Route's certificate has failed, or is pending or being issued for the first \
        time, which is a wait for 600 s. Where \
              plain HTTP stands in for it, the finding is a warning.",
    knative: "`CertificateNotReady` or `CertificateProvisionFailed`. With plain HTTP allowed, \
              `Ready=True` and the reason `HTTPDowngrade` on the Route.",
    fix: "Check that cert-manager runs and that `config-certmanager` names a working issuer, or \
          shorten the host name.",
    surfaces_on: &ConditionType::CertificateProvisioned,
    brief: Brief::WayOut,
    link: Link::Route,
    has_no_deadline: true,
    ..Rule::CAUSE
};

const UID_LENGTH: usize = 36;

pub fn find(scope: &ServiceScope<'_>) -> Option<Observation> {
    let service = scope.service;
    let blocked = unmet(service).find(|(_, condition)| {
        matches!(condition.reason, Reason::CertificateNotReady | Reason::CertificateProvisionFailed)
    });
    let downgraded = service.route.and_then(|route| {
        let condition = route.status.conditions.get(ConditionType::CertificateProvisioned)?;
        (condition.reason == Reason::HTTPDowngrade).then_some((&route.metadata, condition))
    });
    let (meta, condition) = blocked.or(downgraded)?;
    let name = messages::knative::certificate_named(&condition.message).unwrap_or_default();
    let own = service.certificates.iter().find(|object| object.metadata.name == name);
    let own = own.and_then(|object| {
        Some(Evidence::condition(
            &object.metadata,
            object.status.conditions.unmet(ConditionType::Ready)?,
        ))
    });
    let error = lasting_error(&service.events, condition.since(), |kind| kind == Kind::Certificate);
    // The certificate of a tag's host has a number after the UID of its Route.
    let is_a_tags = name.strip_prefix("route-").is_some_and(|rest| rest.len() > UID_LENGTH);
    let whose = if is_a_tags { format!("a tag of {}", service.name) } else { service.name.into() };
    let start = scope.unmet_since(meta, condition);
    // cert-manager says so until the first Secret is there, and Knative takes that for a failure.
    let is_first = condition.message.trim_end_matches('.').ends_with(": DoesNotExist");
    let is_wait =
        (condition.status == Status::Unknown || is_first && blocked.is_some()) && error.is_none();
    let summary = match condition.status {
        Status::True => {
            format!("{whose} serves plain HTTP only, because its TLS certificate is not ready")
        }
        _ if is_wait => {
            format!("{whose} has waited {} for its TLS certificate", scope.since(start))
        }
        _ => format!("the TLS certificate of {whose} cannot be issued"),
    };
    let headline = if is_a_tags {
        "the TLS certificate of a tag is not issued"
    } else {
        "its TLS certificate is not issued"
    };
    let mut finding = Problem::new(Code::CertificateNotReady, headline, summary)
        .evidence(error.map(Evidence::event))
        .evidence([Evidence::condition(meta, condition)].into_iter().chain(own))
        .surface(condition.reason.clone(), condition.message.trim_end_matches([':', ' ']));
    finding = with_help(scope, finding, name, error);
    if is_wait {
        finding = finding.until(start.map(|time| time.plus(PATIENCE)), scope).note(
            "if it lasts, nothing issues Knative's certificates, or the issuer cannot finish",
        );
    }
    if finding.is_waiting() {
        finding.headline = "waiting for its TLS certificate".into();
    }
    Some(finding.with_impact(match blocked {
        Some(_) if is_a_tags => Impact::Part,
        Some(_) => Impact::Everything,
        None => Impact::Nothing,
    }))
}

fn with_help(
    scope: &ServiceScope<'_>,
    finding: Problem,
    name: &str,
    error: Option<&Event>,
) -> Problem {
    if error.and_then(Event::controller_error)
        == Some(messages::knative::ControllerError::HostTooLong)
    {
        return finding.help_with(
            "its host name is too long for a certificate: choose a shorter domain, or shorten \
             `domain-template` in config-network",
            scope.system().command("edit configmap config-domain", &[]),
        );
    }
    finding
        .culprit("Knative's certificates are not issued".to_string())
        .help_with(
            "see what the certificate waits for",
            scope.kubectl().command("describe kcert {}", &[name]),
        )
        .help_with(
            "check that cert-manager runs, and that the issuer named here exists",
            scope.system().command("get configmap config-certmanager -o yaml", &[]),
        )
}
