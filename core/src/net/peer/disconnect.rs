//! Disconnecting a peer, and agreeing on the tick at which its inputs end.
//!
//! The remaining peers hold different numbers of its inputs, and one may already have confirmed all that it holds. So
//! the end is the most that any of them holds. Each stops listening to the disconnected peer, reports that, and relays
//! the inputs that others lack. Once all report the same disconnected peers and the same inputs, none can ever get
//! more, even if further peers disconnect meanwhile: that is the end.

use super::Peer;
use super::remote::Remote;
use crate::net::clock::micros;
use crate::net::notice::Notice;
use crate::net::slots::SlotSet;
use crate::net::types::SessionTypes;

impl<G: SessionTypes> Peer<'_, G> {
    pub(super) fn disconnect_silent_peers(&mut self) {
        // A machine that can send but not receive sees everyone time out at nearly the same moment. If it dropped them
        // one by one, it would report each to the rest, who would drop a healthy peer. So once one peer has timed
        // out, all who are halfway there go with it.
        if self.live().any(|remote| self.is_silent(remote, 1)) {
            self.disconnected |= self.peers_where(|remote| self.is_silent(remote, 2));
        }
        // A spectator that would soon hold up the players is dropped instead.
        if let Some(&newest) = self.received.get(self.index) {
            let is_spectator = |remote: &Remote| remote.index >= self.settings.players;
            self.disconnected |= self.peers_where(|remote| {
                is_spectator(remote) && newest - remote.verified_until() > self.base.timeline.greatest_lag()
            });
        }
    }

    pub(super) fn agree_on_disconnects(&mut self) {
        let undecided = self.disconnected - self.departed;
        if undecided.is_empty() {
            return;
        }
        self.base.reliable.forget(undecided.iter().map(|index| 1 << index).sum());
        if self.base.is_between_matches() {
            self.tell_departures();
        } else if !self.base.is_finished() && self.live().all(|remote| self.reports_the_same_disconnects(remote)) {
            self.departed = self.disconnected;
            self.base
                .timeline
                .give_to_bots(undecided.iter().flat_map(|index| self.terms.slots[index].iter()).collect());
            self.synchronise();
            self.tell_departures();
        }
    }

    fn tell_departures(&mut self) {
        let (confirmed, is_finished) = (self.base.timeline.last_confirmed(), self.base.is_finished());
        for index in (self.disconnected - core::mem::replace(&mut self.told_gone, self.disconnected)).iter() {
            let last_tick = self.received.get(index).filter(|_| !is_finished).unwrap_or(&confirmed).0;
            for slot in self.terms.slots[index].or_none() {
                self.base.notify(Notice::Left { address: index as u32, slot, last_tick });
            }
        }
    }

    fn reports_the_same_disconnects(&self, remote: &Remote) -> bool {
        let mut disconnected_players = self.disconnected.iter().filter(|&peer| peer < self.settings.players);
        remote.progress.disconnected == self.disconnected
            && disconnected_players.all(|peer| remote.progress.received[peer] == self.received[peer])
    }

    /// Whether it has been silent for longer than its timeout divided by `share`.
    fn is_silent(&self, remote: &Remote, share: u64) -> bool {
        let timeout = if remote.is_linked { self.settings.timeout } else { self.settings.start_timeout };
        remote.path.silence(self.base.now()) > micros(timeout) / share
    }

    fn peers_where(&self, test: impl Fn(&Remote) -> bool) -> SlotSet {
        self.live().filter(|remote| test(remote)).map(|remote| remote.index).collect()
    }
}
