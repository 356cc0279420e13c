//! `kdiag timeline`.

use anyhow::{Result, bail};

use super::{console::Console, exit::Exit, inputs::Inputs, selection::Selection};
use crate::{render, timeline::timeline};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The format of the timeline
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Show routine entries too, and every message in full
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For a person
    Text,
    /// For a program
    Json,
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    let (dump, history) = args.inputs.load("timeline")?;
    let timeline = timeline(&history, &dump, &args.selection.options(&dump));
    if timeline.services.is_empty() {
        // This fails with a list of what there is to select.
        args.selection.analyze(&dump)?;
        bail!("nothing to tell: no snapshot or stream shows the service whole");
    }
    match args.output {
        Format::Text => {
            timeline.warnings.iter().for_each(|warning| console.warning(warning));
            let style = console.style(args.verbose);
            console.styled(|out| render::timeline::write(out, &timeline, style))?;
        }
        Format::Json => console.plain(|out| render::json::write(out, &timeline))?,
    }
    Ok(Exit::Success)
}
