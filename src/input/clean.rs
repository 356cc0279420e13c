//! Takes off what terminals, CI systems and chat tools put around each line.

use super::journal::is_request_line;
use super::lines::{ESCAPE, Line};

const BORDER: &[u8] = "│".as_bytes();
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// The line as kubectl wrote it. `scratch` holds it if it had to be rewritten.
#[inline]
pub fn clean<'a>(line: Line<'a>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let colored = line.may_have_escapes && line.bytes.contains(&ESCAPE);
    if !colored && (!line.starts || is_untouched(line.bytes)) {
        return line.bytes;
    }
    rewrite(line, colored, scratch)
}

fn rewrite<'a>(line: Line<'_>, colored: bool, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    scratch.clear();
    if colored {
        anstream::adapter::strip_bytes(line.bytes).for_each(|part| scratch.extend_from_slice(part));
    } else {
        scratch.extend_from_slice(line.bytes);
    }
    if line.starts {
        *scratch = with_plain_spaces(unframed(scratch));
    }
    scratch
}

/// A web page keeps indentation and columns apart with no-break spaces.
fn with_plain_spaces(bytes: &[u8]) -> Vec<u8> {
    let (mut plain, mut from) = (Vec::with_capacity(bytes.len()), 0);
    for at in memchr::memmem::find_iter(bytes, NO_BREAK_SPACE) {
        plain.extend_from_slice(&bytes[from..at]);
        plain.push(b' ');
        from = at + NO_BREAK_SPACE.len();
    }
    plain.extend_from_slice(&bytes[from..]);
    plain
}

/// Nearly every line of a clean dump passes this, and needs no more work.
fn is_untouched(bytes: &[u8]) -> bool {
    match bytes {
        [b' ', second, ..] => second.is_ascii(),
        [] | [b'-' | b'{' | b'}' | b']', ..] => true,
        _ => false,
    }
}

fn unframed(bytes: &[u8]) -> &[u8] {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // `gh run view --log` puts the job and the step before the time.
    let last_column = bytes.splitn(3, |byte| *byte == b'\t').nth(2);
    let last_column =
        last_column.map(|rest| rest.strip_prefix("\u{feff}".as_bytes()).unwrap_or(rest));
    let untimed = after_time(bytes).or(last_column.and_then(after_time));
    // The time of an entry of an access log is its own.
    let bytes = untimed.filter(|rest| !is_request_line(rest)).unwrap_or(bytes);
    if let Some(inside) = bytes.strip_prefix(BORDER) {
        let inside = inside.trim_ascii_end();
        return inside.strip_suffix(BORDER).unwrap_or(inside).trim_ascii_end();
    }
    match bytes {
        [b'>'] => &[],
        [b'>', b' ', quoted @ ..] => quoted,
        _ => bytes,
    }
}

/// What follows a leading time such as `2026-01-05T08:15:42.1Z `, `[08:15:42] ` or `08:15:42 `.
fn after_time(bytes: &[u8]) -> Option<&[u8]> {
    let inner = bytes.strip_prefix(b"[").unwrap_or(bytes);
    let date =
        ["dddd-dd-ddT", "dddd-dd-dd ", "dddd/dd/dd "].iter().find_map(|date| after(inner, date));
    let rest = after(date.unwrap_or(inner), "dd:dd:dd")?;
    let tail = rest.iter().take_while(|byte| b"0123456789.,:+-Z]".contains(byte)).count();
    let rest = match &rest[tail..] {
        [] => &[],
        [b' ', rest @ ..] => rest,
        _ => return None,
    };
    // GitLab's raw log names the stream after the time.
    let stream = ["ddO ", "ddE ", "ddO+"].iter().find_map(|stream| after(rest, stream));
    Some(stream.unwrap_or(rest))
}

/// What follows `pattern`, in which `d` stands for a digit.
fn after<'a>(bytes: &'a [u8], pattern: &str) -> Option<&'a [u8]> {
    let (head, rest) = bytes.split_at_checked(pattern.len())?;
    let fits = |(byte, wanted): (&u8, u8)| {
        if wanted == b'd' { byte.is_ascii_digit() } else { *byte == wanted }
    };
    head.iter().zip(pattern.bytes()).all(fits).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(text: &str) -> String {
        let line = Line {
            bytes: text.as_bytes(),
            number: 1,
            starts: true,
            ends: true,
            may_have_escapes: true,
        };
        String::from_utf8(clean(line, &mut Vec::new()).to_vec()).unwrap()
    }

    #[test]
    fn decoration_comes_off_and_indentation_stays() {
        for text in [
            "2026-01-05T08:15:42.1234567Z   a: é",
            "[2026-01-05T08:15:42.123Z]   a: é",
            "2026-01-05T08:15:42.123456Z 01O   a: é",
            "e2e\tDump state\t2026-01-05T08:15:42.1234567Z   a: é",
            "08:15:42   a: é",
            "  \x1b[36ma\x1b[0m: \x1b[32mé\x1b[0m",
            "│  a: é      │",
            ">   a: é",
            "\u{a0} a:\u{a0}é",
            "\u{feff}  a: é",
        ] {
            assert_eq!(cleaned(text), "  a: é", "{text:?}");
        }
    }

    #[test]
    fn a_time_inside_a_log_tail_stays() {
        assert_eq!(cleaned("    08:15:42 boom"), "    08:15:42 boom");
    }
}
