//! A container's variables: Knative's own for queue-proxy, and the names of the user's.

use serde::{Deserialize, Serialize};

use super::{Hidden, Kind, Probe, Text};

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

#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(from = "Vec<EnvEntry>", into = "Vec<EnvEntry>")]
pub struct Env {
    markers: u8,
    pub user_port: Option<u16>,
    /// The application's readiness probes, which queue-proxy runs in the kubelet's place.
    pub probes: Box<[Probe]>,
    pub variables: Box<[Variable]>,
}

impl Env {
    pub fn has(&self, marker: Marker) -> bool {
        self.markers & (1 << marker as u8) != 0
    }

    /// For queue-proxy, keeps only what Knative tells it. For any other container, keeps only the
    /// `wanted` variables.
    pub(super) fn trim(&mut self, is_proxy: bool, wanted: impl Fn(&Variable) -> bool) {
        let variables = std::mem::take(&mut self.variables);
        if !is_proxy {
            *self = Self {
                variables: variables.into_iter().filter(wanted).collect(),
                ..Self::default()
            };
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    pub name: Text,
    pub value: Hidden,
    pub value_from: Option<Box<ValueSource>>,
}

record! {
    /// Where variables or the files of a volume come from.
    ValueSource {
        #[serde(alias = "configMapRef", alias = "configMapKeyRef")]
        config_map: Option<Reference>,
        #[serde(alias = "secretRef", alias = "secretKeyRef")]
        secret: Option<Reference>,
    }
}

impl ValueSource {
    pub fn references(&self) -> [(Kind, &Option<Reference>); 2] {
        [(Kind::ConfigMap, &self.config_map), (Kind::Secret, &self.secret)]
    }
}

record! {
    /// A ConfigMap, Secret or claim in the pod's namespace.
    Reference {
        #[serde(alias = "secretName", alias = "claimName")]
        name: Text,
        key: Text,
        items: Box<[MountedKey]>,
        optional: bool,
    }
}

record! {
    MountedKey {
        key: Text,
    }
}

impl Reference {
    /// The keys that the object must have.
    pub fn keys(&self) -> impl Iterator<Item = &Text> {
        let mounted = self.items.iter().map(|item| &item.key);
        mounted.chain([&self.key]).filter(|key| !key.is_empty())
    }
}

record! {
    /// A variable as it is written. It lives only while its container is read.
    EnvEntry {
        name: Text,
        value: Value,
        value_from: Option<Box<ValueSource>>,
    }
}

/// A variable's value. It is no [`Text`], since those stay in a cache after they are dropped.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Value(String);

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::text::scalar(from, |text| Self(text.into()))
    }
}

impl From<Vec<EnvEntry>> for Env {
    fn from(entries: Vec<EnvEntry>) -> Self {
        let (mut env, mut variables) = (Self::default(), Vec::with_capacity(entries.len()));
        for EnvEntry { name, value: Value(value), value_from } in entries {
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
            variables.push(Variable { name, value: Hidden::of(&value), value_from });
        }
        Self { variables: variables.into(), ..env }
    }
}

impl From<Env> for Vec<EnvEntry> {
    fn from(env: Env) -> Self {
        let markers = MARKERS.iter().filter(|(marker, _)| env.has(*marker));
        let port = env.user_port.map(|port| (USER_PORT, port.to_string()));
        let probes =
            if env.probes.is_empty() { None } else { serde_json::to_string(&env.probes).ok() };
        let knatives = (markers.map(|(_, name)| (*name, String::new())).chain(port))
            .chain(probes.map(|probes| (READINESS_PROBE, probes)))
            .map(|(name, value)| EnvEntry {
                name: name.into(),
                value: Value(value),
                value_from: None,
            });
        let users = env.variables.iter().cloned().map(|Variable { name, value, value_from }| {
            EnvEntry { name, value: Value(format!("{value:?}")), value_from }
        });
        knatives.chain(users).collect()
    }
}
