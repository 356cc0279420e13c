//! Takes off what CI systems, k9s and chat tools put around each line.

use std::borrow::Cow;

use crate::pattern::pattern;

/// The line as kubectl wrote it.
#[inline]
pub fn clean(line: &[u8]) -> Cow<'_, [u8]> {
    // Nearly every line of a clean dump is one of these.
    if matches!(line, [] | [b' ', ..=0x7f, ..] | [b'-' | b'{' | b'}' | b']', ..]) {
        return line.into();
    }
    let line = unframed(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line));
    // A web page keeps indentation and columns apart with no-break spaces.
    match str::from_utf8(line) {
        Ok(text) if text.contains('\u{a0}') => text.replace('\u{a0}', " ").into_bytes().into(),
        _ => line.into(),
    }
}

fn unframed(line: &[u8]) -> &[u8] {
    let time = pattern!(
        // `gh run view --log` puts the job and the step before the time.
        "^(?:[^\t]*\t[^\t]*\t\u{feff}?)??",
        r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d[-+\d.,:Z\]]*",
        // GitLab's raw log names the stream after it.
        r"(?: \d\d(?:[OE] |O\+)| |$)",
    );
    // The time of an entry of an access log is its own.
    let line = time.after(line).filter(|it| !pattern!(r#"^"[A-Z]{3,} "#).fits(it)).unwrap_or(line);
    match line.strip_prefix("│".as_bytes()).map(<[u8]>::trim_ascii_end) {
        Some(inside) => inside.strip_suffix("│".as_bytes()).unwrap_or(inside).trim_ascii_end(),
        None => pattern!("^>(?: |$)").after(line).unwrap_or(line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoration_comes_off_and_indentation_stays() {
        for text in [
            "2026-01-05T08:15:42.1234567Z   a: é",
            "[2026-01-05T08:15:42.123Z]   a: é",
            "2026-01-05T08:15:42.123456Z 01O   a: é",
            "e2e\tDump state\t2026-01-05T08:15:42.1234567Z   a: é",
            "08:15:42   a: é",
            "│  a: é      │",
            ">   a: é",
            "\u{a0} a:\u{a0}é",
            "\u{feff}  a: é",
        ] {
            assert_eq!(clean(text.as_bytes()), "  a: é".as_bytes(), "{text:?}");
        }
    }

    #[test]
    fn a_time_inside_a_log_tail_stays() {
        assert_eq!(clean(b"    08:15:42 boom"), &b"    08:15:42 boom"[..]);
    }
}
