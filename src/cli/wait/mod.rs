//! `kdiag wait`: the flags, the clock and the report of the deploy gate.

mod pipe;
mod polls;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::cluster::{Access, catch_signals};
use super::console::{Console, program};
use super::exit::Exit;
use super::inputs::{Limits, Secrets, stdin_has_input};
use super::moment::duration;
use super::selection::Selection;
use super::trial::Trial;
use crate::model::Seconds;
use crate::render::{self, Format};
use crate::report::{FailOn, Outcome};
use crate::wait::{Arrival, Gate};

/// How often a wait checks for a signal.
const TICK: Duration = Duration::from_millis(50);

pub fn examples(program: &str) -> String {
    format!(
        "{program} wait cart\n  while kubectl get all,kpa,kingress,events -o json; do sleep 2; \
         done | {program} wait --service cart"
    )
}

pub const EXIT_CODES: &str = "\
Exit codes:
  0  every chosen service is healthy, the revision has traffic, and --try got its answer
  1  for --grace, one has been failed or degraded, or its traffic has been pinned elsewhere
  2  a usage error, input past a limit, or a cluster that cannot be used
  3  it cannot tell: the input ended, a service went away, the revision never ran, or a signal came
  4  --timeout passed";

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("at", |it| it.hide(true)),
    mut_arg("revision", |it| it.help("Wait for this revision, and not for the newest")),
    mut_arg("service", |it| it.help("In a pipe, only the services of this name; can be repeated"))
)]
pub struct Args {
    /// The services to poll through kubectl [default: read snapshots from a pipe]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// How long a service may be failed or degraded before the gate fails [default: 60s, and none
    /// for an image that the registry lacks or refuses]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    grace: Option<Duration>,
    /// How long to wait in all
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    timeout: Duration,
    /// The format of the report at the end
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Format,
    /// Show everything in that report, and each request to the cluster
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    secrets: Secrets,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    access: Access,
    #[command(flatten)]
    trial: Trial,
}

/// What `Pipe` and `Polls` both need.
struct Watch<'a> {
    args: &'a Args,
    console: Console,
    start: Instant,
    stop: Arc<AtomicBool>,
}

impl Watch<'_> {
    fn interruption(&self) -> Option<Arrival> {
        let reason = "a signal came before the answer";
        self.stop.load(Ordering::Relaxed).then(|| Arrival::End(Outcome::Undecided, reason.into()))
    }

    fn tell(&self, elapsed: Duration, verdict: &str) {
        self.console.progress(&format!("{:>6}", Seconds::from(elapsed).to_string()), verdict);
    }
}

pub fn run(mut args: Args, console: Console) -> Result<Exit> {
    let polls = !args.names.is_empty() || !args.selection.service.is_empty() && !stdin_has_input();
    ensure!(
        polls || !std::io::IsTerminal::is_terminal(&std::io::stdin()),
        "name a service, or pipe snapshots in:\n  {}",
        examples(program())
    );
    args.selection.service.append(&mut args.names);
    let request = args.trial.request()?;
    ensure!(
        request.is_none() || polls && args.selection.service.len() == 1,
        "--try needs the name of one service, and no pipe"
    );
    let watch = Watch { args: &args, console, start: Instant::now(), stop: catch_signals()? };
    let gate = Gate::new(args.grace, args.timeout, args.selection.service.clone());
    let report = if polls {
        gate.run(&mut polls::Polls::new(watch, request))
    } else {
        gate.run(&mut pipe::Pipe::listen(watch)?)
    };
    let outcome = report.gate.as_ref().map_or(Outcome::Undecided, |gate| gate.outcome);
    match render::plain::gate(&report) {
        Some((Outcome::Error, lines)) => console.error(&anyhow::anyhow!(lines.join("\n"))),
        Some((outcome, lines)) => {
            console.note(&format!("{outcome}: {}", lines.first().map_or("", String::as_str)))
        }
        None => {}
    }
    let style = console.style(args.verbose);
    console.formatted(args.output, |out| {
        render::write(out, &report, args.output, style, FailOn::NotHealthy)
    })?;
    Ok(outcome.into())
}
