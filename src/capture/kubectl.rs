//! Runs the user's kubectl.

use std::io;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::failure::Failure;
use super::process::{Output, Process};
use crate::messages::kubectl::Trouble;
use crate::rules::Reach;

/// The most bytes that are read of what a command prints.
const MOST_BYTES: usize = 1 << 20;

pub type Listener = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Clone)]
pub struct Kubectl {
    pub reach: Reach,
    /// How long one command or request may take.
    pub timeout: Duration,
    /// How long a login may take, for which a person may have to type a password.
    pub login_timeout: Duration,
    /// When every command and request must have ended.
    pub deadline: Option<Instant>,
    /// Set by a signal.
    pub stop: Arc<AtomicBool>,
    /// Called with each command and request before it starts.
    pub on_run: Listener,
    /// Called with what a login plugin writes for the user.
    pub on_prompt: Listener,
}

impl Kubectl {
    pub(super) fn program(&self) -> &str {
        self.reach.program.as_deref().unwrap_or("kubectl")
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Starts kubectl with the user's flags and `arguments`, in the way that `start` chooses.
    pub(super) fn start(
        &self,
        arguments: &[&str],
        start: impl FnOnce(&mut Command) -> io::Result<Process>,
    ) -> Result<Process, Failure> {
        let program = self.program();
        let words = self.reach.flags.iter().map(String::as_str).chain(arguments.iter().copied());
        let shown = [program].into_iter().chain(words.clone());
        (self.on_run)(&shlex::try_join(shown).unwrap_or_default());
        start(Command::new(program).args(words)).map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::NotFound => format!(
                    "`{program}` is not on the PATH\nhelp: \
                    install it, name another with --kubectl, or give a saved dump to `explain`"
                ),
                _ => format!("cannot run `{program}`: {error}"),
            };
            Failure::new(Trouble::Lasting, message)
        })
    }

    pub(super) fn start_quietly(&self, arguments: &[&str]) -> Result<Process, Failure> {
        self.start(arguments, |command| Process::start(command, &[]))
    }

    /// Waits for a command to succeed, and returns what it has printed.
    pub(super) fn output_of(&self, mut process: Process) -> Result<String, Failure> {
        self.read_until(&mut process, self.timeout, |_| false)
    }

    /// Reads what a command prints, until that `is_enough` or the command has succeeded.
    pub(super) fn read_until(
        &self,
        process: &mut Process,
        timeout: Duration,
        is_enough: impl Fn(&str) -> bool,
    ) -> Result<String, Failure> {
        let (start, mut text) = (Instant::now(), String::new());
        while !is_enough(&text) {
            match process.read() {
                Output::Bytes(bytes) if text.len() < MOST_BYTES => {
                    text += &String::from_utf8_lossy(&bytes)
                }
                Output::Bytes(_) | Output::NothingYet => {}
                Output::End => match process.try_finish() {
                    Ok(Some((status, _))) if status.success() => break,
                    Ok(None) => std::thread::sleep(Duration::from_millis(1)),
                    _ => return Err(self.why_ended(process)),
                },
            }
            self.expect_time(start, timeout)?;
        }
        Ok(text)
    }

    /// What a command has said that ended before it should have.
    pub(super) fn why_ended(&self, process: &mut Process) -> Failure {
        let (status, said) = process.try_finish().ok().flatten().unzip();
        said.as_deref().and_then(Failure::of_kubectl).unwrap_or_else(|| {
            let status = status.map(|status| format!(", with {status}")).unwrap_or_default();
            Failure::new(Trouble::Passing, format!("`{}` has ended early{status}", self.program()))
        })
    }

    /// Fails after a signal, at the deadline, and if more than `timeout` has passed since `start`.
    pub(super) fn expect_time(&self, start: Instant, timeout: Duration) -> Result<(), Failure> {
        if self.is_stopped() {
            Err(Failure::interrupted())
        } else if self.is_out_of_time() || start.elapsed() > timeout {
            Err(self.too_late(start))
        } else {
            Ok(())
        }
    }

    pub(super) fn too_late(&self, start: Instant) -> Failure {
        let (program, lasted) = (self.program(), start.elapsed().as_secs_f32());
        let message = if self.is_out_of_time() {
            format!("--timeout passed while `{program}` was asked")
        } else {
            format!(
                "`{program}` has not answered within {lasted:.1}s\n\
                 help: check the network to the API server, or raise --request-timeout"
            )
        };
        Failure::new(Trouble::Passing, message)
    }
}
