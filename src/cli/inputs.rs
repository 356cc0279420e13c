//! Where input comes from: paths, standard input, and the limits on reading them.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{BinaryBytes, ProgressBar, ProgressFinish};

use super::console::{capture_hint, program};
use crate::graph::Current;
use crate::input::{DEFAULT_MAX_SIZE, Loader, Sink};
use crate::model::Dump;

pub const STDIN: &str = "<stdin>";
/// A read that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);
const SNAPSHOT_SIZE: u64 = 256 << 20;
const OPEN_PIPE: Duration = Duration::from_secs(3);

#[derive(Debug, clap::Args)]
pub struct Inputs {
    /// Files, folders or archives; `-` or none for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Limits {
    /// The most input to read after decompression, such as 500MiB [default: 4GiB; for a
    /// snapshot of `wait`, 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = size, display_order = 90)]
    max_size: Option<u64>,
    /// How many threads do the work [default: one per core, up to 4]
    #[arg(long, value_name = "N", display_order = 91)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: Option<u8>,
}

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Secrets {
    /// Do not mask the credentials in messages and logs
    #[arg(long, display_order = 89)]
    pub show_secrets: bool,
}

impl Secrets {
    pub fn apply<S: Sink>(&self, mut loader: Loader<S>) -> Loader<S> {
        loader.show_secrets(self.show_secrets);
        loader
    }
}

impl Inputs {
    /// Reads everything into one dump. `command` is the subcommand, for a hint.
    pub fn read(&self, command: &str) -> Result<Dump> {
        Ok(self.load(self.limits.loader::<Current>(), command)?.0)
    }

    /// Hands every input to the loader's sink.
    pub fn load<S: Sink>(&self, mut loader: Loader<S>, command: &str) -> Result<(Dump, S)> {
        if self.paths.is_empty() {
            if io::stdin().is_terminal() {
                let hint = capture_hint(command);
                let program = program();
                bail!(
                    "no input; name a file, ask the cluster with `{program} why`, or pipe a dump \
                     in:\n  {hint}"
                );
            }
            read_stdin(&mut loader)?;
        }
        for path in &self.paths {
            match path.to_str() {
                Some("-") => read_stdin(&mut loader)?,
                _ => loader.read_path(path)?,
            }
        }
        Ok(loader.finish()?)
    }
}

impl Limits {
    /// A loader for one snapshot of a stream, which is refused sooner than a file.
    pub fn snapshot_loader<S: Sink>(&self) -> Loader<S> {
        let mut loader = Loader::with_max_size(self.max_size.unwrap_or(SNAPSHOT_SIZE));
        loader.set_threads(self.threads());
        loader
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(crate::threads::default_count, usize::from)
    }

    /// A loader that shows its progress on a terminal, until it is finished or dropped.
    pub fn loader<S: Sink>(&self) -> Loader<S> {
        let mut loader = Loader::with_max_size(self.max_size.unwrap_or(DEFAULT_MAX_SIZE));
        loader.set_threads(self.threads());
        if io::stderr().is_terminal() {
            let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            loader.on_progress = Some(Box::new(move |bytes| {
                if spinner.elapsed() > PATIENCE {
                    spinner.set_message(format!("read {}", BinaryBytes(bytes)));
                    spinner.tick();
                }
            }));
        }
        loader
    }
}

/// Standard input as a file, so that `< dump.yaml` is not taken for a live pipe.
fn stdin() -> Result<File> {
    #[cfg(not(windows))]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    Ok(File::from(owned.context("cannot read standard input")?))
}

/// Whether standard input is a pipe or a file, and not a terminal or the null device.
pub fn stdin_has_input() -> bool {
    #[cfg(unix)]
    if stdin()
        .and_then(|it| Ok(it.metadata()?))
        .is_ok_and(|metadata| std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type()))
    {
        return false;
    }
    !io::stdin().is_terminal()
}

/// A pipe that stays open would look like a hang, so after a while a terminal is told why.
fn read_stdin(loader: &mut Loader<impl Sink>) -> Result<()> {
    let file = stdin()?;
    let (_reading, ended) = mpsc::channel::<()>();
    if io::stderr().is_terminal() && !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
        _ = std::thread::Builder::new().spawn(move || {
            if ended.recv_timeout(OPEN_PIPE) == Err(RecvTimeoutError::Timeout) {
                let note = format!(
                    "\rnote: waiting for standard input to end, which `kubectl get -w` never \
                     does.\nTo judge snapshots as they come, see `{} wait --help`.",
                    program()
                );
                _ = writeln!(io::stderr(), "{note}");
            }
        });
    }
    Ok(loader.read_file(STDIN, file)?)
}

/// Reads a size, also in the notation of Kubernetes, which has `Gi` for `GiB`.
fn size(text: &str) -> Result<u64, String> {
    let unit_end = if text.ends_with('i') { "B" } else { "" };
    parse_size::parse_size(format!("{text}{unit_end}"))
        .map_err(|_| "expected a size such as 500MiB or 8GiB".into())
}
