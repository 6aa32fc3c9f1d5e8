//! What a peer does with each message. `from` is a position in `remotes`.

use super::remote::Remote;
use super::{Peer, Stage};
use crate::net::capacity::RING;
use crate::net::notice::Refusal;
use crate::net::presence::Exit;
use crate::net::protocol::WIRE_VERSION;
use crate::net::request::Permissions;
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::tick::{SUBTICKS, Tick};
use crate::net::types::SessionTypes;
use crate::net::wire::{Contents, Hashes, Inputs, Payload, Snapshot, WireError, unpack_inputs};
use crate::simulation::{Simulation, TimedCommand};

/// No honest peer speaks of a tick this far from the confirmed one.
const REACH: i32 = 2 * RING;

impl<G: SessionTypes> Peer<'_, G> {
    pub(super) fn receive(&mut self, address: u32, bytes: &[u8]) -> Result<(), DropReason> {
        let from = self.remotes.iter().position(|remote| remote.index as u32 == address).ok_or(DropReason::Stranger)?;
        DropReason::Stranger.unless(self.base.ending().is_none())?;
        self.remotes[from].path.admit(self.base.now())?;
        let remote = &self.remotes[from];
        match self.base.decode(bytes) {
            Ok((nonce, Payload::Greeting(ref greeting))) => self.on_greeting(from, nonce, greeting),
            Ok((tag, Payload::Refused(refusal))) => self.on_refusal(from, tag, refusal),
            Ok((tag, Payload::Handover(ref handover))) => {
                self.take_handover.filter(|_| tag == self.base.nonce).ok_or(DropReason::OtherMatch)?(
                    self, from, handover,
                )
            }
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
            Payload::Hashes(hashes) => self.on_hashes(from, hashes)?,
            Payload::State(snapshot) => self.on_evidence(from, snapshot)?,
            _ => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    fn on_inputs(&mut self, from: usize, message: &Inputs) -> Result<(), DropReason> {
        self.check(from, message)?;
        let owner = usize::from(message.owner);
        let (inputs, count) =
            unpack_inputs(message.inputs, self.terms.slots[owner].len()).ok_or(DropReason::Malformed)?;
        self.take_status(from, message);
        let is_awaited = message.presences[owner].is_same_stay(self.presences[owner])
            && !self.departed.contains(owner)
            && (self.stage != Stage::Entering || self.live().all(|remote| remote.progress.playing));
        let Some(&received) = self.received.get(owner).filter(|_| is_awaited) else { return Ok(()) };
        // A run that leaves a gap after `received` is ignored: the sender resends from the tick that we acknowledge.
        if count as i32 >= message.last - received {
            let mut last = message.last.min(self.horizon());
            // A tick's inputs and its command are taken together or not at all.
            for timed in &message.commands {
                let tick = Tick(timed.tick);
                if tick > received && tick <= last && !self.base.timeline.add_command(owner, timed) {
                    last = tick - 1;
                }
            }
            if let Some(admission) = message.admission.filter(|new| new.tick > received && new.tick <= last) {
                self.admission = Some((owner, admission));
            }
            let run = message.last.backwards().zip(inputs).take_while(|&(tick, _)| tick > received);
            run.filter(|&(tick, _)| tick <= last).for_each(|(tick, inputs)| self.add_inputs(tick, owner, inputs));
            self.received[owner] = received.max(last);
        }
        Ok(())
    }

    /// A peer may send its own inputs and those of a disconnected peer, and acknowledge only what it can have been sent.
    fn check(&self, from: usize, message: &Inputs) -> Result<(), DropReason> {
        let (sender, owner) = (&self.remotes[from], usize::from(message.owner));
        let lengths = (message.presences.len(), message.received.len());
        DropReason::Malformed.unless(lengths == (self.settings.peers(), self.settings.players))?;
        let is_gone = |peer: usize| message.presences.get(peer).is_some_and(|presence| !presence.is_here());
        DropReason::Malformed.unless(!is_gone(self.index) && !is_gone(sender.index))?;
        DropReason::Malformed.unless(owner == sender.index || is_gone(owner))?;
        let slots = self.terms.slots[owner];
        let is_its_own =
            |timed: &TimedCommand| timed.sender == slots.sender() && Permissions::ALL.allow(slots, &timed.command);
        let is_in_order = message.commands.is_sorted_by(|earlier, later| Tick(earlier.tick) < Tick(later.tick));
        DropReason::Malformed.unless(message.commands.iter().all(is_its_own) && is_in_order)?;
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
            .reduce(Tick::min);
        let stats = &mut self.base.stats;
        let newly = agreed.map_or(0, |agreed| agreed - Tick(stats.agreed_tick)).max(0);
        stats.agreed_ticks += u64::from(newly.cast_unsigned());
        stats.agreed_tick = (Tick(stats.agreed_tick) + newly).0;
        Ok(())
    }

    /// Their snapshot can arrive before their hash of it. They compare in order, so it is of the first tick that differs.
    #[inline(never)]
    fn on_evidence(&mut self, from: usize, snapshot: Snapshot) -> Result<(), DropReason> {
        let Some(read) = self.read_evidence else { return Ok(()) };
        let state = self.base.check_players(read(snapshot, self.base.timeline.game()))?;
        self.compare(from, snapshot.tick, self.base.timeline.game().hash(&state));
        if self.remotes[from].progress.desync == Some(snapshot.tick) {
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
        (remote.progress.desync, remote.progress.outbox.evidence) = (Some(tick), Some(tick));
        if timeline.evidence().is_none() {
            timeline.keep_evidence(tick);
        }
        self.base.report_desync(tick, remote.index as u32, ours, theirs);
    }
}
