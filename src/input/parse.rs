//! From a frame to located objects, or to a warning that says what was lost.

use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex};
use serde_json::Value;

use super::decode::to_text;
use super::document::{BOUNDS, Document, Flaw};
use super::error::{Limit, NotADump};
use super::extract::{Found, extract, is_misspelt};
use super::frame::{Extent, Frame, ItemType, Place, Syntax, is_elision};
use super::keys::{lines_before, locate, locate_described, values_of};
use super::pieces;
use super::respell::respell;
use super::skim::{Skimmed, outline};
use super::text::messages::Transcript;
use super::text::{self, Draft};
use crate::model::{Change, ConditionType, Kind, Log, Loss, Object, Origin, Sighting, Stamp, Text};
use crate::yaml;

static MASK: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let mask = r"\*\*\*|\[(?:[A-Z_ -]{3,}|(?i:redacted|masked|hidden|removed))\]";
    Regex::new(&format!("(?<lead>[:-] )(?<mask>{mask})(?<rest>.*)")).ok()
});

/// What a piece of the input comes to.
#[derive(Debug)]
pub enum Parsed {
    Object(Sighting),
    Fragment(Sighting),
    /// An item that names no kind, to be read again when its list ends.
    Untyped(Box<Frame>, Text),
    ListEnd(Option<Arc<ItemType>>),
    Warning(Origin, String, Option<Loss>),
    Hint(Origin, NotADump),
    Orphans(Origin),
    /// The text of a file, in case nothing better than a message is found in it.
    Transcript(Transcript, Text),
    Remains,
    Log(Box<Log>),
    Refused(Origin, Limit),
    /// The end of a file. It is `named` if the user gave it, and not a folder or archive around it.
    FileEnd {
        input: usize,
        named: bool,
    },
}

enum Failure {
    Flaw(Flaw),
    Limit(Limit),
}

/// The full parse of any YAML, JSON included.
fn tree(text: &str) -> Result<Value, Failure> {
    let parsed = yaml::parse(text, BOUNDS);
    let realigned = || yaml::parse(&realigned(text)?, BOUNDS).ok();
    parsed
        .or_else(|error| {
            matches!(error, yaml::Error::Syntax { .. }).then(realigned).flatten().ok_or(error)
        })
        .map_err(|error| match error {
            yaml::Error::Syntax { line, message } => Failure::Flaw(Flaw { line, message }),
            yaml::Error::TooDeep => Failure::Limit(Limit::Nesting),
            yaml::Error::TooLarge => Failure::Limit(Limit::ObjectValues),
        })
}

/// A piece whose first line has lost its indentation in the copy, with that put back.
fn realigned(text: &str) -> Option<String> {
    let (first, rest) = text.split_once('\n').filter(|_| !text.contains("kind:"))?;
    Some(format!(
        "{}{}\n{rest}",
        &rest[..rest.len() - rest.trim_start_matches(' ').len()],
        first.trim_start()
    ))
}

pub fn value_of(frame: &Frame) -> Option<Value> {
    tree(&to_text(frame.bytes.clone()).0).ok()
}

/// Tries the quick parser for the syntax, then the full one.
fn read(text: &str, syntax: Syntax, list: Option<&ItemType>) -> Result<Vec<Found>, Failure> {
    let objects = |document: Document<'_>| {
        let mut found = Vec::with_capacity(1);
        extract(document, list, &mut found).map(|()| found)
    };
    let quick = match syntax {
        Syntax::Text(_) => None,
        Syntax::Flow => Some(objects(Document::Json(text))),
        Syntax::Block => outline(text).map(|nodes| objects(Document::Skimmed(Skimmed(&nodes)))),
    };
    let is_json = || {
        syntax == Syntax::Flow && text.trim_start_matches(['{', '[', '\n', ' ']).starts_with('"')
    };
    let in_full = || {
        let mut value = tree(text)?;
        let as_it_is =
            objects(Document::Tree(&value)).ok().filter(|it| !is_in_snake_case(it, text));
        as_it_is.map(Ok).unwrap_or_else(|| {
            respell(&mut value);
            objects(Document::Tree(&value)).map_err(Failure::Flaw)
        })
    };
    match quick {
        Some(Ok(found)) if !is_in_snake_case(&found, text) => Ok(found),
        // The JSON parser's complaint is the more exact one.
        Some(Err(flaw)) if is_json() => in_full().map_err(|_| Failure::Flaw(flaw)),
        _ => in_full(),
    }
}

/// Whether objects seem to lack their fields only because the Python client wrote them.
fn is_in_snake_case(found: &[Found], text: &str) -> bool {
    let is_bare = |it: &Found| match it {
        Found::Object(it) => it.object.meta().creation_timestamp == Stamp::Absent,
        Found::Fragment(_) | Found::Hint(_) | Found::Untyped { .. } => false,
    };
    found.iter().any(is_bare)
        && ["creation_timestamp", "api_version", "resource_version"]
            .iter()
            .any(|it| text.contains(it))
}

pub fn parse(mut frame: Frame, file: &Text, out: &mut Vec<Parsed>) {
    let (text, stray) = to_text(std::mem::take(&mut frame.bytes));
    let mut site = Site { text: &text, frame: &frame, file, out };
    if let Syntax::Text(shape) = frame.syntax {
        return site.read_text(shape);
    }
    let list = match &frame.place {
        Place::Item(list) => list.as_deref(),
        Place::Alone => None,
    };
    let found = match read(&text, frame.syntax, list) {
        Err(Failure::Limit(limit)) => {
            return site.out.push(Parsed::Refused(site.origin(0), limit));
        }
        Ok(found) if frame.extent == Extent::Whole => found,
        Ok(found) => site.cut_short(found),
        Err(_) if frame.extent != Extent::Whole => site.cut_short(Vec::new()),
        Err(Failure::Flaw(flaw)) => site
            .without_masks(list)
            .or_else(|| site.without_elisions(list))
            .unwrap_or_else(|| site.malformed(&flaw)),
    };
    let is_alone = found.len() == 1;
    let mut awaits_list = false;
    for each in found {
        match each {
            Found::Object(sighting) => {
                if let Some(offset) = stray {
                    let line = lines_before(text.as_bytes(), offset);
                    site.warn(line, "bytes that are not UTF-8 were replaced".into(), None);
                }
                let sighting = site.placed(sighting, is_alone);
                site.out.push(Parsed::Object(sighting));
            }
            Found::Fragment(sighting) => {
                let sighting = site.placed(sighting, is_alone);
                site.out.push(Parsed::Fragment(sighting));
            }
            Found::Hint(hint) => site.out.push(Parsed::Hint(site.origin(0), hint)),
            Found::Untyped { .. } if matches!(frame.place, Place::Item(None)) => awaits_list = true,
            Found::Untyped { looks_like_object: true } => {
                drop(site.malformed(&"it names no kind".into()))
            }
            Found::Untyped { .. } => {
                let piece = tree(&text).ok().and_then(|it| pieces::of_entries(vec![it]));
                let piece = piece.map(|it| Parsed::Fragment(site.placed(it, true)));
                site.out.push(piece.unwrap_or(Parsed::Hint(site.origin(0), NotADump::Text)));
            }
        }
    }
    if awaits_list {
        out.push(Parsed::Untyped(
            Box::new(Frame { bytes: text.into_bytes(), ..frame }),
            file.clone(),
        ));
    }
}

pub fn of_draft(Draft { kind, mut value, .. }: Draft, origin: Origin) -> Parsed {
    respell(&mut value);
    match Object::read(kind, &Document::Tree(&value)) {
        Ok(mut object) => {
            object.meta_mut().origin = origin;
            Parsed::Object(Sighting { object, change: Change::Listed })
        }
        Err(flaw) => Parsed::Warning(
            origin,
            format!("skipped an object of kind {}: {}", kind.name(), flaw.message),
            Some(Loss::default()),
        ),
    }
}

/// A frame's text and place, for saying where things are.
struct Site<'a> {
    text: &'a str,
    frame: &'a Frame,
    file: &'a Text,
    out: &'a mut Vec<Parsed>,
}

impl Site<'_> {
    fn origin(&self, lines_in: u32) -> Origin {
        Origin::new(self.file.clone(), self.frame.line.saturating_add(lines_in))
    }

    fn warn(&mut self, lines_in: u32, message: String, loss: Option<Loss>) {
        self.out.push(Parsed::Warning(self.origin(lines_in), message, loss));
    }

    fn placed(&mut self, mut sighting: Sighting, is_alone: bool) -> Sighting {
        let object = &mut sighting.object;
        object.meta_mut().origin = self.origin(0);
        if is_alone {
            locate(object, self.text.as_bytes());
        }
        if object.stamps().any(|stamp| stamp == Stamp::Unreadable) {
            let message = format!(
                "{} has a time that is not a date; it is ignored",
                object.meta().reference()
            );
            self.warn(0, message, None);
        }
        sighting
    }

    fn read_text(&mut self, shape: text::Shape) {
        let reading = text::read(shape, self.text, self.frame.line);
        if reading.is_cut {
            self.warn(
                0,
                "this describe text ends before the object's conditions".into(),
                Some(Loss::default()),
            );
        } else if reading.drafts.is_empty() {
            self.out.push(Parsed::Hint(self.origin(0), NotADump::Text));
        }
        for draft in reading.drafts {
            let origin = self.origin(draft.line);
            let mut parsed = of_draft(draft, origin);
            if let (Parsed::Object(it), text::Shape::Describe) = (&mut parsed, shape) {
                locate_described(&mut it.object, self.text, self.frame.line);
            }
            self.out.push(parsed);
        }
    }

    /// Reads an object with a mask at the start of a value, where YAML takes `***` for an alias and
    /// `[REDACTED]` for a list.
    fn without_masks(&mut self, list: Option<&ItemType>) -> Option<Vec<Found>> {
        let first = MASK.as_ref()?.captures(self.text)?.name("mask")?;
        // Every copy of a masked name must stay the same name, also those that are valid YAML.
        let text =
            MASK.as_ref()?.replace_all(self.text, |found: &Captures<'_>| match &found["mask"] {
                "***" => format!("{}•••{}", &found["lead"], &found["rest"]),
                mask => format!(
                    "{}{}",
                    &found["lead"],
                    Value::from(format!("{mask}{}", &found["rest"]))
                ),
            });
        let found = read(&text, self.frame.syntax, list).ok()?;
        let message =
            format!("a value is masked with `{}`; the rest of the object is read", first.as_str());
        self.warn(lines_before(self.text.as_bytes(), first.start()), message, None);
        Some(found)
    }

    /// Reads an excerpt in which `...` stands for lines that were left out.
    fn without_elisions(&mut self, list: Option<&ItemType>) -> Option<Vec<Found>> {
        let first = self.text.lines().position(|line| is_elision(line.as_bytes()))?;
        let kept =
            self.text.lines().map(|line| if is_elision(line.as_bytes()) { "" } else { line });
        let found = read(&kept.collect::<Vec<_>>().join("\n"), self.frame.syntax, list).ok()?;
        let message = "lines were left out here; the rest of the object is read".into();
        self.warn(first.try_into().unwrap_or(0), message, self.remains().loss());
        Some(found)
    }

    /// Warns of a cut, and returns what can be trusted of what was found.
    fn cut_short(&mut self, mut found: Vec<Found>) -> Vec<Found> {
        let remains = self.remains();
        let last_line = lines_before(self.text.trim_end().as_bytes(), usize::MAX);
        let Extent::EndOfCutList { only_item } = self.frame.extent else {
            return self.malformed(&Flaw {
                line: last_line as usize + 1,
                message: "it is cut short".into(),
            });
        };
        // Half an object can look broken when it is not, so it is kept only if it is all there is.
        let has_verdict = |found: &Found| match found {
            Found::Object(it) => {
                it.object.conditions().is_some_and(|all| all.get(ConditionType::Ready).is_some())
            }
            _ => false,
        };
        found.retain(|found| only_item && has_verdict(found));
        let fate = if found.is_empty() {
            "it and whatever followed are lost"
        } else {
            "whatever followed is lost"
        };
        // kubectl lists kind after kind, so what follows an Event is taken to be Events.
        let loss = Loss {
            kind: remains.kind().filter(|kind| *kind == Kind::Event),
            namespace: None,
            is_withheld: false,
        };
        self.warn(
            last_line,
            format!("the list is cut short in {}; {fate}", remains.label()),
            Some(loss),
        );
        found
    }

    fn malformed(&mut self, flaw: &Flaw) -> Vec<Found> {
        let remains = self.remains();
        let words = ["apiVersion", "kind", "metadata", "conditions", "spec"];
        let is_template = self.frame.syntax == Syntax::Block
            && self.text.contains(" {{")
            && !self.text.contains("status:")
            && matches!(self.frame.place, Place::Alone);
        if is_template {
            self.warn(0, "skipped a template, which is not a dump".into(), None);
        } else if words.iter().any(|key| values_of(self.text.as_bytes(), key).next().is_some())
            || self.is_in_known_list()
        {
            let last = lines_before(self.text.trim_end().as_bytes(), usize::MAX);
            let line = u32::try_from(flaw.line.saturating_sub(1)).unwrap_or(last).min(last);
            self.warn(
                line,
                format!("skipped {}: {}", remains.label(), flaw.message),
                remains.loss(),
            );
        } else {
            self.out.push(Parsed::Hint(self.origin(0), NotADump::Text));
        }
        Vec::new()
    }

    fn is_in_known_list(&self) -> bool {
        matches!(self.frame.place, Place::Item(Some(_)))
    }

    fn remains(&self) -> Remains {
        let bytes = self.text.as_bytes();
        let word = |value: &[u8]| Text::from(String::from_utf8_lossy(value).as_ref());
        let (api_version, kind) = match self.frame.syntax {
            Syntax::Flow => {
                let (header, _) = Document::Json(self.text).header();
                (header.api_version, header.kind)
            }
            Syntax::Block | Syntax::Text(_) => {
                let indent = &bytes[..bytes.len() - bytes.trim_ascii_start().len()];
                let at_top = |at: usize| {
                    bytes[..at]
                        .strip_suffix(indent)
                        .is_some_and(|rest| matches!(rest, [] | [.., b'\n']))
                };
                // Two objects that ran together have each key twice, and no one kind.
                let only = |key| match values_of(bytes, key)
                    .filter(|(at, _)| at_top(*at))
                    .take(2)
                    .collect::<Vec<_>>()[..]
                {
                    [(_, value)] => word(value),
                    _ => Text::default(),
                };
                (only("apiVersion"), only("kind"))
            }
        };
        let mut namespaces = values_of(bytes, "namespace").map(|(_, value)| value);
        let namespace = namespaces
            .next()
            .filter(|first| !first.is_empty() && namespaces.all(|other| other == *first));
        Remains { api_version, kind, namespace: namespace.map(word) }
    }
}

/// What can be told of an object that does not parse.
struct Remains {
    api_version: Text,
    kind: Text,
    namespace: Option<Text>,
}

impl Remains {
    fn kind(&self) -> Option<Kind> {
        Kind::identify(&self.api_version, &self.kind)
    }

    fn label(&self) -> String {
        self.kind.filled().map_or("an object".into(), |kind| format!("an object of kind {kind}"))
    }

    /// The loss, unless the object is of a kind that no verdict depends on.
    fn loss(&self) -> Option<Loss> {
        let is_foreign = self.kind().is_none()
            && !self.api_version.is_empty()
            && !self.kind.is_empty()
            && !self.kind.ends_with("List")
            && !is_misspelt(&self.api_version, &self.kind);
        let is_optional = self.kind() == Some(Kind::Definition);
        (!is_foreign && !is_optional).then(|| Loss {
            kind: self.kind(),
            namespace: self.namespace.clone(),
            is_withheld: false,
        })
    }
}
