//! Cuts a stream of lines into the texts of single objects, without parsing them.
//!
//! A List is never held whole, each object keeps its line, and a bad item costs only itself.

mod block;
mod flow;
mod outside;

use std::sync::Arc;

use self::block::Block;
pub use self::block::is_elision;
use self::flow::Flow;
use self::outside::OutsideText;
use super::ahead::Ahead;
use super::decode::{Line, leading_spaces};
use super::error::{Limit, NotADump, OBJECT_BYTES, OBJECT_VALUES};
use super::keys::values_of;
use super::logs::Section;
use super::text::{self, Shape};
use crate::model::{Log, Text};

/// What framing finds. Lines count from the start of the file.
#[derive(Debug)]
pub enum Piece {
    Frame(Frame),
    /// The end of a list, with the type of its items if it names one.
    ListEnd(Option<Arc<ItemType>>),
    Damage(u32, &'static str),
    Hint(u32, NotADump),
    /// Indented lines outside any object, which may as well be another kind of YAML.
    Orphans(u32),
    /// A sign that such lines are what is left of an object.
    Remains,
    Log(Log),
}

/// The text of one object.
#[derive(Debug)]
pub struct Frame {
    pub bytes: Vec<u8>,
    pub line: u32,
    pub syntax: Syntax,
    pub place: Place,
    pub extent: Extent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// YAML laid out by indentation.
    Block,
    /// JSON, or YAML in braces such as KYAML.
    Flow,
    Text(Shape),
}

#[derive(Debug, Clone)]
pub enum Place {
    Alone,
    /// In a list, whose type may be known only at its end.
    Item(Option<Arc<ItemType>>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Its closing brace never came, but the input went on.
    Unclosed,
    /// The list ends early, in or just after this item.
    EndOfCutList {
        only_item: bool,
    },
}

/// The type of the items of a typed list such as `PodList`.
#[derive(Debug, PartialEq, Eq)]
pub struct ItemType {
    pub api_version: Text,
    pub kind: Text,
}

impl ItemType {
    pub fn of_list(api_version: &str, list_kind: &str) -> Option<Self> {
        let kind = list_kind.strip_suffix("List").filter(|kind| !kind.is_empty())?;
        Some(Self { api_version: api_version.into(), kind: kind.into() })
    }

    /// Reads the type from a list's text without its items.
    fn in_envelope(text: &[u8]) -> Option<Arc<Self>> {
        let value =
            |key| values_of(text, key).next().and_then(|(_, value)| str::from_utf8(value).ok());
        Self::of_list(value("apiVersion").or(value("api_version"))?, value("kind")?).map(Arc::new)
    }
}

pub const ORPHANS: &str = "these lines are part of an object whose start is missing";
const CUT_LIST: &str = "the list is cut short; whatever followed is lost";

/// Text that grows line by line, within the limits of one object.
#[derive(Debug, Default)]
struct Buffer {
    bytes: Vec<u8>,
    line: u32,
    values: usize,
}

impl Buffer {
    fn at(line: u32) -> Self {
        Self { bytes: Vec::with_capacity(256), line, values: 0 }
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) -> Result<(), Limit> {
        if self.bytes.len() + bytes.len() > OBJECT_BYTES {
            return Err(Limit::ObjectBytes);
        }
        if self.values > OBJECT_VALUES {
            return Err(Limit::ObjectValues);
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn push_line(&mut self, bytes: &[u8]) -> Result<(), Limit> {
        self.values += 1;
        self.push(bytes).map(|()| self.bytes.push(b'\n'))
    }

    /// Adds whole lines, with room for the one that closes them.
    fn push_lines(&mut self, lines: &[u8]) -> Result<(), Limit> {
        self.bytes.reserve_exact(lines.len() + 16);
        self.push(lines)
    }

    fn frame(self, syntax: Syntax, place: Place, extent: Extent) -> Piece {
        Piece::Frame(Frame { bytes: self.bytes, line: self.line, syntax, place, extent })
    }
}

/// A line with its indentation measured.
#[derive(Debug, Clone, Copy)]
struct Row<'a> {
    line: Line<'a>,
    indent: usize,
    body: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    fn new(line: Line<'a>) -> Self {
        let indent = if line.starts { indent_of(line.bytes) } else { 0 };
        Self { line, indent, body: &line.bytes[indent..] }
    }
}

/// Counts the spaces and tabs at the start of a line. Half of a JSON dump is such spaces.
#[inline]
fn indent_of(line: &[u8]) -> usize {
    let spaces = leading_spaces(line);
    spaces + line[spaces..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Outside,
    Block(Box<Block>),
    Flow(Box<Flow>),
    Log(Box<Section>),
    Text(Box<(text::Section, Buffer)>),
}

/// The framing of one file. What it finds collects in `pieces`.
#[derive(Debug, Default)]
pub struct Framer {
    pub pieces: Vec<Piece>,
    state: State,
    outside: OutsideText,
    /// The parts of a long line, which only the flow scanner can take one by one.
    parts: Buffer,
}

impl Framer {
    #[inline]
    pub fn push(&mut self, line: Line<'_>) -> Result<(), Limit> {
        let row = Row::new(line);
        // Nearly every line lies deep inside an item, and needs only to be copied.
        let inside = match &mut self.state {
            _ if !line.starts || !line.ends => None,
            State::Block(block) => block.item_around(row).map(|item| (item, line.bytes)),
            State::Flow(flow) => flow.item_around(row).map(|item| (item, row.body)),
            State::Outside | State::Log(_) | State::Text(_) => None,
        };
        match inside {
            Some((item, bytes)) => item.push_line(bytes),
            None => self.examine(row),
        }
    }

    /// Takes the rest of an item at once, if the last line began one.
    #[inline]
    pub fn take_item(&mut self, ahead: &mut Ahead<'_>) -> Result<(), Limit> {
        match &mut self.state {
            State::Block(block) => block.take_item(ahead),
            State::Flow(flow) => flow.take_item(ahead),
            State::Outside | State::Log(_) | State::Text(_) => Ok(()),
        }
    }

    fn examine(&mut self, row: Row<'_>) -> Result<(), Limit> {
        let line = row.line;
        let in_flow = matches!(self.state, State::Flow(_));
        let opens_flow = || line.starts && flow::opens(row.body);
        if (line.starts && line.ends) || in_flow || (opens_flow() && row.indent == 0) {
            return self.dispatch(row);
        }
        self.parts.push(line.bytes)?;
        if line.ends {
            let whole = std::mem::take(&mut self.parts).bytes;
            self.dispatch(Row::new(Line { bytes: &whole, starts: true, ..line }))?;
        }
        Ok(())
    }

    fn dispatch(&mut self, mut row: Row<'_>) -> Result<(), Limit> {
        if row.indent == 0
            && row.line.starts
            && !matches!(self.state, State::Log(_))
            && !matches!(&self.state, State::Text(open) if open.0.is_in_message())
            && outside::is_kubectl_noise(row, &mut self.pieces)
        {
            // Standard error can land in the middle of an object. A blank keeps the line count.
            row = Row::new(Line { bytes: &[], ..row.line });
        }
        loop {
            let out = &mut self.pieces;
            let rest = match &mut self.state {
                State::Block(block) => (!block.push(row, out)?).then_some(row),
                State::Flow(flow) => flow.push(row, out)?,
                State::Log(section) => {
                    section.push(row.line.bytes).then_some(Row { body: &[], ..row })
                }
                State::Text(open) => match open.0.takes(row.indent, row.body) {
                    Some(mark) => open
                        .1
                        .push(mark.as_bytes())
                        .and_then(|()| open.1.push_line(row.line.bytes))
                        .map(|()| None)?,
                    None => Some(row),
                },
                State::Outside => {
                    if flow::opens(row.body) {
                        self.state = State::Flow(Box::new(Flow::new(row)));
                        continue;
                    } else if let Some(block) = Block::open(row) {
                        self.state = State::Block(Box::new(block));
                        continue;
                    } else if let Some(section) = text::Section::open(row.indent, row.body) {
                        let mut text = Buffer::at(row.line.number);
                        // The command above a table may name its namespace.
                        if let Some(command) = self
                            .outside
                            .command_before(row)
                            .filter(|_| section.shape == Shape::Table)
                        {
                            text.line -= 1;
                            text.push_line(&command)?;
                        }
                        self.state = State::Text(Box::new((section, text)));
                        continue;
                    } else if let Some(section) = Section::open(row.body, row.line.number) {
                        self.state = State::Log(Box::new(section));
                    } else {
                        self.outside.note(row, out);
                    }
                    None
                }
            };
            let Some(rest) = rest else { return Ok(()) };
            self.finish();
            row = rest;
        }
    }

    /// Whether the last line belongs to no object.
    pub fn is_outside(&self) -> bool {
        matches!(self.state, State::Outside)
    }

    /// Ends whatever is open.
    pub fn finish(&mut self) {
        match std::mem::take(&mut self.state) {
            State::Outside => {}
            State::Block(block) => block.finish(&mut self.outside, &mut self.pieces),
            State::Flow(flow) => flow.finish(&mut self.pieces),
            State::Text(open) => self.pieces.push(open.1.frame(
                Syntax::Text(open.0.shape),
                Place::Alone,
                Extent::Whole,
            )),
            State::Log(section) => self.pieces.extend(section.finish().map(Piece::Log)),
        }
    }
}
