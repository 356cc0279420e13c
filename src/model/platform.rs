//! The workloads that a request depends on besides the service's own, known by their labels.

use super::{AllLabels, Deployment, Detail, Kind, Label, Meta};

/// The namespace in which Knative's manifests install it.
pub const KNATIVE_NAMESPACE: &str = "knative-serving";

/// Where the cluster's DNS runs, and its `k8s-app` label. CoreDNS has kept the label of kube-dns.
pub const DNS_NAMESPACE: &str = "kube-system";
pub const OPENSHIFT_DNS_NAMESPACE: &str = "openshift-dns";
pub const DNS_APP: &str = "kube-dns";

/// The name and the `control-plane` label of KServe's controller.
pub const KSERVE_CONTROLLER: &str = "kserve-controller-manager";

/// A networking layer of Knative.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Kourier,
    Istio,
    Contour,
    GatewayApi,
}

impl Layer {
    const ALL: [Self; 4] = [Self::Kourier, Self::Istio, Self::Contour, Self::GatewayApi];

    fn name(self) -> &'static str {
        match self {
            Self::Kourier => "kourier",
            Self::Istio => "istio",
            Self::Contour => "contour",
            Self::GatewayApi => "gateway-api",
        }
    }

    /// The ingress class that the layer's controller serves.
    pub fn class(self) -> String {
        format!("{}.ingress.networking.knative.dev", self.name())
    }

    pub fn of_class(class: &str) -> Option<Self> {
        Self::named(class.strip_suffix(".ingress.networking.knative.dev")?)
    }

    /// The component that sends the gateway its routes. The gateway does not turn ready without it.
    pub fn control_plane(self) -> Component {
        match self {
            Self::Kourier => Component::IngressController(self),
            Self::Istio | Self::GatewayApi => Component::ControlPlane(Self::Istio),
            Self::Contour => Component::ControlPlane(self),
        }
    }

    /// The namespaces in which the layer's manifests install the gateway.
    pub fn usual_namespaces(self) -> &'static [&'static str] {
        match self {
            Self::Kourier => &["kourier-system"],
            Self::Istio | Self::GatewayApi => &["istio-system"],
            Self::Contour => &["contour-external", "contour-internal"],
        }
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|layer| layer.name() == name.trim_start_matches("net-"))
    }
}

/// A component of the platform. If two are down, the earlier variant is the more likely cause.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Component {
    Gateway(Layer),
    Controller,
    Autoscaler,
    HpaAutoscaler,
    Activator,
    IngressController(Layer),
    /// What gives the gateway its routes, where the ingress controller does not: istiod or Contour.
    ControlPlane(Layer),
    Webhook,
    KServe,
    /// The cluster's DNS.
    Dns,
}

impl Component {
    /// The component that a workload is, by its own labels and those of its pod template.
    pub fn of(meta: &Meta, template: &AllLabels) -> Option<Self> {
        let label = |key| meta.labels.get(key).or(template.get(key));
        let provider = label(Label::IngressProvider).and_then(Layer::named);
        if !meta.shows(Detail::Labels) {
            return Self::of_name(meta);
        }
        if label(Label::K8sApp) == Some(DNS_APP) || label(Label::OpenShiftDns).is_some() {
            return Some(Self::Dns);
        }
        let by_app = label(Label::App).or(provider.map(|_| &*meta.name)).and_then(Self::of_app);
        // Many things are called `envoy`.
        let may_be_contours = provider.is_some()
            || meta.kind == Kind::DaemonSet
            || meta.namespace.contains("contour");
        let is_waypoint = label(Label::IstioManaged) == Some("istio.io-mesh-controller");
        match (label(Label::AppName), label(Label::AppComponent)) {
            _ if label(Label::ControlPlane).and_then(Self::of_app) == Some(Self::KServe) => {
                Some(Self::KServe)
            }
            _ if by_app.is_some() => {
                by_app.filter(|layer| *layer != Self::Gateway(Layer::Contour) || may_be_contours)
            }
            (Some("knative-serving"), Some(part)) if let Some(own) = Self::of_knative(part) => {
                Some(own)
            }
            _ if label(Label::GatewayName).or(label(Label::EnvoyGatewayName)).is_some() => {
                // Contour's provisioner gives its own pods the gateway's name too.
                if label(Label::App).is_some_and(|app| app.starts_with("contour-")) {
                    Some(Self::ControlPlane(Layer::Contour))
                } else {
                    (!is_waypoint).then_some(Self::Gateway(Layer::GatewayApi))
                }
            }
            (Some("contour"), Some("contour")) => Some(Self::ControlPlane(Layer::Contour)),
            (Some("contour"), Some("envoy")) => Some(Self::Gateway(Layer::Contour)),
            _ => (label(Label::Istio) == Some("ingressgateway"))
                .then_some(Self::Gateway(Layer::Istio)),
        }
    }

    /// Finds the component by the name that a default installation gives it, since a table has no
    /// labels.
    fn of_name(meta: &Meta) -> Option<Self> {
        let generated = match meta.kind {
            Kind::Pod => 2,
            Kind::ReplicaSet => 1,
            _ => 0,
        };
        let name = meta.name.rsplitn(generated + 1, '-').last()?;
        let own = if meta.namespace == KNATIVE_NAMESPACE { Self::of_knative(name) } else { None };
        if name == "envoy" { own } else { own.or(Self::of_app(name)) }
    }

    pub fn of_knative(part: &str) -> Option<Self> {
        let own = [
            Self::Controller,
            Self::Autoscaler,
            Self::HpaAutoscaler,
            Self::Activator,
            Self::Webhook,
        ];
        own.into_iter().find(|component| component.noun() == part)
    }

    /// The part of a networking layer that has this `app` label.
    pub fn of_app(app: &str) -> Option<Self> {
        match app {
            "3scale-kourier-gateway" => Some(Self::Gateway(Layer::Kourier)),
            "envoy" => Some(Self::Gateway(Layer::Contour)),
            "istio-ingressgateway" => Some(Self::Gateway(Layer::Istio)),
            "istiod" => Some(Self::ControlPlane(Layer::Istio)),
            "contour" => Some(Self::ControlPlane(Layer::Contour)),
            KSERVE_CONTROLLER => Some(Self::KServe),
            _ => Layer::named(app.strip_prefix("net-")?.strip_suffix("-controller")?)
                .map(Self::IngressController),
        }
    }

    /// The component that has written a log line, by the first part of the logger's name.
    pub fn of_logger(logger: &str) -> Option<Self> {
        Self::of_knative(logger).or(Self::of_app(logger))
    }

    /// What a sentence calls the component.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Gateway(_) => "gateway",
            Self::Controller => "controller",
            Self::Autoscaler => "autoscaler",
            Self::HpaAutoscaler => "autoscaler-hpa",
            Self::Activator => "activator",
            Self::IngressController(_) => "ingress controller",
            Self::Webhook => "webhook",
            Self::ControlPlane(_) => "gateway's controller",
            Self::KServe => "KServe controller",
            Self::Dns => "cluster's DNS",
        }
    }
}

impl Deployment {
    pub fn component(&self) -> Option<Component> {
        Component::of(&self.metadata, &self.spec.template.metadata.labels)
    }
}
