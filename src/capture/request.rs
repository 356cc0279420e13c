//! The three things that kdiag asks of a cluster, and how their answers are read.

use std::collections::BTreeSet;
use std::io::Read;
use std::time::Instant;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use super::api::{ApiServer, Content};
use super::failure::Failure;
use super::process::TICK;
use crate::graph::Current;
use crate::input::{DEFAULT_MAX_SIZE, Loader, ReadError, lack_of_requests};
use crate::messages::kubectl::Trouble;
use crate::messages::log_tail::{complaint, only_complaint};
use crate::messages::program::without_model;
use crate::model::{
    ApiRead, Asked, Dump, Kind, Label, Log, Meta, Named, Object, Pairs, ReadOutcome, Text, Time,
};
use crate::pattern::pattern;
use crate::rules::{Filter, MEMORY};

/// Larger pages take more memory, and smaller ones more round trips.
const PAGE: usize = 1500;
/// Events are small, and many.
const PAGE_OF_EVENTS: usize = 12_000;
/// The kubelet rotates a log long before this, unless it is set to keep far more than 10 MiB.
const ACCESS_LOG_LINES: u64 = 3_000_000;
/// The rest of a longer line of a log is dropped.
const LINE_BYTES: usize = 1 << 20;
/// How much is read of the start of a model server's log.
const START_BYTES: usize = 1 << 20;
/// How many of the seconds in which a program has logged an error are kept.
const ERROR_TIMES: usize = 30;
const MOST_PAGES: usize = 500;
const ATTEMPTS: usize = 3;
/// Between these, kdiag waits for as long as the API server has said.
const THROTTLED_ATTEMPTS: usize = 6;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Request {
    /// Lists objects. Without a namespace, it lists them in all namespaces.
    List { kind: Kind, namespace: Option<Text>, filter: Filter },
    /// Asks whether a Secret exists. The answer is a table, which has none of its data.
    Secret { namespace: Text, name: Text },
    /// Reads the log of one container.
    Log(Log, Depth),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    /// The last lines of one run of the container, however old they are.
    Run,
    /// Many lines of the last few minutes.
    Recent,
    /// All of the last few minutes, of which only the counts of requests are kept.
    AccessLog,
    /// The last lines of a gateway's log, which show whether it logs requests at all.
    LastRequest,
    /// The one line of the last few minutes that best explains failed requests.
    Complaint,
    /// The lines from the start of a model server's run which show that it has no model.
    ModelStart,
}

pub struct Answer {
    /// The objects of the answer, not masked yet.
    pub dump: Dump,
    /// Why the answer shows less than was asked for, if it does.
    pub shortfall: Option<ReadOutcome>,
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::new(Trouble::Lasting, error.reason())
    }
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

impl Request {
    /// The kind and the namespace that this request lists completely, if it does.
    pub fn covers(&self) -> Option<Asked> {
        match self {
            Self::List { kind, namespace, filter: Filter::All | Filter::Others } => {
                Some(Asked { kind: *kind, namespace: namespace.clone() })
            }
            Self::Secret { namespace, .. } => {
                Some(Asked { kind: Kind::Secret, namespace: Some(namespace.clone()) })
            }
            Self::List { .. } | Self::Log(..) => None,
        }
    }

    /// The selector whose pods this request lists in all namespaces, if it does.
    pub fn searches(&self) -> Option<&Pairs> {
        if let Self::List { filter: Filter::Selector(selector), .. } = self {
            Some(selector)
        } else {
            None
        }
    }

    /// The entry with which a capture records this request and its outcome.
    pub fn read(&self, outcome: ReadOutcome) -> ApiRead {
        let (kind, namespace) = match self {
            Self::List { kind, namespace, .. } => (*kind, namespace.clone()),
            Self::Secret { namespace, .. } => (Kind::Secret, Some(namespace.clone())),
            Self::Log(log, Depth::AccessLog | Depth::LastRequest) => {
                (Kind::Requests, Some(log.namespace.clone()))
            }
            Self::Log(log, _) => (Kind::Log, Some(log.namespace.clone())),
        };
        ApiRead { kind, namespace, outcome }
    }

    /// Asks again after an error that may pass, such as a 500, an expired page or a timeout.
    pub fn send(&self, api: &ApiServer) -> Result<Answer, Failure> {
        let (start, mut attempts) = (Instant::now(), 0);
        loop {
            let answer = self.send_once(api);
            attempts += 1;
            let most = match answer.as_ref().map_err(|failure| failure.trouble) {
                Err(Trouble::Passing) => ATTEMPTS,
                Err(Trouble::Throttled) => THROTTLED_ATTEMPTS,
                _ => return answer,
            };
            // One timeout is tried again, and a second is not.
            let time = api.kubectl.timeout.saturating_mul(3) / 2;
            if attempts >= most || api.kubectl.expect_time(start, time).is_err() {
                return answer;
            }
            std::thread::sleep(TICK * 2);
        }
    }

    fn send_once(&self, api: &ApiServer) -> Result<Answer, Failure> {
        let mut shortfall = None;
        let mut loader = Loader::<Current>::with_max_size(DEFAULT_MAX_SIZE);
        loader.show_secrets(true);
        loader.set_threads(1);
        match self {
            Self::List { kind, namespace, filter } => {
                let limit = if *kind == Kind::Event { PAGE_OF_EVENTS } else { PAGE };
                let first = format!(
                    "{}?limit={limit}{}",
                    kind.path(namespace.as_deref().map(encoded).as_deref()),
                    query(filter)
                );
                read_pages(api, &first, &mut loader)?;
            }
            Self::Secret { namespace, name } => {
                loader.add(existing_secret(api, namespace, name)?)?;
            }
            Self::Log(log, Depth::LastRequest) => {
                shortfall = lack_of_requests(&whole_log(api, log, Depth::LastRequest)?);
            }
            Self::Log(log, Depth::ModelStart) => {
                let kept = without_model(&whole_log(api, log, Depth::ModelStart)?);
                loader.read_answer(kept.unwrap_or_default().as_bytes(), Some(log))?;
            }
            Self::Log(log, Depth::Complaint) => {
                let (kept, error_times) = complaint_in(&whole_log(api, log, Depth::Complaint)?);
                loader.read_answer(kept.as_bytes(), Some(&Log { error_times, ..log.clone() }))?;
            }
            Self::Log(log, depth) => {
                let (read, lines) = api.read(&log_path(log, *depth), Content::Log, |body| {
                    let mut lines = ShortLines::of(body);
                    let read = loader.read_answer(&mut lines, Some(log));
                    lines.error.map_or(Ok((read, lines.count)), Err)
                })?;
                read?;
                shortfall = (lines >= ACCESS_LOG_LINES).then_some(ReadOutcome::Cut);
            }
        }
        let mut dump = loader.finish_anyway();
        for object in &mut dump.objects {
            // These come straight from the API server, so a ConfigMap without data really has no
            // keys.
            if let Object::ConfigMap(config_map) = object
                && !config_map.is_knatives()
            {
                config_map.keys.get_or_insert_default();
            }
        }
        Ok(Answer { dump, shortfall })
    }
}

fn whole_log(api: &ApiServer, log: &Log, depth: Depth) -> Result<String, Failure> {
    Ok(String::from_utf8_lossy(&api.get(&log_path(log, depth), Content::Log)?).into())
}

/// The line of a log that best explains failed requests, and the last times of such lines. Each
/// line of `stamped` starts with its time.
fn complaint_in(stamped: &str) -> (String, Vec<Time>) {
    let split = stamped.lines().map(|line| {
        let (time, text) = line.split_once(' ').unwrap_or((line, ""));
        time.parse::<Time>().map_or((None, line), |time| (Some(time), text))
    });
    let (times, lines): (Vec<_>, Vec<_>) = split.unzip();
    let text = lines.join("\n");
    let alike = complaint(&text).map(|complaint| complaint.alike).unwrap_or_default();
    let mut times: Vec<_> = alike.iter().filter_map(|at| *times.get(*at)?).collect();
    times.dedup();
    times.drain(..times.len().saturating_sub(ERROR_TIMES));
    (only_complaint(&text).unwrap_or_default(), times)
}

/// The Secret with nothing but its name, if it exists. Even its metadata is not asked for, since an
/// annotation can hold its data.
fn existing_secret(
    api: &ApiServer,
    namespace: &Text,
    name: &Text,
) -> Result<Option<Object>, Failure> {
    let secrets = Kind::Secret.path(Some(&encoded(namespace)));
    match api.get(&format!("{secrets}/{}?includeObject=None", encoded(name)), Content::Table) {
        Err(failure) if failure.trouble == Trouble::Absent => Ok(None),
        Err(failure) => Err(failure),
        Ok(_) => {
            let (namespace, name) = (namespace.clone(), name.clone());
            let metadata = Meta { kind: Kind::Secret, namespace, name, ..Meta::default() };
            Ok(Some(Object::Secret(Box::new(Named { metadata }))))
        }
    }
}

/// Counts the lines of a log, and cuts a huge one so that it does not cost those after it.
struct ShortLines<R> {
    inner: R,
    column: usize,
    count: u64,
    /// Why the log has broken off, if it has.
    error: Option<std::io::Error>,
}

impl<R> ShortLines<R> {
    fn of(inner: R) -> Self {
        Self { inner, column: 0, count: 0, error: None }
    }
}

impl<R: Read> Read for ShortLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        loop {
            let read = self.inner.read(buffer).map_err(|error| self.error = Some(error));
            let (length, mut kept) = (read.unwrap_or(0), 0);
            for at in 0..length {
                let byte = buffer[at];
                self.column = if byte == b'\n' { 0 } else { self.column.saturating_add(1) };
                self.count += u64::from(byte == b'\n');
                buffer[kept] = byte;
                kept += usize::from(self.column <= LINE_BYTES);
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

impl std::fmt::Display for Request {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::List { kind, namespace: Some(namespace), .. } => {
                write!(f, "the {} in {namespace}", kind.plural())
            }
            Self::List { kind, .. } => write!(f, "the cluster's {}", kind.plural()),
            Self::Secret { namespace, .. } => write!(f, "the names of Secrets in {namespace}"),
            Self::Log(log, _) => write!(f, "the log of {} in {}", log.container, log.pod),
        }
    }
}

/// Whether an object can have this name, and so a selector can hold it.
pub fn is_valid_name(name: &str) -> bool {
    pattern!(r"^[0-9A-Za-z](?:[-.0-9A-Za-z]{0,61}[0-9A-Za-z])?$").fits(name)
}

fn query(filter: &Filter) -> String {
    let (parameter, selector) = match filter {
        Filter::All => return String::new(),
        Filter::Others => {
            ("label", format!("!{},!{}", Label::Revision.key(), Label::InferenceService.key()))
        }
        Filter::Name(name) => ("field", format!("metadata.name={name}")),
        Filter::Selector(selector) => ("label", selector.to_string()),
        Filter::Labelled(label, values) => {
            let values: Vec<_> = values.iter().map(Text::as_str).collect();
            ("label", format!("{} in ({})", label.key(), values.join(",")))
        }
    };
    format!("&{parameter}Selector={}", encoded(&selector))
}

fn log_path(log: &Log, depth: Depth) -> String {
    let bounds = match depth {
        Depth::Run => "tailLines=500".into(),
        Depth::Recent => format!("tailLines=5000&sinceSeconds={}", MEMORY.0),
        Depth::AccessLog => format!("tailLines={ACCESS_LOG_LINES}&sinceSeconds={}", MEMORY.0),
        Depth::ModelStart => format!("limitBytes={START_BYTES}"),
        Depth::Complaint => format!("tailLines=2000&sinceSeconds={}&timestamps=true", MEMORY.0),
        Depth::LastRequest => "tailLines=200".into(),
    };
    let pods = Kind::Pod.path(Some(&encoded(&log.namespace)));
    let (pod, container) = (encoded(&log.pod), encoded(&log.container));
    format!("{pods}/{pod}/log?container={container}&previous={}&{bounds}", log.previous)
}

fn read_pages(api: &ApiServer, first: &str, loader: &mut Loader<Current>) -> Result<(), Failure> {
    let (mut path, mut tokens) = (first.to_owned(), BTreeSet::new());
    loop {
        let page = api.get(&path, Content::Objects)?;
        let token = rest_of(&page)?;
        loader.read_answer(&page[..], None)?;
        let Some(token) = token else { return Ok(()) };
        path = format!("{first}&continue={}", encoded(&token));
        if !tokens.insert(token) || tokens.len() > MOST_PAGES {
            return Err(Failure::new(
                Trouble::Lasting,
                "the pages of a list from the API server never end",
            ));
        }
    }
}

/// The token for the next page, if there is one. A page that is cut short is an error.
fn rest_of(page: &[u8]) -> Result<Option<String>, Failure> {
    #[derive(Deserialize)]
    struct Page {
        metadata: ListMeta,
    }
    #[derive(Deserialize)]
    struct ListMeta {
        #[serde(rename = "continue")]
        token: Option<String>,
    }
    let page: Page = serde_json::from_slice(page).map_err(|error| {
        let why = if error.is_eof() { "is cut short" } else { "is not a list" };
        Failure::new(Trouble::Passing, format!("the API server's answer {why}"))
    })?;
    Ok(page.metadata.token.filter(|token| !token.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_line_does_not_cost_the_next() {
        let log = format!("{}\nnext\n", "x".repeat(3 * LINE_BYTES));
        let (mut lines, mut read) = (ShortLines::of(log.as_bytes()), String::new());
        lines.read_to_string(&mut read).unwrap();
        assert_eq!((read.len(), lines.count), (LINE_BYTES + 6, 2));
        assert!(read.ends_with("x\nnext\n"));
    }
}
