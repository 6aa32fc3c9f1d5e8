//! The messages that a server sends.

use super::Server;
use super::connection::{Connection, Due};
use crate::net::protocol::Transmit;
use crate::net::schedule::ONLY_ISSUER;
use crate::net::session::Session;
use crate::net::tick::Tick;
use crate::net::types::SessionTypes;
use crate::net::wire::{MatchStatus, Payload, Snapshot, Update, Welcome, game_fingerprint, pack_ticks, room_beside};
use crate::simulation::Simulation;

impl<G: SessionTypes> Server<'_, G> {
    pub(super) fn next_message<'b>(&mut self, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        if let Some((to, nonce, refusal)) = self.refusals.pop_front() {
            return self.base.transmit(to, nonce, &Payload::Refused(refusal), buffer);
        }
        if self.base.ending().is_some() {
            let connection = self.connections.iter_mut().find(|connection| !connection.said_goodbye)?;
            connection.said_goodbye = true;
            return self.base.transmit(connection.address, connection.link, &Payload::Goodbye, buffer);
        }
        let (now, newest) = (self.base.now(), self.base.timeline.last_confirmed());
        for index in 0..self.connections.len() {
            let connection = &mut self.connections[index];
            match connection.due(now, &self.base.timeline) {
                Some(Due::Welcome) => return self.send_welcome(index, buffer),
                Some(Due::State(tick)) => {
                    let snapshot =
                        Snapshot::at(if self.base.timeline.state_at(tick).is_some() { tick } else { newest });
                    self.base.stats.snapshots += 1;
                    return self.base.transmit(connection.address, connection.link, &Payload::State(snapshot), buffer);
                }
                Some(Due::Ticks { last, after, floor, budget }) => {
                    return self.send_update(index, [floor, after, last], budget, buffer);
                }
                None => {}
            }
            if let Some(payload) = self.base.reliable.due(&mut connection.channel, now) {
                return self.base.transmit(connection.address, connection.link, &payload, buffer);
            }
        }
        None
    }

    fn send_welcome<'b>(&mut self, index: usize, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (simulation, rules) = (self.base.timeline.game(), &mut [0; _]);
        let Connection { address, nonce, serial, slots, .. } = self.connections[index];
        let welcome = Welcome {
            nonce: self.base.nonce,
            serial,
            rematches: self.base.timeline.rematches,
            planned_matches: self.base.timeline.planned_matches,
            slots,
            permissions: self.settings.permissions,
            throttle: self.settings.throttle,
            decay: self.settings.input_decay,
            game: game_fingerprint(simulation),
            rules: simulation.write_rules(rules),
            snapshot: Snapshot::at(self.base.timeline.last_confirmed()),
        };
        self.base.stats.snapshots += 1;
        self.base.transmit(address, nonce, &Payload::Welcome(welcome), buffer)
    }

    /// The arguments are those of [`Due::Ticks`].
    fn send_update<'b>(
        &mut self,
        index: usize,
        [floor, after, last]: [Tick; 3],
        budget: usize,
        buffer: &'b mut [u8],
    ) -> Option<Transmit<'b>> {
        let (timeline, newest) = (&self.base.timeline, self.base.timeline.last_confirmed());
        let commands = timeline.schedule.between(ONLY_ISSUER, floor, last);
        let room = room_beside(&commands);
        let ticks = pack_ticks(floor.through(last).rev().map_while(|tick| {
            let budget = if tick > after { room } else { budget.min(room) };
            Some((timeline.hash_at(tick)?, timeline.inputs_at(tick)?, budget))
        }));
        let feedback = self.buffers_of(&self.connections[index]).next().map(|buffer| buffer.feedback(newest));
        let status = match self.status {
            _ if self.is_paused() => MatchStatus::Paused,
            MatchStatus::Over { .. } if !self.knows_absences(&self.connections[index]) => MatchStatus::Waiting,
            status => status,
        };
        let connection = &mut self.connections[index];
        let (stamp, feedback) = (connection.path.stamp(self.base.now()), feedback.unwrap_or_default());
        let update = Update { stamp, status, newest, feedback, last, ticks: &ticks, commands };
        self.base.transmit(connection.address, connection.link, &Payload::Update(update), buffer)
    }
}
