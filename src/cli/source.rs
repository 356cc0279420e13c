//! Where input comes from: paths, standard input, and the limits on reading them.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use indicatif::{BinaryBytes, ProgressBar, ProgressFinish};

use super::args::program;
use crate::{
    input::{CAPTURE_COMMAND, DEFAULT_MAX_SIZE, Reader},
    model::Dump,
};

const STDIN: &str = "<stdin>";
/// A read that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Debug, clap::Args)]
pub struct Source {
    /// Files, folders or archives; `-` or none for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Debug, clap::Args)]
pub struct Limits {
    /// The most input to read after decompression, such as 500MiB [default: 4GiB]
    #[arg(long, value_name = "SIZE", value_parser = size, display_order = 90)]
    max_size: Option<u64>,
    /// How many threads parse the input [default: one per core, up to 4]
    #[arg(long, value_name = "N", display_order = 91)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: Option<u8>,
}

impl Source {
    /// Reads everything into one dump. `command` is the subcommand, for a hint.
    pub fn read(&self, command: &str) -> Result<Dump> {
        let mut reader = self.limits.reader();
        self.feed(&mut reader, command)?;
        Ok(reader.finish()?)
    }

    /// Hands every input to `reader`.
    pub fn feed(&self, reader: &mut Reader, command: &str) -> Result<()> {
        if self.paths.is_empty() {
            if io::stdin().is_terminal() {
                bail!(
                    "no input; name a file, or capture the service's namespace with:\n  \
                     {CAPTURE_COMMAND} | {} {command}",
                    program()
                );
            }
            return read_stdin(reader);
        }
        self.paths.iter().try_for_each(|path| match path.to_str() {
            Some("-") => read_stdin(reader),
            _ => Ok(reader.read_path(path)?),
        })
    }
}

impl Limits {
    /// A reader that shows its progress on a terminal, until it is finished or dropped.
    pub fn reader(&self) -> Reader {
        let mut reader = Reader::with_max_size(self.max_size.unwrap_or(DEFAULT_MAX_SIZE));
        if let Some(threads) = self.threads {
            reader.set_threads(threads.into());
        }
        if io::stderr().is_terminal() {
            let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            reader.on_progress(move |bytes| {
                if spinner.elapsed() > PATIENCE {
                    spinner.set_message(format!("read {}", BinaryBytes(bytes)));
                    spinner.tick();
                }
            });
        }
        reader
    }
}

/// Reads standard input as a file, so that `< dump.yaml` is not taken for a live pipe.
fn read_stdin(reader: &mut Reader) -> Result<()> {
    #[cfg(not(windows))]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    Ok(reader.read_file(STDIN, File::from(owned.context("cannot read standard input")?))?)
}

/// Reads a size, also in the notation of Kubernetes, which has `Gi` for `GiB`.
fn size(text: &str) -> Result<u64, String> {
    let unit_end = if text.ends_with('i') { "B" } else { "" };
    parse_size::parse_size(format!("{text}{unit_end}"))
        .map_err(|_| "expected a size such as 500MiB or 8GiB".into())
}
