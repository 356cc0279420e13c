//! What leads a host to a service on Istio, and in KServe's Standard mode.

use super::network::CoreServiceStatus;
use super::{ConditionType, Pairs, Present, Reason, Resource, ServiceAddress, Status, Text};

pub type VirtualService = Resource<VirtualServiceSpec, Present>;
pub type IstioGateway = Resource<GatewaySpec, Present>;
/// An Ingress of Kubernetes, as opposed to a KIngress.
pub type CoreIngress = Resource<IngressSpec, CoreServiceStatus>;
pub type HttpRoute = Resource<Present, HttpRouteStatus>;

/// The name that stands for all sidecars, where a VirtualService names its Gateways.
const MESH: &str = "mesh";

record! {
    VirtualServiceSpec {
        hosts: Box<[Text]>,
        http: Vec<VirtualRoute>,
    }
}

record! {
    VirtualRoute {
        #[serde(rename = "match")]
        matches: Box<[RouteMatch]>,
        route: Box<[RouteTarget]>,
    }
}

record! {
    RouteMatch {
        authority: Authority,
        gateways: Box<[Text]>,
    }
}

record! {
    Authority {
        prefix: Text,
        regex: Text,
    }
}

record! {
    RouteTarget {
        destination: Destination,
    }
}

record! {
    Destination {
        host: Text,
    }
}

/// A host of a VirtualService, and the Gateways that it is bound to.
pub struct Binding {
    pub host: String,
    pub gateways: Vec<ServiceAddress>,
}

impl Authority {
    /// Knative matches a host by a prefix, and KServe by `^HOST(` with its dots escaped.
    fn host(&self) -> String {
        let of_regex = || self.regex.trim_start_matches('^').split('(').next();
        self.prefix.filled().or_else(of_regex).unwrap_or_default().replace('\\', "")
    }
}

impl VirtualService {
    pub fn bindings(&self) -> Vec<Binding> {
        let mut by_host = std::collections::BTreeMap::<_, Vec<_>>::new();
        for matcher in self.spec.http.iter().flat_map(|route| &route.matches) {
            for name in matcher.gateways.iter().filter(|name| *name != MESH) {
                let known = by_host.entry(matcher.authority.host()).or_default();
                let address = self.gateway_named(name);
                if !known.contains(&address) {
                    known.push(address);
                }
            }
        }
        by_host.into_iter().map(|(host, gateways)| Binding { host, gateways }).collect()
    }

    /// A Gateway is named as `NAMESPACE/NAME`, as `NAME.NAMESPACE`, or by its name alone.
    fn gateway_named(&self, text: &str) -> ServiceAddress {
        let mut labels = text.split('.');
        let (name, namespace) = (labels.next().unwrap_or_default(), labels.next());
        let dotted = (namespace.unwrap_or(&self.metadata.namespace), name);
        let (namespace, name) = text.split_once('/').unwrap_or(dotted);
        ServiceAddress { namespace: namespace.into(), name: name.into() }
    }

    /// The Services that it sends requests to in other namespaces. Those in its own are Knative's,
    /// which makes them again at once.
    pub fn foreign_destinations(&self) -> impl Iterator<Item = ServiceAddress> {
        let targets = self.spec.http.iter().flat_map(|route| &route.route);
        let services = targets.filter_map(|it| ServiceAddress::of_host(&it.destination.host));
        services.filter(|service| service.namespace != self.metadata.namespace)
    }
}

impl ServiceAddress {
    /// The Service in `SERVICE.NAMESPACE.svc`.
    pub fn of_host(host: &str) -> Option<Self> {
        match host.splitn(4, '.').collect::<Vec<_>>()[..] {
            [name, namespace, "svc", ..] => {
                Some(Self { namespace: namespace.into(), name: name.into() })
            }
            _ => None,
        }
    }
}

impl std::fmt::Display for ServiceAddress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

record! {
    GatewaySpec {
        selector: Pairs,
        servers: Box<[Server]>,
    }
}

record! {
    Server {
        hosts: Box<[Text]>,
        tls: ServerTls,
    }
}

record! {
    ServerTls {
        https_redirect: bool,
        credential_name: Text,
    }
}

impl IstioGateway {
    /// The servers that take a `host` of a VirtualService in `namespace`.
    pub fn servers_for(&self, namespace: &str, host: &str) -> Vec<&Server> {
        let fits = |entry: &Text| {
            let (allowed, pattern) = entry.split_once('/').unwrap_or(("*", entry));
            let allowed = if allowed == "." { &*self.metadata.namespace } else { allowed };
            ["*", namespace].contains(&allowed) && host_fits(pattern, host)
        };
        self.spec.servers.iter().filter(|server| server.hosts.iter().any(fits)).collect()
    }
}

impl Server {
    /// The Secret of its certificate, in the namespace of the gateway's pods.
    pub fn secret(&self) -> Option<&str> {
        self.tls.credential_name.filled().filter(|name| !name.contains('/'))
    }
}

/// Whether `host` is `pattern`, which may start with `*`.
pub fn host_fits(pattern: &str, host: &str) -> bool {
    let (pattern, host) = (pattern.to_ascii_lowercase(), host.to_ascii_lowercase());
    pattern.strip_prefix('*').map_or(pattern == host, |end| host.ends_with(end))
}

record! {
    IngressSpec {
        ingress_class_name: Text,
    }
}

record! {
    HttpRouteStatus {
        parents: Box<[ParentStatus]>,
    }
}

record! {
    ParentStatus {
        conditions: Box<[ParentCondition]>,
    }
}

record! {
    ParentCondition {
        #[serde(rename = "type")]
        type_: ConditionType,
        status: Option<Status>,
        reason: Reason,
    }
}

impl HttpRoute {
    /// What each parent says of whether it has accepted the route.
    pub fn acceptances(&self) -> impl Iterator<Item = &ParentCondition> {
        let conditions = self.status.parents.iter().flat_map(|parent| &parent.conditions);
        conditions.filter(|condition| condition.type_ == ConditionType::Accepted)
    }
}
