//! Snapshots from standard input.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::{TICK, Watch};
use crate::cli::inputs::STDIN;
use crate::graph::Current;
use crate::input::{self, ReadError, Snapshot};
use crate::model::Dump;
use crate::report::{Options, Outcome};
use crate::wait::{Arrival, Feed};

pub struct Pipe<'a> {
    watch: Watch<'a>,
    snapshots: Receiver<Result<Snapshot, ReadError>>,
}

impl<'a> Pipe<'a> {
    /// Reads on a thread of its own, so that time can run out while no input comes.
    pub(super) fn listen(watch: Watch<'a>) -> io::Result<Self> {
        let (sender, snapshots) = mpsc::sync_channel(0);
        let (limits, secrets) = (watch.args.limits, watch.args.secrets);
        std::thread::Builder::new().spawn(move || {
            let new_loader = || secrets.apply(limits.snapshot_loader::<Current>());
            input::snapshots(STDIN, io::stdin(), new_loader).try_for_each(|it| sender.send(it))
        })?;
        Ok(Self { watch, snapshots })
    }

    fn judge(&self, snapshot: Snapshot) -> Arrival {
        let (line, why) = match snapshot {
            Snapshot::OtherText(line) => {
                (line, "this text is no snapshot; pipe in `-o json` or `-o yaml`".into())
            }
            Snapshot::Read(_, Ok(dump)) if dump.losses.iter().all(|loss| loss.is_withheld) => {
                return self.arrival(dump);
            }
            Snapshot::Read(_, Err(error)) if error.is_empty_list => {
                return self.arrival(Dump::default());
            }
            Snapshot::Read(line, Ok(dump)) => (
                line,
                format!(
                    "skipped a snapshot: {}",
                    dump.warnings.first().map_or("", |warning| &warning.message)
                ),
            ),
            Snapshot::Read(line, Err(error)) => {
                (line, format!("skipped a snapshot: {}", error.reason()))
            }
        };
        self.watch.console.warning(&format_args!("{STDIN}:{line}: {why}"));
        Arrival::Nothing
    }

    fn arrival(&self, dump: Dump) -> Arrival {
        let args = self.watch.args;
        let options = Options { reach: args.access.reach(), ..args.selection.options(&dump) };
        Arrival::Snapshot(dump.into(), options.into())
    }
}

impl Feed for Pipe<'_> {
    fn next(&mut self, deadline: Duration) -> (Arrival, Duration) {
        let timeout = deadline.saturating_sub(self.watch.start.elapsed()).min(TICK);
        let arrival = match self.snapshots.recv_timeout(timeout) {
            _ if let Some(end) = self.watch.interruption() => end,
            Ok(Ok(snapshot)) => self.judge(snapshot),
            Ok(Err(error)) => {
                Arrival::End(Outcome::Error, crate::secrets::masked(&error.to_string()))
            }
            Err(RecvTimeoutError::Timeout) => Arrival::Nothing,
            Err(RecvTimeoutError::Disconnected) => {
                Arrival::End(Outcome::Undecided, "the input ended while waiting".into())
            }
        };
        (arrival, self.watch.start.elapsed())
    }

    fn tell(&mut self, elapsed: Duration, verdict: &str) {
        self.watch.tell(elapsed, verdict);
    }
}
