//! Hands each chunk to the one reader of its kind.

use super::chunk::{Chunk, ChunkKind, ListEnd};
use super::error::NotADump;
use super::keys::{Type, locate_described};
use super::lines::{lines_before, to_text};
use super::site::{Item, Site, Source};
use super::{objects, prose, text};
use crate::messages::kubectl::Said;
use crate::model::Loss;

pub fn parse(chunks: Vec<Chunk>, source: &Source) -> Vec<Item> {
    parse_keeping_texts(chunks, source).0
}

/// Also returns the text of each chunk, so that the caller chooses where it is freed.
pub fn parse_keeping_texts(chunks: Vec<Chunk>, source: &Source) -> (Vec<Item>, Vec<String>) {
    let mut items = Vec::with_capacity(chunks.len());
    let mut texts = Vec::with_capacity(chunks.len());
    for Chunk { kind, line, bytes } in chunks {
        let ((text, stray), before) = (to_text(bytes), items.len());
        let site = &mut Site { text: &text, source, line, out: &mut items };
        read(site, kind);
        if let (Some(offset), Some(Item::Object(_))) = (stray, site.out.get(before)) {
            let line = lines_before(text.as_bytes(), offset);
            site.warn(line, "bytes that are not UTF-8 were replaced", None);
        }
        texts.push(text);
    }
    (items, texts)
}

fn read(site: &mut Site<'_>, kind: ChunkKind) {
    match kind {
        ChunkKind::Document(framing) => objects::read(site, &framing),
        ChunkKind::ListEnd(end) => {
            if end == ListEnd::Cut {
                site.warn(
                    0,
                    "the list is cut short; whatever followed is lost",
                    Some(Loss::default()),
                );
            } else if end == ListEnd::Empty {
                site.hint(NotADump::EmptyList);
            }
            site.out.push(Item::ListEnd(Type::of_items(site.text.as_bytes())));
        }
        ChunkKind::Describe { is_followed } => describe(site, is_followed),
        ChunkKind::Tables { namespace } => {
            text::table::read(site.text, &namespace).for_each(|draft| site.add(draft));
            site.hint(NotADump::Text);
        }
        ChunkKind::Log(objects) => site.add_all(objects),
        ChunkKind::Kubectl(Said::Error) => site.kubectl_error(site.text),
        ChunkKind::Kubectl(Said::NoResources) => site.hint(NotADump::EmptyList),
        ChunkKind::Kubectl(Said::Noise) | ChunkKind::Prose => prose::read(site),
    }
}

fn describe(site: &mut Site<'_>, is_followed: bool) {
    let (drafts, is_cut) = text::describe::read(site.text, site.line);
    if is_cut && !is_followed {
        let message = "this describe text ends before the object's conditions";
        site.warn(0, message, Some(Loss::default()));
    } else if drafts.is_empty() && !site.text.trim_start().starts_with("Name:") {
        return prose::read(site);
    }
    for draft in drafts {
        site.add(draft);
        if let Some(Item::Object(copy)) = site.out.last_mut() {
            locate_described(&mut copy.object, site.text, site.line);
        }
    }
    site.hint(NotADump::Text);
}
