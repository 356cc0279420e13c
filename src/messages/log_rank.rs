//! How surely each line of a program's output names its error.

use super::log_line::{Level, ParsedLine};
use crate::pattern::pattern;

/// How surely a line names the error. The later a variant, the surer.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
pub enum Rank {
    /// A stack frame, or what a package manager or a launcher adds.
    Noise,
    /// A banner, or a line that its logger marks as no error.
    Routine,
    /// The head of a usage text, or a closing hint.
    Hint,
    Other,
    /// What a launcher or a framework says of any failure.
    Wrapper,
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
const COMPLAINTS: &[&str] = &[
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
    "not defined",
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
    // Of all that npm adds, only this can be the error.
    if pattern!(r"^npm (?:error|ERR!) (?:[Mm]issing script|enoent (?:ENOENT|Could not))").fits(text)
    {
        return Rank::Wrapper;
    }
    if !text.contains(char::is_alphanumeric)
        || is_frame
        || pattern!(r"^#?\d+:? +(?:0x[0-9a-f]+ |/|\{main\})").fits(text)
        || NOISE.iter().any(|it| text.starts_with(it))
        || is_access_line(text)
    {
        return Rank::Noise;
    }
    let is_exception = |word: &str| {
        ["Error", "Exception"].iter().any(|it| word.trim_end_matches([':', ')']).ends_with(it))
    };
    let lower = text.to_lowercase();
    let words = || lower.split(|c: char| !c.is_alphabetic());
    // Ruby puts the type after the message.
    let names_exception =
        || text.split(' ').take(5).chain(text.rsplit(" (").next()).any(is_exception);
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
    } else if is_hint(text) {
        Rank::Hint
    } else if is_wrapper(text) {
        Rank::Wrapper
    } else if entry.level == Some(Level::Fatal)
        || names_exception()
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

fn is_hint(line: &str) -> bool {
    let hint = pattern!(
        r"(?i)^(?:usage(?: of \S+)?:|hint:|did you mean|(?:learn|read) more|for (?:more|further) ",
        r"|(?:run|try|see|use|type)\b.*(?:--help|\bhelp\b|https?://)|to see |please (?:see|refer))",
    );
    hint.fits(line)
}

fn is_wrapper(line: &str) -> bool {
    let wrapper = pattern!(
        r"(?i)^(?:(?:error|fatal):? +)?(?:bundler: failed to load command.*|worker failed to boot",
        r"|(?:gunicorn.errors.HaltServer|reason): .*worker failed to boot.*",
        r"|application (?:run|startup) failed(?:. exiting)?|application failed to start",
        r"|(?:fatal error|startup failed|failed to start)?[,. ]*(?:exiting|aborting)(?: now)?",
        r"|(?:process|worker|command)\b[^:]* (?:exited|failed) with (?:exit )?(?:code|status) \d+",
        r")[.!]*$",
    );
    wrapper.fits(line)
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

pub fn is_pointer(line: &str) -> bool {
    let pointer = pattern!(
        r"(?i)\b(?:see|check|refer to)\b[\w ']{0,30}\b(?:above|earlier|previous)\b",
        r"|see stack trace for (?:the )?(?:root|original) cause",
    );
    pointer.fits(line)
}

/// Each line without its logger's prefix.
pub fn ranked(tail: &str) -> Vec<(Rank, ParsedLine<'_>)> {
    let mut lines: Vec<(Rank, ParsedLine<'_>)> = Vec::new();
    let mut is_in_usage = false;
    for mut entry in tail.lines().map(ParsedLine::of) {
        if let Some(stack) = entry.stack.take() {
            let inner = ranked(&stack);
            if let Some((_, cause)) = error_index(&inner).and_then(|at| inner.get(at)) {
                entry.add_cause(cause.text.trim().trim_start_matches("Caused by: "));
            }
        }
        let text = &*entry.text;
        is_in_usage &= text.is_empty() || text.starts_with([' ', '\t']) || text.ends_with(':');
        let above = lines.last().map_or("", |(_, above)| &above.text);
        let rank = if is_in_usage { Rank::Noise } else { rank(&entry, above) };
        is_in_usage |= rank == Rank::Hint && pattern!(r"(?i)^\s*usage\b").fits(text);
        lines.push((rank, entry));
    }
    lines
}

/// The index of the last line of the highest rank. In a chain of errors, that is the root cause.
pub fn error_index(lines: &[(Rank, ParsedLine<'_>)]) -> Option<usize> {
    let (at, (rank, _)) = lines.iter().enumerate().max_by_key(|(_, (rank, _))| *rank)?;
    // A line that does not call itself an error is none if the program goes on after it.
    let later = lines[at..].iter().filter(|(_, line)| line.level == Some(Level::Info));
    let least = if later.count() > 1 { Rank::Other } else { Rank::Routine };
    (*rank > least).then_some(at)
}
