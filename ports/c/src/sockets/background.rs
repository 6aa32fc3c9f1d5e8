//! What would block a frame runs on a thread of its own.

use std::boxed::Box;
use std::io;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::memory::deref_mut;
use crate::status::Outcome;

pub(super) fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<JoinHandle<T>> {
    thread::Builder::new().name("lockball".into()).spawn(work)
}

/// Frees an object by handing it to `finish` on another thread, and waits up to `wait_ms` for that.
pub(super) unsafe fn close<T: Send + 'static>(handle: *mut T, wait_ms: u32, finish: fn(T)) -> Outcome {
    let object = unsafe { Box::from_raw(deref_mut(handle)?) };
    // If there is no thread to be had, the object has been dropped on this one.
    let Ok(closing) = spawn(move || finish(*object)) else { return Ok(()) };
    let started = Instant::now();
    while started.elapsed() < Duration::from_millis(wait_ms.into()) {
        if closing.is_finished() {
            closing.join().ok();
            break;
        }
        thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}
