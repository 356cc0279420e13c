//! Finds what matters in the end of a program's output.

use serde_json::Value;

/// The most characters of a line that a headline takes.
const HEADLINE: usize = 140;

/// How surely a line names the error. The later a variant, the surer.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
enum Rank {
    /// A stack frame, or what a package manager or a launcher adds.
    Noise,
    Other,
    Complaint,
    /// An exception with its type, a panic, or a line that calls itself fatal.
    Fatal,
}

const NOISE: [&str; 27] = [
    "at ",
    "File \"",
    "from /",
    "... ",
    "goroutine ",
    "created by ",
    "Traceback (",
    "raise ",
    "throw ",
    "During handling of",
    "The above exception",
    "stack backtrace",
    "note: run with",
    "[signal ",
    "npm ERR!",
    "npm error",
    "npm notice",
    "npm warn",
    "ELIFECYCLE",
    "> ",
    "error Command failed",
    "info Visit ",
    "Node.js v",
    "exit status ",
    "make: ***",
    "Require stack",
    "- /",
];
const COMPLAINTS: [&str; 14] = [
    "error",
    "exception",
    "fail",
    "cannot",
    "can't",
    "could not",
    "unable",
    "invalid",
    "denied",
    "refused",
    "missing",
    "not found",
    "not set",
    "no such",
];

/// `above` is the line before, which tells the code that a traceback quotes from a message.
fn rank(line: &str, above: &str) -> Rank {
    let text = line.trim();
    let is_call = !text.contains(": ")
        && text.ends_with(')')
        && text.split_once('(').is_some_and(|(name, _)| name.contains('.') && !name.contains(' '));
    let is_frame = is_call
        || (line.starts_with([' ', '\t'])
            && (text.starts_with('/') || above.trim().starts_with("File \"")));
    if !text.contains(char::is_alphanumeric)
        || is_frame
        || NOISE.iter().any(|it| text.starts_with(it))
    {
        return Rank::Noise;
    }
    let is_exception = |word: &str| {
        ["Error", "Exception"].iter().any(|it| word.trim_end_matches(':').ends_with(it))
    };
    let lower = text.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    if text.split(' ').take(5).any(is_exception)
        || above.contains(" panicked at ") && above.ends_with(':')
        || words.any(|it| ["panic", "panicked", "fatal", "critical", "emerg"].contains(&it))
    {
        Rank::Fatal
    } else if COMPLAINTS.iter().any(|it| lower.contains(it)) {
        Rank::Complaint
    } else {
        Rank::Other
    }
}

fn ranked(tail: &str) -> Vec<(Rank, &str)> {
    let above = std::iter::once("").chain(tail.lines());
    tail.lines().zip(above).map(|(line, above)| (rank(line, above), line.trim())).collect()
}

/// The place of the last line of the highest rank. In a chain of errors, that is the root.
fn telling(lines: &[(Rank, &str)]) -> Option<usize> {
    let best = lines.iter().enumerate().max_by_key(|(_, (rank, _))| *rank);
    best.filter(|(_, (rank, _))| *rank > Rank::Noise).map(|(at, _)| at)
}

/// The line that names the error, short enough for a headline.
pub fn error_line(tail: &str) -> Option<String> {
    let lines = ranked(tail);
    let (_, line) = lines.get(telling(&lines)?)?;
    let line = structured(line).unwrap_or_else(|| without_time(line).into());
    Some(match line.char_indices().nth(HEADLINE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    })
}

/// At most `most` lines of a long tail: the error, and what came around it but for noise.
pub fn excerpt(tail: &str, most: usize) -> Option<String> {
    let mut lines = ranked(tail);
    if lines.iter().filter(|(_, line)| !line.is_empty()).count() <= most {
        return None;
    }
    lines.retain(|(rank, _)| *rank > Rank::Noise);
    let start = lines.len().saturating_sub(most).min(telling(&lines)?);
    Some(lines.iter().skip(start).take(most).map(|(_, line)| *line).collect::<Vec<_>>().join("\n"))
}

/// The message and the error of a line of JSON.
fn structured(line: &str) -> Option<String> {
    let entry: Value = serde_json::from_str(line).ok()?;
    let parts: Vec<_> =
        ["msg", "message", "error", "err"].iter().filter_map(|key| entry[key].as_str()).collect();
    (!parts.is_empty()).then(|| parts.join(": "))
}

fn without_time(mut line: &str) -> &str {
    while let Some((word, rest)) = line.split_once(' ')
        && word.len() >= 8
        && word.chars().all(|c| c.is_ascii_digit() || "-/:.,+TZ[]".contains(c))
    {
        line = rest.trim_start();
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_found_among_frames_and_epilogues() {
        for (tail, line) in [
            (
                "starting\npanic: no DSN\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:9 \
                 +0x1d\nexit status 2",
                "panic: no DSN",
            ),
            (
                "Traceback (most recent call last):\n  File \"a.py\", line 1\n    \
                 load(Error)\nKeyError: 'PORT'\n",
                "KeyError: 'PORT'",
            ),
            (
                "Error: Cannot find module 'x'\n    at load (a.js:1)\n}\nNode.js v22.1.0\nnpm \
                 error code 1",
                "Error: Cannot find module 'x'",
            ),
            (
                "a.BeanException: no\n\tat a.B(B.java:1)\nCaused by: a.SQLException: \
                 refused\n\t... 9 more",
                "Caused by: a.SQLException: refused",
            ),
            (
                "thread 'main' panicked at src/a.rs:2:5:\nno key\nnote: run with \
                 `RUST_BACKTRACE=1`",
                "no key",
            ),
            ("{\"level\":\"fatal\",\"msg\":\"no db\",\"error\":\"EOF\"}", "no db: EOF"),
            ("2026/01/05 08:00:00 cannot open db\nshutting down", "cannot open db"),
        ] {
            assert_eq!(error_line(tail).as_deref(), Some(line));
            assert!(excerpt(tail, 1).is_none_or(|it| it.contains(line)), "{tail}");
        }
        assert_eq!(error_line("\n    at a (b.js:1)\n"), None);
    }
}
