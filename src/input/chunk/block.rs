//! Frames YAML by its indentation.

use super::{Buffer, Chunk, Extent, ItemType, Place, Row, Syntax, text};
use crate::input::error::Limit;
use crate::input::lines::{Ahead, NARROWEST, width};

/// Keys with which an object, a list, a watch event or a status fragment can begin.
const FIRST_KEYS: &str = "api_version api_found changed apiVersion kind metadata spec status items \
    object type data stringData binaryData immutable action count deprecatedCount \
    deprecatedFirstTimestamp eventTime firstTimestamp involvedObject lastTimestamp message note \
    reason regarding reportingComponent source address actualReplicas conditions \
    containerStatuses initContainerStatuses observedGeneration lastTransitionTime lastUpdateTime \
    lastProbeTime latestCreatedRevisionName containerID lastState state components modelStatus";
/// More keys than any Kubernetes object has at its top.
const MOST_KEYS: usize = 64;
/// More stray lines than this are text after the document, not damage inside it.
const MOST_STRAYS: usize = 8;

/// The key that a line starts with and what follows it, if the key is one that Kubernetes might
/// use.
pub fn key_of(body: &[u8]) -> Option<(&[u8], &[u8])> {
    let is_quote = |byte: &&u8| matches!(byte, b'"' | b'\'');
    let quotes = body.iter().take(1).filter(is_quote).count();
    let name = &body[quotes..];
    let (key, rest) = name.split_at(
        name.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count(),
    );
    let value = rest.get(quotes..)?.trim_ascii_start().strip_prefix(b":")?;
    let is_key = key.first()?.is_ascii_lowercase() && matches!(value, [] | [b' ' | b'\t', ..]);
    is_key.then(|| (key, value.trim_ascii()))
}

fn has_first_key(body: &[u8]) -> bool {
    key_of(body).is_some_and(|(key, _)| FIRST_KEYS.split(' ').any(|it| it.as_bytes() == key))
}

fn is_dash(body: &[u8]) -> bool {
    matches!(body, [b'-'] | [b'-', b' ', ..])
}

/// Whether a value starts on the next line.
fn is_open(value: &[u8]) -> bool {
    matches!(value, [] | [b'#', ..])
}

/// Whether the line stands for text that someone left out.
pub fn is_elision(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    ["...", "[...]", "(...)", "<...>", "…", "[…]", "....", "<snip>"]
        .iter()
        .any(|mark| line == mark.as_bytes())
}

/// Lines that end a document whatever follows them.
fn is_separator(body: &[u8]) -> bool {
    const STARTS: [&str; 8] = ["---", "```", "~~~", "$ ", ">>> ", "==== ", "{", "</"];
    STARTS.iter().any(|start| body.starts_with(start.as_bytes())) || body == b"["
}

/// One YAML document, or a bare sequence of objects.
#[derive(Debug)]
pub(super) struct Block {
    indent: usize,
    keys: Vec<Box<[u8]>>,
    last_value_is_open: bool,
    /// The document's text, without any items.
    own: Buffer,
    list: Option<List>,
    /// Lines that are not YAML. The next line shows whether they lie inside the document or after
    /// it.
    strays: Buffer,
    /// The width of the widest line.
    widest: usize,
    /// The first line and the length of the text that has been measured.
    measured: (u32, usize),
}

#[derive(Debug, Default)]
struct List {
    /// False once a key has ended the items.
    open: bool,
    dash_indent: Option<usize>,
    item: Option<Buffer>,
    count: usize,
    item_type: Option<std::sync::Arc<ItemType>>,
}

impl List {
    fn end_item(&mut self, extent: Extent, out: &mut Vec<Chunk>) {
        let place = Place::Item(self.item_type.clone());
        out.extend(self.item.take().map(|item| item.document(Syntax::Block, place, extent)));
    }

    fn push(&mut self, row: Row<'_>, out: &mut Vec<Chunk>) -> Result<(), Limit> {
        let starts_item =
            is_dash(row.body) && self.dash_indent.is_none_or(|dash| row.indent <= dash);
        if starts_item {
            self.dash_indent = Some(row.indent);
            self.end_item(Extent::Whole, out);
        }
        if self.item.is_none() {
            self.count += 1;
            self.dash_indent.get_or_insert(row.indent.saturating_sub(2));
        }
        let item = self.item.get_or_insert_with(|| Buffer::at(row.line.number));
        item.push_line(row.line.bytes)?;
        // Without its dash the item is a mapping that happens to be indented. The indentation does
        // not locate the dash in a row that is the rest of a line, after a JSON value.
        let dash = row.line.bytes.len().saturating_sub(row.body.len());
        if let Some(dash) = item.bytes.get_mut(dash).filter(|_| starts_item) {
            *dash = b' ';
        }
        Ok(())
    }
}

impl Block {
    /// Starts a document if one can start with this line.
    pub(super) fn open(row: Row<'_>) -> Option<Self> {
        let list = if is_dash(row.body) {
            let inner = row.body[1..].trim_ascii_start();
            (inner.is_empty() || inner.starts_with(b"{") || key_of(inner).is_some())
                .then_some(())?;
            Some(List { open: true, ..List::default() })
        } else {
            // A quoted key on an indented line is more likely JSON whose start is missing.
            let is_json = row.indent > 0 && row.body.starts_with(b"\"");
            (has_first_key(row.body) && !is_json).then_some(())?;
            None
        };
        Some(Self {
            indent: row.indent,
            keys: Vec::new(),
            last_value_is_open: list.is_some(),
            own: Buffer::at(row.line.number),
            list,
            strays: Buffer::default(),
            widest: 0,
            measured: (0, 0),
        })
    }

    /// Takes the lines ahead that go on with the open item.
    pub(super) fn take_item(&mut self, ahead: &mut Ahead<'_>) -> Result<(), Limit> {
        let Some(List { item: Some(item), dash_indent: Some(dash), .. }) = &mut self.list else {
            return Ok(());
        };
        if self.strays.values == 0 {
            item.push(ahead.take_deeper(self.indent.max(*dash), |_, _| {}))?;
            item.values += ahead.lines_taken as usize;
        }
        Ok(())
    }

    /// Whether it is a List that has had its last line, for which a pipe may not send a successor.
    pub(super) fn is_complete(&self) -> bool {
        let is_last =
            |line: &[u8]| line.starts_with(b"  resourceVersion:") || line == b"metadata: {}";
        self.list.as_ref().is_some_and(|list| !list.open)
            && self.has(b"kind")
            && self
                .own
                .bytes
                .trim_ascii_end()
                .rsplit(|byte| *byte == b'\n')
                .next()
                .is_some_and(is_last)
    }

    /// Whether the line may be the rest of the last one, which was as wide as any so far.
    fn may_be_rest(&mut self, row: Row<'_>) -> bool {
        let is_marker = ["---", "```", "$ "].iter().any(|it| row.body.starts_with(it.as_bytes()));
        if row.indent > self.indent
            || self.strays.values > 0
            || is_marker
            || has_first_key(row.body)
            || row.body.starts_with(b"- ")
        {
            return false;
        }
        let (start, measured) = (self.current().line, self.measured);
        let from = if measured.0 == start { measured.1 } else { 0 };
        let text = &self.current().bytes;
        let widths =
            text[from..].split_inclusive(|byte| *byte == b'\n').map(|line| width(line) - 1);
        let (last, widest) = widths.fold((0, 0), |(_, widest), each| (each, widest.max(each)));
        (self.measured, self.widest) = ((start, text.len()), self.widest.max(widest));
        last >= NARROWEST && last == self.widest
    }

    /// Takes the line, or returns false if the document has ended before it.
    pub(super) fn push(&mut self, row: Row<'_>, out: &mut Vec<Chunk>) -> Result<bool, Limit> {
        if matches!(row.body, [] | [b'#', ..]) {
            return self.push_filler(row).map(|()| true);
        }
        if self.may_be_rest(row) {
            return self.current().push_line(row.line.bytes).map(|()| true);
        }
        let at_top = row.indent == self.indent;
        if row.indent > self.indent || (at_top && is_dash(row.body) && self.last_value_is_open) {
            if self.strays.values > 0 {
                // After prose, something that can start a document does so.
                if self.strays.bytes.ends_with(b"\n\n") && Self::open(row).is_some() {
                    return Ok(false);
                }
                self.admit_strays()?;
            }
            match self.list.as_mut().filter(|list| list.open) {
                Some(list) => list.push(row, out)?,
                None => self.own.push_line(row.line.bytes)?,
            }
            return Ok(true);
        }
        if let Some((key, value)) = key_of(row.body).filter(|_| at_top) {
            return self.push_key(row, key, value, out);
        }
        let opens_text = row.indent == 0 && text::opens(row);
        if is_separator(row.body)
            || opens_text
            || Self::open(row).is_some()
            || self.strays.values >= MOST_STRAYS
        {
            return Ok(false);
        }
        if self.strays.values == 0 {
            self.strays.line = row.line.number;
        }
        self.strays.push_line(row.line.bytes).map(|()| true)
    }

    /// Takes a blank line or a comment.
    fn push_filler(&mut self, row: Row<'_>) -> Result<(), Limit> {
        if self.strays.values > 0 {
            return self.strays.push(b"\n");
        }
        self.current().push_line(row.line.bytes)
    }

    fn push_key(
        &mut self,
        row: Row<'_>,
        key: &[u8],
        value: &[u8],
        out: &mut Vec<Chunk>,
    ) -> Result<bool, Limit> {
        let is_bare_list = self.list.is_some() && self.keys.is_empty();
        let after_text = self
            .strays
            .bytes
            .split(|byte| *byte == b'\n')
            .any(|line| !line.is_empty() && !is_elision(line));
        if is_bare_list || after_text || self.has(key) || self.keys.len() == MOST_KEYS {
            return Ok(false);
        }
        self.admit_strays()?;
        self.keys.push(key.into());
        self.last_value_is_open = is_open(value);
        if let Some(list) = &mut self.list {
            list.open = false;
            list.end_item(Extent::Whole, out);
        } else if is_open(value)
            && (key == b"items" || (key == b"resources" && self.has(b"changed")))
        {
            let item_type = ItemType::in_envelope(&self.own.bytes);
            self.list = Some(List { open: true, item_type, ..List::default() });
        }
        self.own.push_line(row.line.bytes).map(|()| true)
    }

    fn has(&self, key: &[u8]) -> bool {
        self.keys.iter().any(|known| **known == *key)
    }

    fn current(&mut self) -> &mut Buffer {
        self.list.as_mut().and_then(|list| list.item.as_mut()).unwrap_or(&mut self.own)
    }

    /// Puts the stray lines where they stood, so that the parser reports them with their line.
    fn admit_strays(&mut self) -> Result<(), Limit> {
        let strays = std::mem::take(&mut self.strays);
        self.current().push(&strays.bytes)
    }

    /// Returns the lines after the document's end.
    pub(super) fn finish(self, out: &mut Vec<Chunk>) -> Buffer {
        // kubectl writes a list's `kind` after its items, so a list without one was cut short.
        let is_cut = self.has(b"apiVersion") && !self.has(b"kind");
        match self.list {
            None => out.push(self.own.document(Syntax::Block, Place::Alone, Extent::Whole)),
            Some(mut list) => {
                let (is_cut, has_item) = (is_cut && list.open, list.item.is_some());
                let cut = Extent::EndOfCutList { only_item: list.count == 1 };
                list.end_item(if is_cut { cut } else { Extent::Whole }, out);
                out.push(self.own.list_end(list.count == 0 && !is_cut, is_cut && !has_item));
            }
        }
        self.strays
    }
}
