//! The few labels and annotations that kdiag reads.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::Text;

macro_rules! labels {
    ($($(#[$doc:meta])* $label:ident = $key:literal $(| $alias:literal)*,)*) => {
        /// A label or annotation.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Label {
            $($(#[$doc])* $label,)*
            /// Any other label, for selectors. Its text is `key=value`.
            Other,
        }

        impl Label {
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$label => $key,)*
                    Self::Other => "",
                }
            }

            fn from_key(key: &str) -> Option<Self> {
                match key {
                    $($key $(| $alias)* => Some(Self::$label),)*
                    _ => key.starts_with("run.googleapis.com/").then_some(Self::CloudRun),
                }
            }
        }
    };
}

labels! {
    Service = "serving.knative.dev/service",
    Configuration = "serving.knative.dev/configuration",
    ConfigurationGeneration = "serving.knative.dev/configurationGeneration",
    Route = "serving.knative.dev/route",
    Revision = "serving.knative.dev/revision",
    RevisionUid = "serving.knative.dev/revisionUID",
    RoutingState = "serving.knative.dev/routingState",
    RoutingStateModified = "serving.knative.dev/routingStateModified",
    DeploymentHash = "serving.knative.dev/deployment-hash",
    ProgressDeadline = "serving.knative.dev/progress-deadline",
    AutoscalerClass = "autoscaling.knative.dev/class",
    IngressClass = "networking.knative.dev/ingress.class",
    AppName = "app.kubernetes.io/name",
    AppVersion = "app.kubernetes.io/version",
    DefaultContainer = "kubectl.kubernetes.io/default-container",
    App = "app",
    AppPartOf = "app.kubernetes.io/part-of",
    ControlPlane = "control-plane",
    AppComponent = "app.kubernetes.io/component",
    IngressProvider = "networking.knative.dev/ingress-provider",
    Visibility = "networking.knative.dev/visibility",
    K8sApp = "k8s-app",
    OpenShiftDns = "dns.operator.openshift.io/daemonset-dns",
    DataplaneMode = "istio.io/dataplane-mode",
    Istio = "istio",
    IstioManaged = "gateway.istio.io/managed",
    IstioInjection = "istio-injection",
    IstioRevision = "istio.io/rev",
    SidecarInject = "sidecar.istio.io/inject",
    ProxyImage = "sidecar.istio.io/proxyImage",
    ProxyCpu = "sidecar.istio.io/proxyCPU",
    ProxyCpuLimit = "sidecar.istio.io/proxyCPULimit",
    ProxyMemory = "sidecar.istio.io/proxyMemory",
    ProxyMemoryLimit = "sidecar.istio.io/proxyMemoryLimit",
    /// Either of these can let a port pass by the sidecar.
    InboundPorts = "traffic.sidecar.istio.io/excludeInboundPorts"
        | "traffic.sidecar.istio.io/includeInboundPorts",
    DryRun = "istio.io/dry-run",
    LegacyIngressClass = "kubernetes.io/ingress.class",
    GatewayName = "gateway.networking.k8s.io/gateway-name",
    EnvoyGatewayName = "gateway.envoyproxy.io/owning-gateway-name",
    MinScale = "autoscaling.knative.dev/min-scale" | "autoscaling.knative.dev/minScale",
    MaxScale = "autoscaling.knative.dev/max-scale" | "autoscaling.knative.dev/maxScale",
    InitialScale = "autoscaling.knative.dev/initial-scale",
    ScaleMetric = "autoscaling.knative.dev/metric",
    ScaleTarget = "autoscaling.knative.dev/target",
    InferenceService = "serving.kserve.io/inferenceservice",
    Part = "component",
    DeploymentMode = "serving.kserve.io/deploymentMode",
    Stop = "serving.kserve.io/stop",
    StorageUri = "internal.serving.kserve.io/storage-initializer-sourceuri",
    LocalModel = "internal.serving.kserve.io/localmodel"
        | "internal.serving.kserve.io/localmodel-pvc-name",
    /// Any key that only Cloud Run sets. Its value is not kept.
    CloudRun = "run.googleapis.com/managed" | "cloud.googleapis.com/location",
}

/// The entries of `labels` or `annotations`: the known ones, and with `ALL` the others too.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Labels<const ALL: bool = false>(Box<[(Label, Text)]>);

/// A selector can name any label. An annotation can hold anything, so no unknown one is kept.
pub type AllLabels = Labels<true>;

impl<const ALL: bool> Labels<ALL> {
    pub fn get(&self, wanted: Label) -> Option<&str> {
        self.0.iter().find(|(label, _)| *label == wanted).map(|(_, value)| value.as_str())
    }

    pub fn get_mut(&mut self, wanted: Label) -> Option<&mut Text> {
        self.0.iter_mut().find(|(label, _)| *label == wanted).map(|(_, value)| value)
    }

    pub fn set(&mut self, label: Label, value: &str) {
        let others = std::mem::take(&mut self.0).into_iter().filter(|(known, _)| *known != label);
        self.0 = others.chain([(label, value.into())]).collect();
    }

    pub fn has(&self, label: Label) -> bool {
        self.get(label).is_some()
    }

    pub fn value(&self, wanted: &str) -> Option<&str> {
        self.0.iter().map(pair).find(|(key, _)| *key == wanted).map(|(_, value)| value)
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(pair)
    }

    /// Drops the unknown labels whose keys are not `wanted`.
    pub fn keep_others(&mut self, wanted: impl Fn(&str) -> bool) {
        let is_kept = |entry: &(Label, Text)| entry.0 != Label::Other || wanted(pair(entry).0);
        self.0 = std::mem::take(&mut self.0).into_iter().filter(is_kept).collect();
    }
}

fn pair((label, text): &(Label, Text)) -> (&str, &str) {
    match label {
        Label::Other => text.split_once('=').unwrap_or_default(),
        known => (known.key(), text),
    }
}

impl<const ALL: bool> serde::Serialize for Labels<ALL> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(pair))
    }
}

impl<'de, const ALL: bool> serde::Deserialize<'de> for Labels<ALL> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(LabelsVisitor)
    }
}

enum Key<const ALL: bool> {
    Known(Label),
    Other(Text),
    Ignored,
}

impl<'de, const ALL: bool> serde::Deserialize<'de> for Key<ALL> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::text::scalar(from, |key| match Label::from_key(key) {
            Some(label) => Self::Known(label),
            // These UID labels are on nearly every object, and no selector can name their values in
            // advance.
            None if key.starts_with("serving.knative.dev/") && key.ends_with("UID") => {
                Self::Ignored
            }
            None if ALL => Self::Other(key.into()),
            None => Self::Ignored,
        })
    }
}

struct LabelsVisitor<const ALL: bool>;

impl<'de, const ALL: bool> Visitor<'de> for LabelsVisitor<ALL> {
    type Value = Labels<ALL>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping of labels or annotations")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Labels<ALL>, A::Error> {
        let other = |key: &str, value: &str| (Label::Other, Text::from([key, value].join("=")));
        let mut labels = Vec::new();
        while let Some(key) = map.next_key::<Key<ALL>>()? {
            match key {
                Key::Known(Label::CloudRun) => {
                    map.next_value::<IgnoredAny>()?;
                    labels.push((Label::CloudRun, Text::default()));
                }
                Key::Known(label) => labels.push((label, map.next_value()?)),
                Key::Other(key) => labels.push(other(&key, &map.next_value::<Text>()?)),
                Key::Ignored => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        // Any workload can have a `component` label, so it counts only beside KServe's own.
        if labels.iter().all(|(label, _)| *label != Label::InferenceService) {
            let part = labels.extract_if(.., |(label, _)| *label == Label::Part).last();
            if ALL && let Some((label, value)) = part {
                labels.push(other(label.key(), &value));
            }
        }
        labels.sort_by_key(|(label, _)| *label);
        labels.dedup_by(|next, kept| next.0 == kept.0 && next.0 != Label::Other);
        Ok(Labels(labels.into()))
    }
}
