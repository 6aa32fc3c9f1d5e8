//! Giving up a peer, and agreeing on the tick at which its inputs end.
//!
//! The survivors hold different numbers of the lost peer's inputs, and one may already have confirmed all that it
//! holds. So the end is the most that any survivor holds. Each stops listening to the lost peer, says so, and passes on
//! what others lack. Once all report the same lost peers and the same inputs, none can ever get more, even if further
//! peers are lost meanwhile: that is the end.

use super::{Peer, Remote};
use crate::net::Notice;
use crate::net::clock::micros;
use crate::net::timeline::{Mask, RING};

/// A spectator that is this many ticks behind would soon hold up the players, and is dropped instead.
const SPECTATOR_PATIENCE: i32 = RING - 16;

impl Peer<'_> {
    pub(super) fn give_up_the_absent(&mut self) {
        // A machine that has gone deaf must give everyone up at once, and so fall silent. Taking them one by one, it
        // would talk the others into giving up healthy peers.
        if self.live().any(|remote| self.is_silent(remote, 1)) {
            self.lost |= self.those(|remote| self.is_silent(remote, 2));
        }
        if let Some(&newest) = self.received.get(self.index) {
            let is_spectator = |remote: &Remote| remote.index >= self.settings.players;
            self.lost |= self.those(|remote| is_spectator(remote) && newest - remote.done_until() > SPECTATOR_PATIENCE);
        }
    }

    pub(super) fn settle_the_lost(&mut self) {
        let unsettled = self.lost & !self.settled;
        if unsettled == 0 || self.base.is_finished() || !self.live().all(|remote| self.sees_the_same_losses(remote)) {
            return;
        }
        self.settled = self.lost;
        self.base.timeline.give_to_bots(unsettled);
        self.synchronise();
        for index in (0..self.settings.peers()).filter(|index| unsettled >> index & 1 == 1) {
            let last = self.received.get(index).copied().unwrap_or(self.base.timeline.confirmed_tick());
            self.base.notify(Notice::Left { address: index as u32, slot: self.slot_of(index), last_tick: last.0 });
        }
    }

    fn sees_the_same_losses(&self, remote: &Remote) -> bool {
        let mut lost_players = (0..self.settings.players).filter(|slot| self.lost >> slot & 1 == 1);
        remote.lost == self.lost && lost_players.all(|slot| remote.received[slot] == self.received[slot])
    }

    /// Whether it has been silent for longer than its timeout divided by `share`.
    fn is_silent(&self, remote: &Remote, share: u64) -> bool {
        let timeout = if remote.greeted { self.settings.timeout } else { self.settings.start_timeout };
        remote.path.silence(self.base.now()) > micros(timeout) / share
    }

    fn those(&self, test: impl Fn(&Remote) -> bool) -> Mask {
        self.live().filter(|remote| test(remote)).fold(0, |mask, remote| mask | remote.bit())
    }
}
