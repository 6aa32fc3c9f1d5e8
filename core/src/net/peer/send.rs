//! What a peer sends, and when. All that is unacknowledged is sent again, so there is no other recovery from loss.

use super::Peer;
use crate::net::clock::{MILLISECOND, Micros};
use crate::net::protocol::Transmit;
use crate::net::tag::Tag;
use crate::net::types::SessionTypes;
use crate::net::wire::{Admission, Hashes, Inputs, Packed, Payload, RUN_BYTES, Snapshot, pack_inputs, room_beside};

const GREETING_INTERVAL: Micros = 100 * MILLISECOND;
/// Inputs go out as soon as there is a new one, and otherwise this often.
const HEARTBEAT: Micros = 15 * MILLISECOND;
/// Hashes and a disconnected peer's inputs are less urgent.
const SLOW_INTERVAL: Micros = 48 * MILLISECOND;
/// The most inputs or hashes in one message: as many hashes as fill a datagram.
const LONGEST_RUN: i32 = (RUN_BYTES / size_of::<u64>()) as i32;

#[expect(clippy::large_enum_variant, reason = "there is no heap")]
enum Due {
    Plain(Tag, Payload<'static>),
    Inputs { owner: usize },
    Hashes,
    Handover,
}

impl<G: SessionTypes> Peer<'_, G> {
    pub(super) fn next_message<'b>(&mut self, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (to, due) = (0..self.remotes.len()).find_map(|to| Some((to, self.due(to)?)))?;
        match due {
            Due::Plain(tag, payload) => self.base.transmit(self.remotes[to].index as u32, tag, &payload, buffer),
            Due::Inputs { owner } => self.send_inputs(to, owner, buffer),
            Due::Hashes => self.send_hashes(to, buffer),
            Due::Handover => self.send_handover?(self, to, buffer),
        }
    }

    fn due(&mut self, to: usize) -> Option<Due> {
        let (now, nonce, is_over) = (self.base.now(), self.base.nonce, self.base.ending().is_some());
        let (is_member, remote) = (self.is_live(&self.remotes[to]), &mut self.remotes[to]);
        if let Some(refusal) = remote.refusal.take() {
            remote.said_goodbye = is_over;
            return Some(Due::Plain(remote.nonce.unwrap_or(Tag::ANYONE), Payload::Refused(refusal)));
        }
        if !is_member || remote.said_goodbye {
            return (!is_over && self.is_greeting_due_across_split(to)).then(|| self.greeting(to));
        }
        if core::mem::take(&mut remote.progress.outbox.handover) && self.send_handover.is_some() {
            return Some(Due::Handover);
        }
        let evidence = remote.progress.outbox.evidence.take();
        if let Some(tick) = evidence.filter(|&tick| self.base.timeline.state_at(tick).is_some()) {
            return Some(Due::Plain(remote.link(nonce)?, Payload::State(Snapshot::at(tick))));
        }
        if is_over {
            remote.said_goodbye = true;
            return Some(Due::Plain(remote.link(nonce)?, Payload::Goodbye));
        }
        if !remote.progress.playing && remote.progress.outbox.greeting.fire(now, GREETING_INTERVAL) {
            return Some(self.greeting(to));
        }
        let link = remote.link(nonce).filter(|_| remote.is_linked)?;
        if let Some(payload) = self.base.reliable.due(&mut remote.channel, now) {
            return Some(Due::Plain(link, payload));
        }
        if remote.progress.greeted { self.due_in_play(to) } else { None }
    }

    fn greeting(&self, to: usize) -> Due {
        Due::Plain(self.base.nonce, Payload::Greeting(self.greeting_for(to)))
    }

    /// A peer learns that it is given up only once all have done so. Or it would drop us, and have the others do that too.
    fn is_greeting_due_across_split(&mut self, to: usize) -> bool {
        let remote = &self.remotes[to];
        // Between matches nothing is agreed, but a new session has nobody to drop.
        let awaits_next_match = remote.has_restarted && self.base.is_between_matches();
        (awaits_next_match || (self.departed | self.higher_part()).contains(remote.index))
            && self.remotes[to].progress.outbox.greeting.fire(self.base.now(), GREETING_INTERVAL)
    }

    fn due_in_play(&mut self, to: usize) -> Option<Due> {
        let (now, progress) = (self.base.now(), &mut self.remotes[to].progress);
        let newest = self.received.get(self.index).copied();
        let news = core::mem::replace(&mut progress.outbox.newest_input, newest) != newest;
        if progress.outbox.inputs.fire_or(news, now, HEARTBEAT) {
            return Some(Due::Inputs { owner: self.index });
        }
        for (owner, &received) in self.received.iter().enumerate() {
            let lacking = !self.presences[owner].is_here() && progress.received[owner] < received;
            if lacking && progress.outbox.relays[owner].fire(now, SLOW_INTERVAL) {
                return Some(Due::Inputs { owner });
            }
        }
        let unacknowledged = progress.acknowledged < self.base.timeline.last_confirmed();
        (unacknowledged && progress.outbox.hashes.fire(now, SLOW_INTERVAL)).then_some(Due::Hashes)
    }

    fn send_inputs<'b>(&mut self, to: usize, owner: usize, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (remote, timeline, slots) = (&mut self.remotes[to], &self.base.timeline, self.terms.slots[owner]);
        let inputs_at = |tick| {
            let (inputs, mut slots) = (timeline.inputs_at(tick)?, slots.iter());
            Some(core::array::from_fn(|_| slots.next().map(|slot| inputs[slot]).unwrap_or_default()))
        };
        // A spectator has no inputs, and sends an empty run.
        let theirs =
            if owner < self.received.len() { remote.progress.received[owner] } else { timeline.last_confirmed() };
        let mut length = self.received.get(owner).map_or(0, |&ours| (ours - theirs).min(LONGEST_RUN));
        // The run must reach back to `theirs`, so one of long inputs gives up its newest.
        let (last, inputs, commands) = loop {
            let last = theirs + length;
            let commands = timeline.schedule.between(owner, theirs, last);
            match pack_inputs(theirs.through(last).rev().map_while(inputs_at), slots.len()) {
                Some(inputs) if inputs.len() <= room_beside(&commands) => break (last, inputs, commands),
                _ => length /= 2,
            }
        };
        let admission =
            self.admission.filter(|&(by, Admission { tick, .. })| by == owner && tick > theirs && tick <= last);
        let message = Inputs {
            stamp: remote.path.stamp(self.base.now()),
            predicted: timeline.last_predicted(),
            advantage: remote.progress.our_advantage as i16,
            compared: remote.progress.compared,
            presences: self.presences.clone(),
            received: self.received.clone(),
            owner: owner as u8,
            last,
            inputs: &inputs,
            commands,
            admission: admission.map(|(_, admission)| admission),
        };
        self.base.transmit(remote.index as u32, remote.link(self.base.nonce)?, &Payload::Inputs(message), buffer)
    }

    fn send_hashes<'b>(&mut self, to: usize, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (after, timeline) = (self.remotes[to].progress.acknowledged, &self.base.timeline);
        let ticks = after.through(timeline.last_confirmed().min(after + LONGEST_RUN));
        let hashes: Packed = ticks.map_while(|tick| timeline.hash_at(tick)).flat_map(u64::to_le_bytes).collect();
        self.base.transmit(
            self.remotes[to].index as u32,
            self.remotes[to].link(self.base.nonce)?,
            &Payload::Hashes(Hashes { after, hashes: &hashes }),
            buffer,
        )
    }
}
