//! What the chunks come to.

use super::chunk::{Chunk, ListEnd};
use super::error::{Limit, NotADump};
use crate::model::{Log, Loss, Origin, Sighting, Text};

#[derive(Debug)]
pub enum Item {
    Object(Sighting),
    /// A status without metadata, as an object of the kind that its conditions show.
    Piece(Sighting),
    /// An entry of a list that names no kind, to be read again when the list ends.
    Untyped(Box<Chunk>, Text),
    ListEnd(ListEnd),
    Log(Box<Log>),
    Warning(Origin, String, Option<Loss>),
    /// Why a chunk gave nothing, in case its whole file does not.
    Hint(Origin, NotADump),
    /// Lines like the inside of an object, outside any. Any other YAML file has those too.
    Orphans {
        start: Origin,
        has_clusters_keys: bool,
    },
    Refused(Origin, Limit),
}
