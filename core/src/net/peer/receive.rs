//! What a peer does with each message. `from` is a position in `remotes`.

use super::remote::Remote;
use super::{Peer, Stage};
use crate::net::capacity::RING;
use crate::net::notice::Refusal;
use crate::net::presence::{Exit, Presence};
use crate::net::protocol::WIRE_VERSION;
use crate::net::request::{Permissions, is_within_limit};
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::tick::{SUBTICKS, Tick};
use crate::net::timeline::Timeline;
use crate::net::types::SessionTypes;
use crate::net::wire::{
    Commands, Contents, Hashes, Inputs, Payload, Snapshot, WireError, unpack_commands, unpack_inputs,
};
use crate::simulation::{Simulation, TimedCommand};

/// No honest peer speaks of a tick this far from the confirmed one.
const REACH: i32 = 2 * RING;

impl<G: SessionTypes> Peer<'_, G> {
    pub(super) fn receive(&mut self, address: u32, bytes: &[u8]) -> Result<(), DropReason> {
        let from = self.remotes.iter().position(|remote| remote.index as u32 == address).ok_or(DropReason::Stranger)?;
        DropReason::Stranger.unless(self.base.ending().is_none())?;
        self.remotes[from].path.admit(self.base.now())?;
        let remote = &self.remotes[from];
        match self.base.decode::<false>(bytes) {
            Ok((nonce, Payload::Greeting(ref greeting))) => self.on_greeting(from, nonce, greeting),
            Ok((tag, Payload::Refused(refusal))) => self.on_refusal(from, tag, refusal),
            Ok((tag, Payload::Handover(ref handover))) => {
                self.take_handover.filter(|_| tag == self.base.nonce).ok_or(DropReason::OtherMatch)?(
                    self, from, handover,
                )
            }
            Ok((tag, Payload::Piece(piece))) if tag == self.base.nonce && remote.nonce == Some(piece.nonce) => {
                // A member sends evidence, and a host the match.
                DropReason::Stranger.unless(self.is_live(remote) || self.has_asked(from))?;
                self.base.on_piece(address, piece).map(|is_new| self.remotes[from].path.refund(is_new))
            }
            Ok((_, Payload::Piece(_))) => Err(DropReason::OtherMatch),
            Ok((tag, Payload::PieceAck(ack))) => self.base.on_piece_ack(address, tag, ack),
            _ if !self.is_live(remote) => Err(DropReason::Stranger),
            Ok((tag, ref payload)) => self.receive_on_link(from, tag, payload),
            Err(WireError::Version(theirs)) if !remote.has_met() => {
                self.remotes[from].nonce = None;
                self.refuse(from, Refusal::WireVersion { theirs }, Refusal::WireVersion { theirs: WIRE_VERSION });
                Ok(())
            }
            Err(_) => Err(DropReason::Malformed),
        }
    }

    #[inline(never)] // Its stack is not taken while a message is decoded.
    fn receive_on_link(&mut self, from: usize, tag: Tag, payload: &Payload) -> Result<(), DropReason> {
        let (remote, number) = (&mut self.remotes[from], self.base.timeline.rematches);
        let link = remote.link(self.base.nonce).ok_or(DropReason::OtherMatch)?;
        if tag == link.of_match(number.wrapping_sub(1)) {
            // It is still there, and has not asked for the rematch yet.
            remote.path.heard(self.base.now());
        }
        DropReason::OtherMatch.unless(payload.tag_on(link, number).ok_or(DropReason::Malformed)? == tag)?;
        match *payload {
            Payload::Goodbye => self.presences[remote.index] = self.presences[remote.index].after(Exit::Left),
            Payload::Reliable { number, contents: Contents::Message { ref bytes, .. } } => {
                let sender = self.terms.slots[remote.index].sender();
                remote
                    .channel
                    .on_reliable(number, || self.base.reliable.deliver(remote.index as u32, sender, bytes, 0))?;
            }
            Payload::Ack { expecting } => self.base.reliable.on_ack(&mut remote.channel, expecting),
            _ if !remote.progress.greeted => return Err(DropReason::Stranger),
            Payload::Inputs(ref inputs) => self.on_inputs(from, inputs)?,
            Payload::Commands(commands) => self.on_commands(from, commands)?,
            Payload::Trace(trace) if Timeline::<G>::SKIPS_HASHES => self.on_trace(from, trace)?,
            Payload::Hashes(hashes) => self.on_hashes(from, hashes)?,
            Payload::State(snapshot) => self.on_evidence(from, snapshot)?,
            _ => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    fn on_inputs(&mut self, from: usize, message: &Inputs) -> Result<(), DropReason> {
        self.check(from, message)?;
        let owner = usize::from(message.owner);
        let slots = self.terms.slots[owner];
        let (inputs, _) = unpack_inputs(message.inputs, slots.len()).ok_or(DropReason::Malformed)?;
        self.take_status(from, message);
        let Some(received) = self.awaited_after(owner, message.presences[owner]) else { return Ok(()) };
        let horizon = self.horizon();
        let run = message.last.backwards().zip(inputs).take_while(|&(tick, _)| tick > received);
        run.filter(|&(tick, _)| tick <= horizon).for_each(|(tick, inputs)| self.add_inputs(tick, owner, inputs));

        // A tick counts as received with its inputs, its commands and its admission, and after all earlier ones.
        let timeline = &self.base.timeline;
        let with_commands = timeline.schedule.complete_until(owner, message.issued, message.received[owner]);
        let ticks = received.through(with_commands.unwrap_or(received).min(horizon));
        let last = ticks.take_while(|&tick| timeline.known_at(tick) & slots == slots).last().unwrap_or(received);
        if let Some(admission) = message.admission.filter(|new| new.tick > received && new.tick <= last) {
            self.admission = Some((owner, admission));
        }
        self.received[owner] = last;
        Ok(())
    }

    fn on_commands(&mut self, from: usize, message: Commands) -> Result<(), DropReason> {
        let (owner, presence) =
            message.owner.map(|(owner, stay)| (usize::from(owner), stay)).ok_or(DropReason::Malformed)?;
        let may_send = owner == self.remotes[from].index || !presence.is_here() && owner != self.index;
        DropReason::Malformed.unless(may_send && owner < self.settings.players)?;
        let slots = self.terms.slots[owner];
        let is_its_own = |TimedCommand { sender, command, .. }: &TimedCommand| {
            *sender == slots.sender()
                && Permissions::ALL.allow(slots, command)
                && is_within_limit::<G::Simulation>(command)
        };
        let commands = unpack_commands(message.commands, is_its_own).ok_or(DropReason::Malformed)?;
        let Some(received) = self.awaited_after(owner, presence) else { return Ok(()) };
        let (horizon, done, mut is_new) = (self.horizon(), self.verified_until(), false);
        for (number, timed) in commands.filter(|(_, timed)| Tick(timed.tick) > received && Tick(timed.tick) <= horizon)
        {
            is_new |= self.base.timeline.add_command(owner, number, timed, done);
        }
        self.remotes[from].path.refund(is_new);
        Ok(())
    }

    /// The tick after which a peer's inputs and commands from this stay are needed, if any are.
    fn awaited_after(&self, owner: usize, presence: Presence) -> Option<Tick> {
        let is_awaited = presence.is_same_stay(self.presences[owner])
            && !self.departed.contains(owner)
            && (self.stage != Stage::Entering || self.live().all(|remote| remote.progress.playing));
        self.received.get(owner).copied().filter(|_| is_awaited)
    }

    /// A peer may send its own inputs and those of a disconnected peer, and acknowledge only what it can have been sent.
    fn check(&self, from: usize, message: &Inputs) -> Result<(), DropReason> {
        let (sender, owner) = (&self.remotes[from], usize::from(message.owner));
        let lengths = (message.presences.len(), message.received.len());
        DropReason::Malformed.unless(lengths == (self.settings.peers(), self.settings.players))?;
        let is_gone = |peer: usize| message.presences.get(peer).is_some_and(|presence| !presence.is_here());
        DropReason::Malformed.unless(!is_gone(self.index) && !is_gone(sender.index))?;
        DropReason::Malformed.unless(owner == sender.index || is_gone(owner))?;
        let confirmed = self.base.timeline.last_confirmed();
        DropReason::unless_near(message.predicted - confirmed, REACH, REACH)?;
        DropReason::unless_near(message.compared - confirmed, REACH, 0)?;
        DropReason::unless_near(message.last - confirmed, REACH, REACH)?;
        let claims = message.received.iter().zip(&self.received).enumerate();
        claims.filter(|&(peer, _)| message.presences[peer].is_same_stay(self.presences[peer])).try_for_each(
            |(peer, (&theirs, &ours))| {
                DropReason::unless_near(theirs - ours, REACH, if peer == self.index { 0 } else { REACH })
            },
        )
    }

    fn take_status(&mut self, from: usize, message: &Inputs) {
        let Remote { path, progress, .. } = &mut self.remotes[from];
        progress.playing = true;
        progress.acknowledged = progress.acknowledged.max(message.compared);
        for ((known, ours), &reported) in progress.presences.iter_mut().zip(&mut self.presences).zip(&message.presences)
        {
            *known = known.latest(reported);
            // A new stay begins only with its admission's tick.
            if reported.is_same_stay(*ours) {
                *ours = ours.latest(reported);
            }
        }
        for (known, &reported) in progress.received.iter_mut().zip(&message.received) {
            *known = known.max(reported);
        }
        if path.observe(self.base.now(), message.stamp) {
            progress.outbox.feeds.own.commands.receipt = message.receipt;
            let advantage = SUBTICKS * (self.base.timeline.last_predicted() - message.predicted);
            // A moving average over about four messages.
            progress.our_advantage += (advantage - progress.our_advantage) / 4;
            progress.their_advantage = message.advantage.into();
            self.synchronise();
        }
    }

    /// Compares the ticks that are confirmed here. The rest will come again.
    fn on_hashes(&mut self, from: usize, message: Hashes) -> Result<(), DropReason> {
        let (hashes, []) = message.hashes.as_chunks() else { return Err(DropReason::Malformed) };
        DropReason::unless_near(message.after - self.remotes[from].progress.compared, REACH, 0)?;
        for (tick, &hash) in message.after.through(self.base.timeline.last_confirmed()).zip(hashes) {
            if tick > self.remotes[from].progress.compared {
                self.compare(from, tick, u64::from_le_bytes(hash));
                self.remotes[from].progress.compared = tick;
            }
        }
        let agreed = self
            .live()
            .map(|remote| remote.progress.desync.map_or(remote.progress.compared, |tick| tick - 1))
            .reduce(Tick::min)
            .map(|tick| self.base.timeline.last_hashed(tick));
        let stats = &mut self.base.stats;
        let newly = agreed.map_or(0, |agreed| agreed - Tick(stats.agreed_tick)).max(0);
        stats.agreed_ticks += u64::from(newly.cast_unsigned());
        stats.agreed_tick = (Tick(stats.agreed_tick) + newly).0;
        Ok(())
    }

    /// Their trace can arrive before their hash of its last tick. They compare in order, so that is the first to differ.
    #[inline(never)]
    fn on_trace(&mut self, from: usize, trace: Hashes) -> Result<(), DropReason> {
        let (last, theirs, first) = self.base.timeline.compare_trace(trace).ok_or(DropReason::Malformed)?;
        self.compare(from, last, theirs);
        let progress = &mut self.remotes[from].progress;
        if progress.desync == Some(last) && !core::mem::replace(&mut progress.has_traced, true) {
            progress.outbox.evidence = Some(first);
            self.base.timeline.narrow_evidence(first);
        }
        Ok(())
    }

    /// So can their snapshot, where no trace comes first.
    #[inline(never)]
    fn on_evidence(&mut self, from: usize, snapshot: Snapshot) -> Result<(), DropReason> {
        let Some(read) = self.read_evidence else { return Ok(()) };
        let state = read(&mut self.base, snapshot)?;
        self.compare(from, snapshot.tick, self.base.timeline.game().hash(&state));
        if self.remotes[from].progress.desync.is_some_and(|found| Timeline::<G>::leads_to(snapshot.tick, found)) {
            self.base.offer_evidence(snapshot.tick, &state);
        }
        Ok(())
    }

    fn compare(&mut self, from: usize, tick: Tick, theirs: u64) {
        let (remote, timeline) = (&mut self.remotes[from], &mut self.base.timeline);
        let Some(ours) = timeline.hash_at(tick).filter(|&ours| ours != theirs && remote.progress.desync.is_none())
        else {
            return;
        };
        let outbox = &mut remote.progress.outbox;
        *(if Timeline::<G>::SKIPS_HASHES { &mut outbox.trace } else { &mut outbox.evidence }) = Some(tick);
        remote.progress.desync = Some(tick);
        if timeline.evidence().is_none() {
            timeline.keep_evidence(tick);
        }
        self.desynced_at = Some(self.base.now());
        self.base.report_desync(tick, remote.index as u32, ours, theirs);
    }
}
