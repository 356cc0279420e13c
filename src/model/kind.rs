//! The table of the kinds that kdiag reads, and what each is to a service.

use serde::{Deserialize, Serialize};

/// What a kind is to a service. Objects are linked in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It stands above a service and names it.
    Parent,
    Top,
    RouteSide,
    RevisionSide,
    Workload,
    /// An account of other objects.
    Record,
    ClusterWide,
    /// Something that a pod needs in order to start.
    PodNeed,
    /// It serves requests, and no rule judges it.
    Unjudged,
}

/// One row of the table.
struct Facts {
    group: &'static str,
    version: &'static str,
    name: &'static str,
    resource: &'static str,
    role: Role,
    /// How many owners it has within its role.
    depth: u8,
}

macro_rules! kinds {
    ($($variant:ident($ty:ty): $role:ident $depth:literal,
        $group:literal $version:literal $name:literal $resource:literal;)*) => {
        /// A kind within its API group. A core `Service` is not a [`Kind::Service`].
        ///
        /// Redacted dumps store the names of these variants.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Kind {
            #[default]
            $($variant,)*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The kind with this name, for an object that has lost its `apiVersion`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn facts(self) -> &'static Facts {
                match self {
                    $(Self::$variant => &Facts {
                        group: $group, version: $version, name: $name, resource: $resource,
                        role: Role::$role, depth: $depth,
                    },)*
                }
            }
        }

    };
}

// The variant and its type, its role and depth, and its group, version, name and name for kubectl.
macro_rules! with_kinds {
    ($declare:ident) => { $declare! {
        DomainMapping(DomainMapping): Parent 0, "serving.knative.dev" "v1beta1" "DomainMapping"
            "domainmapping";
        InferenceService(InferenceService): Parent 0,
            "serving.kserve.io" "v1beta1" "InferenceService" "isvc";
        Service(Serving): Top 0, "serving.knative.dev" "v1" "Service" "ksvc";
        Configuration(Serving): Top 1, "serving.knative.dev" "v1" "Configuration" "configuration";
        Route(Serving): Top 1, "serving.knative.dev" "v1" "Route" "rt";
        Ingress(Plain): RouteSide 0, "networking.internal.knative.dev" "v1alpha1" "Ingress" "king";
        Certificate(Plain): RouteSide 0,
            "networking.internal.knative.dev" "v1alpha1" "Certificate" "kcert";
        Revision(Revision): RevisionSide 0, "serving.knative.dev" "v1" "Revision" "revision";
        PodAutoscaler(Autoscaler): RevisionSide 1,
            "autoscaling.internal.knative.dev" "v1alpha1" "PodAutoscaler" "kpa";
        ServerlessService(Plain): RevisionSide 2,
            "networking.internal.knative.dev" "v1alpha1" "ServerlessService" "sks";
        HorizontalPodAutoscaler(Plain): RevisionSide 2,
            "autoscaling" "v2" "HorizontalPodAutoscaler" "hpa";
        DaemonSet(Deployment): Workload 0, "apps" "v1" "DaemonSet" "ds";
        Deployment(Deployment): Workload 0, "apps" "v1" "Deployment" "deploy";
        ReplicaSet(ReplicaSet): Workload 1, "apps" "v1" "ReplicaSet" "rs";
        Pod(Pod): Workload 2, "" "v1" "Pod" "pod";
        Event(Event): Record 0, "" "v1" "Event" "events";
        Definition(Plain): ClusterWide 0,
            "apiextensions.k8s.io" "v1" "CustomResourceDefinition" "crd";
        Node(Plain): ClusterWide 0, "" "v1" "Node" "nodes";
        LlmInferenceService(Plain): Unjudged 0,
            "serving.kserve.io" "v1alpha1" "LLMInferenceService" "llmisvc";
        InferenceGraph(Plain): Unjudged 0, "serving.kserve.io" "v1alpha1" "InferenceGraph" "ig";
        ConfigMap(ConfigMap): PodNeed 0, "" "v1" "ConfigMap" "cm";
        ServiceAccount(Named): PodNeed 0, "" "v1" "ServiceAccount" "sa";
        Capture(Capture): ClusterWide 0, "kdiag" "v1" "Capture" "";
    } };
}
pub(super) use with_kinds;

with_kinds!(kinds);

impl Kind {
    /// The kind with this name in the group of `api_version`, at any version.
    pub fn identify(api_version: &str, name: &str) -> Option<Self> {
        let group = match (api_version.split_once('/').map_or("", |(group, _)| group), name) {
            ("events.k8s.io", "Event") => "",
            ("extensions", _) => "apps",
            (group, _) => group,
        };
        Self::named(name).filter(|kind| kind.facts().group == group)
    }

    /// The kind that kubectl means by `pod`, `Pod` or `deployment.apps`.
    pub fn called(word: &str) -> Option<Self> {
        let (name, group) = word.split_once('.').unzip();
        let fits = |it: &Self| {
            it.name().eq_ignore_ascii_case(name.unwrap_or(word))
                && group.is_none_or(|group| group == it.facts().group)
        };
        Self::ALL.iter().copied().find(fits)
    }

    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// What to call it in a kubectl command.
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
        match self == other {
            true => std::cmp::Ordering::Equal,
            false => place(self.facts()).cmp(&place(other.facts())),
        }
    }
}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
