//! Judges the platform's workloads by the pod rules, once for all services.

use super::judge;
use super::prelude::*;
use crate::graph::Cluster;
use crate::knative::Versions;

/// A link of a request's path that lies in the platform.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum PlatformLink {
    Gateway,
    Activator,
    Autoscaler,
}

pub struct Platform<'a>(Vec<Workload<'a>>);

pub struct Workload<'a> {
    pub tree: &'a ServiceTree<'a>,
    /// Why it has no ready pod, if so.
    pub outage: Option<Outage>,
}

pub struct Outage {
    pub why: String,
    pub evidence: Vec<Evidence>,
    pub help: Vec<Help>,
}

impl<'a> Platform<'a> {
    pub fn of(cluster: &'a Cluster<'a>, now: Option<Time>) -> Self {
        let versions = Versions::default();
        let workloads = cluster.platform.iter().filter(|tree| tree.has_status()).map(|tree| {
            let scope =
                ServiceScope { cluster, service: tree, versions: &versions, losses: &[], now };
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
            .any(|it| it.metadata.labels.get(Tag::Visibility) == Some("cluster-local"));
        let fits = |it: &&Workload<'_>| {
            let says = |word| it.tree.name.contains(word) || it.tree.namespace.contains(word);
            (says("internal") || says("local")) == is_private
        };
        if matches!(component, Component::Gateway(_)) && found.iter().any(fits) {
            found.retain(fits);
        }
        found
    }

    /// The links that a request to a service would need, and that the dump does not show.
    pub fn unchecked(&self, scope: &ServiceScope<'_>, starts_from_zero: bool) -> Vec<PlatformLink> {
        let links = [
            (PlatformLink::Gateway, true, scope.layer().map(Component::Gateway)),
            (PlatformLink::Activator, starts_from_zero, Some(Component::Activator)),
            (PlatformLink::Autoscaler, starts_from_zero, Some(Component::Autoscaler)),
        ];
        let unseen = links.into_iter().filter(|(_, is_needed, component)| {
            *is_needed && component.is_none_or(|it| self.serving(scope.service, it).is_empty())
        });
        unseen.map(|(link, ..)| link).collect()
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
