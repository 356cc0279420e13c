//! Spreads work over threads, and hands the results back in the order in which it was given.

use std::collections::VecDeque;
use std::iter::from_fn;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

/// Enough to keep a worker busy while the calling thread does a task.
const QUEUED_PER_WORKER: usize = 3;
/// Bounds the memory of results that wait for an earlier one.
const OUT_PER_THREAD: usize = 4;

type Task<'w> = Box<dyn FnOnce() + Send + 'w>;

/// Threads that take tasks from one queue, and end when this is dropped.
pub struct Crew<'w, R> {
    /// The calling thread is one of them. It does a task itself whenever the queue is full.
    threads: usize,
    queue: SyncSender<Task<'w>>,
    /// The results that have not been handed back, oldest first.
    out: VecDeque<Receiver<thread::Result<R>>>,
}

impl<'w, R: Send + 'w> Crew<'w, R> {
    /// `spawn` may fail to start a thread. If it starts none, the queue is closed.
    pub fn start(threads: usize, spawn: impl Fn(Task<'w>)) -> Self {
        let workers = threads.saturating_sub(1);
        let (queue, inbox) = sync_channel::<Task<'w>>(workers * QUEUED_PER_WORKER);
        for inbox in std::iter::repeat_n(Arc::new(Mutex::new(inbox)), workers) {
            let next = move || inbox.lock().ok()?.recv().ok();
            spawn(Box::new(|| from_fn(next).for_each(|task| task())));
        }
        Self { threads, queue, out: VecDeque::new() }
    }

    pub fn push(&mut self, work: impl FnOnce() -> R + Send + 'w) {
        let (reply, outcome) = channel();
        // Nobody waits for a result after an error.
        let task = Box::new(move || drop(reply.send(catch_unwind(AssertUnwindSafe(work)))));
        if let Err(TrySendError::Full(task) | TrySendError::Disconnected(task)) =
            self.queue.try_send(task)
        {
            task();
        }
        self.out.push_back(outcome);
    }

    /// Whether a result should be taken before more work is given.
    pub fn is_full(&self) -> bool {
        self.out.len() > self.threads * OUT_PER_THREAD
    }

    /// Waits for the oldest result.
    pub fn pop(&mut self) -> Option<R> {
        let outcome = self.out.pop_front()?.recv().unwrap_or_else(|it| Err(Box::new(it)));
        // A panic in a worker is a bug in kdiag, and goes on as one.
        Some(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// Lends `take` the result of `work` for each of `shares`, while later ones are being worked on.
pub fn map<S: Send, R: Send, T>(
    threads: usize,
    mut shares: impl ExactSizeIterator<Item = S>,
    work: impl Fn(S) -> R + Sync,
    take: impl FnOnce(&mut dyn Iterator<Item = R>) -> T,
) -> T {
    let (threads, work) = (threads.min(shares.len()), &work);
    if threads < 2 {
        return take(&mut shares.map(work));
    }
    thread::scope(|scope| {
        let mut crew =
            Crew::start(threads, |worker| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        take(&mut from_fn(|| {
            while !crew.is_full()
                && let Some(share) = shares.next()
            {
                crew.push(move || work(share));
            }
            crew.pop()
        }))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_come_in_order_from_any_number_of_threads() {
        for threads in [0, 1, 2, 5] {
            let squares: Vec<_> = map(threads, 0..500_u32, |it| it * it, |all| all.collect());
            assert!(squares.into_iter().eq((0..500).map(|it| it * it)), "{threads} threads");
        }
    }

    #[test]
    fn work_runs_only_a_little_ahead_of_what_is_taken() {
        let done = AtomicUsize::new(0);
        map(2, 0..500_u32, |_| done.fetch_add(1, Ordering::Relaxed), |all| all.next());
        assert_eq!(done.into_inner(), 2 * OUT_PER_THREAD + 1);
    }

    #[test]
    fn the_caller_does_the_work_if_no_thread_starts() {
        let mut crew = Crew::start(4, drop);
        (0..20).for_each(|it| crew.push(move || it));
        assert!(from_fn(|| crew.pop()).eq(0..20));
    }

    #[test]
    #[should_panic(expected = "a bug")]
    fn a_panic_in_a_worker_reaches_the_caller() {
        map(2, 0..9_u32, |it| assert!(it > 0, "a bug"), |all| all.count());
    }
}
