//! One file per output format. This layer decides nothing, and keeps text from a dump as text.

pub mod check;
mod github;
mod groups;
pub mod json;
mod junit;
mod markdown;
pub mod plain;
pub mod rules;
pub mod safe;
pub mod schema;
pub mod text;
pub mod timeline;
pub mod trace;
mod unchecked;
pub mod yaml;

use std::io::{self, Write};

use crate::messages::quotes::Quoting;
use crate::report::{FailOn, Report};

/// The width of text that goes anywhere but to a wider terminal.
pub const DEFAULT_WIDTH: usize = 80;

/// A way to write a [`Report`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// For a person
    #[default]
    Text,
    /// For a program; `kdiag schema` describes it
    Json,
    /// The same data as JSON
    Yaml,
    /// JUnit XML, with a test case per service
    Junit,
    /// For a step summary or a bug report
    Markdown,
    /// Annotations for GitHub Actions
    Github,
}

impl Report {
    /// Writes the report as `kdiag explain` does by default, without colour.
    pub fn write(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let style = text::Style { verbose: false, width: DEFAULT_WIDTH, program: "kdiag" };
        let mut styled = Vec::new();
        write(&mut styled, self, format, style, FailOn::default())?;
        match format {
            Format::Text => anstream::adapter::strip_bytes(&styled)
                .try_for_each(|visible| out.write_all(visible)),
            _ => out.write_all(&styled),
        }
    }
}

/// Writes `report`. Text comes with colour codes, for the caller to keep or strip.
pub fn write(
    out: &mut dyn Write,
    report: &Report,
    format: Format,
    style: text::Style,
    fail_on: FailOn,
) -> io::Result<()> {
    // The formats for CI end up on pages that many people can read.
    let quoting = if style.verbose { Quoting::Whole } else { Quoting::ErrorLines };
    match format {
        Format::Text => text::write(out, report, style),
        Format::Json => json::write(out, report),
        Format::Yaml => yaml::write(out, report),
        Format::Junit => junit::write(out, report, fail_on, quoting),
        Format::Markdown => markdown::write(out, report, quoting),
        Format::Github => github::write(out, report, quoting),
    }
}

/// Writes only the count by state and by cause.
pub fn summary(
    out: &mut dyn Write,
    report: &Report,
    format: Format,
    style: text::Style,
) -> io::Result<()> {
    let data = serde_json::json!({
        "schemaVersion": report.schema_version,
        "asOf": report.as_of,
        "counts": report.counts,
    });
    match format {
        Format::Text | Format::Junit | Format::Github => text::summary(out, report, style),
        Format::Json => json::write(out, &data),
        Format::Yaml => yaml::write(out, &data),
        Format::Markdown => markdown::summary(out, report),
    }
}
