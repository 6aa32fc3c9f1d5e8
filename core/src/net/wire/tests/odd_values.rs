//! Well-formed messages with odd values in them, which get further into a session than random bytes do.

use core::time::Duration;
use std::vec::Vec;

use proptest::prelude::*;

use super::*;
use crate::World;
use crate::math::Random;

/// Draws values that are mostly plausible, and otherwise at the ends of their ranges.
struct OddValues {
    random: Random,
    /// The tick of the session under test.
    tick: Tick,
}

impl OddValues {
    fn number(&mut self) -> u32 {
        let any = self.random.next_u32();
        [0, 0, 1, any % 8, any % 300, any, u32::MAX, 1 << 31, 1 << 15][self.random.below(9) as usize]
    }

    fn tick(&mut self) -> Tick {
        let offset = if self.random.below(3) == 0 { self.number() } else { self.random.below(4) }.cast_signed();
        if self.random.below(2) == 0 { self.tick + offset } else { self.tick - offset }
    }

    fn stamp(&mut self) -> Stamp {
        Stamp { sequence: self.number() as u16, time: self.number() as u16, echo: Some(self.number() as u16) }
    }

    /// Zeros, which are whole inputs, hashes or ticks of two cars.
    fn run(&mut self, unit: usize) -> &'static [u8] {
        &[0; 1000][..unit * (self.number() as usize % 100)]
    }

    /// A message with a snapshot of `world` that claims another tick.
    fn snapshot(&mut self, tag: Tag, world: &World) -> Vec<u8> {
        let (mut bytes, Tick(tick)) = (world.snapshot().to_vec(), self.tick());
        bytes[world.fields().next().unwrap().bytes()].copy_from_slice(&tick.to_le_bytes());
        encoded(tag, &state(tick, &bytes))
    }

    fn commands(&mut self, tag: Tag, owner: Option<u8>, sender: Sender) -> Vec<u8> {
        let command = &[Command::Pause, Command::Resume, Command::Resume][self.random.below(3) as usize];
        let timed: Vec<_> =
            (0..self.number() % 5).map(|_| TimedCommand::new(self.tick().0, sender, command.clone())).collect();
        let commands = &pack_commands(timed.iter().map(|timed| (Tick(self.number()), timed))).0;
        encoded(tag, &Payload::Commands(Commands { owner: owner.map(|peer| (peer, Presence::default())), commands }))
    }

    fn receipt(&mut self) -> Receipt {
        Receipt { count: Tick(self.number()), gaps: self.number().into() }
    }

    fn update(&mut self) -> Update<'static> {
        let [depth, starved, margin, surplus, lag] = [(); 5].map(|()| self.number());
        let lag = Some(lag.cast_signed()).filter(|_| self.random.below(4) > 0);
        let feedback = Feedback {
            taken: self.tick(),
            depth: depth as u8,
            starved,
            margin: margin as u8,
            surplus: surplus as i16,
            lag,
        };
        let status = if self.random.below(20) == 0 { MatchStatus::Waiting } else { MatchStatus::Running };
        Update {
            stamp: self.stamp(),
            status,
            newest: self.tick(),
            feedback,
            last: self.tick(),
            ticks: self.run(10),
            issued: Tick(self.number() * self.random.below(2)),
            receipt: self.receipt(),
        }
    }

    fn report(&mut self) -> Report<'static> {
        let missing = u128::MAX / u128::from(self.number() | 1);
        let statuses = [ClientStatus::Following, ClientStatus::Desynced(self.tick(), 0), ClientStatus::Over];
        let status = statuses[self.random.below(3) as usize];
        let (receipt, left_out) = (self.receipt(), Some(self.tick()));
        Report {
            stamp: self.stamp(),
            received: self.tick(),
            missing,
            receipt,
            status,
            left_out,
            last: self.tick(),
            inputs: self.run(1),
        }
    }

    fn inputs(&mut self) -> Inputs<'static> {
        Inputs {
            stamp: self.stamp(),
            predicted: self.tick(),
            advantage: self.number() as i16,
            compared: self.tick(),
            presences: if self.random.below(30) == 0 { presences(Exit::Lost) } else { few([Presence::default(); 3]) },
            admission: Some(Admission { tick: self.tick(), peers: SlotSet::ALL, delay: self.number() as u8 }),
            received: few([self.tick(), self.tick(), self.tick()]),
            issued: Tick(self.number() * self.random.below(2)),
            receipt: self.receipt(),
            ..inputs(self.number() as u8 % 4, self.tick().0, self.run(1))
        }
    }
}

/// Runs frames, each with a few of `message`'s from address `from`.
fn survive(
    session: &mut impl Session<Game<'static>>,
    from: u32,
    seed: u64,
    message: impl Fn(&mut OddValues, &World) -> Vec<u8>,
) {
    let (mut values, mut now, mut buffer) =
        (OddValues { random: Random::new(seed), tick: Tick(0) }, Duration::ZERO, [0; MAX_MESSAGE]);
    for _ in 0..40 {
        now += Duration::from_millis(values.random.below(40).into());
        for _ in 0..6 {
            values.tick = Tick(session.timeline().confirmed_tick());
            session.handle_message(now, from, &message(&mut values, session.timeline().confirmed()));
        }
        _ = session.command(Command::Resume);
        assert!(core::iter::from_fn(|| session.poll(now)).take(10_000).count() < 10_000);
        let sent = core::iter::from_fn(|| Some(decoded(session.poll_transmit(now, &mut buffer)?.bytes).is_ok()));
        assert!(sent.take(100).inspect(|&sound| assert!(sound)).count() < 100);
        assert!(session.stats().loss_permille() <= 1000);
    }
}

fn served(downstream: bool) -> (Server<'static>, Client<'static>, Tag) {
    let (mut server, mut client) =
        (server(if downstream { Throttle::Downstream } else { Throttle::Upstream }), client(Some(1)));
    let tag = connect(&mut server, &mut client, 1);
    (server, client, tag)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..crate::math::tests::seeded() })]

    #[test]
    fn a_server_neither_panics_nor_spins(seed: u64, downstream: bool) {
        let (mut server, _, tag) = served(downstream);
        survive(&mut server, 1, seed, |values, _| match values.random.below(6) {
            0 => values.commands(tag, None, Sender::Player(0)),
            _ => encoded(tag, &Payload::Report(values.report())),
        });
    }

    #[test]
    fn a_client_neither_panics_nor_spins(seed: u64, downstream: bool) {
        let (_, mut client, tag) = served(downstream);
        survive(&mut client, SERVER, seed, |values, world| match values.random.below(12) {
            0 => values.snapshot(tag, world),
            1 | 2 => values.commands(tag, None, Sender::Server),
            _ => encoded(tag, &Payload::Update(values.update())),
        });
    }

    #[test]
    fn a_peer_neither_panics_nor_spins(seed: u64) {
        let (mut peer, tag) = peer();
        survive(&mut peer, 1, seed, |values, world| match values.random.below(12) {
            0 => values.snapshot(tag, world),
            1 | 2 => encoded(tag, &Payload::Hashes(Hashes { after: values.tick(), hashes: values.run(8) })),
            3 | 4 => values.commands(tag, Some(1), Sender::Player(1)),
            _ => encoded(tag, &Payload::Inputs(values.inputs())),
        });
    }
}
