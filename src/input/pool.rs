//! Parses frames on other threads and hands the results back in the order of the input.

use std::collections::VecDeque;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, SyncSender, TrySendError, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use super::frame::Frame;
use super::parse::{Parsed, parse};
use crate::model::Text;

/// Small enough to stay in a processor's cache, large enough to make the handover cheap.
const BATCH_BYTES: usize = 192 << 10;
/// A heavier batch holds a huge object. Those are parsed one at a time, to bound the memory in use.
const LARGE_BYTES: usize = 2 * BATCH_BYTES;
/// Enough to keep a worker busy while the reading thread parses a batch.
const QUEUED_PER_WORKER: usize = 3;
const OUT_PER_THREAD: usize = 6;
/// What a job weighs besides its text.
const JOB_BYTES: usize = 128;

pub enum Job {
    Parse(Frame, Text),
    /// Needs no work, but must keep its place in the order.
    Pass(Parsed),
}

fn run(jobs: Vec<Job>) -> Vec<Parsed> {
    let mut parsed = Vec::with_capacity(jobs.len());
    for job in jobs {
        match job {
            Job::Parse(frame, file) => parse(frame, &file, &mut parsed),
            Job::Pass(outcome) => parsed.push(outcome),
        }
    }
    parsed
}

type Outcome = thread::Result<Vec<Parsed>>;

/// Jobs, and where their results go.
struct Batch(Vec<Job>, Sender<Outcome>);

impl Batch {
    fn run(self) {
        // Nobody waits for the results of a load that has failed.
        _ = self.1.send(catch_unwind(|| run(self.0)));
    }
}

/// Starts threads that take batches from one queue, and end when it is dropped.
fn start(workers: usize) -> SyncSender<Batch> {
    let (queue, inbox) = sync_channel(workers * QUEUED_PER_WORKER);
    let inbox = Arc::new(Mutex::new(inbox));
    for inbox in std::iter::repeat_n(inbox, workers) {
        let next = move || inbox.lock().ok()?.recv().ok();
        // Without workers the queue is closed, and the reader does the work.
        _ = thread::Builder::new().spawn(|| std::iter::from_fn(next).for_each(Batch::run));
    }
    queue
}

pub struct Pool {
    /// The reading thread is one of them. It parses a batch whenever the queue is full.
    pub threads: usize,
    /// Started when the first batch is full, so that small inputs need no thread.
    queue: Option<SyncSender<Batch>>,
    /// The results that have not been handed back, oldest first.
    out: VecDeque<Receiver<Outcome>>,
    batch: Vec<Job>,
    weight: usize,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        Self { threads, queue: None, out: VecDeque::new(), batch: Vec::new(), weight: 0 }
    }

    /// Adds a job, and returns the results of earlier ones that are due.
    pub fn push(&mut self, job: Job) -> Vec<Parsed> {
        self.weight +=
            JOB_BYTES + if let Job::Parse(frame, _) = &job { frame.bytes.len() } else { 0 };
        self.batch.push(job);
        if self.weight < BATCH_BYTES {
            return Vec::new();
        }
        if self.weight > LARGE_BYTES || self.threads < 2 {
            return self.drain();
        }
        let (reply, outcome) = channel();
        let batch = Batch(std::mem::take(&mut self.batch), reply);
        if let Err(TrySendError::Full(batch) | TrySendError::Disconnected(batch)) =
            self.queue.get_or_insert_with(|| start(self.threads - 1)).try_send(batch)
        {
            batch.run();
        }
        self.out.push_back(outcome);
        self.weight = 0;
        self.collect(self.threads * OUT_PER_THREAD)
    }

    /// Finishes every job.
    pub fn drain(&mut self) -> Vec<Parsed> {
        let mut parsed = self.collect(0);
        parsed.extend(run(std::mem::take(&mut self.batch)));
        self.weight = 0;
        parsed
    }

    /// Waits for the oldest batches until no more than `most` are out.
    fn collect(&mut self, most: usize) -> Vec<Parsed> {
        let mut parsed = Vec::new();
        for outcome in self.out.drain(..self.out.len().saturating_sub(most)) {
            // A panic in a worker is a bug in kdiag, and goes on as one.
            let batch = outcome.recv().unwrap_or_else(|it| Err(Box::new(it)));
            parsed.extend(batch.unwrap_or_else(|panic| resume_unwind(panic)));
        }
        parsed
    }
}
