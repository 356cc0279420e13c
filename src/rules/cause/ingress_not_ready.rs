use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "the revision is fine and the ingress is not ready",
    detects: "Traffic is assigned, and the KIngress is not ready: no controller has taken it, or \
              the controller's probe through the gateway fails. Slow and stuck look the same, so \
              this is a wait for 600 s.",
    knative: "`RoutesReady` stays Unknown for ever, with `IngressNotConfigured` or \
              `Uninitialized`.",
    fix: "Install the networking layer whose class the KIngress names, or match `ingress-class` \
          in `config-network` to the one installed. For a failing probe, only that controller's \
          log has the reason.",
    surfaces_on: &ConditionType::IngressReady,
    ..Rule::CAUSE
};

fn is_about_ingress(condition: &Condition) -> bool {
    use Reason::*;
    condition.reason != RolloutInProgress
        && (condition.type_ == ConditionType::IngressReady
            || matches!(
                condition.reason,
                IngressNotConfigured | Uninitialized | ReconcileIngressFailed | DomainConflict
            ))
}

pub fn find(service: &ServiceTree<'_>, now: Option<Time>) -> Option<Finding> {
    let assigned = service
        .route
        .and_then(|route| route.status.conditions.get(ConditionType::AllTrafficAssigned));
    if assigned.is_some_and(|it| it.status != Status::True) {
        return None;
    }
    let own = service
        .ingress
        .and_then(|it| Some((&it.metadata, it.status.conditions.unmet(ConditionType::Ready)?)));
    let (meta, condition) = unmet(service)
        .find(|(_, it)| is_about_ingress(it))
        .or(own.filter(|_| service.upper().next().is_none()))?;
    // The Route has had this condition since before its revision was ready.
    let ready = service
        .service
        .and_then(|it| it.status.conditions.with(ConditionType::ConfigurationsReady, Status::True));
    let start = condition.since().max(assigned.or(ready).and_then(Condition::since));
    let class = service.ingress.and_then(|it| it.metadata.annotations.get(Tag::IngressClass));
    let of_class = class.map(|class| format!(" of class {class}")).unwrap_or_default();
    let is_untaken = condition.reason == Reason::IngressNotConfigured
        && service.ingress.is_none_or(|it| {
            it.status.conditions.is_empty()
                || it.status.observed_generation < it.metadata.generation
        });
    let state = if is_untaken {
        format!("no ingress controller{of_class} has taken its KIngress")
    } else {
        format!("its ingress{of_class} is not ready")
    };

    let mut finding = Finding::new(
        Code::IngressNotReady,
        "",
        format!("{} has waited {}: {state}", service.name, since(start, now)),
    )
    .evidence([Evidence::condition(meta, condition)])
    .surface(
        condition.reason.clone(),
        labelled(&format!("The ingress{of_class} is not ready"), &condition.message),
    )
    .culprit(class.map(|class| format!("the ingress of class {class} is not ready")));
    if condition.status == Status::False {
        finding.summary = format!("the ingress{of_class} of {} has failed", service.name);
    } else {
        finding = finding.until(start.map(|time| time.plus(PATIENCE)), now);
    }
    finding.headline = match (finding.is_waiting(), is_untaken) {
        (true, _) => "waiting for its ingress",
        (false, true) => "no ingress controller has taken its route",
        (false, false) => "its ingress is not ready",
    }
    .into();
    let errors = service.events.iter().rev().filter(|it| {
        it.subject_kind() == Some(Kind::Ingress) && it.reason == Reason::InternalError
    });
    finding = finding.evidence(
        errors
            .filter(|it| !it.is_routine_retry() && it.last() >= start)
            .take(1)
            .map(|it| Evidence::event(it)),
    );
    let system = Kubectl::of(service).system();
    Some(match condition.reason {
        Reason::DomainConflict => finding.run(
            "remove the other ingress that claims this host",
            Kubectl::of(service).cluster().command("get king -A", &[]),
        ),
        _ if is_untaken => finding
            .note(
                "this takes seconds; if it lasts, the networking layer is not installed, is down, \
                 or has another class",
            )
            .run("check that a net-* controller runs", system.command("get pods", &[]))
            .run(
                "check that `ingress-class` names that controller",
                system.command("get configmap config-network -o yaml", &[]),
            ),
        _ => finding
            .note(
                "if it lasts, the ingress controller cannot program the gateway or probe through \
                 it; only its log says why",
            )
            .run(
                "read the log of the net-* controller, and check the gateway's pods and TLS \
                 Secrets",
                system.command("get pods", &[]),
            ),
    })
}
