//! The messages that a server sends.

use super::Server;
use super::connection::{Connection, Due};
use super::packed_ticks::{PackedTicks, Ticks};
use crate::net::base::Written;
use crate::net::command_log::FIRST_ISSUER;
use crate::net::session::Session;
use crate::net::storage::Storage;
use crate::net::tick::Tick;
use crate::net::types::SessionTypes;
use crate::net::wire::{Commands, Feedback, MatchStatus, Payload, Snapshot, Update, Welcome, game_fingerprint};
use crate::simulation::Simulation;

impl<G: SessionTypes> Server<'_, G> {
    pub(super) fn next_message(&mut self, buffer: &mut [u8]) -> Option<Written> {
        if let Some((to, nonce, refusal)) = self.refusals.pop_front() {
            return self.base.transmit(to, nonce, &Payload::Refused(refusal), buffer);
        }
        if self.base.ending().is_some() {
            let connection = self.connections.iter_mut().find(|connection| !connection.said_goodbye)?;
            connection.said_goodbye = true;
            let tag = if connection.has_link { connection.link } else { connection.nonce };
            return self.base.transmit(connection.address, tag, &Payload::Goodbye, buffer);
        }
        // To begin with the first client each time would take a frame the square of their number.
        let (count, first) = (self.connections.len(), self.last_served.min(self.connections.len()));
        (first..count)
            .chain(0..first)
            .find_map(|index| self.next_message_to(index, buffer).inspect(|_| self.last_served = index))
    }

    fn next_message_to(&mut self, index: usize, buffer: &mut [u8]) -> Option<Written> {
        while let Some(due) = self.connections[index].due(&mut self.base) {
            if let Some(written) = self.send(index, due, buffer) {
                return Some(written);
            }
        }
        self.set_aside_if_loading(index);
        let connection = &mut self.connections[index];
        let payload = self.base.reliable.due(&mut connection.channel, self.base.now())?;
        self.base.transmit(connection.address, connection.link, &payload, buffer)
    }

    fn send(&mut self, index: usize, due: Due, buffer: &mut [u8]) -> Option<Written> {
        let Connection { address, nonce, link, .. } = self.connections[index];
        match due {
            Due::Welcome => self.send_welcome(index, buffer),
            Due::State(tick) => {
                self.base.stats.snapshots += 1;
                self.base.transmit_snapshot((address, nonce), link, &Payload::State(self.snapshot_at(tick)), buffer)
            }
            Due::Commands(span) => {
                let (feed, schedule) = (&mut self.connections[index].commands, &self.base.timeline.schedule);
                let commands = &feed.pack(schedule, FIRST_ISSUER, span)?;
                self.base.transmit(address, link, &Payload::Commands(Commands { owner: None, commands }), buffer)
            }
            Due::Update(ticks) => self.send_update(index, ticks, buffer),
        }
    }

    fn snapshot_at(&self, tick: Tick) -> Snapshot<'static> {
        Snapshot { issued: self.base.timeline.schedule.count_at(FIRST_ISSUER, tick), ..Snapshot::at(tick) }
    }

    fn send_welcome(&mut self, index: usize, buffer: &mut [u8]) -> Option<Written> {
        let connection = &mut self.connections[index];
        if !core::mem::replace(&mut connection.is_welcomed, true) && !connection.has_link {
            self.introduce(index);
        }
        let (simulation, rules, connection) = (self.base.timeline.game(), &mut [0; _], &self.connections[index]);
        let Connection { address, nonce, serial, slots, .. } = *connection;
        let welcome = Welcome {
            nonce: self.base.nonce,
            serial,
            rematches: self.base.timeline.rematches,
            planned_matches: self.base.timeline.planned_matches,
            slots,
            permissions: self.settings.permissions,
            throttle: self.settings.throttle,
            decay: self.settings.input_decay,
            commands: connection.issuer().map(|issuer| self.base.commands.count(issuer)).unwrap_or_default(),
            game: game_fingerprint(simulation),
            rules: simulation.write_rules(rules),
            snapshot: self.snapshot_at(self.base.timeline.last_confirmed()),
        };
        self.base.stats.snapshots += 1;
        self.base.transmit_snapshot((address, nonce), nonce, &Payload::Welcome(welcome), buffer)
    }

    fn send_update(&mut self, index: usize, ticks: Ticks, buffer: &mut [u8]) -> Option<Written> {
        let (timeline, newest) = (&self.base.timeline, self.base.timeline.last_confirmed());
        let feedback = self.buffers_of(&self.connections[index]).map(|buffer| buffer.feedback(newest));
        let feedback = feedback.reduce(|first, other| Feedback { taken: first.taken.min(other.taken), ..first });
        let status = match self.status {
            _ if self.is_paused() => MatchStatus::Paused,
            MatchStatus::Over { .. } if !self.knows_absences(&self.connections[index]) => MatchStatus::Waiting,
            status => status,
        };
        let PackedTicks { last, run, .. } = match self.latest_run.first_mut().filter(|_| G::Storage::CAN_GROW) {
            Some(Some(latest)) if latest.ticks == ticks => &*latest,
            Some(place) => place.insert(ticks.pack(timeline)),
            None => &ticks.pack(timeline),
        };
        let connection = &mut self.connections[index];
        connection.on_sent(ticks.span, *last);
        let update = Update {
            stamp: connection.path.stamp(self.base.now()),
            status,
            newest,
            issued: timeline.schedule.count(FIRST_ISSUER),
            receipt: connection.issuer().map(|issuer| self.base.commands.receipt(issuer)).unwrap_or_default(),
            feedback: feedback.unwrap_or_default(),
            last: *last,
            ticks: &run.bytes,
        };
        self.base.transmit(connection.address, connection.link, &Payload::Update(update), buffer)
    }
}
