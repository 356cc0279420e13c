//! Gathers frames into batches, for other threads to parse.

use std::iter::from_fn;
use std::thread;

use super::frame::Frame;
use super::parse::{Parsed, parse};
use crate::model::Text;
use crate::parallel::Crew;

/// Small enough to stay in a processor's cache, large enough to make the handover cheap.
const BATCH_BYTES: usize = 192 << 10;
/// A heavier batch holds a huge object. Those are parsed one at a time, to bound the memory in use.
const LARGE_BYTES: usize = 2 * BATCH_BYTES;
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

pub struct Pool {
    /// The reading thread is one of them.
    pub threads: usize,
    /// Started when the first batch is full, so that small inputs need no thread.
    crew: Option<Crew<'static, Vec<Parsed>>>,
    batch: Vec<Job>,
    weight: usize,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        Self { threads, crew: None, batch: Vec::new(), weight: 0 }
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
        let crew = self.crew.get_or_insert_with(|| {
            Crew::start(self.threads, |worker| drop(thread::Builder::new().spawn(worker)))
        });
        let batch = std::mem::take(&mut self.batch);
        self.weight = 0;
        crew.push(|| run(batch));
        crew.is_full().then(|| crew.pop()).flatten().unwrap_or_default()
    }

    /// Finishes every job.
    pub fn drain(&mut self) -> Vec<Parsed> {
        let mut parsed: Vec<_> = from_fn(|| self.crew.as_mut()?.pop()).flatten().collect();
        parsed.extend(run(std::mem::take(&mut self.batch)));
        self.weight = 0;
        parsed
    }
}
