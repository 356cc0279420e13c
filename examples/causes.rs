//! Prints the cause of each broken service in a dump, with its evidence and its help.
//!
//! `cargo run --example causes fixtures/captures/1.23.0-bad-rollout/dump.yaml`

use std::error::Error;
use std::io::{self, Write};

use kdiag::{Options, ReadErrorKind, Reader};

fn main() -> Result<(), Box<dyn Error>> {
    let mut reader = Reader::new();
    std::env::args_os().skip(1).try_for_each(|path| reader.read_path(path))?;
    let dump = match reader.finish() {
        Err(error) if error.kind() == ReadErrorKind::NothingToExplain => {
            return Err("give the path of a dump".into());
        }
        dump => dump?,
    };
    let report = kdiag::analyze(&dump, &Options::default());

    // Text from a dump may hold control characters, so it is printed with `{:?}`.
    let out = &mut io::stdout();
    for warning in report.warnings() {
        writeln!(out, "skipped line {}: {:?}", warning.line, warning.message)?;
    }
    for service in report.services() {
        let Some(cause) = service.cause() else { continue };
        writeln!(out, "{:?} is {}: {}", service.name(), service.state(), cause.code)?;
        for evidence in &cause.evidence {
            writeln!(out, "  {:?}, line {}: {:?}", evidence.object, evidence.line, evidence.value)?;
        }
        for help in &cause.help {
            writeln!(out, "  help: {:?}", help.text)?;
        }
        if let Some(condition) = service.should_surface() {
            writeln!(out, "  should surface: {:?}", condition.message)?;
        }
    }
    Ok(())
}
