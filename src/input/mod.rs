//! Bytes to located objects. This layer knows files and formats, and nothing of what objects mean.
//!
//! ```text
//! unpack → blocks → clean, chunk → parse: objects (strict, then repair), text, prose → store
//! ```
//!
//! A new form of input is a variant of `ChunkKind`, and a reader that `parse` hands it to.

mod access_logs;
mod batch;
mod blocks;
mod chunk;
mod clean;
mod damage;
mod document;
mod draft;
mod error;
mod extract;
mod fragments;
mod journal;
mod keys;
mod limits;
mod lines;
mod logs;
mod lone_log;
mod objects;
mod parse;
mod prefix;
mod prompt;
mod prose;
mod repair;
mod respell;
mod site;
mod skim;
mod snapshots;
mod store;
mod text;
mod unpack;
mod wrap;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use self::batch::Batches;
use self::chunk::{Chunk, ChunkKind, Chunker};
use self::error::NotADump;
pub use self::error::{ReadError, ReadErrorKind, capture_command};
pub use self::journal::{lack_of_requests, requests};
pub use self::limits::DEFAULT_MAX_SIZE;
use self::limits::{ARCHIVE_ENTRIES, DOCUMENTS, HELD_PROSE, LINES, Limit, Meter, OBJECTS};
use self::logs::Section;
use self::site::{Item, Source};
pub use self::snapshots::{Snapshot, snapshots};
pub use self::store::Sink;
use self::store::Store;
use self::unpack::Member;
use crate::model::{Change, Dump, Log, Loss, Object, ObjectCopy, Origin};

/// How the files of `kdiag check` end. They lie among dumps, and are not dumps.
pub const EXPECTATION_SUFFIX: &str = ".expect.yaml";
/// The ending of an expectation file while it is being written. A run that is killed leaves such a
/// file behind.
pub const DRAFT_SUFFIX: &str = ".kdiag-draft";

/// Reads files, folders, archives and streams, and hands each object in them to a [`Sink`].
pub struct Loader<S> {
    /// True if a Knative message in the prose of a file counts as evidence about a service.
    pub reads_messages: bool,
    /// Called now and then with the number of bytes read.
    pub on_progress: Option<Box<dyn Fn(u64)>>,
    batches: Batches,
    store: Store<S>,
    inputs: usize,
    bytes: Meter,
    lines: Meter,
    documents: Meter,
    entries: Meter,
    buffered: usize,
}

impl<S: Sink> Loader<S> {
    /// A loader that takes up to `bytes` after decompression.
    pub fn with_max_size(bytes: u64) -> Self {
        let (mut store, scale) = (Store::default(), bytes.div_ceil(DEFAULT_MAX_SIZE).max(1));
        store.most_objects = OBJECTS.saturating_mul(scale);
        Self {
            reads_messages: true,
            on_progress: None,
            batches: Batches::new(crate::threads::default_count()),
            store,
            inputs: 0,
            bytes: Meter::new(bytes, Limit::Size(bytes)),
            lines: Meter::of_count(LINES.saturating_mul(scale), "lines"),
            documents: Meter::of_count(DOCUMENTS.saturating_mul(scale), "documents"),
            entries: Meter::new(ARCHIVE_ENTRIES, Limit::ArchiveEntries),
            buffered: 0,
        }
    }

    pub fn show_secrets(&mut self, is_shown: bool) {
        self.store.shows_secrets = is_shown;
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.batches = Batches::new(threads);
    }

    /// Reads a file, an archive or a folder.
    pub fn read_path(&mut self, path: impl AsRef<Path>) -> Result<(), ReadError> {
        let (path, name) = (path.as_ref(), path.as_ref().to_string_lossy());
        if path.is_dir() {
            self.inputs += 1;
            return self.folder(path);
        }
        self.read_file(&name, File::open(path).map_err(|error| ReadError::io(error, &name, 0))?)
    }

    /// Reads a stream to its end. Evidence and warnings refer to it by `name`.
    pub fn read(&mut self, name: &str, mut stream: impl Read) -> Result<(), ReadError> {
        self.inputs += 1;
        self.stream(Member::named(name), &mut stream)
    }

    /// Reads an open file. Anything but a regular file is taken to be live output.
    pub fn read_file(&mut self, name: &str, file: File) -> Result<(), ReadError> {
        if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            self.inputs += 1;
            return self.file(Member::named(name), file);
        }
        self.store.dump.live = true;
        self.read(name, file)
    }

    /// Reads the log of `container`. If that is empty, the log is taken to be that of the failing
    /// container.
    pub fn read_log(&mut self, container: &str, name: &str, file: File) -> Result<(), ReadError> {
        let before = self.documents.used();
        self.store.source.file = name.into();
        self.cut(Some(Section::given(container, 1)), blocks::utf8(&[], self.bytes.on(file)))?;
        if self.documents.used() == before {
            let message = "this log is empty; try `kubectl logs --previous`";
            self.store.warn(&Origin::new(name, 1), message.into(), None);
        }
        Ok(())
    }

    /// Reads what the cluster has given: the `log` of a container, or else one page of a list.
    pub fn read_answer(&mut self, answer: impl Read, log: Option<&Log>) -> Result<(), ReadError> {
        self.cut(log.cloned().map(Section::of), answer)
    }

    /// Takes objects that have been read before.
    pub fn add(&mut self, objects: impl IntoIterator<Item = Object>) -> Result<(), ReadError> {
        let watched = |object| Item::Object(ObjectCopy { object, change: Change::Watched });
        self.store.take(objects.into_iter().map(watched))
    }

    /// Returns everything that was read, or an error if there is nothing to explain.
    pub fn finish(self) -> Result<(Dump, S), ReadError> {
        self.store.finish()
    }

    /// Returns everything that was read, even if there is nothing to explain.
    pub fn finish_anyway(mut self) -> Dump {
        self.store.end_file(self.inputs, false);
        self.store.into_dump().0
    }

    /// Reads one file that is not an archive, and that starts with `head`.
    fn text(&mut self, member: Member<'_>, head: &[u8], text: impl Read) -> Result<(), ReadError> {
        let Member { name, is_named, .. } = member;
        let reads_messages = is_named && self.reads_messages;
        self.store.source = Source { file: name.into(), reads_messages };
        if blocks::is_binary(head) {
            self.store.take([Item::Hint(Origin::new(name, 1), NotADump::Binary)])?;
        } else if let Err(error) = self.cut(Section::for_path(name), blocks::utf8(head, text)) {
            let (ReadErrorKind::Io, [it]) = (error.kind, &error.reasons[..]) else {
                return Err(error);
            };
            self.broke_off(name, it.line, &it.message)?;
        }
        self.store.end_file(self.inputs, is_named);
        Ok(())
    }

    /// Sends a text down the pipeline, all the way to the store.
    fn cut(&mut self, log: Option<Section>, text: impl Read) -> Result<(), ReadError> {
        let file = self.store.source.file.clone();
        let mut chunks = Chunker::new(log).cut(&file, text, self.lines.clone());
        let prose = self.leading_prose(&mut chunks);
        self.bytes.expect_room(0).map_err(|limit| ReadError::past(limit, &file, 0))?;
        let end = prose.into_iter().chain(chunks).try_for_each(|chunk| self.submit(chunk?));
        match end {
            Err(error) if error.kind() == ReadErrorKind::Limit => Err(error),
            // What came before a read error still counts.
            end => self.store.take(self.batches.drain(&self.store.source)).and(end),
        }
    }

    /// Prose is slow to search, so under a small limit it is first read to its end.
    fn leading_prose(
        &self,
        chunks: &mut impl Iterator<Item = Result<Chunk, ReadError>>,
    ) -> Vec<Result<Chunk, ReadError>> {
        let mut held = Vec::new();
        if self.bytes.expect_room(HELD_PROSE).is_ok() {
            return held;
        }
        for chunk in chunks {
            let is_prose = chunk.as_ref().is_ok_and(|chunk| matches!(chunk.kind, ChunkKind::Prose));
            held.push(chunk);
            if !is_prose {
                break;
            }
        }
        held
    }

    fn submit(&mut self, chunk: Chunk) -> Result<(), ReadError> {
        let source = &self.store.source;
        self.documents.spend(1).map_err(|limit| ReadError::past(limit, &source.file, 0))?;
        let items = self.batches.push(chunk, source);
        if let Some(report) = self.on_progress.as_ref()
            && !items.is_empty()
        {
            report(self.bytes.used());
        }
        self.store.take(items)
    }

    /// Records that the rest of a file is lost, unless it was the size limit that stopped it.
    fn broke_off(&mut self, name: &str, line: u32, error: &dyn Display) -> Result<(), ReadError> {
        self.bytes.expect_room(0).map_err(|limit| ReadError::past(limit, name, 0))?;
        let message = format!("cannot read on from here: {error}");
        self.store.take([Item::Warning(Origin::new(name, line), message, Some(Loss::default()))])
    }
}

#[cfg(test)]
mod tests;
