//! The lines of a text, and their measures.

/// A line without its end, or a part of one that is too long for the buffer.
#[derive(Debug, Clone, Copy, Default)]
pub struct Line<'a> {
    pub bytes: &'a [u8],
    pub number: u32,
    pub starts: bool,
    pub ends: bool,
    /// A tab counts as eight, which keeps the order of depths whatever it stands for.
    pub indent: usize,
    /// What follows the indentation.
    pub body: &'a [u8],
}

impl Line<'_> {
    /// The same line, with `bytes` as its text.
    #[inline]
    pub fn with(self, bytes: &[u8]) -> Line<'_> {
        let mut indent = if self.starts { leading_spaces(bytes) } else { 0 };
        let mut body = &bytes[indent..];
        while let (true, [first @ (b' ' | b'\t'), rest @ ..]) = (self.starts, body) {
            (indent, body) = (indent + if *first == b' ' { 1 } else { 8 }, rest);
        }
        Line { bytes, indent, body, ..self }
    }
}

/// The whole lines at the start of `block` that are indented by more than `indent` and by at least
/// two spaces, and their number. Each goes to `each` without its indentation. Nearly every line of
/// a dump lies inside an object, and is taken in such a run.
#[inline]
pub fn deeper(block: &[u8], indent: usize, mut each: impl FnMut(&[u8])) -> (&[u8], u32) {
    let (mut start, mut count) = (0, 0);
    for end in memchr::memchr_iter(b'\n', block) {
        let spaces = leading_spaces(&block[start..]);
        if spaces <= indent.max(1) {
            break;
        }
        each(&block[start + spaces..=end]);
        (start, count) = (end + 1, count + 1);
    }
    (&block[..start], count)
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

/// The last line that is not blank.
pub fn last_line(text: &[u8]) -> &[u8] {
    text.trim_ascii_end().rsplit(|byte| *byte == b'\n').next().unwrap_or_default()
}

pub fn lines_before(text: &[u8], offset: usize) -> u32 {
    let count = memchr::memchr_iter(b'\n', text.get(..offset).unwrap_or(text)).count();
    count.try_into().unwrap_or(u32::MAX)
}

/// Makes text that both parsers accept, and gives the offset of the first byte that was not UTF-8.
/// Such bytes, and control characters, become U+FFFD.
pub fn to_text(bytes: Vec<u8>) -> (String, Option<usize>) {
    let unusual = |byte: &u8| byte.wrapping_sub(b' ') >= 0x5f && *byte != b'\n';
    // A fold has no early exit, so the compiler can vectorise it.
    let is_plain = bytes.iter().fold(0, |found, byte| found | u8::from(unusual(byte))) == 0;
    let (bytes, stray) = match String::from_utf8(bytes) {
        Ok(text) if is_plain => return (text, None),
        Ok(text) => (text.into_bytes(), None),
        Err(error) => (error.as_bytes().into(), Some(error.utf8_error().valid_up_to())),
    };
    let rejected = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    (String::from_utf8_lossy(&bytes).replace(rejected, "\u{fffd}"), stray)
}
