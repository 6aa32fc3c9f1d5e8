//! What a peer sends, and when. All that is unacknowledged is sent again, so there is no other recovery from loss.

use super::Peer;
use crate::net::clock::{MILLISECOND, Micros};
use crate::net::session::Transmit;
use crate::net::types::SessionTypes;
use crate::net::wire::{Hashes, Inputs, Packed, Payload, RUN_BYTES, Snapshot, pack_inputs};

const GREETING_INTERVAL: Micros = 100 * MILLISECOND;
/// Inputs go out as soon as there is a new one, and otherwise this often.
const HEARTBEAT: Micros = 15 * MILLISECOND;
/// Hashes and a disconnected peer's inputs are less urgent.
const SLOW_INTERVAL: Micros = 48 * MILLISECOND;
/// The most inputs or hashes in one message: as many hashes as fill a datagram.
const LONGEST_RUN: i32 = (RUN_BYTES / size_of::<u64>()) as i32;

enum Due {
    Plain(Payload<'static>),
    Inputs { slot: usize },
    Hashes,
}

impl<G: SessionTypes> Peer<'_, G> {
    pub(super) fn next_message<'b>(&mut self, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (to, due) = (0..self.remotes.len()).find_map(|to| Some((to, self.due(to)?)))?;
        let address = self.remotes[to].index as u32;
        match due {
            Due::Plain(payload) => self.base.transmit(address, &payload, buffer),
            Due::Inputs { slot } => self.send_inputs(to, slot, buffer),
            Due::Hashes => self.send_hashes(to, buffer),
        }
    }

    fn due(&mut self, to: usize) -> Option<Due> {
        let (now, remote) = (self.base.now(), &mut self.remotes[to]);
        // A disconnected peer is sent nothing. If it is alive, it would drop the peers that we name and report that on.
        if self.disconnected.contains(remote.index) || remote.outbox.said_goodbye {
            return None;
        }
        if let Some(tick) = remote.outbox.evidence.take().filter(|&tick| self.base.timeline.state_at(tick).is_some()) {
            return Some(Due::Plain(Payload::State(Snapshot::at(tick))));
        }
        if self.base.ending().is_some() {
            remote.outbox.said_goodbye = true;
            return Some(Due::Plain(remote.outbox.refusal.map_or(Payload::Goodbye, Payload::Refused)));
        }
        if !remote.playing && remote.outbox.greeting.fire(now, GREETING_INTERVAL) {
            return Some(Due::Plain(Payload::Greeting(self.greeting)));
        }
        if remote.greeted { self.due_in_play(to) } else { None }
    }

    fn due_in_play(&mut self, to: usize) -> Option<Due> {
        let (now, remote) = (self.base.now(), &mut self.remotes[to]);
        let newest = self.received.get(self.index).copied();
        let news = core::mem::replace(&mut remote.outbox.newest_input, newest) != newest;
        if remote.outbox.inputs.fire_or(news, now, HEARTBEAT) {
            return Some(Due::Inputs { slot: self.index });
        }
        for (slot, &received) in self.received.iter().enumerate() {
            let lacking = self.disconnected.contains(slot) && remote.received[slot] < received;
            if lacking && remote.outbox.relays[slot].fire(now, SLOW_INTERVAL) {
                return Some(Due::Inputs { slot });
            }
        }
        let unacknowledged = remote.acknowledged < self.base.timeline.last_confirmed();
        (unacknowledged && remote.outbox.hashes.fire(now, SLOW_INTERVAL)).then_some(Due::Hashes)
    }

    fn send_inputs<'b>(&mut self, to: usize, slot: usize, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (remote, timeline) = (&mut self.remotes[to], &self.base.timeline);
        // A spectator has no inputs, and sends an empty run.
        let theirs = if slot < self.received.len() { remote.received[slot] } else { timeline.last_confirmed() };
        let mut length = self.received.get(slot).map_or(0, |&ours| (ours - theirs).min(LONGEST_RUN));
        // The run must reach back to `theirs`, so one of long inputs gives up its newest.
        let (last, inputs) = loop {
            let last = theirs + length;
            match pack_inputs(theirs.through(last).rev().map_while(|tick| Some(timeline.record(tick)?.inputs[slot]))) {
                Some(inputs) => break (last, inputs),
                None => length /= 2,
            }
        };
        let message = Inputs {
            stamp: remote.path.stamp(self.base.now()),
            predicted: timeline.last_predicted(),
            advantage: remote.our_advantage as i16,
            compared: remote.compared,
            disconnected: self.disconnected,
            received: self.received.clone(),
            slot: slot as u8,
            last,
            inputs: &inputs,
        };
        self.base.transmit(remote.index as u32, &Payload::Inputs(message), buffer)
    }

    fn send_hashes<'b>(&mut self, to: usize, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (after, timeline) = (self.remotes[to].acknowledged, &self.base.timeline);
        let ticks = after.through(timeline.last_confirmed().min(after + LONGEST_RUN));
        let hashes: Packed = ticks.map_while(|tick| timeline.hash_at(tick)).flat_map(u64::to_le_bytes).collect();
        self.base.transmit(self.remotes[to].index as u32, &Payload::Hashes(Hashes { after, hashes: &hashes }), buffer)
    }
}
