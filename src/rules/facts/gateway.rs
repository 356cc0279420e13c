//! Which workloads are a service's gateway.

use crate::model::{Component, Kind, Layer, ServiceAddress};
use crate::rules::cause::platform_down::{Outage, Workload};
use crate::rules::finding::{Evidence, Help};
use crate::rules::scope::ServiceScope;

/// The workloads behind the Service that a KIngress names. A Service that selects no pod counts as
/// a gateway that is down. None if the dump does not show what it selects.
pub fn behind<'a>(
    scope: &ServiceScope<'_>,
    address: &ServiceAddress,
    workloads: &[Workload<'a>],
) -> Option<Vec<Workload<'a>>> {
    let (shared, namespace) = (&scope.cluster.shared, &*address.namespace);
    let is_there = |workload: &&Workload<'_>| {
        workload.namespace == namespace && matches!(workload.component, Component::Gateway(_))
    };
    let there: Vec<_> = workloads.iter().filter(is_there).cloned().collect();
    let is_intact = !scope.losses.iter().any(|loss| loss.is_in(namespace));
    let help = |text: &str, words| Help {
        text: text.into(),
        command: scope.kubectl().within(namespace).command(words, &[&address.name]),
    };
    let service = shared.service(address);
    if let Some(service) = service.filter(|service| !service.spec.selector.0.is_empty()) {
        let selector = &service.spec.selector;
        let fits = |workload: &&Workload<'_>| {
            workload.labels.is_none_or(|labels| selector.selects(labels))
        };
        let selected: Vec<_> = there.iter().filter(fits).cloned().collect();
        let is_listed = is_intact && (shared.was_asked(Kind::Pod, namespace) || !there.is_empty());
        if !selected.is_empty() || !is_listed {
            return Some(selected);
        }
        let evidence =
            Evidence::field(&service.metadata, "spec.selector", format!("no pod has {selector}"));
        let help =
            help("make the selector fit the labels of the gateway's pods", "edit service {}");
        let why = "the selector of its Service fits no pod";
        return Some(vec![without_pods(scope, address, why, evidence, help)]);
    } else if service.is_none() && is_intact && shared.was_asked(Kind::CoreService, namespace) {
        let value =
            format!("it names the Service {namespace}/{}, which does not exist", address.name);
        let evidence = Evidence::field(&scope.service.ingress?.metadata, "status", value);
        let text =
            "install the gateway, or name the right Service in the networking layer's ConfigMap";
        let why = "its Service does not exist";
        return Some(vec![without_pods(scope, address, why, evidence, help(text, "get services"))]);
    }
    let namesake: Vec<_> =
        there.iter().filter(|workload| workload.name == address.name).cloned().collect();
    let is_usual = scope.layer().is_some_and(|layer| layer.usual_namespaces().contains(&namespace));
    if !namesake.is_empty() {
        Some(namesake)
    } else if there.len() == 1 || there.is_empty() && is_usual {
        Some(there)
    } else {
        None
    }
}

/// Stands for a gateway whose Service leads to no pod.
fn without_pods<'a>(
    scope: &ServiceScope<'_>,
    address: &ServiceAddress,
    why: &str,
    evidence: Evidence,
    help: Help,
) -> Workload<'a> {
    let outage = Outage {
        why: why.into(),
        evidence: vec![evidence],
        help: vec![help],
        is_only_unready: false,
        is_logged: false,
    };
    Workload {
        component: Component::Gateway(scope.layer().unwrap_or(Layer::GatewayApi)),
        namespace: address.namespace.clone(),
        name: address.name.clone(),
        labels: None,
        outage: Some(outage),
        failing_pod: None,
    }
}

/// Finds the gateway by labels and default names.
pub fn guess<'w, 'a>(
    scope: &ServiceScope<'_>,
    workloads: &'w [Workload<'a>],
) -> Vec<&'w Workload<'a>> {
    let of = |layer| -> Vec<_> {
        workloads
            .iter()
            .filter(|workload| workload.component == Component::Gateway(layer))
            .collect()
    };
    let mut found = scope.layer().map(of).unwrap_or_default();
    // By default, the Gateway API layer goes through Istio's own gateway.
    if found.is_empty() && scope.layer() == Some(Layer::GatewayApi) {
        found = of(Layer::Istio);
    }
    let fits = |workload: &&Workload<'_>| {
        let says = |word| workload.name.contains(word) || workload.namespace.contains(word);
        (says("internal") || says("local")) == scope.service.is_private()
    };
    if found.iter().any(fits) {
        found.retain(fits);
    }
    found
}
