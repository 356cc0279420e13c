//! The few labels and annotations that kdiag reads.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::Text;

macro_rules! labels {
    ($($(#[$doc:meta])* $label:ident = $key:literal $(| $alias:literal)*,)*) => {
        /// A label or annotation.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Label {
            $($(#[$doc])* $label,)*
        }

        impl Label {
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$label => $key,)*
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
    DeploymentHash = "serving.knative.dev/deployment-hash",
    ProgressDeadline = "serving.knative.dev/progress-deadline",
    AutoscalerClass = "autoscaling.knative.dev/class",
    IngressClass = "networking.knative.dev/ingress.class",
    AppName = "app.kubernetes.io/name",
    AppVersion = "app.kubernetes.io/version",
    DefaultContainer = "kubectl.kubernetes.io/default-container",
    App = "app",
    AppComponent = "app.kubernetes.io/component",
    IngressProvider = "networking.knative.dev/ingress-provider",
    Visibility = "networking.knative.dev/visibility",
    Istio = "istio",
    IstioManaged = "gateway.istio.io/managed",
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

/// The known entries of `labels` or `annotations`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Labels(Box<[(Label, Text)]>);

impl Labels {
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
}

impl serde::Serialize for Labels {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(label, value)| (label.key(), value)))
    }
}

impl<'de> serde::Deserialize<'de> for Labels {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(LabelsVisitor)
    }
}

struct LabelKey(Option<Label>);

impl<'de> serde::Deserialize<'de> for LabelKey {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::text::scalar(from, |key| Self(Label::from_key(key)))
    }
}

struct LabelsVisitor;

impl<'de> Visitor<'de> for LabelsVisitor {
    type Value = Labels;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping of labels or annotations")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Labels, A::Error> {
        let mut labels = Vec::new();
        while let Some(LabelKey(label)) = map.next_key()? {
            match label {
                Some(Label::CloudRun) | None => {
                    map.next_value::<IgnoredAny>()?;
                    labels.extend(label.map(|label| (label, Text::default())));
                }
                Some(label) => labels.push((label, map.next_value()?)),
            }
        }
        let is_kserves = labels.iter().any(|(label, _)| *label == Label::InferenceService);
        labels.retain(|(label, _)| *label != Label::Part || is_kserves);
        labels.sort_by_key(|(label, _)| *label);
        labels.dedup_by_key(|(label, _)| *label);
        Ok(Labels(labels.into()))
    }
}
