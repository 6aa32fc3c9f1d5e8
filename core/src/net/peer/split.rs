//! Splits: knowing that this peer is out, and finding the part to go back to.
//!
//! Peers that have given each other up form *parts*, each of which plays on. They keep greeting across the split. A
//! peer that hears a part of higher rank stops, and asks its host to be let in. It keeps its own match until it is,
//! and takes that up again if the other part falls silent.

use core::cmp::Reverse;

use super::remote::{Contact, Remote};
use super::{Peer, Stage};
use crate::net::capacity::RING;
use crate::net::clock::micros;
use crate::net::notice::{Ending, Notice, Refusal};
use crate::net::presence::Exit;
use crate::net::slots::SlotSet;
use crate::net::types::SessionTypes;
use crate::net::wire::Apart;

impl<G: SessionTypes> Peer<'_, G> {
    /// More players rank higher, then more peers, then the lowest index. Without a player there is no match, and no rank.
    fn rank(&self, part: SlotSet) -> Option<(usize, usize, Reverse<usize>)> {
        let players = part & self.players();
        Some((players.len(), part.len(), Reverse(players.iter().next()?)))
    }

    /// A result that has been reported stands, so a part with a later one comes before any rank.
    pub(super) fn is_outranked_by(&self, Contact { apart: Apart { part, .. }, results, .. }: Contact) -> bool {
        self.rank(part).is_some() && (results, self.rank(part)) > (self.results, self.rank(self.part()))
    }

    /// This peer and those that it plays with.
    pub(super) fn part(&self) -> SlotSet {
        let own = if self.stage == Stage::Outside { SlotSet::EMPTY } else { SlotSet::only(self.index) };
        own | self.peers_where(|remote| remote.is_linked)
    }

    /// The part that this peer asks to be let into, or nobody.
    pub(super) fn higher_part(&self) -> SlotSet {
        let heard = self.remotes.iter().filter_map(|remote| remote.fresh_contact(self.base.now()));
        let higher = heard.filter(|&contact| self.is_outranked_by(contact));
        let highest = higher.max_by_key(|contact| (contact.results, self.rank(contact.apart.part)));
        highest.map_or(SlotSet::EMPTY, |contact| contact.apart.part)
    }

    /// What a peer outside this part is told.
    pub(super) fn apart(&self, to: &Remote) -> Apart {
        let is_heard = |remote: &&Remote| remote.fresh_contact(self.base.now()).is_some();
        let heard: SlotSet = self.remotes.iter().filter(is_heard).map(|remote| remote.index).collect();
        Apart {
            part: self.part(),
            asks: self.higher_part(),
            hears: heard | self.part(),
            compared: to.progress.compared,
        }
    }

    pub(super) fn has_met_anyone(&self) -> bool {
        self.remotes.iter().any(Remote::has_met)
    }

    /// Gives everyone up, for a peer that has no match of its own to play.
    pub(super) fn step_outside(&mut self) {
        self.disconnect(SlotSet::ALL, Exit::Lost);
        (self.stage, self.departed) = (Stage::Outside, self.disconnected());
        self.base.reliable.forget(!0);
    }

    /// Whether this peer must wait to be let in. It ends the session if that is in vain.
    pub(super) fn waits_for_entry(&mut self) -> bool {
        let is_asking = !self.higher_part().is_empty();
        if self.stage != Stage::Outside && !self.base.is_finished() && self.other_players().next().is_none() {
            self.review_solitude();
        }
        if is_asking && self.take_handover.is_none() {
            self.base.end(Ending::Refused(Refusal::NoRejoining));
        }
        let is_silent = |remote: &Remote| remote.path.silence(self.base.now()) > micros(self.settings.start_timeout);
        if self.stage == Stage::Outside && self.remotes.iter().all(is_silent) {
            self.base.end(Ending::TimedOut);
        } else if self.stage == Stage::Outside && !is_asking && !self.has_played && !self.has_met_anyone() {
            // The match that it found has gone, and the others may be starting one as it was.
            (self.stage, self.departed) = (Stage::Starting, SlotSet::EMPTY);
            self.presences = self.settings.presences(self.index);
        }
        is_asking || self.stage == Stage::Outside || self.base.ending().is_some()
    }

    /// With no other player, bots must not make up a match for a spectator, or for a peer that has never met anyone.
    fn review_solitude(&mut self) {
        let has_lost_players = !(self.players() & self.peers_that(Exit::Lost)).is_empty();
        match (self.own_slots().is_empty(), has_lost_players) {
            (true, false) => {
                self.tell_departures();
                self.base.end(Ending::Stopped);
            }
            (true, true) => self.step_outside(),
            (false, true) if !self.has_met_anyone() => self.step_outside(),
            (false, _) => {}
        }
    }

    /// Tells the game whether this peer is out, and who the host is.
    pub(super) fn tell_standing(&mut self) {
        if self.has_played || self.stage != Stage::Starting {
            self.base.set_out(self.may_be_outranked());
        }
        let is_settled = self.told_gone == self.disconnected();
        if let Some(host) =
            self.host().filter(|&host| is_settled && core::mem::replace(&mut self.told_host, host) != host)
        {
            // Newcomers now get their state from that one.
            let outside = self.disconnected();
            self.base.transfers.cancel(|to| outside.contains(to as usize) && host != self.index);
            self.base.notify(Notice::Host { address: host as u32 });
        }
    }

    /// Whether it has lost all the others, or peers that would outrank this part if they were together.
    fn may_be_outranked(&self) -> bool {
        let (confirmed, is_finished) = (self.base.timeline.last_confirmed(), self.base.is_finished());
        let (mut ours, mut lost) = (self.part(), SlotSet::EMPTY);
        for remote in self.remotes.iter() {
            let (presence, peer) = (self.presences[remote.index], SlotSet::only(remote.index));
            if is_finished && remote.progress.compared == confirmed && remote.is_linked {
                // It has our result, wherever it has gone since.
                ours |= peer;
            } else if presence.is(Exit::Lost) && (is_finished || self.departed.contains(remote.index)) {
                lost |= peer;
            } else if presence.is_here() && remote.has_met() && !remote.is_linked {
                // It has been let in, and has yet to show that it knows.
                lost |= peer;
            }
        }
        // A player who was kicked as the others were lost may not know, and be with them.
        let ends_with_them = |&kicked: &usize| {
            (lost & self.players())
                .iter()
                .any(|peer| (self.received[peer] - self.received[kicked]).unsigned_abs() < RING as u32)
        };
        let rivals =
            lost | ((self.peers_that(Exit::Kicked) & self.players()) - ours).iter().filter(ends_with_them).collect();
        self.rank(lost).is_some() && (ours.len() == 1 || self.rank(rivals) > self.rank(ours - self.uncounted))
    }
}
