//! The table of the kinds that kdiag reads, and what each is to a service.

use serde::{Deserialize, Serialize};

/// What a kind is to a service. Objects are linked in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The kind stands above a Knative Service and gives it its name, as an InferenceService does.
    Parent,
    Top,
    RouteSide,
    RevisionSide,
    Workload,
    /// The kind records what happened to other objects, as an Event does.
    Record,
    /// The kind belongs to no service, and can affect all those of a namespace.
    Shared,
    ClusterWide,
    /// Something that a pod needs in order to start.
    PodNeed,
    /// The kind serves requests, and no rule judges it.
    Unjudged,
}

/// One row of the table.
struct Facts {
    group: &'static str,
    version: &'static str,
    name: &'static str,
    /// The kind's name in the API's paths.
    plural: &'static str,
    resource: &'static str,
    role: Role,
    /// How many owners the kind has above it within its role.
    depth: u8,
}

macro_rules! kinds {
    ($($(#[$attr:meta])* $variant:ident($ty:ty): $role:ident $depth:literal,
        $group:literal $version:literal $name:literal
        $plural:literal $resource:literal;)*) => {
        /// A kind within its API group. A core `Service` is not a [`Kind::Service`].
        ///
        /// Redacted dumps store the names of these variants.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Kind {
            #[default]
            $($(#[$attr])* $variant,)*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            fn facts(self) -> &'static Facts {
                match self {
                    $(Self::$variant => &Facts {
                        group: $group, version: $version, name: $name, plural: $plural,
                        resource: $resource,
                        role: Role::$role, depth: $depth,
                    },)*
                }
            }
        }

    };
}

// The table of kinds. A row has the variant and its type; the role and the depth; the group and the
// version; and the kind's name, its name in the API's paths, and its name for kubectl.
macro_rules! with_kinds {
    ($declare:ident) => { $declare! {
        DomainMapping(DomainMapping): Parent 0, "serving.knative.dev" "v1beta1" "DomainMapping"
            "domainmappings" "domainmapping";
        InferenceService(InferenceService): Parent 0, "serving.kserve.io" "v1beta1"
            "InferenceService" "inferenceservices" "isvc";
        Service(Serving): Top 0, "serving.knative.dev" "v1" "Service" "services" "ksvc";
        Configuration(Serving): Top 1, "serving.knative.dev" "v1" "Configuration" "configurations"
            "configuration";
        Route(Serving): Top 1, "serving.knative.dev" "v1" "Route" "routes" "rt";
        Ingress(Networking): RouteSide 0, "networking.internal.knative.dev" "v1alpha1" "Ingress"
            "ingresses" "kingress";
        Certificate(Networking): RouteSide 0, "networking.internal.knative.dev" "v1alpha1"
            "Certificate" "certificates" "kcert";
        Revision(Revision): RevisionSide 0, "serving.knative.dev" "v1" "Revision" "revisions"
            "revision";
        PodAutoscaler(Autoscaler): RevisionSide 1, "autoscaling.internal.knative.dev" "v1alpha1"
            "PodAutoscaler" "podautoscalers" "kpa";
        ServerlessService(Networking): RevisionSide 2, "networking.internal.knative.dev" "v1alpha1"
            "ServerlessService" "serverlessservices" "sks";
        HorizontalPodAutoscaler(Plain): RevisionSide 2, "autoscaling" "v2" "HorizontalPodAutoscaler"
            "horizontalpodautoscalers" "hpa";
        DaemonSet(Deployment): Workload 0, "apps" "v1" "DaemonSet" "daemonsets" "ds";
        Deployment(Deployment): Workload 0, "apps" "v1" "Deployment" "deployments" "deploy";
        ReplicaSet(ReplicaSet): Workload 1, "apps" "v1" "ReplicaSet" "replicasets" "rs";
        Pod(Pod): Workload 2, "" "v1" "Pod" "pods" "pod";
        Event(Event): Record 0, "" "v1" "Event" "events" "events";
        #[serde(rename = "Remark")]
        LogEntry(LogEntry): Record 0, "kdiag" "v1" "Remark" "" "";
        Requests(Requests): Record 0, "kdiag" "v1" "Requests" "" "";
        Log(StoredLog): Record 0, "kdiag" "v1" "Log" "" "";
        CoreService(CoreService): Shared 0, "" "v1" "Service" "services" "svc";
        NetworkPolicy(NetworkPolicy): Shared 0, "networking.k8s.io" "v1" "NetworkPolicy"
            "networkpolicies" "netpol";
        ResourceQuota(ResourceQuota): Shared 0, "" "v1" "ResourceQuota" "resourcequotas"
            "quota";
        LimitRange(LimitRange): Shared 0, "" "v1" "LimitRange" "limitranges" "limitrange";
        VirtualService(VirtualService): Shared 0, "networking.istio.io" "v1" "VirtualService"
            "virtualservices" "virtualservice";
        IstioGateway(IstioGateway): Shared 0, "networking.istio.io" "v1" "Gateway" "gateways"
            "gateways.networking.istio.io";
        CoreIngress(CoreIngress): Shared 0, "networking.k8s.io" "v1" "Ingress" "ingresses" "ing";
        HttpRoute(HttpRoute): Shared 0, "gateway.networking.k8s.io" "v1" "HTTPRoute" "httproutes"
            "httproute";
        AuthorizationPolicy(MeshObject): Shared 0, "security.istio.io" "v1" "AuthorizationPolicy"
            "authorizationpolicies" "authorizationpolicy";
        PeerAuthentication(MeshObject): Shared 0, "security.istio.io" "v1" "PeerAuthentication"
            "peerauthentications" "peerauthentication";
        DestinationRule(MeshObject): Shared 0, "networking.istio.io" "v1" "DestinationRule"
            "destinationrules" "destinationrule";
        Sidecar(MeshObject): Shared 0, "networking.istio.io" "v1" "Sidecar" "sidecars" "sidecar";
        EnvoyFilter(MeshObject): Shared 0, "networking.istio.io" "v1alpha3" "EnvoyFilter"
            "envoyfilters" "envoyfilter";
        IngressClass(Named): ClusterWide 0, "networking.k8s.io" "v1" "IngressClass"
            "ingressclasses" "ingressclass";
        Definition(Plain): ClusterWide 0, "apiextensions.k8s.io" "v1" "CustomResourceDefinition"
            "customresourcedefinitions" "crd";
        Node(Node): ClusterWide 0, "" "v1" "Node" "nodes" "nodes";
        Namespace(Named): ClusterWide 0, "" "v1" "Namespace" "namespaces" "ns";
        MutatingWebhooks(Webhooks): ClusterWide 0, "admissionregistration.k8s.io" "v1"
            "MutatingWebhookConfiguration" "mutatingwebhookconfigurations"
            "mutatingwebhookconfiguration";
        ValidatingWebhooks(Webhooks): ClusterWide 0, "admissionregistration.k8s.io" "v1"
            "ValidatingWebhookConfiguration" "validatingwebhookconfigurations"
            "validatingwebhookconfiguration";
        LlmInferenceService(Plain): Parent 0, "serving.kserve.io" "v1alpha1" "LLMInferenceService"
            "llminferenceservices" "llmisvc";
        InferenceGraph(Plain): Unjudged 0, "serving.kserve.io" "v1alpha1" "InferenceGraph"
            "inferencegraphs" "ig";
        ConfigMap(ConfigMap): PodNeed 0, "" "v1" "ConfigMap" "configmaps" "cm";
        ServiceAccount(Named): PodNeed 0, "" "v1" "ServiceAccount" "serviceaccounts" "sa";
        Secret(Named): PodNeed 0, "" "v1" "Secret" "secrets" "secret";
        Claim(Named): PodNeed 0, "" "v1" "PersistentVolumeClaim" "persistentvolumeclaims" "pvc";
        Capture(Capture): ClusterWide 0, "kdiag" "v1" "Capture" "" "";
    } };
}
pub(super) use with_kinds;

with_kinds!(kinds);

impl Kind {
    /// The kinds that people ask about.
    pub const SERVICES: [Self; 3] =
        [Self::Service, Self::InferenceService, Self::LlmInferenceService];

    /// The kind with this name in the group of `api_version`, at any version.
    pub fn identify(api_version: &str, name: &str) -> Option<Self> {
        let group = match (api_version.split_once('/').map_or("", |(group, _)| group), name) {
            ("events.k8s.io", "Event") => "",
            ("extensions", _) => "apps",
            (group, _) => group,
        };
        Self::ALL.iter().copied().find(|kind| kind.name() == name && kind.facts().group == group)
    }

    /// True if an unknown name cannot be that of any kind, or is a known one in another case.
    pub fn is_misspelt(api_version: &str, name: &str) -> bool {
        let mut known = Self::ALL.iter().filter(|kind| kind.name().eq_ignore_ascii_case(name));
        !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            || known.any(|kind| Self::identify(api_version, kind.name()).is_some())
    }

    /// The kind with this name, for an object that has lost its `apiVersion`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// The kind that the API server means by a resource and its group.
    pub fn of_resource(plural: &str, group: &str) -> Option<Self> {
        let fits = |kind: &Self| (kind.plural(), kind.facts().group) == (plural, group);
        Self::ALL.iter().copied().find(fits)
    }

    /// The kinds of the dump that kdiag asks people for, as `kubectl get` takes them.
    pub fn of_a_dump() -> String {
        let beyond_all = [
            Self::PodAutoscaler,
            Self::Ingress,
            Self::Event,
            Self::ConfigMap,
            Self::ServiceAccount,
        ];
        format!("all,{}", beyond_all.map(Self::resource).join(","))
    }

    /// The name that kubectl cannot take for another kind, such as `routes.serving.knative.dev`.
    pub fn qualified_plural(self) -> String {
        format!("{}.{}", self.plural(), self.facts().group).trim_end_matches('.').into()
    }

    /// True if a CustomResourceDefinition provides the kind, so that a cluster may lack it.
    pub fn is_custom(self) -> bool {
        let domains = [".knative.dev", ".kserve.io", ".istio.io", "gateway.networking.k8s.io"];
        domains.iter().any(|domain| self.facts().group.ends_with(domain))
    }

    pub fn plural(self) -> &'static str {
        self.facts().plural
    }

    /// The path at which the API lists the kind, in one namespace or in all.
    pub fn path(self, namespace: Option<&str>) -> String {
        let root = if self.facts().group.is_empty() { "api" } else { "apis" };
        let scope = namespace.map(|name| format!("/namespaces/{name}")).unwrap_or_default();
        format!("/{root}/{}{scope}/{}", self.api_version(), self.plural())
    }

    /// The kind that kubectl means by `pod`, `Pod` or `deployment.apps`.
    pub fn called(word: &str) -> Option<Self> {
        let (name, group) = word.split_once('.').unzip();
        let fits = |kind: &Self| {
            kind.name().eq_ignore_ascii_case(name.unwrap_or(word))
                && group.is_none_or(|group| group == kind.facts().group)
        };
        Self::ALL.iter().copied().find(fits)
    }

    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// What a kubectl command calls the kind.
    pub fn resource(self) -> &'static str {
        self.facts().resource
    }

    pub fn role(self) -> Role {
        self.facts().role
    }

    pub fn api_version(self) -> String {
        let Facts { group, version, .. } = self.facts();
        format!("{group}/{version}").trim_start_matches('/').into()
    }
}

/// Owners come before what they own.
impl Ord for Kind {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let place = |it: &Facts| (it.role, it.depth, it.name);
        if self == other {
            std::cmp::Ordering::Equal
        } else {
            place(self.facts()).cmp(&place(other.facts()))
        }
    }
}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
