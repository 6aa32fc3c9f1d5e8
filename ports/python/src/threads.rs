//! The threads that many worlds are stepped on.

use std::num::NonZeroUsize;
use std::{mem, process, thread};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::values::invalid_field;

/// The most worlds that a thread takes at once. They differ in cost, so small shares keep every thread busy to the end.
pub(crate) const SHARE: usize = 8;

pub(crate) struct Threads {
    /// `None` is one for each core, of whichever machine a pickle is opened on.
    pub(crate) asked_for: Option<i64>,
    pool: ThreadPool,
    /// The process that the pool's threads are in.
    process: u32,
}

fn pool(threads: usize) -> PyResult<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| invalid_field("threads", cause))
}

impl Threads {
    pub(crate) fn new(asked_for: Option<i64>, worlds: usize) -> PyResult<Self> {
        if asked_for.is_some_and(|threads| threads < 1) {
            return Err(invalid_field("threads", "must be at least 1"));
        }
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get) as i64;
        let threads = asked_for.unwrap_or_else(cores).min(worlds as i64) as usize;
        Ok(Self { asked_for, pool: pool(threads)?, process: process::id() })
    }

    /// Runs `work` with the GIL released. Its parallel iterators use these threads.
    pub(crate) fn run<T: Send>(&mut self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        if self.process != process::id() {
            // After a fork the old threads are gone, with any locks that they held.
            let fresh = pool(self.pool.current_num_threads())?;
            mem::forget(mem::replace(&mut self.pool, fresh));
            self.process = process::id();
        }
        Ok(py.detach(|| self.pool.install(work)))
    }
}
