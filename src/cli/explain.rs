//! `kdiag explain`.

use std::io::Write;
use std::mem::ManuallyDrop;

use anyhow::Result;

use super::console::Console;
use super::exit::Exit;
use super::inputs::Inputs;
use super::selection::Selection;
use crate::render::{self, Format};
use crate::report::FailOn;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The format of the report
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Show every finding, revision and pod, and how each condition was replayed
    #[arg(short, long)]
    verbose: bool,
    /// The mildest state that gives exit code 1
    #[arg(long, value_name = "STATE", default_value = "degraded")]
    fail_on: FailOn,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    // The process ends next, which frees a large dump much faster than dropping it would.
    let dump = ManuallyDrop::new(args.inputs.read("explain")?);
    let report = ManuallyDrop::new(args.selection.analyze(&dump)?);
    let style = console.style(args.verbose);
    let write = |out: &mut dyn Write| render::write(out, &report, args.output, style, args.fail_on);
    match args.output {
        Format::Text => console.styled(write)?,
        _ => console.plain(write)?,
    }
    Ok(args.fail_on.grade_all(&report).into())
}
