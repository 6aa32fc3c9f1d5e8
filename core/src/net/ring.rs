//! The inputs and hashes of the ticks around the confirmed one.

use super::capacity::RING;
use super::room::Room;
use super::slots::SlotSet;
use super::storage::{Many, Storage};
use super::tick::Tick;
use crate::simulation::DEFAULT_PLAYERS;

/// A tick's record overwrites that of the tick a whole ring before it.
pub(super) struct Ring<M: Storage, Input: 'static> {
    records: Many<M, TickRecord, { RING as usize }>,
    /// `stride` for each record. For a slot that is not known, the prediction that was last simulated.
    inputs: Many<M, Input, { RING as usize * DEFAULT_PLAYERS }>,
    stride: usize,
}

/// What is known of one tick, beside its inputs.
#[derive(Clone, Copy, Default)]
pub(super) struct TickRecord {
    /// How often the ring had been gone round. With its place that gives the tick, in half the bytes.
    lap: u16,
    pub(super) known: SlotSet,
    /// When it was last simulated.
    pub(super) had_events: bool,
    /// This machine's hash once the tick is confirmed. Before that, on a client, the server's. It is 0 for a tick
    /// that is not compared. As bytes it needs no alignment, which saves a third of the ring.
    hash: Option<[u8; 8]>,
}

impl TickRecord {
    pub(super) fn hash(&self) -> Option<u64> {
        self.hash.map(u64::from_le_bytes)
    }

    /// Gives the one that it replaces.
    pub(super) fn set_hash(&mut self, hash: u64) -> Option<u64> {
        self.hash.replace(hash.to_le_bytes()).map(u64::from_le_bytes)
    }
}

impl<M: Storage, Input: Copy + Default> Ring<M, Input> {
    pub(super) fn new(storage: &M, records: Room<TickRecord>, inputs: Room<Input>) -> Self {
        Self {
            stride: inputs.count / records.count,
            records: storage.many(records, |_| TickRecord::default()),
            inputs: storage.many(inputs, |_| Input::default()),
        }
    }

    /// In ticks.
    pub(super) fn length(&self) -> i32 {
        self.records.len() as i32
    }

    pub(super) fn get(&self, tick: Tick) -> Option<(&TickRecord, &[Input])> {
        let index = tick.index(self.records.len());
        let record = Some(&self.records[index]).filter(|record| record.lap == self.lap(tick))?;
        Some((record, &self.inputs[index * self.stride..][..self.stride]))
    }

    /// Cleared first, if its place still holds an older tick.
    pub(super) fn entry(&mut self, tick: Tick) -> (&mut TickRecord, &mut [Input]) {
        let (index, lap) = (tick.index(self.records.len()), self.lap(tick));
        let (record, inputs) = (&mut self.records[index], &mut self.inputs[index * self.stride..][..self.stride]);
        if record.lap != lap {
            *record = TickRecord { lap, ..TickRecord::default() };
            inputs.fill(Input::default());
        }
        (record, inputs)
    }

    fn lap(&self, tick: Tick) -> u16 {
        (tick.0 >> self.records.len().trailing_zeros()) as u16
    }

    pub(super) fn clear(&mut self) {
        self.records.fill(TickRecord::default());
        self.inputs.fill(Input::default());
    }
}
