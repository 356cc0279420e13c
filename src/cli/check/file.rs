//! Expectation files on disk.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::check::Expectation;
use crate::cli::save;
use crate::input::EXPECTATION_SUFFIX;
use crate::render;
use crate::yaml::{self, Bounds};

const BOUNDS: Bounds = Bounds { values: 1_000_000, bytes: 32 << 20 };

/// Where the expectation of `dump` lies.
pub fn beside(dump: &Path) -> PathBuf {
    // `.` and `..` have no name of their own, and a folder may be written with a final slash.
    let unnamed = dump.file_name().is_none().then(|| dump.canonicalize().ok()).flatten();
    let mut path = unnamed.unwrap_or_else(|| dump.components().collect()).into_os_string();
    path.push(EXPECTATION_SUFFIX);
    path.into()
}

/// The dump that `path` is about, if it is an expectation.
pub fn subject(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_string_lossy();
    name.ends_with(EXPECTATION_SUFFIX).then(|| path.with_extension("").with_extension(""))
}

/// Returns `None` if the file is absent or empty.
pub fn load(path: &Path) -> Result<Option<Expectation>> {
    let text = match read_text(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text.with_context(|| format!("cannot read {}", path.display()))?,
    };
    parse(&text).with_context(|| path.display().to_string())
}

/// Reads UTF-8, or the UTF-16 that PowerShell writes, up to just past the limit.
fn read_text(path: &Path) -> io::Result<String> {
    let file = fs::File::open(path)?;
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    io::read_to_string(decoded.take(BOUNDS.bytes as u64 + 1))
}

fn parse(text: &str) -> Result<Option<Expectation>> {
    const TOO_LARGE: &str = "this is too large or too deeply nested for an expectation";
    ensure!(text.len() <= BOUNDS.bytes, TOO_LARGE);
    if text.trim().is_empty() {
        return Ok(None);
    }
    // The version comes first, since a newer format may have any keys.
    let value = yaml::parse(text, BOUNDS).map_err(|error| match error {
        yaml::Error::Syntax { line, message } => anyhow!("{message} at line {line}"),
        yaml::Error::TooDeep | yaml::Error::TooLarge => anyhow!(TOO_LARGE),
    })?;
    match value["version"].as_u64() {
        Some(1..=Expectation::VERSION) => {
            yaml::from_str(text).map(Some).map_err(anyhow::Error::msg)
        }
        Some(newer) if newer > Expectation::VERSION => {
            bail!("format version {newer} is newer than this kdiag reads; upgrade kdiag")
        }
        _ => bail!("an expectation needs `version: 1` or `version: {}`", Expectation::VERSION),
    }
}

pub fn save(path: &Path, expectation: &Expectation) -> Result<()> {
    save::replace(path, |out| render::yaml::write(out, expectation))
        .with_context(|| format!("cannot write {}", path.display()))
}
