//! The time and memory that a command takes.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

const RUNS: usize = 11;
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

/// A command, its input, and how it gets it.
pub type Trial<'a> = (&'a [&'a str], &'a Path, Feed);

/// The median cost of each trial. They take turns, so that a slow minute falls on all of them.
pub fn measure(trials: &[Trial<'_>]) -> Result<Vec<Cost>> {
    let mut runs = vec![Vec::new(); trials.len()];
    for _ in 0..RUNS {
        for (trial, runs) in trials.iter().zip(&mut runs) {
            runs.push(run(*trial)?);
        }
    }
    Ok(runs.iter().map(|runs| median(runs)).collect())
}

fn median(runs: &[Cost]) -> Cost {
    let of = |field: fn(&Cost) -> f64| {
        let mut values: Vec<f64> = runs.iter().map(field).collect();
        values.sort_by(f64::total_cmp);
        values[RUNS / 2]
    };
    Cost {
        seconds: of(|run| run.seconds),
        cpu_seconds: of(|run| run.cpu_seconds),
        peak_mib: of(|run| run.peak_mib),
    }
}

fn run((words, input, feed): Trial<'_>) -> Result<Cost> {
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
