//! Letting peers into a match that has begun.
//!
//! The host gives an admission a tick, and it travels with that tick's input, as a command does. So every peer has it
//! before it confirms the tick, even if the host is lost. From then on the newcomers are members, and get the state of
//! that tick. The bot keeps their slots a little longer, so that nobody waits while they catch up.

use super::remote::{Contact, Progress, Remote};
use super::{Peer, Stage};
use crate::net::clock::{MILLISECOND, Micros};
use crate::net::presence::Exit;
use crate::net::receipt::Number;
use crate::net::slots::SlotSet;
use crate::net::tick::Tick;
use crate::net::types::SessionTypes;
use crate::net::wire::{Admission, Received};
use crate::simulation::Simulation;

/// An admission takes a few round trips, so the first peer that is ready waits this long for others that are loading.
const GATHERING: Micros = 1500 * MILLISECOND;

impl<G: SessionTypes> Peer<'_, G> {
    /// The peers that this one, as the host, can let in now. Each must hear all the others, or it would hold them up.
    /// A long snapshot goes ahead as soon as it is asked for, so that nobody waits for it.
    pub(super) fn applicants(&mut self) -> SlotSet {
        if self.departed.is_empty() || (self.stage, self.host()) != (Stage::Playing, Some(self.index)) {
            return SlotSet::EMPTY;
        }
        let (now, members, tick) = (self.base.now(), self.part(), self.base.timeline.last_confirmed());
        let (mut chosen, mut is_another_loading) = (SlotSet::EMPTY, false);
        for remote in self.remotes.iter() {
            if let Some((Contact { apart, .. }, nonce)) = remote.fresh_contact(now).zip(remote.nonce)
                && apart.asks.contains(self.index)
                && self.refusal_of(remote.index).is_none()
            {
                let is_ready = self.base.prepare_snapshot((remote.index as u32, nonce), tick);
                is_another_loading |= !is_ready;
                if is_ready && ((members | chosen) - apart.hears).is_empty() {
                    chosen |= SlotSet::only(remote.index);
                }
            }
        }
        self.ready_since = (!chosen.is_empty()).then(|| self.ready_since.unwrap_or(now));
        let is_gathering = is_another_loading && self.ready_since.is_some_and(|since| now - since < GATHERING);
        if self.can_admit() && !is_gathering { chosen } else { SlotSet::EMPTY }
    }

    /// Admissions go one at a time, and only while everyone agrees on the state and on who is away.
    fn can_admit(&self) -> bool {
        self.departed == self.disconnected()
            && self.admission.is_none_or(|(_, last)| last.tick <= self.verified_until())
            && self.live().all(|remote| remote.progress.desync.is_none() && self.reports_the_same_disconnects(remote))
    }

    /// Adds an admission to the input that was just taken for `tick`, if one is due.
    pub(super) fn propose_admission(&mut self, tick: Tick) {
        let peers = self.applicants();
        // So nobody can confirm the tick before it knows where the old inputs end.
        if peers.is_empty() || (self.departed & self.players()).iter().any(|peer| self.received[peer] >= tick) {
            return;
        }
        let mut newcomers = self.remotes.iter().filter(|remote| peers.contains(remote.index));
        let shares_bot = newcomers.all(|remote| remote.contact.is_some_and(|contact| contact.has_our_bot));
        let everyone = self.remotes.iter().filter(|remote| self.is_live(remote) || peers.contains(remote.index));
        let delay = everyone.map(|remote| remote.longest_delay).fold(self.longest_delay(), u8::min);
        self.admission = Some((self.index, Admission { tick, peers, delay: if shares_bot { delay } else { 0 } }));
    }

    /// A second, unless the newcomer's first input would then be beyond the ring.
    pub(super) fn longest_delay(&self) -> u8 {
        self.base.timeline.game().tick_rate().min(self.base.timeline.ring_length() as u32 / 2) as u8
    }

    pub(super) fn has_pending_admission(&self) -> bool {
        self.admission.is_some_and(|(_, admission)| admission.tick > self.base.timeline.last_confirmed())
    }

    /// Confirms a tick, and lets in those whose tick it is.
    pub(super) fn confirm(&mut self) {
        self.base.confirm();
        let confirmed = self.base.timeline.last_confirmed();
        if let Some((_, admission)) = self.admission.filter(|(_, admission)| admission.tick == confirmed) {
            self.admit(admission);
        }
    }

    #[inline(never)]
    fn admit(&mut self, Admission { tick, peers, delay }: Admission) {
        let (peers, until) = (peers & self.disconnected(), tick + delay.into());
        let is_host = self.host() == Some(self.index);
        if self.live().next().is_none() {
            // No peer has compared the ticks before it.
            self.base.stats.agreed_tick = tick.0;
        }
        (self.departed, self.told_gone) = (self.departed - peers, self.told_gone - peers);
        let (kicked, lost) = (self.peers_that(Exit::Kicked), self.peers_that(Exit::Lost));
        let is_split = !((lost - peers) & self.players()).is_empty();
        self.uncounted = if is_split { self.uncounted | (peers - lost) } else { SlotSet::EMPTY };
        peers.iter().for_each(|peer| self.presences[peer] = self.presences[peer].next_stay());
        self.disconnect(peers & kicked, Exit::Kicked);
        for peer in (peers & self.players()).iter() {
            self.received[peer] = until;
            self.base.timeline.schedule.restart(peer, Number::default());
            for Remote { progress, .. } in self.remotes.iter_mut() {
                progress.received[peer] = progress.received[peer].max(until);
            }
            self.base.timeline.take_from_bots(self.terms.slots[peer], until);
            self.base.end_absence(self.terms.slots[peer], until);
        }
        // Both sides of a split may hold one admission. A newcomer must link only with those whose state it has.
        let serial = ((self.base.timeline.confirmed_hash() ^ u64::from(tick.0)) as u16).max(1);
        let received = self.received_at_entry();
        for remote in self.remotes.iter_mut().filter(|remote| peers.contains(remote.index)) {
            remote.begin_stay(tick, serial, Progress::new(tick, &received, &self.presences), self.base.now());
            remote.progress.outbox.handover = is_host;
        }
    }

    /// The inputs that a peer which enters at the confirmed tick has no need of, as its `received`.
    pub(super) fn received_at_entry(&self) -> Received {
        let timeline = &self.base.timeline;
        let of_peer = |(&received, slots): (&Tick, &SlotSet)| {
            let confirmed = received.min(timeline.last_confirmed());
            // Those who have only just entered have none until they take over from the bot.
            let is_bots = |&tick: &Tick| (timeline.known_at(tick) & *slots).is_empty();
            confirmed.through(received).take_while(is_bots).last().unwrap_or(confirmed)
        };
        self.received.iter().zip(&self.terms.slots).map(of_peer).collect()
    }
}
