//! Bytes to blocks of whole lines in UTF-8, whatever the encoding, the line ends and the colours.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::pattern::pattern;

const BUFFER: usize = 256 << 10;
const ESCAPE: u8 = 0x1b;

/// UTF-16 shows by the zero bytes in its ASCII text, also without a byte order mark.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset| head.iter().skip(offset).step_by(2).filter(|byte| **byte == 0).count();
    let is_at = |offset| zeros(offset) > head.len() / 4 && zeros(1 - offset) <= zeros(offset) / 4;
    is_at(1).then_some(UTF_16LE).or(is_at(0).then_some(UTF_16BE))
}

/// Whether data that starts with `head` is not text.
pub fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    controls > head.len() / 20 + 2 && utf16(head).is_none() && Encoding::for_bom(head).is_none()
}

/// Transcodes UTF-16. Anything else passes through, to be checked chunk by chunk.
pub fn utf8<R: Read>(head: &[u8], reader: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().encoding(utf16(head)).utf8_passthru(true).build(reader)
}

pub struct Blocks<R> {
    reader: R,
    buffer: Vec<u8>,
    /// What the buffer holds after the last block.
    rest: std::ops::Range<usize>,
    plain: Vec<u8>,
    /// How the text ended, once it has.
    pub end: Option<io::Result<()>>,
}

impl<R: Read> Blocks<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, buffer: vec![0; BUFFER], rest: 0..0, plain: Vec::new(), end: None }
    }

    /// The lines that one more read completes, or a part of one that is too long for the buffer.
    pub fn read(&mut self) -> &[u8] {
        self.buffer.copy_within(self.rest.clone(), 0);
        let mut filled = self.rest.len();
        match self.reader.read(&mut self.buffer[filled..]) {
            Ok(count @ 1..) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            end => self.end = Some(end.map(drop)),
        }
        // The end of the text ends its last line.
        if self.end.is_some() && filled > 0 {
            self.buffer[filled] = b'\n';
            filled += 1;
        }
        let data = &self.buffer[..filled];
        // Carriage returns end one line each, but before a line feed they all end one.
        let cut = match memchr::memrchr2(b'\n', b'\r', without_returns(data)) {
            Some(at) => at + 1,
            None if filled < BUFFER => 0,
            // An escape sequence stays in one part, and something is left for the next.
            None => (BUFFER - 32..BUFFER).rfind(|at| data[*at] == ESCAPE).unwrap_or(BUFFER - 1),
        };
        self.rest = cut..filled;
        if memchr::memchr2(ESCAPE, b'\r', &data[..cut]).is_none() {
            return &data[..cut];
        }
        self.plain.clear();
        for line in data[..cut].split_inclusive(|byte| *byte == b'\n') {
            let ended = line.strip_suffix(b"\n").map(without_returns);
            for part in ended.unwrap_or(line).split(|byte| *byte == b'\r') {
                // Buildkite ends its time stamp with a bell, which would not end the sequence.
                let part = pattern!("^\x1b_[^\x07\x1b]*\x07").after(part).unwrap_or(part);
                if part.contains(&ESCAPE) {
                    self.plain.extend(anstream::adapter::strip_bytes(part).flatten())
                } else {
                    self.plain.extend(part)
                }
                self.plain.push(b'\n');
            }
            self.plain.pop_if(|_| ended.is_none());
        }
        &self.plain
    }
}

fn without_returns(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|byte| *byte != b'\r').map_or(0, |at| at + 1)]
}
