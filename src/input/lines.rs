//! Bytes to lines of UTF-8, whatever the encoding and the line ends.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

const BUFFER: usize = 256 << 10;
pub const ESCAPE: u8 = 0x1b;

/// Recognises UTF-16 by its byte order mark, or by the zero bytes in ASCII text.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset| head.iter().skip(offset).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd, most) = (zeros(0), zeros(1), head.len() / 4);
    match head {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if odd > most && even < odd / 4 + 1 => Some(UTF_16LE),
        _ if even > most && odd < even / 4 + 1 => Some(UTF_16BE),
        _ => None,
    }
}

/// Whether data that starts with `head` is not text.
pub fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    controls > head.len() / 20 + 2 && utf16(head).is_none()
}

/// Transcodes UTF-16. Anything else passes through, to be checked object by object in [`to_text`].
pub fn utf8<'a>(head: &[u8], reader: impl Read + 'a) -> Box<dyn Read + 'a> {
    match utf16(head) {
        None => Box::new(reader),
        known => {
            Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(known).build(reader))
        }
    }
}

/// A line without its end, or a part of one that is too long for the buffer.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    pub bytes: &'a [u8],
    pub number: u32,
    pub starts: bool,
    pub ends: bool,
    /// False if the line certainly holds no escape sequence.
    pub may_have_escapes: bool,
}

/// Counts the spaces at the start of `bytes`, eight at a time.
#[inline]
pub fn leading_spaces(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<8>();
    for (at, word) in words.iter().enumerate() {
        let others = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return at * 8 + others.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|byte| **byte == b' ').count()
}

/// What has been read past the current line. Nearly every line of a dump lies inside an object,
/// and a run of such lines can be taken in one step.
#[derive(Debug, Clone, Copy, Default)]
pub struct Ahead<'a> {
    /// It has no carriage return and no escape sequence.
    bytes: &'a [u8],
    taken: usize,
    pub lines_taken: u32,
    /// Whether nothing more has come so far, so that the next read may block.
    pub is_drained: bool,
}

impl<'a> Ahead<'a> {
    /// Whether the next line has `first` at this indentation.
    pub fn starts_with(&self, indent: usize, first: u8) -> bool {
        let rest = &self.bytes[self.taken..];
        leading_spaces(rest) == indent && rest.get(indent) == Some(&first)
    }

    /// Takes the whole lines that are indented by more than `indent` and by at least two spaces,
    /// and hands each to `each` with the width of its indentation.
    #[inline]
    pub fn take_deeper(&mut self, indent: usize, mut each: impl FnMut(&[u8], usize)) -> &'a [u8] {
        let rest = &self.bytes[self.taken..];
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', rest) {
            let spaces = leading_spaces(&rest[start..]);
            if spaces <= indent.max(1) {
                break;
            }
            each(&rest[start..=end], spaces);
            (start, self.lines_taken) = (end + 1, self.lines_taken + 1);
        }
        self.taken += start;
        &rest[..start]
    }
}

/// Calls `each` with every line, and with the lines after it, which it may take at once. The inner
/// result is a read error, after which the rest is lost.
pub fn for_each_line<E>(
    mut reader: impl Read,
    mut each: impl FnMut(Line<'_>, &mut Ahead<'_>) -> Result<(), E>,
) -> Result<io::Result<()>, E> {
    let mut buffer = vec![0; BUFFER];
    let (mut filled, mut number, mut starts) = (0, 1_u32, true);
    // How many carriage returns came last. Each ends a line, but before a line feed all end one.
    let mut returns = 0_u32;
    loop {
        let scanned = filled;
        let end = match reader.read(&mut buffer[filled..]) {
            Ok(0) => Some(Ok(())),
            Ok(count) => {
                filled += count;
                None
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => Some(Err(error)),
        };
        let data = &buffer[..filled];
        let is_clean = memchr::memchr2(ESCAPE, b'\r', data).is_none();
        let may_have_escapes = !is_clean && memchr::memchr(ESCAPE, data).is_some();
        let mut from = 0;
        while let Some(length) = memchr::memchr2(b'\n', b'\r', &data[from.max(scanned)..]) {
            let at = from.max(scanned) + length;
            let bytes = if is_clean { &data[at + 1..] } else { &[] };
            let is_drained = matches!(data[at + 1..], [] | [b'\n']);
            let mut ahead = Ahead { bytes, is_drained, ..Ahead::default() };
            if returns == 0 || at > from {
                let bytes = &data[from..at];
                each(Line { bytes, number, starts, ends: true, may_have_escapes }, &mut ahead)?;
                (number, starts) = (number.saturating_add(1 + ahead.lines_taken), true);
                returns = 0;
            } else if data[at] == b'\r' {
                number = number.saturating_add(1);
            } else {
                number = number.saturating_sub(returns - 1);
            }
            returns = if data[at] == b'\r' { returns.saturating_add(1) } else { 0 };
            from = at + 1 + ahead.taken;
        }
        if let Some(end) = end {
            if from < filled || !starts {
                let line =
                    Line { bytes: &data[from..], number, starts, ends: true, may_have_escapes };
                each(line, &mut Ahead::default())?;
            }
            return Ok(end);
        }
        if from == 0 && filled == BUFFER {
            // Keep an escape sequence in one part.
            let last = BUFFER - 32;
            from = memchr::memrchr(ESCAPE, &data[last..]).map_or(BUFFER, |at| last + at);
            let part = Line { bytes: &data[..from], number, starts, ends: false, may_have_escapes };
            each(part, &mut Ahead::default())?;
            (starts, returns) = (false, 0);
        }
        buffer.copy_within(from..filled, 0);
        filled -= from;
    }
}

/// Makes text that both parsers accept, and gives the offset of the first byte that was not UTF-8.
///
/// Such bytes, and control characters, become U+FFFD.
pub fn to_text(bytes: Vec<u8>) -> (String, Option<usize>) {
    let unusual = |byte: &u8| byte.wrapping_sub(b' ') >= 0x5f && *byte != b'\n';
    // A fold has no early exit, so the compiler can vectorise it.
    let is_plain = bytes.iter().fold(0, |found, byte| found | u8::from(unusual(byte))) == 0;
    let (text, stray) = match String::from_utf8(bytes) {
        Ok(text) if is_plain => return (text, None),
        Ok(text) => (text, None),
        Err(error) => (
            String::from_utf8_lossy(error.as_bytes()).into(),
            Some(error.utf8_error().valid_up_to()),
        ),
    };
    let rejected = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    (text.replace(rejected, "\u{fffd}"), stray)
}

/// How many columns a terminal gives a line.
pub fn width(line: &[u8]) -> usize {
    line.iter().filter(|byte| **byte & 0xc0 != 0x80).count()
}

/// No terminal is narrower.
pub const NARROWEST: usize = 60;

#[cfg(test)]
mod tests {
    use super::*;

    /// Delivers one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut to[..1])
        }
    }

    #[test]
    fn every_line_end_gives_the_same_lines() {
        for text in ["a\n\nb", "a\r\n\r\nb\r\n", "a\r\r\n\r\r\nb\r\r\n"] {
            let mut lines = Vec::new();
            let each = |line: Line<'_>, _: &mut Ahead<'_>| {
                lines.push((line.number, line.bytes.to_vec()));
                Ok::<(), ()>(())
            };
            for_each_line(Trickle(text.as_bytes()), each).unwrap().unwrap();
            assert_eq!(lines, [(1, b"a".to_vec()), (2, vec![]), (3, b"b".to_vec())], "{text:?}");
        }
    }

    #[test]
    fn empty_lines_count_when_carriage_returns_alone_end_them() {
        let mut numbers = Vec::new();
        let each = |line: Line<'_>, _: &mut Ahead<'_>| {
            numbers.push(line.number);
            Ok::<(), ()>(())
        };
        for_each_line(Trickle(b"a\r\rb\r\r\rc"), each).unwrap().unwrap();
        assert_eq!(numbers, [1, 3, 6]);
    }

    #[test]
    fn stray_bytes_and_controls_are_replaced() {
        assert_eq!(to_text(b"caf\xe9 \x00\t".to_vec()), ("caf\u{fffd} \u{fffd}\t".into(), Some(3)));
    }
}
