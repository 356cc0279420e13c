//! `kdiag why` and `kdiag capture`.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::cluster::Subject;
use super::console::Console;
use super::exit::Exit;
use super::explain::Presentation;
use super::inputs::Secrets;
use super::{redact, save};
use crate::Reader;
use crate::model::Dump;
use crate::redact::{Redacted, redact};
use crate::render::yaml::write_list;
use crate::report::{Options, analyze};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    presentation: Presentation,
    /// Keep the capture in this file
    #[arg(long, value_name = "FILE", conflicts_with = "show_secrets")]
    save: Option<PathBuf>,
    /// Drop from that file whatever a program printed
    #[arg(long, requires = "save")]
    strict: bool,
    /// Judge this revision alone
    #[arg(long, value_name = "NAME")]
    revision: Option<String>,
    #[command(flatten)]
    secrets: Secrets,
    #[command(flatten)]
    subject: Subject,
}

#[derive(Debug, clap::Args)]
pub struct CaptureArgs {
    /// Also drop whatever a program printed: logs, and the answers of probes and hooks
    #[arg(long)]
    strict: bool,
    /// Write to this file, which is never left half written, and not to standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show each request to the cluster, and keep the whole masked end of each log
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    subject: Subject,
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    args.presentation.check()?;
    let (mut dump, options) = args.subject.fetch(
        args.revision,
        console,
        args.presentation.verbose,
        args.secrets.show_secrets,
    )?;
    if let Some(path) = &args.save {
        let whole = Options { revision: None, ..options.clone() };
        keep(
            &redact(&dump, &whole, redact::quoting(args.strict, args.presentation.verbose))?,
            path,
        )?;
        if !args.strict && path.is_file() {
            // Evidence then points at the lines of the file.
            let mut reader = Reader::new();
            reader.read_path(path)?;
            dump = Dump { warnings: dump.warnings, ..reader.finish()? };
        }
    }
    let options = Options {
        traces: args.presentation.trace,
        threads: crate::threads::default_count(),
        ..options
    };
    // The process ends next, which frees a large dump much faster than dropping it would.
    let report = analyze(&ManuallyDrop::new(dump), &options);
    anyhow::ensure!(!report.services.is_empty(), "there is no such revision");
    args.presentation.show(report, console)
}

pub fn capture(args: CaptureArgs, console: Console) -> Result<Exit> {
    let (dump, options) = args.subject.fetch(None, console, args.verbose, false)?;
    let redacted = redact(&dump, &options, redact::quoting(args.strict, args.verbose))?;
    match &args.save {
        Some(path) => keep(&redacted, path)?,
        None => console.plain(|out| write_list(out, redacted.items()))?,
    }
    redact::tell(&dump, &redacted, console);
    Ok(Exit::Success)
}

fn keep(redacted: &Redacted, path: &Path) -> Result<()> {
    save::replace(path, |out| write_list(out, redacted.items()))
        .with_context(|| format!("cannot write {}", path.display()))
}
