//! Passes objects on to a sink, and collects the logs, warnings and losses beside them.

use std::collections::BTreeSet;
use std::mem::take;

use super::chunk::{Chunk, ChunkKind, Place};
use super::error::{NotADump, ReadError, ReadErrorKind};
use super::journal::Journal;
use super::keys::Type;
use super::limits::{BUFFERED_BYTES, Limit};
use super::objects::value_of;
use super::parse::parse;
use super::site::{Item, Site, Source};
use super::text::messages;
use super::{fragments, lone_log};
use crate::messages::model_store::is_model_log;
use crate::model::{Detail, Dump, Kind, Log, Loss, Object, ObjectCopy, Origin, Role, Warning};
use crate::secrets;

const MOST_WARNINGS: usize = 200;
const MOST_LOSSES: usize = 10_000;
const MOST_CONDITIONS: usize = 64;

/// What takes the objects as they are read.
pub trait Sink: Default {
    fn see(&mut self, copy: ObjectCopy);

    fn end_list(&mut self);

    /// Marks the end of a file. `input` is the number of the path or stream that it came from.
    fn end_file(&mut self, input: usize);

    /// How many objects the sink holds in memory.
    fn held(&self) -> usize;

    /// The objects that are current in the end.
    fn take_objects(&mut self) -> Vec<Object>;
}

/// The most useful reason so far why there is nothing to explain.
type Hint = Option<(Origin, NotADump)>;

/// What the current file has given so far.
#[derive(Default)]
struct File {
    has_content: bool,
    hint: Hint,
    /// Where runs of indented lines begin that belong to no object.
    orphans: Vec<Origin>,
    has_remains: bool,
    /// True if an object in the file has messages of its own.
    has_messages: bool,
    /// The objects that were built from messages in the file's prose.
    quoted: Vec<ObjectCopy>,
    journal: Journal,
    untyped: Vec<Chunk>,
    untyped_bytes: usize,
}

#[derive(Default)]
pub struct Store<S> {
    /// The current file.
    pub source: Source,
    pub most_objects: u64,
    /// Unless this is set, all text is masked. Everything that is read passes through the store.
    pub shows_secrets: bool,
    /// The dump so far, without its objects and its losses.
    pub dump: Dump,
    masker: secrets::Masker,
    sink: S,
    /// True once there is an object that can be explained, and not only shared objects such as
    /// Nodes.
    has_subject: bool,
    /// True if the input lists objects of any kind, or says that there are none.
    is_listing: bool,
    further_warnings: usize,
    losses: BTreeSet<Loss>,
    fragments: usize,
    file: File,
    /// The hint from the files in folders and archives.
    hint: Hint,
}

impl<S: Sink> Store<S> {
    pub fn take(&mut self, items: impl IntoIterator<Item = Item>) -> Result<(), ReadError> {
        for item in items {
            match item {
                Item::Object(copy) => self.receive(copy)?,
                Item::Fragment(mut copy) => {
                    self.fragments += 1;
                    let meta = copy.object.meta_mut();
                    if self.fragments > 1 {
                        meta.name = format!("(unnamed {})", self.fragments).into();
                    }
                    let what = "this status has no object around it; it is read as";
                    self.warn(&meta.origin, format!("{what} {}", meta.reference()), None);
                    self.receive(copy)?;
                }
                Item::Untyped(chunk) => {
                    self.file.untyped_bytes += chunk.bytes.capacity() + size_of::<Chunk>();
                    if self.file.untyped_bytes > BUFFERED_BYTES {
                        let limit = Limit::Buffered("a list that names its kind after its items");
                        return Err(ReadError::past(limit, &self.source.file, chunk.line));
                    }
                    self.file.untyped.push(*chunk);
                }
                Item::ListEnd(item_type) => {
                    let items = self.untyped_items(item_type);
                    self.take(items)?;
                    self.sink.end_list();
                }
                Item::Orphans { start, has_clusters_keys } => {
                    self.file.has_remains |= has_clusters_keys;
                    self.file.orphans.push(start);
                }
                Item::Warning(origin, message, loss) => {
                    self.file.has_content = true;
                    self.warn(&origin, message, loss);
                }
                Item::Hint(origin, hint) => {
                    self.is_listing |=
                        matches!(hint, NotADump::EmptyList | NotADump::OtherKinds(_));
                    keep_best(&mut self.file.hint, origin, hint)
                }
                Item::Refused(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Holds an object back, if the rest of its file decides what becomes of it.
    fn receive(&mut self, copy: ObjectCopy) -> Result<(), ReadError> {
        let Origin { file, line, .. } = copy.object.meta().origin.clone();
        match copy.object {
            Object::Log(mut log) => {
                if !self.shows_secrets {
                    self.masker.mask_text(&mut log.tail);
                }
                self.dump.logs.push(Log::from(*log));
            }
            object @ (Object::LogEntry(_) | Object::Requests(_)) => self.file.journal.add(object),
            _ if copy.object.meta().shows(Detail::Present) => self.add(copy),
            _ => self.file.quoted.push(copy),
        }
        let of_file = self.file.quoted.len() + self.file.journal.len();
        if (self.sink.held() + self.dump.logs.len() + of_file) as u64 > self.most_objects {
            return Err(ReadError::past(Limit::Count(self.most_objects, "objects"), &file, line));
        }
        Ok(())
    }

    fn add(&mut self, mut copy: ObjectCopy) {
        if !self.shows_secrets {
            self.masker.mask(&mut copy.object);
        }
        match &mut copy.object {
            // An unknown error is quoted beside a service. Alone, it is nothing to explain.
            Object::LogEntry(log_entry) if log_entry.is_unknown_error => {
                return self.sink.see(copy);
            }
            Object::Event(event) if event.metadata.name.is_empty() => {
                let name = format!(
                    "{}.{}.{}",
                    event.involved_object.name,
                    event.reason,
                    event.message.len()
                );
                event.metadata.name = name.into();
            }
            Object::Capture(capture) => self.losses.extend(take(&mut capture.losses)),
            _ => {}
        }
        (self.file.has_content, self.is_listing) = (true, true);
        let (meta, kind) = (copy.object.meta(), copy.object.meta().kind);
        self.file.has_messages |=
            kind == Kind::Event || kind.role() < Role::Record && meta.shows(Detail::WholeStatus);
        self.has_subject |= kind.role() <= Role::Record;
        if !self.has_subject {
            let hint = NotADump::OtherKinds(kind.name().into());
            keep_best(&mut self.hint, meta.origin.clone(), hint);
        }
        self.sink.see(copy);
    }

    /// Reads the items that named no kind, now that the list's own kind is known.
    fn untyped_items(&mut self, item_type: Option<Type>) -> Vec<Item> {
        let (mut chunks, _) = (take(&mut self.file.untyped), take(&mut self.file.untyped_bytes));
        let values = chunks.iter().map(|chunk| value_of(&String::from_utf8_lossy(&chunk.bytes)));
        if let Some(first) = chunks.first()
            && chunks.len() <= MOST_CONDITIONS
            && let Some(mut fragment) =
                values.collect::<Option<_>>().and_then(fragments::of_entries)
        {
            fragment.object.meta_mut().origin = Origin::new(self.source.file.clone(), first.line);
            return vec![Item::Fragment(fragment)];
        }
        for chunk in &mut chunks {
            if let ChunkKind::Document(framing) = &mut chunk.kind {
                framing.place = item_type.clone().map_or(Place::Alone, |it| Place::Item(Some(it)));
            }
        }
        parse(chunks, &self.source)
    }

    /// Finishes a file. `is_named` is true if the user named the file itself, and not a folder or
    /// an archive that holds it.
    pub fn end_file(&mut self, input: usize, is_named: bool) {
        // Beside a whole status, a message that names no object is about that status.
        let (mut held, has_messages) = (take(&mut self.file.quoted), self.file.has_messages);
        held.retain(|copy| !(has_messages && copy.object.meta().is_nameless));
        held.extend(self.file.journal.take().into_iter().map(ObjectCopy::listed));
        held.into_iter().for_each(|copy| self.add(copy));
        let File { has_content, hint, orphans, has_remains, .. } = take(&mut self.file);
        let damaged: &[Origin] = if has_content || has_remains { &orphans } else { &[] };
        for origin in damaged {
            let message = "these lines are part of an object whose start is missing";
            self.warn(origin, message.into(), Some(Loss::default()));
        }
        self.sink.end_file(input);
        match hint {
            _ if has_content => {}
            Some((origin, hint)) if is_named => self.warn(&origin, hint.to_string(), None),
            Some((origin, hint)) => keep_best(&mut self.hint, origin, hint),
            None => {}
        }
    }

    fn masked(&self, text: String) -> String {
        if self.shows_secrets { text } else { secrets::mask(&text).unwrap_or(text) }
    }

    pub fn warn(
        &mut self,
        Origin { file, line, .. }: &Origin,
        message: String,
        loss: Option<Loss>,
    ) {
        let is_full = self.losses.len() >= MOST_LOSSES;
        self.losses.extend(loss.map(|loss| if is_full { Loss::default() } else { loss }));
        if self.dump.warnings.len() < MOST_WARNINGS {
            let message = self.masked(message);
            self.dump.warnings.push(Warning { file: file.to_string(), line: *line, message });
        } else {
            self.further_warnings += 1;
        }
    }

    pub fn finish(mut self) -> Result<(Dump, S), ReadError> {
        if !self.has_subject {
            self.explain_logs_alone()?;
        }
        if self.has_subject {
            return Ok(self.into_dump());
        } else if let Some((origin, hint)) = self.hint.take() {
            self.warn(&origin, hint.to_string(), None);
        }
        let is_damaged = self.losses.iter().any(|loss| !loss.is_withheld);
        let kind =
            if is_damaged { ReadErrorKind::Damaged } else { ReadErrorKind::NothingToExplain };
        let is_empty_list = self.is_listing && !is_damaged;
        Err(ReadError { kind, reasons: self.dump.warnings, is_empty_list })
    }

    /// Makes the logs the subject of an input that has no other.
    fn explain_logs_alone(&mut self) -> Result<(), ReadError> {
        let mut items = Vec::new();
        if let Some(at) = self.dump.logs.iter().rposition(|log| is_model_log(&log.tail)) {
            let Log { tail, origin, .. } = self.dump.logs.remove(at);
            self.dump.warnings.retain(|warning| warning.file != *origin.file);
            let source = &Source { file: origin.file, reads_messages: true };
            let mut site = Site { text: &tail, source, line: origin.line, out: &mut items };
            site.add(messages::of_model_log(&tail));
        } else {
            for evidence in self.dump.logs.iter().filter_map(lone_log::as_evidence) {
                self.dump.warnings.retain(|warning| warning.file != *evidence.meta().origin.file);
                items.push(Item::Object(ObjectCopy::listed(evidence)));
            }
            if items.is_empty() {
                return Ok(());
            }
            self.dump.logs.clear();
        }
        self.take(items)?;
        self.end_file(0, false);
        Ok(())
    }

    pub fn into_dump(mut self) -> (Dump, S) {
        if let (Some(last), more @ 1..) = (self.dump.warnings.last(), self.further_warnings) {
            let message = format!("{more} more warnings follow this one");
            self.dump.warnings.push(Warning { message, ..last.clone() });
        }
        self.dump.logs.sort();
        let (mut objects, masked) = (self.sink.take_objects(), self.masker.masked);
        super::access_logs::settle(&mut objects);
        self.masker.spare_names(&mut objects, &mut self.dump.logs);
        let losses = self.losses.into_iter().collect();
        (Dump { objects, losses, masked, ..self.dump }, self.sink)
    }
}

fn keep_best(best: &mut Hint, origin: Origin, hint: NotADump) {
    if best.as_ref().is_none_or(|(_, best)| *best < hint) {
        *best = Some((origin, hint));
    }
}
