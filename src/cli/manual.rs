//! `kdiag completions` and `kdiag man`, both made from the definition of the command line.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap_complete::Shell;

use super::console::Console;
use super::exit::Exit;

/// Shells and `man` know the program by its own name, also when kubectl starts it.
pub const NAME: &str = "kdiag";

#[derive(Debug, clap::Args)]
pub struct CompletionsArgs {
    /// The shell that will load the script
    shell: Shell,
}

#[derive(Debug, clap::Args)]
pub struct ManArgs {
    /// Write a page for every subcommand into this folder instead
    folder: Option<PathBuf>,
}

pub fn completions(
    args: CompletionsArgs,
    command: clap::Command,
    console: Console,
) -> Result<Exit> {
    // The generator panics if a write fails, so it gets a writer that cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut { command }, NAME, &mut script);
    console.plain(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}

pub fn man(args: ManArgs, command: clap::Command, console: Console) -> Result<Exit> {
    let command = command.disable_help_subcommand(true);
    match args.folder {
        None => console.plain(|out| clap_mangen::Man::new(command).render(out))?,
        Some(folder) => fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(command, &folder))
            .with_context(|| format!("cannot write to {}", folder.display()))?,
    }
    Ok(Exit::Success)
}
