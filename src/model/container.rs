//! Pod and container specs. Commands, arguments and users' variables are not read.

use serde::{Deserialize, Serialize};

use super::{Tags, Text};

/// The name of Knative's sidecar.
pub const QUEUE_PROXY: &str = "queue-proxy";

record! {
    Template {
        metadata: TemplateMeta,
        spec: PodSpec,
    }
}

record! {
    TemplateMeta {
        name: Text,
        annotations: Tags,
    }
}

record! {
    PodSpec {
        containers: Box<[Container]>,
        init_containers: Box<[Container]>,
        service_account_name: Text,
        node_name: Text,
        affinity: Affinity,
    }
}

impl PodSpec {
    pub fn container(&self, name: &str) -> Option<&Container> {
        self.containers.iter().chain(&self.init_containers).find(|container| container.name == name)
    }

    /// The container that takes requests: the first with a port, else the first.
    pub fn serving_container(&self) -> Option<&Container> {
        let mut own = self.containers.iter().filter(|container| container.name != QUEUE_PROXY);
        own.clone().find(|container| !container.ports.is_empty()).or(own.next())
    }

    /// Forgets what was read from users' containers under the names of Knative's variables.
    pub(super) fn forget_user_env(&mut self) {
        for container in self.containers.iter_mut().chain(&mut self.init_containers) {
            if container.name != QUEUE_PROXY {
                container.env = ProxyEnv::default();
            }
        }
    }
}

record! {
    /// A field of which only the presence matters.
    Present {}
}

record! {
    Affinity {
        pod_anti_affinity: Option<Present>,
    }
}

record! {
    Container {
        name: Text,
        image: Text,
        ports: Box<[Port]>,
        env: ProxyEnv,
        resources: Resources,
        readiness_probe: Option<Box<Probe>>,
        liveness_probe: Option<Box<Probe>>,
        startup_probe: Option<Box<Probe>>,
        security_context: SecurityContext,
        restart_policy: RestartPolicy,
    }
}

open_enum! {
    /// `Always` on an init container makes it a native sidecar.
    RestartPolicy { Always }
}

record! {
    Port {
        container_port: u32,
    }
}

record! {
    Resources {
        limits: Limits,
    }
}

record! {
    Limits {
        memory: Text,
    }
}

record! {
    SecurityContext {
        seccomp_profile: Option<Present>,
    }
}

record! {
    Probe {
        http_get: Option<Endpoint>,
        tcp_socket: Option<Endpoint>,
        grpc: Option<Endpoint>,
        exec: Option<Present>,
    }
}

record! {
    Endpoint {
        path: Text,
        port: Text,
    }
}

/// A variable of queue-proxy whose presence dates the Knative release.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    RootCa,
    ConcurrencyState,
    MetricsPeriod,
    FullDuplex,
    MultiContainerProbes,
    MetricsDomain,
    Observability,
    TlsMinVersion,
}

const MARKERS: [(Marker, &str); 8] = [
    (Marker::RootCa, "ROOT_CA"),
    (Marker::ConcurrencyState, "CONCURRENCY_STATE_ENDPOINT"),
    (Marker::MetricsPeriod, "SERVING_REQUEST_METRICS_REPORTING_PERIOD_SECONDS"),
    (Marker::FullDuplex, "ENABLE_HTTP_FULL_DUPLEX"),
    (Marker::MultiContainerProbes, "ENABLE_MULTI_CONTAINER_PROBES"),
    (Marker::MetricsDomain, "METRICS_DOMAIN"),
    (Marker::Observability, "OBSERVABILITY_CONFIG"),
    (Marker::TlsMinVersion, "QUEUE_PROXY_TLS_MIN_VERSION"),
];
const USER_PORT: &str = "USER_PORT";
const READINESS_PROBE: &str = "SERVING_READINESS_PROBE";

/// What Knative tells queue-proxy through its environment.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(from = "Vec<Variable>", into = "Vec<Variable>")]
pub struct ProxyEnv {
    markers: u8,
    pub user_port: Option<u16>,
    /// The application's readiness probes, which queue-proxy runs in the kubelet's place.
    pub probes: Box<[Probe]>,
}

impl ProxyEnv {
    pub fn has(&self, marker: Marker) -> bool {
        self.markers & (1 << marker as u8) != 0
    }
}

record! {
    Variable {
        name: Text,
        value: Text,
    }
}

impl From<Vec<Variable>> for ProxyEnv {
    fn from(variables: Vec<Variable>) -> Self {
        let mut env = Self::default();
        for Variable { name, value } in variables {
            if name == USER_PORT {
                env.user_port = value.parse().ok();
            } else if name == READINESS_PROBE {
                let probes = if value.starts_with('[') {
                    serde_json::from_str(&value)
                } else {
                    serde_json::from_str(&value).map(|probe: Probe| [probe].into())
                };
                env.probes = probes.unwrap_or_default();
            } else if let Some((marker, _)) = MARKERS.iter().find(|(_, known)| name == *known) {
                env.markers |= 1 << *marker as u8;
            }
        }
        env
    }
}

impl From<ProxyEnv> for Vec<Variable> {
    fn from(env: ProxyEnv) -> Self {
        let markers = MARKERS.iter().filter(|(marker, _)| env.has(*marker));
        let port = env.user_port.map(|port| (USER_PORT, port.to_string()));
        let probes = serde_json::to_string(&env.probes).ok().filter(|_| !env.probes.is_empty());
        markers
            .map(|(_, name)| (*name, String::new()))
            .chain(port)
            .chain(probes.map(|probes| (READINESS_PROBE, probes)))
            .map(|(name, value)| Variable { name: name.into(), value: value.into() })
            .collect()
    }
}
