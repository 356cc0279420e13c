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
    // clap's generator panics if a write fails, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut { command }, NAME, &mut script);
    console.plain(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}

/// Answers kubectl, which runs `kubectl_complete-kdiag` with the words so far.
pub fn complete_for_kubectl(mut command: clap::Command, console: Console) -> Result<Exit> {
    let mut words: Vec<_> = std::env::args_os().collect();
    words.resize(words.len().max(2), Default::default());
    let (last, folder) = (words.len() - 1, std::env::current_dir().ok());
    let candidates = clap_complete::engine::complete(&mut command, words, last, folder.as_deref())?;
    console.plain(|out| {
        let shown = candidates.iter().filter(|it| !it.is_hide_set());
        let values = shown
            .filter_map(|it| it.get_value().to_str())
            .filter(|it| !it.contains(char::is_control));
        { values }.try_for_each(|value| writeln!(out, "{value}"))?;
        // `:4` tells the shell not to offer file names.
        writeln!(out, ":4")
    })?;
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
