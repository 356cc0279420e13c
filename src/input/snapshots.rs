//! Reads a stream that stays open, and hands on each snapshot as soon as its last line is there.

use std::io::Read;
use std::ops::ControlFlow;

use super::chunk::{Chunk, ChunkKind, Framing, Place};
use super::error::{Limit, ReadError};
use super::{Cutter, Loader, Sink, lines};
use crate::model::Dump;

/// How much text that is no snapshot may come between two that are.
const MOST_OTHER_BYTES: usize = 16 << 20;

pub enum Snapshot {
    /// A List or a lone object, which ends at this line.
    Read(u32, Result<Dump, ReadError>),
    /// Other text starts at this line.
    OtherText(u32),
}

/// Each snapshot gets a loader of its own, whose limit on size holds for that snapshot.
pub fn read_snapshots<S: Sink>(
    name: &str,
    stream: impl Read,
    new_loader: impl Fn() -> Loader<S>,
    mut each: impl FnMut(Snapshot) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let (mut loader, mut cutter) = (new_loader(), Cutter::new(name, None));
    let (mut bytes, mut other_bytes) = (0, 0);
    // `Err(None)` stops the reading for a receiver that has had enough.
    let mut hand_on = |cutter: &mut Cutter| {
        for chunk in std::mem::take(&mut cutter.chunker.chunks) {
            let (line, is_last) = (chunk.line, ends_snapshot(&chunk));
            let snapshot = if is_between_documents(&chunk) {
                None
            } else if is_other_text(&chunk) {
                let is_first = other_bytes == 0;
                other_bytes += chunk.bytes.len() + 1;
                is_first.then_some(Snapshot::OtherText(line))
            } else {
                bytes += chunk.bytes.len() as u64;
                loader.submit(chunk, &cutter.file)?;
                is_last.then(|| {
                    (bytes, other_bytes) = (0, 0);
                    Snapshot::Read(line, finish(std::mem::replace(&mut loader, new_loader())))
                })
            };
            if other_bytes > MOST_OTHER_BYTES {
                return Err(Some(cutter.refuse(Limit::NoSnapshot(MOST_OTHER_BYTES))));
            } else if bytes > loader.max_size {
                return Err(Some(cutter.refuse(Limit::Size(loader.max_size))));
            } else if snapshot.is_some_and(|it| each(it).is_break()) {
                return Err(None);
            }
        }
        Ok(())
    };
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(stream);
    let end = lines::for_each_line(text, |line, ahead| {
        cutter.push(line, ahead)?;
        if ahead.is_drained {
            cutter.chunker.flush_prose();
        }
        hand_on(&mut cutter)
    });
    let end = end.and_then(|end| {
        end.map_err(|error| ReadError::io(name, error))?;
        cutter.chunker.finish();
        hand_on(&mut cutter)
    });
    end.err().flatten().map_or(Ok(()), Err)
}

fn ends_snapshot(chunk: &Chunk) -> bool {
    matches!(
        chunk.kind,
        ChunkKind::ListEnd(_) | ChunkKind::Document(Framing { place: Place::Alone, .. })
    )
}

fn is_other_text(chunk: &Chunk) -> bool {
    !matches!(chunk.kind, ChunkKind::Document(_) | ChunkKind::ListEnd(_) | ChunkKind::Kubectl(_))
}

fn finish<S: Sink>(mut loader: Loader<S>) -> Result<Dump, ReadError> {
    loader.store.take(loader.batches.drain())?;
    loader.store.end_file(1, true)?;
    loader.finish().map(|(dump, _)| Dump { live: true, ..dump })
}

/// A separator, or the `selfLink` with which an older List ends.
fn is_between_documents(chunk: &Chunk) -> bool {
    matches!(chunk.kind, ChunkKind::Prose)
        && matches!(chunk.bytes.trim_ascii(), b"---" | b"..." | b"selfLink: \"\"")
}
