//! Gathers chunks into batches, for other threads to parse while this one reads on.

use std::collections::VecDeque;
use std::mem::take;
use std::sync::mpsc::{Receiver, channel};

use super::chunk::Chunk;
use super::parse::{parse, parse_keeping_texts};
use super::site::{Item, Source};

/// Small enough to stay in a processor's cache, large enough to make the handover cheap.
const BATCH_BYTES: usize = 192 << 10;
/// A heavier batch holds a huge object. Those are parsed one at a time, to bound the memory in use.
const LARGE_BYTES: usize = 2 * BATCH_BYTES;
/// What a chunk weighs besides its text.
const CHUNK_BYTES: usize = 128;
/// Bounds the memory of batches that wait.
const BATCHES_PER_THREAD: usize = 6;

/// The answer of the thread that parses a batch. The texts come back only to be freed by the
/// thread that allocated them. Otherwise the threads would wait for each other in the allocator.
struct Reply(Receiver<(Vec<Item>, Vec<String>)>);

impl Reply {
    fn items(self) -> Vec<Item> {
        self.0.recv().map(|(items, _texts)| items).unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Batches {
    threads: usize,
    /// Started when the first batch is full, so that small inputs need no thread.
    pool: Option<rayon::ThreadPool>,
    out: VecDeque<Reply>,
    open: Vec<Chunk>,
    weight: usize,
}

impl Batches {
    pub fn new(threads: usize) -> Self {
        Self { threads, ..Self::default() }
    }

    /// Adds a chunk, and returns the items of the earlier chunks that have been parsed.
    pub fn push(&mut self, chunk: Chunk, source: &Source) -> Vec<Item> {
        self.weight += CHUNK_BYTES + chunk.bytes.len();
        self.open.push(chunk);
        if self.weight < BATCH_BYTES {
            return Vec::new();
        }
        self.pool = self.pool.take().or_else(|| crate::threads::pool(self.threads));
        let pool = match &self.pool {
            Some(pool) if take(&mut self.weight) <= LARGE_BYTES => Some(pool),
            _ => None,
        };
        let Some(pool) = pool else {
            return self.drain(source);
        };
        let (batch, source, (sender, receiver)) = (take(&mut self.open), source.clone(), channel());
        // After an error the receiver is gone, so a failed send is ignored.
        pool.spawn_fifo(move || drop(sender.send(parse_keeping_texts(batch, &source))));
        self.out.push_back(Reply(receiver));
        let is_full = self.out.len() > pool.current_num_threads() * BATCHES_PER_THREAD;
        self.out.pop_front_if(|_| is_full).map(Reply::items).unwrap_or_default()
    }

    /// The items of all the chunks so far, in order.
    pub fn drain(&mut self, source: &Source) -> Vec<Item> {
        let last = parse(take(&mut self.open), source);
        self.weight = 0;
        self.out.drain(..).flat_map(Reply::items).chain(last).collect()
    }
}
