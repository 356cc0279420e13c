//! `kdiag rules`.

use anyhow::Result;
use clap::builder::PossibleValue;

use super::console::Console;
use super::exit::Exit;
use crate::render::rules;
use crate::rules::Code;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The code in a finding's brackets, such as image-pull-failed
    #[arg(hide_possible_values = true)]
    code: Option<Code>,
    /// The format; `markdown` without a code gives the whole reference
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
}

impl clap::ValueEnum for Code {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.as_str()))
    }
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    match (args.output, args.code) {
        (Format::Text, None) => {
            console.styled(|out| rules::list(out, console.width, super::console::program()))
        }
        (Format::Text, Some(code)) => {
            console.styled(|out| rules::explain(out, code, console.width))
        }
        (Format::Markdown, code) => console.plain(|out| rules::reference(out, code)),
    }?;
    Ok(Exit::Success)
}
