//! Lines of a fixed width. All text passes through here, and is made harmless on the way.

use std::borrow::Cow;

use owo_colors::{OwoColorize, Style};
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthChar;

use crate::pattern::pattern;
use crate::render::safe;

pub struct Page {
    pub width: usize,
    /// True if digests keep their full length.
    pub is_exact: bool,
    pub lines: Vec<String>,
}

impl Page {
    pub fn blank(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    /// `text` in lines of `width`, broken at spaces where there are any.
    pub fn wrap(&self, text: &str, first: usize, rest: usize) -> Vec<String> {
        let text = safe::line(text);
        let text = if !self.is_exact && text.contains("sha256:") {
            pattern!("(sha256:[0-9a-f]{8})[0-9a-f]{56}").replace(&text, "$1…")
        } else {
            Cow::Borrowed(&*text)
        };
        let (first, rest) = (" ".repeat(first), " ".repeat(rest));
        let options = Options::new(self.width)
            .initial_indent(&first)
            .subsequent_indent(&rest)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation);
        let lines = textwrap::wrap(&text, options).into_iter().enumerate();
        let indent = |at| if at == 0 { first.as_str() } else { rest.as_str() };
        lines.map(|(at, line)| line.strip_prefix(indent(at)).unwrap_or(&line).to_string()).collect()
    }

    /// A paragraph behind a styled `label`, whose further lines are indented by `indent`.
    pub fn paragraph(&mut self, label: &str, style: Style, indent: usize, text: &str, most: usize) {
        let lines = shorten(self.wrap(text, display_width(label), indent), most);
        for (at, line) in lines.into_iter().enumerate() {
            self.lines.push(match at {
                0 => format!("{}{line}", label.style(style)),
                _ => format!("{:indent$}{line}", ""),
            });
        }
    }

    /// Text that keeps its line breaks, behind a gutter.
    pub fn quote(&mut self, gutter: &str, style: Style, text: &str, most: usize) {
        let indent = display_width(gutter);
        let lines = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .flat_map(|line| self.wrap(line, indent, indent));
        for line in shorten(lines.collect(), most) {
            self.lines.push(format!("{}{line}", gutter.style(style)));
        }
    }

    /// A command that still runs when it is pasted with its line breaks.
    pub fn command(&mut self, indent: usize, command: &str) {
        let lines = super::command::lines(&safe::line(command), self.width.saturating_sub(indent));
        self.lines.extend(lines.iter().map(|line| format!("{:indent$}{}", "", line.cyan())));
    }
}

/// Keeps the first and the last lines: a panic is at the top of a log tail, and an error at its
/// end.
fn shorten(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most.max(3) {
        let kept = most.max(3) - 1;
        let gap = format!("… {} more lines; -v shows them", lines.len() - kept);
        lines.splice(kept.div_ceil(2)..lines.len() - kept / 2, [gap]);
    }
    lines
}

/// `text` made harmless, and cut to `width` columns.
pub fn clip(text: &str, width: usize) -> String {
    let text = safe::line(text);
    if display_width(&text) <= width {
        return text.into();
    }
    let mut used = 1;
    let fitting = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width
    });
    fitting.chain(['…']).collect()
}

/// The end of `text`, in at most `most` characters.
pub fn end_of(text: &str, most: usize) -> String {
    match text.chars().count().saturating_sub(most) {
        0 => text.into(),
        excess => std::iter::once('…').chain(text.chars().skip(excess + 1)).collect(),
    }
}
