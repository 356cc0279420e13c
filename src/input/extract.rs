//! From a parsed document to the objects in it: one, a nested list, a watch event or a fragment.

use serde_json::Value;

use super::chunk::ItemType;
use super::document::{Document, Flaw, Header};
use super::error::NotADump;
use super::pieces::{fragment, kind_of_status};
use crate::model::{Change, Kind, Label, Object, ObjectParser, Sighting};

/// What a document holds.
#[derive(Debug, Default)]
pub struct Content {
    pub objects: Vec<Sighting>,
    /// A status without metadata, as an object of the kind that its conditions show.
    pub piece: Option<Sighting>,
    pub hints: Vec<NotADump>,
    /// Whether it names no kind. Its list may still do so.
    pub is_untyped: bool,
    /// Whether it names none although it has the parts of an object.
    pub looks_like_object: bool,
}

pub fn extract(
    document: Document<'_>,
    list: Option<&ItemType>,
    out: &mut Content,
) -> Result<(), Flaw> {
    let (mut header, flaw) = document.header();
    if let Some(flaw) = flaw {
        return Err(flaw);
    }
    if let Some(list) = list {
        if header.kind.is_empty() {
            header.kind = list.kind.clone();
        }
        if header.api_version.is_empty() {
            header.api_version = list.api_version.clone();
        }
    }
    let kind = match (header.api_version.as_str(), header.kind.as_str()) {
        (_, "") if header.has_object => return watch_event(&document.read()?, out),
        (_, "")
            if header.has_result
                && !header.has_metadata
                && let Some(objects) = results(&document.read()?) =>
        {
            return objects.iter().try_for_each(|it| extract(Document::Tree(it), None, out));
        }
        (_, "") if !header.has_items => return untyped(document, &header, out),
        ("", kind) if kind.ends_with("List") && !header.has_items => {
            return Err("its start is missing, and with it any items that came first".into());
        }
        (_, kind) if kind.is_empty() || kind.ends_with("List") => {
            return items(&document.read()?, &header, out);
        }
        ("v1", "Status") => {
            let message = document.read::<Value>()?["message"].as_str().unwrap_or_default().into();
            out.hints.push(NotADump::KubectlError(message));
            return Ok(());
        }
        (version, "Export") if version.starts_with("client.knative.dev/") => {
            return extract(
                Document::Tree(&document.read::<Value>()?["spec"]["service"]),
                None,
                out,
            );
        }
        ("", name) => without_api_version(document, name)?,
        (version, name) if let Some(kind) = Kind::identify(version, name) => Some(kind),
        (version, name) if is_misspelt(version, name) => return Err("its kind is misspelt".into()),
        _ => None,
    };
    let object = kind.map(|kind| Object::read(kind, &document)).transpose()?;
    match object.filter(is_of_use) {
        Some(object) if object.meta().name.is_empty() && kind != Some(Kind::Event) => {
            return Err("it has no metadata.name".into());
        }
        Some(object) => out.objects.push(Sighting { object, change: Change::Listed }),
        None => out
            .hints
            .push(NotADump::OtherKinds(format!("{} ({})", header.kind, header.api_version))),
    }
    Ok(())
}

/// Whether no kind can have this unknown name, or one that we read has it in another case.
pub fn is_misspelt(api_version: &str, name: &str) -> bool {
    let mut usual = name.to_ascii_lowercase();
    if let Some(first) = usual.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        || Kind::identify(api_version, &usual).is_some()
}

fn is_of_use(object: &Object) -> bool {
    match object {
        Object::DaemonSet(it) => it.component().is_some(),
        // Each revision and route has some, which tell nothing.
        Object::CoreService(it) => {
            [Label::Revision, Label::Route].iter().all(|label| !it.metadata.labels.has(*label))
        }
        Object::MutatingWebhooks(it) | Object::ValidatingWebhooks(it) => !it.webhooks.is_empty(),
        Object::Definition(definition) => {
            definition.metadata.name.ends_with(".serving.knative.dev")
        }
        _ => true,
    }
}

/// The kind of an object that lost its `apiVersion`, unless other API groups use the same name.
fn without_api_version(document: Document<'_>, name: &str) -> Result<Option<Kind>, Flaw> {
    let kind = Kind::named(name);
    let is_shared =
        matches!(kind, Some(Kind::Service | Kind::Route | Kind::Ingress | Kind::Certificate));
    if is_shared && kind_of_status(&document.read::<Value>()?["status"]) != kind {
        return Err("it has no apiVersion, and several API groups have this kind".into());
    }
    Ok(kind)
}

fn items(list: &Value, header: &Header, out: &mut Content) -> Result<(), Flaw> {
    let item_type = ItemType::of_list(&header.api_version, &header.kind);
    let items = list["items"].as_array().map_or(&[][..], Vec::as_slice);
    if items.is_empty() {
        out.hints.push(NotADump::EmptyList);
    }
    items.iter().try_for_each(|item| extract(Document::Tree(item), item_type.as_ref(), out))?;
    out.is_untyped = false;
    if out.looks_like_object {
        return Err("an item of this list names no kind".into());
    }
    Ok(())
}

/// The objects in the result of one of Ansible's modules.
fn results(value: &Value) -> Option<Vec<Value>> {
    let one = value.get("result").map(std::slice::from_ref);
    let objects = value["resources"].as_array().map(Vec::as_slice).or(one)?;
    objects.iter().all(|it| it.get("kind").is_some()).then(|| objects.to_vec())
}

fn watch_event(event: &Value, out: &mut Content) -> Result<(), Flaw> {
    let change = match event["type"].as_str() {
        Some("BOOKMARK") => return Ok(()),
        Some("DELETED") => Change::Deleted,
        _ => Change::Watched,
    };
    let start = out.objects.len();
    if event["object"].is_object() {
        extract(Document::Tree(&event["object"]), None, out)?;
    }
    out.objects[start..].iter_mut().for_each(|sighting| sighting.change = change);
    Ok(())
}

fn untyped(document: Document<'_>, header: &Header, out: &mut Content) -> Result<(), Flaw> {
    let fragment =
        if header.has_status && !header.has_metadata { fragment(&document.read()?)? } else { None };
    out.is_untyped |= fragment.is_none();
    out.looks_like_object |= fragment.is_none()
        && (header.has_metadata
            || header.has_spec
            || (!header.api_version.is_empty() && !header.has_name));
    out.piece = fragment;
    Ok(())
}
