//! Indented JSON that keeps every character of the dump, yet is safe to print.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

use super::safe;
use crate::parallel;
use crate::report::{Report, ServiceReport};

/// Few, since the text of several shares is held at a time.
const SERVICES_PER_SHARE: usize = 4;
/// Enough for most shares.
const USUAL_BYTES: usize = 64 << 10;
const MOST_HELD_BYTES: usize = 256 << 10;
const BLOCK: usize = 64;

pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut held = Held::new(Some(out));
    serde_json::to_writer_pretty(&mut held, value)?;
    held.write_all(b"\n")?;
    held.flush()
}

/// Writes the same as [`write`], and has other threads lay out the services.
pub fn write_report(out: &mut dyn Write, report: &Report, threads: usize) -> io::Result<()> {
    let shares = report.services.chunks(SERVICES_PER_SHARE);
    if threads.min(shares.len()) < 2 {
        return write(out, report);
    }
    let key = "\n  \"services\": [";
    let around = escaped(serde_json::to_string_pretty(&report.without_services())?);
    let (before, after) = around.split_once(key).ok_or(io::ErrorKind::InvalidData)?;
    let lay_out = |share| entries(None, share).ok();
    write!(out, "{before}{key}")?;
    parallel::map(threads, shares.clone(), lay_out, |texts| {
        texts.zip(shares).enumerate().try_for_each(|(at, (text, share))| {
            write!(out, "{}", if at > 0 { "," } else { "" })?;
            // A share that is too long to hold is laid out again, and written as it goes.
            let rest = text.map_or_else(|| entries(Some(&mut *out), share), Ok)?;
            out.write_all(rest.as_bytes())
        })
    })?;
    writeln!(out, "\n  {after}")
}

/// Lays out `services` as they stand in the report's list, and returns what has not gone to `out`.
fn entries(out: Option<&mut dyn Write>, services: &[ServiceReport]) -> io::Result<String> {
    let (mut held, mut layout) = (Held::new(out), PrettyFormatter::new());
    layout.begin_object(&mut io::sink())?;
    layout.begin_array(&mut io::sink())?;
    for (at, service) in services.iter().enumerate() {
        layout.begin_array_value(&mut held, at == 0)?;
        service.serialize(&mut Serializer::with_formatter(&mut held, layout.clone()))?;
    }
    held.take()
}

/// JSON that has yet to be [`escaped`]. When it is long, its whole lines go on to `out`.
struct Held<'o> {
    text: Vec<u8>,
    /// Without it, a long text is an error.
    out: Option<&'o mut dyn Write>,
}

impl<'o> Held<'o> {
    fn new(out: Option<&'o mut dyn Write>) -> Self {
        Self { text: Vec::with_capacity(USUAL_BYTES), out }
    }

    fn take(&mut self) -> io::Result<String> {
        String::from_utf8(std::mem::take(&mut self.text)).map(escaped).map_err(io::Error::other)
    }
}

impl Write for Held<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text.extend_from_slice(bytes);
        let is_due = self.text.len() > MOST_HELD_BYTES && bytes.ends_with(b"\n");
        if is_due { self.flush() } else { Ok(()) }
    }

    #[cold]
    fn flush(&mut self) -> io::Result<()> {
        let text = self.take()?;
        self.out.as_mut().ok_or(io::ErrorKind::OutOfMemory)?.write_all(text.as_bytes())
    }
}

/// Also escapes what JSON allows in a string, but a terminal or a CI runner would act on.
fn escaped(json: String) -> String {
    let is_odd = |byte: &u8| (*byte >= 0x7f) | (*byte == b'#');
    let blocks = (0..).step_by(BLOCK).zip(json.as_bytes().chunks(BLOCK));
    // A fold has no early exit, so the compiler can vectorise it.
    let odd = blocks.filter(|(_, block)| block.iter().fold(false, |any, it| any | is_odd(it)));
    let (mut safe, mut done) = (String::new(), 0);
    for (at, _) in odd.flat_map(|(at, block)| (at..).zip(block)).filter(|(_, it)| is_odd(it)) {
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
    fn a_report_in_shares_is_the_same_text() {
        let mut reader = crate::Reader::new();
        reader.read_path("fixtures").unwrap();
        let mut report = crate::analyze(&reader.finish().unwrap(), &crate::Options::default());
        report.services[0].summary = "\n  \"services\": [\u{202e}##[error]".into();
        report.services[5].summary = "é\u{202e}##[error]".repeat(MOST_HELD_BYTES / 4);
        for (count, threads) in [(60, 3), (16, 2), (9, 1), (1, 2), (0, 2)] {
            assert!(report.services.len() >= count);
            report.services.truncate(count);
            let whole = escaped(serde_json::to_string_pretty(&report).unwrap()) + "\n";
            let mut out = Vec::new();
            write_report(&mut out, &report, threads).unwrap();
            assert!(out == whole.as_bytes(), "{count} services, {threads} threads");
        }
    }

    #[test]
    fn a_long_text_is_never_held_whole() {
        let (lines, mut out) = (vec!["line"; MOST_HELD_BYTES], Vec::new());
        assert!(serde_json::to_writer_pretty(Held::new(None), &lines).is_err());
        let mut held = Held::new(Some(&mut out));
        serde_json::to_writer_pretty(&mut held, &lines).unwrap();
        assert!(held.text.len() <= MOST_HELD_BYTES + BLOCK);
        assert!(out.len() > 8 * MOST_HELD_BYTES);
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
