//! The three things that kdiag asks of a cluster, and how their answers are read.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use super::kubectl::{Failure, Kubectl, Manner};
use crate::graph::Current;
use crate::input::{DEFAULT_MAX_SIZE, Loader, ReadError};
use crate::messages::kubectl::Trouble;
use crate::model::{Asked, Dump, Kind, Label, Log, Meta, Named, Object, Text};
use crate::rules::MEMORY;

/// Larger pages take more memory, and smaller ones more processes.
const PAGE: usize = 1500;
/// Events are small, and many.
const PAGE_OF_EVENTS: usize = 12_000;
const LOG_BYTES: usize = 8 << 20;
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Request {
    /// Without a namespace, in all.
    List { kind: Kind, namespace: Option<Text>, filter: Filter },
    /// As a table, which has no data.
    Secrets { namespace: Text, names: Vec<Text> },
    /// The log of the container that this names.
    Log(Log, Depth),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Filter {
    All,
    /// All that belong to no revision and to no InferenceService.
    Others,
    Name(Text),
    Labelled(Label, Vec<Text>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The end of one run, however old.
    Run,
    /// Many lines of the last few minutes.
    Recent,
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
    /// What the answer shows to be all there is.
    pub fn covers(&self) -> Option<Asked> {
        match self {
            Self::List { kind, namespace, filter: Filter::All | Filter::Others } => {
                Some(Asked { kind: *kind, namespace: namespace.clone() })
            }
            Self::Secrets { namespace, .. } => {
                Some(Asked { kind: Kind::Secret, namespace: Some(namespace.clone()) })
            }
            Self::List { .. } | Self::Log(..) => None,
        }
    }

    /// The answer is not masked yet.
    pub fn send(&self, kubectl: &Kubectl) -> Result<Dump, Failure> {
        let mut loader = Loader::<Current>::with_max_size(DEFAULT_MAX_SIZE);
        loader.show_secrets(true);
        loader.set_threads(1);
        match self {
            Self::List { kind, namespace, filter } => {
                let limit = if *kind == Kind::Event { PAGE_OF_EVENTS } else { PAGE };
                let first = format!(
                    "{}?limit={limit}{}",
                    kind.path(namespace.as_deref().map(encoded).as_deref()),
                    filter.query()
                );
                let mut path = Some(first.clone());
                while let Some(next) = path {
                    let page = kubectl.run(&["get", "--raw", &next], Manner::Plain)?;
                    path = rest_of(&page)?
                        .map(|token| format!("{first}&continue={}", encoded(&token)));
                    loader.read_answer(&page, None)?;
                }
            }
            Self::Secrets { namespace, names } => {
                let place = format!("--namespace={namespace}");
                let words = ["get", "secrets", &place, "--no-headers", "--ignore-not-found", "--"];
                let words: Vec<_> =
                    words.into_iter().chain(names.iter().map(Text::as_str)).collect();
                let table = kubectl.run(&words, Manner::Plain)?;
                let found = String::from_utf8_lossy(&table)
                    .lines()
                    .filter_map(|row| {
                        let (namespace, name) =
                            (namespace.clone(), row.split_whitespace().next()?.into());
                        let metadata =
                            Meta { kind: Kind::Secret, namespace, name, ..Meta::default() };
                        Some(Object::Secret(Box::new(Named { metadata })))
                    })
                    .collect::<Vec<_>>();
                loader.add(found)?;
            }
            Self::Log(log, depth) => {
                let text = kubectl.run(&["get", "--raw", &log_path(log, *depth)], Manner::Brief)?;
                loader.read_answer(&text, Some(log))?;
            }
        }
        Ok(loader.finish_anyway())
    }
}

impl std::fmt::Display for Request {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::List { kind, namespace: Some(namespace), .. } => {
                write!(f, "the {} in {namespace}", kind.plural())
            }
            Self::List { kind, .. } => write!(f, "the cluster's {}", kind.plural()),
            Self::Secrets { namespace, .. } => write!(f, "the names of Secrets in {namespace}"),
            Self::Log(log, _) => write!(f, "the log of {} in {}", log.container, log.pod),
        }
    }
}

impl Filter {
    fn query(&self) -> String {
        let (parameter, selector) = match self {
            Self::All => return String::new(),
            Self::Others => {
                ("label", format!("!{},!{}", Label::Revision.key(), Label::InferenceService.key()))
            }
            Self::Name(name) => ("field", format!("metadata.name={name}")),
            Self::Labelled(label, values) => {
                let values: Vec<_> = values.iter().map(Text::as_str).collect();
                ("label", format!("{} in ({})", label.key(), values.join(",")))
            }
        };
        format!("&{parameter}Selector={}", encoded(&selector))
    }
}

fn log_path(log: &Log, depth: Depth) -> String {
    let bounds = match depth {
        Depth::Run => "tailLines=500".into(),
        Depth::Recent => format!("tailLines=5000&sinceSeconds={}", MEMORY.0),
    };
    let pods = Kind::Pod.path(Some(&encoded(&log.namespace)));
    let (pod, container) = (encoded(&log.pod), encoded(&log.container));
    format!(
        "{pods}/{pod}/log?container={container}&previous={}&{bounds}&limitBytes={LOG_BYTES}",
        log.previous
    )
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
        Failure::new(Trouble::Passing, format!("kubectl's answer {why}"))
    })?;
    Ok(page.metadata.token.filter(|token| !token.is_empty()))
}
