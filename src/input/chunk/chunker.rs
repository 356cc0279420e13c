//! Gives each line to the chunk that is open, or opens the one that starts with it.

use std::io::Read;
use std::mem::{replace, take};

use super::block::Block;
use super::flow::{self, Flow};
use super::text::TextChunk;
use super::{Buffer, Chunk, ChunkKind};
use crate::input::blocks::Blocks;
use crate::input::clean::clean;
use crate::input::error::ReadError;
use crate::input::limits::{Limit, Meter};
use crate::input::lines::Line;
use crate::input::logs::Section;
use crate::input::prefix::Prefix;
use crate::input::prompt::TypedCommand;
use crate::messages::answers::is_model_absent;
use crate::messages::knative::find_in;
use crate::messages::kubectl;
use crate::pattern::pattern;

/// Prose is handed on in parts of about this size.
const PROSE_BYTES: usize = 256 << 10;
/// The known lines of a log are handed on in parts of this many entries.
const JOURNAL_ENTRIES: usize = 1000;

enum Open {
    Block(Box<Block>),
    Flow(Box<Flow>),
    Text(Box<TextChunk>),
    Log(Box<Section>),
}

/// Cuts one text into chunks.
#[derive(Default)]
pub struct Chunker {
    is_live: bool,
    out: Vec<Chunk>,
    /// The chunk that is being read. While there is none, lines are prose.
    open: Option<Open>,
    prose: Buffer,
    /// The last line or part that was read, without its text.
    last: Line<'static>,
    /// The start of an item whose end has not come yet.
    held: Vec<u8>,
    /// The parts of a long line, which only the flow scanner can take one by one.
    parts: Buffer,
    /// The width at which a terminal has been seen to break the lines of this text.
    wrap_width: Option<usize>,
    /// The prefix that a CI system or a log viewer has put before each line of this text.
    prefix: Option<Prefix>,
}

impl Chunker {
    /// If `log` is given, the whole text is that log.
    pub fn new(log: Option<Section>) -> Self {
        let last = Line { ends: true, ..Line::default() };
        Self { open: log.map(|section| Open::Log(Box::new(section))), last, ..Self::default() }
    }

    /// A chunker that hands on prose as it comes, for a pipe that stays open.
    pub fn live() -> Self {
        Self { is_live: true, ..Self::new(None) }
    }

    /// The chunks of a text, each as soon as its last line is there. An error ends them.
    pub fn cut(
        mut self,
        name: &str,
        text: impl Read,
        lines: Meter,
    ) -> impl Iterator<Item = Result<Chunk, ReadError>> {
        let mut source = Some(Blocks::new(text));
        let of_block = move || {
            let mut blocks = source.take()?;
            let mut outcome = self.push_block(blocks.read(), &lines);
            if outcome.is_ok() && blocks.end.is_some() {
                let held = take(&mut self.held);
                outcome = self.push_lines(&held, true, &lines).map(|_| self.close());
            }
            if self.is_live || blocks.end.is_some() {
                self.end_prose();
            }
            let line = self.last.number.max(1);
            let error = outcome.err().map(|limit| ReadError::past(limit, name, line));
            let end =
                blocks.end.take().map(|end| end.map_err(|error| ReadError::io(error, name, line)));
            source = (error.is_none() && end.is_none()).then_some(blocks);
            let error = error.or(end.and_then(Result::err));
            Some(take(&mut self.out).into_iter().map(Ok).chain(error.map(Err)))
        };
        std::iter::from_fn(of_block).flatten()
    }

    fn push_block(&mut self, block: &[u8], lines: &Meter) -> Result<(), Limit> {
        if block.is_empty() {
            return Ok(());
        }
        let mut held = take(&mut self.held);
        if !held.is_empty() {
            held.extend_from_slice(block);
        }
        self.held =
            self.push_lines(if held.is_empty() { block } else { &held }, false, lines)?.into();
        Ok(())
    }

    /// Takes a block of lines. Returns those that must wait for the next block, so that the result
    /// does not depend on how a pipe splits the text.
    fn push_lines<'b>(
        &mut self,
        mut block: &'b [u8],
        is_last: bool,
        lines: &Meter,
    ) -> Result<&'b [u8], Limit> {
        while !block.is_empty() {
            let run = match &mut self.open {
                _ if self.prefix.is_some() => Some(0),
                Some(Open::Block(open)) if self.last.ends => Some(open.take_item(&mut block)?),
                Some(Open::Flow(open)) if self.last.ends => open.take_item(&mut block),
                _ => Some(0),
            };
            let Some(run) = run.or(is_last.then_some(0)) else { break };
            self.count(run, lines)?;
            if block.is_empty() {
                break;
            }
            let end = memchr::memchr(b'\n', block);
            let (bytes, starts) = (&block[..end.unwrap_or(block.len())], self.last.ends);
            let rest = block.get(bytes.len() + 1..).unwrap_or_default();
            let cleaned = if starts { clean(bytes) } else { bytes.into() };
            let may_open =
                starts && end.is_some() && matches!(self.open, None | Some(Open::Text(_)));
            if let Some(prefix) =
                may_open.then(|| Prefix::before_start(self.bare(&cleaned))).flatten()
            {
                match memchr::memchr(b'\n', rest) {
                    Some(end) if prefix.goes_on_in(&clean(&rest[..end])) => {
                        self.prefix = Some(prefix)
                    }
                    None if rest.is_empty() && !is_last => break,
                    _ => {}
                }
            }
            block = rest;
            (self.last.starts, self.last.ends) = (starts, end.is_some());
            self.count(starts.into(), lines)?;
            let text = if starts { self.bare(&cleaned) } else { &cleaned };
            self.push(self.last.with(text))?;
        }
        Ok(block)
    }

    fn bare<'l>(&self, line: &'l [u8]) -> &'l [u8] {
        self.prefix.as_ref().and_then(|prefix| prefix.strip(line)).unwrap_or(line)
    }

    fn count(&mut self, more: u32, lines: &Meter) -> Result<(), Limit> {
        self.last.number = self.last.number.saturating_add(more);
        lines.spend(more.into())
    }

    fn push(&mut self, line: Line<'_>) -> Result<(), Limit> {
        let is_flow = matches!(self.open, Some(Open::Flow(_)));
        let is_whole = line.starts && line.ends;
        let opens_flow = || line.starts && line.indent == 0 && flow::opens(line.body);
        if is_flow || is_whole || opens_flow() {
            return self.dispatch(line);
        }
        self.parts.push(line.bytes)?;
        if line.ends {
            let whole = take(&mut self.parts).bytes;
            self.dispatch(Line { starts: true, ..line }.with(&whole))?;
        }
        Ok(())
    }

    fn dispatch(&mut self, mut line: Line<'_>) -> Result<(), Limit> {
        let (blank, number) = (line.with(&[]), line.number);
        let alone = |kind, it: Line<'_>| Chunk { kind, line: number, bytes: it.body.into() };
        let is_quoted = matches!(&self.open, Some(Open::Text(text)) if text.is_in_message())
            || matches!(self.open, Some(Open::Log(_)));
        let may_be_said = line.indent == 0 && line.starts && !is_quoted;
        if let Some(said) = may_be_said.then(|| kubectl::said(line.body)).flatten() {
            // Standard error can land in the middle of an object. A blank keeps the line count.
            self.out.push(alone(ChunkKind::Kubectl(said), replace(&mut line, blank)));
        }
        loop {
            let out = &mut self.out;
            let rest = match &mut self.open {
                Some(Open::Block(block)) => {
                    if block.push(line, out)? {
                        block.is_complete().then_some(blank)
                    } else {
                        Some(line)
                    }
                }
                Some(Open::Flow(flow)) => flow.push(line, out)?,
                Some(Open::Text(text)) => {
                    (!text.push(line, &mut self.wrap_width, &|| starts_next(line))?).then_some(line)
                }
                Some(Open::Log(log)) if log.is_pasted && starts_next(line) => Some(line),
                // A controller's log can quote a Knative message, which is evidence about a
                // service.
                Some(Open::Log(log)) if log.is_pasted && has_message(line) => {
                    out.push(alone(ChunkKind::Prose, line));
                    None
                }
                Some(Open::Log(log)) => {
                    let has_ended = log.push(line.bytes, number);
                    if log.journal.len() >= JOURNAL_ENTRIES {
                        out.push(Buffer::default().chunk(ChunkKind::Log(log.journal.take())));
                    }
                    has_ended.then_some(blank)
                }
                None => {
                    // The body of a response may be JSON, and belongs with its status.
                    let is_body = line.ends && is_model_absent(line.body);
                    self.open = opened_by(line, &self.prose.bytes).filter(|_| !is_body);
                    if self.open.is_none() {
                        return self.push_prose(line);
                    }
                    self.end_prose();
                    continue;
                }
            };
            let Some(rest) = rest else { return Ok(()) };
            self.close();
            line = rest;
        }
    }

    fn push_prose(&mut self, line: Line<'_>) -> Result<(), Limit> {
        self.open = Section::below(line.body, line.number).map(|log| Open::Log(Box::new(log)));
        let is_marker = matches!(&self.open, Some(Open::Log(log)) if !log.is_pasted);
        if !is_marker && (!self.prose.bytes.is_empty() || !line.body.is_empty()) {
            self.prose.push_line(line)?;
        }
        if self.open.is_some() || self.prose.bytes.len() > PROSE_BYTES {
            self.end_prose();
        }
        Ok(())
    }

    fn end_prose(&mut self) {
        let prose = take(&mut self.prose);
        self.out.extend((!prose.bytes.is_empty()).then(|| prose.chunk(ChunkKind::Prose)));
    }

    /// Ends the chunk that is open. The lines that it turns out not to own are prose.
    fn close(&mut self) {
        match self.open.take() {
            Some(Open::Block(block)) => self.prose = block.finish(&mut self.out),
            Some(Open::Flow(flow)) => flow.finish(&mut self.out),
            Some(Open::Text(text)) => self.out.push(text.finish()),
            Some(Open::Log(log)) => {
                let kept = Some(log.finish()).filter(|kept| !kept.is_empty());
                self.out.extend(kept.map(|kept| Buffer::default().chunk(ChunkKind::Log(kept))));
            }
            None => {}
        }
    }
}

fn opened_by(line: Line<'_>, prose: &[u8]) -> Option<Open> {
    (flow::opens(line.body).then(|| Open::Flow(Box::new(Flow::new(line)))))
        .or_else(|| Block::open(line).map(|block| Open::Block(Box::new(block))))
        .or_else(|| TextChunk::open(line, prose).map(|text| Open::Text(Box::new(text))))
}

fn has_message(line: Line<'_>) -> bool {
    str::from_utf8(line.body).ok().and_then(find_in).is_some()
}

/// Whether the next command, or the output of one, starts with this line.
fn starts_next(line: Line<'_>) -> bool {
    line.indent == 0
        && (pattern!(r"^(?:```|~~~+\w*$|HTTP/|\{$)").fits(line.body)
            || Block::open(line).is_some()
            || TextChunk::open(line, &[]).is_some()
            || TypedCommand::of(&String::from_utf8_lossy(line.body)).is_some())
}
