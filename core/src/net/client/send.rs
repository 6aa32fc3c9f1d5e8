//! The messages that a client sends.

use super::{Client, REJOIN_SILENCE, Trace};
use crate::net::base::Written;
use crate::net::clock::{MILLISECOND, Micros, SECOND};
use crate::net::command_log::FIRST_ISSUER;
use crate::net::notice::Ending;
use crate::net::protocol::SERVER;
use crate::net::repeater::Span;
use crate::net::tag::Tag;
use crate::net::types::SessionTypes;
use crate::net::wire::{Build, ClientStatus, Commands, Hashes, Hello, MatchStatus, Payload, Report, game_fingerprint};

const HELLO_INTERVAL: Micros = 250 * MILLISECOND;
/// A report goes out as soon as there is a new input, and otherwise this often.
const HEARTBEAT: Micros = 30 * MILLISECOND;
/// A repair is asked for if a trace has had no answer for this long.
const TRACE_PATIENCE: Micros = 2 * SECOND;

impl<G: SessionTypes> Client<'_, G> {
    pub(super) fn next_message(&mut self, buffer: &mut [u8]) -> Option<Written> {
        let (now, nonce) = (self.base.now(), self.base.nonce);
        if let Some(ending) = self.base.ending() {
            // A server that wakes must not take the clients that gave it up for ones that chose to leave.
            let first = !core::mem::replace(&mut self.said_goodbye, true) && ending != Ending::TimedOut;
            return first.then(|| self.base.transmit(SERVER, nonce, &Payload::Goodbye, buffer))?;
        }
        let is_loading = self.base.transfers.loading(now).is_some();
        let outside = self.link.is_none() && !is_loading || self.path.silence(now) > REJOIN_SILENCE;
        if outside && self.hello_timer.fire(now, HELLO_INTERVAL) {
            return self.base.transmit(SERVER, nonce, &Payload::Hello(self.hello()), buffer);
        }
        let link = self.link?.tag;
        if let Some(span) = self.local_players.due(now, &mut self.report_timer, HEARTBEAT) {
            return self.send_report(link, span, buffer);
        }
        if self.trace == Trace::Due {
            self.trace = Trace::SentAt(now);
            let (after, hashes) = self.base.timeline.trace(self.base.timeline.last_confirmed());
            return self.base.transmit(SERVER, link, &Payload::Trace(Hashes { after, hashes: &hashes }), buffer);
        }
        let needed = (self.commands.receipt.count, self.base.commands.count(FIRST_ISSUER));
        // A server sends no receipts during a transfer, so every command would be repeated until its end.
        while !is_loading && let Some(span) = self.commands.due(now, self.path.round_trip(), needed) {
            if let Some(commands) = &self.commands.pack(&self.base.commands, FIRST_ISSUER, span) {
                let payload = Payload::Commands(Commands { owner: None, commands });
                return self.base.transmit(SERVER, link, &payload, buffer);
            }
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

    fn send_report(&mut self, link: Tag, span: Span, buffer: &mut [u8]) -> Option<Written> {
        let timeline = &self.base.timeline;
        let awaited = self.received.through(self.newest).zip(0..u128::BITS);
        let missing = awaited.filter(|&(tick, _)| timeline.hash_at(tick).is_none()).map(|(_, bit)| 1 << bit).sum();
        let (last, inputs, left_out) = self.local_players.pack(span);
        let awaits_evidence = match self.trace {
            Trace::SentAt(then) => self.base.now() - then < TRACE_PATIENCE,
            trace => trace == Trace::Due,
        };
        let status = match self.status {
            _ if awaits_evidence => ClientStatus::Following,
            _ if self.awaiting_repair => ClientStatus::Desynced(timeline.last_confirmed(), timeline.confirmed_hash()),
            MatchStatus::Over { .. } => ClientStatus::Over,
            _ => ClientStatus::Following,
        };
        let report = Report {
            stamp: self.path.stamp(self.base.now()),
            received: self.received,
            missing,
            receipt: timeline.schedule.receipt(FIRST_ISSUER),
            status,
            left_out,
            last,
            inputs: &inputs,
        };
        self.base.transmit(SERVER, link, &Payload::Report(report), buffer)
    }
}
