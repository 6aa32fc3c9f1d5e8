//! What a server does with each message.

use super::Server;
use crate::net::notice::Refusal;
use crate::net::protocol::WIRE_VERSION;
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::types::{InputOf, SessionTypes};
use crate::net::wire::{Contents, Payload, Report, WireError, unpack_inputs};

impl<G: SessionTypes> Server<'_, G> {
    pub(super) fn receive(&mut self, address: u32, bytes: &[u8]) -> Result<(), DropReason> {
        let known = self.find(address);
        DropReason::Stranger.unless(self.base.ending().is_none())?;
        known.map_or(Ok(()), |index| self.connections[index].path.admit(self.base.now()))?;
        match self.base.decode(bytes) {
            Ok((nonce, Payload::Hello(ref hello))) => self.on_hello(address, nonce, hello),
            Ok((nonce, Payload::Greeting(_))) if known.is_none() => Err(self.refuse(address, nonce, Refusal::Mode)),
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
            Payload::Reliable { number, ref contents } => self.on_reliable(index, number, contents)?,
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
        let unpacked = || unpack_inputs::<InputOf<G>>(report.inputs, players).ok_or(DropReason::Malformed);
        unpacked().map(drop)?;
        connection.on_acknowledgement(&mut self.base, report)?;
        for (player, slot) in connection.slots.iter().enumerate() {
            if let Some(buffer) = &mut self.reservations[slot].buffer {
                buffer.insert(report.last, unpacked()?.0.map(|inputs| inputs[player]))?;
            }
        }
        Ok(())
    }

    fn on_reliable(&mut self, index: usize, number: u8, contents: &Contents) -> Result<(), DropReason> {
        let (everyone, connection) = (self.everyone(), &mut self.connections[index]);
        let (address, slots, others) = (connection.address, connection.slots, everyone & !connection.channel.bit);
        connection.channel.on_reliable(number, || match *contents {
            Contents::Message { ref bytes, .. } => self.base.reliable.deliver(address, slots.sender(), bytes, others),
            // It was meant for a match that is over.
            Contents::Command { rematches, .. }
                if self.status.is_over() || rematches != self.base.timeline.rematches =>
            {
                Ok(())
            }
            Contents::Command { ref command, .. } if self.settings.permissions.allow(slots, command) => {
                self.base.queue_command(slots.sender(), command.clone()).map_err(|_| DropReason::Flood)
            }
            _ => Err(DropReason::Malformed),
        })
    }
}
