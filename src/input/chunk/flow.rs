//! Frames JSON and KYAML by their brackets. Where brackets were lost, indentation sets it right.

use super::{Buffer, Chunk, ChunkKind, Completeness, ListEnd, Place, Syntax};
use crate::input::journal::is_structured;
use crate::input::keys::Type;
use crate::input::limits::{Limit, NESTING};
use crate::input::lines::{Line, deeper, leading_spaces};
use crate::input::wrap::may_be_full;
use crate::pattern::pattern;
use crate::yaml::MAPPING_VALUES;

const OPENED: &[u8] = b"{\n";
const CLOSED: &[u8] = b"}";
/// A larger item is scanned line by line.
const LONGEST_RUN: usize = 256 << 10;

/// Whether a value in brackets starts here, and not a prompt such as `[root@host]#` or a log line.
pub(super) fn opens(body: &[u8]) -> bool {
    pattern!(r"^(?:\{|\[\s*(?:[{\[\]]|$))").fits(body) && !is_structured(body)
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// The opening bracket's line has not been followed by another.
    #[default]
    Undecided,
    /// The bracket ended its line and the next was indented, so indentation shows where it ends.
    Indented,
    Free,
}

/// A value whose closing bracket has not come yet.
#[derive(Default)]
struct Open {
    text: Buffer,
    depth: usize,
    indent: usize,
    layout: Layout,
}

impl Open {
    fn new(line: Line<'_>) -> Self {
        Self { text: Buffer::at(line.number), indent: line.indent, ..Self::default() }
    }

    fn open_bracket(&mut self, bracket: u8) -> Result<(), Limit> {
        if self.depth == NESTING {
            return Err(Limit::Nesting);
        }
        self.depth += 1;
        self.text.values += if bracket == b'{' { MAPPING_VALUES } else { 1 };
        Ok(())
    }

    /// Takes the closing bracket at offset `at` of a line, and returns true if it ends this item.
    /// One that starts a line which is indented inside the item cannot, even if brackets were lost.
    fn close_bracket(&mut self, line: Line<'_>, at: usize) -> bool {
        let is_inside = self.layout == Layout::Indented && line.indent > self.indent;
        let least_depth = usize::from(at == 0 && line.starts && is_inside);
        self.depth = self.depth.saturating_sub(1).max(least_depth);
        self.depth == 0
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
#[derive(Default)]
pub(super) struct Flow {
    /// The value's text, without any items.
    outer: Open,
    item: Option<Open>,
    /// The indentation of the last item.
    item_indent: Option<usize>,
    item_type: Option<Type>,
    is_list: bool,
    in_items: bool,
    quote: Option<u8>,
    escaped: bool,
    /// The last byte that was not a space or inside a string.
    last: u8,
    /// The length of the last line.
    last_length: usize,
    /// Where the lines of an item are gathered, so that its own text grows only once.
    inside: Vec<u8>,
}

impl Flow {
    pub(super) fn new(line: Line<'_>) -> Self {
        Self { outer: Open::new(line), last: b'[', ..Self::default() }
    }

    /// Takes the inside of an item that has just begun, if its braces have lines of their own.
    /// Its indentation, a third of a JSON dump, is left out. Its parser minds the nesting.
    /// Returns the number of lines, or `None` if that depends on lines that have yet to come.
    pub(super) fn take_item(&mut self, ahead: &mut &[u8]) -> Option<u32> {
        let Some(item) = self.item.as_mut().filter(|it| it.text.bytes == OPENED) else {
            return Some(0);
        };
        let near = ahead.get(..LONGEST_RUN).unwrap_or(ahead);
        self.inside.clear();
        let (run, count) = deeper(near, item.indent, |line| self.inside.extend_from_slice(line));
        let next = &ahead[run.len()..];
        if count == 0 || leading_spaces(next) != item.indent || next.get(item.indent) != Some(&b'}')
        {
            return (!next.is_empty()).then_some(0);
        }
        item.text.bytes.reserve_exact(self.inside.len() + CLOSED.len());
        item.text.bytes.extend_from_slice(&self.inside);
        (*ahead, item.layout) = (next, Layout::Indented);
        Some(count)
    }

    /// True if the line is in a place where only the rest of a line that a terminal has broken can
    /// be.
    fn may_be_rest(&self, line: Line<'_>) -> bool {
        if !line.starts
            || line.indent >= 2
            || line.bytes.is_empty()
            || line.body.starts_with(b"```")
        {
            return false;
        }
        let open = self.item.as_ref().unwrap_or(&self.outer);
        if open.layout != Layout::Indented
            || !may_be_full(self.last_length)
            || self.is_between_items()
        {
            return false;
        }
        let is_bracket = matches!(line.body, [] | [b'}' | b']' | b'{'] | [b'}' | b']', b',']);
        !is_bracket || line.indent != open.indent
    }

    fn is_between_items(&self) -> bool {
        self.in_items && self.item.is_none()
    }

    /// The item that is open, or else the top-level value.
    fn innermost(&mut self) -> &mut Open {
        self.item.as_mut().unwrap_or(&mut self.outer)
    }

    /// Takes the line. If the value ends in or before it, returns what is left.
    pub(super) fn push<'a>(
        &mut self,
        line: Line<'a>,
        out: &mut Vec<Chunk>,
    ) -> Result<Option<Line<'a>>, Limit> {
        let is_rest = self.may_be_rest(line);
        self.last_length = line.bytes.len();
        if is_rest {
            self.copy(&[line.bytes, b"\n"].concat())?;
            return Ok(None);
        }
        if line.starts && self.quote.is_none() && !self.line_belongs(line, out) {
            return Ok(Some(line));
        }
        if let Some(rest) = self.scan(line, out)? {
            let body = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
            return Ok(Some(Line { bytes: body, body, ..line }));
        }
        if line.ends {
            // Only KYAML continues a string on the next line, and it does so with a backslash.
            if !std::mem::take(&mut self.escaped) {
                self.quote = None;
            }
            self.copy(b"\n")?;
        }
        Ok(None)
    }

    /// Follows the brackets and the strings of a line, and copies its text to where it belongs. If
    /// the top-level value ends in the line, returns what comes after that.
    fn scan<'a>(
        &mut self,
        line: Line<'a>,
        out: &mut Vec<Chunk>,
    ) -> Result<Option<&'a [u8]>, Limit> {
        let text = line.body;
        let (mut next, mut copied) = (0, 0);
        while let Some(&byte) = text.get(next) {
            if let Some(quote) = self.quote {
                next += self.skip_string(&text[next..], quote);
                continue;
            }
            let at = next;
            next += 1;
            if self.is_between_items() && !b" \t,]}#".contains(&byte) {
                self.start_item(line, byte);
                copied = at;
            }
            match byte {
                b' ' | b'\t' => continue,
                b'#' if at == 0 || text[at - 1] == b' ' => break,
                b'"' => self.quote = Some(byte),
                b'\'' if b"{[,:".contains(&self.last) => self.quote = Some(byte),
                b',' if !self.is_between_items() => self.innermost().text.values += 1,
                b'{' | b'[' => {
                    self.innermost().open_bracket(byte)?;
                    if byte == b'[' && !self.is_list && self.outer.depth <= 2 {
                        self.copy(&text[copied..next])?;
                        copied = next;
                        self.look_for_items();
                    }
                }
                b'}' | b']' if let Some(item) = &mut self.item => {
                    let has_ended = item.close_bracket(line, at);
                    if has_ended {
                        self.copy(&text[copied..next])?;
                        self.end_item(Completeness::Whole, out);
                    }
                }
                b'}' | b']' => {
                    self.outer.depth = self.outer.depth.saturating_sub(1);
                    if std::mem::take(&mut self.in_items) {
                        copied = at;
                    }
                    if self.outer.depth == 0 {
                        self.copy(&text[copied..next])?;
                        return Ok(Some(&text[next..]));
                    }
                }
                _ => {}
            }
            self.last = byte;
        }
        self.copy(&text[copied..])?;
        Ok(None)
    }

    /// Ends an item that the line cannot be part of, and tells whether it is part of the value.
    fn line_belongs(&mut self, Line { body, indent, .. }: Line<'_>, out: &mut Vec<Chunk>) -> bool {
        let Some(&first) = body.first().filter(|first| **first != b'#') else { return true };
        if let Some(item) = &mut self.item {
            if item.continues(indent, first, self.last) {
                return true;
            } else if indent <= self.outer.indent && (first != b'{' || indent < item.indent) {
                return false;
            }
            self.end_item(Completeness::Unclosed, out);
        }
        let is_deep = indent > self.outer.indent || self.item_indent <= Some(indent);
        let starts_item = self.in_items && first == b'{' && is_deep;
        self.outer.depth == 0 || starts_item || self.outer.continues(indent, first, self.last)
    }

    /// How much of `text` to pass over, inside a string.
    fn skip_string(&mut self, text: &[u8], quote: u8) -> usize {
        if std::mem::take(&mut self.escaped) {
            return 1;
        }
        let Some(at) = memchr::memchr2(quote, b'\\', text) else { return text.len() };
        if text[at] == quote {
            self.quote = None;
        }
        self.escaped = self.quote == Some(b'"');
        at + 1
    }

    /// After a `[`, decides whether it opens the items: it stands alone, or after the key `items`
    /// or Ansible's `resources`.
    fn look_for_items(&mut self) {
        let head = &self.outer.text.bytes;
        let key = head.rsplit(|byte| b" \t\n\"':[{,".contains(byte)).find(|word| !word.is_empty());
        if self.outer.depth == 1 || matches!(key, Some(b"items" | b"resources")) {
            (self.is_list, self.in_items, self.item_type) = (true, true, Type::of_items(head));
        }
    }

    fn start_item(&mut self, line: Line<'_>, first: u8) {
        let item = self.item.insert(Open::new(line));
        if !matches!(first, b'{' | b'[') {
            // The opening brace is missing. Gather the item's lines so that one error covers them.
            item.indent = self.item_indent.unwrap_or(line.indent.saturating_sub(1));
            (item.depth, item.layout) = (1, Layout::Indented);
        }
        self.item_indent = Some(item.indent);
    }

    fn end_item(&mut self, completeness: Completeness, out: &mut Vec<Chunk>) {
        let place = Place::Item(self.item_type.clone());
        out.extend(
            self.item.take().map(|item| item.text.document(Syntax::Flow, place, completeness)),
        );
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
            let completeness =
                if self.outer.depth == 0 { Completeness::Whole } else { Completeness::Unclosed };
            return out.push(self.outer.text.document(Syntax::Flow, Place::Alone, completeness));
        }
        let end = match self.item_indent {
            _ if self.is_between_items() => ListEnd::Cut,
            Some(_) => ListEnd::AfterItems,
            None => ListEnd::Empty,
        };
        self.end_item(Completeness::EndOfCutList { only_item: false }, out);
        out.push(self.outer.text.chunk(ChunkKind::ListEnd(end)));
    }
}
