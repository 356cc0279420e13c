//! Follows the references of a service's VirtualServices, Ingresses and HTTPRoutes.

use crate::graph::host_of;
use crate::model::{
    Binding, CoreIngress, HttpRoute, IstioGateway, Kind, Label, Object, Seconds, Server, Status,
    Text, VirtualService,
};
use crate::rules::cause::ingress_not_ready::references::{self, DeadEnd, Unrouted};
use crate::rules::facts::Facts;
use crate::rules::finding::health::Health;
use crate::rules::finding::link::Link;
use crate::rules::observation::{Impact, Observation};
use crate::rules::scope::{PATIENCE, ServiceScope};

/// A Gateway's controller takes a new HTTPRoute within this time.
const TO_ACCEPT: Seconds = Seconds(60);

pub fn observe(facts: &Facts<'_>) -> Vec<Observation> {
    let scope = &facts.scope;
    let routes = scope.cluster.shared.way_in.routes_of(scope.service).into_iter();
    let all = routes.flat_map(|route| match route {
        Object::VirtualService(route) => of_virtual_service(scope, route),
        Object::CoreIngress(ingress) => Vec::from_iter(of_ingress(scope, ingress)),
        Object::HttpRoute(route) => Vec::from_iter(of_http_route(scope, route)),
        _ => Vec::new(),
    });
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|observation| observation.impact != Impact::Everything);
    all
}

fn of_virtual_service(scope: &ServiceScope<'_>, route: &VirtualService) -> Vec<Observation> {
    let mut all = Vec::new();
    for binding in route.bindings() {
        let is_local = is_local(scope, &binding.host);
        let Some(impact) = impact_of_host(scope, &binding.host, is_local) else { continue };
        let host = &binding.host;
        let unrouted = Unrouted { scope, virtual_service: &route.metadata, host, is_local };
        let ends = follow(scope, route, &binding);
        let is_shut = ends.iter().all(|end| matches!(end, End::Dead(_)));
        // A host needs a server in only one of its Gateways.
        let dead_end = ends.iter().find_map(|end| match end {
            End::Dead(DeadEnd::Server(_)) if !is_shut => None,
            End::Dead(dead_end) | End::PartlyDead(dead_end) => Some(dead_end),
            End::Open | End::Unknown => None,
        });
        let of_gateway = dead_end.map(|it| (unrouted.explain(it), is_shut));
        let of_destination = || Some((unrouted.explain(&absent_destination(scope, route)?), true));
        all.extend(of_gateway.or_else(of_destination).map(|(finding, is_shut)| {
            finding.with_impact(if is_shut { impact } else { Impact::Part })
        }));
        if ends.iter().any(|end| matches!(end, End::Unknown)) {
            all.push(Observation::new(Link::Gateway, Health::Unseen));
        }
    }
    all
}

/// True for `NAME.NAMESPACE`, and for a name under `svc`.
fn is_local(scope: &ServiceScope<'_>, host: &str) -> bool {
    let labels: Vec<_> = host.split('.').collect();
    match labels[..] {
        [_, namespace] | [_, namespace, "svc", ..] => namespace == scope.service.namespace,
        _ => false,
    }
}

/// What is lost with a host. None for one that KServe makes and that no prediction uses.
fn impact_of_host(scope: &ServiceScope<'_>, host: &str, is_local: bool) -> Option<Impact> {
    let service = scope.service;
    let parent = service.inference_service().map(|parent| parent.object);
    let parent = parent.or(service.part_of.and_then(|membership| membership.object));
    let own = parent.map_or(service.host(), |parent| host_of(&parent.status.url));
    let is_private = own.is_some_and(|own| own.contains(".svc."));
    // An InferenceService reaches its components through the local gateway.
    if own == Some(host) || is_local && (is_private || service.part_of.is_some()) {
        return Some(Impact::Everything);
    }
    parent.is_none().then_some(Impact::Part)
}

/// Where the reference to one Gateway leads.
enum End<'a> {
    Open,
    Unknown,
    /// One of its servers for the host cannot work, and another can.
    PartlyDead(DeadEnd<'a>),
    Dead(DeadEnd<'a>),
}

fn follow<'a>(scope: &ServiceScope<'a>, route: &VirtualService, binding: &Binding) -> Vec<End<'a>> {
    let (cluster, way_in) = (scope.cluster, &scope.cluster.shared.way_in);
    let ends = binding.gateways.iter().map(|address| {
        let Some(gateway) = way_in.gateway(address) else {
            let is_absent = cluster.lists_of_istio(Kind::IstioGateway, &address.namespace);
            return if is_absent {
                End::Dead(DeadEnd::Gateway(address.clone()))
            } else {
                End::Unknown
            };
        };
        let Some(pod) = way_in.pod_of(gateway) else {
            let is_only = binding.gateways.len() == 1;
            let is_sure = selects_no_pod(scope, gateway, is_only);
            return if is_sure { End::Dead(DeadEnd::Pod(gateway)) } else { End::Unknown };
        };
        // Knative binds a local host by its shortest name.
        let is_bound = |host: &&Text| {
            **host == *binding.host || is_local(scope, host) && host.starts_with(&binding.host)
        };
        let hosts = route.spec.hosts.iter().filter(is_bound).map(|host| host.as_str());
        let hosts = hosts.chain([binding.host.as_str()]);
        let servers = hosts.flat_map(|host| gateway.servers_for(&route.metadata.namespace, host));
        of_servers(scope, gateway, &pod.metadata.namespace, &Vec::from_iter(servers))
    });
    ends.collect()
}

/// A Gateway can select pods in any namespace. But if it is the only one of a ksvc, it must select
/// those behind the Service that the KIngress names.
fn selects_no_pod(scope: &ServiceScope<'_>, gateway: &IstioGateway, is_only: bool) -> bool {
    let (cluster, selector) = (scope.cluster, &gateway.spec.selector);
    let named: Vec<_> = scope.service.gateway_addresses().collect();
    let has_own_pods = !named.is_empty()
        && named.iter().all(|address| cluster.has(Kind::Pod, &*address.namespace));
    let has_all_pods = !cluster.shared.is_fetched() && cluster.has(Kind::Pod, cluster.mesh_root());
    !selector.0.is_empty()
        && !scope.losses.iter().any(|loss| loss.kind.is_none_or(|kind| kind == Kind::Pod))
        && (cluster.shared.was_searched(selector) || is_only && (has_own_pods || has_all_pods))
}

fn of_servers<'a>(
    scope: &ServiceScope<'a>,
    gateway: &'a IstioGateway,
    namespace: &'a str,
    servers: &[&'a Server],
) -> End<'a> {
    let cluster = scope.cluster;
    let lacks = |server: &&'a Server| {
        server.secret().filter(|name| cluster.secret(namespace, name).is_none())
    };
    let Some(name) = servers.iter().find_map(lacks) else {
        return if servers.is_empty() { End::Dead(DeadEnd::Server(gateway)) } else { End::Open };
    };
    let dead_end = DeadEnd::Secret { gateway, namespace, name };
    if !cluster.shared.was_asked(Kind::Secret, namespace) {
        End::Unknown
    } else if servers.iter().any(|server| lacks(server).is_none() && !server.tls.https_redirect) {
        End::PartlyDead(dead_end)
    } else {
        End::Dead(dead_end)
    }
}

fn absent_destination<'a>(scope: &ServiceScope<'a>, route: &VirtualService) -> Option<DeadEnd<'a>> {
    let cluster = scope.cluster;
    let absent = route.foreign_destinations().find(|address| {
        cluster.has(Kind::CoreService, &*address.namespace)
            && cluster.shared.service(address).is_none()
    });
    absent.map(DeadEnd::Destination)
}

fn of_ingress(scope: &ServiceScope<'_>, ingress: &CoreIngress) -> Option<Observation> {
    let (meta, wanted) = (&ingress.metadata, ingress.spec.ingress_class_name.filled());
    let mut classes = scope.cluster.shared.way_in.ingress_classes.iter();
    let may_be_served = !ingress.status.load_balancer.ingress.is_empty()
        || meta.annotations.has(Label::LegacyIngressClass)
        || !scope.cluster.has(Kind::IngressClass, None)
        || classes.any(|class| wanted.is_none_or(|name| class.name == name));
    if may_be_served {
        return None;
    }
    let finding = references::of_ingress(scope, ingress);
    // Some controllers take an Ingress without a class, and need minutes for its address.
    let deadline = meta.created().map(|time| time.plus(PATIENCE));
    let finding = if wanted.is_some() { finding } else { finding.until(deadline, scope) };
    Some(finding.with_impact(Impact::Part))
}

fn of_http_route(scope: &ServiceScope<'_>, route: &HttpRoute) -> Option<Observation> {
    if route.acceptances().any(|condition| condition.status == Some(Status::True)) {
        return None;
    }
    let refusal = route.acceptances().find(|condition| condition.status == Some(Status::False));
    let finding = references::of_http_route(scope, route, refusal.map(|it| &it.reason));
    let deadline = route.metadata.created().map(|time| time.plus(TO_ACCEPT));
    let finding = if refusal.is_some() { finding } else { finding.until(deadline, scope) };
    Some(finding.with_impact(Impact::Part))
}
