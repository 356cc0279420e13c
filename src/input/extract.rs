//! From a parsed document to the objects in it: one, a nested list, a watch event or a fragment.

use serde::de::Error as _;
use serde_json::{Error, Value};

use super::document::Document;
use super::error::NotADump;
use super::fragments::{fragment, kind_of_status};
use super::keys::Type;
use crate::model::{Change, Kind, Object, ObjectCopy, ObjectParser};

/// What a document holds.
#[derive(Debug, Default)]
pub struct Content {
    pub objects: Vec<ObjectCopy>,
    /// A status without metadata, as an object of the kind that its conditions show.
    pub fragment: Option<ObjectCopy>,
    pub hints: Vec<NotADump>,
    /// The message of the API server's `Status`.
    pub error: Option<String>,
    /// True if the document names no kind. Its list may still do so.
    pub is_untyped: bool,
    /// True if the document names no kind, although it has the fields of an object.
    pub looks_like_object: bool,
}

impl Content {
    /// Adds what a document holds. `list` is the type that its list gives it.
    pub fn add(&mut self, document: Document<'_>, list: Option<&Type>) -> Result<(), Error> {
        let (mut own, flaw) = document.read_type();
        flaw.map_or(Ok(()), Err)?;
        if let Some(list) = list {
            own.kind = own.kind.filled().unwrap_or(&list.kind).into();
            own.api_version = own.api_version.filled().unwrap_or(&list.api_version).into();
        }
        let value = || document.read::<Value>();
        let (version, name) = (own.api_version.as_str(), own.kind.as_str());
        let kind = match (version, name) {
            _ if name.is_empty() || name.ends_with("List") => {
                return self.add_wrapped(&value()?, &own);
            }
            ("v1", "Status") => {
                self.error = Some(value()?["message"].as_str().unwrap_or_default().into());
                return Ok(());
            }
            (_, "Export") if version.starts_with("client.knative.dev/") => {
                return self.add(Document::Tree(&value()?["spec"]["service"]), None);
            }
            ("", "Service" | "Route" | "Ingress" | "Certificate")
                if kind_of_status(&value()?["status"]) != Kind::named(name) =>
            {
                return flawed("it has no apiVersion, and several API groups have this kind");
            }
            ("", _) => Kind::named(name),
            _ if let Some(kind) = Kind::identify(version, name) => Some(kind),
            _ if Kind::is_misspelt(version, name) => return flawed("its kind is misspelt"),
            _ => None,
        };
        match kind.map(|kind| Object::read(kind, &document)).transpose()?.filter(Object::is_of_use)
        {
            Some(object) if object.meta().name.is_empty() && kind != Some(Kind::Event) => {
                return flawed("it has no metadata.name");
            }
            Some(object) => self.objects.push(ObjectCopy::listed(object)),
            None => self.hints.push(NotADump::OtherKinds(format!("{name} ({version})"))),
        }
        Ok(())
    }

    /// Adds the objects in a wrapper: a list, a watch event, Ansible's result or a fragment.
    fn add_wrapped(&mut self, value: &Value, own: &Type) -> Result<(), Error> {
        let has = |keys: &[&str]| keys.iter().any(|key| value.get(key).is_some());
        let one = value.get("result").map(std::slice::from_ref);
        let results = value["resources"].as_array().map(Vec::as_slice).or(one);
        let results = results.filter(|all| all.iter().all(|value| value.get("kind").is_some()));
        if own.kind.is_empty() && has(&["object"]) {
            return self.add_watch_event(value);
        } else if let Some(all) = results
            && own.kind.is_empty()
            && !has(&["metadata"])
        {
            return all.iter().try_for_each(|value| self.add(Document::Tree(value), None));
        } else if own.kind.is_empty() && !has(&["items"]) {
            let is_status = has(&["status", "conditions", "modelStatus"])
                || has(&["containerStatuses", "initContainerStatuses"]);
            self.fragment = if is_status && !has(&["metadata"]) { fragment(value)? } else { None };
            // A Helm chart has a version too, and a name at its top as no object does.
            let has_parts =
                has(&["metadata", "spec"]) || !own.api_version.is_empty() && !has(&["name"]);
            self.is_untyped |= self.fragment.is_none();
            self.looks_like_object |= self.fragment.is_none() && has_parts;
            return Ok(());
        } else if own.api_version.is_empty() && !has(&["items"]) {
            return flawed("its start is missing, and with it any items that came first");
        }
        let (items, list) = (value["items"].as_array().map_or(&[][..], Vec::as_slice), own.item());
        self.hints.extend(items.is_empty().then_some(NotADump::EmptyList));
        items.iter().try_for_each(|item| self.add(Document::Tree(item), list.as_ref()))?;
        self.is_untyped = false;
        if self.looks_like_object { flawed("an item of this list names no kind") } else { Ok(()) }
    }

    fn add_watch_event(&mut self, event: &Value) -> Result<(), Error> {
        let start = self.objects.len();
        if event["object"].is_object() && event["type"] != "BOOKMARK" {
            self.add(Document::Tree(&event["object"]), None)?;
        }
        let change = if event["type"] == "DELETED" { Change::Deleted } else { Change::Watched };
        self.objects[start..].iter_mut().for_each(|copy| copy.change = change);
        Ok(())
    }
}

fn flawed(why: &str) -> Result<(), Error> {
    Err(Error::custom(why))
}
