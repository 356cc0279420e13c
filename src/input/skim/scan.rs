//! Outlines block YAML. Every function returns `None` for text outside the subset.

use memchr::memchr;

use super::{Node, Shape};
use crate::input::lines::leading_spaces;

/// Deeper text goes to the full parser, which enforces the limit on nesting.
const DEEPEST: usize = 64;
/// Keys that are out of order are checked for repeats one by one. A mapping with more of them goes
/// to the full parser.
const MOST_UNSORTED: usize = 256;

/// Outlines a mapping whose text has no control characters but line feeds and tabs.
pub fn outline(text: &str) -> Option<Vec<Node<'_>>> {
    let has_other_breaks = !text.is_ascii() && text.contains(['\u{2028}', '\u{2029}', '\u{feff}']);
    if memchr(b'\t', text.as_bytes()).is_some() || has_other_breaks {
        return None;
    }
    let mut scanner =
        Scanner { text, nodes: Vec::with_capacity(text.len() / 24), indent: 0, start: 0, end: 0 };
    scanner.seek(0);
    scanner.mapping("", 0)?;
    scanner.is_done().then_some(scanner.nodes)
}

struct Scanner<'a> {
    text: &'a str,
    nodes: Vec<Node<'a>>,
    /// The column of the current line's content, which lies between `start` and `end`.
    indent: usize,
    start: usize,
    end: usize,
}

impl<'a> Scanner<'a> {
    /// Moves to the first line at or after `from` that is not blank.
    fn seek(&mut self, mut from: usize) {
        let bytes = self.text.as_bytes();
        loop {
            let rest = bytes.get(from..).unwrap_or_default();
            self.indent = leading_spaces(rest);
            self.start = (from + self.indent).min(bytes.len());
            if bytes.get(self.start) != Some(&b'\n') {
                break;
            }
            from = self.start + 1;
        }
        self.end = memchr(b'\n', &bytes[self.start..]).map_or(bytes.len(), |it| self.start + it);
    }

    fn advance(&mut self) {
        self.seek(self.end + 1);
    }

    fn is_done(&self) -> bool {
        self.start == self.text.len()
    }

    fn is_below(&self, parent: usize) -> bool {
        !self.is_done() && self.indent > parent
    }

    fn line(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.start..self.end]
    }

    fn is_item_at(&self, indent: usize) -> bool {
        self.indent == indent && self.line().starts_with(b"- ")
    }

    /// How far from `from` the line has either of two bytes. A key or a value is too short for a
    /// call of `memchr2` to pay, so this looks at eight bytes at a time.
    #[inline]
    fn next_of(&self, from: usize, wanted: [u8; 2]) -> Option<usize> {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let (bytes, mut at) = (self.text.as_bytes(), from);
        while at < self.end {
            let Some(word) = bytes[at..].first_chunk().map(|it| u64::from_le_bytes(*it)) else {
                let rest = bytes[at..self.end].iter().position(|byte| wanted.contains(byte));
                return rest.map(|length| at + length - from);
            };
            // The lowest byte that is zero gets its top bit set.
            let zeros = |word: u64| word.wrapping_sub(ONES) & !word & (ONES << 7);
            let [one, other] = wanted.map(|byte| zeros(word ^ (ONES * u64::from(byte))));
            if one | other != 0 {
                at += (one | other).trailing_zeros() as usize / 8;
                return (at < self.end).then_some(at - from);
            }
            at += 8;
        }
        None
    }

    /// The length of the key that the line starts with.
    fn key_length(&self) -> Option<usize> {
        let line = self.line();
        let first = *line.first()?;
        if !(first.is_ascii_alphanumeric() || line.starts_with(b".:")) {
            return None;
        }
        let mut at = 0;
        loop {
            at += self.next_of(self.start + at, *b": ")?;
            match &line[at..] {
                [b':'] | [b':', b' ', ..] => return (at < 1000).then_some(at),
                [b':', ..] => at += 1,
                _ => return None,
            }
        }
    }

    fn open(&mut self, key: &'a str, shape: Shape, raw: &'a str) -> usize {
        self.nodes.push(Node { key, shape, raw, descendants: 0 });
        self.nodes.len() - 1
    }

    fn close(&mut self, index: usize) {
        self.nodes[index].descendants = self.nodes.len() - index - 1;
    }

    fn mapping(&mut self, key: &'a str, depth: usize) -> Option<()> {
        let (indent, index) = (self.indent, self.open(key, Shape::Mapping, ""));
        let (mut greatest, mut count) = ("", 0);
        loop {
            if depth >= DEEPEST {
                return None;
            }
            let length = self.key_length()?;
            let key = self.text.get(self.start..self.start + length)?;
            count += 1;
            if key.bytes().gt(greatest.bytes()) {
                greatest = key;
            } else if count > MOST_UNSORTED
                || super::de::children(&self.nodes[index + 1..]).any(|child| child[0].key == key)
            {
                return None;
            }
            self.start += length + 1;
            self.value(key, indent, depth)?;
            if self.is_done() || self.indent != indent {
                self.close(index);
                return (!self.is_below(indent)).then_some(());
            }
        }
    }

    fn value(&mut self, key: &'a str, parent: usize, depth: usize) -> Option<()> {
        self.start += self.line().iter().take_while(|byte| **byte == b' ').count();
        if self.start < self.end {
            return self.scalar(key, parent);
        }
        self.advance();
        if self.indent >= parent && self.is_item_at(self.indent) {
            self.sequence(key, depth + 1)
        } else if self.is_below(parent) {
            self.mapping(key, depth + 1)
        } else {
            self.open(key, Shape::Plain, "");
            Some(())
        }
    }

    fn sequence(&mut self, key: &'a str, depth: usize) -> Option<()> {
        let (indent, index) = (self.indent, self.open(key, Shape::Sequence, ""));
        while self.is_item_at(indent) {
            (self.start, self.indent) = (self.start + 2, indent + 2);
            match self.key_length() {
                Some(_) => self.mapping("", depth + 1)?,
                None => self.scalar("", indent)?,
            }
        }
        self.close(index);
        (!self.is_below(indent)).then_some(())
    }

    /// Takes the value that starts at `start`, and moves to the line after it.
    fn scalar(&mut self, key: &'a str, parent: usize) -> Option<()> {
        let from = self.start;
        let (shape, to) = match self.line() {
            b"{}" => (Shape::Mapping, self.end),
            b"[]" => (Shape::Sequence, self.end),
            b"|" | b"|-" => return self.literal(key, parent),
            [b'"', ..] => (Shape::DoubleQuoted, self.quoted(b'"', parent)?),
            [b'\'', ..] => (Shape::SingleQuoted, self.quoted(b'\'', parent)?),
            [b'-', second, ..] if *second != b' ' => return self.plain(key, parent),
            [first, ..] if !b"-?:,[]{}#&*!|>%@` ".contains(first) => {
                return self.plain(key, parent);
            }
            _ => return None,
        };
        self.open(key, shape, self.text.get(from..to)?);
        self.seek(to + 1);
        Some(())
    }

    fn plain(&mut self, key: &'a str, parent: usize) -> Option<()> {
        let (from, mut shape) = (self.start, Shape::Plain);
        loop {
            let line = self.line();
            let is_syntax = |at: usize| match line[at] {
                b':' => matches!(line.get(at + 1), None | Some(b' ')),
                _ => at == 0 || line[at - 1] == b' ',
            };
            let mut next = 0;
            while let Some(length) = self.next_of(self.start + next, *b":#") {
                (!is_syntax(next + length)).then_some(())?;
                next += length + 1;
            }
            let to = self.start + line.trim_ascii_end().len();
            self.advance();
            if !self.is_below(parent) {
                self.open(key, shape, self.text.get(from..to)?);
                return Some(());
            }
            shape = Shape::Folded;
        }
    }

    /// The end of the quoted scalar at `start`, which must also be the end of a line.
    fn quoted(&self, quote: u8, parent: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut at = self.start + 1;
        loop {
            at += memchr::memchr3(quote, b'\\', b'\n', bytes.get(at..)?)?;
            match (bytes[at], bytes.get(at + 1)) {
                (b'\n', _) => {
                    let indent = leading_spaces(&bytes[at + 1..]);
                    (indent > parent || bytes.get(at + 1 + indent) == Some(&b'\n')).then_some(())?;
                    at += 1;
                }
                (b'\\', Some(b'\n')) => at += 1,
                (b'\\', _) if quote == b'\'' => at += 1,
                (b'\\', Some(next)) if b"\\\"ntr e".contains(next) => at += 2,
                (b'\'', Some(b'\'')) => at += 2,
                (last, None | Some(b'\n')) if last == quote => return Some(at + 1),
                _ => return None,
            }
        }
    }

    fn literal(&mut self, key: &'a str, parent: usize) -> Option<()> {
        let (from, first_line) = (self.start, self.end + 1);
        self.advance();
        let indent = self.indent;
        // An empty scalar, or blank lines before the text, have rules of their own.
        (self.is_below(parent) && self.start == first_line + indent).then_some(())?;
        while !self.is_done() && self.indent >= indent {
            self.advance();
        }
        let to = if self.is_done() { self.text.len() } else { self.start - self.indent };
        self.open(key, Shape::Literal, self.text.get(from..to)?);
        (!self.is_below(parent)).then_some(())
    }
}
