//! Bytes to located objects. This layer knows files and formats, and nothing of what objects mean.
//!
//! ```text
//! unpack → lines, clean → chunk → parse: objects (strict, then repair), text, prose → store
//! ```
//!
//! A new form of input is a variant of `ChunkKind`, and a reader that `parse` hands it to.

mod batch;
mod chunk;
mod clean;
mod damage;
mod document;
mod error;
mod extract;
mod item;
mod journal;
mod keys;
mod kubectl;
mod lines;
mod logs;
mod meter;
mod objects;
mod parse;
mod pieces;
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

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use self::batch::Batches;
use self::chunk::{Chunk, Chunker};
pub use self::error::{DEFAULT_MAX_SIZE, ReadError, ReadErrorKind, capture_command};
use self::error::{DOCUMENTS, LINES, Limit, NotADump, OBJECTS, scaled};
use self::item::Item;
use self::lines::{Ahead, Line};
use self::logs::Section;
use self::meter::Meter;
pub use self::snapshots::{Snapshot, read_snapshots};
pub use self::store::Sink;
use self::store::Store;
use self::unpack::Member;
use crate::model::{Change, Dump, Log, Loss, Object, Origin, Sighting, Text};

/// How the files of `kdiag check` end. They lie among dumps, and are not dumps.
pub const EXPECTATION_SUFFIX: &str = ".expect.yaml";
/// How such a file ends while it is written. A run that is killed leaves it behind.
pub const DRAFT_SUFFIX: &str = ".kdiag-draft";

/// The first three stages for one text: lines, cleaned, into chunks.
struct Cutter {
    chunker: Chunker,
    file: Text,
    scratch: Vec<u8>,
    last_line: u32,
}

impl Cutter {
    fn new(file: &str, log: Option<Section>) -> Self {
        let chunker = log.map_or_else(Chunker::default, Chunker::of_log);
        Self { chunker, file: file.into(), scratch: Vec::new(), last_line: 1 }
    }

    #[inline]
    fn push(&mut self, line: Line<'_>, ahead: &mut Ahead<'_>) -> Result<(), ReadError> {
        let line = Line { bytes: clean::clean(line, &mut self.scratch), ..line };
        let outcome = self.chunker.push(line, ahead);
        self.last_line = line.number.saturating_add(ahead.lines_taken);
        outcome.map_err(|limit| self.refuse(limit))
    }

    fn refuse(&self, limit: Limit) -> ReadError {
        limit.at(Origin::new(self.file.clone(), self.last_line))
    }
}

/// Reads files, folders, archives and streams, and hands each object in them to a [`Sink`].
pub struct Loader<S> {
    /// Whether a known message in the text of a named file stands for a service.
    pub reads_messages: bool,
    batches: Batches,
    store: Store<S>,
    meter: Meter,
    max_size: u64,
    inputs: usize,
    lines: u64,
    documents: u64,
    entries: u64,
    buffered: usize,
    progress: Option<Box<dyn Fn(u64)>>,
}

impl<S: Sink> Loader<S> {
    /// A loader that takes up to `bytes` after decompression.
    pub fn with_max_size(bytes: u64) -> Self {
        let mut store = Store::default();
        let mut batches = Batches::default();
        batches.threads = crate::threads::default_count();
        store.most_objects = scaled(OBJECTS, bytes);
        Self {
            reads_messages: true,
            batches,
            store,
            meter: Meter::new(bytes, Limit::Size(bytes)),
            max_size: bytes,
            inputs: 0,
            lines: 0,
            documents: 0,
            entries: 0,
            buffered: 0,
            progress: None,
        }
    }

    /// Reads a file, an archive or a folder.
    pub fn read_path(&mut self, path: impl AsRef<Path>) -> Result<(), ReadError> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        if path.is_dir() {
            self.inputs += 1;
            return self.folder(path);
        }
        self.read_file(&name, File::open(path).map_err(|error| ReadError::io(&name, error))?)
    }

    /// Reads a stream to its end. Evidence and warnings refer to it by `name`.
    pub fn read(&mut self, name: &str, mut stream: impl Read) -> Result<(), ReadError> {
        self.inputs += 1;
        self.stream(Member::named(name), &mut stream, false)
    }

    /// Reads an open file. Anything but a regular file is taken to be live output.
    pub fn read_file(&mut self, name: &str, file: File) -> Result<(), ReadError> {
        if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            self.inputs += 1;
            return self.file(Member::named(name), file);
        }
        self.store.live = true;
        self.read(name, file)
    }

    /// Reads the log of `container`, or of whichever fails if that is empty.
    pub fn read_log(
        &mut self,
        container: &str,
        name: &str,
        file: impl Read,
    ) -> Result<(), ReadError> {
        let text = encoding_rs_io::DecodeReaderBytes::new(self.meter.on(file));
        let chunks = self.documents;
        self.cut(Cutter::new(name, Some(Section::given(container))), text)?
            .map_err(|(_, error)| ReadError::io(name, error))?;
        match self.documents == chunks {
            true => {
                self.warn(name, 1, "this log is empty; try `kubectl logs --previous`".into(), None)
            }
            false => Ok(()),
        }
    }

    /// Reads the log that the cluster has given of the container which `log` names.
    pub fn read_fetched_log(&mut self, log: Log, text: &[u8]) -> Result<(), ReadError> {
        self.cut(Cutter::new("", Some(Section::of(log))), text)?
            .map_err(|(_, error)| ReadError::io("a log", error))
    }

    /// Reads one page of a list that the cluster has given. The list goes on with the next.
    pub fn read_page(&mut self, page: &[u8]) -> Result<(), ReadError> {
        self.cut(Cutter::new("", None), page)?.map_err(|(_, error)| ReadError::io("a list", error))
    }

    /// Takes objects that have been read before.
    pub fn add(&mut self, objects: impl IntoIterator<Item = Object>) -> Result<(), ReadError> {
        objects.into_iter().try_for_each(|object| {
            self.take(Item::Object(Sighting { object, change: Change::Watched }))
        })
    }

    /// Everything that was read, even if that explains nothing.
    pub fn finish_anyway(mut self) -> Result<Dump, ReadError> {
        self.store.take(self.batches.drain())?;
        self.store.end_file(self.inputs, false)?;
        Ok(self.store.into_dump().0)
    }

    pub fn show_secrets(&mut self, is_shown: bool) {
        self.store.shows_secrets = is_shown;
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.batches.threads = threads;
    }

    /// Has `report` called now and then with the number of bytes read.
    pub fn on_progress(&mut self, report: impl Fn(u64) + 'static) {
        self.progress = Some(Box::new(report));
    }

    /// Everything that was read.
    pub fn finish(mut self) -> Result<(Dump, S), ReadError> {
        self.store.take(self.batches.drain())?;
        self.store.finish()
    }

    /// Reads one file that is not an archive.
    fn text(
        &mut self,
        member: Member<'_>,
        head: &[u8],
        reader: &mut dyn Read,
    ) -> Result<(), ReadError> {
        let name = member.name;
        self.store.reads_messages = member.named && self.reads_messages;
        if lines::is_binary(head) {
            self.take(Item::Hint(Origin::new(name, 1), NotADump::Binary))?;
        } else if let Err((line, error)) =
            self.cut(Cutter::new(name, Section::for_path(name)), lines::utf8(head, reader))?
        {
            self.broke_off(name, line, &error)?;
        }
        self.store.take(self.batches.drain())?;
        self.store.end_file(self.inputs, member.named)
    }

    /// Sends a text down the pipeline. The inner result is a read error, with the line before it.
    fn cut(
        &mut self,
        mut cutter: Cutter,
        text: impl Read,
    ) -> Result<Result<(), (u32, io::Error)>, ReadError> {
        let most_lines = scaled(LINES, self.max_size);
        let end = lines::for_each_line(text, |line, ahead| {
            cutter.push(line, ahead)?;
            self.lines += 1 + u64::from(ahead.lines_taken);
            if self.lines > most_lines {
                return Err(cutter.refuse(Limit::Count(most_lines, "lines")));
            }
            cutter.chunker.chunks.drain(..).try_for_each(|chunk| self.submit(chunk, &cutter.file))
        })?;
        cutter.chunker.finish();
        cutter.chunker.chunks.drain(..).try_for_each(|chunk| self.submit(chunk, &cutter.file))?;
        Ok(end.map_err(|error| (cutter.last_line, error)))
    }

    fn submit(&mut self, chunk: Chunk, file: &Text) -> Result<(), ReadError> {
        self.documents += 1;
        let most = scaled(DOCUMENTS, self.max_size);
        if self.documents > most {
            return Err(Limit::Count(most, "documents").at(Origin::new(file.clone(), 0)));
        }
        let items = self.batches.push((chunk, file.clone(), self.store.reads_messages));
        if let Some(report) = self.progress.as_ref().filter(|_| !items.is_empty()) {
            report(self.meter.used());
        }
        self.store.take(items)
    }

    /// Stores an item after those of all the chunks so far.
    fn take(&mut self, item: Item) -> Result<(), ReadError> {
        self.store.take(self.batches.drain())?;
        self.store.take(vec![item])
    }

    fn warn(
        &mut self,
        name: &str,
        line: u32,
        message: String,
        loss: Option<Loss>,
    ) -> Result<(), ReadError> {
        self.take(Item::Warning(Origin::new(name, line), message, loss))
    }

    /// Records that the rest of a file is lost, unless it was the size limit that stopped the
    /// reading.
    fn broke_off(&mut self, name: &str, line: u32, error: &dyn Display) -> Result<(), ReadError> {
        self.meter.expect_room(0).map_err(|limit| limit.at(Origin::new(name, 0)))?;
        self.warn(name, line, format!("cannot read on from here: {error}"), Some(Loss::default()))
    }
}

#[cfg(test)]
mod tests;
