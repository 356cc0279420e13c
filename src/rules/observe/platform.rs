//! Judges the platform's workloads by the pod rules, once for all services.

use crate::knative::Versions;
use crate::rules::cause::platform_down::{self, Outage};
use crate::rules::judge::judge;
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
}

pub struct Platform<'a>(Vec<Workload<'a>>);

pub struct Workload<'a> {
    pub tree: &'a ServiceTree<'a>,
    /// Why it has no ready pod, if so.
    pub outage: Option<Outage>,
}

impl<'a> Platform<'a> {
    pub fn of(around: ClusterScope<'a>) -> Self {
        let versions = Versions::default();
        let workloads =
            around.cluster.platform.iter().filter(|tree| tree.has_status()).map(|tree| {
                let scope = ClusterScope { losses: &[], ..around }.service(tree, &versions);
                Workload { tree, outage: scope.revisions().next().and_then(|it| outage(&it)) }
            });
        Self(workloads.collect())
    }

    /// The workloads that do the job of `component` for `service`.
    pub fn serving(&self, service: &ServiceTree<'_>, component: Component) -> Vec<&Workload<'a>> {
        let all = |wanted| -> Vec<_> {
            self.0.iter().filter(|it| it.tree.component == Some(wanted)).collect()
        };
        let mut found = all(component);
        // By default, the Gateway API layer goes through Istio's own gateway.
        if found.is_empty() && component == Component::Gateway(Layer::GatewayApi) {
            found = all(Component::Gateway(Layer::Istio));
        }
        let is_private = service
            .upper()
            .any(|it| it.metadata.labels.get(Label::Visibility) == Some("cluster-local"));
        let fits = |it: &&Workload<'_>| {
            let says = |word| it.tree.name.contains(word) || it.tree.namespace.contains(word);
            (says("internal") || says("local")) == is_private
        };
        if matches!(component, Component::Gateway(_)) && found.iter().any(fits) {
            found.retain(fits);
        }
        found
    }

    /// The links that a request to the service needs, and that are not down.
    pub fn links(&self, scope: &ServiceScope<'_>, needs: PlatformNeeds) -> Vec<Observation> {
        let links = [
            (Link::Gateway, true, scope.layer().map(Component::Gateway)),
            (Link::Activator, needs.sleeps, Some(Component::Activator)),
            (Link::Autoscaler, needs.sleeps, Some(Component::Autoscaler)),
        ];
        let needed = links.into_iter().filter(|(_, is_needed, _)| *is_needed);
        needed
            .map(|(link, _, component)| {
                let workloads =
                    component.map(|it| self.serving(scope.service, it)).unwrap_or_default();
                let is_up = workloads.iter().any(|it| it.outage.is_none());
                Observation::new(link, if is_up { Shows::Sound } else { Shows::Unseen })
            })
            .collect()
    }
}

fn outage(scope: &RevisionScope<'_>) -> Option<Outage> {
    let verdict = Some(judge(scope)).filter(|it| it.ready_pods == 0)?;
    if let Some(fault) = verdict.fault.filter(|_| !scope.is_at_zero()) {
        return Some(Outage { why: fault.headline, evidence: fault.evidence, help: fault.help });
    }
    let meta = scope.tree.metas().next()?;
    let object = format!("{}/{}", meta.kind.resource(), meta.name);
    let (why, field, text, words) = match scope.is_at_zero() && meta.kind == Kind::Deployment {
        true => ("it is scaled to zero", "spec.replicas", "scale it up", "scale {} --replicas=1"),
        false => ("it has no ready pod", "status", "see what it waits for", "describe {}"),
    };
    let help = Help { text: text.into(), command: scope.kubectl().command(words, &[&object]) };
    Some(Outage {
        why: why.into(),
        evidence: vec![Evidence::field(meta, field, why)],
        help: vec![help],
    })
}

/// A finding for each component that is down, the one most to blame first.
pub fn outages(
    scope: &ServiceScope<'_>,
    platform: &Platform<'_>,
    needs: PlatformNeeds,
) -> Vec<Observation> {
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
        let down = workloads.iter().find_map(|it| Some((it.tree, it.outage.as_ref()?)));
        let Some((tree, outage)) = down else { continue };
        if (is_down || is_in_doubt) && !is_consequence {
            lacks_autoscaler |= component == Component::Autoscaler;
            let (impact, effect) = match is_down {
                true => effect(component, needs),
                false => (
                    Impact::Nothing,
                    "another gateway is up, and the dump does not show which one it uses",
                ),
            };
            faults
                .push(platform_down::finding(component, tree, outage, effect).with_impact(impact));
        }
    }
    faults
}

/// What the loss of a component does to a service, as measured with requests through Kourier.
fn effect(component: Component, needs: PlatformNeeds) -> (Impact, &'static str) {
    use Component::*;
    use Impact::*;
    let PlatformNeeds { runs, sleeps, awaits_revision, awaits_change, awaits_creation } = needs;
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
