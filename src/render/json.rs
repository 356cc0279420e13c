//! Indented JSON that keeps every character of the dump, yet is safe to print.

use std::io::{self, Write};

use serde::Serialize;

use super::safe;

/// How many bytes are buffered before they are escaped and written.
const HELD_BYTES: usize = 64 << 10;
const BLOCK: usize = 64;

pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut held = Held { text: Vec::new(), out };
    serde_json::to_writer_pretty(&mut held, value)?;
    held.write_all(b"\n")?;
    held.flush()
}

/// A buffer of JSON that has yet to be [`escaped`]. When it is full, its whole lines are written to
/// `out`.
struct Held<'o> {
    text: Vec<u8>,
    out: &'o mut dyn Write,
}

impl Write for Held<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text.extend_from_slice(bytes);
        let is_due = self.text.len() > HELD_BYTES && bytes.ends_with(b"\n");
        if is_due { self.flush() } else { Ok(()) }
    }

    #[cold]
    fn flush(&mut self) -> io::Result<()> {
        let text = String::from_utf8(std::mem::take(&mut self.text)).map_err(io::Error::other)?;
        self.out.write_all(escaped(text).as_bytes())
    }
}

/// Also escapes what JSON allows in a string, but a terminal or a CI runner would act on.
fn escaped(json: String) -> String {
    let is_odd = |byte: &u8| (*byte >= 0x7f) | (*byte == b'#');
    let blocks = (0..).step_by(BLOCK).zip(json.as_bytes().chunks(BLOCK));
    // A fold has no early exit, so the compiler can vectorise it.
    let odd = blocks.filter(|(_, block)| block.iter().fold(false, |any, byte| any | is_odd(byte)));
    let (mut safe, mut done) = (String::new(), 0);
    for (at, _) in odd.flat_map(|(at, block)| (at..).zip(block)).filter(|(_, byte)| is_odd(byte)) {
        if let Some(c) = json.get(at..).and_then(|rest| rest.chars().next())
            && (safe::is_hazard(c) || safe::opens_log_command(&json[at..]))
        {
            safe.extend([&json[done..at], &format!("\\u{:04x}", u32::from(c))]);
            done = at + c.len_utf8();
        }
    }
    if done == 0 { json } else { safe + &json[done..] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_never_held_whole() {
        let (lines, mut out) = (vec!["line"; HELD_BYTES], Vec::new());
        let mut held = Held { text: Vec::new(), out: &mut out };
        serde_json::to_writer_pretty(&mut held, &lines).unwrap();
        assert!(held.text.len() <= HELD_BYTES + BLOCK);
        assert!(out.len() > 8 * HELD_BYTES);
    }

    #[test]
    fn hazards_are_escaped_and_survive_wherever_a_block_ends() {
        for lead in (0..2 * BLOCK).map(|length| "x".repeat(length)) {
            let (text, mut out) = (format!("{lead}é\x1b\x7f\u{9b}\u{202e}##[error]"), Vec::new());
            write(&mut out, &text).unwrap();
            let expected = format!("\"{lead}é\\u001b\\u007f\\u009b\\u202e\\u0023#[error]\"\n");
            assert_eq!(out, expected.as_bytes());
            assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), text);
        }
    }
}
