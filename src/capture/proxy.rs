//! The one `kubectl proxy` of a run, on a Unix socket that only this user can reach.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use super::failure::Failure;
use super::kubectl::Kubectl;
use super::process::{Process, Terminal};
use crate::messages::kubectl::Trouble;
use crate::pattern::pattern;

/// The path of a socket can have 104 bytes on macOS, and this leaves room for kdiag's part.
const LONGEST_PARENT: usize = 80;

pub struct Proxy {
    /// Declared first, so that the process has ended before its folder is deleted.
    process: Mutex<Process>,
    is_serving: Arc<AtomicBool>,
    folder: TempDir,
}

impl Proxy {
    pub fn start(kubectl: &Kubectl, terminal: Terminal) -> Result<Self, Failure> {
        let folder = private_folder()?;
        let socket = format!("--unix-socket={}", socket_in(&folder).display());
        // GET is the only method that starts with a G.
        let words = ["proxy", &socket, "--reject-methods=^[^G]", "--append-server-path"];
        let is_serving = Arc::new(AtomicBool::new(false));
        let (on_prompt, may_prompt) = (kubectl.on_prompt.clone(), is_serving.clone());
        // An error at the start is reported as the reason why the proxy has ended.
        let relay = move |said: &str| {
            if may_prompt.load(Ordering::Relaxed) {
                said.split_inclusive('\n').filter(|it| !is_logged(it)).for_each(&*on_prompt);
            }
        };
        let process = kubectl.start(&words, |it| Process::start_relaying(it, terminal, relay))?;
        Ok(Self { process: Mutex::new(process), is_serving, folder })
    }

    /// kubectl prints one line once it listens.
    pub fn wait_until_serving(&self, kubectl: &Kubectl) -> Result<(), Failure> {
        let Ok(mut process) = self.process.lock() else { return Err(Failure::interrupted()) };
        let is_serving = |printed: &str| printed.contains("Starting to serve");
        let failure = match kubectl.read_until(&mut process, kubectl.timeout, is_serving) {
            Ok(printed) if is_serving(&printed) => {
                self.is_serving.store(true, Ordering::Relaxed);
                return Ok(());
            }
            Ok(_) => kubectl.why_ended(&mut process),
            Err(failure) => failure,
        };
        let message = format!("`{} proxy` could not start: {failure}", kubectl.program());
        Err(Failure::new(Trouble::Lasting, message))
    }

    pub fn socket(&self) -> PathBuf {
        socket_in(&self.folder)
    }

    /// Why the proxy has ended. None while it runs.
    pub fn end(&self, kubectl: &Kubectl) -> Option<Failure> {
        let mut process = self.process.lock().ok()?;
        process.try_finish().ok()??;
        let why = kubectl.why_ended(&mut process);
        let message = format!("`{} proxy` has stopped: {why}", kubectl.program());
        Some(Failure::new(Trouble::Lasting, message))
    }
}

/// True for a line of kubectl's own log. The answer to the request has the same error.
fn is_logged(line: &str) -> bool {
    pattern!(r"^(?:[EIW]\d{4} \d\d:|[\d/]{10} [\d:]{8} http)").fits(line)
}

fn socket_in(folder: &TempDir) -> PathBuf {
    folder.path().join("socket")
}

/// In a pod whose root is read-only, `/dev/shm` can still be written.
fn private_folder() -> Result<TempDir, Failure> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("kdiag-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let usual = std::env::temp_dir();
    let parents = [&usual, Path::new("/dev/shm"), Path::new("/tmp")].into_iter();
    let mut short = parents.filter(|parent| parent.as_os_str().len() <= LONGEST_PARENT);
    short.find_map(|parent| builder.tempdir_in(parent).ok()).ok_or_else(|| {
        let message = format!(
            "cannot make a folder for kubectl's socket in {}, /dev/shm or /tmp\n\
             help: set TMPDIR to a short path that you may write to",
            usual.display()
        );
        Failure::new(Trouble::Lasting, message)
    })
}
