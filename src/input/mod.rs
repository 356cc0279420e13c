//! Bytes to located objects. This layer knows files and formats, and nothing of what objects mean.
//!
//! `unpack` finds the files, `decode` and `clean` make lines of them, and `frame` cuts the lines
//! into one text per object. `pool` has `parse` turn those into objects, which `store` collects.

mod ahead;
mod clean;
mod decode;
mod document;
mod error;
mod extract;
mod frame;
mod keys;
mod kubectl_errors;
mod layout;
mod logs;
mod meter;
mod parse;
mod pieces;
mod pool;
mod respell;
mod skim;
mod snapshots;
mod store;
mod text;
mod unpack;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use self::ahead::Ahead;
use self::decode::Line;
pub use self::error::{CAPTURE_KINDS, DEFAULT_MAX_SIZE, ReadError, ReadErrorKind, capture_command};
use self::error::{DOCUMENTS, LINES, Limit, NotADump, OBJECTS, scaled};
use self::frame::{Framer, Piece};
use self::layout::Layout;
use self::logs::Section;
use self::meter::Meter;
use self::parse::Parsed;
use self::pool::{Job, Pool};
pub use self::snapshots::{Snapshot, Snapshots};
pub use self::store::Sink;
use self::store::Store;
use self::text::messages::Transcript;
use self::unpack::Member;
use crate::model::{Dump, Log, Loss, Origin, Text};

/// How the files of `kdiag check` end. They lie among dumps, and are not dumps.
pub const EXPECTATION_SUFFIX: &str = ".expect.yaml";
/// How such a file ends while it is written. A run that is killed leaves it behind.
pub const DRAFT_SUFFIX: &str = ".kdiag-draft";
/// Framing is serial, and cannot keep more parsers than this busy.
const MOST_THREADS: usize = 4;

pub fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_THREADS)
}

/// Reads files, folders, archives and streams, and hands each object in them to a [`Sink`].
pub struct Loader<S> {
    /// Whether a known message in the text of a named file stands for a service.
    pub reads_messages: bool,
    pool: Pool,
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
        store.most_objects = scaled(OBJECTS, bytes);
        Self {
            reads_messages: true,
            pool: Pool::new(default_threads()),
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
        let (mut section, mut scratch) = (Section::given(container), Vec::new());
        let text = encoding_rs_io::DecodeReaderBytes::new(self.meter.on(file));
        let Ok(end) = decode::for_each_line(text, |line, _| {
            if line.starts {
                section.push(clean::clean(line, &mut scratch));
            }
            Ok::<_, std::convert::Infallible>(())
        });
        end.map_err(|error| ReadError::io(name, error))?;
        match section.finish() {
            Some(log) => self.submit(Job::Pass(Parsed::Log(Box::new(Log {
                origin: Origin::new(name, 1),
                ..log
            })))),
            None => {
                self.warn(name, 1, "this log is empty; try `kubectl logs --previous`".into(), None)
            }
        }
    }

    pub fn show_secrets(&mut self, is_shown: bool) {
        self.store.shows_secrets = is_shown;
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.pool.threads = threads;
    }

    /// Has `report` called now and then with the number of bytes read.
    pub fn on_progress(&mut self, report: impl Fn(u64) + 'static) {
        self.progress = Some(Box::new(report));
    }

    /// Everything that was read.
    pub fn finish(mut self) -> Result<(Dump, S), ReadError> {
        self.store.take(self.pool.drain())?;
        self.store.finish()
    }

    /// Reads one file that is not an archive.
    fn text(
        &mut self,
        member: Member<'_>,
        head: &[u8],
        reader: &mut dyn Read,
    ) -> Result<(), ReadError> {
        if decode::is_binary(head) {
            self.submit(Job::Pass(Parsed::Hint(Origin::new(member.name, 1), NotADump::Binary)))?;
        } else {
            self.lines(member, &mut decode::utf8(head, reader))?;
        }
        self.submit(Job::Pass(Parsed::FileEnd { input: self.inputs, named: member.named }))
    }

    fn lines(&mut self, member: Member<'_>, reader: &mut dyn Read) -> Result<(), ReadError> {
        let file: Text = member.name.into();
        let at = |line| Origin::new(file.clone(), line);
        let mut sample = Vec::new();
        let sampled = reader.take(layout::SAMPLE_BYTES).read_to_end(&mut sample);
        let rest = reader.take(if sampled.is_ok() { u64::MAX } else { 0 });
        let mut layout = Layout::of(&sample);
        let mut log = Section::for_path(member.name);
        let (mut framer, mut scratch, mut last_line) = (Framer::default(), Vec::new(), 1);
        let mut transcript = (member.named && self.reads_messages).then(Transcript::default);
        let most_lines = scaled(LINES, self.max_size);
        let mut each = |line: Line<'_>, ahead: &mut Ahead<'_>| {
            (last_line, self.lines) = (line.number, self.lines + 1);
            if self.lines > most_lines {
                return Err(Limit::Count(most_lines, "lines").at(at(line.number)));
            }
            let line = Line { bytes: clean::clean(line, &mut scratch), ..line };
            match &mut log {
                Some(log) => drop(log.push(line.bytes)),
                None => framer.push(line).map_err(|limit| limit.at(at(line.number)))?,
            }
            if let Some(kept) = transcript
                .as_mut()
                .filter(|it| line.starts && (it.is_whole() || framer.is_outside()))
            {
                kept.push(line.number, line.bytes);
            }
            if !transcript.as_ref().is_some_and(Transcript::is_whole) {
                framer.take_item(ahead).map_err(|limit| limit.at(at(line.number)))?;
                last_line = last_line.saturating_add(ahead.lines_taken());
                self.lines += u64::from(ahead.lines_taken());
            }
            if framer.pieces.is_empty() {
                Ok(())
            } else {
                self.submit_pieces(&mut framer.pieces, &file)
            }
        };
        let end = decode::for_each_line(sample.chain(rest), |line, ahead| {
            if !layout.is_unwrapped() {
                *ahead = Ahead::default();
            }
            layout.push(line, &mut |line| each(line, ahead))
        })?;
        layout.finish(&mut |line| each(line, &mut Ahead::default()))?;
        framer.finish();
        framer.pieces.extend(log.and_then(Section::finish).map(Piece::Log));
        self.submit_pieces(&mut framer.pieces, &file)?;
        if let Some(transcript) = transcript {
            self.submit(Job::Pass(Parsed::Transcript(transcript, file.clone())))?;
        }
        match sampled.and(end) {
            Ok(()) => Ok(()),
            Err(error) => self.broke_off(member.name, last_line, &error),
        }
    }

    fn submit_pieces(&mut self, pieces: &mut Vec<Piece>, file: &Text) -> Result<(), ReadError> {
        let at = |line| Origin::new(file.clone(), line);
        for piece in pieces.drain(..) {
            self.documents += 1;
            let most = scaled(DOCUMENTS, self.max_size);
            if self.documents > most {
                return Err(Limit::Count(most, "documents").at(at(0)));
            }
            self.submit(match piece {
                Piece::Frame(frame) => Job::Parse(frame, file.clone()),
                Piece::ListEnd(item_type) => Job::Pass(Parsed::ListEnd(item_type)),
                Piece::Damage(line, what) => {
                    Job::Pass(Parsed::Warning(at(line), what.into(), Some(Loss::default())))
                }
                Piece::Orphans(line) => Job::Pass(Parsed::Orphans(at(line))),
                Piece::Remains => Job::Pass(Parsed::Remains),
                Piece::Hint(line, hint) => Job::Pass(Parsed::Hint(at(line), hint)),
                Piece::Log(mut log) => {
                    log.origin.file = file.clone();
                    Job::Pass(Parsed::Log(Box::new(log)))
                }
            })?;
        }
        Ok(())
    }

    fn submit(&mut self, job: Job) -> Result<(), ReadError> {
        let parsed = self.pool.push(job);
        if let Some(report) = self.progress.as_ref().filter(|_| !parsed.is_empty()) {
            report(self.meter.used());
        }
        self.store.take(parsed)
    }

    fn warn(
        &mut self,
        name: &str,
        line: u32,
        message: String,
        loss: Option<Loss>,
    ) -> Result<(), ReadError> {
        self.submit(Job::Pass(Parsed::Warning(Origin::new(name, line), message, loss)))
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
