//! Plays against the board, with standard input and output as the line.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read as _, Write as _};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use embedded_io::{ErrorType, Read, ReadReady, Write};
use lockball_core::World;
use lockball_duel::Machine;

struct Desktop {
    received: Receiver<io::Result<u8>>,
    next: Option<io::Result<u8>>,
    start: Instant,
}

fn main() -> io::Result<()> {
    let (sender, received) = channel();
    thread::spawn(move || io::stdin().lock().bytes().try_for_each(|byte| sender.send(byte)));
    let mut desktop = Desktop { received, next: None, start: Instant::now() };
    let (ending, hash) = lockball_duel::play(&lockball_duel::game(), 1, &mut desktop)?;
    eprintln!("desktop: {ending}, hash {hash:016x}");
    Ok(())
}

impl Machine for Desktop {
    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn seed(&self) -> u64 {
        RandomState::new().hash_one(())
    }

    fn present(&mut self, _: &World) {
        thread::sleep(Duration::from_millis(16));
    }
}

impl ErrorType for Desktop {
    type Error = io::Error;
}

impl ReadReady for Desktop {
    fn read_ready(&mut self) -> io::Result<bool> {
        self.next = self.next.take().or_else(|| self.received.try_recv().ok());
        Ok(self.next.is_some())
    }
}

impl Read for Desktop {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        let Some(byte) = self.next.take().or_else(|| self.received.recv().ok()) else { return Ok(0) };
        *first = byte?;
        Ok(1)
    }
}

impl Write for Desktop {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
