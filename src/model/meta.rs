//! Object metadata: identity, owner, and the few labels and annotations that matter.

use std::{fmt, sync::Arc};

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use super::{Key, Kind, ObjectRef, Stamp, Text, Time};

/// Where something was read.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: u32,
}

record! {
    /// An object's `metadata`, with its kind and origin.
    Meta {
        name: Text,
        namespace: Text,
        uid: Text,
        resource_version: Text,
        generation: i64,
        creation_timestamp: Stamp,
        deletion_timestamp: Stamp,
        labels: Tags,
        annotations: Tags,
        owner_references: Box<[Owner]>,
        #[serde(skip)]
        kind: Kind,
        #[serde(skip)]
        origin: Origin,
    }
}

impl Meta {
    pub fn created(&self) -> Option<Time> {
        self.creation_timestamp.time()
    }

    pub fn is_deleting(&self) -> bool {
        self.deletion_timestamp != Stamp::Absent
    }

    pub fn version(&self) -> Option<u64> {
        self.resource_version.parse().ok()
    }

    pub fn controller(&self) -> Option<&Owner> {
        self.owner_references.iter().find(|owner| owner.controller)
    }

    /// The name of the controlling object, if it is of this kind.
    pub fn controller_name(&self, kind: Kind) -> Option<&str> {
        self.controller().filter(|owner| owner.is(kind))?.name.filled()
    }

    pub fn is_controlled_by(&self, parent: &Meta) -> bool {
        self.controller().is_some_and(|owner| {
            owner.is(parent.kind) && owner.name == parent.name && parent.may_have_uid(&owner.uid)
        })
    }

    /// Whether `uid` can be this object's. Edited dumps often lack one or the other.
    pub fn may_have_uid(&self, uid: &str) -> bool {
        uid.is_empty() || self.uid.is_empty() || self.uid == uid
    }

    pub fn key(&self) -> Key<'_> {
        (self.kind, &self.namespace, &self.name)
    }

    pub fn reference(&self) -> ObjectRef {
        ObjectRef::Object(self.kind, self.name.clone())
    }
}

record! {
    Owner {
        api_version: Text,
        kind: Text,
        name: Text,
        uid: Text,
        controller: bool,
    }
}

impl Owner {
    fn is(&self, kind: Kind) -> bool {
        Kind::identify(&self.api_version, &self.kind) == Some(kind)
    }
}

/// A label or annotation that kdiag reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tag {
    Service,
    Configuration,
    ConfigurationGeneration,
    Route,
    Revision,
    RevisionUid,
    RoutingState,
    DeploymentHash,
    ProgressDeadline,
    AutoscalerClass,
    IngressClass,
    AppName,
    AppVersion,
    DefaultContainer,
    /// Any key that only Cloud Run sets. Its value is not kept.
    CloudRun,
}

const KEYS: [(Tag, &str); 15] = [
    (Tag::Service, "serving.knative.dev/service"),
    (Tag::Configuration, "serving.knative.dev/configuration"),
    (Tag::ConfigurationGeneration, "serving.knative.dev/configurationGeneration"),
    (Tag::Route, "serving.knative.dev/route"),
    (Tag::Revision, "serving.knative.dev/revision"),
    (Tag::RevisionUid, "serving.knative.dev/revisionUID"),
    (Tag::RoutingState, "serving.knative.dev/routingState"),
    (Tag::DeploymentHash, "serving.knative.dev/deployment-hash"),
    (Tag::ProgressDeadline, "serving.knative.dev/progress-deadline"),
    (Tag::AutoscalerClass, "autoscaling.knative.dev/class"),
    (Tag::IngressClass, "networking.knative.dev/ingress.class"),
    (Tag::AppName, "app.kubernetes.io/name"),
    (Tag::AppVersion, "app.kubernetes.io/version"),
    (Tag::DefaultContainer, "kubectl.kubernetes.io/default-container"),
    (Tag::CloudRun, "run.googleapis.com/managed"),
];

impl Tag {
    fn from_key(key: &str) -> Option<Self> {
        let cloud_run =
            key.starts_with("run.googleapis.com/") || key == "cloud.googleapis.com/location";
        let known = KEYS.iter().find(|(_, known)| *known == key).map(|(tag, _)| *tag);
        known.or(cloud_run.then_some(Self::CloudRun))
    }

    pub fn key(self) -> &'static str {
        KEYS.iter().find(|(tag, _)| *tag == self).map_or("", |(_, key)| key)
    }
}

/// The known entries of `labels` or `annotations`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tags(Box<[(Tag, Text)]>);

impl Tags {
    pub fn get(&self, wanted: Tag) -> Option<&str> {
        self.0.iter().find(|(tag, _)| *tag == wanted).map(|(_, value)| value.as_str())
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
        tags.sort_by_key(|(tag, _)| *tag);
        tags.dedup_by_key(|(tag, _)| *tag);
        Ok(Tags(tags.into()))
    }
}
