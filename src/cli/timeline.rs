//! `kdiag timeline`.

use anyhow::{Result, bail};

use super::console::Console;
use super::exit::Exit;
use super::inputs::{Inputs, Secrets};
use super::selection::Selection;
use crate::model::Time;
use crate::render;
use crate::timeline::{History, timeline};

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
    secrets: Secrets,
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
    let (mut dump, mut history) =
        args.inputs.load(args.secrets.apply(args.inputs.limits.loader::<History>()), "timeline")?;
    // A timeline needs dates, so the ages of a text that has none count back from the clock.
    dump.live |= dump.newest().is_some_and(|time| !time.is_dated());
    let options = args.selection.options(&dump);
    history.date(options.at.map(|(time, _)| time).or(dump.newest()).unwrap_or(Time::TEXT_TAKEN));
    let timeline = timeline(&history, &dump, &options);
    if timeline.services.is_empty() {
        // If the selection is empty, this returns an error that lists what could be selected.
        args.selection.analyze(&dump, 1, false)?;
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
