//! One parsed text, behind the same interface whichever parser read it.

use serde::de::{DeserializeOwned, Deserializer, Error as _, IgnoredAny, MapAccess, Visitor};
use serde_json::{Error, Value};

use super::keys::Type;
use super::skim::Skimmed;
use crate::model::ObjectParser;

#[derive(Clone, Copy)]
pub enum Document<'a> {
    Json(&'a str),
    Skimmed(Skimmed<'a>),
    Tree(&'a Value),
}

impl Document<'_> {
    /// Reads only as far as the type of the object. After a syntax error, the type has the fields
    /// that came before it.
    pub fn read_type(self) -> (Type, Option<Error>) {
        let mut found = Type::default();
        let outcome = match self {
            Self::Json(text) => {
                serde_json::Deserializer::from_str(text).deserialize_map(&mut found)
            }
            Self::Skimmed(nodes) => nodes.deserialize_map(&mut found),
            Self::Tree(value) => value.deserialize_map(&mut found),
        };
        // To stop early is an error to serde_json.
        let flaw = if is_whole(&found) { None } else { outcome.err() };
        (found, flaw)
    }
}

impl ObjectParser for Document<'_> {
    type Error = Error;

    fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        match *self {
            Self::Json(text) => serde_json::from_str(text),
            Self::Skimmed(nodes) => T::deserialize(nodes),
            // A third deserializer for every type of the model would add a tenth to the build.
            Self::Tree(value) => serde_json::from_str(&value.to_string()).map_err(without_place),
        }
    }
}

/// Drops the line and the column, which are those of a text that the user has not seen.
fn without_place(error: Error) -> Error {
    let (message, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    Error::custom(message.trim_end_matches(&place))
}

fn is_whole(found: &Type) -> bool {
    !found.api_version.is_empty() && !found.kind.is_empty()
}

#[derive(serde::Deserialize)]
#[serde(field_identifier, rename_all = "camelCase")]
enum TypeKey {
    ApiVersion,
    Kind,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for &mut Type {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while !is_whole(self) {
            match map.next_key()? {
                Some(TypeKey::ApiVersion) => self.api_version = map.next_value()?,
                Some(TypeKey::Kind) => self.kind = map.next_value()?,
                Some(TypeKey::Other) => _ = map.next_value::<IgnoredAny>()?,
                None => break,
            }
        }
        Ok(())
    }
}
