//! Indented JSON that keeps every character of the dump, yet is safe to print.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter, Serializer};

use super::safe;

pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // The serializer writes a few bytes at a time, which is slow through a trait object.
    let mut out = BufWriter::with_capacity(1 << 16, out);
    value.serialize(&mut Serializer::with_formatter(&mut out, Escaping(PrettyFormatter::new())))?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Also escapes what JSON allows but a terminal or a CI runner would act on.
struct Escaping(PrettyFormatter<'static>);

macro_rules! delegate {
    ($($method:ident($($argument:ident)?)),*) => {$(
        fn $method<W: ?Sized + Write>(
            &mut self, out: &mut W $(, $argument: bool)?
        ) -> io::Result<()> {
            self.0.$method(out $(, $argument)?)
        }
    )*};
}

impl Formatter for Escaping {
    delegate!(begin_array(), end_array(), begin_array_value(first), end_array_value());
    delegate!(begin_object(), end_object(), begin_object_key(first));
    delegate!(begin_object_value(), end_object_value());

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let (bytes, mut done) = (text.as_bytes(), 0);
        // A fold has no early exit, so the compiler can vectorise it.
        if bytes.iter().fold(false, |found, byte| found | (*byte >= 0x7f) | (*byte == b'#')) {
            for (at, c) in text.char_indices() {
                if safe::is_hazard(c) || safe::opens_log_command(&text[at..]) {
                    out.write_all(&bytes[done..at])?;
                    write!(out, "\\u{:04x}", u32::from(c))?;
                    done = at + c.len_utf8();
                }
            }
        }
        out.write_all(&bytes[done..])
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_layout_is_that_of_serde_json() {
        let value = serde_json::json!({"a": [], "b": [{}, [[]], {"c": [1, null]}, 2], "d": {}});
        let mut out = Vec::new();
        super::write(&mut out, &value).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), format!("{value:#}\n"));
    }

    #[test]
    fn hazards_are_escaped_and_survive() {
        let (text, mut out) = ("é\x1b\x7f\u{9b}\u{202e}##[error]", Vec::new());
        super::write(&mut out, &text).unwrap();
        assert_eq!(out, "\"é\\u001b\\u007f\\u009b\\u202e\\u0023#[error]\"\n".as_bytes());
        assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), text);
    }
}
