//! The library's reader: the input layer, with the set that keeps the current copy of each object.

use std::io::Read;
use std::path::Path;

use crate::graph::Current;
use crate::input::{DEFAULT_MAX_SIZE, Loader, ReadError};
use crate::model::Dump;

/// Gathers objects from files, folders, archives and streams into one [`Dump`].
///
/// Formats are told apart by content. Damage becomes a warning in the report; only input past a
/// limit, or with nothing to explain, is an error.
pub struct Reader(pub(crate) Loader<Current>);

impl Default for Reader {
    fn default() -> Self {
        Self::with_max_size(DEFAULT_MAX_SIZE)
    }
}

impl Reader {
    /// A reader that takes up to 4 GiB after decompression.
    pub fn new() -> Self {
        Self::default()
    }

    /// A reader that takes up to `bytes` after decompression.
    pub fn with_max_size(bytes: u64) -> Self {
        Self(Loader::with_max_size(bytes))
    }

    /// Reads a file, an archive or a folder.
    pub fn read_path(&mut self, path: impl AsRef<Path>) -> Result<(), ReadError> {
        self.0.read_path(path)
    }

    /// Reads a stream to its end. Evidence and warnings refer to it by `name`.
    pub fn read(&mut self, name: &str, stream: impl Read) -> Result<(), ReadError> {
        self.0.read(name, stream)
    }

    /// Everything that was read.
    pub fn finish(self) -> Result<Dump, ReadError> {
        self.0.finish().map(|(dump, _)| dump)
    }
}
