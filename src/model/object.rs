//! The kinds that kdiag reads, and what objects of any kind have in common.

use serde::Serialize;

use super::{
    Autoscaler, Capture, Conditions, Deployment, Event, Meta, Plain, Pod, PodSpec, ReplicaSet,
    Revision, Serving, Settings, Stamp,
};

record! {
    /// An object with the usual three parts.
    #[serde(bound(deserialize = "Spec: serde::Deserialize<'de>, State: serde::Deserialize<'de>"))]
    Resource<Spec, State> {
        metadata: Meta,
        spec: Spec,
        status: State,
    }
}

/// A parser that is ready to produce one object, once it is told the type.
pub trait Source {
    type Error;

    fn read<T: serde::de::DeserializeOwned>(&self) -> Result<T, Self::Error>;
}

macro_rules! kinds {
    ($($variant:ident($ty:ty) = $group:literal, $version:literal, $name:literal;)*) => {
        /// A kind within its API group. A core `Service` is not a [`Kind::Service`].
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, serde::Deserialize)]
        pub enum Kind {
            #[default]
            $($variant,)*
        }

        /// An object of any kind that kdiag reads.
        #[derive(Debug, Clone, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Object {
            $($variant(Box<$ty>),)*
        }

        impl Kind {
            /// The kind with this name in the group of `api_version`, at any version.
            pub fn identify(api_version: &str, name: &str) -> Option<Self> {
                let group = api_version.split_once('/').map_or("", |(group, _)| group);
                match (group, name) {
                    $(($group, $name) => Some(Self::$variant),)*
                    ("events.k8s.io", "Event") => Some(Self::Event),
                    ("extensions", "Deployment") => Some(Self::Deployment),
                    ("extensions", "ReplicaSet") => Some(Self::ReplicaSet),
                    _ => None,
                }
            }

            /// The kind with this name, for an object that has lost its `apiVersion`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn api_version(self) -> String {
                let (group, version) = match self {
                    $(Self::$variant => ($group, $version),)*
                };
                if group.is_empty() { version.into() } else { format!("{group}/{version}") }
            }
        }

        impl Object {
            fn read_as<S: Source>(kind: Kind, source: &S) -> Result<Self, S::Error> {
                match kind {
                    $(Kind::$variant => source.read().map(Self::$variant),)*
                }
            }

            pub fn meta(&self) -> &Meta {
                match self {
                    $(Self::$variant(object) => &object.metadata,)*
                }
            }

            pub fn meta_mut(&mut self) -> &mut Meta {
                match self {
                    $(Self::$variant(object) => &mut object.metadata,)*
                }
            }
        }
    };
}

// Parents come before their children, so sorting by kind walks each chain from the top.
kinds! {
    Service(Serving) = "serving.knative.dev", "v1", "Service";
    Configuration(Serving) = "serving.knative.dev", "v1", "Configuration";
    Route(Serving) = "serving.knative.dev", "v1", "Route";
    Ingress(Plain) = "networking.internal.knative.dev", "v1alpha1", "Ingress";
    Certificate(Plain) = "networking.internal.knative.dev", "v1alpha1", "Certificate";
    Revision(Revision) = "serving.knative.dev", "v1", "Revision";
    PodAutoscaler(Autoscaler) = "autoscaling.internal.knative.dev", "v1alpha1", "PodAutoscaler";
    ServerlessService(Plain) = "networking.internal.knative.dev", "v1alpha1", "ServerlessService";
    Deployment(Deployment) = "apps", "v1", "Deployment";
    ReplicaSet(ReplicaSet) = "apps", "v1", "ReplicaSet";
    Pod(Pod) = "", "v1", "Pod";
    Event(Event) = "", "v1", "Event";
    Definition(Plain) = "apiextensions.k8s.io", "v1", "CustomResourceDefinition";
    Settings(Settings) = "", "v1", "ConfigMap";
    Capture(Capture) = "kdiag", "v1", "Capture";
}

/// The `conditions` of an object that has them, by shared or unique reference.
macro_rules! conditions {
    ($object:expr, $($borrow:tt)+) => {
        match $object {
            Object::Service(it) | Object::Configuration(it) | Object::Route(it) => {
                Some($($borrow)+ it.status.conditions)
            }
            Object::Ingress(it) | Object::Certificate(it) | Object::ServerlessService(it) => {
                Some($($borrow)+ it.status.conditions)
            }
            Object::Revision(it) => Some($($borrow)+ it.status.conditions),
            Object::PodAutoscaler(it) => Some($($borrow)+ it.status.conditions),
            Object::Deployment(it) => Some($($borrow)+ it.status.conditions),
            Object::ReplicaSet(it) => Some($($borrow)+ it.status.conditions),
            Object::Pod(it) => Some($($borrow)+ it.status.conditions),
            Object::Event(_) | Object::Definition(_) | Object::Settings(_) | Object::Capture(_) => None,
        }
    };
}

impl Object {
    pub fn read<S: Source>(kind: Kind, source: &S) -> Result<Self, S::Error> {
        let mut object = Self::read_as(kind, source)?;
        object.meta_mut().kind = kind;
        if let Some(spec) = object.pod_spec_mut() {
            spec.forget_user_env();
        }
        if let Self::Event(event) = &mut object {
            // Nothing refers to an Event, and a dump holds many.
            event.metadata.uid = Default::default();
        }
        Ok(object)
    }

    fn pod_spec_mut(&mut self) -> Option<&mut PodSpec> {
        match self {
            Self::Service(it) | Self::Configuration(it) => Some(&mut it.spec.template.spec),
            Self::Revision(it) => Some(&mut it.spec),
            Self::Deployment(it) => Some(&mut it.spec.template.spec),
            Self::Pod(it) => Some(&mut it.spec),
            _ => None,
        }
    }

    /// What makes two copies the same object.
    pub fn key(&self) -> (Kind, &str, &str) {
        let meta = self.meta();
        (meta.kind, &meta.namespace, &meta.name)
    }

    pub fn conditions(&self) -> Option<&Conditions> {
        conditions!(self, &)
    }

    pub fn conditions_mut(&mut self) -> Option<&mut Conditions> {
        conditions!(self, &mut)
    }

    /// Every creation, condition, container and Event time.
    pub fn stamps(&self) -> impl Iterator<Item = Stamp> {
        let conditions = self.conditions().into_iter().flat_map(|conditions| conditions.iter());
        let (pod, event) = match self {
            Self::Pod(pod) => (Some(pod), None),
            Self::Event(event) => (None, Some(event)),
            _ => (None, None),
        };
        std::iter::once(self.meta().creation_timestamp)
            .chain(conditions.flat_map(|each| [each.last_transition_time, each.last_update_time]))
            .chain(pod.into_iter().flat_map(|pod| pod.status.container_stamps()))
            .chain(event.into_iter().flat_map(|event| event.stamps()))
    }
}
