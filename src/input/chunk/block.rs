//! Frames YAML by its indentation.

use super::text::TextChunk;
use super::{Buffer, Chunk, ChunkKind, Completeness, ListEnd, Place, Syntax};
use crate::input::keys::Type;
use crate::input::limits::Limit;
use crate::input::lines::{Line, deeper, last_line};
use crate::input::wrap::Widths;
use crate::pattern::pattern;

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

/// The key that a line starts with and what follows it, if Kubernetes might use that key.
fn key_of(body: &[u8]) -> Option<(&str, &str)> {
    let key = pattern!(r#"^["']?([a-z]\w*)["']?\s*:(?:[ \t]\s*|$)"#);
    key.split(body.utf8_chunks().next()?.valid()).map(|([key], value)| (key, value))
}

fn has_first_key(body: &[u8]) -> bool {
    key_of(body).is_some_and(|(key, _)| FIRST_KEYS.split(' ').any(|it| it == key))
}

fn is_dash(body: &[u8]) -> bool {
    matches!(body, [b'-'] | [b'-', b' ', ..])
}

/// Whether the line stands for text that someone left out.
pub fn is_elision(line: &[u8]) -> bool {
    pattern!(r"^\s*(?:\.{3,4}|\[\.{3}\]|\(\.{3}\)|<\.{3}>|…|\[…\]|<snip>)\s*$").fits(line)
}

/// One YAML document, or a bare sequence of objects.
#[derive(Default)]
pub(super) struct Block {
    indent: usize,
    keys: Vec<String>,
    /// Whether the value of the last key starts on the next line.
    is_value_open: bool,
    /// The document's text, without any items.
    own: Buffer,
    list: Option<List>,
    /// Lines that are not YAML. The next shows whether they lie inside the document or after it.
    strays: Buffer,
    widths: Widths,
    /// The first line and the length of the text whose widths have been measured.
    measured: (u32, usize),
}

#[derive(Default)]
struct List {
    /// True once a later key has ended the `items`.
    is_closed: bool,
    dash_indent: Option<usize>,
    item: Option<Buffer>,
    count: usize,
    item_type: Option<Type>,
}

impl List {
    fn end_item(&mut self, completeness: Completeness, out: &mut Vec<Chunk>) {
        let place = Place::Item(self.item_type.clone());
        out.extend(self.item.take().map(|item| item.document(Syntax::Block, place, completeness)));
    }

    fn push(&mut self, line: Line<'_>, out: &mut Vec<Chunk>) -> Result<(), Limit> {
        let starts_item = is_dash(line.body) && self.dash_indent.is_none_or(|it| line.indent <= it);
        if starts_item {
            self.dash_indent = Some(line.indent);
            self.end_item(Completeness::Whole, out);
        }
        self.count += usize::from(self.item.is_none());
        self.dash_indent.get_or_insert(line.indent.saturating_sub(2));
        let item = self.item.get_or_insert_with(|| Buffer::at(line.number));
        item.push_line(line)?;
        // Without its dash the item is a mapping that happens to be indented. The indentation does
        // not locate the dash in the rest of a line, after a JSON value.
        let dash = line.bytes.len().saturating_sub(line.body.len());
        if starts_item && let Some(dash) = item.bytes.get_mut(dash) {
            *dash = b' ';
        }
        Ok(())
    }
}

impl Block {
    /// Starts a document if one can start with this line.
    pub(super) fn open(line: Line<'_>) -> Option<Self> {
        let is_list = is_dash(line.body);
        let opens = match line.body.get(1..)?.trim_ascii_start() {
            inner if is_list => matches!(inner, [] | [b'{', ..]) || key_of(inner).is_some(),
            // A quoted key on an indented line is more likely JSON whose start is missing.
            _ => has_first_key(line.body) && !(line.indent > 0 && line.body.starts_with(b"\"")),
        };
        let (indent, list) = (line.indent, is_list.then(List::default));
        let own = opens.then(|| Buffer::at(line.number))?;
        Some(Self { indent, is_value_open: is_list, own, list, ..Self::default() })
    }

    /// Takes the lines ahead that go on with the open item, and returns their number.
    pub(super) fn take_item(&mut self, ahead: &mut &[u8]) -> Result<u32, Limit> {
        let (Some(List { item: Some(item), dash_indent: Some(dash), .. }), 0) =
            (&mut self.list, self.strays.values)
        else {
            return Ok(0);
        };
        let (run, count) = deeper(ahead, self.indent.max(*dash), |_| {});
        (*ahead, item.values) = (&ahead[run.len()..], item.values + count as usize);
        item.push(run).map(|()| count)
    }

    /// True if a List has had its last line. A pipe may send nothing after it, so the List must not
    /// wait for another line.
    pub(super) fn is_complete(&self) -> bool {
        self.list.as_ref().is_some_and(|list| list.is_closed)
            && self.has("kind")
            && pattern!(r"^(?:  resourceVersion:|metadata: \{\}$)").fits(last_line(&self.own.bytes))
    }

    /// True if the line may be the rest of the previous one, which a terminal has broken at its
    /// edge.
    fn may_be_rest(&mut self, line: Line<'_>) -> bool {
        let is_start =
            || pattern!(r"^(?:---|```|[$-] )").fits(line.body) || has_first_key(line.body);
        if line.indent > self.indent || self.strays.values > 0 || is_start() {
            return false;
        }
        let (mut widths, (measured_start, measured_length)) = (self.widths, self.measured);
        let Buffer { line: start, bytes, .. } = self.current();
        let new = &bytes[if measured_start == *start { measured_length } else { 0 }..];
        let lines = new.split_inclusive(|byte| *byte == b'\n');
        lines.for_each(|line| widths.measure(line.strip_suffix(b"\n").unwrap_or(line)));
        let is_full = !new.is_empty() && widths.last_is_full();
        (self.measured, self.widths) = ((*start, bytes.len()), widths);
        is_full
    }

    /// A selection that starts at the first letter of an indented block loses the indentation of
    /// its first line. A key cannot lie below one that has a value, so the second line shows that.
    fn realign(&mut self, line: Line<'_>) {
        let is_second_line = self.own.values == 1 && self.list.is_none() && self.strays.values == 0;
        if is_second_line
            && self.has("apiVersion")
            && !self.is_value_open
            && line.indent > self.indent
            && has_first_key(line.body)
        {
            let indentation = &line.bytes[..line.bytes.len() - line.body.len()];
            self.own.bytes = [indentation, self.own.bytes.trim_ascii_start()].concat();
            self.indent = line.indent;
        }
    }

    /// Takes the line, or returns false if the document has ended before it.
    pub(super) fn push(&mut self, line: Line<'_>, out: &mut Vec<Chunk>) -> Result<bool, Limit> {
        self.realign(line);
        let (is_filler, at_top) =
            (matches!(line.body, [] | [b'#', ..]), line.indent == self.indent);
        if is_filler && self.strays.values > 0 {
            self.strays.push(b"\n")?;
        } else if is_filler || self.may_be_rest(line) {
            self.current().push_line(line)?;
        } else if line.indent > self.indent || at_top && is_dash(line.body) && self.is_value_open {
            // After prose, a line that can start a document starts a new one.
            if self.strays.bytes.ends_with(b"\n\n") && Self::open(line).is_some() {
                return Ok(false);
            }
            self.admit_strays()?;
            match self.list.as_mut().filter(|list| !list.is_closed) {
                Some(list) => list.push(line, out)?,
                None => self.own.push_line(line)?,
            }
        } else if let Some((key, value)) = key_of(line.body)
            && at_top
        {
            let is_bare_list = self.list.is_some() && self.keys.is_empty();
            let mut strays = self.strays.bytes.split(|byte| *byte == b'\n');
            let after_text = strays.any(|line| !line.is_empty() && !is_elision(line));
            if is_bare_list || after_text || self.has(key) || self.keys.len() == MOST_KEYS {
                return Ok(false);
            }
            self.admit_strays()?;
            self.begin(key, value, out);
            self.own.push_line(line)?;
        } else if pattern!(r"^(?:---|```|~~~+\w*$|\$ |>>> |==== |\{|</|\[$)").fits(line.body)
            || line.indent == 0 && TextChunk::open(line, &[]).is_some()
            || Self::open(line).is_some()
            || self.strays.values >= MOST_STRAYS
        {
            return Ok(false);
        } else {
            self.strays.push_line(line)?;
        }
        Ok(true)
    }

    /// A key at the top opens the items, or ends them.
    fn begin(&mut self, key: &str, value: &str, out: &mut Vec<Chunk>) {
        self.keys.push(key.into());
        self.is_value_open = value.is_empty() || value.starts_with('#');
        if let Some(list) = &mut self.list {
            list.is_closed = true;
            list.end_item(Completeness::Whole, out);
        } else if self.is_value_open
            && (key == "items" || key == "resources" && self.has("changed"))
        {
            self.list =
                Some(List { item_type: Type::of_items(&self.own.bytes), ..List::default() });
        }
    }

    fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|known| known == key)
    }

    fn current(&mut self) -> &mut Buffer {
        self.list.as_mut().and_then(|list| list.item.as_mut()).unwrap_or(&mut self.own)
    }

    /// Puts the stray lines where they stood, so that the parser reports them with their line.
    fn admit_strays(&mut self) -> Result<(), Limit> {
        let strays = std::mem::take(&mut self.strays);
        self.current().push(&strays.bytes)
    }

    /// Ends the document, and returns the lines that came after its end.
    pub(super) fn finish(self, out: &mut Vec<Chunk>) -> Buffer {
        // kubectl writes a list's `kind` after its items, so a list without one was cut short.
        let is_cut = self.has("apiVersion") && !self.has("kind");
        let Some(mut list) = self.list else {
            out.push(self.own.document(Syntax::Block, Place::Alone, Completeness::Whole));
            return self.strays;
        };
        let (completeness, end) = match (list.count, is_cut && !list.is_closed) {
            (0, true) => (Completeness::Whole, ListEnd::Cut),
            (0, false) => (Completeness::Whole, ListEnd::Empty),
            (count, true) => {
                (Completeness::EndOfCutList { only_item: count == 1 }, ListEnd::AfterItems)
            }
            (_, false) => (Completeness::Whole, ListEnd::AfterItems),
        };
        list.end_item(completeness, out);
        out.push(self.own.chunk(ChunkKind::ListEnd(end)));
        self.strays
    }
}
