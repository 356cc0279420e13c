//! Finds what matters in the end of a program's output.

use super::log_line::{Level, ParsedLine};
use crate::pattern::pattern;

/// The most characters of a line that a headline takes.
const HEADLINE: usize = 140;

/// How surely a line names the error. The later a variant, the surer.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
enum Rank {
    /// A stack frame, or what a package manager or a launcher adds.
    Noise,
    /// A banner, or a line that its logger marks as no error.
    Routine,
    Other,
    /// An error that only points at an earlier one.
    Pointer,
    Complaint,
    /// An exception with its type, a panic, or a line that calls itself fatal.
    Fatal,
}

const NOISE: &[&str] = &[
    "at ",
    "File \"",
    "from /",
    "... ",
    "goroutine ",
    "panic({",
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
const BANNERS: &[&str] = &[
    "starting",
    "started",
    "listening",
    "serving",
    "running",
    "booting",
    "loading",
    "loaded",
    "initializing",
    "using",
    "welcome",
    "version",
    "ready",
    "connected",
    "shutting",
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

/// Ranks a line. `above` is the line before it, which shows whether this one is code that a
/// traceback quotes.
fn rank(entry: &ParsedLine<'_>, above: &str) -> Rank {
    let (line, text) = (&*entry.text, entry.text.trim());
    let is_call = !text.contains(": ")
        && text.ends_with(')')
        && text.split_once('(').is_some_and(|(name, _)| name.contains('.') && !name.contains(' '));
    let is_frame = is_call
        || (line.starts_with([' ', '\t'])
            && (text.starts_with('/') || above.trim().starts_with("File \"")));
    if !text.contains(char::is_alphanumeric)
        || is_frame
        || NOISE.iter().any(|it| text.starts_with(it))
        || is_access_line(text)
    {
        return Rank::Noise;
    }
    let is_exception = |word: &str| {
        ["Error", "Exception"].iter().any(|it| word.trim_end_matches(':').ends_with(it))
    };
    let lower = text.to_lowercase();
    let words = || lower.split(|c: char| !c.is_alphabetic());
    let starts_with_exception = || text.split(' ').take(5).any(is_exception);
    // Rust prints the message of a panic on the line below its place.
    let follows_panic = above.contains(" panicked at ") && above.ends_with(':');
    let is_called_fatal =
        || words().any(|word| ["panic", "panicked", "fatal", "critical", "emerg"].contains(&word));
    let is_banner = || words().filter(|it| !it.is_empty()).take(3).any(|it| BANNERS.contains(&it));
    if entry.level == Some(Level::Info) {
        Rank::Routine
    } else if entry.level == Some(Level::Warning) {
        Rank::Other
    } else if is_pointer(text) {
        Rank::Pointer
    } else if entry.level == Some(Level::Fatal)
        || starts_with_exception()
        || follows_panic
        || is_called_fatal()
    {
        Rank::Fatal
    } else if entry.level == Some(Level::Error) || COMPLAINTS.iter().any(|it| lower.contains(it)) {
        Rank::Complaint
    } else if is_banner() {
        Rank::Routine
    } else {
        Rank::Other
    }
}

/// Whether a line is from a program's own access log, which has clients' addresses and queries.
pub fn is_access_line(line: &str) -> bool {
    let request = pattern!(
        r#""(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) \S+ HTTP/[\d.]+"? [1-5]\d\d\b"#,
        r#"|(?:^|[\]>|] +|\d +)(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +"#,
        r#"/\S* +(?:- |-> )?[1-5]\d\d\b"#,
        r#"|\| *[1-5]\d\d *\|.*\| *(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) "#,
        r#"|(?i:method)"?[=:] ?"?(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b"#,
        r#".*(?i:status\w*)"?[=:] ?"?[1-5]\d\d\b"#,
    );
    request.fits(line)
}

/// Whether any line calls itself an error.
pub fn has_error(tail: &str) -> bool {
    ranked(tail).iter().any(|(rank, _)| *rank > Rank::Other)
}

/// The indexes of the line that names the error, and of the `most` best lines near it.
pub fn around_error(tail: &str, most: usize) -> Vec<usize> {
    const NEAR: usize = 3;
    let lines = ranked(tail);
    let is_text = |at: &usize| lines[*at].0 > Rank::Noise;
    let Some(error) = error_index(&lines).or_else(|| (0..lines.len()).rfind(is_text)) else {
        return Vec::new();
    };
    let near = error.saturating_sub(NEAR)..lines.len().min(error + NEAR + 1);
    let mut near: Vec<_> = near.filter(|at| *at != error).filter(is_text).collect();
    near.retain(|at| at.abs_diff(error) == 1 || lines[*at].0 > Rank::Other);
    near.sort_by_key(|at| (lines[*at].0 <= Rank::Other, at.abs_diff(error)));
    [error].into_iter().chain(near.into_iter().take(most)).collect()
}

fn is_pointer(line: &str) -> bool {
    let pointer = pattern!(
        r"(?i)\b(?:see|check|refer to)\b[\w ']{0,30}\b(?:above|earlier|previous)\b",
        r"|see stack trace for (?:the )?(?:root|original) cause",
    );
    pointer.fits(line)
}

/// Whether the best that a text has is a line that points at an earlier error.
pub fn only_points_back(tail: &str) -> bool {
    ranked(tail).iter().map(|(rank, _)| *rank).max() == Some(Rank::Pointer)
}

/// Whether a line has an exception with its type and its message, and does not point at another.
pub fn has_exception(line: &[u8]) -> bool {
    pattern!(r"\w(?:Error|Exception): \S").fits(line) && !is_pointer(&String::from_utf8_lossy(line))
}

/// Whether a line is the first that a Go program writes as it dies. Its stacks follow.
pub fn is_go_panic(line: &[u8]) -> bool {
    line.starts_with(b"panic: ") || line.starts_with(b"fatal error: ")
}

/// Whether the end of a log leaves it to an `earlier` line to name the error.
pub fn needs_earlier(tail: &str, earlier: &[u8]) -> bool {
    let is_of_stacks = || tail.contains(".go:") && !has_error(tail);
    only_points_back(tail) || (is_go_panic(earlier) && is_of_stacks())
}

/// Each line without its logger's prefix.
fn ranked(tail: &str) -> Vec<(Rank, ParsedLine<'_>)> {
    let mut lines: Vec<(Rank, ParsedLine<'_>)> = Vec::new();
    for entry in tail.lines().map(ParsedLine::of) {
        lines.push((rank(&entry, lines.last().map_or("", |(_, above)| &above.text)), entry));
    }
    lines
}

/// The index of the last line of the highest rank. In a chain of errors, that is the root cause.
fn error_index(lines: &[(Rank, ParsedLine<'_>)]) -> Option<usize> {
    let best = lines.iter().enumerate().max_by_key(|(_, (rank, _))| *rank);
    best.filter(|(_, (rank, _))| *rank > Rank::Routine).map(|(at, _)| at)
}

/// The line that names the error, short enough for a headline.
pub fn error_line(tail: &str) -> Option<String> {
    let lines = ranked(tail);
    Some(headline(&lines.get(error_index(&lines)?)?.1))
}

fn headline(entry: &ParsedLine<'_>) -> String {
    let line = entry.text.trim();
    match line.char_indices().nth(HEADLINE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}

/// What a program that is still running has logged about its failing requests.
pub struct Complaint<'t> {
    /// The line as it stands in the log.
    pub line: &'t str,
    pub gist: String,
    /// False for a line that does not call itself an error, and only keeps coming.
    pub is_error: bool,
    /// The indexes of all the lines that are as sure a sign of trouble.
    pub alike: Vec<usize>,
}

/// The line that best explains failed requests. A line with a request's path is never the one.
pub fn complaint(tail: &str) -> Option<Complaint<'_>> {
    let has_path = pattern!(
        r#"\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b[\s",:]+(?:\w+"?[=:]\s*"?)?/"#,
        r#"|\b(?:path|uri|url)"?[=:]\s*"?/"#,
    );
    let lines = ranked(tail);
    let mut repeats = foldhash::HashMap::<_, usize>::default();
    lines.iter().for_each(|(_, entry)| *repeats.entry(&entry.text).or_default() += 1);
    let is_candidate = |(_, (line, (rank, entry))): &(usize, (&str, &(Rank, ParsedLine<'_>)))| {
        let keeps_coming = entry.level.is_none() && repeats.get(&entry.text) > Some(&1);
        (*rank > Rank::Other || *rank == Rank::Other && keeps_coming) && !has_path.fits(line)
    };
    let candidates: Vec<_> = tail.lines().zip(&lines).enumerate().filter(is_candidate).collect();
    let (_, (line, (best, entry))) = candidates.iter().max_by_key(|(_, (_, (rank, _)))| *rank)?;
    let is_error = *best > Rank::Other;
    let alike = candidates.iter().filter(|(_, (_, (rank, _)))| (*rank > Rank::Other) == is_error);
    let alike = alike.map(|(index, _)| *index).collect();
    Some(Complaint { line, gist: headline(entry), is_error, alike })
}

/// A log cut down to its complaint, in a form that gives the same complaint again.
pub fn only_complaint(tail: &str) -> Option<String> {
    let Complaint { line, is_error, .. } = complaint(tail)?;
    Some(if is_error { line.into() } else { format!("{line}\n{line}") })
}

/// Whether a line calls itself an error, by its level or by the type of an exception.
pub fn reports_error(line: &str) -> bool {
    let lead = pattern!(r"^\s*(?:[\w.]*(?:Error|Exception)|panic|(?i:fatal)(?: error)?): \S");
    lead.fits(line) || matches!(ParsedLine::of(line).level, Some(Level::Error | Level::Fatal))
}

/// The lines that can name an error. Warnings are left out, since a client warns of each thing that
/// it tries in vain.
pub fn errors(tail: &str) -> String {
    let lines = ranked(tail)
        .into_iter()
        .filter(|(rank, line)| *rank > Rank::Routine && line.level != Some(Level::Warning));
    lines.map(|(_, line)| line.text).collect::<Vec<_>>().join("\n")
}

/// At most `most` lines of a long tail: the error and the lines around it, without stack frames.
pub fn excerpt(tail: &str, most: usize) -> Option<String> {
    let mut lines = ranked(tail);
    if lines.iter().filter(|(_, line)| !line.text.trim().is_empty()).count() <= most
        && lines.iter().all(|(_, line)| line.level.is_none() && !is_access_line(&line.text))
    {
        return None;
    }
    lines.retain(|(rank, _)| *rank > Rank::Noise);
    let start =
        lines.len().saturating_sub(most).min(error_index(&lines).or(lines.len().checked_sub(1))?);
    Some(
        lines
            .iter()
            .skip(start)
            .take(most)
            .map(|(_, line)| line.text.trim())
            .collect::<Vec<_>>()
            .join("\n"),
    )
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
            (
                "2026-12-25 10:19:04.774 1 storage.initializer ERROR [entrypoint:<module>():28] \
                 no model",
                "no model",
            ),
            (
                "(Engine pid=7) ERROR 12-25 10:00:00 [core.py:7] KeyError: 'x'\nINFO 12-25 \
                 10:00:01 [a.py:1] Failed over",
                "KeyError: 'x'",
            ),
            (
                "2026-01-05T08:00:00Z ERROR 1 --- [main] o.s.b.SpringApplication : run failed",
                "run failed",
            ),
            ("F0105 08:00:00.000001       1 main.go:12] no key", "no key"),
            ("time=\"2026-01-05T08:00:00Z\" level=error msg=\"no db\" error=EOF", "no db: EOF"),
            ("\x1b[31mno such port\n\x1b[0m", "no such port"),
            ("\x1b[31mERROR\x1b[0m no db\n\x1b[32mINFO\x1b[0m failed over", "no db"),
            ("FATAL: role \"app\" does not exist", "FATAL: role \"app\" does not exist"),
            ("2026/01/05 08:00:00 cannot open db\nshutting down", "cannot open db"),
        ] {
            assert_eq!(error_line(tail).as_deref(), Some(line));
            assert!(excerpt(tail, 1).is_none_or(|it| it.contains(line)), "{tail}");
        }
        assert_eq!(error_line("Starting server v2\nINFO: GPU KV cache size: 9,584 tokens"), None);
        assert_eq!(errors("WARNING metadata: Connection refused\nNotFound: 404"), "NotFound: 404");
        assert_eq!(error_line("\n    at a (b.js:1)\n"), None);
    }
}
