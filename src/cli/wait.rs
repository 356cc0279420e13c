//! `kdiag wait`: the pipe and the clock for the deploy gate.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::console::{Console, program};
use super::exit::Exit;
use super::inputs::{Limits, STDIN, Secrets};
use super::selection::Selection;
use crate::graph::Current;
use crate::input::{ReadError, Snapshot, read_snapshots};
use crate::model::{Dump, Seconds};
use crate::render::{self, Format};
use crate::report::{FailOn, analyze};
use crate::wait::{Arrival, Ending, Feed, Gate};

pub fn example(program: &str) -> String {
    format!(
        "while kubectl get all,kpa,kingress,events -o json; do sleep 2; done | {program} wait \
         --service cart"
    )
}

pub const EXIT_CODES: &str = "\
Exit codes:
  0  every chosen service is healthy, and its current generation has the traffic
  1  one has been failed or degraded for --grace
  2  a usage error, or input past a limit
  3  the input ended first
  4  --timeout passed";

#[derive(Debug, clap::Args)]
#[command(mut_arg("at", |it| it.hide(true)), mut_arg("revision", |it| it.hide(true)))]
pub struct Args {
    /// How long a service may be failed or degraded before the gate fails
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = duration)]
    grace: Duration,
    /// How long to wait in all
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    timeout: Duration,
    /// The format of the report at the end
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Show everything in that report
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    secrets: Secrets,
    #[command(flatten)]
    limits: Limits,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let with_unit = || text.parse::<jiff::SignedDuration>().ok()?.try_into().ok();
    text.parse()
        .map(Duration::from_secs)
        .ok()
        .or_else(with_unit)
        .ok_or("expected a time such as 90s, 5m or 1h30m")
}

pub fn run(args: Args, console: Console) -> Result<Exit> {
    ensure!(!io::stdin().is_terminal(), "no input; pipe snapshots in:\n  {}", example(program()));
    let mut pipe = Pipe {
        snapshots: listen(args.limits, args.secrets)?,
        start: Instant::now(),
        args: &args,
        console,
        error: None,
    };
    let mut gate = Gate::new(args.grace, args.timeout);
    let ending = gate.run(&mut pipe);
    if let Some(error) = pipe.error {
        return Err(error.into());
    }
    let awaited = gate.awaited().join("\n  ");
    let (exit, note) = match ending {
        Ending::Passed => (Exit::Success, None),
        Ending::Failed if args.grace.is_zero() => (
            Exit::Failure,
            Some("it is failing, and `--grace 0` gives it no time to recover".into()),
        ),
        Ending::Failed => {
            (Exit::Failure, Some(format!("it has not recovered within {}", span(args.grace))))
        }
        Ending::InputEnded => {
            (Exit::Undecided, Some(format!("the input ended while waiting:\n  {awaited}")))
        }
        Ending::TimedOut => (
            Exit::TimedOut,
            Some(format!("timed out after {}, still waiting:\n  {awaited}", span(args.timeout))),
        ),
    };
    note.inspect(|note| console.note(note));
    if let Some(report) = gate.report.filter(|it| it.shown().any(|it| !it.is_bystander())) {
        let style = console.style(args.verbose);
        console.formatted(args.output, |out| {
            render::write(out, &report, args.output, style, FailOn::NotHealthy)
        })?;
    }
    Ok(exit)
}

fn span(duration: Duration) -> Seconds {
    Seconds(duration.as_secs().try_into().unwrap_or(i64::MAX))
}

/// Reads on a thread of its own, so that time can run out while no input comes.
fn listen(limits: Limits, secrets: Secrets) -> Result<Receiver<Result<Snapshot, ReadError>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::Builder::new().spawn(move || {
        let new_loader = || secrets.apply(limits.snapshot_loader::<Current>());
        let each = |snapshot| {
            sender.send(Ok(snapshot)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        read_snapshots(STDIN, io::stdin(), new_loader, each)
            .or_else(|error| sender.send(Err(error)))
    })?;
    Ok(receiver)
}

struct Pipe<'a> {
    snapshots: Receiver<Result<Snapshot, ReadError>>,
    start: Instant,
    args: &'a Args,
    console: Console,
    error: Option<ReadError>,
}

impl Pipe<'_> {
    fn judge(&self, snapshot: Snapshot) -> Arrival {
        let (line, read) = match snapshot {
            Snapshot::Read(line, read) => (line, read),
            Snapshot::OtherText(line) => {
                self.console.warning(&format_args!(
                    "{STDIN}:{line}: this text is no snapshot; pipe in `-o json` or `-o yaml`"
                ));
                return Arrival::Nothing;
            }
        };
        let damage = match read {
            Ok(dump) if dump.losses.iter().all(|it| it.is_withheld) => return self.report(dump),
            Err(error) if error.is_empty_list() => return self.report(Dump::default()),
            Ok(dump) => dump.warnings.first().map(|it| it.message.clone()).unwrap_or_default(),
            Err(error) => error.reason(),
        };
        self.console.warning(&format_args!("{STDIN}:{line}: skipped a snapshot: {damage}"));
        Arrival::Nothing
    }

    fn report(&self, dump: Dump) -> Arrival {
        Arrival::Snapshot(analyze(&dump, &self.args.selection.options(&dump)).into())
    }
}

impl Feed for Pipe<'_> {
    fn next(&mut self, deadline: Duration) -> (Arrival, Duration) {
        let arrival =
            match self.snapshots.recv_timeout(deadline.saturating_sub(self.start.elapsed())) {
                Ok(Ok(snapshot)) => self.judge(snapshot),
                Ok(Err(error)) => {
                    self.error = Some(error);
                    Arrival::End
                }
                Err(RecvTimeoutError::Timeout) => Arrival::Nothing,
                Err(RecvTimeoutError::Disconnected) => Arrival::End,
            };
        (arrival, self.start.elapsed())
    }

    fn tell(&mut self, elapsed: Duration, verdict: &str) {
        self.console.progress(&format!("{:>6}", span(elapsed).to_string()), verdict);
    }
}
