//! Runs the user's kubectl. Nothing else in kdiag starts a program.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::messages::kubectl::{ERRORS, Trouble};
use crate::rules::{Reach, labelled};

/// No page of a list and no bounded log is larger.
const MOST_BYTES: u64 = 256 << 20;
const MOST_ERROR_BYTES: u64 = 64 << 10;
/// How soon a signal or the end of the time is noticed.
const TICK: Duration = Duration::from_millis(50);
/// A person may have to type a password.
const LOGIN: Duration = Duration::from_secs(300);

pub struct Kubectl {
    pub reach: Reach,
    /// How long one command may take.
    pub patience: Duration,
    /// When every command must have ended.
    pub deadline: Option<Instant>,
    /// Set by a signal.
    pub stop: Arc<AtomicBool>,
    /// Is told each command before it runs.
    pub on_run: Box<dyn Fn(&str) + Send + Sync>,
}

/// Why a command gave no answer.
#[derive(Debug, Clone)]
pub struct Failure {
    pub trouble: Trouble,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Plain,
    /// Its answer is not worth a long wait, as for a log on a node that is gone.
    Brief,
    /// It keeps the terminal, so that a login plugin can prompt.
    Login,
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

impl Failure {
    pub fn new(trouble: Trouble, message: impl Into<String>) -> Self {
        Self { trouble, message: message.into() }
    }

    /// From what kubectl has written to standard error.
    fn of(said: &str) -> Option<Self> {
        let mut lines = said.lines().map(str::trim).filter(|line| !line.is_empty()).rev();
        let known = lines.clone().find_map(|line| Some((line, Some(ERRORS.find(line)?))));
        let (line, row) = known.or(lines.next().map(|line| (line, None)))?;
        let help =
            row.into_iter().flat_map(|row| row.advice()).map(|it| format!("\nhelp: {}", it.text));
        let message = labelled(
            row.map_or("kubectl has failed", |row| row.headline),
            &line[..line.floor_char_boundary(600)],
        );
        Some(Self::new(
            row.map_or(Trouble::Passing, |row| row.meaning),
            message + &help.collect::<String>(),
        ))
    }
}

impl Kubectl {
    /// Returns its standard output. No shell comes between.
    pub fn run(&self, arguments: &[&str], manner: Manner) -> Result<Vec<u8>, Failure> {
        let program = self.reach.program.as_deref().unwrap_or("kubectl");
        let words: Vec<_> =
            self.reach.flags.iter().map(String::as_str).chain(arguments.iter().copied()).collect();
        (self.on_run)(
            &shlex::try_join([program].iter().chain(&words).copied()).unwrap_or_default(),
        );
        let mut command = Command::new(program);
        command.args(words).stdout(Stdio::piped());
        if manner != Manner::Login {
            command.stdin(Stdio::null()).stderr(Stdio::piped());
            // In a group of its own, it can be ended with whatever it has started.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        let child = command.spawn().map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::NotFound => format!(
                    "`{program}` is not on the PATH\nhelp: \
                    install it, name another with --kubectl, or give a saved dump to `explain`"
                ),
                _ => format!("cannot run `{program}`: {error}"),
            };
            Failure::new(Trouble::Lasting, message)
        })?;
        let patience = match manner {
            Manner::Plain => self.patience,
            Manner::Brief => self.patience / 3,
            Manner::Login => LOGIN,
        };
        self.finish(Running(child), program, patience)
    }

    fn finish(
        &self,
        mut running: Running,
        program: &str,
        patience: Duration,
    ) -> Result<Vec<u8>, Failure> {
        let passing = |message| Failure::new(Trouble::Passing, message);
        let start = Instant::now();
        let is_in_time = || match start.elapsed() {
            _ if self.stop.load(Ordering::Relaxed) => Err(passing("interrupted".into())),
            lasted if lasted > patience || self.deadline.is_some_and(|it| Instant::now() > it) => {
                let help = "help: check the network to the API server, or raise --request-timeout";
                Err(passing(format!(
                    "`{program}` has not answered within {}s\n{help}",
                    lasted.as_secs()
                )))
            }
            _ => Ok(()),
        };
        let pipes = [
            read(running.0.stdout.take(), MOST_BYTES),
            read(running.0.stderr.take(), MOST_ERROR_BYTES),
        ];
        let [output, said]: [Result<Vec<u8>, Failure>; 2] = pipes.map(|pipe| {
            loop {
                match pipe.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Timeout) => is_in_time()?,
                    read => return Ok(read.unwrap_or_default()),
                }
            }
        });
        let (output, said) = (output?, said?);
        let status = loop {
            match running.0.try_wait().map_err(|error| passing(error.to_string()))? {
                Some(status) => break status,
                None => is_in_time().map(|()| std::thread::sleep(Duration::from_millis(1)))?,
            }
        };
        match status.success() {
            true => Ok(output),
            false => Err(Failure::of(&String::from_utf8_lossy(&said))
                .unwrap_or_else(|| passing(format!("`{program}` has ended early, with {status}")))),
        }
    }
}

/// Reads a pipe to its end on a thread of its own, so that the caller can give up.
fn read(pipe: Option<impl Read + Send + 'static>, most: u64) -> mpsc::Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    _ = std::thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        pipe?.take(most).read_to_end(&mut bytes).ok()?;
        sender.send(bytes).ok()
    });
    receiver
}

/// A child that is ended when it is given up.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            if !self.0.try_wait().is_ok_and(|status| status.is_some()) {
                _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            }
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
