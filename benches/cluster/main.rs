//! Measures `kdiag explain -o json` on large dumps, and prints the tables of `docs/performance.md`.

mod dumps;
mod measure;

use std::io::{self, Write};
use std::process::Command;

use anyhow::Result;

use self::dumps::Format;
use self::measure::{Cost, Feed, MIB, measure};

const KDIAG: &[&str] =
    &[env!("CARGO_BIN_EXE_kdiag"), "explain", "-o", "json", "--fail-on", "never"];

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this program too, unoptimised and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let out = &mut io::stdout();
    whole_cluster(out)?;
    writeln!(out)?;
    scaling(out)
}

fn whole_cluster(out: &mut impl Write) -> Result<()> {
    writeln!(
        out,
        "| Input | Command | Time | CPU time | Peak memory | Time ÷ kdiag's | Memory ÷ input |"
    )?;
    writeln!(out, "|---|---|--:|--:|--:|--:|--:|")?;
    // Another program called yq wraps jq in Python, and would be too easy to beat.
    for (format, name, rival, mark) in
        [(Format::Yaml, "YAML", "yq", "mikefarah"), (Format::Json, "JSON", "jq", "jq-")]
    {
        let dump = dumps::cluster(10, format)?;
        let size = dump.metadata()?.len() as f64 / MIB;
        let ours = measure(KDIAG, &dump, Feed::File)?;
        let mut row = |command: &str, Cost { seconds, cpu_seconds, peak_mib }| {
            let (slower, share) = (seconds / ours.seconds, peak_mib / size);
            writeln!(
                out,
                "| {name}, {size:.0} MiB | {command} | {seconds:.2} s | {cpu_seconds:.2} s | \
                 {peak_mib:.0} MiB | {slower:.1} | {share:.2} |"
            )
        };
        row("kdiag, from a file", ours)?;
        row("kdiag, from a pipe", measure(KDIAG, &dump, Feed::Pipe)?)?;
        match version(rival).filter(|version| version.contains(mark)) {
            Some(version) => {
                let number = version.rsplit(['v', '-']).next().unwrap_or_default().trim();
                let cost = measure(&[rival, ".items | length"], &dump, Feed::File)?;
                row(&format!("{rival} {number}, loading only"), cost)?;
            }
            None => writeln!(
                out,
                "| {name} | {rival} is not on `PATH`, or is another program | | | | | |"
            )?,
        }
    }
    Ok(())
}

fn version(program: &str) -> Option<String> {
    String::from_utf8(Command::new(program).arg("--version").output().ok()?.stdout).ok()
}

fn scaling(out: &mut impl Write) -> Result<()> {
    writeln!(out, "| Ten times the input | CPU time | Growth | Peak memory | Growth |")?;
    writeln!(out, "|---|--:|--:|--:|--:|")?;
    let cluster = |copies| dumps::cluster(copies, Format::Yaml);
    let namespace = |kind, copies| {
        anyhow::Ok([dumps::namespace(kind, copies / 10)?, dumps::namespace(kind, copies)?])
    };
    for (case, [small, large]) in [
        ("1 → 10 copies of every capture", [cluster(1)?, cluster(10)?]),
        ("100 → 1,000 services in one namespace", namespace("Service", 1000)?),
        ("100 → 1,000 revisions of one service", namespace("Revision", 1000)?),
        ("500 → 5,000 pods of one revision", namespace("Pod", 5000)?),
    ] {
        let (small, large) =
            (measure(KDIAG, &small, Feed::File)?, measure(KDIAG, &large, Feed::File)?);
        writeln!(
            out,
            "| {case} | {:.3} → {:.3} s | {:.1} | {:.0} → {:.0} MiB | {:.1} |",
            small.cpu_seconds,
            large.cpu_seconds,
            large.cpu_seconds / small.cpu_seconds,
            small.peak_mib,
            large.peak_mib,
            large.peak_mib / small.peak_mib,
        )?;
    }
    Ok(())
}
