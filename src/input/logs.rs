//! The log of one container. Its end is kept, and the lines anywhere in it that kdiag knows.

use std::collections::VecDeque;

use super::journal::{Journal, LineKind};
use super::lines::to_text;
use super::prompt::TypedCommand;
use crate::messages::words::quoted_after;
use crate::messages::{log_tail, model_store, program};
use crate::model::{Log, Object, Origin};
use crate::pattern::pattern;

/// How many lines are kept of a log that the user names. There are few such logs, and an error can
/// lie above a long stack trace.
const GIVEN_LINES: usize = 1000;
const LINE_BYTES: usize = 1000;
/// The most start-up lines that are kept. A program that announces more ports is no longer
/// starting.
const MOST_BANNERS: usize = 4;

/// One container's log, while it is being read.
#[derive(Default)]
pub struct Section {
    log: Log,
    lines: VecDeque<Vec<u8>>,
    /// Earlier lines that say where the program listens, or what it downloads.
    banners: Vec<Vec<u8>>,
    /// The last exception or panic above the kept lines, for a log whose end does not name one.
    earlier_exception: Option<Vec<u8>>,
    most_lines: usize,
    pub journal: Journal,
    /// True if the log follows a command in a paste, so that the next command or output ends it.
    pub is_pasted: bool,
}

impl Section {
    /// Starts on the log of the container that `log` names.
    pub fn of(log: Log) -> Self {
        Self { log, most_lines: Log::LINES, ..Self::default() }
    }

    fn new(names: [&str; 3], previous: bool, line: u32) -> Self {
        let [namespace, pod, container] = names.map(Into::into);
        let origin = Origin::new("", line);
        Self::of(Log { namespace, pod, container, previous, origin, ..Log::default() })
    }

    /// Starts on a log that the user has named.
    pub fn given(container: &str, line: u32) -> Self {
        Self { most_lines: GIVEN_LINES, ..Self::new(["", "", container], false, line) }
    }

    /// Starts below the marker of `kubectl cluster-info dump`, or a `kubectl logs` command.
    pub fn below(line: &[u8], number: u32) -> Option<Self> {
        let line = memchr::memmem::find(line, b" logs ").and(str::from_utf8(line).ok())?;
        let marker = pattern!(r"^==== START logs for container (\S+) of pod ([^/]+)/([^\s=]+)");
        if let Some([container, namespace, pod]) = marker.groups(line) {
            return Some(Self::new([namespace, pod, container], false, number));
        }
        let log = Log { origin: Origin::new("", number), ..TypedCommand::of(line)?.log()? };
        Some(Self { is_pasted: true, ..Self::of(log) })
    }

    /// Starts on a file whose path is that of a log in a must-gather or a troubleshoot.sh bundle.
    pub fn for_path(path: &str) -> Option<Self> {
        match path.strip_suffix(".log")?.split(['/', '\\']).collect::<Vec<_>>()[..] {
            [.., "namespaces", namespace, "pods", pod, container, _, "logs", run] => {
                Some(Self::new([namespace, pod, container], run.starts_with("previous"), 1))
            }
            [.., "pods", "logs", namespace, pod, name] => {
                let earlier = name.strip_suffix("-previous");
                Some(Self::new([namespace, pod, earlier.unwrap_or(name)], earlier.is_some(), 1))
            }
            _ => None,
        }
    }

    /// Takes a line, and returns true if it held the end marker, which need not start a line.
    pub fn push(&mut self, line: &[u8], number: u32) -> bool {
        let end = memchr::memmem::find(line, b"==== END logs for container ");
        let line = line[..end.unwrap_or(line.len())].trim_ascii_end();
        let text = String::from_utf8_lossy(line);
        // kubectl writes these in the place of a log.
        let no_log = pattern!(
            "^(?:$|Request log error: |unable to retrieve container logs|Error from server)"
        );
        if let Some(name) = quoted_after(&text, "Defaulted container")
            && self.is_pasted
        {
            self.log.container = name.into();
        } else if !no_log.fits(line)
            && self.journal.read_line(&text, number, &self.log) != LineKind::Request
        {
            self.keep(shortened(line));
        }
        end.is_some()
    }

    fn keep(&mut self, line: &[u8]) {
        if log_tail::is_access_line(&String::from_utf8_lossy(line)) {
            return;
        }
        self.lines.push_back(line.into());
        let is_full = self.lines.len() > self.most_lines;
        let Some(dropped) = self.lines.pop_front_if(|_| is_full) else { return };
        let text = String::from_utf8_lossy(&dropped);
        let is_banner =
            || program::listening_port(&text).is_some() || model_store::source_in(&text).is_some();
        if self.banners.len() < MOST_BANNERS && is_banner() {
            self.banners.push(dropped);
        } else if log_tail::has_exception(&dropped) || log_tail::is_go_panic(&dropped) {
            self.earlier_exception = Some(dropped);
        }
    }

    /// Returns the known lines of the log, and then its last lines if it has any.
    pub fn finish(mut self) -> Vec<Object> {
        let end = Vec::from(self.lines);
        if let Some(earlier) = self.earlier_exception
            && log_tail::needs_earlier(&to_text(end.join(&b'\n')).0, &earlier)
        {
            self.banners.push(earlier);
        }
        self.banners.extend(end);
        let tail = Some(to_text(self.banners.join(&b'\n')).0).filter(|tail| !tail.is_empty());
        let log = tail.map(|tail| Object::Log(Box::new(Log { tail, ..self.log }.into())));
        self.journal.take().into_iter().chain(log).collect()
    }
}

/// Cuts a long line between words, since half a credential would escape the masks.
fn shortened(line: &[u8]) -> &[u8] {
    let Some(kept) = line.get(..LINE_BYTES) else { return line };
    &kept[..kept.iter().rposition(|byte| b" \t,".contains(byte)).unwrap_or(0)]
}
