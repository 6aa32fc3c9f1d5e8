//! Disconnecting a peer, and agreeing on the tick at which its inputs end.
//!
//! The remaining peers hold different numbers of its inputs, and one may already have confirmed all that it holds. So
//! the end is the most that any of them holds. Each stops listening to the disconnected peer, reports that, and relays
//! the inputs that others lack. Once all report the same disconnected peers and the same inputs, none can ever get
//! more, even if further peers disconnect meanwhile: that is the end.
//!
//! A peer that is being let in may be left out of such an agreement by those who have yet to confirm its tick. So it
//! takes no inputs until every member has told it whom they have disconnected.

use core::cmp::Ordering;

use super::Peer;
use super::remote::Remote;
use crate::net::clock::micros;
use crate::net::notice::Notice;
use crate::net::presence::Exit;
use crate::net::slots::SlotSet;
use crate::net::types::SessionTypes;

impl<G: SessionTypes> Peer<'_, G> {
    /// The peers that are not members.
    pub(super) fn disconnected(&self) -> SlotSet {
        (0..self.presences.len()).filter(|&peer| !self.presences[peer].is_here()).collect()
    }

    pub(super) fn peers_that(&self, exit: Exit) -> SlotSet {
        (0..self.presences.len()).filter(|&peer| self.presences[peer].is(exit)).collect()
    }

    pub(super) fn disconnect(&mut self, peers: SlotSet, exit: Exit) {
        for peer in ((peers & SlotSet::first(self.presences.len())) - SlotSet::only(self.index)).iter() {
            self.presences[peer] = self.presences[peer].after(exit);
        }
    }

    pub(super) fn disconnect_silent_peers(&mut self) {
        // A machine that can send but not receive sees everyone time out at nearly the same moment. If it dropped them
        // one by one, it would report each to the rest, who would drop a healthy peer. So once one peer has timed
        // out, all who are halfway there go with it.
        if self.live().any(|remote| self.is_silent(remote, 1)) {
            self.disconnect(self.peers_where(|remote| self.is_silent(remote, 2)), Exit::Lost);
        }
        // A spectator that would soon hold up the players is dropped instead.
        if let Some(&newest) = self.received.get(self.index).filter(|_| self.settings.spectators > 0) {
            let (newest, lag) = (newest.min(self.last_input_due()), self.base.timeline.greatest_lag());
            let laggards = self.peers_where(|remote| newest - remote.verified_until() > lag);
            self.disconnect(laggards - self.players(), Exit::Lost);
        }
    }

    pub(super) fn agree_on_disconnects(&mut self) {
        let undecided = self.disconnected() - self.departed;
        if undecided.is_empty() {
            return;
        }
        self.base.reliable.forget(undecided.iter().map(|index| 1 << index).sum());
        self.base.transfers.cancel(|to| undecided.contains(to as usize));
        if self.base.is_between_matches() {
            self.tell_departures();
        } else if !self.base.is_finished() && self.live().all(|remote| self.reports_the_same_disconnects(remote)) {
            self.departed |= undecided;
            for peer in (undecided & self.players()).iter() {
                self.base.timeline.forget_after(self.received[peer], peer, self.terms.slots[peer]);
                self.base.timeline.give_to_bots(self.terms.slots[peer]);
                self.base.begin_absence(self.terms.slots[peer], self.received[peer]);
            }
            self.synchronise();
            self.tell_departures();
        }
    }

    pub(super) fn tell_departures(&mut self) {
        let (confirmed, is_finished) = (self.base.timeline.last_confirmed(), self.base.is_finished());
        let gone = self.disconnected();
        for index in (gone - core::mem::replace(&mut self.told_gone, gone)).iter() {
            let last_tick = self.received.get(index).filter(|_| !is_finished).unwrap_or(&confirmed).0;
            for slot in self.terms.slots[index].or_none() {
                self.base.notify(Notice::Left { address: index as u32, slot, last_tick });
            }
        }
    }

    pub(super) fn reports_the_same_disconnects(&self, Remote { progress, .. }: &Remote) -> bool {
        let mut pairs = progress.presences.iter().zip(&self.presences).enumerate();
        pairs.all(|(peer, (&theirs, &ours))| match theirs.compare_stays(ours) {
            Ordering::Less => false,
            // It has let that peer in again, so the end of the last stay was agreed, with us.
            Ordering::Greater => true,
            Ordering::Equal if ours.is_here() => theirs.is_here(),
            Ordering::Equal => !theirs.is_here() && progress.received.get(peer) == self.received.get(peer),
        })
    }

    /// Whether it has been silent for longer than its timeout divided by `share`.
    fn is_silent(&self, remote: &Remote, share: u64) -> bool {
        let timeout = if remote.has_met() { self.settings.timeout } else { self.settings.start_timeout };
        remote.path.silence(self.base.now()) > micros(timeout) / share
    }

    pub(super) fn peers_where(&self, test: impl Fn(&Remote) -> bool) -> SlotSet {
        self.live().filter(|remote| test(remote)).map(|remote| remote.index).collect()
    }
}
