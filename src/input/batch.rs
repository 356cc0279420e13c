//! Gathers chunks into batches, for other threads to parse while this one reads on.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};

use rayon::ThreadPool;

use super::chunk::Chunk;
use super::item::Item;
use super::parse::parse;
use crate::model::Text;

/// Small enough to stay in a processor's cache, large enough to make the handover cheap.
const BATCH_BYTES: usize = 192 << 10;
/// A heavier batch holds a huge object. Those are parsed one at a time, to bound the memory in use.
const LARGE_BYTES: usize = 2 * BATCH_BYTES;
/// What a chunk weighs besides its text.
const CHUNK_BYTES: usize = 128;
/// Bounds the memory of batches that wait.
const BATCHES_PER_THREAD: usize = 4;

/// A chunk, its file, and whether a message in it stands for a service.
pub type Work = (Chunk, Text, bool);

#[derive(Default)]
pub struct Batches {
    pub threads: usize,
    /// Started when the first batch is full, so that small inputs need no thread.
    pool: Option<ThreadPool>,
    out: VecDeque<Receiver<Vec<Item>>>,
    open: Vec<Work>,
    weight: usize,
}

fn run(batch: Vec<Work>) -> Vec<Item> {
    let mut items = Vec::with_capacity(batch.len());
    for (chunk, file, reads_messages) in batch {
        parse(chunk, &file, reads_messages, &mut items);
    }
    items
}

impl Batches {
    /// Adds a chunk, and returns the items of earlier ones that are due.
    pub fn push(&mut self, work: Work) -> Vec<Item> {
        self.weight += CHUNK_BYTES + work.0.bytes.len();
        self.open.push(work);
        if self.weight < BATCH_BYTES {
            return Vec::new();
        }
        self.pool = self.pool.take().or_else(|| crate::threads::pool(self.threads));
        let Some(pool) = self.pool.as_ref().filter(|_| self.weight <= LARGE_BYTES) else {
            return self.drain();
        };
        let (batch, (reply, items)) = (std::mem::take(&mut self.open), channel());
        // Nobody waits for the items after an error.
        pool.spawn_fifo(move || drop(reply.send(run(batch))));
        self.out.push_back(items);
        self.weight = 0;
        let is_full = self.out.len() > pool.current_num_threads() * BATCHES_PER_THREAD;
        self.out.pop_front_if(|_| is_full).and_then(|items| items.recv().ok()).unwrap_or_default()
    }

    /// The items of all the chunks so far, in order.
    pub fn drain(&mut self) -> Vec<Item> {
        let last = run(std::mem::take(&mut self.open));
        self.weight = 0;
        self.out.drain(..).flat_map(|items| items.recv().unwrap_or_default()).chain(last).collect()
    }
}
