//! The threads that share the work on a large input.

use std::num::NonZeroUsize;

/// Chunking is serial, and cannot keep more parsers than this busy.
const USUAL: usize = 4;
/// The allocator reserves address space for each thread, which a `ulimit -v` counts.
const MOST: usize = 8;

pub fn default_count() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(USUAL)
}

/// Starts a pool. None for fewer than two threads, or if they cannot be started. The caller then
/// does the work itself.
pub fn pool(threads: usize) -> Option<rayon::ThreadPool> {
    (threads > 1)
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads.min(MOST)).build().ok())?
}
