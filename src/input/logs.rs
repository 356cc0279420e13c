//! The log of one container. Its end is kept, and the lines anywhere in it that kdiag knows.

use std::collections::VecDeque;

use super::journal::{Journal, Line, Writer};
use super::lines::to_text;
use super::prompt::{Command, LogCommand};
use crate::messages::words::quoted_after;
use crate::messages::{model_store, program};
use crate::model::{Log, Origin};

/// There are few logs that a user names, and an error can lie above a long stack trace.
const GIVEN_LINES: usize = 1000;
const LINE_BYTES: usize = 1000;
const START: &[u8] = b"==== START logs for container ";
const END: &[u8] = b"==== END logs for container ";

/// What kubectl writes in the place of a log.
const NO_LOG: [&str; 3] =
    ["Request log error: ", "unable to retrieve container logs", "Error from server"];
/// A program that tells of more ports is no longer starting.
const MOST_BANNERS: usize = 4;

/// One container's log, while it is being read.
#[derive(Debug)]
pub struct Section {
    log: Log,
    lines: VecDeque<Vec<u8>>,
    /// Lines above those that tell where the program listens, or what it downloads.
    banners: Vec<Vec<u8>>,
    most_lines: usize,
    pub journal: Journal,
    /// Whether it follows a command, so that the next thing in the paste ends it.
    pub is_pasted: bool,
}

impl Section {
    /// Starts on the log of the container that `log` names.
    pub fn of(log: Log) -> Self {
        let (lines, banners, journal) = Default::default();
        Self { log, lines, banners, most_lines: Log::LINES, journal, is_pasted: false }
    }

    fn new(namespace: &str, pod: &str, container: &str, previous: bool, line: u32) -> Self {
        let [namespace, pod, container] = [namespace, pod, container].map(Into::into);
        let origin = Origin { line, ..Origin::default() };
        Self::of(Log { namespace, pod, container, previous, origin, ..Log::default() })
    }

    /// Starts below a `kubectl logs` command.
    pub fn after(line: &[u8], number: u32) -> Option<Self> {
        memchr::memmem::find(line, b" logs ")?;
        let command = Command::of(str::from_utf8(line).ok()?)?;
        let LogCommand { namespace, pod, container, previous } = command.log()?;
        Some(Self { is_pasted: true, ..Self::new(namespace, pod, container, previous, number) })
    }

    /// Starts on a log that the user has named.
    pub fn given(container: &str) -> Self {
        Self { most_lines: GIVEN_LINES, ..Self::new("", "", container, false, 1) }
    }

    /// Starts at the marker that `kubectl cluster-info dump` writes before a log.
    pub fn open(line: &[u8], number: u32) -> Option<Self> {
        let names = str::from_utf8(line.strip_prefix(START)?).ok()?.trim_end_matches([' ', '=']);
        let (container, pod) = names.split_once(" of pod ")?;
        let (namespace, pod) = pod.split_once('/')?;
        Some(Self::new(namespace, pod, container, false, number))
    }

    /// Starts on a file whose path is that of a log in a must-gather or a troubleshoot.sh bundle.
    pub fn for_path(path: &str) -> Option<Self> {
        let parts: Vec<&str> = path.strip_suffix(".log")?.split(['/', '\\']).collect();
        match parts[..] {
            [.., "namespaces", namespace, "pods", pod, container, _, "logs", run] => {
                Some(Self::new(namespace, pod, container, run.starts_with("previous"), 1))
            }
            [.., "pods", "logs", namespace, pod, name] => {
                let earlier = name.strip_suffix("-previous");
                Some(Self::new(namespace, pod, earlier.unwrap_or(name), earlier.is_some(), 1))
            }
            _ => None,
        }
    }

    /// Takes a line, and returns true if it held the end marker, which need not start a line.
    pub fn push(&mut self, line: &[u8], number: u32) -> bool {
        let end = memchr::memmem::find(line, END);
        let line = line[..end.unwrap_or(line.len())].trim_ascii_end();
        let text = String::from_utf8_lossy(line);
        let writer = Writer { namespace: &self.log.namespace, pod: &self.log.pod };
        if self.is_pasted
            && let Some(container) = quoted_after(&text, "Defaulted container")
        {
            self.log.container = container.into();
        } else if !line.is_empty()
            && !NO_LOG.iter().any(|start| text.starts_with(start))
            && self.journal.hear(&text, number, writer) != Line::Request
        {
            self.keep(shortened(line));
        }
        end.is_some()
    }

    fn keep(&mut self, line: &[u8]) {
        self.lines.push_back(line.into());
        let is_banner = |line: &Vec<u8>| {
            let text = String::from_utf8_lossy(line);
            program::listening_port(&text).is_some() || model_store::source_in(&text).is_some()
        };
        let is_full = self.lines.len() > self.most_lines;
        let dropped = self.lines.pop_front_if(|_| is_full);
        self.banners
            .extend(dropped.filter(|line| self.banners.len() < MOST_BANNERS && is_banner(line)));
    }

    pub fn finish(mut self) -> Option<Log> {
        self.banners.extend(self.lines);
        let (tail, _) = to_text(self.banners.join(&b'\n'));
        (!tail.is_empty()).then_some(Log { tail, ..self.log })
    }
}

/// Cuts a long line between words, since half a credential would escape the masks.
fn shortened(line: &[u8]) -> &[u8] {
    let Some(kept) = line.get(..LINE_BYTES) else { return line };
    &kept[..kept.iter().rposition(|byte| b" \t,".contains(byte)).unwrap_or(0)]
}
