//! `kdiag redact`.

use anyhow::Result;

use super::console::Console;
use super::exit::Exit;
use super::inputs::Inputs;
use super::moment::Moment;
use crate::messages::quotes::Quoting;
use crate::model::Dump;
use crate::redact::{Redacted, redact};
use crate::render;
use crate::render::plain::count;
use crate::report::{Options, TimeSource};

/// The warning about what a redacted dump can still give away.
pub const NOT_COVERED: &str = concat!(
    "Names of objects, namespaces, nodes, images, hosts and variables stay, as do IP addresses ",
    "and the text of messages. Without --strict that can hold lines of a container's log, where ",
    "a password in a sentence can get through. Read the result before you share it."
);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also drop whatever a program printed: logs, and the answers of probes and hooks
    #[arg(long)]
    strict: bool,
    /// Keep the whole masked end of a log, and not only the lines of its error
    #[arg(short, long)]
    verbose: bool,
    /// The time of the capture, which the result keeps: now, dump or RFC 3339 [default: now for a
    /// live pipe, else dump]
    #[arg(long, value_name = "TIME")]
    at: Option<Moment>,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    let dump = args.inputs.read("redact")?;
    let at = match args.at {
        Some(moment) => moment.time(),
        None => Moment::Now.time().filter(|(now, _)| dump.is_live(*now)),
    };
    let at = at.or(dump.taken_at().map(|time| (time, TimeSource::Dump)));
    let dump = dump.as_of(|| at.map(|(time, _)| time).or(dump.newest()));
    let redacted =
        redact(&dump, &Options { at, ..Options::default() }, quoting(args.strict, args.verbose))?;
    console.plain(|out| render::yaml::write_list(out, redacted.items()))?;
    tell(&dump, &redacted, console);
    Ok(Exit::Success)
}

/// Says what was kept, and what is left to look over.
pub fn tell(dump: &Dump, redacted: &Redacted<'_>, console: Console) {
    dump.warnings.iter().for_each(|warning| console.warning(warning));
    let (kept, masked) = (count(redacted.objects.len(), "object"), count(dump.masked, "field"));
    let logs = match redacted.logs.len() {
        0 => String::new(),
        logs => format!(" and the end of {}", count(logs, "container log")),
    };
    console.note(&format!("kept {kept}{logs}, masked credentials in {masked}\n{NOT_COVERED}"));
}

pub fn quoting(is_strict: bool, is_verbose: bool) -> Quoting {
    if is_strict {
        Quoting::Nothing
    } else if is_verbose {
        Quoting::Whole
    } else {
        Quoting::ErrorLines
    }
}
