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
}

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
}

impl<'l> ParsedLine<'l> {
    pub fn of(line: &'l str) -> Self {
        if let Cow::Owned(plain) = without_colours(line) {
            let ParsedLine { level, text } = ParsedLine::of_plain(&plain);
            return Self { level, text: text.into_owned().into() };
        }
        Self::of_plain(line)
    }

    fn of_plain(line: &'l str) -> Self {
        // vLLM and Ray name the process before each line.
        let line = pattern!(r"^\([\w.-]+ pid=\d+[^)]*\) ?")
            .split::<0>(line)
            .map_or(line, |(_, rest)| rest);
        let found = [json, logfmt, klog, envoy, plain].into_iter().find_map(|layout| layout(line));
        found.unwrap_or_else(|| Self { level: None, text: without_time(line).into() })
    }

    fn of_fields(field: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let parts: Vec<_> =
            ["msg", "message", "error", "err"].into_iter().filter_map(&field).collect();
        let level = ["level", "severity", "levelname"].into_iter().find_map(&field);
        (!parts.is_empty()).then(|| Self {
            level: level.as_deref().and_then(Level::named),
            text: parts.join(": ").into(),
        })
    }
}

fn json(line: &str) -> Option<ParsedLine<'_>> {
    let entry: Value = serde_json::from_str(Some(line).filter(|it| it.starts_with('{'))?).ok()?;
    ParsedLine::of_fields(|key| entry[key].as_str().map(String::from))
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
    (day.len() == 4 && day.parse::<u16>().is_ok())
        .then(|| ParsedLine { level: level.copied(), text: text.into() })
}

/// Reads Envoy's layout: `[2026-01-05 08:00:00.001][1][warning][config] [source/file.cc:12] text`.
fn envoy(line: &str) -> Option<ParsedLine<'_>> {
    let prefix = pattern!(r"^\[[-\d :.]+\]\[\d+\]\[(\w+)\]\[\w+\] (?:\[\S+:\d+\] )?");
    let ([level], text) = prefix.split(line)?;
    Some(ParsedLine { level: Level::named(level), text: text.into() })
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
        let is_marked = word.starts_with('[') || !name.contains(char::is_lowercase);
        if let Some(level) = Level::named(name)
            && is_marked
        {
            let text = match logger.split_once(':') {
                // Python's default: `ERROR:root:text`.
                Some((_, first)) => rest.get(rest.len() - after.len() - first.len() - 1..)?,
                None if place == 0 && word.ends_with(':') && level != Level::Info => line,
                None => without_decoration(after),
            };
            return Some(ParsedLine { level: Some(level), text: text.into() });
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
