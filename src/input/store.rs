//! Passes objects on to a sink, and collects the logs, warnings and losses beside them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::chunk::{Chunk, ChunkKind, ItemType, Place};
use super::error::{BUFFERED_BYTES, Limit, NotADump, ReadError, Refusal};
use super::item::Item;
use super::journal::Journal;
use super::kubectl::withheld;
use super::objects::value_of;
use super::parse::parse;
use super::pieces::{self, FRAGMENT};
use super::site::Site;
use super::text::messages;
use crate::model::{
    Change, Detail, Dump, Kind, Log, Loss, Object, Origin, Role, Sighting, Text, Warning,
};
use crate::secrets;

const MOST_WARNINGS: usize = 200;
const MOST_LOSSES: usize = 10_000;
const MOST_CONDITIONS: usize = 64;

/// What takes the objects as they are read.
pub trait Sink: Default {
    fn see(&mut self, sighting: Sighting);

    fn end_list(&mut self);

    /// Ends a file of the input with this number.
    fn end_file(&mut self, input: usize);

    /// How many objects it holds in memory.
    fn held(&self) -> usize;

    /// The objects that are current in the end.
    fn take_objects(&mut self) -> Vec<Object>;
}

/// What the current file has given so far.
#[derive(Default)]
struct File {
    has_content: bool,
    hint: Option<(Origin, NotADump)>,
    /// Where indented lines begin that belong to no object. Any other YAML file has those too.
    orphans: Vec<Origin>,
    has_remains: bool,
    /// Whether any of its objects came with messages of its own.
    has_messages: bool,
    /// The objects that were made of messages in its prose.
    quoted: Vec<Sighting>,
    journal: Journal,
}

#[derive(Default)]
pub struct Store<S> {
    pub most_objects: u64,
    pub live: bool,
    /// Whether a message in the current file stands for a service.
    pub reads_messages: bool,
    /// Everything that is read passes through here, so here it is masked.
    pub shows_secrets: bool,
    masker: secrets::Masker,
    sink: S,
    /// Whether any object is more than the surroundings of a service.
    has_subject: bool,
    /// Whether the input lists objects of any kind, or says that there are none.
    is_listing: bool,
    logs: Vec<Log>,
    warnings: Vec<Warning>,
    further_warnings: usize,
    losses: BTreeSet<Loss>,
    fragments: usize,
    untyped: Vec<(Box<Chunk>, Text)>,
    untyped_bytes: usize,
    file: File,
    /// The most telling reason why a file in a folder or archive gave nothing.
    member_hint: Option<(Origin, NotADump)>,
}

impl<S: Sink> Store<S> {
    pub fn take(&mut self, items: Vec<Item>) -> Result<(), ReadError> {
        for item in items {
            match item {
                Item::Object(sighting) if !sighting.object.meta().shows(Detail::Present) => {
                    self.file.quoted.push(sighting);
                    self.count(&Origin::default())?;
                }
                Item::Object(Sighting { object: Object::Log(log), .. }) => {
                    self.add_log((*log).into())?
                }
                Item::Object(Sighting {
                    object: object @ (Object::Remark(_) | Object::Requests(_)),
                    ..
                }) => {
                    let origin = object.meta().origin.clone();
                    self.file.journal.add(object);
                    self.count(&origin)?;
                }
                Item::Object(sighting) => self.add(sighting)?,
                Item::Piece(sighting) => self.add_fragment(sighting)?,
                Item::Untyped(chunk, file) => {
                    self.untyped_bytes += chunk.bytes.capacity() + 128;
                    if self.untyped_bytes > BUFFERED_BYTES {
                        let limit = Limit::Buffered("a list that names its kind after its items");
                        return Err(limit.at(Origin::new(file, chunk.line)));
                    }
                    self.untyped.push((chunk, file));
                }
                Item::ListEnd(end) => {
                    self.end_list(end.item_type)?;
                    self.sink.end_list();
                }
                Item::Orphans { start, has_clusters_keys } => {
                    self.file.has_remains |= has_clusters_keys;
                    self.file.orphans.push(start);
                }
                Item::Warning(origin, message, loss) => {
                    self.file.has_content = true;
                    self.warn(&origin, message);
                    self.lose(loss);
                }
                Item::Hint(origin, ref hint @ NotADump::KubectlError(ref text)) => {
                    self.lose(withheld(text));
                    self.file.has_content = true;
                    self.warn(&origin, hint.to_string());
                }
                Item::Hint(origin, hint) => {
                    self.is_listing |=
                        matches!(hint, NotADump::EmptyList | NotADump::OtherKinds(_));
                    keep_best(&mut self.file.hint, (origin, hint))
                }
                Item::Log(log) => self.add_log(*log)?,
                Item::Refused(origin, limit) => return Err(limit.at(origin)),
            }
        }
        Ok(())
    }

    fn count(&self, origin: &Origin) -> Result<(), ReadError> {
        let of_file = self.file.quoted.len() + self.file.journal.len();
        if (self.sink.held() + self.logs.len() + of_file) as u64 > self.most_objects {
            return Err(Limit::Count(self.most_objects, "objects").at(origin.clone()));
        }
        Ok(())
    }

    fn add_log(&mut self, mut log: Log) -> Result<(), ReadError> {
        self.mask(&mut log.tail);
        let origin = log.origin.clone();
        self.logs.push(log);
        self.count(&origin)
    }

    fn add(&mut self, mut sighting: Sighting) -> Result<(), ReadError> {
        (self.file.has_content, self.is_listing) = (true, true);
        if !self.shows_secrets {
            self.masker.mask(&mut sighting.object);
        }
        if let Object::Event(event) = &mut sighting.object
            && event.metadata.name.is_empty()
        {
            let name =
                format!("{}.{}.{}", event.involved_object.name, event.reason, event.message.len());
            event.metadata.name = name.into();
        }
        let (kind, origin) = (sighting.object.meta().kind, sighting.object.meta().origin.clone());
        self.file.has_messages |= kind == Kind::Event
            || kind.role() < Role::Record && sighting.object.meta().shows(Detail::WholeStatus);
        if let Object::Capture(capture) = &mut sighting.object {
            self.losses.extend(std::mem::take(&mut capture.losses));
        }
        if matches!(
            kind.role(),
            Role::Surroundings | Role::ClusterWide | Role::PodNeed | Role::Unjudged
        ) {
            keep_best(
                &mut self.member_hint,
                (origin.clone(), NotADump::OtherKinds(kind.name().into())),
            );
        } else {
            self.has_subject = true;
        }
        self.sink.see(sighting);
        self.count(&origin)
    }

    fn add_fragment(&mut self, mut sighting: Sighting) -> Result<(), ReadError> {
        self.fragments += 1;
        let meta = sighting.object.meta_mut();
        if self.fragments > 1 {
            meta.name = format!("{FRAGMENT}-{}", self.fragments).into();
        }
        let message =
            format!("this status has no object around it; it is read as {}", meta.reference());
        self.warn(&meta.origin, message);
        self.add(sighting)
    }

    /// Reads the items that named no kind, now that the list has had its chance to name it.
    fn end_list(&mut self, item_type: Option<Arc<ItemType>>) -> Result<(), ReadError> {
        let items = std::mem::take(&mut self.untyped);
        self.untyped_bytes = 0;
        if let [(first, file), ..] = &items[..]
            && items.len() <= MOST_CONDITIONS
            && let Some(conditions) = items
                .iter()
                .map(|(chunk, _)| value_of(&String::from_utf8_lossy(&chunk.bytes)))
                .collect::<Option<Vec<_>>>()
            && let Some(mut sighting) = pieces::of_entries(conditions)
        {
            sighting.object.meta_mut().origin = Origin::new(file.clone(), first.line);
            return self.add_fragment(sighting);
        }
        let place = if item_type.is_some() { Place::Item(item_type) } else { Place::Alone };
        for (mut chunk, file) in items {
            if let ChunkKind::Document(framing) = &mut chunk.kind {
                framing.place = place.clone();
            }
            let mut items = Vec::new();
            parse(*chunk, &file, self.reads_messages, &mut items);
            self.take(items)?;
        }
        Ok(())
    }

    /// A file is `named` if the user gave it, and not a folder or an archive around it.
    pub fn end_file(&mut self, input: usize, named: bool) -> Result<(), ReadError> {
        // Beside a whole status, a message that names nothing is about that.
        let has_messages = self.file.has_messages;
        let quoted = std::mem::take(&mut self.file.quoted).into_iter();
        quoted
            .filter(|it| !(has_messages && it.object.meta().is_nameless))
            .try_for_each(|it| self.add(it))?;
        for object in self.file.journal.take() {
            self.add(Sighting { object, change: Change::Listed })?;
        }
        let File { has_content, hint, orphans, has_remains, .. } = std::mem::take(&mut self.file);
        for origin in orphans.iter().filter(|_| has_content || has_remains) {
            self.warn(origin, "these lines are part of an object whose start is missing".into());
            self.lose(Some(Loss::default()));
        }
        self.sink.end_file(input);
        match hint.filter(|_| !has_content) {
            Some((origin, hint)) if named => self.warn(&origin, hint.to_string()),
            Some(hint) => keep_best(&mut self.member_hint, hint),
            None => {}
        }
        Ok(())
    }

    fn lose(&mut self, loss: Option<Loss>) {
        let is_full = self.losses.len() >= MOST_LOSSES;
        self.losses.extend(loss.map(|loss| if is_full { Loss::default() } else { loss }));
    }

    fn mask(&self, text: &mut String) {
        if let Some(masked) = secrets::mask(text).filter(|_| !self.shows_secrets) {
            *text = masked;
        }
    }

    fn warn(&mut self, origin: &Origin, mut message: String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.mask(&mut message);
            self.warnings.push(Warning {
                file: origin.file.to_string(),
                line: origin.line,
                message,
            });
        } else {
            self.further_warnings += 1;
        }
    }

    /// Makes a model's log the subject, where there is no other.
    fn adopt_model_log(&mut self) -> Result<(), ReadError> {
        let Some(at) = self.logs.iter().rposition(|log| messages::is_model_log(&log.tail)) else {
            return Ok(());
        };
        let (Log { tail, origin, .. }, mut items) = (self.logs.remove(at), Vec::new());
        let (file, line) = (&origin.file, origin.line);
        Site { text: &tail, file, line, reads_messages: true, out: &mut items }
            .add(messages::of_model_log(&tail));
        self.warnings.retain(|warning| warning.file != **file);
        self.take(items)?;
        self.end_file(0, false)
    }

    pub fn finish(mut self) -> Result<(Dump, S), ReadError> {
        if !self.has_subject {
            self.adopt_model_log()?;
        }
        if self.has_subject {
            return Ok(self.into_dump());
        }
        if let Some((origin, hint)) = self.member_hint.take() {
            self.warn(&origin, hint.to_string());
        }
        let damaged = self.losses.iter().any(|it| !it.is_withheld);
        let refusal =
            Refusal::Nothing { is_listing: self.is_listing, reasons: self.warnings, damaged };
        Err(ReadError(Box::new(refusal)))
    }

    pub fn into_dump(mut self) -> (Dump, S) {
        if let (Some(last), more @ 1..) = (self.warnings.last(), self.further_warnings) {
            let message = format!("{more} more warnings follow this one");
            self.warnings.push(Warning { message, ..last.clone() });
        }
        self.logs.sort();
        let dump = Dump {
            objects: self.sink.take_objects(),
            logs: self.logs,
            warnings: self.warnings,
            losses: self.losses.into_iter().collect(),
            live: self.live,
            masked: self.masker.masked,
        };
        (dump, self.sink)
    }
}

fn keep_best(best: &mut Option<(Origin, NotADump)>, hint: (Origin, NotADump)) {
    if best.as_ref().is_none_or(|(_, best)| *best < hint.1) {
        *best = Some(hint);
    }
}
