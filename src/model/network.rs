//! What lies between a client and a pod.

use super::{
    Conditions, Detail, Kind, Meta, Pairs, Present, Resource, Selector, ServiceAddress, Text,
};

/// A KIngress, a ServerlessService or a Certificate of Knative's.
pub type Networking = Resource<NetworkingSpec, NetworkingStatus>;
pub type CoreService = Resource<CoreServiceSpec, CoreServiceStatus>;
pub type NetworkPolicy = Resource<PolicySpec, Present>;

record! {
    NetworkingSpec {
        rules: Box<[HostRule]>,
        mode: Mode,
    }
}

open_enum! {
    /// In `Proxy` mode, each request goes through the activator.
    Mode { Proxy, Serve }
}

record! {
    HostRule {
        hosts: Box<[Text]>,
        visibility: Visibility,
        http: HttpRule,
    }
}

record! {
    HttpRule {
        paths: Box<[HttpPath]>,
    }
}

record! {
    HttpPath {
        splits: Box<[Split]>,
    }
}

record! {
    Split {
        /// A revision's Service has the revision's name.
        service_name: Text,
    }
}

impl HostRule {
    /// The revisions that the rule sends requests to, by a share or by a header.
    pub fn revisions(&self) -> impl Iterator<Item = &str> {
        let splits = self.http.paths.iter().flat_map(|path| &path.splits);
        splits.map(|split| &*split.service_name)
    }
}

open_enum! { Visibility { ExternalIP, ClusterLocal } }

record! {
    NetworkingStatus {
        observed_generation: i64,
        conditions: Conditions,
        public_load_balancer: LoadBalancer,
        private_load_balancer: LoadBalancer,
    }
}

record! {
    LoadBalancer {
        ingress: Box<[LoadBalancerEntry]>,
    }
}

record! {
    /// An entry of `status.publicLoadBalancer` or `privateLoadBalancer`. For a core Service, only
    /// its presence is kept.
    LoadBalancerEntry {
        domain_internal: Text,
        mesh_only: bool,
    }
}

impl LoadBalancerEntry {
    pub fn service(&self) -> Option<ServiceAddress> {
        ServiceAddress::of_host(&self.domain_internal)
    }
}

impl Networking {
    /// Whether all the hosts of a KIngress are for the inside of the cluster, if it says.
    pub fn is_private(&self) -> Option<bool> {
        let rules = &self.spec.rules;
        (!rules.is_empty())
            .then(|| rules.iter().all(|rule| rule.visibility == Visibility::ClusterLocal))
    }
}

record! {
    CoreServiceSpec {
        #[serde(rename = "type")]
        type_: ServiceType,
        selector: Pairs,
        #[serde(rename = "externalIPs")]
        external_ips: Box<[Text]>,
        #[serde(rename = "clusterIP")]
        cluster_ip: Text,
        ports: Box<[ServicePort]>,
    }
}

record! {
    ServicePort {
        port: u32,
        /// A number, or the name of a container's port.
        target_port: Text,
    }
}

open_enum! { ServiceType { LoadBalancer } }

record! {
    CoreServiceStatus {
        load_balancer: LoadBalancer,
    }
}

impl CoreService {
    /// True if the Service has asked for an outside address, and has none.
    pub fn is_pending(&self) -> bool {
        self.spec.type_ == ServiceType::LoadBalancer
            && self.status.load_balancer.ingress.is_empty()
            && self.spec.external_ips.is_empty()
    }
}

record! {
    PolicySpec {
        pod_selector: Selector,
        policy_types: Box<[Direction]>,
        ingress: Box<[PolicyRule]>,
        egress: Box<[PolicyRule]>,
    }
}

open_enum! { Direction { Ingress, Egress } }

record! {
    /// One rule of a NetworkPolicy. An empty list of peers or of ports allows all.
    PolicyRule {
        from: Box<[Peer]>,
        to: Box<[Peer]>,
        ports: Box<[PolicyPort]>,
    }
}

record! {
    Peer {
        pod_selector: Option<Selector>,
        namespace_selector: Option<Selector>,
        ip_block: Option<Present>,
    }
}

record! {
    PolicyPort {
        protocol: Protocol,
        port: Text,
        end_port: u32,
    }
}

open_enum! {
    #[expect(clippy::upper_case_acronyms, reason = "a variant is spelt as in the API")]
    Protocol { TCP }
}

impl PolicySpec {
    /// The rules for one direction. None if the policy does not limit that direction.
    pub fn rules(&self, direction: &Direction) -> Option<&[PolicyRule]> {
        let (rules, is_default) = match direction {
            Direction::Egress => (&self.egress, !self.egress.is_empty()),
            _ => (&self.ingress, true),
        };
        let is_limited = if self.policy_types.is_empty() {
            is_default
        } else {
            self.policy_types.contains(direction)
        };
        is_limited.then_some(rules)
    }

    pub fn selectors(&self) -> impl Iterator<Item = &Selector> {
        let peers = self.ingress.iter().chain(&self.egress).flat_map(PolicyRule::peers);
        let of_peers =
            peers.flat_map(|peer| peer.pod_selector.iter().chain(&peer.namespace_selector));
        of_peers.chain([&self.pod_selector])
    }
}

impl PolicyRule {
    /// A rule for ingress has only `from`, and one for egress only `to`.
    pub fn peers(&self) -> &[Peer] {
        if self.to.is_empty() { &self.from } else { &self.to }
    }
}

impl Meta {
    /// True for the second KIngress that net-contour makes to probe a new revision. It has the
    /// labels of the service's own, and says nothing about the route.
    pub fn is_endpoint_probe(&self) -> bool {
        let is_named_so = !self.shows(Detail::Labels) && self.name.ends_with("--ep");
        self.kind == Kind::Ingress && (self.controller_name(Kind::Ingress).is_some() || is_named_so)
    }
}
