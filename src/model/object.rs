//! What objects of any kind have in common.

use std::fmt;

use super::{Conditions, ConfigMap, Keep, Kind, Meta, Object, ObjectParser, Stamp, Text, Time};

record! {
    /// An object with the usual three parts.
    #[serde(bound(deserialize = "Spec: serde::Deserialize<'de>, State: serde::Deserialize<'de>"))]
    Resource<Spec, State> {
        metadata: Meta,
        spec: Spec,
        status: State,
    }
}

/// What makes two copies the same object: its kind, namespace and name.
pub type Key<'a> = (Kind, &'a str, &'a str);

/// What evidence points at. It is written as `Kind/name`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectRef {
    Object(Kind, Text),
    /// The log of a container.
    Log(Text),
}

impl ObjectRef {
    pub fn is(&self, wanted: Kind) -> bool {
        matches!(self, Self::Object(kind, _) if *kind == wanted)
    }

    pub fn parts(&self) -> (&'static str, &str) {
        match self {
            Self::Object(kind, name) => (kind.name(), name),
            Self::Log(container) => ("Log", container),
        }
    }
}

impl fmt::Display for ObjectRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.parts().0, self.parts().1)
    }
}

impl serde::Serialize for ObjectRef {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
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
            Object::HorizontalPodAutoscaler(it) | Object::Node(it) => {
                Some($($borrow)+ it.status.conditions)
            }
            Object::DomainMapping(it) => Some($($borrow)+ it.status.conditions),
            Object::InferenceService(it) => Some($($borrow)+ it.status.conditions),
            Object::DaemonSet(it) => Some($($borrow)+ it.status.conditions),
            Object::Revision(it) => Some($($borrow)+ it.status.conditions),
            Object::PodAutoscaler(it) => Some($($borrow)+ it.status.conditions),
            Object::Deployment(it) => Some($($borrow)+ it.status.conditions),
            Object::ReplicaSet(it) => Some($($borrow)+ it.status.conditions),
            Object::Pod(it) => Some($($borrow)+ it.status.conditions),
            Object::Event(_) | Object::Definition(_) | Object::ConfigMap(_) => None,
            Object::ServiceAccount(_) | Object::Capture(_) => None,
        }
    };
}

impl Object {
    pub fn read<S: ObjectParser>(kind: Kind, source: &S) -> Result<Self, S::Error> {
        let mut object = Self::read_as(kind, source)?;
        object.meta_mut().kind = kind;
        object.trim();
        Ok(object)
    }

    /// Drops what has been read only because the kind shares its type with another.
    fn trim(&mut self) {
        match self {
            Self::Service(it) | Self::Configuration(it) => it.spec.template.spec.trim(Keep::Needs),
            Self::Revision(it) => it.spec.trim(Keep::Settings),
            Self::Deployment(it) | Self::DaemonSet(it) => {
                it.spec.template.spec.trim(Keep::Needs);
                if it.component().is_none() {
                    it.spec.template.metadata = Default::default();
                }
            }
            Self::Pod(it) => it.spec.trim(Keep::Least),
            Self::Event(it) => {
                // Nothing refers to an Event, and a dump holds many.
                it.metadata.uid = Text::default();
                it.correct_clock();
            }
            Self::ConfigMap(it) if it.metadata.name != ConfigMap::SETTINGS => {
                it.data = Default::default()
            }
            _ => {}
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

    /// Turns its ages into times.
    pub fn date(&mut self, now: Time) {
        let date = |stamp: &mut Stamp| {
            if let Stamp::Ago(seconds) = *stamp {
                *stamp = Time(now.0.saturating_sub(seconds.into()).max(1)).into();
            }
        };
        let meta = self.meta_mut();
        [&mut meta.creation_timestamp, &mut meta.deletion_timestamp].into_iter().for_each(date);
        let conditions = self.conditions_mut().into_iter().flat_map(|it| &mut it.0);
        conditions.for_each(|it| date(&mut it.last_transition_time));
        if let Self::Event(event) = self {
            event.stamps_mut().into_iter().for_each(date);
        }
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
