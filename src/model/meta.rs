//! Object metadata: identity, origin and owner.

use std::num::NonZeroU64;

use super::{AllLabels, Detail, Form, Key, Kind, Labels, ObjectRef, Stamp, Text, Time, Tolerant};

/// Where something was read.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin {
    pub file: Text,
    pub line: u32,
    /// The number of the cluster, where the input is of several.
    pub cluster: u32,
}

record! {
    /// An object's `metadata`, with its kind and origin.
    Meta {
        name: Text,
        namespace: Text,
        uid: Text,
        resource_version: Version,
        generation: i64,
        creation_timestamp: Stamp,
        deletion_timestamp: Stamp,
        labels: AllLabels,
        annotations: Labels,
        owner_references: Box<[Owner]>,
        /// Kept only while the object is being deleted.
        finalizers: Tolerant<Box<[Text]>>,
        /// Only the last edit is kept, and only for the kinds whose edits a rule looks at.
        managed_fields: Tolerant<Box<[Tolerant<Edit>]>>,
        #[serde(rename = "kdiagForm")]
        form: Form,
        /// True if the object came without a name, so that `name` is made up. For an Event, this is
        /// about its subject.
        #[serde(rename = "kdiagNameless")]
        is_nameless: bool,
        #[serde(skip)]
        kind: Kind,
        #[serde(skip)]
        origin: Origin,
    }
}

record! {
    /// An object with the usual three parts.
    #[serde(bound(deserialize = "Spec: serde::Deserialize<'de>, State: serde::Deserialize<'de>"))]
    Resource<Spec, State> {
        metadata: Meta,
        spec: Spec,
        status: State,
    }
}

record! {
    /// An entry of `managedFields`: who has written to the object, and when.
    Edit {
        manager: Text,
        time: Stamp,
        subresource: Text,
    }
}

impl Meta {
    /// The last write to the object, other than to its status or its scale.
    pub fn last_edit(&self) -> Option<&Edit> {
        let edits = self.managed_fields.iter().map(|edit| &edit.0);
        edits.filter(|edit| edit.subresource.is_empty()).max_by_key(|edit| edit.time.time())
    }

    /// The time of the last edit or, if the dump does not show that, of the creation.
    pub fn changed(&self) -> Option<Time> {
        self.last_edit().and_then(|edit| edit.time.time()).max(self.created())
    }

    /// Drops what no rule reads of an object of this kind.
    pub(super) fn trim(&mut self) {
        if !matches!(self.kind, Kind::Pod | Kind::Node | Kind::Namespace) {
            self.labels.keep_others(|_| false);
        }
        if !self.is_deleting() {
            self.finalizers = Tolerant::default();
        }
        let edits_matter = matches!(
            self.kind,
            Kind::ConfigMap
                | Kind::Deployment
                | Kind::ResourceQuota
                | Kind::InferenceService
                | Kind::Service
        );
        let kept = if edits_matter { self.last_edit().cloned() } else { None };
        self.managed_fields = Tolerant(kept.into_iter().map(Tolerant).collect());
    }

    pub fn created(&self) -> Option<Time> {
        self.creation_timestamp.time()
    }

    pub fn shows(&self, detail: Detail) -> bool {
        self.form.shows(detail)
    }

    /// True if the object is known to exist in a cluster, by its UID or its row in a table.
    pub fn is_listed(&self) -> bool {
        !self.uid.is_empty() || self.form == Form::Table
    }

    pub fn is_deleting(&self) -> bool {
        self.deletion_timestamp != Stamp::Absent
    }

    pub fn version(&self) -> Option<u64> {
        self.resource_version.number()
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

    /// Whether `uid` can be this object's. Edited dumps often lack one or the other, or mask it.
    pub fn may_have_uid(&self, uid: &str) -> bool {
        uid.is_empty()
            || self.uid.is_empty()
            || self.uid == uid
            || is_uuid(uid) != is_uuid(&self.uid)
    }

    /// Whether `other` has the same name and yet is another object.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        if is_uuid(&self.uid) && is_uuid(&other.uid) {
            return self.uid != other.uid;
        }
        if !self.shows(Detail::Dates) || !other.shows(Detail::Dates) {
            return false;
        }
        self.created().zip(other.created()).is_some_and(|(own, other)| own != other)
    }

    pub fn key(&self) -> Key<'_> {
        (self.kind, &self.namespace, &self.name)
    }

    pub fn reference(&self) -> ObjectRef {
        ObjectRef::Object(self.kind, self.name.clone())
    }
}

/// A `resourceVersion` that is a number, plus one, so that its absence takes no room.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Version(Option<NonZeroU64>);

impl Version {
    fn number(self) -> Option<u64> {
        self.0.map(|it| it.get() - 1)
    }
}

impl<'de> serde::Deserialize<'de> for Version {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::text::scalar(from, |text| {
            Self(text.parse().ok().and_then(|it| NonZeroU64::MIN.checked_add(it)))
        })
    }
}

impl serde::Serialize for Version {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.number().map(|number| number.to_string()).serialize(to)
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

/// Whether `text` is a UID as an API server makes them, and not a mask.
pub fn is_uuid(text: &str) -> bool {
    text.len() == 36
        && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && text.bytes().any(|byte| !b"0-".contains(&byte))
}

impl Origin {
    pub fn new(file: impl Into<Text>, line: u32) -> Self {
        Self { file: file.into(), line, cluster: 0 }
    }
}

/// The namespace of an object that a paste shows without one, as in Kubernetes' own types.
pub const NO_NAMESPACE: &str = "";

/// The name of an object that came without one. No real name has parentheses.
pub const UNNAMED: &str = "(unnamed)";

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_version_is_a_number_that_is_written_as_a_string() {
        let read = |it| serde_json::from_value::<Meta>(json!({"resourceVersion": it})).unwrap();
        for meta in [json!("42"), json!(42)].map(read) {
            assert_eq!(meta.version(), Some(42));
            assert_eq!(json!(meta), json!({"resourceVersion": "42"}));
        }
        assert_eq!(read(json!("0")).version(), Some(0));
        for meta in [json!("AAXm"), json!("-1"), json!(""), json!(null)].map(read) {
            assert_eq!((meta.version(), json!(meta)), (None, json!({})));
        }
    }
}
