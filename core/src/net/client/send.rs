//! The messages that a client sends.

use super::{Client, REJOIN_SILENCE};
use crate::net::clock::{MILLISECOND, Micros};
use crate::net::notice::Ending;
use crate::net::protocol::{SERVER, Transmit};
use crate::net::tag::Tag;
use crate::net::types::SessionTypes;
use crate::net::wire::{Build, ClientStatus, Hello, MatchStatus, Payload, Report, game_fingerprint};

const HELLO_INTERVAL: Micros = 250 * MILLISECOND;
/// A report goes out as soon as there is a new input, and otherwise this often.
const HEARTBEAT: Micros = 30 * MILLISECOND;

impl<G: SessionTypes> Client<'_, G> {
    pub(super) fn next_message<'b>(&mut self, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (now, nonce) = (self.base.now(), self.base.nonce);
        if let Some(ending) = self.base.ending() {
            // A server that wakes must not take the clients that gave it up for ones that chose to leave.
            let first = !core::mem::replace(&mut self.said_goodbye, true) && ending != Ending::TimedOut;
            return first.then(|| self.base.transmit(SERVER, nonce, &Payload::Goodbye, buffer))?;
        }
        let outside = self.link.is_none() || self.path.silence(now) > REJOIN_SILENCE;
        if outside && self.hello_timer.fire(now, HELLO_INTERVAL) {
            return self.base.transmit(SERVER, nonce, &Payload::Hello(self.hello()), buffer);
        }
        let link = self.link?.tag;
        let newest_input = self.local_players.newest();
        let news = core::mem::replace(&mut self.reported_input, newest_input) != newest_input;
        if self.report_timer.fire_or(news, now, HEARTBEAT) {
            return self.send_report(link, buffer);
        }
        let payload = self.base.reliable.due(&mut self.channel, now)?;
        self.base.transmit(SERVER, link, &payload, buffer)
    }

    fn hello(&self) -> Hello {
        let (simulation, settings) = (self.base.timeline.game(), &self.settings);
        let names = settings.names.into_iter().take(settings.ticket.map_or(0, |_| settings.local_players)).collect();
        let (build, game) = (Build::of(simulation), game_fingerprint(simulation));
        Hello { build, game, key: settings.key, ticket: settings.ticket, names }
    }

    fn send_report<'b>(&mut self, link: Tag, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let timeline = &self.base.timeline;
        let awaited = self.received.through(self.newest).zip(0..u128::BITS);
        let missing = awaited.filter(|&(tick, _)| timeline.hash_at(tick).is_none()).map(|(_, bit)| 1 << bit).sum();
        let inputs = self.local_players.latest_inputs();
        let status = match self.status {
            _ if self.awaiting_repair => ClientStatus::Desynced(timeline.last_confirmed(), timeline.confirmed_hash()),
            MatchStatus::Over { .. } => ClientStatus::Over,
            _ => ClientStatus::Following,
        };
        let report = Report {
            stamp: self.path.stamp(self.base.now()),
            received: self.received,
            missing,
            status,
            last: self.reported_input.unwrap_or_default(),
            inputs: &inputs,
        };
        self.base.transmit(SERVER, link, &Payload::Report(report), buffer)
    }
}
