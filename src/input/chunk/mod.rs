//! Cuts a stream of lines into typed chunks, without parsing or changing them.
//!
//! Every line belongs to one chunk. A List is cut into its items, so it is never held whole, each
//! object keeps its line, and a bad item costs only itself.

mod block;
mod flow;
mod text;

use std::sync::Arc;

use self::block::Block;
pub use self::block::{is_elision, key_of};
use self::flow::Flow;
use self::text::TextChunk;
use super::error::{Limit, OBJECT_BYTES, OBJECT_VALUES};
use super::journal::is_structured;
use super::keys::values_of;
use super::kubectl::{self, Said};
use super::lines::{Ahead, Line, leading_spaces};
use super::logs::Section;
use super::prompt::Command;
use crate::messages::knative::find_in;
use crate::model::{Log, Object, Text};

/// Prose is handed on in parts of about this size.
const PROSE_BYTES: usize = 256 << 10;
/// So is the journal of a log, with this many entries.
const JOURNAL_ENTRIES: usize = 1000;

#[derive(Debug)]
pub struct Chunk {
    pub kind: ChunkKind,
    /// Where it starts in its file.
    pub line: u32,
    pub bytes: Vec<u8>,
}

#[derive(Debug)]
pub enum ChunkKind {
    /// YAML or JSON: one object, one item of a list, or a piece.
    Document(Framing),
    /// What a list has besides its items. It comes after them.
    ListEnd(ListEnd),
    /// `kubectl describe` or `kn describe` of one object, or a piece of that.
    Describe {
        /// Whether the description of another object comes next, so that this one is whole.
        is_followed: bool,
    },
    /// Tables with only blank lines between them.
    Tables {
        /// The one that the command above them names.
        namespace: Text,
    },
    /// The log of a container, of which only the end is kept.
    Log(Box<Log>),
    /// What the known lines of such a log come to.
    Journal(Vec<Object>),
    /// A line of kubectl's standard error.
    Kubectl(Said),
    /// Whatever is none of the others.
    Prose,
}

#[derive(Debug, Clone)]
pub struct Framing {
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

#[derive(Debug)]
pub struct ListEnd {
    pub item_type: Option<Arc<ItemType>>,
    pub is_empty: bool,
    /// Whether it breaks off between two items.
    pub is_cut: bool,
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

    fn chunk(self, kind: ChunkKind) -> Chunk {
        Chunk { kind, line: self.line, bytes: self.bytes }
    }

    fn document(self, syntax: Syntax, place: Place, extent: Extent) -> Chunk {
        self.chunk(ChunkKind::Document(Framing { syntax, place, extent }))
    }

    fn list_end(self, is_empty: bool, is_cut: bool) -> Chunk {
        let item_type = ItemType::in_envelope(&self.bytes);
        self.chunk(ChunkKind::ListEnd(ListEnd { item_type, is_empty, is_cut }))
    }
}

/// A line with its indentation measured.
#[derive(Debug, Clone, Copy)]
struct Row<'a> {
    line: Line<'a>,
    /// A tab counts as eight, which keeps the order of depths whatever it stands for.
    indent: usize,
    body: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    fn new(line: Line<'a>) -> Self {
        let spaces = if line.starts { leading_spaces(line.bytes) } else { 0 };
        let mut row = Self { line, indent: spaces, body: &line.bytes[spaces..] };
        while let (true, [first @ (b' ' | b'\t'), rest @ ..]) = (line.starts, row.body) {
            (row.indent, row.body) = (row.indent + if *first == b' ' { 1 } else { 8 }, rest);
        }
        row
    }
}

#[derive(Debug)]
enum Open {
    Prose(Buffer),
    Block(Box<Block>),
    Flow(Box<Flow>),
    Text(Box<TextChunk>),
    Log(Box<Section>),
}

impl Default for Open {
    fn default() -> Self {
        Self::Prose(Buffer::default())
    }
}

/// The chunking of one file. What is complete collects in `chunks`.
#[derive(Debug, Default)]
pub struct Chunker {
    pub chunks: Vec<Chunk>,
    open: Open,
    /// The parts of a long line, which only the flow scanner can take one by one.
    parts: Buffer,
    /// The width at which a terminal has been seen to break the lines of this file.
    wrap_width: Option<usize>,
}

impl Chunker {
    /// For a file that is the log of a container from its first line on.
    pub fn of_log(section: Section) -> Self {
        Self { open: Open::Log(Box::new(section)), ..Self::default() }
    }

    /// Takes a line, and with it those `ahead` that lie inside the same item.
    #[inline]
    pub fn push(&mut self, line: Line<'_>, ahead: &mut Ahead<'_>) -> Result<(), Limit> {
        let row = Row::new(line);
        let is_whole = line.starts && line.ends;
        let opens_flow =
            || line.starts && row.indent == 0 && flow::opens(row.body) && !is_structured(row.body);
        if is_whole || matches!(self.open, Open::Flow(_)) || opens_flow() {
            self.dispatch(row)?;
        } else {
            self.parts.push(line.bytes)?;
            if line.ends {
                let whole = std::mem::take(&mut self.parts).bytes;
                self.dispatch(Row::new(Line { bytes: &whole, starts: true, ..line }))?;
            }
        }
        match &mut self.open {
            Open::Block(block) => block.take_item(ahead)?,
            Open::Flow(flow) => flow.take_item(ahead),
            Open::Prose(_) | Open::Text(_) | Open::Log(_) => {}
        }
        Ok(())
    }

    fn dispatch(&mut self, mut row: Row<'_>) -> Result<(), Limit> {
        let is_quoted = match &self.open {
            Open::Log(_) => true,
            Open::Text(text) => text.is_in_message(),
            Open::Prose(_) | Open::Block(_) | Open::Flow(_) => false,
        };
        if row.indent == 0
            && row.line.starts
            && !is_quoted
            && let Some(said) = kubectl::said(row.body)
        {
            // Standard error can land in the middle of an object. A blank keeps the line count.
            let kind = ChunkKind::Kubectl(said);
            self.chunks.push(Chunk { kind, line: row.line.number, bytes: row.body.into() });
            row = Row::new(Line { bytes: &[], ..row.line });
        }
        let blank = Row::new(Line { bytes: &[], ..row.line });
        loop {
            let out = &mut self.chunks;
            let rest = match &mut self.open {
                Open::Block(block) => match block.push(row, out)? {
                    true => block.is_complete().then_some(blank),
                    false => Some(row),
                },
                Open::Flow(flow) => flow.push(row, out)?,
                Open::Text(text) => (!text.push(row, &mut self.wrap_width)?).then_some(row),
                Open::Log(section) if section.is_pasted && ends_pasted_log(row) => Some(row),
                Open::Log(section) => push_to_log(section, row, out).then_some(blank),
                Open::Prose(prose) => match Self::opened_by(row, &prose.bytes) {
                    Some(next) => {
                        let is_marker = matches!(next, Open::Log(_));
                        self.close(next);
                        if is_marker {
                            return Ok(());
                        }
                        continue;
                    }
                    None if prose.bytes.is_empty() && row.body.is_empty() => None,
                    None if prose.bytes.len() > PROSE_BYTES => Some(row),
                    None => {
                        if prose.bytes.is_empty() {
                            prose.line = row.line.number;
                        }
                        prose.push_line(row.line.bytes)?;
                        if let Some(log) = Section::after(row.body, row.line.number) {
                            self.close(Open::Log(Box::new(log)));
                        }
                        None
                    }
                },
            };
            let Some(rest) = rest else { return Ok(()) };
            self.close(Open::default());
            row = rest;
        }
    }

    /// The chunk that starts with this line, after `prose`.
    fn opened_by(row: Row<'_>, prose: &[u8]) -> Option<Open> {
        if flow::opens(row.body) && !is_structured(row.body) {
            return Some(Open::Flow(Box::new(Flow::new(row))));
        }
        (Block::open(row).map(|block| Open::Block(Box::new(block))))
            .or_else(|| TextChunk::open(row, prose).map(|text| Open::Text(Box::new(text))))
            .or_else(|| {
                Section::open(row.body, row.line.number).map(|log| Open::Log(Box::new(log)))
            })
    }

    /// Ends the chunk that is open. The lines that it turns out not to own are prose.
    fn close(&mut self, next: Open) {
        let out = &mut self.chunks;
        match std::mem::replace(&mut self.open, next) {
            Open::Prose(prose) if prose.bytes.is_empty() => {}
            Open::Prose(prose) => out.push(prose.chunk(ChunkKind::Prose)),
            Open::Block(block) => self.open = Open::Prose(block.finish(out)),
            Open::Flow(flow) => flow.finish(out),
            Open::Text(text) => out.push(text.finish()),
            Open::Log(mut section) => {
                out.extend(journal_of(&mut section));
                let log = section.finish();
                out.extend(
                    log.map(|log| Buffer::at(log.origin.line).chunk(ChunkKind::Log(Box::new(log)))),
                );
            }
        }
    }

    /// Hands on the prose so far, for a reader that cannot wait for its end.
    pub fn flush_prose(&mut self) {
        if matches!(self.open, Open::Prose(_)) {
            self.close(Open::default());
        }
    }

    pub fn finish(&mut self) {
        self.close(Open::default());
        self.flush_prose();
    }
}

/// Returns whether the log has ended.
fn push_to_log(section: &mut Section, row: Row<'_>, out: &mut Vec<Chunk>) -> bool {
    // A controller's log can quote a message, which stands for a service as it does anywhere.
    if section.is_pasted && str::from_utf8(row.body).ok().and_then(find_in).is_some() {
        out.push(Chunk { kind: ChunkKind::Prose, line: row.line.number, bytes: row.body.into() });
        return false;
    }
    let has_ended = section.push(row.line.bytes, row.line.number);
    if section.journal.len() >= JOURNAL_ENTRIES {
        out.extend(journal_of(section));
    }
    has_ended
}

fn journal_of(section: &mut Section) -> Option<Chunk> {
    let objects = section.journal.take();
    (!objects.is_empty()).then(|| Buffer::default().chunk(ChunkKind::Journal(objects)))
}

/// Whether the next command, or the output of one, starts with this line.
fn ends_pasted_log(row: Row<'_>) -> bool {
    let body = String::from_utf8_lossy(row.body);
    let is_mark = ["```", "~~~", "HTTP/"].iter().any(|it| body.starts_with(it)) || body == "{";
    row.indent == 0
        && (is_mark
            || Block::open(row).is_some()
            || text::opens(row)
            || Command::of(&body).is_some())
}
