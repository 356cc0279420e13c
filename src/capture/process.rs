//! Runs one of the user's programs, without a shell. Nothing else in kdiag starts a program.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How often a wait checks for a signal or a timeout.
pub const TICK: Duration = Duration::from_millis(50);
const MOST_ERROR_BYTES: usize = 64 << 10;
const CHUNK_BYTES: usize = 64 << 10;
/// A program that writes faster than its output is read waits after this many chunks.
const CHUNKS_IN_FLIGHT: usize = 16;

/// A child that is ended, with whatever it has started, when it is dropped.
pub struct Process {
    child: Child,
    output: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Vec<u8>>>,
}

pub enum Output {
    Bytes(Vec<u8>),
    NothingYet,
    End,
}

/// Whether a program may read what the user types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terminal {
    Shared,
    None,
}

impl Process {
    /// Starts the program without the terminal, and writes `input` to its standard input.
    pub fn start(command: &mut Command, input: &[u8]) -> io::Result<Self> {
        let mut process = Self::spawn(command, Terminal::None, |_| {})?;
        if let Some(mut stdin) = process.child.stdin.take()
            && !input.is_empty()
        {
            let input = input.to_vec();
            std::thread::Builder::new().spawn(move || stdin.write_all(&input))?;
        }
        Ok(process)
    }

    /// Starts the program, and calls `relay` with what it writes to standard error.
    pub fn start_relaying(
        command: &mut Command,
        terminal: Terminal,
        relay: impl Fn(&str) + Send + 'static,
    ) -> io::Result<Self> {
        let mut process = Self::spawn(command, terminal, relay)?;
        process.child.stdin = None;
        Ok(process)
    }

    fn spawn(
        command: &mut Command,
        terminal: Terminal,
        relay: impl Fn(&str) + Send + 'static,
    ) -> io::Result<Self> {
        if terminal == Terminal::None {
            command.stdin(Stdio::piped());
            // In a process group of its own, the program can be killed together with its children.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(command, 0);
        }
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let output = in_chunks(child.stdout.take());
        let errors = tail_of(child.stderr.take(), relay);
        Ok(Self { child, output, errors })
    }

    /// Waits for standard output for one tick at most.
    pub fn read(&self) -> Output {
        match self.output.recv_timeout(TICK) {
            Ok(bytes) => Output::Bytes(bytes),
            Err(RecvTimeoutError::Timeout) => Output::NothingYet,
            Err(RecvTimeoutError::Disconnected) => Output::End,
        }
    }

    /// The exit status and the standard error of the program. None while it runs.
    pub fn try_finish(&mut self) -> io::Result<Option<(ExitStatus, String)>> {
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        // The reading thread drops its reference when the pipe closes. A child of the program may
        // keep the pipe open, so this wait is bounded.
        let start = Instant::now();
        while Arc::strong_count(&self.errors) > 1 && start.elapsed() < TICK * 10 {
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(Some((status, self.errors())))
    }

    /// The last part of the program's standard error so far.
    fn errors(&self) -> String {
        self.errors
            .lock()
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            .unwrap_or_default()
    }
}

/// Reads a pipe on a thread of its own, so that the caller can give up.
fn in_chunks(pipe: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(CHUNKS_IN_FLIGHT);
    _ = std::thread::Builder::new().spawn(move || -> Option<()> {
        let (mut pipe, mut buffer) = (pipe?, vec![0; CHUNK_BYTES]);
        loop {
            let count = pipe.read(&mut buffer).ok().filter(|count| *count > 0)?;
            sender.send(buffer[..count].to_vec()).ok()?;
        }
    });
    receiver
}

/// Keeps the end of what comes through a pipe, since an error comes after any warnings.
fn tail_of(
    pipe: Option<impl Read + Send + 'static>,
    relay: impl Fn(&str) + Send + 'static,
) -> Arc<Mutex<Vec<u8>>> {
    let tail = Arc::new(Mutex::new(Vec::new()));
    let shared = tail.clone();
    _ = std::thread::Builder::new().spawn(move || -> Option<()> {
        let (mut pipe, mut buffer) = (pipe?, vec![0; CHUNK_BYTES]);
        loop {
            let count = pipe.read(&mut buffer).ok().filter(|count| *count > 0)?;
            relay(&String::from_utf8_lossy(&buffer[..count]));
            let mut kept = shared.lock().ok()?;
            kept.extend(&buffer[..count]);
            let excess = kept.len().saturating_sub(MOST_ERROR_BYTES);
            kept.drain(..excess);
        }
    });
    tail
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            if !self.child.try_wait().is_ok_and(|status| status.is_some()) {
                _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            }
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
