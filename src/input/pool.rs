//! Parses frames on other threads and hands the results back in the order of the input.

use std::collections::VecDeque;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::frame::Frame;
use super::parse::{Parsed, parse};

/// Small enough to stay in a processor's cache, large enough to make the handover cheap.
const BATCH_BYTES: usize = 192 << 10;
/// A heavier batch holds a huge object. Those are parsed one at a time, to bound the memory in use.
const LARGE_BYTES: usize = 2 * BATCH_BYTES;
const BATCHES_PER_WORKER: usize = 6;
/// What a job weighs besides its text.
const JOB_BYTES: usize = 128;

pub enum Job {
    Parse(Frame, Arc<str>),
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

struct Worker {
    jobs: Sender<Vec<Job>>,
    parsed: Receiver<thread::Result<Vec<Parsed>>>,
}

impl Worker {
    /// The thread ends when the worker is dropped.
    fn spawn() -> Option<Self> {
        let ((jobs, inbox), (outbox, parsed)) = (channel(), channel());
        let work = move || {
            inbox.into_iter().try_for_each(|batch| outbox.send(catch_unwind(|| run(batch))))
        };
        thread::Builder::new().spawn(work).ok().map(|_| Self { jobs, parsed })
    }
}

pub struct Pool {
    pub threads: usize,
    /// Started when the first batch is full, so that small inputs need none.
    workers: Vec<Worker>,
    next: usize,
    /// The worker and the weight of each batch that is out, oldest first.
    out: VecDeque<(usize, usize)>,
    batch: Vec<Job>,
    weight: usize,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            workers: Vec::new(),
            next: 0,
            out: VecDeque::new(),
            batch: Vec::new(),
            weight: 0,
        }
    }

    /// Adds a job, and returns the results of earlier ones that are due.
    pub fn push(&mut self, job: Job) -> Vec<Parsed> {
        self.weight +=
            JOB_BYTES + if let Job::Parse(frame, _) = &job { frame.bytes.len() } else { 0 };
        self.batch.push(job);
        if self.weight < BATCH_BYTES {
            return Vec::new();
        }
        if self.weight > LARGE_BYTES {
            return self.drain();
        }
        if self.workers.is_empty() && self.threads > 1 {
            self.workers = (0..self.threads).map_while(|_| Worker::spawn()).collect();
        }
        let Some(worker) = self.workers.get(self.next) else { return self.drain() };
        if let Err(unsent) = worker.jobs.send(std::mem::take(&mut self.batch)) {
            self.batch = unsent.0;
            return self.drain();
        }
        self.out.push_back((self.next, std::mem::take(&mut self.weight)));
        self.next = (self.next + 1) % self.workers.len();
        self.collect(self.workers.len() * BATCHES_PER_WORKER * BATCH_BYTES)
    }

    /// Finishes every job.
    pub fn drain(&mut self) -> Vec<Parsed> {
        let mut parsed = self.collect(0);
        parsed.extend(run(std::mem::take(&mut self.batch)));
        self.weight = 0;
        parsed
    }

    /// Waits for the oldest batches until no more than `most` bytes are out.
    fn collect(&mut self, most: usize) -> Vec<Parsed> {
        let mut parsed = Vec::new();
        while self.out.iter().map(|(_, weight)| weight).sum::<usize>() > most {
            let Some((worker, _)) = self.out.pop_front() else { break };
            // A panic in a worker is a bug in kdiag, and goes on as one.
            let batch = self.workers[worker].parsed.recv().unwrap_or_else(|it| Err(Box::new(it)));
            parsed.extend(batch.unwrap_or_else(|panic| resume_unwind(panic)));
        }
        parsed
    }
}
