//! Reads a stream that stays open, and hands on each snapshot as soon as its last line is there.

use std::io::Read;

use super::chunk::{Chunk, ChunkKind, Chunker, Framing, Place};
use super::error::ReadError;
use super::limits::{BETWEEN_SNAPSHOTS, LINES, Limit, Meter};
use super::{Loader, Sink, blocks};
use crate::model::Dump;

pub enum Snapshot {
    /// A List or a lone object, which ends at this line.
    Read(u32, Result<Dump, ReadError>),
    /// Other text starts at this line.
    OtherText(u32),
}

/// Each snapshot gets a loader of its own, whose limits hold for that snapshot.
pub fn snapshots<S: Sink>(
    name: &str,
    stream: impl Read,
    new_loader: impl Fn() -> Loader<S>,
) -> impl Iterator<Item = Result<Snapshot, ReadError>> {
    let (mut loader, mut other_bytes) = (new_loader(), 0);
    let lines = Meter::of_count(LINES, "lines");
    let chunks = Chunker::live().cut(name, blocks::utf8(&[], stream), lines.clone());
    let mut take = move |chunk: Chunk| {
        let (line, size) = (chunk.line, chunk.bytes.len());
        let is_last = match chunk.kind {
            ChunkKind::ListEnd(_) | ChunkKind::Document(Framing { place: Place::Alone, .. }) => {
                true
            }
            ChunkKind::Document(_) | ChunkKind::Kubectl(_) => false,
            // A separator, or the `selfLink` with which an older List ends.
            _ if matches!(chunk.bytes.trim_ascii(), b"---" | b"..." | b"selfLink: \"\"") => {
                return Ok(None);
            }
            _ if other_bytes + size > BETWEEN_SNAPSHOTS => {
                return Err(ReadError::past(Limit::NoSnapshot, name, line));
            }
            _ => {
                let is_first = other_bytes == 0;
                other_bytes += size + 1;
                return Ok(is_first.then_some(Snapshot::OtherText(line)));
            }
        };
        loader.store.source.file = name.into();
        loader.bytes.spend(size as u64).map_err(|limit| ReadError::past(limit, name, line))?;
        loader.submit(chunk)?;
        Ok(is_last.then(|| {
            other_bytes = 0;
            lines.allow(LINES);
            Snapshot::Read(line, finish(std::mem::replace(&mut loader, new_loader())))
        }))
    };
    chunks.filter_map(move |chunk| chunk.and_then(&mut take).transpose())
}

fn finish<S: Sink>(mut loader: Loader<S>) -> Result<Dump, ReadError> {
    loader.store.take(loader.batches.drain(&loader.store.source))?;
    loader.store.end_file(1, true);
    loader.finish().map(|(dump, _)| Dump { live: true, ..dump })
}
