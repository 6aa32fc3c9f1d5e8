//! What a client does with each message.

use super::{Client, Trace};
use crate::net::capacity::RING;
use crate::net::command_log::FIRST_ISSUER;
use crate::net::notice::{Ending, Notice, Refusal};
use crate::net::protocol::SERVER;
use crate::net::session::Session;
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::tick::Tick;
use crate::net::types::SessionTypes;
use crate::net::wire::{
    Commands, Contents, MatchStatus, Payload, SLOTS_PER_PAGE, Snapshot, Update, WireError, unpack_commands,
    unpack_ticks,
};

impl<G: SessionTypes> Client<'_, G> {
    pub(super) fn receive(&mut self, from: u32, bytes: &[u8]) -> Result<(), DropReason> {
        DropReason::Stranger.unless(from == SERVER && self.base.ending().is_none())?;
        self.path.admit(self.base.now())?;
        let nonce = self.base.nonce;
        match self.base.decode::<true>(bytes) {
            Ok((tag, Payload::Refused(refusal))) if tag == nonce || tag == Tag::ANYONE => {
                self.base.end(Ending::Refused(refusal));
            }
            Ok((tag, Payload::Welcome(ref welcome))) if tag == nonce => self.on_welcome(welcome)?,
            // The server cannot tell whether a client that has not reported knows the link's tag.
            Ok((tag, Payload::Goodbye)) if tag == nonce => self.leave_now(),
            Ok((tag, Payload::Piece(piece))) if tag == nonce => {
                self.path.refund(self.base.on_piece(SERVER, piece)?);
                self.path.heard(self.base.now());
            }
            Ok((_, Payload::Refused(_) | Payload::Welcome(_) | Payload::Piece(_))) => {
                return Err(DropReason::OtherMatch);
            }
            Ok((tag, ref payload)) => {
                let link = self.link.ok_or(DropReason::Stranger)?;
                let expected = payload.tag_on(link.tag, self.base.timeline.rematches).ok_or(DropReason::Malformed)?;
                DropReason::OtherMatch.unless(tag == expected)?;
                self.receive_on_link(payload)?;
            }
            Err(WireError::Version(theirs)) if self.link.is_none() => {
                self.base.end(Ending::Refused(Refusal::WireVersion { theirs }));
            }
            Err(_) => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    #[inline(never)] // Its stack is not taken while a message is decoded.
    fn receive_on_link(&mut self, payload: &Payload) -> Result<(), DropReason> {
        match *payload {
            Payload::Update(ref update) => self.on_update(update)?,
            Payload::Commands(commands) => self.on_commands(commands)?,
            Payload::State(snapshot) => self.resync(snapshot)?,
            Payload::Goodbye => self.leave_now(),
            Payload::Ack { expecting } => self.base.reliable.on_ack(&mut self.channel, expecting),
            Payload::Reliable { number, ref contents } => self.channel.on_reliable(number, || match contents {
                Contents::Message { sender, bytes } => self.base.reliable.deliver(SERVER, *sender, bytes, 0),
                Contents::Names { page, names } => {
                    slots_of(*page).zip(names).for_each(|(slot, &name)| self.base.set_name(slot, name));
                    Ok(())
                }
                Contents::Absences { rematches, page, absences } => {
                    // It can overtake the welcome to its match, and then comes again.
                    let matches_ahead = rematches.wrapping_sub(self.base.timeline.rematches).cast_signed();
                    for (slot, absence) in slots_of(*page).zip(absences).filter(|_| matches_ahead == 0) {
                        absence.inspect(|&absence| self.base.set_absence(slot, absence));
                    }
                    DropReason::OtherMatch.unless(matches_ahead <= 0)
                }
            })?,
            _ => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    /// Takes the server's state if it repairs ours, or saves waiting for ticks that have not come.
    pub(super) fn resync(&mut self, snapshot: Snapshot) -> Result<(), DropReason> {
        let tick = snapshot.tick;
        let state = self.base.restore(snapshot).map_err(|_| self.base.reject_snapshot(snapshot, None))?;
        let ahead = tick - self.base.timeline.last_confirmed();
        if self.awaiting_repair && core::mem::replace(&mut self.trace, Trace::None) != Trace::None && ahead < 0 {
            self.base.offer_evidence(tick, &state);
            return Ok(());
        }
        DropReason::Ancient.unless(if self.awaiting_repair {
            ahead >= 0
        } else {
            ahead > 0 && tick > self.received
        })?;
        self.base.offer_evidence(tick, &state);
        self.base.timeline.replace(tick, state);
        (self.awaiting_repair, self.has_seen_play) = (false, true);
        self.base.timeline.schedule.skip_to(FIRST_ISSUER, snapshot.issued);
        if tick > self.newest {
            (self.newest, self.issued) = (tick, snapshot.issued);
        }
        self.received = tick;
        self.count_received_ticks();
        self.base.stats.snapshots += 1;
        self.base.notify(Notice::Resynced { tick: tick.0 });
        Ok(())
    }

    fn on_update(&mut self, update: &Update) -> Result<(), DropReason> {
        let (confirmed, players) = (self.base.timeline.last_confirmed(), self.base.timeline.players());
        let ticks = unpack_ticks(update.ticks, players).ok_or(DropReason::Malformed)?;
        DropReason::Malformed.unless((0..=RING).contains(&(update.newest - update.last)))?;
        let is_newest = self.path.observe(self.base.now(), update.stamp);
        // Our reports tell the server when we are more than a ring behind, and it then sends a snapshot.
        DropReason::unless_near(update.newest - confirmed, RING, RING - 1)?;
        // What a short ring has no room for yet is asked for again too.
        let room = self.base.timeline.ring_length();
        let new = update.last.backwards().zip(ticks).take_while(|&(tick, _)| tick > self.received);
        for (tick, (hash, inputs)) in new.filter(|&(tick, _)| tick - confirmed < room) {
            inputs.iter().enumerate().for_each(|(slot, &input)| self.base.timeline.add_input(tick, slot, input));
            self.base.timeline.expect_hash(tick, hash);
        }
        if update.newest > self.newest || is_newest && update.newest == self.newest {
            self.take_status(update);
        }
        self.count_received_ticks();
        Ok(())
    }

    fn on_commands(&mut self, message: Commands) -> Result<(), DropReason> {
        let commands = unpack_commands(message.commands, |_| true).ok_or(DropReason::Malformed)?;
        let (confirmed, mut is_new) = (self.base.timeline.last_confirmed(), false);
        for (number, timed) in commands {
            let is_awaited = Tick(timed.tick) > self.received && Tick(timed.tick) - confirmed < RING;
            is_new |= is_awaited && self.base.timeline.add_command(FIRST_ISSUER, number, timed, confirmed);
        }
        self.path.refund(is_new);
        self.count_received_ticks();
        Ok(())
    }

    fn take_status(&mut self, update: &Update) {
        (self.newest, self.status, self.feedback) = (update.newest, update.status, update.feedback);
        (self.issued, self.commands.receipt) = (update.issued, update.receipt);
        self.base.commands.retain(FIRST_ISSUER, |entry| entry.number > update.receipt.count);
        let local_players = &mut self.local_players;
        let is_playing = update.status == MatchStatus::Running && !local_players.slots.is_empty();
        if let Some(round_trip) = self.path.round_trip().filter(|_| is_playing) {
            local_players.apply_feedback(update.feedback, update.newest, &mut self.base.timeline);
            local_players.steer(update.feedback, update.newest, round_trip, &mut self.base.clock);
        }
    }

    /// A tick counts once its commands are here too.
    fn count_received_ticks(&mut self) {
        let last = self.base.timeline.schedule.complete_until(FIRST_ISSUER, self.issued, self.newest);
        while last.is_some_and(|last| self.received < last) && self.base.timeline.hash_at(self.received + 1).is_some() {
            self.received = self.received + 1;
        }
    }
}

fn slots_of(page: u8) -> impl Iterator<Item = usize> {
    usize::from(page) * SLOTS_PER_PAGE..
}
