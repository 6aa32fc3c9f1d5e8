//! The messages on their way to one machine, packed one after another into borrowed bytes.

use crate::net::clock::Micros;

/// The arrival time, the sender and the length.
const HEADER: usize = 8 + 1 + 4;

pub(super) struct Inbox<'a> {
    storage: &'a mut [u8],
    used: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    start: usize,
    end: usize,
    arrival: Micros,
    from: u8,
}

impl<'a> Inbox<'a> {
    pub(super) fn new(storage: &'a mut [u8]) -> Self {
        Self { storage, used: 0 }
    }

    /// Like a socket, a full inbox drops what comes. It then gives the bytes of storage that it would have needed.
    pub(super) fn push(&mut self, arrival: Micros, from: u8, bytes: &[u8]) -> Result<(), usize> {
        let end = self.used + HEADER + bytes.len();
        let entry = self.storage.get_mut(self.used..end).ok_or(end)?;
        entry[..8].copy_from_slice(&arrival.to_le_bytes());
        entry[8] = from;
        entry[9..HEADER].copy_from_slice(&(bytes.len() as u32).to_le_bytes());
        entry[HEADER..].copy_from_slice(bytes);
        self.used = end;
        Ok(())
    }

    /// Takes out the earliest message that has arrived by `now`, with its sender. It is cut short to fit `buffer`.
    pub(super) fn pop<'b>(&mut self, now: Micros, buffer: &'b mut [u8]) -> Option<(u8, &'b [u8])> {
        let entries = core::iter::successors(self.entry_at(0), |entry| self.entry_at(entry.end));
        let entry = entries.filter(|entry| entry.arrival <= now).min_by_key(|entry| entry.arrival)?;
        let length = buffer.len().min(entry.end - entry.start - HEADER);
        let bytes = &mut buffer[..length];
        bytes.copy_from_slice(&self.storage[entry.start + HEADER..][..length]);
        self.storage.copy_within(entry.end..self.used, entry.start);
        self.used -= entry.end - entry.start;
        Some((entry.from, bytes))
    }

    fn entry_at(&self, start: usize) -> Option<Entry> {
        let &[ref arrival @ .., from, a, b, c, d] = self.storage[start..self.used].first_chunk::<HEADER>()?;
        let end = start + HEADER + u32::from_le_bytes([a, b, c, d]) as usize;
        Some(Entry { start, end, arrival: Micros::from_le_bytes(*arrival), from })
    }
}
