//! The worlds that explain a desync. Hashes arrive a round trip late, so the world in question must have been kept.

use super::tick::Tick;
use crate::world::World;

/// Two machines' worlds at the first tick on which their hashes differed.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub(super) tick: Tick,
    pub(super) ours: Option<World>,
    pub(super) theirs: Option<World>,
}

impl Evidence {
    /// The tick.
    pub fn tick(&self) -> u32 {
        self.tick.0
    }

    /// This machine's world, unless its history was too short to hold it.
    pub fn ours(&self) -> Option<&World> {
        self.ours.as_ref()
    }

    /// The other machine's world, once [`Notice::Evidence`](super::Notice::Evidence) has been given.
    pub fn theirs(&self) -> Option<&World> {
        self.theirs.as_ref()
    }
}

/// The latest confirmed worlds, in the caller's storage.
pub(super) struct History<'a> {
    worlds: &'a mut [World],
    filled: usize,
    next: usize,
}

impl<'a> History<'a> {
    pub(super) fn new(worlds: &'a mut [World]) -> Self {
        Self { worlds, filled: 0, next: 0 }
    }

    pub(super) fn push(&mut self, world: &World) {
        if let Some(oldest) = self.worlds.get_mut(self.next) {
            oldest.clone_from(world);
            self.filled = self.filled.max(self.next + 1);
            self.next = (self.next + 1) % self.worlds.len();
        }
    }

    pub(super) fn get(&self, tick: Tick) -> Option<&World> {
        self.worlds[..self.filled].iter().find(|world| Tick::of(world) == tick)
    }
}
