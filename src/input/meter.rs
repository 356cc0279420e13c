//! Counts bytes as they are read, so that no decompressor can run past a limit.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use super::error::Limit;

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

    pub fn used(&self) -> u64 {
        self.used.get()
    }

    /// Allows this much more from now on, whatever was left.
    pub fn allow(&self, bytes: u64) {
        self.most.set(self.used().saturating_add(bytes));
    }

    /// Fails if the allowance is overdrawn, or if `bytes` more would overdraw it.
    pub fn expect_room(&self, bytes: u64) -> Result<(), Limit> {
        if self.used().saturating_add(bytes) > self.most.get() { Err(self.limit) } else { Ok(()) }
    }

    pub fn on<R: Read>(&self, reader: R) -> Metered<R> {
        Metered { reader, meter: self.clone() }
    }
}

pub struct Metered<R> {
    reader: R,
    meter: Meter,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(to)?;
        self.meter.used.set(self.meter.used().saturating_add(count as u64));
        self.meter.expect_room(0).map(|()| count).map_err(io::Error::other)
    }
}
