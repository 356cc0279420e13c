//! Reads a document: strictly, and only if that fails with repairs. What is left is a warning.

use serde_json::Value;

use super::chunk::{Chunk, ChunkKind, Completeness, Framing, Place, Syntax};
use super::damage::remains;
use super::document::Document;
use super::error::NotADump;
use super::extract::Content;
use super::journal::is_structured;
use super::keys::{locate, values_of};
use super::limits::{BOUNDS, Limit};
use super::lines::lines_before;
use super::repair::{self, Notice};
use super::respell::respell;
use super::site::{Item, Site};
use super::skim::{Skimmed, outline};
use super::{fragments, prose};
use crate::model::ConditionType::Ready;
use crate::model::{Kind, Loss, ObjectCopy, Stamp};
use crate::pattern::pattern;
use crate::yaml::{self, Error};

pub fn read(site: &mut Site<'_>, framing: &Framing) {
    let content = match (strictly(site.text, framing), framing.completeness) {
        (Err(Error::TooDeep), _) => return site.refuse(Limit::Nesting),
        (Err(Error::TooLarge), _) => return site.refuse(Limit::ObjectValues),
        (_, Completeness::Unclosed) => {
            return malformed(site, framing, usize::MAX, "it is cut short");
        }
        (parsed, Completeness::EndOfCutList { only_item }) => {
            let content = if only_item { parsed.unwrap_or_default() } else { Content::default() };
            cut_short(site, framing, content)
        }
        (Ok(content), _) => content,
        _ if let Some(content) = repaired(site, framing) => content,
        (Err(Error::Syntax { line, message }), _) => {
            return malformed(site, framing, line, &message);
        }
    };
    if content.is_untyped && matches!(framing.place, Place::Item(None)) {
        let (kind, bytes) = (ChunkKind::Document(framing.clone()), site.text.into());
        return site.out.push(Item::Untyped(Box::new(Chunk { kind, line: site.line, bytes })));
    } else if content.looks_like_object {
        return malformed(site, framing, 0, "it names no kind");
    } else if content.is_untyped {
        return match value_of(site.text).and_then(|value| fragments::of_entries(vec![value])) {
            Some(fragment) => add(site, Item::Fragment, fragment, true),
            None => as_prose(site),
        };
    }
    let is_alone = content.objects.len() < 2;
    content.objects.into_iter().for_each(|object| add(site, Item::Object, object, is_alone));
    content.fragment.into_iter().for_each(|fragment| add(site, Item::Fragment, fragment, is_alone));
    content.hints.into_iter().for_each(|hint| site.hint(hint));
    if let Some(error) = content.error {
        site.kubectl_error(&error);
    }
}

/// Tries the quick parser for the syntax, then the full one.
fn strictly(text: &str, framing: &Framing) -> Result<Content, Error> {
    let list = if let Place::Item(list) = &framing.place { list.as_ref() } else { None };
    let content_of = |document: Document<'_>| {
        let mut content = Content::default();
        content.add(document, list).map(|()| content)
    };
    let quick = match framing.syntax {
        Syntax::Flow => Some(content_of(Document::Json(text))),
        Syntax::Block => outline(text).map(|nodes| content_of(Document::Skimmed(Skimmed(&nodes)))),
    };
    let is_json = || framing.syntax == Syntax::Flow && pattern!(r#"^[{\[\s]*""#).fits(text);
    let of_json = match quick {
        Some(Ok(content)) if !is_in_snake_case(&content, text) => return Ok(content),
        Some(Err(flaw)) if is_json() => Some(flaw),
        _ => None,
    };
    let in_full = || {
        let mut value = yaml::parse(text, BOUNDS)?;
        let as_it_is = content_of(Document::Tree(&value)).ok();
        let as_it_is = as_it_is.filter(|content| !is_in_snake_case(content, text));
        Ok(as_it_is.map_or_else(|| content_of(Document::Tree(respell(&mut value))), Ok)?)
    };
    match of_json {
        // JSON has no line break in a string, where YAML would read one as a space.
        Some(flaw) if flaw.to_string().starts_with("control character") => Err(flaw.into()),
        // The JSON parser's complaint is the more exact one.
        Some(flaw) => in_full()
            .map_err(|error| if let Error::Syntax { .. } = error { flaw.into() } else { error }),
        None => in_full(),
    }
}

/// Whether objects seem to lack their fields only because the Python client wrote them.
fn is_in_snake_case(content: &Content, text: &str) -> bool {
    content.objects.iter().any(|copy| copy.object.meta().creation_timestamp == Stamp::Absent)
        && pattern!("creation_timestamp|api_version|resource_version").fits(text)
}

fn repaired(site: &mut Site<'_>, framing: &Framing) -> Option<Content> {
    let (content, notices) = repair::attempts(site.text, framing.syntax)
        .find_map(|(text, notices)| Some((strictly(&text, framing).ok()?, notices)))?;
    for Notice { line, message, is_loss } in notices {
        let loss = if is_loss { remains(site.text, framing.syntax).1 } else { None };
        site.warn(line, message, loss);
    }
    Some(content)
}

/// Parses a fragment, whose first line may have lost its indentation.
pub fn value_of(text: &str) -> Option<Value> {
    let parse = |text: &str| yaml::parse(text, BOUNDS).ok();
    parse(text).or_else(|| repair::attempts(text, Syntax::Block).find_map(|it| parse(&it.0)))
}

fn add(site: &mut Site<'_>, item: fn(ObjectCopy) -> Item, mut copy: ObjectCopy, is_alone: bool) {
    let object = &mut copy.object;
    object.meta_mut().origin = site.origin(0);
    if is_alone {
        locate(object, site.text.as_bytes());
    }
    let unreadable =
        object.stamps().any(|stamp| stamp == Stamp::Unreadable).then(|| object.meta().reference());
    site.out.push(item(copy));
    if let Some(object) = unreadable {
        site.warn(0, format!("{object} has a time that is not a date; it is ignored"), None);
    }
}

/// What only looked like a document may quote a message. A damaged object is not searched for one,
/// nor is what may hold a Secret's data.
fn as_prose(site: &mut Site<'_>) {
    site.hint(NotADump::Text);
    let may_quote = !has_any(site.text, &["data", "stringData", "binaryData"])
        && !prose::is_of_a_document(site.text);
    let is_log_entry = is_structured(site.text.as_bytes()) || !site.text.trim().contains('\n');
    if may_quote && !prose::read_messages(site) && is_log_entry {
        prose::read_entry(site);
    }
}

fn has_any(text: &str, keys: &[&str]) -> bool {
    keys.iter().any(|key| values_of(text.as_bytes(), key).next().is_some())
}

fn last_line(site: &Site<'_>) -> u32 {
    lines_before(site.text.trim_end().as_bytes(), usize::MAX)
}

/// Warns that a list is cut short. Half an object can look broken when it is not, so `content` is
/// kept only if it is the list's only item and says whether it is ready.
fn cut_short(site: &mut Site<'_>, framing: &Framing, content: Content) -> Content {
    let mut objects = content.objects;
    objects.retain(|copy| copy.object.conditions().is_some_and(|all| all.get(Ready).is_some()));
    let fate = objects.first().map_or("it and whatever followed are", |_| "whatever followed is");
    let (label, own) = remains(site.text, framing.syntax);
    // kubectl lists kind after kind, so what follows an Event is taken to be Events.
    let kind = own.and_then(|loss| loss.kind).filter(|kind| *kind == Kind::Event);
    let message = format!("the list is cut short in {label}; {fate} lost");
    site.warn(last_line(site), message, Some(Loss { kind, ..Loss::default() }));
    Content { objects, ..Content::default() }
}

fn malformed(site: &mut Site<'_>, framing: &Framing, line: usize, why: &str) {
    let is_file = matches!(framing, Framing { syntax: Syntax::Block, place: Place::Alone, .. });
    if is_file && site.text.contains(" {{") && !site.text.contains("status:") {
        return site.warn(0, "skipped a template, which is not a dump", None);
    } else if matches!(framing.place, Place::Item(Some(_)))
        || has_any(site.text, &["apiVersion", "kind", "metadata", "conditions", "spec"])
    {
        let ((label, loss), last) = (remains(site.text, framing.syntax), last_line(site));
        let line = u32::try_from(line.saturating_sub(1)).unwrap_or(last).min(last);
        site.warn(line, format!("skipped {label}: {why}"), loss);
    }
    if !has_any(site.text, &["kind"]) || has_any(site.text, &["conditions"]) {
        as_prose(site);
    }
}
