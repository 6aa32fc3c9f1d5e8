//! What a peer sends, and when. All that is unacknowledged is sent again, so there is no other recovery from loss.

use super::Peer;
use super::remote::{Feed, Outbox, Progress};
use crate::net::base::Written;
use crate::net::clock::{MILLISECOND, Micros};
use crate::net::receipt::Receipt;
use crate::net::repeater::Span;
use crate::net::tag::Tag;
use crate::net::tick::Tick;
use crate::net::timeline::Timeline;
use crate::net::types::SessionTypes;
use crate::net::wire::{Commands, Hashes, Inputs, Packed, Payload, RUN_BYTES, Run, Snapshot, pack_inputs, room_among};

const GREETING_INTERVAL: Micros = 100 * MILLISECOND;
/// Inputs go out as soon as there is a new one, and otherwise this often.
const HEARTBEAT: Micros = 15 * MILLISECOND;
/// Hashes are less urgent.
const HASHES_INTERVAL: Micros = 48 * MILLISECOND;
/// As many as fill a datagram.
const MOST_HASHES: i32 = (RUN_BYTES / size_of::<u64>()) as i32;

#[expect(clippy::large_enum_variant, reason = "there is no heap")]
enum Due {
    Plain(Tag, Payload<'static>),
    Inputs { owner: usize, span: Span },
    Commands { owner: usize, span: Span },
    Hashes,
    Trace(Tick),
    Evidence(Tick),
    Handover,
}

impl<G: SessionTypes> Peer<'_, G> {
    /// Each peer is sent all that is due before the next is looked at.
    pub(super) fn next_message(&mut self, buffer: &mut [u8]) -> Option<Written> {
        for to in 0..self.remotes.len() {
            while let Some(due) = self.due(to) {
                if let Some(written) = self.send(to, due, buffer) {
                    return Some(written);
                }
            }
        }
        None
    }

    fn send(&mut self, to: usize, due: Due, buffer: &mut [u8]) -> Option<Written> {
        let remote = &self.remotes[to];
        let (address, link) = (remote.index as u32, remote.link(self.base.nonce));
        match due {
            Due::Plain(tag, payload) => self.base.transmit(address, tag, &payload, buffer),
            Due::Inputs { owner, span } => self.send_inputs(to, owner, span, buffer),
            Due::Commands { owner, span } => self.send_commands(to, owner, span, buffer),
            Due::Hashes => self.send_hashes(to, buffer),
            Due::Trace(tick) => Timeline::<G>::SKIPS_HASHES.then(|| self.send_trace(to, tick, buffer))?,
            Due::Evidence(tick) => self.base.transmit_snapshot(
                (address, remote.nonce?),
                link?,
                &Payload::State(Snapshot::at(tick)),
                buffer,
            ),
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
        let outbox = &mut remote.progress.outbox;
        if let Some(due) = outbox.trace.take().map(Due::Trace).or_else(|| outbox.evidence.take().map(Due::Evidence)) {
            return Some(due);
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

    /// Commands go first, since a tick's inputs do not count without them.
    fn due_in_play(&mut self, to: usize) -> Option<Due> {
        let (now, confirmed) = (self.base.now(), self.base.timeline.last_confirmed());
        if self.own_slots().is_empty() {
            // A spectator has no inputs, and sends an empty run.
            if self.remotes[to].progress.outbox.heartbeat.fire(now, HEARTBEAT) {
                return Some(Due::Inputs { owner: self.index, span: (confirmed, confirmed) });
            }
        } else if let Some(due) = self.due_of(to, self.index) {
            return Some(due);
        }
        if let Some(due) = self.choose_relay(to).and_then(|owner| self.due_of(to, owner)) {
            return Some(due);
        }
        let progress = &mut self.remotes[to].progress;
        (progress.acknowledged < confirmed && progress.outbox.hashes.fire(now, HASHES_INTERVAL)).then_some(Due::Hashes)
    }

    /// Of the disconnected peers whose inputs that one lacks, the one of which it lacks the oldest.
    fn choose_relay(&mut self, to: usize) -> Option<usize> {
        let Progress { received: theirs, outbox, .. } = &mut self.remotes[to].progress;
        let is_lacking = |&owner: &usize| !self.presences[owner].is_here() && theirs[owner] < self.received[owner];
        let older = |one: usize, other: usize| if theirs[other] < theirs[one] { other } else { one };
        let owner = (0..theirs.len()).filter(is_lacking).reduce(older);
        if outbox.feeds.relay.as_ref().map(|&(own, _)| own.into()) != owner {
            outbox.feeds.relay = owner.map(|owner| (owner as u8, Feed::new(theirs[owner])));
        }
        owner
    }

    fn due_of(&mut self, to: usize, owner: usize) -> Option<Due> {
        let (now, schedule, remote) = (self.base.now(), &self.base.timeline.schedule, &mut self.remotes[to]);
        let (theirs, ours) = (remote.progress.received[owner], self.received[owner]);
        let Outbox { feeds, heartbeat, .. } = &mut remote.progress.outbox;
        let feed = feeds.of(owner);
        let needed = (schedule.count_at(owner, theirs), schedule.count_at(owner, ours));
        if let Some(span) = feed.commands.due(now, remote.path.round_trip(), needed) {
            return Some(Due::Commands { owner, span });
        }
        let fresh = feed.inputs.fresh((theirs, ours));
        let is_due =
            if owner == self.index { heartbeat.fire_or(fresh.0 < ours, now, HEARTBEAT) } else { fresh.0 < ours };
        let span = if is_due { fresh } else { feed.inputs.repeat(now, theirs, 0)? };
        Some(Due::Inputs { owner, span })
    }

    #[inline(never)] // Each of these has a datagram on its stack.
    fn send_inputs(&mut self, to: usize, owner: usize, span: Span, buffer: &mut [u8]) -> Option<Written> {
        let (remote, timeline, slots) = (&mut self.remotes[to], &self.base.timeline, self.terms.slots[owner]);
        let inputs_at = |tick| timeline.inputs_at(tick).map(|inputs| slots.iter().map(|slot| &inputs[slot]));
        let theirs = remote.progress.received.get(owner).copied().unwrap_or(span.0);
        let room = room_among(self.presences.len());
        let (last, run) =
            Run::of(span, |last| pack_inputs(theirs.through(last).rev().map_while(inputs_at), slots.len(), room));
        let repeater = &mut remote.progress.outbox.feeds.of(owner).inputs;
        repeater.advance(last, run.bytes.len());
        if owner == self.index && last - run.ticks <= theirs && Some(&last) == self.received.get(owner) {
            repeater.cover(theirs);
        }
        let issued = self.received.get(owner).map(|&ours| timeline.schedule.count_at(owner, ours));
        let has_commands = remote.index < self.received.len();
        let admission = self.admission.filter(|&(by, admission)| by == owner && admission.tick > theirs);
        let message = Inputs {
            stamp: remote.path.stamp(self.base.now()),
            predicted: timeline.last_predicted(),
            advantage: remote.progress.our_advantage as i16,
            compared: remote.progress.compared,
            presences: self.presences.clone(),
            received: self.received.clone(),
            receipt: if has_commands { timeline.schedule.receipt(remote.index) } else { Receipt::default() },
            owner: owner as u8,
            issued: issued.unwrap_or_default(),
            last,
            inputs: &run.bytes,
            admission: admission.map(|(_, admission)| admission),
        };
        self.base.transmit(remote.index as u32, remote.link(self.base.nonce)?, &Payload::Inputs(message), buffer)
    }

    #[inline(never)]
    fn send_commands(&mut self, to: usize, owner: usize, span: Span, buffer: &mut [u8]) -> Option<Written> {
        let remote = &mut self.remotes[to];
        let feed = &mut remote.progress.outbox.feeds.of(owner).commands;
        let commands = &feed.pack(&self.base.timeline.schedule, owner, span)?;
        let payload = Payload::Commands(Commands { owner: Some((owner as u8, self.presences[owner])), commands });
        self.base.transmit(remote.index as u32, remote.link(self.base.nonce)?, &payload, buffer)
    }

    fn send_trace(&mut self, to: usize, last: Tick, buffer: &mut [u8]) -> Option<Written> {
        let ((after, hashes), remote) = (self.base.timeline.trace(last), &self.remotes[to]);
        let payload = Payload::Trace(Hashes { after, hashes: &hashes });
        self.base.transmit(remote.index as u32, remote.link(self.base.nonce)?, &payload, buffer)
    }

    #[inline(never)]
    fn send_hashes(&mut self, to: usize, buffer: &mut [u8]) -> Option<Written> {
        let (after, timeline) = (self.remotes[to].progress.acknowledged, &self.base.timeline);
        let ticks = after.through(timeline.last_confirmed().min(after + MOST_HASHES));
        let hashes: Packed = ticks.map_while(|tick| timeline.hash_at(tick)).flat_map(u64::to_le_bytes).collect();
        self.base.transmit(
            self.remotes[to].index as u32,
            self.remotes[to].link(self.base.nonce)?,
            &Payload::Hashes(Hashes { after, hashes: &hashes }),
            buffer,
        )
    }
}
