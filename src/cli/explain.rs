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
use crate::report::{FailOn, State, place_given_logs};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The format of the report
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Show every finding, revision and pod, and how each condition was replayed
    #[arg(short, long)]
    verbose: bool,
    /// Print only the count of services by state and by cause
    #[arg(long)]
    summary: bool,
    /// Show only the services in these states; the exit code still counts the others
    #[arg(long, value_name = "STATE", value_delimiter = ',')]
    state: Vec<State>,
    /// The log of the failing container, for a pod that has no termination message
    #[arg(long, value_name = "[CONTAINER=]FILE")]
    log: Vec<String>,
    /// The mildest state that gives exit code 1
    #[arg(long, value_name = "STATE", default_value = "degraded")]
    fail_on: FailOn,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    secrets: Secrets,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    ensure!(
        !args.summary || !matches!(args.output, Format::Junit | Format::Github),
        "--summary comes as text, markdown, json or yaml"
    );
    // The process ends next, which frees a large dump much faster than dropping it would.
    let mut dump = ManuallyDrop::new(read(&args)?);
    let options = args.selection.options(&dump);
    // This spares the analysis a copy.
    dump.date(options.at.map(|(time, _)| time));
    place_given_logs(&mut dump, &options);
    let threads = args.inputs.limits.threads();
    let mut report = ManuallyDrop::new(args.selection.analyze(&dump, threads)?);
    let grade = args.fail_on.grade_all(&report);
    if !args.state.is_empty() {
        report.keep_states(&args.state);
    }
    let style = console.style(args.verbose);
    console.formatted(args.output, |out| match args.summary {
        true => render::summary(out, &report, args.output, style),
        false => render::write(out, &report, args.output, style, args.fail_on),
    })?;
    Ok(grade.into())
}

fn read(args: &Args) -> Result<Dump> {
    let mut loader = args.secrets.apply(args.inputs.limits.loader::<Current>());
    for given in &args.log {
        let named = given.split_once('=').filter(|_| !Path::new(given).exists());
        let (container, path) = named.unwrap_or(("", given));
        let file = File::open(path).with_context(|| format!("cannot read {path}"))?;
        loader.read_log(container, path, file)?;
    }
    Ok(args.inputs.load(loader, "explain")?.0)
}
