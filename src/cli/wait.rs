//! `kdiag wait`: the pipe and the clock for the deploy gate.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::console::{Console, program};
use super::exit::Exit;
use super::inputs::{Limits, STDIN, Secrets};
use super::selection::Selection;
use crate::graph::Current;
use crate::input::{Snapshot, Snapshots};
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
        snapshots: listen(args.limits.max_size())?,
        start: Instant::now(),
        args: &args,
        console,
        error: None,
    };
    let mut gate = Gate::new(args.grace, args.timeout);
    let ending = gate.run(&mut pipe);
    if let Some(error) = pipe.error {
        return Err(error).context("cannot read standard input");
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
            render::write(out, &report, args.output, style, FailOn::NotHealthy, 1)
        })?;
    }
    Ok(exit)
}

fn span(duration: Duration) -> Seconds {
    Seconds(duration.as_secs().try_into().unwrap_or(i64::MAX))
}

/// Reads on a thread of its own, so that time can run out while no input comes.
fn listen(most_bytes: u64) -> Result<Receiver<io::Result<Snapshot>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::Builder::new().spawn(move || {
        let mut snapshots = Snapshots::new(io::stdin(), most_bytes);
        std::iter::from_fn(|| snapshots.next().transpose()).try_for_each(|it| sender.send(it))
    })?;
    Ok(receiver)
}

struct Pipe<'a> {
    snapshots: Receiver<io::Result<Snapshot>>,
    start: Instant,
    args: &'a Args,
    console: Console,
    error: Option<io::Error>,
}

impl Pipe<'_> {
    fn judge(&self, (bytes, line): Snapshot) -> Arrival {
        let mut loader = self.args.secrets.apply(self.args.limits.loader::<Current>());
        let read = loader.read(STDIN, &bytes[..]).and_then(|()| loader.finish());
        let damage = match read {
            Ok((dump, _)) if dump.losses.iter().all(|it| it.is_withheld) => {
                return self.report(dump);
            }
            Err(error) if error.is_empty_list() => return self.report(Dump::default()),
            Ok((dump, _)) => dump.warnings.first().map(|it| it.message.clone()).unwrap_or_default(),
            Err(error) => error.reason(),
        };
        self.console.warning(&format_args!("{STDIN}:{line}: skipped a snapshot: {damage}"));
        Arrival::Nothing
    }

    fn report(&self, dump: Dump) -> Arrival {
        let dump = Dump { live: true, ..dump };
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
