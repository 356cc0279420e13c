//! Log lines, responses and refusals, folded as they come, so that a log of any length takes only
//! as much memory as it has different things to say.

mod access;
mod curl;
mod fields;
mod refusal;
mod remark;

use indexmap::IndexMap;
use indexmap::map::Entry;

pub use self::curl::Exchanges;
pub use self::fields::is_structured;
pub use self::refusal::refusal;
use crate::model::{Kind, Log, Meta, Object, Origin, Request, Requests, Text, Witness};
use crate::pattern::pattern;

/// No line of a component's needs more.
const LONGEST_TEXT: usize = 600;

#[derive(Debug, Default)]
pub struct Journal(IndexMap<(Kind, Text, Text), Object, foldhash::fast::RandomState>);

/// What a line of a log is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Request,
    Remark,
    Other,
}

impl Journal {
    /// Keeps what a line of `log` says, if it is one of those that kdiag knows.
    pub fn hear(&mut self, line: &str, number: u32, log: &Log) -> Line {
        if let Some(entry) = access::read(line, number) {
            entry.into_iter().for_each(|requests| self.add(requests));
            Line::Request
        } else if let Some(remark) = remark::read(line, number, log) {
            self.add(remark);
            Line::Remark
        } else {
            Line::Other
        }
    }

    /// Adds a remark or some requests to those of the same name.
    pub fn add(&mut self, object: Object) {
        let Meta { kind, namespace, name, .. } = object.meta();
        match self.0.entry((*kind, namespace.clone(), name.clone())) {
            Entry::Vacant(entry) => _ = entry.insert(object),
            Entry::Occupied(known) => match (known.into_mut(), object) {
                (Object::Remark(known), Object::Remark(more)) => known.absorb(*more),
                (Object::Requests(known), Object::Requests(more)) => known.absorb(*more),
                _ => {}
            },
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn take(&mut self) -> Vec<Object> {
        std::mem::take(&mut self.0).into_values().collect()
    }
}

fn meta(kind: Kind, namespace: &str, name: String, line: u32) -> Meta {
    let origin = Origin::new("", line);
    Meta { kind, namespace: namespace.into(), name: name.into(), origin, ..Meta::default() }
}

fn requests(host: &str, witness: Witness, request: Request) -> Object {
    let host = host.rsplit_once(':').map_or(host, |(host, _port)| host).to_ascii_lowercase();
    let host = shortened(&host);
    let name = format!("{host}.{witness:?}").to_lowercase();
    Object::Requests(Box::new(Requests {
        metadata: meta(Kind::Requests, "", name, request.line),
        host: host.into(),
        witness,
        latest: vec![request],
    }))
}

/// The text without the query strings of its addresses, and cut between words, since half a
/// credential would escape the masks.
fn shortened(text: &str) -> String {
    let text = pattern!(r"(?:^|\s)([^\s?]*/[^\s?]*)\?\S*").replace(text, " $1");
    let mut room = LONGEST_TEXT;
    let fitting = text.split_whitespace().map_while(|word| {
        room = room.checked_sub(word.len() + 1)?;
        Some(word)
    });
    fitting.collect::<Vec<_>>().join(" ")
}
