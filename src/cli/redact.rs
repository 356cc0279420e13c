//! `kdiag redact`.

use anyhow::Result;

use super::console::Console;
use super::exit::Exit;
use super::inputs::Inputs;
use crate::redact::redact;
use crate::render::plain::count;
use crate::render::{self};

/// What is left for a person to look over.
pub const NOT_COVERED: &str = "\
Names of objects, namespaces, nodes, images and hosts stay, as do IP addresses and the text of
messages, which can hold the end of a container's log. Only credentials of a known shape are
masked there, so read the result before you share it.";

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    let dump = args.inputs.read("redact")?;
    let redacted = redact(&dump)?;
    console.plain(|out| render::yaml::write(out, &redacted.list))?;
    dump.warnings.iter().for_each(|warning| console.warning(warning));
    let (kept, masked) = (count(redacted.kept, "object"), count(redacted.masked, "field"));
    let logs = match dump.logs.len() {
        0 => String::new(),
        logs => format!(", and dropped {}", count(logs, "container log")),
    };
    console.note(&format!("kept {kept}, masked credentials in {masked}{logs}\n{NOT_COVERED}"));
    Ok(Exit::Success)
}
