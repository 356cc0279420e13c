//! What the platform shows of one service's path.

use super::platform::Platform;
use crate::rules::cause::platform_down::{self, Workload};
use crate::rules::prelude::*;

/// What a service needs of the platform right now.
#[derive(Debug, Clone, Copy)]
pub struct PlatformNeeds {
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
    /// Requests for its ready pods go through the activator.
    pub is_proxied: bool,
}

/// The links that a request to the service needs, and that are not down.
pub fn links(
    scope: &ServiceScope<'_>,
    platform: &Platform<'_>,
    needs: PlatformNeeds,
) -> Vec<Observation> {
    let from_zero = |component| needs.sleeps.then(|| platform.all(component));
    let links = [
        (Link::Gateway, platform.gateway(scope)),
        (Link::Activator, from_zero(Component::Activator)),
        (Link::Autoscaler, from_zero(Component::Autoscaler)),
    ];
    let needed = links.into_iter().filter_map(|(link, workloads)| {
        let is_up = workloads?.iter().any(|it| it.outage.is_none());
        Some(Observation::new(link, if is_up { Shows::Sound } else { Shows::Unseen }))
    });
    needed.collect()
}

/// The first of `workloads`, if none of them is up.
fn down<'w, 'a>(workloads: &[&'w Workload<'a>]) -> Option<&'w Workload<'a>> {
    workloads.first().copied().filter(|_| workloads.iter().all(|it| it.outage.is_some()))
}

/// A finding for each component that is down, the one most to blame first.
pub fn outages(
    scope: &ServiceScope<'_>,
    platform: &Platform<'_>,
    needs: PlatformNeeds,
) -> Vec<Observation> {
    let (service, layer) = (scope.service, scope.layer());
    let has_hpa = service.revisions.first().is_some_and(|it| it.metas().any(Meta::has_hpa_class));
    let gateways = platform.gateway(scope).filter(|_| service.is_knative()).unwrap_or_default();
    let down_of = |component| {
        let mut workloads = platform.all(component);
        // Each of Contour's gateways has its own, beside it.
        if component == Component::ControlPlane(Layer::Contour) {
            workloads.retain(|it| gateways.iter().any(|gateway| gateway.namespace == it.namespace));
        }
        down(&workloads)
    };
    let gateway_layer = match gateways.first().map(|it| it.component) {
        Some(Component::Gateway(own)) => Some(own),
        _ => layer,
    };
    let programmer = gateway_layer.filter(|it| *it != Layer::GatewayApi).map(Layer::programmer);
    let mut faults: Vec<(&Workload<'_>, (Impact, &str))> = Vec::new();
    if let Some(gateway) = down(&gateways) {
        let waits = gateway.outage.as_ref().is_some_and(|it| it.is_only_unready);
        faults.push(match programmer.and_then(down_of).filter(|_| waits) {
            Some(awaited) => {
                (awaited, (Impact::Everything, "the gateway gets no routes and no request gets in"))
            }
            None => (gateway, effect(gateway.component, needs)),
        });
    } else if let Some(gateway) = gateways.iter().find(|it| it.outage.is_some()) {
        faults.push((
            gateway,
            (Impact::Nothing, "another gateway is up, which may be the one that it uses"),
        ));
    }
    let of_knative = [
        Some(Component::Controller),
        Some(if has_hpa { Component::HpaAutoscaler } else { Component::Autoscaler }),
        Some(Component::Activator),
        layer.map(Component::IngressController),
        programmer,
        Some(Component::Webhook),
    ];
    let needed = of_knative.into_iter().flatten().filter(|_| service.is_knative());
    for workload in needed.chain(service.part_of.map(|_| Component::KServe)).filter_map(down_of) {
        let is_down = |wanted| faults.iter().any(|(it, _)| it.component == wanted);
        let effect = match workload.component {
            told if is_down(told) => continue,
            // The activator turns unready when it cannot reach the autoscaler.
            Component::Activator if is_down(Component::Autoscaler) => continue,
            Component::Activator if needs.is_proxied && is_down(Component::Controller) => (
                Impact::Everything,
                "no request gets to its pod: the controller, which would \
                    route around it, is down too",
            ),
            component => effect(component, needs),
        };
        faults.push((workload, effect));
    }
    let is_cut = faults.iter().any(|(_, (impact, _))| *impact == Impact::Everything);
    let findings = faults.into_iter().filter_map(|(workload, (impact, effect))| {
        let effect =
            if is_cut && impact == Impact::Nothing { "it needs repair too" } else { effect };
        Some(platform_down::finding(workload, effect)?.with_impact(impact))
    });
    findings.collect()
}

/// What the loss of a component does to a service, as measured with requests through Kourier.
fn effect(component: Component, needs: PlatformNeeds) -> (Impact, &'static str) {
    use Component::*;
    use Impact::*;
    let PlatformNeeds { runs, sleeps, awaits_revision, awaits_change, awaits_creation, .. } = needs;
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
        Controller | IngressController(_) | ControlPlane(_) if awaits_change => {
            (Part, "what was deployed cannot become ready")
        }
        Controller | IngressController(_) | ControlPlane(_) => {
            (Nothing, "requests are served, but no change takes effect")
        }
        KServe if sleeps && !runs => (Everything, "its webhook lets no pod start"),
        KServe if awaits_change || sleeps => (Part, "its webhook lets no new pod start"),
        KServe => (Nothing, "a ready pod serves, but no pod can start and no change takes effect"),
        Webhook if awaits_creation => (Part, "its revision cannot be created"),
        Webhook => (Nothing, "requests are served, but no service can be created or changed"),
    }
}
