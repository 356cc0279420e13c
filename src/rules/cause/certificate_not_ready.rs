use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "the revision is fine and its TLS certificate is not ready",
    detects: "The Route's certificate has failed, or is pending, which is a wait for 600 s. Where \
              plain HTTP stands in for it, the finding is a warning.",
    knative: "`CertificateNotReady` or `CertificateProvisionFailed`. With plain HTTP allowed, \
              `Ready=True` and the reason `HTTPDowngrade` on the Route.",
    fix: "Check that cert-manager runs and that `config-certmanager` names a working issuer, or \
          shorten the host name.",
    surfaces_on: &ConditionType::CertificateProvisioned,
    brief: Brief::WayOut,
    ..Rule::CAUSE
};

pub fn find(service: &ServiceTree<'_>, now: Option<Time>) -> Option<RouteFault> {
    let blocked = unmet(service).find(|(_, it)| {
        matches!(it.reason, Reason::CertificateNotReady | Reason::CertificateProvisionFailed)
    });
    let downgraded = service.route.and_then(|route| {
        let condition = route.status.conditions.get(ConditionType::CertificateProvisioned)?;
        (condition.reason == Reason::HTTPDowngrade).then_some((&route.metadata, condition))
    });
    let (meta, condition) = blocked.or(downgraded)?;
    let name = word_after(&condition.message, "Certificate ", &[' ']).unwrap_or_default();
    let own = service.certificates.iter().find(|it| it.metadata.name == name);
    let own = own.and_then(|it| {
        Some(Evidence::condition(&it.metadata, it.status.conditions.unmet(ConditionType::Ready)?))
    });
    let kubectl = Kubectl::of(service);
    let summary = match condition.status {
        Status::Unknown => format!(
            "{} has waited {} for its TLS certificate",
            service.name,
            since(condition.since(), now)
        ),
        Status::False => format!("the TLS certificate of {} cannot be issued", service.name),
        Status::True => format!(
            "{} serves plain HTTP only, because its TLS certificate is not ready",
            service.name
        ),
    };
    let mut finding =
        Finding::new(Code::CertificateNotReady, "its TLS certificate is not issued", summary)
            .evidence([Evidence::condition(meta, condition)].into_iter().chain(own))
            .surface(condition.reason.clone(), condition.message.trim_end_matches([':', ' ']))
            .run(
                "see what the certificate waits for",
                kubectl.command("describe kcert {}", &[name]),
            )
            .run(
                "check that cert-manager runs, and that the issuer named here exists",
                kubectl.system().command("get configmap config-certmanager -o yaml", &[]),
            );
    if condition.status == Status::Unknown {
        finding = finding.until(condition.since().map(|time| time.plus(PATIENCE)), now).note(
            "if it lasts, nothing issues Knative's certificates, or the issuer cannot finish",
        );
    }
    if finding.is_waiting() {
        finding.headline = "waiting for its TLS certificate".into();
    }
    Some(RouteFault {
        finding,
        reach: if blocked.is_some() { Reach::Everything } else { Reach::Nothing },
    })
}
