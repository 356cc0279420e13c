//! Hands each chunk to the one reader of its kind.

use super::chunk::{Chunk, ChunkKind, ListEnd};
use super::error::NotADump;
use super::item::Item;
use super::journal::refusal;
use super::keys::{lines_before, locate_described};
use super::kubectl::Said;
use super::lines::to_text;
use super::site::Site;
use super::{objects, prose, text};
use crate::model::{Log, Loss, Text};

/// No error of kubectl needs more.
const ERROR_CHARACTERS: usize = 300;

/// With `reads_messages`, a known message in prose stands for a service.
pub fn parse(chunk: Chunk, file: &Text, reads_messages: bool, out: &mut Vec<Item>) {
    let (text, stray) = to_text(chunk.bytes);
    let mut site = Site { text: &text, file, line: chunk.line, reads_messages, out };
    let before = site.out.len();
    match chunk.kind {
        ChunkKind::Document(framing) => objects::read(&mut site, &framing),
        ChunkKind::ListEnd(end) => list_end(&mut site, end),
        ChunkKind::Describe { is_followed } => describe(&mut site, is_followed),
        ChunkKind::Tables { namespace } => {
            text::table::read(&text, &namespace, &mut |draft| site.add(draft));
            if site.out.len() == before {
                site.hint(NotADump::Text);
            }
        }
        ChunkKind::Log(log) => {
            site.out.push(Item::Log(Box::new(Log { origin: site.origin(0), ..*log })))
        }
        ChunkKind::Journal(objects) => {
            objects.into_iter().for_each(|object| site.add_heard(object))
        }
        ChunkKind::Kubectl(Said::Error) if let Some(refusal) = refusal(&text, chunk.line, None) => {
            site.add_heard(refusal)
        }
        ChunkKind::Kubectl(Said::Error) => {
            site.hint(NotADump::KubectlError(text.chars().take(ERROR_CHARACTERS).collect()));
        }
        ChunkKind::Kubectl(Said::NoResources) => site.hint(NotADump::EmptyList),
        ChunkKind::Kubectl(Said::Noise) | ChunkKind::Prose => prose::read(&mut site),
    }
    if let Some(offset) = stray.filter(|_| matches!(site.out.get(before), Some(Item::Object(_)))) {
        let line = lines_before(text.as_bytes(), offset);
        site.warn(line, "bytes that are not UTF-8 were replaced", None);
    }
}

fn list_end(site: &mut Site<'_>, end: ListEnd) {
    if end.is_cut {
        site.warn(0, "the list is cut short; whatever followed is lost", Some(Loss::default()));
    } else if end.is_empty {
        site.hint(NotADump::EmptyList);
    }
    site.out.push(Item::ListEnd(end));
}

fn describe(site: &mut Site<'_>, is_followed: bool) {
    let reading = text::describe::read(site.text, site.line);
    if reading.is_cut && !is_followed {
        site.warn(
            0,
            "this describe text ends before the object's conditions",
            Some(Loss::default()),
        );
    } else if reading.drafts.is_empty() && reading.is_piece {
        prose::read(site);
    } else if reading.drafts.is_empty() {
        site.hint(NotADump::Text);
    }
    for draft in reading.drafts {
        site.add(draft);
        if let Some(Item::Object(sighting)) = site.out.last_mut() {
            locate_described(&mut sighting.object, site.text, site.line);
        }
    }
}
