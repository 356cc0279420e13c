//! The limits on input, and the count that holds reading to them.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use indicatif::BinaryBytes;

use crate::yaml::Bounds;

pub const DEFAULT_MAX_SIZE: u64 = 4 << 30;
pub const OBJECT_BYTES: usize = 32 << 20;
pub const OBJECT_VALUES: usize = 1_000_000;
pub const BOUNDS: Bounds = Bounds { values: OBJECT_VALUES, bytes: OBJECT_BYTES };
pub const NESTING: usize = 128;
pub const ARCHIVE_ENTRIES: u64 = 500_000;
pub const ARCHIVE_NESTING: usize = 6;
pub const ARCHIVE_HEADER_BYTES: u64 = 1 << 20;
/// The most bytes that are held in memory: of a zip that cannot be read in place, or of items whose
/// kind is not known yet.
pub const BUFFERED_BYTES: usize = 256 << 20;
/// Below this limit on size, prose is held in memory until its size is known.
pub const HELD_PROSE: u64 = 64 << 20;
/// The most bytes of other text between two snapshots.
pub const BETWEEN_SNAPSHOTS: usize = 16 << 20;

// These three grow with the size limit. They stop input that is small in bytes but large in work.
pub const LINES: u64 = 200_000_000;
pub const DOCUMENTS: u64 = 4_000_000;
pub const OBJECTS: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error(
        "the input is larger than the limit of {} after decompression; raise it with --max-size",
        BinaryBytes(*.0)
    )]
    Size(u64),
    #[error("the input passes the limit of {0} {1}; raise it with --max-size")]
    Count(u64, &'static str),
    #[error("an object or a line is larger than the limit of {} MiB", OBJECT_BYTES >> 20)]
    ObjectBytes,
    #[error(
        "an object passes the limit of {OBJECT_VALUES} values or {} MiB, with any aliases expanded",
        OBJECT_BYTES >> 20
    )]
    ObjectValues,
    #[error("values are nested deeper than the limit of {NESTING}")]
    Nesting,
    #[error("archives pass the limit of {ARCHIVE_ENTRIES} entries")]
    ArchiveEntries,
    #[error("archives are nested deeper than the limit of {ARCHIVE_NESTING} layers")]
    ArchiveNesting,
    #[error("an archive header is larger than the limit of {} MiB", ARCHIVE_HEADER_BYTES >> 20)]
    ArchiveHeader,
    #[error("{0} passes the limit of {most} MiB", most = BUFFERED_BYTES >> 20)]
    Buffered(&'static str),
    #[error("the limit of {} MiB of text has come with no snapshot in it", BETWEEN_SNAPSHOTS >> 20)]
    NoSnapshot,
}

/// An allowance that several readers share.
#[derive(Debug, Clone)]
pub struct Meter {
    used: Rc<Cell<u64>>,
    most: Rc<Cell<u64>>,
    limit: Limit,
}

impl Meter {
    pub fn new(most: u64, limit: Limit) -> Self {
        Self { used: Rc::default(), most: Rc::new(Cell::new(most)), limit }
    }

    pub fn of_count(most: u64, what: &'static str) -> Self {
        Self::new(most, Limit::Count(most, what))
    }

    pub fn used(&self) -> u64 {
        self.used.get()
    }

    /// Sets the remaining allowance to `amount`.
    pub fn allow(&self, amount: u64) {
        self.most.set(self.used().saturating_add(amount));
    }

    /// Fails if the allowance is overdrawn, or if `amount` more would overdraw it.
    pub fn expect_room(&self, amount: u64) -> Result<(), Limit> {
        if self.used().saturating_add(amount) > self.most.get() { Err(self.limit) } else { Ok(()) }
    }

    pub fn spend(&self, amount: u64) -> Result<(), Limit> {
        self.used.set(self.used().saturating_add(amount));
        self.expect_room(0)
    }

    /// Counts bytes as they are read, so that no decompressor can run past the limit.
    pub fn on<R: Read>(&self, reader: R) -> impl Read + use<R> {
        Metered(reader, self.clone())
    }
}

struct Metered<R>(R, Meter);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(to)?;
        self.1.spend(count as u64).map(|()| count).map_err(io::Error::other)
    }
}
