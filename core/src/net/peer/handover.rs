//! The message with which the host hands the match to a peer that it has let in.

use super::remote::Progress;
use super::{Peer, Stage};
use crate::few::Few;
use crate::net::base::Written;
use crate::net::notice::Notice;
use crate::net::presence::Presence;
use crate::net::slots::SlotSet;
use crate::net::stats::DropReason;
use crate::net::tick::Tick;
use crate::net::types::{SessionTypes, StateOf};
use crate::net::wire::{Handover, Payload, SURROUNDINGS_BYTES, Snapshot, Surroundings};
use crate::simulation::BotMemory;

impl<G: SessionTypes> Peer<'_, G> {
    /// A state that cannot be sent costs the newcomer its entry, and the others nothing.
    pub(super) fn send_handover(&mut self, to: usize, buffer: &mut [u8]) -> Option<Written> {
        let (timeline, index, nonce) = (&self.base.timeline, self.remotes[to].index, self.remotes[to].nonce?);
        let surroundings = Surroundings {
            rematches: timeline.rematches,
            start: self.start,
            results: self.results,
            uncounted: self.uncounted,
            serial: self.remotes[to].serial,
            is_paused: timeline.is_paused,
            forfeit: timeline.forfeit,
            presences: self.presences.clone(),
            received: self.received_at_entry(),
            issued: self
                .players()
                .iter()
                .map(|peer| timeline.schedule.count_at(peer, timeline.last_confirmed()))
                .collect(),
            occupants: timeline
                .occupants
                .iter()
                .copied()
                .zip(timeline.bots.memories())
                .take(timeline.players())
                .collect(),
        };
        let surroundings = &postcard::to_extend(&surroundings, Few::<u8, SURROUNDINGS_BYTES>::new()).ok()?;
        let handover =
            Handover { nonce: self.base.nonce, surroundings, snapshot: Snapshot::at(timeline.last_confirmed()) };
        self.base.stats.snapshots += 1;
        self.base.transmit_snapshot((index as u32, nonce), nonce, &Payload::Handover(handover), buffer)
    }

    /// Whether this peer has asked the part of that one to let it in, and would still.
    pub(super) fn has_asked(&self, from: usize) -> bool {
        self.remotes[from].contact.is_some_and(|contact| self.is_outranked_by(contact))
    }

    pub(super) fn on_handover(&mut self, from: usize, handover: &Handover) -> Result<(), DropReason> {
        DropReason::OtherMatch.unless(self.remotes[from].nonce == Some(handover.nonce) && self.has_asked(from))?;
        let tick = handover.snapshot.tick;
        let surroundings = postcard::from_bytes(handover.surroundings).map_err(|_| DropReason::Malformed)?;
        DropReason::Malformed.unless(self.suits(&surroundings, tick))?;
        let common = self.last_common_tick(from, &surroundings).min(tick);
        let Ok(state) = self.base.restore(handover.snapshot) else {
            let reason = self.base.reject_snapshot(handover.snapshot, None);
            if self.base.ending().is_some() {
                // The others have let it in, and would wait for it unless it says goodbye as one of them.
                self.take_members(tick, common, surroundings);
            }
            return Err(reason);
        };
        self.take_state(tick, state, common, &surroundings);
        self.take_members(tick, common, surroundings);
        Ok(())
    }

    fn suits(
        &self,
        Surroundings { presences, received, issued, occupants, forfeit, .. }: &Surroundings,
        tick: Tick,
    ) -> bool {
        let lengths = (self.settings.peers(), self.settings.players, self.base.timeline.players());
        let is_near = |(&received, presence): (&Tick, &Presence)| {
            received - tick <= i32::from(u8::MAX) && (received >= tick || !presence.is_here())
        };
        (presences.len(), received.len(), occupants.len()) == lengths
            && issued.len() == received.len()
            && presences[self.index].is_here()
            && forfeit.is_none_or(|slot| usize::from(slot) < occupants.len())
            && received.iter().zip(presences).all(is_near)
    }

    /// Up to here, this peer's own match is known to be that of the part which it enters.
    fn last_common_tick(&self, host: usize, surroundings: &Surroundings) -> Tick {
        let is_same_match = surroundings.rematches == self.base.timeline.rematches;
        let members =
            self.remotes.iter().filter(|remote| is_same_match && surroundings.presences[remote.index].is_here());
        let contacts = members.filter_map(|remote| remote.contact);
        let of_that_part = contacts.filter(|contact| contact.apart.part.contains(self.remotes[host].index));
        of_that_part.filter_map(|contact| contact.common).fold(surroundings.start.0, Tick::max)
    }

    fn take_state(&mut self, tick: Tick, state: StateOf<G>, common: Tick, surroundings: &Surroundings) {
        let (base, own_slots) = (&mut self.base, self.terms.slots[self.index]);
        base.timeline.restart(None, tick, state);
        (base.timeline.is_paused, base.timeline.forfeit) = (surroundings.is_paused, surroundings.forfeit);
        surroundings.issued.iter().enumerate().for_each(|(peer, &count)| base.timeline.schedule.restart(peer, count));
        base.stats.snapshots += 1;
        if surroundings.rematches == base.timeline.rematches {
            base.begin_afresh();
            self.has_played.then(|| base.notify(Notice::Undone { after: common.0 }));
            base.notify(Notice::Resynced { tick: tick.0 });
        } else {
            base.announce_rematch(surroundings.rematches);
        }
        for (slot, (occupant, memory)) in surroundings.occupants.iter().enumerate() {
            if !own_slots.contains(slot) || base.timeline.name(slot).is_empty() {
                base.set_name(slot, occupant.name);
            }
            occupant.absence.inspect(|&absence| base.set_absence(slot, absence));
            base.timeline.bots.remember(slot, BotMemory::clone(memory));
        }
    }

    fn take_members(
        &mut self,
        tick: Tick,
        common: Tick,
        Surroundings { presences, received, start, results, uncounted, serial, .. }: Surroundings,
    ) {
        for remote in self.remotes.iter_mut() {
            if presences[remote.index].is_here() {
                remote.begin_stay(tick, serial, Progress::new(tick, &received, &presences), self.base.now());
            } else {
                remote.progress.compared = remote.progress.compared.min(common);
            }
        }
        (self.presences, self.received, self.start) = (presences, received, start);
        (self.results, self.uncounted) = (results, uncounted);
        (self.stage, self.admission, self.last_starved) = (Stage::Entering, None, tick);
        // Where the inputs of one who is away may go on after this tick, their end has still to be agreed.
        let has_ended = |&peer: &usize| self.received.get(peer).is_none_or(|&last| last < tick);
        (self.departed, self.told_gone) = (self.disconnected().iter().filter(has_ended).collect(), self.disconnected());
        self.base.reliable.forget(!0);
        self.base.timeline.give_to_bots(SlotSet::ALL);
        for peer in (self.players() - self.departed).iter() {
            self.base.timeline.take_from_bots(self.terms.slots[peer], self.received[peer]);
        }
    }
}
