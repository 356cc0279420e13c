//! What objects of any kind have in common.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::kind::with_kinds;
use super::{
    Autoscaler, Capture, Conditions, ConfigMap, CoreIngress, CoreService, Deployment,
    DomainMapping, Event, HttpRoute, InferenceService, IstioGateway, Keep, Key, Kind, Label,
    LimitRange, LogEntry, MeshObject, Meta, Named, NetworkPolicy, Networking, Node, Plain, Pod,
    ReplicaSet, Requests, ResourceQuota, Revision, Seconds, Serving, Stamp, StoredLog, Text, Time,
    VirtualService, Webhook, Webhooks,
};

/// A parser that is ready to produce one object, once it is told the type.
pub trait ObjectParser {
    type Error;

    fn read<T: DeserializeOwned>(&self) -> Result<T, Self::Error>;
}

macro_rules! objects {
    ($(
        $(#[$attr:meta])* $variant:ident($ty:ty): $role:ident $depth:literal, $($names:literal)*;
    )*) => {
        /// An object of any kind that kdiag reads.
        #[derive(Debug, Clone, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Object {
            $($variant(Box<$ty>),)*
        }

        impl Object {
            fn read_as<P: ObjectParser>(kind: Kind, from: &P) -> Result<Self, P::Error> {
                match kind {
                    $(Kind::$variant => from.read().map(Self::$variant),)*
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

with_kinds!(objects);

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
            Object::LlmInferenceService(object) | Object::InferenceGraph(object) => {
                Some($($borrow)+ object.status.conditions)
            }
            Object::Node(node) => Some($($borrow)+ node.status.conditions),
            Object::HorizontalPodAutoscaler(object) => {
                Some($($borrow)+ object.status.conditions)
            }
            Object::DomainMapping(mapping) => Some($($borrow)+ mapping.status.conditions),
            Object::InferenceService(object) => Some($($borrow)+ object.status.conditions),
            Object::DaemonSet(deployment) => Some($($borrow)+ deployment.status.conditions),
            Object::Revision(object) => Some($($borrow)+ object.status.conditions),
            Object::PodAutoscaler(autoscaler) => Some($($borrow)+ autoscaler.status.conditions),
            Object::Deployment(deployment) => Some($($borrow)+ deployment.status.conditions),
            Object::ReplicaSet(replica_set) => Some($($borrow)+ replica_set.status.conditions),
            Object::Pod(pod) => Some($($borrow)+ pod.status.conditions),
            _ => None,
        }
    };
}

impl Object {
    pub fn read<S: ObjectParser>(kind: Kind, source: &S) -> Result<Self, S::Error> {
        let mut object = Self::read_as(kind, source)?;
        object.meta_mut().kind = kind;
        object.trim();
        object.meta_mut().trim();
        Ok(object)
    }

    /// Drops what has been read only because the kind shares its type with another.
    fn trim(&mut self) {
        match self {
            Self::Service(object) | Self::Configuration(object) => {
                object.spec.template.spec.trim(Keep::Needs)
            }
            Self::Revision(object) => object.spec.trim(Keep::Settings),
            Self::Deployment(deployment) | Self::DaemonSet(deployment) => {
                deployment.spec.template.spec.trim(Keep::Needs);
                deployment.spec.template.metadata.annotations = Default::default();
            }
            Self::MutatingWebhooks(webhooks) | Self::ValidatingWebhooks(webhooks) => {
                webhooks.webhooks.retain(Webhook::guards_pods)
            }
            Self::Pod(pod) => pod.spec.trim(Keep::Least),
            Self::Event(event) => {
                // Nothing refers to an Event, and a dump holds many.
                event.metadata.uid = Text::default();
                event.correct_clock();
            }
            Self::ConfigMap(config_map) => config_map.trim(),
            // Knative writes each route twice, and only a header tells the two apart.
            Self::VirtualService(object) => object.spec.http.dedup(),
            _ => {}
        }
    }

    /// True if the object can matter to a service. Not every object of a known kind can.
    pub fn is_of_use(&self) -> bool {
        match self {
            Self::DaemonSet(deployment) => deployment.component().is_some(),
            // Each revision and route has core Services, which matter only if one makes its route
            // private.
            Self::CoreService(service) => {
                let labels = &service.metadata.labels;
                !labels.has(Label::Revision)
                    && (!labels.has(Label::Route) || service.metadata.is_cluster_local())
            }
            Self::MutatingWebhooks(webhooks) | Self::ValidatingWebhooks(webhooks) => {
                !webhooks.webhooks.is_empty()
            }
            Self::VirtualService(object) => {
                self.route_owner().is_some() && !object.bindings().is_empty()
            }
            Self::CoreIngress(_) | Self::HttpRoute(_) => self.route_owner().is_some(),
            Self::Definition(object) => object.metadata.name.ends_with(".serving.knative.dev"),
            _ => true,
        }
    }

    /// The KIngress or the InferenceService that has made this object.
    pub fn route_owner(&self) -> Option<Key<'_>> {
        let meta = self.meta();
        let mut owners = [Kind::Ingress, Kind::InferenceService].into_iter();
        owners.find_map(|kind| Some((kind, &*meta.namespace, meta.controller_name(kind)?)))
    }

    /// The object, if it is of one of the kinds that govern a mesh's proxies.
    pub fn as_mesh_object(&self) -> Option<&MeshObject> {
        match self {
            Self::AuthorizationPolicy(object)
            | Self::PeerAuthentication(object)
            | Self::DestinationRule(object)
            | Self::Sidecar(object)
            | Self::EnvoyFilter(object) => Some(object),
            _ => None,
        }
    }

    pub fn key(&self) -> Key<'_> {
        self.meta().key()
    }

    pub fn conditions(&self) -> Option<&Conditions> {
        conditions!(self, &)
    }

    pub fn conditions_mut(&mut self) -> Option<&mut Conditions> {
        conditions!(self, &mut)
    }

    /// Turns the object's ages into times before `now`.
    pub fn date(&mut self, now: Time) {
        let date = |stamp: &mut Stamp| {
            if let Stamp::Ago(seconds) = *stamp {
                *stamp = now.plus(Seconds(-i64::from(seconds))).into();
            }
        };
        let meta = self.meta_mut();
        [&mut meta.creation_timestamp, &mut meta.deletion_timestamp].into_iter().for_each(date);
        let conditions = self.conditions_mut().into_iter().flat_map(|conditions| &mut conditions.0);
        conditions.for_each(|condition| date(&mut condition.last_transition_time));
        if let Self::Event(event) = self {
            event.stamps_mut().into_iter().for_each(date);
        }
    }

    /// Every creation, condition, container, Event and log time.
    pub fn stamps(&self) -> impl Iterator<Item = Stamp> {
        let conditions = self.conditions().into_iter().flat_map(|conditions| conditions.iter());
        let (pod, event, logged) = match self {
            Self::Pod(pod) => (Some(pod), None, None),
            Self::Event(event) => (None, Some(event), None),
            Self::LogEntry(log_entry) => (None, None, log_entry.latest.last().copied()),
            Self::Requests(requests) => (None, None, requests.last_end().map(Stamp::from)),
            _ => (None, None, None),
        };
        std::iter::once(self.meta().creation_timestamp)
            .chain(logged)
            .chain(conditions.flat_map(|each| [each.last_transition_time, each.last_update_time]))
            .chain(pod.into_iter().flat_map(|pod| pod.status.container_stamps()))
            .chain(event.into_iter().flat_map(|event| event.stamps()))
    }
}
