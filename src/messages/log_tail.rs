//! Finds what matters in the end of a program's output.

use std::borrow::Cow;

use super::log_line::{Level, ParsedLine};
pub use super::log_rank::is_access_line;
use super::log_rank::{Rank, error_index, is_pointer, ranked};
use crate::pattern::pattern;

/// A headline takes this many characters from the start of a long line, and from its end, where a
/// chain of errors has its cause.
const HEAD: usize = 110;
const END: usize = 70;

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

/// The line that names the error, short enough for a headline.
pub fn error_line(tail: &str) -> Option<String> {
    whole_error_line(tail).map(|line| headline(&line))
}

pub fn whole_error_line(tail: &str) -> Option<String> {
    let lines = ranked(tail);
    let at = error_index(&lines)?;
    let line = lines[at].1.text.trim();
    // An inner exception of .NET often makes no sense without the one that it has caused.
    let is_inner = |line: &str| line.trim().starts_with("---> ");
    let outer = lines[..at].iter().rfind(|(rank, it)| *rank == Rank::Fatal && !is_inner(&it.text));
    Some(match outer.filter(|_| is_inner(line)) {
        Some((_, outer)) => {
            format!("{} {line}", outer.text.trim().trim_start_matches("Unhandled exception. "))
        }
        None => line.into(),
    })
}

fn headline(line: &str) -> String {
    // Ruby starts an error with its place.
    let place = pattern!(r"^\S+\.rb:\d+:in [`'][^']*': ");
    let line = place.split::<0>(line.trim()).map_or(line.trim(), |(_, rest)| rest);
    let offset = |(at, _): (usize, char)| at;
    match (line.char_indices().nth(HEAD).map(offset), line.char_indices().nth_back(END).map(offset))
    {
        (Some(head), Some(end)) if head < end => {
            let start = line[..head].rsplit_once(' ').map_or(&line[..head], |(words, _)| words);
            let end = line[end..].split_once(' ').map_or(&line[end..], |(_, words)| words);
            format!("{start} … {end}")
        }
        _ => line.into(),
    }
}

/// Whether a logger's lines show only that the program was at work.
pub fn is_routine(tail: &str) -> bool {
    let lines = ranked(tail);
    error_index(&lines).is_none() && lines.iter().any(|(_, line)| line.level == Some(Level::Info))
}

/// What a program that is still running has logged about its failing requests.
pub struct Complaint<'t> {
    /// The line as it stands in the log, or only its error if it also has a request's path.
    pub line: Cow<'t, str>,
    pub gist: String,
    /// False for a line that does not call itself an error, and only keeps coming.
    pub is_error: bool,
    /// The indexes of all the lines that are as sure a sign of trouble.
    pub alike: Vec<usize>,
}

/// The line that best explains failed requests. A request's path is never part of it.
pub fn complaint(tail: &str) -> Option<Complaint<'_>> {
    let has_path = pattern!(
        r#"\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b[\s",:]+(?:\w+"?[=:]\s*"?)?/(?:[^/]|$)"#,
        r#"|\b(?:path|uri|url)"?[=:]\s*"?/"#,
    );
    let lines = ranked(tail);
    let mut repeats = foldhash::HashMap::<_, usize>::default();
    lines.iter().for_each(|(_, entry)| *repeats.entry(&entry.text).or_default() += 1);
    let is_candidate = |(_, (_, (rank, entry))): &(usize, (&str, &(Rank, ParsedLine<'_>)))| {
        let keeps_coming = entry.level.is_none() && repeats.get(&entry.text) > Some(&1);
        (*rank > Rank::Other || *rank == Rank::Other && keeps_coming)
            && !has_path.fits(&*entry.text)
    };
    let candidates: Vec<_> = tail.lines().zip(&lines).enumerate().filter(is_candidate).collect();
    let (_, (line, (best, entry))) = candidates.iter().max_by_key(|(_, (_, (rank, _)))| *rank)?;
    let is_error = *best > Rank::Other;
    let alike = candidates.iter().filter(|(_, (_, (rank, _)))| (*rank > Rank::Other) == is_error);
    let alike = alike.map(|(index, _)| *index).collect();
    let line = if has_path.fits(line) {
        let level = if is_error { "error" } else { "" };
        serde_json::json!({"level": level, "msg": entry.text}).to_string().into()
    } else {
        Cow::Borrowed(*line)
    };
    Some(Complaint { line, gist: headline(&entry.text), is_error, alike })
}

/// A log cut down to its complaint, in a form that gives the same complaint again.
pub fn only_complaint(tail: &str) -> Option<String> {
    let Complaint { line, is_error, .. } = complaint(tail)?;
    Some(if is_error { line.into() } else { format!("{line}\n{line}") })
}

/// Whether a line calls itself an error, by its level, by the type of an exception, or by the
/// status in the row of a pod.
pub fn reports_error(line: &str) -> bool {
    let lead = pattern!(
        r"^\s*(?:[\w.]*(?:Error|Exception)|panic|(?i:fatal)(?: error)?): \S",
        r#"|^\s*\{?"error": ?"[^"]"#,
        r"|^\S.*\s\d+/\d+\s+(?:Init:)?(?:\w+BackOff|\w*Error|ErrImagePull|OOMKilled)\s"
    );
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
            (
                r#"{"level":50,"msg":"request failed","err":{"message":"no db"}}"#,
                "request failed: no db",
            ),
            (
                r#"{"msg":"run failed","stack":"a.BError: x\nCaused by: a.CException: y"}"#,
                "run failed: a.CException: y",
            ),
            (
                "unknown flag: -x\nUsage of app:\n  -a int\n    \tfail fast\nSee 'app --help'.",
                "unknown flag: -x",
            ),
            ("Could not find rack\nbundler: failed to load command: puma", "Could not find rack"),
            (
                "npm error Missing script: \"a\"\nnpm error To see a list, run:",
                "npm error Missing script: \"a\"",
            ),
            (
                "Unhandled exception. A.BException: no\n ---> A.CException: why",
                "A.BException: no ---> A.CException: why",
            ),
            (
                "/app/a.rb:3:in `fetch': key not found (KeyError)\nExiting",
                "key not found (KeyError)",
            ),
            ("F0105 08:00:00.000001       1 main.go:12] no key", "no key"),
            ("time=\"2026-01-05T08:00:00Z\" level=error msg=\"no db\" error=EOF", "no db: EOF"),
            ("\x1b[31mno such port\n\x1b[0m", "no such port"),
            ("\x1b[31mERROR\x1b[0m no db\n\x1b[32mINFO\x1b[0m failed over", "no db"),
            ("FATAL: role \"app\" does not exist", "FATAL: role \"app\" does not exist"),
            ("2026/01/05 08:00:00 cannot open db\nshutting down", "cannot open db"),
        ] {
            assert_eq!(error_line(tail).as_deref(), Some(line));
            let end = line.rsplit("---> ").next().unwrap();
            assert!(excerpt(tail, 1).is_none_or(|it| it.contains(end)), "{tail}");
        }
        assert_eq!(error_line("Starting server v2\nINFO: GPU KV cache size: 9,584 tokens"), None);
        assert_eq!(errors("WARNING metadata: Connection refused\nNotFound: 404"), "NotFound: 404");
        assert!(is_routine("no cache\n08:00:01\tinfo\tready\n08:00:02\tinfo\tconnected"));
        assert_eq!(error_line("\n    at a (b.js:1)\n"), None);
    }
}
