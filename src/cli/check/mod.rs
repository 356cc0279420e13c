//! `kdiag check`: compares dumps with the expectation files beside them.

mod file;
mod walk;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use self::walk::FoundFile;
use super::console::Console;
use super::exit::Exit;
use super::inputs::Limits;
use super::moment::Moment;
use super::selection::Selection;
use crate::check::{CheckResult, Checked, Expectation};
use crate::graph::Current;
use crate::input::ReadError;
use crate::model::{Detail, Dump, Warning};
use crate::render;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Dumps, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the expectations that are absent or not met
    #[arg(long)]
    update: bool,
    /// The time to judge waits by: now, dump or RFC 3339
    #[arg(long, value_name = "TIME", default_value = "dump")]
    at: Moment,
    /// The format of the results
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Also list the dumps that pass and the files that are skipped
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Junit,
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    let (mut results, mut skipped) = (Vec::new(), Vec::new());
    for root in &args.paths {
        let before = results.len();
        for (path, entry) in walk::entries(root) {
            let name = path.to_string_lossy().into_owned();
            match check(&path, entry, &args) {
                Ok(Some((outcome, warnings))) => {
                    results.push(Checked { path: name, outcome, warnings });
                }
                Ok(None) => skipped.push(name),
                Err(error) => results.push(trouble(&path, format!("{error:#}"))),
            }
        }
        if results.len() == before {
            results.push(trouble(root, "this folder holds no dump".into()));
        }
    }
    match args.output {
        Format::Text => {
            console.styled(|out| render::check::text(out, &results, &skipped, args.verbose))
        }
        Format::Junit => console.plain(|out| render::check::junit(out, &results, &skipped)),
    }?;
    let exits = results.iter().map(|result| match result.outcome {
        CheckResult::Met | CheckResult::Updated(_) => Exit::Success,
        CheckResult::Differs(_) | CheckResult::NoExpectation => Exit::Failure,
        CheckResult::Trouble(_) => Exit::Trouble,
    });
    Ok(exits.max_by_key(|exit| *exit as u8).unwrap_or(Exit::Trouble))
}

/// Returns `None` for a file that nothing claims to be a dump, and that holds no YAML or JSON of
/// one.
fn check(
    path: &Path,
    entry: Result<FoundFile>,
    args: &Args,
) -> Result<Option<(CheckResult, Vec<Warning>)>> {
    let entry = entry?;
    ensure!(path != Path::new("-"), "an expectation lies beside a file; save the dump first");
    let dump = match read(path, entry, &args.limits) {
        Err(error)
            if error.kind() == crate::ReadErrorKind::NothingToExplain
                && entry == FoundFile::Candidate =>
        {
            return Ok(None);
        }
        // A saved `kubectl describe` often lies beside the dumps. It counts as a dump only if it is
        // named or has an expectation.
        Ok(dump)
            if entry == FoundFile::Candidate
                && dump.objects.iter().all(|object| !object.meta().shows(Detail::EveryField)) =>
        {
            return Ok(None);
        }
        dump => dump?,
    };
    let found = Expectation::of(&Selection::as_of(args.at).analyze(&dump, 1, false)?);
    let beside = file::beside(path);
    let outcome = match file::load(&beside)?.map(|expected| expected.differences(&found)) {
        Some(differences) if differences.is_empty() => CheckResult::Met,
        differences if args.update => {
            file::save(&beside, &found)?;
            CheckResult::Updated(differences.unwrap_or_default())
        }
        Some(differences) => CheckResult::Differs(differences),
        None => CheckResult::NoExpectation,
    };
    Ok(Some((outcome, dump.warnings)))
}

fn read(path: &Path, entry: FoundFile, limits: &Limits) -> Result<Dump, ReadError> {
    let mut loader = limits.loader::<Current>();
    loader.reads_messages = entry == FoundFile::Dump;
    loader.read_path(path)?;
    Ok(loader.finish()?.0)
}

fn trouble(path: &Path, reason: String) -> Checked {
    let path = path.to_string_lossy().into_owned();
    Checked { path, outcome: CheckResult::Trouble(reason), warnings: Vec::new() }
}
