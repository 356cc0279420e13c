//! Collects outcomes into a dump: one copy of each object, and the warnings.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    sync::Arc,
};

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use serde_json::json;

use super::{
    error::{BUFFERED_BYTES, Limit, NotADump, ReadError, Refusal},
    extract::{FRAGMENT, fragment},
    frame::{Frame, ItemType, Place},
    parse::{Outcome, parse, value_of},
};
use crate::model::{Change, Dump, History, Kind, Log, Loss, Object, Origin, Sighting, Warning};

const MOST_WARNINGS: usize = 200;
const MOST_LOSSES: usize = 10_000;
const MOST_CONDITIONS: usize = 64;

/// A sighting that equals any other of the same object.
struct Slot(Sighting);

impl PartialEq for Slot {
    fn eq(&self, other: &Self) -> bool {
        self.0.object.key() == other.0.object.key()
    }
}

impl Eq for Slot {}

impl Hash for Slot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.object.key().hash(state);
    }
}

/// What the current file has given so far.
#[derive(Default)]
struct File {
    has_content: bool,
    hint: Option<(Origin, NotADump)>,
    sightings: Vec<Sighting>,
}

#[derive(Default)]
pub struct Store {
    pub most_objects: u64,
    pub keeps_history: bool,
    pub live: bool,
    /// In the order of the input, which is nearly sorted and so quick to sort.
    objects: IndexSet<Slot, RandomState>,
    /// How many objects and logs are held.
    held: u64,
    history: Vec<(usize, Vec<Sighting>)>,
    logs: Vec<Log>,
    warnings: Vec<Warning>,
    further_warnings: usize,
    losses: BTreeSet<Loss>,
    fragments: usize,
    untyped: Vec<(Box<Frame>, Arc<str>)>,
    untyped_bytes: usize,
    file: File,
    /// The most telling reason why a file in a folder or archive gave nothing.
    member_hint: Option<(Origin, NotADump)>,
}

impl Store {
    pub fn take(&mut self, outcomes: Vec<Outcome>) -> Result<(), ReadError> {
        for outcome in outcomes {
            match outcome {
                Outcome::Object(sighting) => self.add(sighting)?,
                Outcome::Fragment(sighting) => self.add_fragment(sighting)?,
                Outcome::Untyped(frame, file) => {
                    self.untyped_bytes += frame.bytes.capacity() + 128;
                    if self.untyped_bytes > BUFFERED_BYTES {
                        let origin = Origin { file, line: frame.line };
                        return Err(Limit::Buffered("a list that names its kind after its items")
                            .at(origin));
                    }
                    self.untyped.push((frame, file));
                }
                Outcome::ListEnd(item_type) => self.end_list(item_type)?,
                Outcome::Warning(origin, message, loss) => {
                    self.file.has_content = true;
                    self.warn(&origin, message);
                    let is_full = self.losses.len() >= MOST_LOSSES;
                    self.losses
                        .extend(loss.map(|loss| if is_full { Loss::default() } else { loss }));
                }
                Outcome::Hint(origin, hint @ NotADump::KubectlError(_)) => {
                    self.file.has_content = true;
                    self.warn(&origin, hint.to_string());
                }
                Outcome::Hint(origin, hint) => keep_best(&mut self.file.hint, (origin, hint)),
                Outcome::Log(log) => {
                    self.count(&log.origin)?;
                    self.logs.push(*log);
                }
                Outcome::Refused(origin, limit) => return Err(limit.at(origin)),
                Outcome::FileEnd { input, named } => self.end_file(input, named),
            }
        }
        Ok(())
    }

    fn count(&mut self, origin: &Origin) -> Result<(), ReadError> {
        self.held += 1;
        if self.held > self.most_objects {
            return Err(Limit::Count(self.most_objects, "objects").at(origin.clone()));
        }
        Ok(())
    }

    fn add(&mut self, mut sighting: Sighting) -> Result<(), ReadError> {
        self.file.has_content = true;
        if let Object::Event(event) = &mut sighting.object
            && event.metadata.name.is_empty()
        {
            let name =
                format!("{}.{}.{}", event.involved_object.name, event.reason, event.message.len());
            event.metadata.name = name.into();
        }
        if self.keeps_history {
            self.count(&sighting.object.meta().origin)?;
            self.file.sightings.push(sighting.clone());
        }
        let slot = Slot(sighting);
        match self.objects.get(&slot) {
            Some(known) if !slot.0.supersedes(&known.0) => return Ok(()),
            Some(_) => {}
            None => self.count(&slot.0.object.meta().origin)?,
        }
        self.objects.replace(slot);
        Ok(())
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
            && let Some(conditions) =
                items.iter().map(|(frame, _)| value_of(frame)).collect::<Option<Vec<_>>>()
            && let Ok(Some(mut sighting)) = fragment(&json!({"conditions": conditions}))
        {
            sighting.object.meta_mut().origin = Origin { file: file.clone(), line: first.line };
            return self.add_fragment(sighting);
        }
        let place = if item_type.is_some() { Place::Item(item_type) } else { Place::Alone };
        for (frame, file) in items {
            let mut outcomes = Vec::new();
            parse(Frame { place: place.clone(), ..*frame }, &file, &mut outcomes);
            self.take(outcomes)?;
        }
        Ok(())
    }

    fn end_file(&mut self, input: usize, named: bool) {
        let File { has_content, hint, sightings } = std::mem::take(&mut self.file);
        if !sightings.is_empty() {
            self.history.push((input, sightings));
        }
        match hint.filter(|_| !has_content) {
            Some((origin, hint)) if named => self.warn(&origin, hint.to_string()),
            Some(hint) => keep_best(&mut self.member_hint, hint),
            None => {}
        }
    }

    fn warn(&mut self, origin: &Origin, message: String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(Warning {
                file: origin.file.to_string(),
                line: origin.line,
                message,
            });
        } else {
            self.further_warnings += 1;
        }
    }

    pub fn finish(mut self) -> Result<History, ReadError> {
        if let (Some(last), more @ 1..) = (self.warnings.last(), self.further_warnings) {
            self.warnings.push(Warning {
                message: format!("{more} more warnings follow this one"),
                ..last.clone()
            });
        }
        let is_subject = |slot: &Slot| {
            !matches!(slot.0.object.meta().kind, Kind::Definition | Kind::Settings | Kind::Capture)
        };
        if !self.objects.iter().any(is_subject) {
            if let Some((origin, hint)) = self.member_hint.take() {
                self.warn(&origin, hint.to_string());
            }
            if let Some(meta) = self
                .objects
                .iter()
                .map(|slot| slot.0.object.meta())
                .min_by_key(|meta| &meta.origin)
                .cloned()
            {
                self.warn(&meta.origin, NotADump::OtherKinds(meta.kind.name().into()).to_string());
            }
            let refusal =
                Refusal::Nothing { reasons: self.warnings, damaged: !self.losses.is_empty() };
            return Err(ReadError(Box::new(refusal)));
        }
        let present = self.objects.into_iter().filter(|slot| slot.0.change != Change::Deleted);
        let mut objects: Vec<Object> = present.map(|slot| slot.0.object).collect();
        objects.sort_by(|a, b| a.key().cmp(&b.key()));
        self.logs.sort();
        let losses = self.losses.into_iter().collect();
        let merged =
            Dump { objects, logs: self.logs, warnings: self.warnings, losses, live: self.live };
        Ok(History { files: self.history, merged })
    }
}

fn keep_best(best: &mut Option<(Origin, NotADump)>, hint: (Origin, NotADump)) {
    if best.as_ref().is_none_or(|(_, best)| *best < hint.1) {
        *best = Some(hint);
    }
}
