//! Takes a logger's colours and prefix off a line: JSON, logfmt, klog, and the usual plain layouts.

use std::borrow::Cow;

use serde_json::Value;

use super::colours::without_colours;
use crate::pattern::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Info,
    Warning,
    Error,
    Fatal,
}

pub struct ParsedLine<'l> {
    pub level: Option<Level>,
    pub text: Cow<'l, str>,
    /// The stack trace that a structured line has in a field.
    pub stack: Option<String>,
}

/// The fields of a structured line that say what has happened, from the outermost to the innermost.
const MESSAGE_FIELDS: [&str; 10] = [
    "msg",
    "message",
    "event",
    "error",
    "err",
    "err.message",
    "error.message",
    "exception.message",
    "err.cause.message",
    "error.cause.message",
];
const STACK_FIELDS: [&str; 8] = [
    "stack_trace",
    "stack",
    "exception",
    "exc_info",
    "traceback",
    "error.stack_trace",
    "error.stack",
    "err.stack",
];

/// The most words that a prefix has before its level.
const LONGEST_PREFIX: usize = 7;

impl Level {
    fn named(word: &str) -> Option<Self> {
        Some(match &*word.to_ascii_lowercase() {
            "trace" | "debug" | "info" | "notice" => Self::Info,
            "warn" | "warning" => Self::Warning,
            "error" | "severe" => Self::Error,
            "fatal" | "critical" | "panic" => Self::Fatal,
            _ => return None,
        })
    }

    /// Pino and Bunyan number their levels.
    fn of_field(value: &str) -> Option<Self> {
        match value.parse::<u8>() {
            Ok(10..40) => Some(Self::Info),
            Ok(40..50) => Some(Self::Warning),
            Ok(50..60) => Some(Self::Error),
            Ok(60) => Some(Self::Fatal),
            _ => Self::named(value),
        }
    }
}

impl<'l> ParsedLine<'l> {
    fn new(level: Option<Level>, text: &'l str) -> Self {
        Self { level, text: text.into(), stack: None }
    }

    /// Adds the cause of what the line says, unless it says that already.
    pub fn add_cause(&mut self, cause: &str) {
        if cause.contains(&*self.text) {
            self.text = cause.to_owned().into();
        } else if !self.text.contains(cause) {
            self.text = format!("{}: {cause}", self.text).into();
        }
    }

    pub fn of(line: &'l str) -> Self {
        if let Cow::Owned(plain) = without_colours(line) {
            let ParsedLine { level, text, stack } = ParsedLine::of_plain(&plain);
            return Self { level, text: text.into_owned().into(), stack };
        }
        Self::of_plain(line)
    }

    fn of_plain(line: &'l str) -> Self {
        // vLLM and Ray name the process before each line.
        let line = pattern!(r"^\([\w.-]+ pid=\d+[^)]*\) ?")
            .split::<0>(line)
            .map_or(line, |(_, rest)| rest);
        let found = [json, logfmt, klog, envoy, plain].into_iter().find_map(|layout| layout(line));
        found.unwrap_or_else(|| Self::new(None, without_time(line)))
    }

    fn of_fields(field: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let level = ["level", "severity", "levelname", "log.level"].into_iter().find_map(&field);
        let mut line = Self::new(level.as_deref().and_then(Level::of_field), "");
        for value in MESSAGE_FIELDS.into_iter().filter_map(&field) {
            if value.trim().contains('\n') && !line.text.is_empty() {
                line.stack = Some(value);
            } else {
                line.add_cause(&value);
            }
        }
        let has_cause = ["err.message", "error.message"].into_iter().any(|it| field(it).is_some());
        if !has_cause {
            line.stack = STACK_FIELDS.into_iter().find_map(&field).or(line.stack);
        }
        (!line.text.is_empty() || line.stack.is_some()).then_some(line)
    }
}

fn json(line: &str) -> Option<ParsedLine<'_>> {
    let entry: Value = serde_json::from_str(Some(line).filter(|it| it.starts_with('{'))?).ok()?;
    ParsedLine::of_fields(|key| {
        let nested = || key.split('.').try_fold(&entry, |value, name| value.get(name));
        match entry.get(key).or_else(nested)? {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) if key == "level" => Some(number.to_string()),
            _ => None,
        }
    })
}

fn logfmt(line: &str) -> Option<ParsedLine<'_>> {
    let is_logfmt = ["time=", "ts=", "level="].iter().any(|key| line.starts_with(key));
    if !is_logfmt {
        return None;
    }
    let words = shlex::split(line)?;
    ParsedLine::of_fields(|key| {
        words.iter().find_map(|word| Some(word.strip_prefix(key)?.strip_prefix('=')?.into()))
    })
}

/// Reads klog's layout: `E0105 08:00:00.000001  1 main.go:12] text`.
fn klog(line: &str) -> Option<ParsedLine<'_>> {
    let (head, text) = line.split_once("] ")?;
    let (letter, day) = head.split_once(' ')?.0.split_at_checked(1)?;
    let level = [Level::Info, Level::Warning, Level::Error, Level::Fatal].get("IWEF".find(letter)?);
    (day.len() == 4 && day.parse::<u16>().is_ok()).then(|| ParsedLine::new(level.copied(), text))
}

/// Reads Envoy's layout: `[2026-01-05 08:00:00.001][1][warning][config] [source/file.cc:12] text`.
fn envoy(line: &str) -> Option<ParsedLine<'_>> {
    let prefix = pattern!(r"^\[[-\d :.]+\]\[\d+\]\[(\w+)\]\[\w+\] (?:\[\S+:\d+\] )?");
    let ([level], text) = prefix.split(line)?;
    Some(ParsedLine::new(Level::named(level), text))
}

/// Reads any layout that has a level, with times, numbers, names of loggers and brackets around it.
fn plain(line: &str) -> Option<ParsedLine<'_>> {
    let mut rest = line;
    for place in 0..LONGEST_PREFIX {
        let (word, after) = rest.trim_start().split_once([' ', '\t'])?;
        let (name, logger) = word
            .trim_matches(['[', ']'])
            .split_once(':')
            .unwrap_or((word.trim_matches(['[', ']']), ""));
        // Zap, and so Istio, writes a level in small letters between tabs.
        let is_column = place > 0 && rest.trim_start()[word.len()..].starts_with('\t');
        let is_marked = is_column || word.starts_with('[') || !name.contains(char::is_lowercase);
        if let Some(level) = Level::named(name)
            && is_marked
        {
            let text = match logger.split_once(':') {
                // Python's default: `ERROR:root:text`.
                Some((_, first)) => rest.get(rest.len() - after.len() - first.len() - 1..)?,
                None if place == 0 && word.ends_with(':') && level != Level::Info => line,
                None if place == 0 && after.starts_with("ERROR:") => line,
                None => without_decoration(after),
            };
            return Some(ParsedLine::new(Some(level), text));
        } else if word.chars().all(char::is_alphabetic) && place == 0 {
            return None;
        }
        rest = after;
    }
    None
}

/// What follows a level, without the thread, the source line and the separators before it.
fn without_decoration(mut text: &str) -> &str {
    while let Some((word, rest)) = text.trim_start().split_once([' ', '\t']) {
        let is_bracket = word.starts_with('[') && word.trim_end_matches(':').ends_with(']');
        let is_logger = word.contains('.') && rest.trim_start().starts_with([':', '-']);
        if !is_bracket && !is_logger && word.contains(char::is_alphabetic) {
            break;
        }
        text = rest;
    }
    text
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
