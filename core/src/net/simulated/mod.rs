//! A network in memory under a virtual clock. The same seed gives the same match on every platform.

mod conditions;
mod inbox;
mod line;

use core::time::Duration;

pub use self::conditions::Conditions;
use self::inbox::Inbox;
use self::line::Line;
use super::clock::{MILLISECOND, Micros, SECOND, micros};
use super::notice::Notice;
use super::protocol::{Channel, MAX_DATAGRAM, MAX_MESSAGE};
use super::session::Session;
use super::settings_error::SettingsError;
use super::types::{EventOf, SessionTypes};
use crate::few::{CAN_GROW, Few};
use crate::math::Random;

/// A stream's message is given up after this many losses in a row.
const STREAM_ATTEMPTS: u32 = 16;
/// What a stream waits, beyond a round trip, before it tries again.
const STREAM_RETRY: Micros = 25 * MILLISECOND;
/// A datagram that would queue for longer is lost.
const LONGEST_QUEUE: Micros = 500 * MILLISECOND;
const DEFAULT_MACHINES: usize = 16;

const _: () = assert!(SimulatedNetwork::MAX_MACHINES <= u64::BITS as usize, "`cut_off` has a bit for each machine");

/// Machines that take turns to run a frame, joined by a seeded link with the faults of some [`Conditions`].
///
/// A machine's address is its index, so a server is machine 0. To freeze or kill a machine, skip its frames.
pub struct SimulatedNetwork<'a> {
    conditions: Conditions,
    seed: u64,
    random: Random,
    now: Micros,
    machines: Few<Machine<'a>, DEFAULT_MACHINES>,
    /// The machine whose frame it is.
    current: usize,
    overflow: Option<Overflow>,
}

/// Messages were lost that a real network would have carried, or that no real one could.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Overflow {
    /// A machine's share of the storage was full. So is that of one whose frames are skipped for long.
    #[error("the network's storage is too small: machine {machine} needed at least {bytes} bytes of it")]
    Storage {
        /// The receiver.
        machine: usize,
        /// What its share would have had to be for that message.
        bytes: usize,
    },
    /// A message was longer than its channel allows.
    #[error("a message of {bytes} bytes is too long for its channel")]
    Message {
        /// Its length.
        bytes: usize,
    },
}

struct Machine<'a> {
    inbox: Inbox<'a>,
    next_frame: Micros,
    /// Its clock's reading at the start.
    clock_origin: Micros,
    /// Bit `n` is set while it cannot reach machine `n`.
    cut_off: u64,
    /// In bits a second.
    bandwidth: u32,
    up: Line,
    down: Line,
}

struct Outage {
    machine: u32,
    /// Otherwise it stops receiving.
    stops_sending: bool,
    left: Micros,
}

impl<'a> SimulatedNetwork<'a> {
    /// The most machines: 64 with the `alloc` feature, and otherwise 16.
    pub const MAX_MACHINES: usize = if CAN_GROW { 64 } else { DEFAULT_MACHINES };
    /// Bytes of storage for each machine that hold the traffic of 8 peers at a round trip of a second.
    pub const STORAGE_PER_MACHINE: usize = 256 * 1024;

    /// Messages in flight are kept in `storage`, which is shared out evenly. What does not fit is lost, and
    /// [`check_overflow`](Self::check_overflow) says so.
    pub fn new(
        machines: usize,
        conditions: Conditions,
        seed: u64,
        storage: &'a mut [u8],
    ) -> Result<Self, SettingsError> {
        SettingsError::check("the number of machines", machines, 1..=Self::MAX_MACHINES)?;
        let share = storage.len() / machines;
        SettingsError::check("the bytes of storage for each machine", share, 2 * MAX_MESSAGE..=usize::MAX)?;
        conditions.check().map(|()| Self::unchecked(machines, conditions, seed, storage))
    }

    #[inline(never)]
    pub(crate) fn unchecked(machines: usize, conditions: Conditions, seed: u64, storage: &'a mut [u8]) -> Self {
        let share = storage.len() / machines;
        let mut random = Random::new(seed);
        let machines = storage.chunks_exact_mut(share).take(machines).map(|storage| Machine {
            inbox: Inbox::new(storage),
            next_frame: random.below(SECOND as u32 / conditions.frame_rate).into(),
            clock_origin: random.next_u32().into(),
            cut_off: 0,
            bandwidth: conditions.bandwidth,
            up: Line::default(),
            down: Line::default(),
        });
        Self { conditions, seed, machines: machines.collect(), random, now: 0, current: 0, overflow: None }
    }

    /// Moves time on to the next frame of any machine, and says whose it is.
    pub fn next_machine(&mut self) -> usize {
        self.current = (0..self.machines.len()).min_by_key(|&index| self.machines[index].next_frame).unwrap_or(0);
        let machine = &mut self.machines[self.current];
        self.now = machine.next_frame;
        machine.next_frame += SECOND / Micros::from(self.conditions.frame_rate);
        self.current
    }

    /// Runs the current machine's frame: delivers its messages, hands each notice to `on_notice`, and sends.
    pub fn run_frame<S: Session<G> + ?Sized, G: SessionTypes>(
        &mut self,
        session: &mut S,
        on_notice: impl FnMut(&mut S, Notice<EventOf<G>>),
    ) {
        self.run_frame_with(&mut [0; MAX_MESSAGE], session, on_notice);
    }

    /// Each message passes through `buffer`.
    pub(crate) fn run_frame_with<S: Session<G> + ?Sized, G: SessionTypes>(
        &mut self,
        buffer: &mut [u8],
        session: &mut S,
        mut on_notice: impl FnMut(&mut S, Notice<EventOf<G>>),
    ) {
        let now = self.local_time();
        session.default_seed(self.seed);
        while let Some((from, bytes)) = self.receive_into(buffer) {
            session.handle_message(now, from, bytes);
        }
        while let Some(notice) = session.poll(now) {
            on_notice(session, notice);
        }
        while let Some(message) = session.poll_transmit(now, buffer) {
            self.send(message.to, message.channel, message.bytes);
        }
    }

    /// The true time since the start.
    pub fn elapsed(&self) -> Duration {
        Duration::from_micros(self.now)
    }

    /// What the current machine's own clock reads.
    pub fn local_time(&self) -> Duration {
        let drift = self.now * Micros::from(self.conditions.drift_permille) / 1000;
        let drifted = if self.current.is_multiple_of(2) { self.now + drift } else { self.now - drift };
        Duration::from_micros(self.machines[self.current].clock_origin + drifted)
    }

    /// The next message that has reached the current machine, with its sender's address.
    pub fn receive<'b>(&mut self, buffer: &'b mut [u8; MAX_MESSAGE]) -> Option<(u32, &'b [u8])> {
        self.receive_into(buffer)
    }

    pub(crate) fn receive_into<'b>(&mut self, buffer: &'b mut [u8]) -> Option<(u32, &'b [u8])> {
        self.machines[self.current].inbox.pop(self.now, buffer).map(|(from, bytes)| (from.into(), bytes))
    }

    /// Sends from the current machine. A message that is too long, or for nobody, is lost.
    pub fn send(&mut self, to: u32, channel: Channel, bytes: &[u8]) {
        if bytes.len() > if channel == Channel::Datagram { MAX_DATAGRAM } else { MAX_MESSAGE } {
            self.overflow.get_or_insert(Overflow::Message { bytes: bytes.len() });
            return;
        }
        let reachable = to < self.machines.len() as u32 && self.machines[self.current].cut_off >> to & 1 == 0;
        let Some(queued) = reachable.then(|| self.queue(to as usize, channel, bytes.len())).flatten() else { return };
        let twice = channel == Channel::Datagram && self.happens(self.conditions.duplication_permille);
        for _ in 0..=u8::from(twice) {
            if let Some(departure) = self.departure(to, channel) {
                let jitter = micros(self.conditions.jitter);
                let delay =
                    micros(self.conditions.latency) / 2 + Micros::from(self.random.below(2 * jitter as u32 + 1));
                let arrival = departure + queued + delay.saturating_sub(jitter);
                if let Err(bytes) = self.machines[to as usize].inbox.push(arrival, self.current as u8, bytes) {
                    self.overflow.get_or_insert(Overflow::Storage { machine: to as usize, bytes });
                }
            }
        }
    }

    /// The first message that was lost for its size or for lack of storage, if any was.
    pub fn check_overflow(&self) -> Result<(), Overflow> {
        self.overflow.map_or(Ok(()), Err)
    }

    /// Gives one machine another [bandwidth](Conditions::bandwidth) than the rest.
    pub fn set_bandwidth(&mut self, machine: usize, bits_per_second: u32) {
        if let Some(machine) = self.machines.get_mut(machine) {
            machine.bandwidth = bits_per_second;
        }
    }

    /// The time that a message takes to pass the current machine's link and the receiver's, unless it is dropped.
    fn queue(&mut self, to: usize, channel: Channel, bytes: usize) -> Option<Micros> {
        let (from, now) = (self.current, self.now);
        let wait = self.machines[from].up.wait(now).max(self.machines[to].down.wait(now));
        (channel == Channel::Stream || wait <= LONGEST_QUEUE).then(|| {
            let Machine { up, bandwidth, .. } = &mut self.machines[from];
            let sent = up.carry(now, bytes, *bandwidth);
            let Machine { down, bandwidth, .. } = &mut self.machines[to];
            sent.max(down.carry(now, bytes, *bandwidth)) - now
        })
    }

    /// Cuts the link from one machine to another, in that direction only, or mends it.
    pub fn set_cut(&mut self, from: usize, to: usize, cut: bool) {
        if let Some(machine) = self.machines.get_mut(from).filter(|_| to < Self::MAX_MACHINES) {
            machine.cut_off = machine.cut_off & !(1 << to) | u64::from(cut) << to;
        }
    }

    /// The machine that an [outage](Conditions::outages) is cutting off, if there is one.
    pub fn machine_in_outage(&self) -> Option<usize> {
        self.outage().map(|outage| outage.machine as usize)
    }

    /// When the attempt that gets through is made, if one does.
    fn departure(&mut self, to: u32, channel: Channel) -> Option<Micros> {
        let outage = self.outage_left(to);
        if channel == Channel::Datagram {
            return (outage == 0 && !self.happens(self.conditions.loss_permille)).then_some(self.now);
        }
        let losses = (0..STREAM_ATTEMPTS).find(|_| !self.happens(self.conditions.loss_permille))?;
        Some(self.now + outage + Micros::from(losses) * (micros(self.conditions.latency) + STREAM_RETRY))
    }

    /// How long an outage still keeps the current machine from reaching `to`.
    fn outage_left(&self, to: u32) -> Micros {
        let is_hit = |outage: &Outage| outage.machine == if outage.stops_sending { self.current as u32 } else { to };
        self.outage().filter(is_hit).map_or(0, |outage| outage.left)
    }

    fn outage(&self) -> Option<Outage> {
        let interval = micros(self.conditions.outage_interval);
        let left = interval - self.now % interval;
        (left <= micros(self.conditions.outage_length)).then(|| {
            let mut random = Random::new(self.seed ^ (self.now / interval));
            Outage { machine: random.below(self.machines.len() as u32), stops_sending: random.below(2) == 0, left }
        })
    }

    fn happens(&mut self, permille: u32) -> bool {
        self.random.below(1000) < permille
    }
}
