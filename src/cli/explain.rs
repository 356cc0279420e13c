//! `kdiag explain`.

use std::fs::File;
use std::mem::ManuallyDrop;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::console::Console;
use super::exit::Exit;
use super::inputs::{Inputs, Secrets};
use super::selection::Selection;
use crate::graph::Current;
use crate::model::Dump;
use crate::render::{self, Format};
use crate::report::{FailOn, Report, State, place_given_logs};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    presentation: Presentation,
    /// A log: the failing container's, the gateway's, or that of a component of Knative
    #[arg(long, value_name = "[CONTAINER=]FILE")]
    log: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    secrets: Secrets,
    #[command(flatten)]
    inputs: Inputs,
}

/// The flags that say how `explain` and `why` print a report.
#[derive(Debug, clap::Args)]
pub struct Presentation {
    /// The format of the report
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Show every finding, revision and pod, how each condition was replayed, and any kubectl
    /// command
    #[arg(short, long)]
    pub verbose: bool,
    /// Print every observation to standard error, with the rule that set it aside
    #[arg(long)]
    pub trace: bool,
    /// Print only the count of services by state and by cause
    #[arg(long)]
    summary: bool,
    /// Show only the services in these states; the exit code still counts the others
    #[arg(long, value_name = "STATE", value_delimiter = ',')]
    state: Vec<State>,
    /// The mildest state that gives exit code 1
    #[arg(long, value_name = "STATE", default_value = "degraded")]
    fail_on: FailOn,
}

impl Presentation {
    pub fn check(&self) -> Result<()> {
        let has_summary = !matches!(self.output, Format::Junit | Format::Github);
        ensure!(!self.summary || has_summary, "--summary comes as text, markdown, json or yaml");
        Ok(())
    }

    pub fn show(&self, report: Report, console: Console) -> Result<Exit> {
        let mut report = ManuallyDrop::new(report);
        let grade = self.fail_on.grade_all(&report);
        if !self.state.is_empty() {
            report.keep(|service| self.state.contains(&service.state));
        }
        if self.trace {
            console.aside(&render::trace::lines(&report));
        }
        let style = console.style(self.verbose);
        console.formatted(self.output, |out| {
            if self.summary {
                render::summary(out, &report, self.output, style)
            } else {
                render::write(out, &report, self.output, style, self.fail_on)
            }
        })?;
        Ok(grade.into())
    }
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    args.presentation.check()?;
    // The process ends next, which frees a large dump much faster than dropping it would.
    let mut dump = ManuallyDrop::new(read(&args)?);
    let options = args.selection.options(&dump);
    // Dating the dump in place saves the analysis from copying it.
    dump.date(options.at.map(|(time, _)| time));
    place_given_logs(&mut dump, &options);
    let report =
        args.selection.analyze(&dump, args.inputs.limits.threads(), args.presentation.trace)?;
    args.presentation.show(report, console)
}

fn read(args: &Args) -> Result<Dump> {
    let mut loader = args.secrets.apply(args.inputs.limits.loader::<Current>());
    for given in &args.log {
        let named = if Path::new(given).exists() { None } else { given.split_once('=') };
        let (container, path) = named.unwrap_or(("", given));
        let file = File::open(path).with_context(|| format!("cannot read {path}"))?;
        loader.read_log(container, path, file)?;
    }
    Ok(args.inputs.load(loader, "explain")?.0)
}
