//! The handshake with which two peers begin each match.

use super::{HOST, Peer};
use crate::net::clock::Timer;
use crate::net::notice::{Ending, Notice, Refusal};
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::types::SessionTypes;
use crate::net::wire::{Greeting, Terms};

impl<G: SessionTypes> Peer<'_, G> {
    pub(super) fn greeting_for(&self, to: usize) -> Greeting {
        Greeting {
            echo: self.remotes[to].nonce(),
            rematches: self.base.timeline.rematches,
            index: self.index as u8,
            names: self.settings.names.into_iter().take(self.own_slots().len()).collect(),
            terms: self.terms,
        }
    }

    pub(super) fn on_greeting(&mut self, from: usize, nonce: Tag, greeting: &Greeting) -> Result<(), DropReason> {
        let (remote, is_for_us) = (&mut self.remotes[from], greeting.echo == Some(self.base.nonce));
        if remote.nonce() != Some(nonce) {
            DropReason::OtherMatch.unless(!remote.is_linked)?;
            remote.tags = Some((nonce, nonce.link(self.base.nonce, 0)));
            remote.progress.outbox.greeting = Timer::default();
        }
        if !is_for_us {
            return Ok(());
        }
        remote.path.heard(self.base.now());
        match greeting.rematches.wrapping_sub(self.base.timeline.rematches) {
            0 if !remote.progress.greeted => self.check_terms(from, greeting),
            0 => {}
            // It has gone on to the rematch, so it has compared all our hashes, and will not say so again.
            1 if self.base.is_finished() => remote.progress.acknowledged = self.base.timeline.last_confirmed(),
            _ => return Err(DropReason::OtherMatch),
        }
        Ok(())
    }

    fn check_terms(&mut self, from: usize, greeting: &Greeting) {
        let (index, ours, theirs) = (self.remotes[from].index, self.terms, greeting.terms);
        if theirs != ours || usize::from(greeting.index) != index {
            let only_the_bot = theirs.bot != ours.bot && theirs == Terms { bot: theirs.bot, ..ours };
            let otherwise = if only_the_bot { Refusal::Bot } else { Refusal::Setup };
            let reason = |own: Terms, other: Terms| own.build.refusal_of(other.build).unwrap_or(otherwise);
            return self.refuse(from, reason(ours, theirs), reason(theirs, ours));
        }
        let remote = &mut self.remotes[from];
        remote.progress.greeted = true;
        if !core::mem::replace(&mut remote.is_linked, true) {
            ours.slots[index]
                .or_none()
                .for_each(|slot| self.base.notify(Notice::Joined { address: index as u32, slot }));
        }
        ours.slots[index].iter().zip(&greeting.names).for_each(|(slot, &name)| self.base.set_name(slot, name));
    }

    pub(super) fn refuse(&mut self, from: usize, ours: Refusal, theirs: Refusal) {
        self.remotes[from].refusal = Some(theirs);
        self.base.end(Ending::Refused(ours));
    }

    /// Once a match has begun, only the host can turn a peer away.
    pub(super) fn on_refusal(&mut self, from: usize, tag: Tag, refusal: Refusal) -> Result<(), DropReason> {
        let remote = &self.remotes[from];
        DropReason::OtherMatch.unless(tag == self.base.nonce || tag == Tag::ANYONE && !remote.is_linked)?;
        DropReason::Malformed.unless(!remote.progress.greeted || (remote.index, refusal) == (HOST, Refusal::Kicked))?;
        self.base.end(Ending::Refused(refusal));
        Ok(())
    }
}
