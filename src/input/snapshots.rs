//! Reads a stream that stays open, and hands on each snapshot as soon as its last line is there.

use std::io::Read;
use std::ops::ControlFlow;

use super::chunk::{ChunkKind, Chunker, Framing, Place};
use super::error::ReadError;
use super::limits::{BETWEEN_SNAPSHOTS, LINES, Limit};
use super::site::Source;
use super::{Loader, Sink, blocks};
use crate::model::Dump;

pub enum Snapshot {
    /// A List or a lone object, which ends at this line.
    Read(u32, Result<Dump, ReadError>),
    /// Other text starts at this line.
    OtherText(u32),
}

/// Each snapshot gets a loader of its own, whose limits hold for that snapshot.
pub fn read_snapshots<S: Sink>(
    name: &str,
    stream: impl Read,
    new_loader: impl Fn() -> Loader<S>,
    mut each: impl FnMut(Snapshot) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let (mut loader, mut other_bytes) = (new_loader(), 0);
    let lines = loader.lines.clone();
    for chunk in Chunker::live().cut(name, blocks::utf8(&[], stream), lines.clone()) {
        let chunk = chunk?;
        let (line, size) = (chunk.line, chunk.bytes.len());
        let refuse = |limit| ReadError::past(limit, name, line);
        let snapshot = match chunk.kind {
            // A separator, or the `selfLink` with which an older List ends.
            _ if matches!(chunk.bytes.trim_ascii(), b"---" | b"..." | b"selfLink: \"\"") => None,
            ref kind @ (ChunkKind::Document(_) | ChunkKind::ListEnd(_) | ChunkKind::Kubectl(_)) => {
                let is_last = matches!(
                    kind,
                    ChunkKind::ListEnd(_)
                        | ChunkKind::Document(Framing { place: Place::Alone, .. })
                );
                loader.store.source = Source { file: name.into(), reads_messages: false };
                loader.bytes.spend(size as u64).map_err(refuse)?;
                loader.submit(chunk)?;
                is_last.then(|| {
                    other_bytes = 0;
                    lines.allow(LINES);
                    Snapshot::Read(line, finish(std::mem::replace(&mut loader, new_loader())))
                })
            }
            _ if other_bytes + size > BETWEEN_SNAPSHOTS => return Err(refuse(Limit::NoSnapshot)),
            _ => {
                other_bytes += size + 1;
                (other_bytes == size + 1).then_some(Snapshot::OtherText(line))
            }
        };
        if snapshot.is_some_and(|it| each(it).is_break()) {
            break;
        }
    }
    Ok(())
}

fn finish<S: Sink>(mut loader: Loader<S>) -> Result<Dump, ReadError> {
    loader.store.take(loader.batches.drain(&loader.store.source))?;
    loader.store.end_file(1, true);
    loader.finish().map(|(dump, _)| Dump { live: true, ..dump })
}
