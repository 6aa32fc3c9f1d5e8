//! The bookkeeping that peers, clients and servers share.

use heapless::Deque;

use super::clock::{Clock, Micros};
use super::input_queue::InputQueue;
use super::notice::{Ending, Notice};
use super::session::Transmit;
use super::stats::{DropReason, Stats};
use super::tick::Tick;
use super::timeline::Timeline;
use super::types::SessionTypes;
use super::wire::{Payload, Snapshot, WireError, input_fits, longest_message};
use crate::math::Scalar;
use crate::simulation::Simulation;

/// Room for everyone on a full server to join and leave between two polls.
const MOST_NOTICES: usize = 72;

pub(super) struct Base<'a, G: SessionTypes, S = <G as SessionTypes>::Simulation<'a>> {
    pub(super) timeline: Timeline<'a, G, S>,
    pub(super) clock: Clock,
    pub(super) stats: Stats,
    /// What the local player holds now, and what they did since the last tick took an input.
    input: G::Input,
    input_queue: InputQueue<G::Input, 32>,
    input_requested: bool,
    notices: Deque<Notice<G::Event>, MOST_NOTICES>,
    ending: Option<Ending>,
    ending_told: bool,
}

impl<'a, G: SessionTypes> Base<'a, G> {
    pub(super) fn new(timeline: Timeline<'a, G>) -> Self {
        Self {
            stats: Stats { agreed_tick: timeline.confirmed_tick(), ..Stats::default() },
            timeline,
            clock: Clock::new(G::Simulation::TICK_RATE),
            input: G::Input::default(),
            input_queue: InputQueue::new(),
            input_requested: false,
            notices: Deque::new(),
            ending: None,
            ending_told: false,
        }
    }

    pub(super) fn now(&self) -> Micros {
        self.clock.now()
    }

    pub(super) fn notify(&mut self, notice: Notice<G::Event>) {
        // Only a storm of joins and leaves within one frame overflows, and the state does not depend on notices.
        self.notices.push_back(notice).ok();
    }

    /// A session simulates only when no notice is waiting, so that the timeline still shows the tick that a notice is about.
    pub(super) fn is_ready_for_work(&self) -> bool {
        self.ending.is_none() && self.notices.is_empty() && !self.timeline.cues.has_pending_notice()
    }

    pub(super) fn next_notice(&mut self) -> Option<Notice<G::Event>> {
        self.notices.pop_front().or_else(|| self.timeline.cues.poll()).or_else(|| {
            let ending = self.ending.filter(|_| !self.ending_told)?;
            self.ending_told = true;
            Some(Notice::Ended(ending))
        })
    }

    pub(super) fn set_input(&mut self, input: G::Input) {
        // What is pressed while waiting for the match to start is not part of it.
        if self.stats.inputs == 0 {
            self.input_queue.clear();
        }
        if core::mem::replace(&mut self.input, input) != input {
            self.input_queue.push(self.timeline.game(), input);
        }
    }

    /// Alternates between asking for the local input and taking it.
    pub(super) fn take_input(&mut self) -> Option<G::Input> {
        self.input_requested = !self.input_requested;
        if self.input_requested {
            self.notify(Notice::NeedInput);
            return None;
        }
        let input = self.input_queue.take_or(self.input);
        if !input_fits(&input) {
            self.end(Ending::InputTooLong);
            return None;
        }
        self.stats.inputs += 1;
        Some(input)
    }

    pub(super) fn predict(&mut self) {
        self.timeline.predict();
        self.notify(Notice::Stepped);
    }

    pub(super) fn confirm(&mut self) {
        let stepped = self.timeline.lead() <= 0;
        self.timeline.confirm();
        self.notify(Notice::Confirmed { tick: self.timeline.confirmed_tick() });
        if stepped {
            self.notify(Notice::Stepped);
        }
    }

    /// Rolls back, and predicts again up to `head`.
    pub(super) fn correct(&mut self, head: Tick) {
        let distance = self.timeline.rewind_to(head);
        let ticks = self.timeline.lead().unsigned_abs();
        self.stats.rollbacks += 1;
        self.stats.resimulated_ticks += u64::from(ticks);
        if distance >= Scalar::ONE {
            self.stats.corrections += 1;
            self.stats.total_correction += (distance.to_bits() / Scalar::ONE.to_bits()) as u64;
            self.stats.largest_correction = self.stats.largest_correction.max(distance);
        }
        self.notify(Notice::Corrected { ticks, distance });
    }

    pub(super) fn report_desync(&mut self, tick: Tick, address: u32, ours: u64, theirs: u64) {
        self.stats.desyncs += 1;
        self.notify(Notice::Desync { tick: tick.0, address, ours, theirs });
    }

    /// Completes the evidence, if `theirs` is the state that it lacks.
    pub(super) fn offer_evidence(&mut self, tick: Tick, theirs: &G::State) {
        if let Some(evidence) = self.timeline.evidence.as_mut().filter(|e| e.tick == tick && e.theirs.is_none()) {
            evidence.theirs = Some(theirs.clone());
            self.notify(Notice::Evidence);
        }
    }

    pub(super) fn decode<'b>(&self, bytes: &'b [u8]) -> Result<Payload<'b>, WireError> {
        Payload::decode(bytes, longest_message::<G::Simulation<'a>>())
    }

    /// Decodes a state of this match.
    pub(super) fn restore(&self, snapshot: Snapshot) -> Result<G::State, DropReason> {
        let (simulation, players) = (self.timeline.game(), self.timeline.players());
        snapshot.read(simulation).filter(|state| simulation.players(state) == players).ok_or(DropReason::Malformed)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.timeline.game().is_over(self.timeline.confirmed())
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Ends the session on the confirmed state, with every open cue withdrawn.
    pub(super) fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
        self.timeline.rewind_to(self.timeline.last_confirmed());
        self.timeline.cues.withdraw(|_| true);
    }

    pub(super) fn end_gracefully(&mut self) {
        self.end(if self.is_finished() { Ending::Finished } else { Ending::Stopped });
    }

    pub(super) fn count_received(&mut self, bytes: &[u8], outcome: Result<(), DropReason>) {
        self.stats.bytes_received += bytes.len() as u64;
        if let Err(reason) = outcome {
            self.stats.dropped.count(reason);
        }
    }

    /// Encodes a message, with the snapshot of the tick that it names, if any. Ends the session if it does not fit.
    pub(super) fn transmit<'b>(&mut self, to: u32, payload: &Payload, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let Some(length) = self.encode(payload, buffer) else {
            self.end(Ending::MessageTooLong);
            return None;
        };
        self.stats.bytes_sent += length as u64;
        Some(Transmit { to, channel: payload.channel(), bytes: &buffer[..length] })
    }

    fn encode(&self, payload: &Payload, buffer: &mut [u8]) -> Option<usize> {
        let length = payload.encode(buffer)?;
        let Some(Snapshot { tick, .. }) = payload.snapshot() else { return Some(length) };
        let snapshot = self.timeline.game().write_snapshot(self.timeline.state_at(tick)?, &mut buffer[length..])?;
        (snapshot.len() <= G::Simulation::MAX_SNAPSHOT_BYTES).then_some(length + snapshot.len())
    }
}

/// The methods of [`Session`](super::session::Session) that are the same for a peer, a client and a server. Each has a
/// `base`, and its own `receive`, `work` and `next_message`.
macro_rules! shared_session_methods {
    () => {
        fn handle_message(&mut self, now: Duration, from: u32, bytes: &[u8]) {
            self.base.clock.advance(now);
            let outcome = self.receive(from, bytes);
            self.base.count_received(bytes, outcome);
        }

        fn poll(&mut self, now: Duration) -> Option<Notice<G::Event>> {
            self.base.clock.advance(now);
            if self.base.is_ready_for_work() {
                self.work();
            }
            self.base.next_notice()
        }

        fn poll_transmit<'b>(&mut self, now: Duration, buffer: &'b mut [u8; MAX_MESSAGE]) -> Option<Transmit<'b>> {
            self.poll_transmit_into(now, buffer)
        }

        fn poll_transmit_into<'b>(&mut self, now: Duration, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
            self.base.clock.advance(now);
            self.next_message(buffer)
        }

        fn max_message(&self) -> usize {
            $crate::net::wire::longest_message::<G::Simulation<'a>>()
        }

        fn set_input(&mut self, input: G::Input) {
            self.base.set_input(input);
        }

        fn ending(&self) -> Option<Ending> {
            self.base.ending()
        }

        fn timeline(&self) -> &Timeline<'_, G> {
            G::shorten(&self.base.timeline)
        }

        fn tick_fraction(&self) -> Unit {
            self.base.clock.tick_fraction()
        }
    };
}
pub(super) use shared_session_methods;
