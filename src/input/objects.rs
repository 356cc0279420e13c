//! Reads a document: strictly, and only if that fails with repairs. What is left is a warning.

use serde_json::Value;

use super::chunk::{Chunk, ChunkKind, Extent, Framing, ItemType, Place, Syntax};
use super::damage::Remains;
use super::document::{Document, Flaw};
use super::error::{BOUNDS, Limit, NotADump};
use super::extract::{Content, extract};
use super::item::Item;
use super::journal::is_structured;
use super::keys::{lines_before, locate, values_of};
use super::repair::{Notice, REPAIRS, Repair};
use super::respell::respell;
use super::site::Site;
use super::skim::{Skimmed, outline};
use super::{pieces, prose};
use crate::model::{ConditionType, Kind, Loss, Sighting, Stamp};
use crate::yaml;

enum Failure {
    Flaw(Flaw),
    Limit(Limit),
}

pub fn read(site: &mut Site<'_>, framing: &Framing) {
    let list = match &framing.place {
        Place::Item(list) => list.as_deref(),
        Place::Alone => None,
    };
    let content = match (strictly(site.text, framing.syntax, list), framing.extent) {
        (Err(Failure::Limit(limit)), _) => {
            return site.out.push(Item::Refused(site.origin(0), limit));
        }
        (Ok(content), Extent::Whole) => content,
        (Err(Failure::Flaw(flaw)), Extent::Whole) => match repaired(site, framing.syntax, list) {
            Some(content) => content,
            None => return malformed(site, framing, &flaw),
        },
        (content, _) => cut_short(site, framing, content.unwrap_or_default()),
    };
    if content.is_untyped && matches!(framing.place, Place::Item(None)) {
        let kind = ChunkKind::Document(framing.clone());
        let chunk = Chunk { kind, line: site.line, bytes: site.text.into() };
        return site.out.push(Item::Untyped(Box::new(chunk), site.file.clone()));
    } else if content.looks_like_object {
        return malformed(site, framing, &"it names no kind".into());
    } else if content.is_untyped {
        return match value_of(site.text).and_then(|it| pieces::of_entries(vec![it])) {
            Some(piece) => add(site, Item::Piece, piece, true),
            None => as_prose(site),
        };
    }
    let is_alone = content.objects.len() < 2;
    content.objects.into_iter().for_each(|object| add(site, Item::Object, object, is_alone));
    content.piece.into_iter().for_each(|piece| add(site, Item::Piece, piece, is_alone));
    content.hints.into_iter().for_each(|hint| site.hint(hint));
}

/// Tries the quick parser for the syntax, then the full one.
fn strictly(text: &str, syntax: Syntax, list: Option<&ItemType>) -> Result<Content, Failure> {
    let content_of = |document: Document<'_>| {
        let mut content = Content::default();
        extract(document, list, &mut content).map(|()| content)
    };
    let quick = match syntax {
        Syntax::Flow => Some(content_of(Document::Json(text))),
        Syntax::Block => outline(text).map(|nodes| content_of(Document::Skimmed(Skimmed(&nodes)))),
    };
    let in_full = || {
        let mut value = yaml::parse(text, BOUNDS).map_err(|error| match error {
            yaml::Error::Syntax { line, message } => Failure::Flaw(Flaw { line, message }),
            yaml::Error::TooDeep => Failure::Limit(Limit::Nesting),
            yaml::Error::TooLarge => Failure::Limit(Limit::ObjectValues),
        })?;
        let as_it_is =
            content_of(Document::Tree(&value)).ok().filter(|it| !is_in_snake_case(it, text));
        as_it_is.map(Ok).unwrap_or_else(|| {
            respell(&mut value);
            content_of(Document::Tree(&value)).map_err(Failure::Flaw)
        })
    };
    let is_json = || {
        syntax == Syntax::Flow && text.trim_start_matches(['{', '[', '\n', ' ']).starts_with('"')
    };
    match quick {
        Some(Ok(content)) if !is_in_snake_case(&content, text) => Ok(content),
        // JSON has no line break in a string, where YAML would read one as a space.
        Some(Err(flaw)) if is_json() && flaw.message.starts_with("control character") => {
            Err(Failure::Flaw(flaw))
        }
        // The JSON parser's complaint is the more exact one.
        Some(Err(flaw)) if is_json() => in_full().map_err(|failure| match failure {
            Failure::Flaw(_) => Failure::Flaw(flaw),
            limit @ Failure::Limit(_) => limit,
        }),
        _ => in_full(),
    }
}

/// Whether objects seem to lack their fields only because the Python client wrote them.
fn is_in_snake_case(content: &Content, text: &str) -> bool {
    content.objects.iter().any(|it| it.object.meta().creation_timestamp == Stamp::Absent)
        && ["creation_timestamp", "api_version", "resource_version"]
            .iter()
            .any(|it| text.contains(it))
}

fn repaired(site: &mut Site<'_>, syntax: Syntax, list: Option<&ItemType>) -> Option<Content> {
    let attempt = |repairs: &[Repair]| {
        let (mut text, mut notices) = (None::<String>, Vec::new());
        for repair in repairs {
            if let Some(repaired) = repair(text.as_deref().unwrap_or(site.text), syntax) {
                text = Some(repaired.text);
                notices.extend(repaired.notice);
            }
        }
        Some((strictly(&text?, syntax, list).ok()?, notices))
    };
    let together = (2..=REPAIRS.len()).map(|count| &REPAIRS[..count]);
    let (content, notices) = REPAIRS.chunks(1).chain(together).find_map(attempt)?;
    for Notice { line, message, is_loss } in notices {
        let loss = is_loss.then(|| Remains::of(site.text, syntax).loss()).flatten();
        site.warn(line, message, loss);
    }
    Some(content)
}

/// The value of a piece, whose first line may have lost its indentation.
pub fn value_of(text: &str) -> Option<Value> {
    let repaired =
        REPAIRS.iter().filter_map(|repair| repair(text, Syntax::Block)).map(|it| it.text);
    std::iter::once(text.to_owned())
        .chain(repaired)
        .find_map(|text| yaml::parse(&text, BOUNDS).ok())
}

fn add(site: &mut Site<'_>, item: fn(Sighting) -> Item, mut sighting: Sighting, is_alone: bool) {
    let object = &mut sighting.object;
    object.meta_mut().origin = site.origin(0);
    if is_alone {
        locate(object, site.text.as_bytes());
    }
    let unreadable =
        object.stamps().any(|stamp| stamp == Stamp::Unreadable).then(|| object.meta().reference());
    site.out.push(item(sighting));
    if let Some(object) = unreadable {
        site.warn(0, format!("{object} has a time that is not a date; it is ignored"), None);
    }
}

/// What only looked like a document may quote a message. What may hold a Secret's data does not.
fn as_prose(site: &mut Site<'_>) {
    site.hint(NotADump::Text);
    if !["data", "stringData", "binaryData"].iter().any(|key| has_key(site.text, key)) {
        let before = site.out.len();
        prose::read_messages(site);
        if site.out.len() == before && is_structured(site.text.as_bytes()) {
            prose::read_entry(site);
        }
    }
}

fn has_key(text: &str, key: &str) -> bool {
    values_of(text.as_bytes(), key).next().is_some()
}

fn last_line(site: &Site<'_>) -> u32 {
    lines_before(site.text.trim_end().as_bytes(), usize::MAX)
}

/// Warns of a cut, and returns what can be trusted of the `content`.
fn cut_short(site: &mut Site<'_>, framing: &Framing, content: Content) -> Content {
    let Extent::EndOfCutList { only_item } = framing.extent else {
        let line = last_line(site) as usize + 1;
        malformed(site, framing, &Flaw { line, message: "it is cut short".into() });
        return Content::default();
    };
    // Half an object can look broken when it is not, so it is kept only if it is all there is.
    let mut objects = content.objects;
    objects.retain(|sighting| {
        only_item
            && sighting
                .object
                .conditions()
                .is_some_and(|all| all.get(ConditionType::Ready).is_some())
    });
    let fate = if objects.is_empty() {
        "it and whatever followed are lost"
    } else {
        "whatever followed is lost"
    };
    let remains = Remains::of(site.text, framing.syntax);
    // kubectl lists kind after kind, so what follows an Event is taken to be Events.
    let loss = Loss { kind: remains.kind().filter(|kind| *kind == Kind::Event), ..Loss::default() };
    site.warn(
        last_line(site),
        format!("the list is cut short in {}; {fate}", remains.label()),
        Some(loss),
    );
    Content { objects, ..Content::default() }
}

fn malformed(site: &mut Site<'_>, framing: &Framing, flaw: &Flaw) {
    let is_template = framing.syntax == Syntax::Block
        && matches!(framing.place, Place::Alone)
        && site.text.contains(" {{")
        && !site.text.contains("status:");
    let is_object = matches!(framing.place, Place::Item(Some(_)))
        || ["apiVersion", "kind", "metadata", "conditions", "spec"]
            .iter()
            .any(|key| has_key(site.text, key));
    if is_template {
        return site.warn(0, "skipped a template, which is not a dump", None);
    } else if is_object {
        let (remains, last) = (Remains::of(site.text, framing.syntax), last_line(site));
        let line = u32::try_from(flaw.line.saturating_sub(1)).unwrap_or(last).min(last);
        site.warn(line, format!("skipped {}: {}", remains.label(), flaw.message), remains.loss());
    }
    if !has_key(site.text, "kind") || has_key(site.text, "conditions") {
        as_prose(site);
    }
}
