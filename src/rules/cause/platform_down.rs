use crate::rules::platform::{Platform, Workload};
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

/// What a service needs of the platform right now.
#[derive(Debug, Clone, Copy)]
pub struct Demand {
    /// Some of its traffic goes to a ready pod.
    pub runs: bool,
    /// Some of its traffic goes to a revision that has no pod yet.
    pub sleeps: bool,
    /// A revision has yet to become ready for the first time.
    pub awaits_revision: bool,
    /// Knative has yet to finish any kind of change.
    pub awaits_change: bool,
    /// Knative has yet to create a revision or its Deployment.
    pub awaits_creation: bool,
}

/// A finding for each component that is down, the one most to blame first.
pub fn outages(
    scope: &ServiceScope<'_>,
    platform: &Platform<'_>,
    demand: Demand,
) -> Vec<RouteFault> {
    let has_hpa =
        scope.service.revisions.first().is_some_and(|it| it.metas().any(Meta::has_hpa_class));
    let layer = scope.layer();
    let needed = [
        layer.map(Component::Gateway),
        Some(Component::Controller),
        Some(if has_hpa { Component::HpaAutoscaler } else { Component::Autoscaler }),
        Some(Component::Activator),
        layer.map(Component::IngressController),
        Some(Component::Webhook),
    ];
    let (mut faults, mut lacks_autoscaler) = (Vec::new(), false);
    for component in needed.into_iter().flatten() {
        let workloads = platform.serving(scope.service, component);
        let is_down = workloads.iter().all(|it| it.outage.is_some());
        // Of several gateways, the dump does not say which is this service's.
        let is_in_doubt = !is_down && matches!(component, Component::Gateway(_));
        // The activator turns unready when it cannot reach the autoscaler.
        let is_consequence = component == Component::Activator && lacks_autoscaler;
        let Some(first) = workloads.iter().find(|it| it.outage.is_some()) else { continue };
        if (is_down || is_in_doubt) && !is_consequence {
            lacks_autoscaler |= component == Component::Autoscaler;
            let (reach, effect) = match is_down {
                true => effect(component, demand),
                false => (
                    Reach::Nothing,
                    "another gateway is up, and the dump does not show which one it uses",
                ),
            };
            faults.extend(finding(component, first, effect).map(|it| it.reaching(reach)));
        }
    }
    faults
}

/// What the loss of a component does to a service, as measured with requests through Kourier.
fn effect(component: Component, demand: Demand) -> (Reach, &'static str) {
    use Component::*;
    use Reach::*;
    let Demand { runs, sleeps, awaits_revision, awaits_change, awaits_creation } = demand;
    match component {
        Gateway(_) => (Everything, "no request gets in"),
        Activator | Autoscaler if sleeps && runs => {
            (Part, "requests for its revisions at zero fail")
        }
        Activator | Autoscaler if sleeps => (Everything, "nothing wakes it from zero"),
        Autoscaler | HpaAutoscaler if awaits_revision => {
            (Part, "its new revision cannot become ready")
        }
        Activator => (Nothing, "a ready pod serves, but nothing can wake a service from zero"),
        Autoscaler | HpaAutoscaler => {
            (Nothing, "a ready pod serves, but nothing scales and no new revision becomes ready")
        }
        Controller | IngressController(_) if awaits_change => {
            (Part, "what was deployed cannot become ready")
        }
        Controller | IngressController(_) => {
            (Nothing, "requests are served, but no change takes effect")
        }
        Webhook if awaits_creation => (Part, "its revision cannot be created"),
        Webhook => (Nothing, "requests are served, but no service can be created or changed"),
    }
}

fn finding(
    component: Component,
    Workload { tree, outage }: &Workload<'_>,
    effect: &str,
) -> Option<Finding> {
    let (outage, noun) = (outage.as_ref()?, component.noun());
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
    Some(Finding { help: help.collect(), ..finding })
}
