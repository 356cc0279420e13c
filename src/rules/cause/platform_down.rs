use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    title: "a part of the platform that the service depends on is down",
    detects: "The gateway, the ingress controller, or Knative's controller, webhook, activator or \
              autoscaler has no ready pod. It is the cause where requests or a change fail for \
              it, and a warning where the service still serves. The dump must hold the platform's \
              namespaces.",
    knative: "`Ready=True` for a service that was ready, and Unknown for ever for a new one.",
    fix: "Repair that workload; the finding has its own fault. The service needs no change.",
    brief: Brief::WayOut,
    ..Rule::CAUSE
};

/// Why a workload of the platform has no ready pod.
pub struct Outage {
    pub why: String,
    pub evidence: Vec<Evidence>,
    pub help: Vec<Help>,
}

pub fn finding(
    component: Component,
    tree: &ServiceTree<'_>,
    outage: &Outage,
    effect: &str,
) -> Finding {
    let noun = component.noun();
    let place = if tree.name == noun {
        format!("in {}", tree.namespace)
    } else {
        format!("{}/{}", tree.namespace, tree.name)
    };
    let culprit = format!("the {noun} {place} is down");
    let finding = Finding::new(
        Code::PlatformDown,
        format!("the {noun} is down, so {effect}"),
        format!("{culprit}: {}", outage.why),
    )
    .evidence(outage.evidence.iter().cloned())
    .surface(
        Reason::from("PlatformDown"),
        format!("The {noun} {place} has no ready pod: {}", outage.why),
    )
    .note(effect)
    .culprit(culprit);
    let help = outage
        .help
        .iter()
        .map(|it| Help { text: format!("for {}: {}", tree.name, it.text), ..it.clone() });
    Finding { help: help.collect(), link: link_of(component), ..finding }
}

pub fn link_of(component: Component) -> Link {
    match component {
        Component::Gateway(_) => Link::Gateway,
        Component::Activator => Link::Activator,
        Component::Autoscaler | Component::HpaAutoscaler => Link::Autoscaler,
        Component::Controller | Component::IngressController(_) | Component::Webhook => Link::Route,
    }
}
