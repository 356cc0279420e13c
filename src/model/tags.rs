//! The few labels and annotations that kdiag reads.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::{Component, Text};

macro_rules! tags {
    ($($(#[$doc:meta])* $tag:ident = $key:literal $(| $alias:literal)*,)*) => {
        /// A label or annotation.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Tag {
            $($(#[$doc])* $tag,)*
        }

        impl Tag {
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$tag => $key,)*
                }
            }

            fn from_key(key: &str) -> Option<Self> {
                match key {
                    $($key $(| $alias)* => Some(Self::$tag),)*
                    _ => key.starts_with("run.googleapis.com/").then_some(Self::CloudRun),
                }
            }
        }
    };
}

tags! {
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
    /// Any key that only Cloud Run sets. Its value is not kept.
    CloudRun = "run.googleapis.com/managed" | "cloud.googleapis.com/location",
}

/// The known entries of `labels` or `annotations`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tags(Box<[(Tag, Text)]>);

impl Tags {
    pub fn get(&self, wanted: Tag) -> Option<&str> {
        self.0.iter().find(|(tag, _)| *tag == wanted).map(|(_, value)| value.as_str())
    }

    pub fn get_mut(&mut self, wanted: Tag) -> Option<&mut Text> {
        self.0.iter_mut().find(|(tag, _)| *tag == wanted).map(|(_, value)| value)
    }

    pub fn set(&mut self, tag: Tag, value: &str) {
        let others = std::mem::take(&mut self.0).into_iter().filter(|(known, _)| *known != tag);
        self.0 = others.chain([(tag, value.into())]).collect();
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.get(tag).is_some()
    }
}

impl serde::Serialize for Tags {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(tag, value)| (tag.key(), value)))
    }
}

impl<'de> serde::Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(TagsVisitor)
    }
}

struct TagKey(Option<Tag>);

impl<'de> serde::Deserialize<'de> for TagKey {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::text::scalar(from, |key| Self(Tag::from_key(key)))
    }
}

struct TagsVisitor;

impl<'de> Visitor<'de> for TagsVisitor {
    type Value = Tags;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping of labels or annotations")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tags, A::Error> {
        let mut tags = Vec::new();
        while let Some(TagKey(tag)) = map.next_key()? {
            match tag {
                Some(Tag::CloudRun) | None => {
                    map.next_value::<IgnoredAny>()?;
                    tags.extend(tag.map(|tag| (tag, Text::default())));
                }
                Some(tag) => tags.push((tag, map.next_value()?)),
            }
        }
        // Everything has an `app`, and only the platform's says anything.
        tags.retain(|(tag, value)| *tag != Tag::App || Component::of_app(value).is_some());
        let is_kserves = tags.iter().any(|(tag, _)| *tag == Tag::InferenceService);
        tags.retain(|(tag, _)| *tag != Tag::Part || is_kserves);
        tags.sort_by_key(|(tag, _)| *tag);
        tags.dedup_by_key(|(tag, _)| *tag);
        Ok(Tags(tags.into()))
    }
}
