//! What a peer does with each message. `from` is a position in `remotes`.

use super::Peer;
use crate::net::notice::{Ending, Notice, Refusal};
use crate::net::slots::SlotSet;
use crate::net::stats::DropReason;
use crate::net::tick::{SUBTICKS, Tick};
use crate::net::timeline::RING;
use crate::net::types::SessionTypes;
use crate::net::wire::{Greeting, Hashes, Inputs, Payload, Snapshot, WIRE_VERSION, WireError, unpack_inputs};
use crate::simulation::Simulation;

/// No honest peer speaks of a tick this far from the confirmed one.
const REACH: i32 = 2 * RING;

impl<G: SessionTypes> Peer<'_, G> {
    pub(super) fn receive(&mut self, address: u32, bytes: &[u8]) -> Result<(), DropReason> {
        let from = self.remotes.iter().position(|remote| remote.index as u32 == address).ok_or(DropReason::Stranger)?;
        let remote = &mut self.remotes[from];
        DropReason::Stranger.unless(!self.disconnected.contains(remote.index) && self.base.ending().is_none())?;
        remote.path.admit(self.base.now())?;
        match (self.base.decode(bytes), remote.greeted) {
            (Ok(Payload::Goodbye), _) => self.disconnected |= SlotSet::only(remote.index),
            (Ok(Payload::Greeting(greeting)), false) => self.on_greeting(from, greeting),
            (Ok(Payload::Greeting(_)), true) => remote.path.heard(self.base.now()),
            (Ok(Payload::Refused(refusal)), false) => self.base.end(Ending::Refused(refusal)),
            (Err(WireError::Version(theirs)), false) => {
                self.refuse(from, Refusal::WireVersion { theirs }, Refusal::WireVersion { theirs: WIRE_VERSION });
            }
            (Ok(_), false) => return Err(DropReason::Stranger),
            (Ok(Payload::Inputs(inputs)), true) => self.on_inputs(from, &inputs)?,
            (Ok(Payload::Hashes(hashes)), true) => self.on_hashes(from, hashes)?,
            (Ok(Payload::State(snapshot)), true) => self.on_evidence(from, snapshot)?,
            _ => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    fn on_greeting(&mut self, from: usize, theirs: Greeting) {
        let index = self.remotes[from].index;
        let expected = Greeting { index: index as u8, ..self.greeting };
        if theirs != expected {
            let only_the_bot = theirs == Greeting { bot: theirs.bot, ..expected };
            let otherwise = if only_the_bot { Refusal::Bot } else { Refusal::Setup };
            let ours = expected.build.refusal_of(theirs.build).unwrap_or(otherwise);
            return self.refuse(from, ours, theirs.build.refusal_of(expected.build).unwrap_or(otherwise));
        }
        self.remotes[from].greeted = true;
        self.remotes[from].path.heard(self.base.now());
        self.base.notify(Notice::Joined { address: index as u32, slot: self.slot_of(index) });
    }

    fn refuse(&mut self, from: usize, ours: Refusal, theirs: Refusal) {
        self.remotes[from].outbox.refusal = Some(theirs);
        self.base.end(Ending::Refused(ours));
    }

    fn on_inputs(&mut self, from: usize, message: &Inputs) -> Result<(), DropReason> {
        self.check(from, message)?;
        let (inputs, count) = unpack_inputs(message.inputs).ok_or(DropReason::Malformed)?;
        self.take_status(from, message);
        let slot = usize::from(message.slot);
        let Some(&received) = self.received.get(slot).filter(|_| !self.settled.contains(slot)) else { return Ok(()) };
        // A run that leaves a gap after `received` is ignored: the sender resends from the tick that we acknowledge.
        if count as i32 >= message.last - received {
            let last = message.last.min(self.horizon());
            let run = message.last.backwards().zip(inputs).take_while(|&(tick, _)| tick > received);
            for (tick, input) in run.filter(|&(tick, _)| tick <= last) {
                self.base.timeline.add_input(tick, slot, input);
            }
            self.received[slot] = received.max(last);
        }
        Ok(())
    }

    /// A peer may send its own inputs and those of a disconnected peer, and acknowledge only what it can have been sent.
    fn check(&self, from: usize, message: &Inputs) -> Result<(), DropReason> {
        let (sender, slot) = (&self.remotes[from], usize::from(message.slot));
        let others = SlotSet::first(self.settings.peers()) - SlotSet::only(sender.index) - SlotSet::only(self.index);
        DropReason::Malformed
            .unless(message.received.len() == self.settings.players && (message.disconnected - others).is_empty())?;
        DropReason::Malformed.unless(slot == sender.index || message.disconnected.contains(slot))?;
        let confirmed = self.base.timeline.last_confirmed();
        DropReason::unless_near(message.predicted - confirmed, REACH, REACH)?;
        DropReason::unless_near(message.compared - confirmed, REACH, 0)?;
        DropReason::unless_near(message.last - confirmed, REACH, REACH)?;
        let mut claims = message.received.iter().zip(&self.received).enumerate();
        claims.try_for_each(|(slot, (&theirs, &ours))| {
            DropReason::unless_near(theirs - ours, REACH, if slot == self.index { 0 } else { REACH })
        })
    }

    fn take_status(&mut self, from: usize, message: &Inputs) {
        let remote = &mut self.remotes[from];
        remote.playing = true;
        remote.acknowledged = remote.acknowledged.max(message.compared);
        remote.disconnected |= message.disconnected;
        self.disconnected |= message.disconnected;
        for (known, &reported) in remote.received.iter_mut().zip(&message.received) {
            *known = known.max(reported);
        }
        if remote.path.observe(self.base.now(), message.stamp) {
            let advantage = SUBTICKS * (self.base.timeline.last_predicted() - message.predicted);
            // A moving average over about four messages.
            remote.our_advantage += (advantage - remote.our_advantage) / 4;
            remote.their_advantage = message.advantage.into();
            self.synchronise();
        }
    }

    /// Compares the ticks that are confirmed here. The rest will come again.
    fn on_hashes(&mut self, from: usize, message: Hashes) -> Result<(), DropReason> {
        let (hashes, []) = message.hashes.as_chunks() else { return Err(DropReason::Malformed) };
        DropReason::unless_near(message.after - self.remotes[from].compared, REACH, 0)?;
        for (tick, &hash) in message.after.through(self.base.timeline.last_confirmed()).zip(hashes) {
            if tick > self.remotes[from].compared {
                self.compare(from, tick, u64::from_le_bytes(hash));
                self.remotes[from].compared = tick;
            }
        }
        let agreed = self.live().map(|remote| remote.desync.map_or(remote.compared, |tick| tick - 1)).reduce(Tick::min);
        let stats = &mut self.base.stats;
        let newly = agreed.map_or(0, |agreed| agreed - Tick(stats.agreed_tick)).max(0);
        stats.agreed_ticks += u64::from(newly.cast_unsigned());
        stats.agreed_tick = (Tick(stats.agreed_tick) + newly).0;
        Ok(())
    }

    /// Their snapshot can arrive before their hash of it. They compare in order, so it is of the first tick that differs.
    fn on_evidence(&mut self, from: usize, snapshot: Snapshot) -> Result<(), DropReason> {
        let state = self.base.restore(snapshot)?;
        self.compare(from, snapshot.tick, self.base.timeline.game().hash(&state));
        if self.remotes[from].desync == Some(snapshot.tick) {
            self.base.offer_evidence(snapshot.tick, &state);
        }
        Ok(())
    }

    fn compare(&mut self, from: usize, tick: Tick, theirs: u64) {
        let (remote, timeline) = (&mut self.remotes[from], &mut self.base.timeline);
        let Some(ours) = timeline.hash_at(tick).filter(|&ours| ours != theirs && remote.desync.is_none()) else {
            return;
        };
        (remote.desync, remote.outbox.evidence) = (Some(tick), Some(tick));
        if timeline.evidence.is_none() {
            timeline.keep_evidence(tick);
        }
        self.base.report_desync(tick, remote.index as u32, ours, theirs);
    }
}
