//! Makes text from a dump harmless to terminals and to CI runners that read commands from a log.

use std::borrow::Cow;
use std::fmt::Write;

use crate::messages::colours::without_colours;

/// The commands that a GitHub Actions runner obeys after `::` at the start of a line.
const WORKFLOW_COMMANDS: [&str; 16] = [
    "add-mask",
    "add-matcher",
    "add-path",
    "debug",
    "echo",
    "endgroup",
    "error",
    "group",
    "internal-set-repo-path",
    "notice",
    "remove-matcher",
    "save-state",
    "set-env",
    "set-output",
    "stop-commands",
    "warning",
];

/// Returns `text` as one line that no terminal or CI runner acts on, wherever it is wrapped.
///
/// Line breaks and tabs become spaces, colour codes are removed, and other controls are shown as
/// escapes. A backslash splits the `::` or `##` of a CI command. Safe text comes back unchanged.
pub fn line(text: &str) -> Cow<'_, str> {
    let text = visible(text);
    let mut splits = memchr::memchr2_iter(b':', b'#', text.as_bytes())
        .filter(|at| opens_workflow_command(&text, *at) || opens_log_command(&text[*at..]))
        .peekable();
    if splits.peek().is_none() {
        return text;
    }
    let (mut defused, mut done) = (String::new(), 0);
    for at in splits {
        defused.extend([&text[done..=at], "\\"]);
        done = at + 1;
    }
    (defused + &text[done..]).into()
}

/// Whether `c` moves the cursor, reorders or hides text, or is not allowed in XML.
pub fn is_hazard(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether `text` starts as `##[error]` and `##vso[task]` do, which runners obey anywhere in a
/// line.
pub fn opens_log_command(text: &str) -> bool {
    text.strip_prefix("##").is_some_and(|rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('[')
    })
}

/// Whether a line that started at `at` could be a workflow command.
fn opens_workflow_command(text: &str, at: usize) -> bool {
    let Some(rest) = text[at..].strip_prefix("::") else { return false };
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    let name = &rest[..rest.len() - after.len()];
    let starts_word = text[..at].chars().next_back().is_none_or(char::is_whitespace);
    // Inside a word, a name such as that in `std::vector` is spared. Hex digits are an address.
    let is_name = WORKFLOW_COMMANDS.iter().any(|known| known.eq_ignore_ascii_case(name))
        || name.contains('-')
        || starts_word && !name.chars().all(|c| c.is_ascii_hexdigit());
    is_name && (after.is_empty() || after.starts_with([' ', ':']))
}

fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hazard) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    let plain = without_colours(text);
    let mut rest = plain.chars();
    while let Some(c) = rest.next() {
        match c {
            '\r' if rest.as_str().starts_with('\n') => {}
            '\n' | '\r' | '\t' | '\u{2028}' | '\u{2029}' => shown.push(' '),
            _ if c.is_control() => _ = write!(shown, "\\x{:02x}", u32::from(c)),
            _ if is_hazard(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_text_is_untouched() {
        for text in ["dial [::1]:80", "at ::ffff:10.0.0.1 or fe80::1", "std::vector::at", "## é"] {
            assert!(matches!(line(text), Cow::Borrowed(same) if same == text), "{text}");
        }
    }

    #[test]
    fn controls_are_removed_or_shown() {
        assert_eq!(line("a\r\nb\tc\x1b[1;31md\x1b[0m"), "a b cd");
        assert_eq!(line("\x1b[2J\x07\x7f\u{9b}\u{202e}"), r"\x1b[2J\x07\x7f\x9b\u{202e}");
    }

    #[test]
    fn commands_are_defused_wherever_a_line_could_start() {
        for (text, safe) in [
            ("::error::x", r":\:error::x"),
            ("a\n::future-command b::x", r"a :\:future-command b::x"),
            ("word:::Add-Mask::x", r"word::\:Add-Mask::x"),
            (":\x1b[0m:error::x", r":\:error::x"),
            ("a ###[error]x ##vso[task]", r"a ##\#[error]x #\#vso[task]"),
        ] {
            assert_eq!(line(text), safe);
            assert_eq!(line(safe), safe);
        }
    }
}
