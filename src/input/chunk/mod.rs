//! Cuts a text into typed chunks, without parsing or changing them.
//!
//! Every line belongs to one chunk. A List is cut into its items, so it is never held whole, each
//! object keeps its line, and a bad item costs only itself.

mod block;
mod chunker;
mod flow;
mod text;

pub use self::block::is_elision;
pub use self::chunker::Chunker;
use super::keys::Type;
use super::limits::{Limit, OBJECT_BYTES, OBJECT_VALUES};
use super::lines::Line;
use crate::messages::kubectl::Said;
use crate::model::{Object, Text};

#[derive(Debug)]
pub struct Chunk {
    pub kind: ChunkKind,
    /// The line of the file at which the chunk starts.
    pub line: u32,
    pub bytes: Vec<u8>,
}

#[derive(Debug)]
pub enum ChunkKind {
    /// YAML or JSON: one object, one item of a list, or a fragment.
    Document(Framing),
    /// The fields of a list other than its items. This chunk comes after those of the items.
    ListEnd(ListEnd),
    /// `kubectl describe` or `kn describe` of one object, or a part of that. The text is known to
    /// be whole if another object's follows it.
    Describe { is_followed: bool },
    /// Tables with only blank lines between them, and the namespace of the command above them.
    Tables { namespace: Text },
    /// What is kept of a container's log.
    Log(Vec<Object>),
    /// A line of kubectl's standard error.
    Kubectl(Said),
    /// Whatever is none of the others.
    Prose,
}

#[derive(Debug, Clone)]
pub struct Framing {
    pub syntax: Syntax,
    pub place: Place,
    pub completeness: Completeness,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// YAML laid out by indentation.
    Block,
    /// JSON, or YAML in braces such as KYAML.
    Flow,
}

#[derive(Debug, Clone)]
pub enum Place {
    Alone,
    /// An item of a list. The type of the items may be known only at the list's end.
    Item(Option<Type>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Completeness {
    Whole,
    /// Its closing brace never came, but the input went on.
    Unclosed,
    /// The list ends early, in or just after this item.
    EndOfCutList {
        only_item: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListEnd {
    AfterItems,
    Empty,
    /// The list breaks off between two items.
    Cut,
}

/// Text that grows line by line, within the limits of one object.
#[derive(Debug, Default)]
struct Buffer {
    bytes: Vec<u8>,
    line: u32,
    values: usize,
}

impl Buffer {
    fn at(line: u32) -> Self {
        Self { bytes: Vec::with_capacity(256), line, values: 0 }
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) -> Result<(), Limit> {
        if self.bytes.len() + bytes.len() > OBJECT_BYTES {
            return Err(Limit::ObjectBytes);
        } else if self.values > OBJECT_VALUES {
            return Err(Limit::ObjectValues);
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn push_line(&mut self, line: Line<'_>) -> Result<(), Limit> {
        if self.bytes.is_empty() {
            self.line = line.number;
        }
        self.values += 1;
        self.push(line.bytes).map(|()| self.bytes.push(b'\n'))
    }

    fn chunk(self, kind: ChunkKind) -> Chunk {
        Chunk { kind, line: self.line, bytes: self.bytes }
    }

    fn document(self, syntax: Syntax, place: Place, completeness: Completeness) -> Chunk {
        self.chunk(ChunkKind::Document(Framing { syntax, place, completeness }))
    }
}
