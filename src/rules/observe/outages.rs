//! What the platform shows of one service's path.

use crate::model::{Component, ConditionType, Layer, Meta, Mode, Status};
use crate::rules::cause::platform_down::{self, Workload};
use crate::rules::facts::Facts;
use crate::rules::observation::revision::RevisionFacts;
use crate::rules::observation::{Impact, Observation};

/// What a service needs of the platform right now.
#[derive(Debug, Clone, Copy)]
struct PlatformNeeds {
    /// Some of the service's traffic goes to a ready pod.
    runs: bool,
    /// Some of the service's traffic goes to a revision that has no pod yet.
    sleeps: bool,
    /// A revision has yet to become ready for the first time.
    awaits_revision: bool,
    /// Knative has yet to finish any kind of change.
    awaits_change: bool,
    /// Knative has yet to create a revision or its Deployment.
    awaits_creation: bool,
    /// Requests for the service's ready pods go through the activator.
    is_proxied: bool,
    /// The service's callers are inside the cluster, or its requests fail.
    may_need_dns: bool,
}

impl PlatformNeeds {
    fn of(facts: &Facts<'_>) -> Self {
        let awaits_revision = facts.that_matter().any(|revision| {
            let may_come = !revision.is_down()
                || revision
                    .fault
                    .as_ref()
                    .is_some_and(|finding| finding.code.rule().waits_on_platform);
            let is_made = revision.scope.tree.revision.is_some() || revision.is_starting();
            let is_ready = revision.scope.reports(Status::True) || revision.share.is_routed();
            !is_ready && may_come && is_made
        });
        let top = facts.scope.service.upper().next();
        let ready = top.and_then(|object| object.status.conditions.get(ConditionType::Ready));
        let is_unseen = top.is_some_and(|object| {
            ready.is_none()
                || (1..object.metadata.generation).contains(&object.status.observed_generation)
        });
        let is_unsettled = ready.is_some_and(|condition| condition.status == Status::Unknown)
            && !facts.that_matter().any(RevisionFacts::is_down);
        Self {
            runs: facts.routed().any(|revision| revision.ready_pods() > 0),
            sleeps: facts.routed().any(RevisionFacts::sleeps),
            is_proxied: facts.routed().any(|revision| {
                revision.ready_pods() > 0
                    && revision
                        .scope
                        .tree
                        .serverless
                        .is_some_and(|object| object.spec.mode == Mode::Proxy)
            }),
            may_need_dns: facts.scope.service.is_private()
                || facts.requests.all.counts.failures() > 0
                || facts.requests.has_failed_a_client(),
            awaits_revision,
            awaits_change: is_unseen || is_unsettled || awaits_revision,
            awaits_creation: is_unseen || (is_unsettled && facts.revisions.is_empty()),
        }
    }
}

/// The first of `workloads`, if none of them is up.
fn down<'w, 'a>(workloads: &[&'w Workload<'a>]) -> Option<&'w Workload<'a>> {
    if workloads.iter().any(|workload| workload.outage.is_none()) {
        return None;
    }
    workloads.first().copied()
}

/// A finding for each component that is down, the one most to blame first.
pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let dependencies = Dependencies::of(facts);
    let mut faults = dependencies.gateway_faults();
    dependencies.add_component_faults(&mut faults);
    blame_dns_first(&mut faults);
    let mut observations = dependencies.observe_faults(&faults);
    observations.extend(dependencies.failing_pods());
    observations
}

/// A workload that is down, and what that does to the service.
type Fault<'w, 'a> = (&'w Workload<'a>, (Impact, &'static str));

/// The workloads of the platform that one service depends on.
struct Dependencies<'f, 'a> {
    facts: &'f Facts<'a>,
    needs: PlatformNeeds,
    gateways: Vec<&'f Workload<'a>>,
}

impl<'f, 'a> Dependencies<'f, 'a> {
    fn of(facts: &'f Facts<'a>) -> Self {
        let gateways = if facts.scope.service.is_knative() {
            facts.platform.gateway(&facts.scope).unwrap_or_default()
        } else {
            Vec::new()
        };
        Self { facts, needs: PlatformNeeds::of(facts), gateways }
    }

    /// The component that sends the gateway its routes.
    fn control_plane(&self) -> Option<Component> {
        let layer = match self.gateways.first().map(|gateway| gateway.component) {
            Some(Component::Gateway(layer)) => layer,
            _ => self.facts.scope.layer()?,
        };
        (layer != Layer::GatewayApi).then(|| layer.control_plane())
    }

    /// The components besides the gateways.
    fn components(&self) -> Vec<Component> {
        let service = self.facts.scope.service;
        let mut components = Vec::new();
        if service.is_knative() {
            let has_hpa = service
                .revisions
                .first()
                .is_some_and(|newest| newest.metas().any(Meta::has_hpa_class));
            let autoscaler = if has_hpa { Component::HpaAutoscaler } else { Component::Autoscaler };
            components.extend([Component::Controller, autoscaler, Component::Activator]);
            components.extend(self.facts.scope.layer().map(Component::IngressController));
            components.extend(self.control_plane());
            components.push(Component::Webhook);
        }
        if service.part_of.is_some() {
            components.push(Component::KServe);
        }
        components.push(Component::Dns);
        components
    }

    /// A workload of `component`, if the component is down.
    fn down(&self, component: Component) -> Option<&'f Workload<'a>> {
        let mut workloads = self.facts.platform.all(component);
        // Each of Contour's gateways has its own control plane, in the same namespace.
        if component == Component::ControlPlane(Layer::Contour) {
            workloads.retain(|contour| {
                self.gateways.iter().any(|gateway| gateway.namespace == contour.namespace)
            });
        }
        down(&workloads)
    }

    fn gateway_faults(&self) -> Vec<Fault<'f, 'a>> {
        if let Some(gateway) = down(&self.gateways) {
            let may_wait = gateway.outage.as_ref().is_some_and(|outage| outage.is_only_unready);
            if may_wait
                && let Some(awaited) =
                    self.control_plane().and_then(|component| self.down(component))
            {
                return vec![(
                    awaited,
                    (Impact::Everything, "the gateway gets no routes and no request gets in"),
                )];
            }
            return vec![(gateway, effect(gateway.component, self.needs))];
        }
        if let Some(gateway) = self.gateways.iter().find(|gateway| gateway.outage.is_some()) {
            return vec![(
                gateway,
                (Impact::Nothing, "another gateway is up, which may be the one that it uses"),
            )];
        }
        let local: Vec<_> = self.facts.platform.local_gateway(&self.facts.scope).iter().collect();
        let effect = (Impact::Part, "calls from inside the cluster fail");
        down(&local).map(|gateway| (gateway, effect)).into_iter().collect()
    }

    fn add_component_faults(&self, faults: &mut Vec<Fault<'f, 'a>>) {
        let needs = self.needs;
        for workload in self.components().into_iter().filter_map(|component| self.down(component)) {
            let is_down = |wanted| faults.iter().any(|(workload, _)| workload.component == wanted);
            let effect = match workload.component {
                known if is_down(known) => continue,
                Component::Activator if needs.is_proxied && is_down(Component::Controller) => (
                    Impact::Everything,
                    "no request gets to its pod: the controller, which would \
                    route around it, is down too",
                ),
                component => effect(component, needs),
            };
            faults.push((workload, effect));
        }
    }

    fn observe_faults(&self, faults: &[Fault<'f, 'a>]) -> Vec<Observation> {
        let Self { facts, needs, .. } = self;
        let wakes = |workload: &Workload<'_>| {
            matches!(workload.component, Component::Activator | Component::Autoscaler)
        };
        let is_cut = faults.iter().any(|(workload, (impact, _))| {
            *impact == Impact::Everything || (wakes(workload) && needs.sleeps && !needs.runs)
        });
        let mut observations = Vec::new();
        for &(workload, (impact, effect)) in faults {
            let observe = |effect, impact| {
                let observation = platform_down::finding(workload, effect)?.with_impact(impact);
                Some(Observation { outage: Some(workload.component), ..observation })
            };
            let sleeping =
                facts.backends().filter(|(_, revision)| wakes(workload) && revision.sleeps());
            observations.extend(sleeping.filter_map(|(backend, revision)| {
                let effect = if needs.runs && revision.share.is_routed() {
                    "requests for its revisions at zero fail"
                } else {
                    "nothing wakes it from zero"
                };
                Some(observe(effect, Impact::Everything)?.of(backend))
            }));
            let effect =
                if is_cut && impact == Impact::Nothing { "it needs repair too" } else { effect };
            observations.extend(observe(effect, impact));
        }
        observations
    }

    /// A warning for each workload that has a failing pod beside one that works.
    fn failing_pods(&self) -> impl Iterator<Item = Observation> {
        let workloads =
            self.components().into_iter().flat_map(|component| self.facts.platform.all(component));
        let findings = workloads
            .chain(self.gateways.iter().copied())
            .filter_map(platform_down::of_failing_pod);
        findings.map(|finding| finding.with_impact(Impact::Nothing))
    }
}

/// KServe's controller, for an InferenceService that it has made no component for.
pub fn of_kserve(facts: &Facts<'_>) -> Vec<Observation> {
    let parent = facts.scope.service.inference_service();
    if !parent.is_some_and(|parent| parent.parts.is_empty() && !parent.object.is_model_mesh()) {
        return Vec::new();
    }
    let controller = down(&facts.platform.all(Component::KServe));
    let finding = controller
        .and_then(|controller| platform_down::finding(controller, "nothing makes its predictor"));
    finding.map(|finding| finding.with_impact(Impact::Everything)).into_iter().collect()
}

/// A component whose pods run and stay unready may only be unable to look up another one.
fn blame_dns_first(faults: &mut [Fault<'_, '_>]) {
    let Some(dns) = faults.iter().position(|(workload, _)| workload.component == Component::Dns)
    else {
        return;
    };
    let waiting = faults[..dns].iter().find(|(workload, (impact, _))| {
        *impact != Impact::Nothing
            && workload.outage.as_ref().is_some_and(|outage| outage.is_only_unready)
    });
    if let Some((_, effect)) = waiting {
        faults[dns].1 = *effect;
        faults[..=dns].rotate_right(1);
    }
}

/// What the loss of a component does to a service, as measured with requests through Kourier. What
/// it does to a revision at zero is observed of that revision.
fn effect(component: Component, needs: PlatformNeeds) -> (Impact, &'static str) {
    use Component::*;
    use Impact::*;
    let PlatformNeeds { runs, sleeps, awaits_revision, awaits_change, awaits_creation, .. } = needs;
    match component {
        Gateway(_) => (Everything, "no request gets in"),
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
        Dns if needs.may_need_dns => (Part, "no pod can look up a name"),
        Dns => (Nothing, "no pod can look up a name"),
        Webhook if awaits_creation => (Part, "its revision cannot be created"),
        Webhook => (Nothing, "requests are served, but no service can be created or changed"),
    }
}
