//! Runs the user's kubectl.

use std::io::{self, Read};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::connection::Connection;
use super::process::{Output, Process};
use crate::messages::kubectl::{ERRORS, Trouble};
use crate::rules::{Reach, labelled};

/// The most bytes that are read of one page of a list.
const MOST_BYTES: u64 = 256 << 20;
/// A kuberc file can give `kubectl get` other defaults, which a flag overrides. Some of them would
/// change its output, and `--sort-by` would make it fetch the data of Secrets. Turning kuberc off
/// would also turn off its policy on credential plugins.
const PLAIN_GET: [&str; 12] = [
    "--output=",
    "--template=",
    "--selector=",
    "--field-selector=",
    "--sort-by=",
    "--all-namespaces=false",
    "--server-print=true",
    "--show-kind=false",
    "--show-labels=false",
    "--watch=false",
    "--watch-only=false",
    "--output-watch-events=false",
];

/// A short run of kubectl spends a fifth of its time on garbage collection. This variable of the
/// Go runtime makes it collect less often.
const LESS_COLLECTION: (&str, &str) = ("GOGC", "400");

pub(super) const KUBECONFIG_FLAG: &str = "--kubeconfig=";

#[derive(Clone)]
pub struct Kubectl {
    pub reach: Reach,
    /// How long one command may take.
    pub timeout: Duration,
    /// How long a login may take, for which a person may have to type a password.
    pub login_timeout: Duration,
    pub connection: Connection,
    /// When every command must have ended.
    pub deadline: Option<Instant>,
    /// Set by a signal.
    pub stop: Arc<AtomicBool>,
    /// Called with each command before it runs.
    pub on_run: Arc<dyn Fn(&str) + Send + Sync>,
}

/// Why a command gave no answer.
#[derive(Debug, Clone)]
pub struct CommandFailure {
    pub trouble: Trouble,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Plain,
    /// The command streams a log. A silent one is given up early, since its node may be gone. One
    /// that keeps sending may take longer.
    Stream,
    /// The command keeps the terminal, so that a login plugin can prompt.
    Login,
}

impl std::fmt::Display for CommandFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for CommandFailure {}

impl CommandFailure {
    pub fn new(trouble: Trouble, message: impl Into<String>) -> Self {
        Self { trouble, message: message.into() }
    }

    /// Classifies what kubectl has written to standard error.
    fn of(said: &str) -> Option<Self> {
        let mut lines = said.lines().map(str::trim).filter(|line| !line.is_empty()).rev();
        let known = lines.clone().find_map(|line| Some((line, Some(ERRORS.find(line)?))));
        let (line, row) = known.or(lines.next().map(|line| (line, None)))?;
        let help = row
            .into_iter()
            .flat_map(|row| row.advice())
            .map(|advice| format!("\nhelp: {}", advice.text));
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
    fn program(&self) -> &str {
        self.reach.program.as_deref().unwrap_or("kubectl")
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    /// The answer of the API server to a GET.
    pub fn get(&self, path: &str) -> Result<Vec<u8>, CommandFailure> {
        self.run(&["get", "--raw", &self.connection.url(path)], Manner::Plain)
    }

    /// Runs kubectl, and returns its standard output.
    pub fn run(&self, arguments: &[&str], manner: Manner) -> Result<Vec<u8>, CommandFailure> {
        let (mut running, mut output) = (self.start(arguments, manner)?, Vec::new());
        let read = running.by_ref().take(MOST_BYTES).read_to_end(&mut output);
        read.map_err(|error| CommandFailure::new(Trouble::Passing, error.to_string()))?;
        running.finish().map(|()| output)
    }

    pub fn start(&self, arguments: &[&str], manner: Manner) -> Result<Running<'_>, CommandFailure> {
        let program = self.program();
        let flags = self.reach.flags.iter().map(String::as_str);
        let shown = [program].into_iter().chain(flags.clone()).chain(arguments.iter().copied());
        (self.on_run)(&shlex::try_join(shown).unwrap_or_default());
        let mut command = Command::new(program);
        let (variable, value) = LESS_COLLECTION;
        if std::env::var_os(variable).is_none() {
            command.env(variable, value);
        }
        match self.connection.kubeconfig() {
            Some(files) => command
                .env("KUBECONFIG", files)
                .args(flags.filter(|flag| !flag.starts_with(KUBECONFIG_FLAG))),
            None => command.args(flags),
        };
        match arguments {
            ["get", rest @ ..] => command.arg("get").args(PLAIN_GET).args(rest),
            _ => command.args(arguments),
        };
        let process = match manner {
            Manner::Login => Process::start_with_prompts(&mut command),
            Manner::Plain | Manner::Stream => Process::start(&mut command, &[]),
        };
        let process = process.map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::NotFound => format!(
                    "`{program}` is not on the PATH\nhelp: \
                    install it, name another with --kubectl, or give a saved dump to `explain`"
                ),
                _ => format!("cannot run `{program}`: {error}"),
            };
            CommandFailure::new(Trouble::Lasting, message)
        })?;
        let (start, unread) = (Instant::now(), io::Cursor::default());
        Ok(Running { kubectl: self, process, manner, start, last_output: start, unread })
    }
}

/// A command whose standard output is being read.
pub struct Running<'k> {
    kubectl: &'k Kubectl,
    process: Process,
    manner: Manner,
    start: Instant,
    last_output: Instant,
    unread: io::Cursor<Vec<u8>>,
}

impl Running<'_> {
    fn expect_time(&self) -> Result<(), CommandFailure> {
        let (timeout, lasted) = (self.kubectl.timeout, self.start.elapsed());
        let is_late = match self.manner {
            Manner::Plain => lasted > timeout,
            Manner::Stream => self.last_output.elapsed() > timeout / 3 || lasted / 4 > timeout,
            Manner::Login => lasted > self.kubectl.login_timeout,
        };
        if self.kubectl.is_stopped() {
            return Err(CommandFailure::new(Trouble::Passing, "interrupted"));
        } else if is_late || self.kubectl.is_out_of_time() {
            let help = "help: check the network to the API server, or raise --request-timeout";
            let program = self.kubectl.program();
            let message = if is_late {
                format!("`{program}` has not answered within {:.1}s\n{help}", lasted.as_secs_f32())
            } else {
                format!("--timeout passed while `{program}` was running")
            };
            return Err(CommandFailure::new(Trouble::Passing, message));
        }
        Ok(())
    }

    /// Waits for the command to exit, and fails unless it has succeeded.
    pub fn finish(mut self) -> Result<(), CommandFailure> {
        let passing = |message| CommandFailure::new(Trouble::Passing, message);
        loop {
            match self.process.try_finish().map_err(|error| passing(error.to_string()))? {
                Some((status, _)) if status.success() => return Ok(()),
                Some((status, said)) => {
                    let early =
                        format!("`{}` has ended early, with {status}", self.kubectl.program());
                    return Err(CommandFailure::of(&said).unwrap_or_else(|| passing(early)));
                }
                None => self.expect_time()?,
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Read for Running<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() >= self.unread.get_ref().len() as u64 {
            match self.process.read() {
                Output::Bytes(bytes) => {
                    (self.unread, self.last_output) = (io::Cursor::new(bytes), Instant::now())
                }
                Output::NothingYet => {}
                Output::End => return Ok(0),
            }
            self.expect_time().map_err(io::Error::other)?;
        }
        self.unread.read(buffer)
    }
}
