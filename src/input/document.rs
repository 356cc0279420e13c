//! One parsed text, behind the same interface whichever parser read it.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::skim::{Doubt, Skimmed};
use crate::model::{ObjectParser, Text};
use crate::yaml;

#[derive(Debug, Clone, Copy)]
pub enum Document<'a> {
    Json(&'a str),
    Skimmed(Skimmed<'a>),
    Tree(&'a Value),
}

/// Why a text is not an object.
#[derive(Debug, PartialEq)]
pub struct Flaw {
    /// Counted from the start of the text; 0 if unknown.
    pub line: usize,
    pub message: String,
}

impl From<&str> for Flaw {
    fn from(message: &str) -> Self {
        Self { line: 0, message: message.into() }
    }
}

impl From<Doubt> for Flaw {
    fn from(doubt: Doubt) -> Self {
        doubt.to_string().as_str().into()
    }
}

impl From<serde_json::Error> for Flaw {
    fn from(error: serde_json::Error) -> Self {
        Self { line: error.line(), message: yaml::fit_to_show(&error.to_string()) }
    }
}

impl<'a> Document<'a> {
    fn feed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Flaw> {
        match self {
            Self::Json(text) => {
                let mut parser = serde_json::Deserializer::from_str(text);
                let value = seed.deserialize(&mut parser)?;
                Ok(parser.end().map(|()| value)?)
            }
            Self::Skimmed(nodes) => Ok(seed.deserialize(nodes)?),
            Self::Tree(value) => Ok(seed.deserialize(value)?),
        }
    }

    /// Reads as far as the type of the object. After a flaw, the header holds what came before it.
    pub fn header(self) -> (Header, Option<Flaw>) {
        let mut header = Header::default();
        let flaw = match self {
            // To stop early is an error to serde_json, and one that is not worth wording.
            Self::Json(text) => (&mut header)
                .deserialize(&mut serde_json::Deserializer::from_str(text))
                .err()
                .filter(|_| !header.is_typed())
                .map(Flaw::from),
            _ => self.feed(&mut header).err().filter(|_| !header.is_typed()),
        };
        (header, flaw)
    }
}

impl ObjectParser for Document<'_> {
    type Error = Flaw;

    fn read<T: DeserializeOwned>(&self) -> Result<T, Flaw> {
        self.feed(PhantomData)
    }
}

/// What the top-level keys say that a document is.
#[derive(Debug, Default)]
pub struct Header {
    pub api_version: Text,
    pub kind: Text,
    pub has_items: bool,
    pub has_object: bool,
    pub has_metadata: bool,
    /// Whether it has a `status`, or keys that belong inside one.
    pub has_status: bool,
    pub has_spec: bool,
    /// Whether it has a key under which Ansible returns objects.
    pub has_result: bool,
    /// Whether it has a `name` at its top, as a Helm chart has and no object does.
    pub has_name: bool,
}

impl Header {
    fn is_typed(&self) -> bool {
        !self.api_version.is_empty() && !self.kind.is_empty()
    }
}

#[derive(serde::Deserialize)]
#[serde(field_identifier, rename_all = "camelCase")]
enum Key {
    ApiVersion,
    Kind,
    Items,
    Object,
    Metadata,
    Spec,
    Name,
    #[serde(alias = "resources")]
    Result,
    #[serde(
        alias = "conditions",
        alias = "containerStatuses",
        alias = "initContainerStatuses",
        alias = "modelStatus"
    )]
    Status,
    #[serde(other)]
    Other,
}

impl<'de> DeserializeSeed<'de> for &mut Header {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for &mut Header {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while !self.is_typed() {
            let Some(key) = map.next_key()? else { break };
            match key {
                Key::ApiVersion => self.api_version = map.next_value()?,
                Key::Kind => self.kind = map.next_value()?,
                other => {
                    self.has_items |= matches!(other, Key::Items);
                    self.has_object |= matches!(other, Key::Object);
                    self.has_metadata |= matches!(other, Key::Metadata);
                    self.has_result |= matches!(other, Key::Result);
                    self.has_name |= matches!(other, Key::Name);
                    self.has_spec |= matches!(other, Key::Spec);
                    self.has_status |= matches!(other, Key::Status);
                    map.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(())
    }
}
