//! Container logs in support bundles. Only the end of each is kept.

use std::collections::VecDeque;

use super::lines::to_text;
use crate::model::Text;
use crate::model::{Log, Origin};

const TAIL_LINES: usize = 20;
/// There are few logs that a user names, and an error can lie above a long stack trace.
const GIVEN_LINES: usize = 1000;
const LINE_BYTES: usize = 1000;
const START: &[u8] = b"==== START logs for container ";
const END: &[u8] = b"==== END logs for container ";

/// One container's log, while it is being read.
#[derive(Debug)]
pub struct Section {
    log: Log,
    lines: VecDeque<Vec<u8>>,
    most_lines: usize,
}

impl Section {
    fn new(namespace: &str, pod: &str, container: &str, previous: bool, line: u32) -> Self {
        let log = Log {
            namespace: namespace.into(),
            pod: pod.into(),
            revision: Text::default(),
            container: container.into(),
            previous,
            tail: String::new(),
            origin: Origin { line, ..Origin::default() },
        };
        Self { log, lines: VecDeque::new(), most_lines: TAIL_LINES }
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
    pub fn push(&mut self, line: &[u8]) -> bool {
        let end = memchr::memmem::find(line, END);
        let line = line[..end.unwrap_or(line.len())].trim_ascii_end();
        if !line.is_empty() && !line.starts_with(b"Request log error: ") {
            let mut kept =
                if self.lines.len() == self.most_lines { self.lines.pop_front() } else { None }
                    .unwrap_or_default();
            kept.clear();
            kept.extend_from_slice(shortened(line));
            self.lines.push_back(kept);
        }
        end.is_some()
    }

    pub fn finish(mut self) -> Option<Log> {
        let (tail, _) = to_text(self.lines.make_contiguous().join(&b'\n'));
        (!tail.is_empty()).then_some(Log { tail, ..self.log })
    }
}

/// Cuts a long line between words, since half a credential would escape the masks.
fn shortened(line: &[u8]) -> &[u8] {
    let Some(kept) = line.get(..LINE_BYTES) else { return line };
    &kept[..kept.iter().rposition(|byte| b" \t,".contains(byte)).unwrap_or(0)]
}
