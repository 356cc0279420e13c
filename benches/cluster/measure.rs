//! The time and memory that a command takes.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

const RUNS: usize = 5;
pub const MIB: f64 = (1 << 20) as f64;

#[derive(Clone, Copy)]
pub enum Feed {
    File,
    Pipe,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub peak_mib: f64,
}

/// The median of each figure over several runs.
pub fn measure(command: &[&str], input: &Path, feed: Feed) -> Result<Cost> {
    let runs = (0..RUNS).map(|_| run(command, input, feed)).collect::<Result<Vec<_>>>()?;
    let median = |field: fn(&Cost) -> f64| {
        let mut values: Vec<f64> = runs.iter().map(field).collect();
        values.sort_by(f64::total_cmp);
        values[RUNS / 2]
    };
    Ok(Cost {
        seconds: median(|run| run.seconds),
        cpu_seconds: median(|run| run.cpu_seconds),
        peak_mib: median(|run| run.peak_mib),
    })
}

fn run(words: &[&str], input: &Path, feed: Feed) -> Result<Cost> {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null());
    match feed {
        Feed::File => command.arg(input),
        Feed::Pipe => command.stdin(Stdio::piped()),
    };
    let start = Instant::now();
    let mut child = command.spawn()?;
    if let Some(mut pipe) = child.stdin.take() {
        io::copy(&mut File::open(input)?, &mut pipe)?;
    }
    let end = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(end.status.success(), "{words:?} on {}: {}", input.display(), end.status);
    let cpu_seconds = (end.rusage.utime + end.rusage.stime).as_secs_f64();
    Ok(Cost { seconds, cpu_seconds, peak_mib: end.rusage.maxrss as f64 / MIB })
}
