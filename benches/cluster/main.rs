//! Measures kdiag on large dumps, and prints the tables of `docs/performance.md`.

mod dumps;
mod measure;

use std::io::{self, Write};
use std::process::Command;

use anyhow::Result;

use self::dumps::{Format, snapshots};
use self::measure::{Cost, Feed, MIB, measure};

const KDIAG: &[&str] =
    &[env!("CARGO_BIN_EXE_kdiag"), "explain", "-o", "json", "--fail-on", "never"];
const TIMELINE: &[&str] = &[env!("CARGO_BIN_EXE_kdiag"), "timeline", "-o", "json"];
const REDACT: &[&str] = &[env!("CARGO_BIN_EXE_kdiag"), "redact"];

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
    let (yq, jq) = (("yq", "mikefarah"), ("jq", "jq-"));
    for (name, dump, (rival, mark)) in [
        ("YAML", dumps::cluster(10, Format::Yaml)?, yq),
        ("JSON", dumps::cluster(10, Format::Json)?, jq),
        ("Cluster-wide YAML", dumps::cluster_wide(10, Format::Yaml)?, yq),
        ("Cluster-wide JSON", dumps::cluster_wide(10, Format::Json)?, jq),
    ] {
        let size = dump.metadata()?.len() as f64 / MIB;
        let load = [rival, ".items | length"];
        let mut labels = vec!["kdiag, from a file".to_string(), "kdiag, from a pipe".into()];
        let mut trials = vec![(KDIAG, &*dump, Feed::File), (KDIAG, &dump, Feed::Pipe)];
        match version(rival).filter(|version| version.contains(mark)) {
            Some(version) => {
                let number = version.rsplit(['v', '-']).next().unwrap_or_default().trim();
                labels.push(format!("{rival} {number}, loading only"));
                trials.push((&load, &dump, Feed::File));
            }
            None => writeln!(
                out,
                "| {name} | {rival} is not on `PATH`, or is another program | | | | | |"
            )?,
        }
        let costs = measure(&trials)?;
        for (command, Cost { seconds, cpu_seconds, peak_mib }) in labels.iter().zip(&costs) {
            let (slower, share) = (seconds / costs[0].seconds, peak_mib / size);
            writeln!(
                out,
                "| {name}, {size:.0} MiB | {command} | {seconds:.2} s | {cpu_seconds:.2} s | \
                 {peak_mib:.0} MiB | {slower:.1} | {share:.2} |"
            )?;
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
    for (case, command, [small, large]) in [
        ("1 → 10 copies of every capture", KDIAG, [cluster(1)?, cluster(10)?]),
        ("100 → 1,000 services in one namespace", KDIAG, namespace("Service", 1000)?),
        ("100 → 1,000 revisions of one service", KDIAG, namespace("Revision", 1000)?),
        ("500 → 5,000 pods of one revision", KDIAG, namespace("Pod", 5000)?),
        ("`timeline`, 200 → 2,000 snapshots", TIMELINE, [snapshots(200)?, snapshots(2000)?]),
        (
            "`timeline`, 250 → 2,500 services in one namespace",
            TIMELINE,
            namespace("Service", 2500)?,
        ),
        ("`redact`, 4 → 40 copies of every capture", REDACT, [cluster(4)?, cluster(40)?]),
    ] {
        let costs = measure(&[(command, &small, Feed::File), (command, &large, Feed::File)])?;
        let (small, large) = (costs[0], costs[1]);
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
