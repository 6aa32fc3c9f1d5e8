//! Greetings: the handshake with which two peers begin each match or stay, and what they say across a split.

use super::remote::{CONTACT, Contact};
use super::{Peer, Stage};
use crate::net::clock::{MILLISECOND, Micros, micros};
use crate::net::name::Name;
use crate::net::notice::{Ending, Notice, Refusal};
use crate::net::presence::Exit;
use crate::net::slots::SlotSet;
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::types::SessionTypes;
use crate::net::wire::{Apart, Greeting};

/// A greeting from another session at a peer's address is an old one, unless the peer has been silent for this long.
const RESTART_SILENCE: Micros = 500 * MILLISECOND;

impl<G: SessionTypes> Peer<'_, G> {
    pub(super) fn greeting_for(&self, to: usize) -> Greeting {
        let remote = &self.remotes[to];
        let is_member = self.is_live(remote);
        Greeting {
            // Across a split, the echo shows that messages get through just now.
            echo: remote.nonce.filter(|_| is_member || self.base.now() - remote.greeted_at < CONTACT),
            serial: remote.serial,
            apart: (!is_member).then(|| self.apart(remote)),
            rematches: self.base.timeline.rematches,
            results: self.results,
            start: self.start.1,
            bot: self.bot,
            longest_delay: self.longest_delay(),
            index: self.index as u8,
            names: self.settings.names.into_iter().take(self.own_slots().len()).collect(),
            terms: self.terms.clone(),
        }
    }

    pub(super) fn on_greeting(&mut self, from: usize, nonce: Tag, greeting: &Greeting) -> Result<(), DropReason> {
        let (now, index, is_for_us) =
            (self.base.now(), self.remotes[from].index, greeting.echo == Some(self.base.nonce));
        if self.remotes[from].nonce != Some(nonce) {
            self.on_new_session(from, nonce, greeting)?;
        }
        (self.remotes[from].greeted_at, self.remotes[from].longest_delay) = (now, greeting.longest_delay);
        let (remote, is_member) = (&self.remotes[from], self.presences[index].is_here());
        match greeting.apart {
            // It has given us up, and so have those who are with it.
            Some(apart) if is_member && remote.has_met() && greeting.serial == remote.serial => {
                self.disconnect(apart.part | SlotSet::only(index), Exit::Lost);
                self.on_contact(from, apart, greeting)
            }
            _ if !is_for_us => Ok(()),
            // We started without it, and yet it has played with a session that had our index.
            Some(apart) if greeting.serial != 0 && !self.has_met_anyone() => {
                self.on_match_without_us(from, apart, greeting)
            }
            Some(apart) if !is_member => self.on_contact(from, apart, greeting),
            Some(apart) if !remote.has_met() => self.on_match_without_us(from, apart, greeting),
            None if is_member && greeting.serial == remote.serial => self.on_handshake(from, greeting),
            // It has let us in, so the handover is on its way.
            None if !is_member && greeting.serial != 0 => {
                self.remotes[from].contact.as_mut().map(|contact| contact.at = now).ok_or(DropReason::OtherMatch)
            }
            _ => Err(DropReason::OtherMatch),
        }
    }

    /// A member that has restarted need not be waited for until it times out.
    fn on_new_session(&mut self, from: usize, nonce: Tag, greeting: &Greeting) -> Result<(), DropReason> {
        let remote = &self.remotes[from];
        if self.is_live(remote) && remote.has_met() {
            let is_silent = remote.path.silence(self.base.now()) > RESTART_SILENCE;
            DropReason::OtherMatch.unless(is_silent && self.difference(from, greeting).is_none())?;
            self.disconnect(SlotSet::only(remote.index), Exit::Lost);
        }
        self.remotes[from].meet_session(nonce);
        Ok(())
    }

    fn on_contact(&mut self, from: usize, apart: Apart, greeting: &Greeting) -> Result<(), DropReason> {
        DropReason::OtherMatch.unless(self.difference(from, greeting).is_none())?;
        let (now, is_asked) = (self.base.now(), apart.asks.contains(self.index) && self.host() == Some(self.index));
        let (refusal, remote) = (self.refusal_of(self.remotes[from].index), &mut self.remotes[from]);
        // One that was kicked has no part that could draw us away.
        let apart = if refusal == Some(Refusal::Kicked) { Apart { part: SlotSet::EMPTY, ..apart } } else { apart };
        let is_same_link = (greeting.serial, greeting.rematches) == (remote.serial, self.base.timeline.rematches);
        let common = is_same_link.then(|| apart.compared.min(remote.progress.compared));
        remote.contact =
            Some(Contact { at: now, apart, results: greeting.results, common, has_our_bot: greeting.bot == self.bot });
        remote.refusal = refusal.filter(|_| is_asked).or(remote.refusal);
        if !apart.part.is_empty() {
            remote.path.heard(now);
        }
        Ok(())
    }

    /// Why the host would not let a peer in.
    pub(super) fn refusal_of(&self, peer: usize) -> Option<Refusal> {
        if self.presences[peer].is(Exit::Kicked) {
            return Some(Refusal::Kicked);
        }
        self.send_handover.is_none().then_some(Refusal::NoRejoining)
    }

    /// This peer has restarted or is late, and so is waiting for a start that was long ago.
    fn on_match_without_us(&mut self, from: usize, apart: Apart, greeting: &Greeting) -> Result<(), DropReason> {
        if let Some((refusal, _)) = self.difference(from, greeting) {
            // The session that this one was made for may yet take the place of an old one.
            DropReason::OtherMatch.unless(self.base.now() > micros(self.settings.timeout))?;
            self.base.end(Ending::Refused(refusal));
        } else if apart.part.is_empty() {
            self.disconnect(SlotSet::only(self.remotes[from].index), Exit::Lost);
        } else {
            self.step_outside();
        }
        self.on_contact(from, apart, greeting)
    }

    fn on_handshake(&mut self, from: usize, greeting: &Greeting) -> Result<(), DropReason> {
        let remote = &mut self.remotes[from];
        remote.path.heard(self.base.now());
        match greeting.rematches.wrapping_sub(self.base.timeline.rematches) {
            0 if !remote.progress.greeted => return self.check_terms(from, greeting),
            0 => {}
            // It has gone on to the rematch, so it has compared all our hashes, and will not say so again.
            1 if self.base.is_finished() => remote.progress.acknowledged = self.base.timeline.last_confirmed(),
            _ => return Err(DropReason::OtherMatch),
        }
        Ok(())
    }

    /// Why we cannot play together, as this peer and as that one would put it.
    fn difference(&self, from: usize, greeting: &Greeting) -> Option<(Refusal, Refusal)> {
        let (ours, theirs) = (self.terms.build, greeting.terms.build);
        if greeting.terms != self.terms || usize::from(greeting.index) != self.remotes[from].index {
            return Some(
                ours.refusal_of(theirs).zip(theirs.refusal_of(ours)).unwrap_or((Refusal::Setup, Refusal::Setup)),
            );
        }
        (self.terms.shares_bot && greeting.bot != self.bot).then_some((Refusal::Bot, Refusal::Bot))
    }

    fn check_terms(&mut self, from: usize, greeting: &Greeting) -> Result<(), DropReason> {
        let other_start = (greeting.start != self.start.1).then_some((Refusal::Setup, Refusal::Setup));
        if let Some((ours, theirs)) = self.difference(from, greeting).or(other_start) {
            // No newcomer can end a match.
            DropReason::Malformed.unless(self.stage == Stage::Starting)?;
            self.refuse(from, ours, theirs);
            return Ok(());
        }
        let remote = &mut self.remotes[from];
        let (address, slots) = (remote.index as u32, self.terms.slots[remote.index]);
        remote.progress.greeted = true;
        // Members that ranked their part differently could each wait for the other side of a split.
        self.results = self.results.max(greeting.results);
        if !core::mem::replace(&mut remote.is_linked, true) {
            slots.or_none().for_each(|slot| self.base.notify(Notice::Joined { address, slot }));
        }
        // One who comes back without a name keeps the old one.
        let named = slots.iter().zip(&greeting.names).filter(|(_, name)| **name != Name::default());
        named.for_each(|(slot, &name)| self.base.set_name(slot, name));
        Ok(())
    }

    pub(super) fn refuse(&mut self, from: usize, ours: Refusal, theirs: Refusal) {
        self.remotes[from].refusal = Some(theirs);
        self.base.end(Ending::Refused(ours));
    }

    /// Once a match has begun, a peer is turned away only by its host, or by one that it has asked to be let in.
    pub(super) fn on_refusal(&mut self, from: usize, tag: Tag, refusal: Refusal) -> Result<(), DropReason> {
        let remote = &self.remotes[from];
        DropReason::OtherMatch.unless(tag == self.base.nonce || tag == Tag::ANYONE && !remote.has_met())?;
        let is_at_start = self.stage == Stage::Starting && self.is_live(remote) && !remote.progress.greeted;
        let is_kick = (Some(remote.index), refusal) == (self.host(), Refusal::Kicked);
        DropReason::Malformed.unless(is_at_start || is_kick || self.has_asked(from))?;
        self.base.end(Ending::Refused(refusal));
        Ok(())
    }
}
