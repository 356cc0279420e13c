//! A quick parser for the YAML that kubectl writes.
//!
//! Most of an object is fields that kdiag never reads, and a YAML parser decodes them all. This one
//! outlines the text line by line and decodes only what a type asks for. It knows a strict subset
//! of YAML, and leaves anything else to the full parser.

mod de;
mod scan;

pub use de::Skimmed;
pub use scan::outline;

/// One value. Its descendants follow it in the outline.
#[derive(Debug)]
pub struct Node<'a> {
    key: &'a str,
    shape: Shape,
    /// The text of a scalar, with its quotes or block indicator.
    raw: &'a str,
    descendants: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Shape {
    Mapping,
    Sequence,
    Plain,
    /// A plain scalar of several lines.
    Folded,
    SingleQuoted,
    DoubleQuoted,
    Literal,
}

#[cfg(test)]
mod tests;
