//! Frames JSON and KYAML by their brackets. Where brackets were lost, indentation sets it right.

use std::sync::Arc;

use super::{Buffer, Chunk, Extent, ItemType, Place, Row, Syntax};
use crate::input::error::{Limit, NESTING};
use crate::input::lines::{Ahead, Line, NARROWEST};
use crate::yaml::MAPPING_VALUES;

const OPENED: &[u8] = b"{\n";

/// Whether a value in brackets starts here, as opposed to a prompt such as `[root@host]#`.
pub(super) fn opens(body: &[u8]) -> bool {
    match body {
        [b'{', ..] => true,
        [b'[', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'{' | b'[' | b']', ..]),
        _ => false,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// The opening bracket's line has not been followed by another.
    Undecided,
    /// The bracket ended its line and the next was indented, so indentation shows where it ends.
    Indented,
    Free,
}

/// A value whose closing bracket has not come yet.
#[derive(Debug)]
struct Open {
    text: Buffer,
    depth: usize,
    indent: usize,
    layout: Layout,
}

impl Open {
    fn new(line: u32, indent: usize) -> Self {
        Self { text: Buffer::at(line), depth: 0, indent, layout: Layout::Undecided }
    }

    /// Whether a line that starts with `first` can go on with this value, after the byte `last`.
    fn continues(&mut self, indent: usize, first: u8, last: u8) -> bool {
        if self.layout == Layout::Undecided {
            let indented = indent > self.indent && self.text.bytes.trim_ascii().len() == 1;
            self.layout = if indented { Layout::Indented } else { Layout::Free };
        }
        match (self.layout, first) {
            _ if indent > self.indent => true,
            (_, b'{' | b'[') if last == b':' => true,
            (Layout::Indented, b'}' | b']') => {
                self.depth = 1;
                true
            }
            (Layout::Indented, _) => false,
            (_, b'{') => b"[,".contains(&last),
            _ => b"\"'[]},:".contains(&first),
        }
    }
}

/// One top-level value: an object, a list of objects, or a bare array of them.
#[derive(Debug)]
pub(super) struct Flow {
    /// The value's text, without any items.
    outer: Open,
    item: Option<Open>,
    /// The indentation of the last item.
    item_indent: Option<usize>,
    item_type: Option<Arc<ItemType>>,
    is_list: bool,
    in_items: bool,
    quote: Option<u8>,
    escaped: bool,
    /// The last byte that was not a space or inside a string.
    last: u8,
    /// The length of the last line.
    last_length: usize,
}

impl Flow {
    pub(super) fn new(row: Row<'_>) -> Self {
        Self {
            outer: Open::new(row.line.number, row.indent),
            item: None,
            item_indent: None,
            item_type: None,
            is_list: false,
            in_items: false,
            quote: None,
            escaped: false,
            last: b'[',
            last_length: 0,
        }
    }

    /// Takes the inside of an item that has just begun, if its braces have lines of their own.
    /// Its indentation, a third of a JSON dump, is left out. Its parser minds the nesting.
    pub(super) fn take_item(&mut self, ahead: &mut Ahead<'_>) {
        let Some(item) = self.item.as_mut().filter(|it| it.text.bytes == OPENED) else { return };
        let mut trial = *ahead;
        trial.take_deeper(item.indent, |line, spaces| {
            item.text.bytes.extend_from_slice(&line[spaces..])
        });
        if trial.lines_taken > 0 && trial.starts_with(item.indent, b'}') {
            (*ahead, item.layout) = (trial, Layout::Indented);
        } else {
            item.text.bytes.truncate(OPENED.len());
        }
    }

    /// Whether the line stands where only the rest of one that a terminal has broken can.
    fn may_be_rest(&self, row: Row<'_>) -> bool {
        let open = self.item.as_ref().unwrap_or(&self.outer);
        let is_structure = matches!(row.body, [] | [b'}' | b']'] | [b'}' | b']', b','] | [b'{'])
            && row.indent == open.indent;
        row.line.starts
            && self.last_length >= NARROWEST
            && open.layout == Layout::Indented
            && row.indent < 2
            && !row.line.bytes.is_empty()
            && !is_structure
            && !row.body.starts_with(b"```")
            && (self.item.is_some() || !self.in_items)
    }

    /// Takes the line. If the value ends in or before it, returns what is left.
    pub(super) fn push<'a>(
        &mut self,
        row: Row<'a>,
        out: &mut Vec<Chunk>,
    ) -> Result<Option<Row<'a>>, Limit> {
        let is_rest = self.may_be_rest(row);
        self.last_length = row.line.bytes.len();
        if is_rest {
            return self.copy(&[row.line.bytes, b"\n"].concat()).map(|()| None);
        }
        let text = row.body;
        if row.line.starts && self.quote.is_none() && !self.line_belongs(row, out) {
            return Ok(Some(row));
        }
        // `from` is the start of what has yet to be copied.
        let (mut at, mut from) = (0, 0);
        while let Some(&byte) = text.get(at) {
            if let Some(quote) = self.quote {
                at = self.skip_string(text, at, quote);
                continue;
            }
            if self.in_items && self.item.is_none() && !b" \t,]}#".contains(&byte) {
                self.start_item(row, byte);
                from = at;
            }
            match byte {
                b' ' | b'\t' => {
                    at += 1;
                    continue;
                }
                b'#' if at == 0 || text[at - 1] == b' ' => break,
                b'"' => self.quote = Some(byte),
                b'\'' if b"{[,:".contains(&self.last) => self.quote = Some(byte),
                b',' => self
                    .item
                    .iter_mut()
                    .chain((!self.in_items).then_some(&mut self.outer))
                    .for_each(|open| open.text.values += 1),
                b'{' | b'[' => {
                    let open = self.item.as_mut().unwrap_or(&mut self.outer);
                    open.depth += 1;
                    open.text.values += if byte == b'{' { MAPPING_VALUES } else { 1 };
                    if open.depth > NESTING {
                        return Err(Limit::Nesting);
                    }
                    if byte == b'[' && !self.is_list && self.outer.depth <= 2 {
                        self.copy(&text[from..=at])?;
                        from = at + 1;
                        self.look_for_items();
                    }
                }
                b'}' | b']' if self.item.is_some() => {
                    let is_closed = self.closes_item(row, at);
                    if is_closed {
                        self.copy(&text[from..=at])?;
                        self.end_item(Extent::Whole, out);
                    }
                }
                b'}' | b']' => {
                    if std::mem::take(&mut self.in_items) {
                        from = at;
                    }
                    self.outer.depth = self.outer.depth.saturating_sub(1);
                    if self.outer.depth == 0 {
                        self.copy(&text[from..=at])?;
                        let rest = &text[at + 1..];
                        let rest = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
                        return Ok(Some(Row {
                            line: Line { bytes: rest, ..row.line },
                            body: rest,
                            ..row
                        }));
                    }
                }
                _ => {}
            }
            self.last = byte;
            at += 1;
        }
        self.copy(&text[from..])?;
        if row.line.ends {
            // Only KYAML continues a string on the next line, and it does so with a backslash.
            self.quote = self.quote.filter(|_| self.escaped);
            self.escaped = false;
            self.copy(b"\n")?;
        }
        Ok(None)
    }

    /// Ends an item that the line cannot be part of, and tells whether it is part of the value.
    fn line_belongs(&mut self, row: Row<'_>, out: &mut Vec<Chunk>) -> bool {
        let Some(&first) = row.body.first().filter(|first| **first != b'#') else { return true };
        if let Some(item) = &mut self.item {
            if item.continues(row.indent, first, self.last) {
                return true;
            }
            if row.indent <= self.outer.indent && (first != b'{' || row.indent < item.indent) {
                return false;
            }
            self.end_item(Extent::Unclosed, out);
        }
        self.outer.depth == 0
            || (self.in_items
                && first == b'{'
                && (row.indent > self.outer.indent || self.item_indent <= Some(row.indent)))
            || self.outer.continues(row.indent, first, self.last)
    }

    fn skip_string(&mut self, text: &[u8], at: usize, quote: u8) -> usize {
        if std::mem::take(&mut self.escaped) {
            return at + 1;
        }
        let Some(length) = memchr::memchr2(quote, b'\\', &text[at..]) else { return text.len() };
        if text[at + length] == quote {
            self.quote = None;
        } else {
            self.escaped = quote == b'"';
        }
        at + length + 1
    }

    /// After a `[`, decides whether it opens the items: it stands alone, or after the key `items`
    /// or Ansible's `resources`.
    fn look_for_items(&mut self) {
        let head = &self.outer.text.bytes;
        let mut words =
            head.rsplit(|byte| b" \t\n\"':[{,".contains(byte)).filter(|word| !word.is_empty());
        self.in_items =
            self.outer.depth == 1 || matches!(words.next(), Some(b"items" | b"resources"));
        if self.in_items {
            self.is_list = true;
            self.item_type = ItemType::in_envelope(head);
        }
    }

    fn start_item(&mut self, row: Row<'_>, first: u8) {
        let mut item = Open::new(row.line.number, row.indent);
        if !matches!(first, b'{' | b'[') {
            // The opening brace is missing. Gather the item's lines so that one error covers them.
            item.indent = self.item_indent.unwrap_or(row.indent.saturating_sub(1));
            (item.depth, item.layout) = (1, Layout::Indented);
        }
        self.item_indent = Some(item.indent);
        self.item = Some(item);
    }

    fn closes_item(&mut self, row: Row<'_>, at: usize) -> bool {
        let Some(item) = &mut self.item else { return false };
        let too_early = at == 0
            && row.line.starts
            && item.layout == Layout::Indented
            && row.indent > item.indent;
        item.depth = item.depth.saturating_sub(1).max(too_early.into());
        item.depth == 0
    }

    fn end_item(&mut self, extent: Extent, out: &mut Vec<Chunk>) {
        let place = Place::Item(self.item_type.clone());
        out.extend(self.item.take().map(|item| item.text.document(Syntax::Flow, place, extent)));
    }

    fn copy(&mut self, bytes: &[u8]) -> Result<(), Limit> {
        match &mut self.item {
            Some(item) => item.text.push(bytes),
            None if self.in_items => Ok(()),
            None => self.outer.text.push(bytes),
        }
    }

    pub(super) fn finish(mut self, out: &mut Vec<Chunk>) {
        if !self.is_list {
            let extent = if self.outer.depth == 0 { Extent::Whole } else { Extent::Unclosed };
            return out.push(self.outer.text.document(Syntax::Flow, Place::Alone, extent));
        }
        let is_cut = self.in_items && self.item.is_none();
        self.end_item(Extent::EndOfCutList { only_item: false }, out);
        out.push(self.outer.text.list_end(self.item_indent.is_none() && !is_cut, is_cut));
    }
}
