//! What a server does with each message.

use super::Server;
use crate::net::command_log::UNTIMED;
use crate::net::notice::Refusal;
use crate::net::protocol::WIRE_VERSION;
use crate::net::request::is_within_limit;
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::types::{InputOf, SessionTypes};
use crate::net::wire::{Commands, Contents, Payload, Report, WireError, unpack_commands, unpack_inputs};
use crate::simulation::TimedCommand;

impl<G: SessionTypes> Server<'_, G> {
    pub(super) fn receive(&mut self, address: u32, bytes: &[u8]) -> Result<(), DropReason> {
        let known = self.find(address);
        DropReason::Stranger.unless(self.base.ending().is_none())?;
        known.map_or(Ok(()), |index| self.connections[index].path.admit(self.base.now()))?;
        match self.base.decode::<true>(bytes) {
            Ok((nonce, Payload::Hello(ref hello))) => self.on_hello(address, nonce, hello),
            Ok((nonce, Payload::Greeting(_))) if known.is_none() => Err(self.refuse(address, nonce, Refusal::Mode)),
            Ok((tag, Payload::PieceAck(ack))) => {
                let connection = &mut self.connections[known.ok_or(DropReason::Stranger)?];
                self.base.on_piece_ack(address, tag, ack).map(|()| connection.path.heard(self.base.now()))
            }
            Ok((tag, ref payload)) => self.receive_on_link(known.ok_or(DropReason::Stranger)?, tag, payload),
            Err(WireError::Version(_)) if known.is_none() => {
                Err(self.refuse(address, Tag::ANYONE, Refusal::WireVersion { theirs: WIRE_VERSION }))
            }
            Err(_) => Err(DropReason::Malformed),
        }
    }

    #[inline(never)] // Its stack is not taken while a message is decoded.
    fn receive_on_link(&mut self, index: usize, tag: Tag, payload: &Payload) -> Result<(), DropReason> {
        let (now, number, connection) = (self.base.now(), self.base.timeline.rematches, &mut self.connections[index]);
        if tag == connection.link.of_match(number.wrapping_sub(1)) && !connection.is_in_match {
            // It has not heard of the rematch.
            connection.queue_welcome(now);
        }
        // A client may leave before it has been told the link's tag.
        let link = if matches!(payload, Payload::Goodbye) { connection.nonce } else { connection.link };
        DropReason::OtherMatch.unless(payload.tag_on(link, number).ok_or(DropReason::Malformed)? == tag)?;
        match *payload {
            Payload::Report(ref report) => self.on_report(index, report)?,
            Payload::Commands(commands) => self.on_commands(index, commands)?,
            Payload::Trace(trace) => connection.on_trace(&mut self.base, trace)?,
            Payload::Reliable { number, contents: Contents::Message { ref bytes, .. } } => {
                let (everyone, connection) = (self.everyone(), &mut self.connections[index]);
                let (address, sender, others) =
                    (connection.address, connection.slots.sender(), everyone & !connection.channel.bit);
                connection
                    .channel
                    .on_reliable(number, || self.base.reliable.deliver(address, sender, bytes, others))?;
            }
            Payload::Ack { expecting } => self.base.reliable.on_ack(&mut connection.channel, expecting),
            Payload::Goodbye => {
                self.has_shared_result |= self.base.is_finished();
                self.goodbyes.write((connection.address, now));
                self.disconnect(index);
            }
            _ => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    fn on_report(&mut self, index: usize, report: &Report) -> Result<(), DropReason> {
        let connection = &mut self.connections[index];
        let players = connection.slots.len();
        let (inputs, _) = unpack_inputs::<InputOf<G>>(report.inputs, players).ok_or(DropReason::Malformed)?;
        connection.on_acknowledgement(&mut self.base, report)?;
        for (player, slot) in connection.slots.iter().enumerate() {
            if let Some(buffer) = &mut self.reservations[slot].buffer {
                buffer.insert(report.last, report.left_out, inputs.clone().map(|inputs| inputs[player]))?;
            }
        }
        Ok(())
    }

    fn on_commands(&mut self, index: usize, message: Commands) -> Result<(), DropReason> {
        let connection = &mut self.connections[index];
        let (slots, permissions) = (connection.slots, self.settings.permissions);
        let is_allowed = |TimedCommand { command, .. }: &TimedCommand| {
            permissions.allow(slots, command) && is_within_limit::<G::Simulation>(command)
        };
        let commands = unpack_commands(message.commands, is_allowed).ok_or(DropReason::Malformed)?;
        let (issuer, mut is_new) = (connection.issuer().ok_or(DropReason::Malformed)?, false);
        for (number, TimedCommand { command, .. }) in commands {
            let untimed = TimedCommand { tick: UNTIMED.0, sender: slots.sender(), command };
            is_new |= self.base.commands.insert(issuer, number, untimed, UNTIMED - 1);
        }
        connection.path.refund(is_new);
        Ok(())
    }
}
