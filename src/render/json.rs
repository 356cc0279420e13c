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
const SHARE_BYTES: usize = 64 << 10;
const BLOCK: usize = 64;

pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", escaped(serde_json::to_string_pretty(value)?))
}

/// Writes the same as [`write`], without ever holding the text of all services.
pub fn write_report(out: &mut dyn Write, report: &Report, threads: usize) -> io::Result<()> {
    let key = "\n  \"services\": [";
    let around = escaped(serde_json::to_string_pretty(&report.without_services())?);
    let Some((before, after)) = around.split_once(key).filter(|_| !report.services.is_empty())
    else {
        return write(out, report);
    };
    write!(out, "{before}{key}")?;
    parallel::map(threads, report.services.chunks(SERVICES_PER_SHARE), entries, |texts| {
        texts
            .enumerate()
            .try_for_each(|(at, text)| write!(out, "{}{}", if at > 0 { "," } else { "" }, text?))
    })?;
    writeln!(out, "\n  {after}")
}

/// `services` as they stand in the report's list.
fn entries(services: &[ServiceReport]) -> io::Result<String> {
    let (mut text, mut layout) = (Vec::with_capacity(SHARE_BYTES), PrettyFormatter::new());
    layout.begin_object(&mut io::sink())?;
    layout.begin_array(&mut io::sink())?;
    for (at, service) in services.iter().enumerate() {
        layout.begin_array_value(&mut text, at == 0)?;
        service.serialize(&mut Serializer::with_formatter(&mut text, layout.clone()))?;
    }
    String::from_utf8(text).map(escaped).map_err(io::Error::other)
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
        for (count, threads) in [(60, 3), (16, 2), (9, 1), (1, 2), (0, 2)] {
            assert!(report.services.len() >= count);
            report.services.truncate(count);
            let (mut whole, mut shared) = (Vec::new(), Vec::new());
            write(&mut whole, &report).unwrap();
            write_report(&mut shared, &report, threads).unwrap();
            assert_eq!(String::from_utf8(shared), String::from_utf8(whole));
        }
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
