//! Standard output and standard error, with colour and width settled once.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use owo_colors::OwoColorize;

use super::exit::Exit;
use crate::input::{ReadError, capture_command};
use crate::render::text::Style;
use crate::render::{DEFAULT_WIDTH, Format, safe};

const FEWEST_COLUMNS: usize = 40;
const MOST_COLUMNS: usize = 120;

#[derive(Debug, Clone, Copy)]
pub struct Console {
    color: ColorChoice,
    pub width: usize,
}

impl Console {
    pub fn new(color: clap::ColorChoice) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        let of_terminal =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let columns = of_terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok());
        Self { color, width: columns.unwrap_or(DEFAULT_WIDTH).clamp(FEWEST_COLUMNS, MOST_COLUMNS) }
    }

    pub fn style(self, verbose: bool) -> Style {
        Style { verbose, width: self.width, program: program() }
    }

    /// Prints text with colour codes, which are stripped unless colour is wanted.
    pub fn styled(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        print(AutoStream::new(io::stdout().lock(), self.color), write)
    }

    /// Prints output for a program, byte for byte.
    pub fn plain(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        print(io::stdout().lock(), write)
    }

    /// Prints a report, with colour only if it is text.
    pub fn formatted(
        self,
        format: Format,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if format == Format::Text { self.styled(write) } else { self.plain(write) }
    }

    pub fn error(self, error: &anyhow::Error) {
        let text = match error.downcast_ref::<ReadError>() {
            Some(refusal) => refusal.told_by(program()),
            None => format!("{error:#}"),
        };
        self.complain("error:".red().bold(), &crate::secrets::masked(&text));
    }

    pub fn progress(self, label: &str, message: &str) {
        self.complain(label.dimmed(), &safe::line(message));
    }

    pub fn warning(self, warning: &impl std::fmt::Display) {
        self.complain("warning:".yellow().bold(), &safe::line(&warning.to_string()));
    }

    pub fn note(self, message: &str) {
        self.complain("note:".bold(), message);
    }

    /// Writes lines to standard error that need no label.
    pub fn aside(self, lines: &[String]) {
        _ = writeln!(io::stderr(), "{}", safe_lines(&lines.join("\n")));
    }

    /// Writes a labelled message to standard error. If that fails, there is nowhere left to say so.
    fn complain(self, label: impl std::fmt::Display, message: &str) {
        _ = writeln!(AutoStream::new(io::stderr(), self.color), "{label} {}", safe_lines(message));
    }
}

/// Passes on what a login plugin writes. A person at a terminal needs its URL whole, and a log gets
/// it masked.
pub fn relay(prompt: &str) {
    let mut stderr = io::stderr();
    let masked = (!stderr.is_terminal()).then(|| crate::secrets::masked(prompt));
    _ = stderr.write_all(masked.as_deref().unwrap_or(prompt).as_bytes());
}

/// Prints help, the version or a usage error.
pub fn usage(error: &clap::Error) -> Exit {
    let text = error.render().to_string();
    // An argument that clap quotes may be the name of a file from anywhere.
    let safe = safe_lines(&text);
    _ = if safe == text { error.print() } else { write!(io::stderr(), "{safe}") };
    if error.use_stderr() { Exit::Trouble } else { Exit::Success }
}

fn safe_lines(text: &str) -> String {
    text.split('\n').map(safe::line).collect::<Vec<_>>().join("\n")
}

/// A reader that closes the pipe has seen all that it wants, so the exit code stays the answer.
fn print(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn is_called(name: &str) -> bool {
    let path = std::env::args_os().next().unwrap_or_default();
    std::path::Path::new(&path).file_stem().is_some_and(|stem| stem == name)
}

/// True if kubectl has started this process: `kubectl kdiag` runs `kubectl-kdiag`.
pub fn is_plugin() -> bool {
    is_called("kubectl-kdiag")
}

/// What the user typed to start this process.
pub fn program() -> &'static str {
    if is_plugin() { "kubectl kdiag" } else { "kdiag" }
}

/// The command that captures a namespace and hands it to `subcommand`.
pub fn capture_hint(subcommand: &str) -> String {
    capture_command(&format!("{} {subcommand}", program()))
}
