//! Orders happen exactly once and in order, whether they are inputs or commands.

use std::time::Duration;

use lockball::math::Random;
use lockball::net::{Conditions, Ending, Notice, RequestError, Throttle};
use lockball::simulation::{Command, Sender, Simulation, hash};
use lockball_tests::network::{Fixture, Mode, Rig, link};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};

/// Keeps each slot's orders. `N` numbers of 10 bytes fill out its input.
#[derive(Clone)]
struct Clerk<const RATE: u32, const N: usize = 0> {
    players: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Book {
    /// By slot.
    inputs: Vec<Vec<u16>>,
    commands: Vec<Vec<u16>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Controls<Sticks> {
    sticks: Sticks,
    order: Option<u16>,
}

impl<const RATE: u32, const N: usize> Simulation for Clerk<RATE, N>
where
    [u64; N]: Default + Serialize + for<'de> Deserialize<'de>,
{
    type State = Book;
    type Input = Controls<[u64; N]>;
    type Event = ();

    const TICK_RATE: u32 = RATE;
    const MAX_PLAYERS: usize = 32;
    const MAX_COMMAND_BYTES: usize = 4000;
    const MAX_SNAPSHOT_BYTES: usize = 1 << 20;

    fn fingerprint(&self) -> u64 {
        0
    }

    fn players(&self, _: &Book) -> usize {
        self.players
    }

    fn step(&self, book: &mut Book, inputs: &[Self::Input], _: &mut impl Extend<()>) {
        book.inputs.iter_mut().zip(inputs).for_each(|(orders, input)| orders.extend(input.order));
    }

    fn apply_command(&self, book: &mut Book, sender: Sender, command: &Command) {
        if let (Sender::Player(slot), Some((number, _))) = (sender, command.read::<(u16, Vec<u8>)>()) {
            book.commands[usize::from(slot)].push(number);
        }
    }

    fn guess_input(&self, last: Self::Input) -> Self::Input {
        Controls { order: None, ..last }
    }
}

fn fixture<const RATE: u32, const N: usize>(players: usize, seed: u64) -> Fixture<Clerk<RATE, N>>
where
    [u64; N]: Default + Serialize + for<'de> Deserialize<'de>,
{
    let start = Book { inputs: vec![Vec::new(); players], commands: vec![Vec::new(); players] };
    let mut fixture = Fixture::of(Clerk { players }, start, seed);
    fixture.history = 0;
    fixture
}

/// How the players give orders.
#[derive(Clone, Copy, Debug)]
struct Plan {
    seconds: u64,
    /// Each a second, for each player.
    inputs: u32,
    commands: u32,
    command_bytes: usize,
    /// One frame in this many is followed by a hitch of up to 600 ms.
    frames_per_hitch: u32,
}

const STEADY: Plan = Plan { seconds: 6, inputs: 0, commands: 0, command_bytes: 0, frames_per_hitch: u32::MAX };

/// Gives numbered orders from the moment that a machine has a slot, and asserts that every machine ends up with all of
/// them. `meddle` runs before each frame. It gives the ticks that machine 0 had confirmed by the last order.
fn play<const RATE: u32, const N: usize>(
    rig: &mut Rig<Clerk<RATE, N>>,
    plan: Plan,
    mut meddle: impl FnMut(&mut Rig<Clerk<RATE, N>>, Duration),
) -> u32
where
    [u64; N]: Default + Serialize + for<'de> Deserialize<'de>,
{
    let mut given = rig.session(0).timeline().confirmed().clone();
    let (mut random, mut wakes_at, mut ticks) = (Random::new(1), vec![Duration::ZERO; rig.machines.len()], 0);
    let length = Duration::from_secs(plan.seconds);
    loop {
        let (index, now) = (rig.network.next_machine(), rig.network.elapsed());
        meddle(rig, now);
        if now < length {
            ticks = rig.session(0).timeline().confirmed_tick();
        } else if (0..rig.machines.len()).all(|index| *rig.session(index).timeline().confirmed() == given) {
            break;
        }
        let session = rig.machines[index].role.session();
        assert!(now < length * 10, "{:?} is not {given:?}", session.timeline().confirmed());
        if now < wakes_at[index] {
            continue;
        } else if random.below(plan.frames_per_hitch) == 0 {
            wakes_at[index] = now + Duration::from_millis(random.below(600).into());
        }
        let is_due = |orders: &Vec<u16>, rate: u32| {
            now < length && orders.len() as u128 * 1000 < now.as_millis() * u128::from(rate)
        };
        for (player, slot) in (0..4).map_while(|player| Some((player, session.local_slot(player)?))).collect::<Vec<_>>()
        {
            // They come in bursts, on successive frames.
            let order = (is_due(&given.inputs[slot], plan.inputs) && now.subsec_millis() < 500)
                .then(|| given.inputs[slot].len() as u16);
            given.inputs[slot].extend(order);
            let sticks = std::array::from_fn(|_| hash(&random.next_u32()) | 1 << 63);
            session.set_local_input(player, Controls { sticks, order });
            while player == 0 && is_due(&given.commands[slot], plan.commands) {
                let number = given.commands[slot].len() as u16;
                session.command(Command::custom(&(number, vec![7_u8; plan.command_bytes])).unwrap()).unwrap();
                given.commands[slot].push(number);
            }
        }
        rig.network.run_frame(session, |_, notice| {
            assert!(!matches!(notice, Notice::Desync { .. } | Notice::Dropped | Notice::Ended(_)), "{notice:?}");
        });
    }
    assert_eq!(given.inputs.iter().all(|orders| !orders.is_empty()), plan.inputs > 0);
    assert_eq!(given.commands[0].is_empty(), plan.commands == 0);
    // None comes again later.
    let end = rig.network.elapsed() + Duration::from_secs(2);
    while rig.network.elapsed() < end {
        let session = rig.machines[rig.network.next_machine()].role.session();
        rig.network.run_frame(session, |_, _| {});
        assert_eq!(*session.timeline().confirmed(), given);
    }
    ticks
}

fn any_link() -> impl Strategy<Value = Conditions> {
    let frame_rate = prop::sample::select(&[5, 7, 12, 30, 60, 144, 400, 1000]);
    (0..300_u64, 0..50_u64, 0..30_u32, 0..1500_u64, frame_rate).prop_map(
        |(latency, jitter, loss, outage, frame_rate)| {
            let link = link(latency, jitter, loss).duplication_permille(50).drift_permille(5).frame_rate(frame_rate);
            link.outages(Duration::from_secs(3), Duration::from_millis(outage))
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(96, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(27),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn numbered_orders_happen_once_and_in_order(
        mode in prop::sample::select(&Mode::ALL),
        link in any_link(),
        command_bytes in prop::sample::select(&[0, 400, 3900]),
        frames_per_hitch in 10..300_u32,
        seed: u64,
    ) {
        let plan = Plan { inputs: 8, commands: 5, command_bytes, frames_per_hitch, ..STEADY };
        match seed % 3 {
            0 => play(&mut fixture::<20, 0>(3, seed).party(mode, &[1, 1, 1], link), plan, |_, _| {}),
            1 => play(&mut fixture::<10, 0>(3, seed).party(mode, &[1, 2], link), plan, |_, _| {}),
            _ => play(&mut fixture::<120, 6>(5, seed).party(mode, &[1, 4], link), plan, |_, _| {}),
        };
    }
}

#[test]
fn a_client_that_is_cut_off_and_dropped_loses_no_order_and_repeats_none() {
    for (mode, (from, to), seconds) in Mode::SERVED.into_iter().flat_map(|mode| {
        [((1, 0), 3), ((1, 0), 7), ((0, 1), 3), ((0, 1), 7)].map(|(direction, seconds)| (mode, direction, seconds))
    }) {
        let mut fixture = fixture::<120, 6>(2, 1);
        let plan = Plan { seconds: 12, inputs: 8, commands: 5, ..STEADY };
        play(&mut fixture.party(mode, &[1, 1], link(100, 10, 5)), plan, |rig, now| {
            let millis = now.as_millis();
            rig.network.set_cut(from, to, (2200..2200 + 1000 * seconds).contains(&millis));
            // So the last that the server took are not acknowledged.
            if from == 1 {
                rig.network.set_cut(0, 1, (2050..2300).contains(&millis));
            }
        });
    }
}

#[test]
fn the_same_order_twice_is_two_orders_and_one_in_a_pause_waits() {
    for mode in Mode::ALL {
        let mut fixture = fixture::<20, 0>(2, 1);
        let mut rig = fixture.party(mode, &[1, 1], link(40, 0, 0));
        let run = |rig: &mut Rig<Clerk<20>>| {
            for _ in 0..200 {
                let session = rig.machines[rig.network.next_machine()].role.session();
                rig.network.run_frame(session, |_, _| {});
            }
        };
        for command in [Command::Pause, Command::Resume] {
            run(&mut rig);
            assert_eq!(rig.session(1).is_paused(), command == Command::Resume);
            (0..2).for_each(|_| rig.session(1).set_input(Controls { sticks: [], order: Some(9) }));
            rig.session(1).command(command).unwrap();
        }
        run(&mut rig);
        let slot = rig.session(1).slot().unwrap();
        assert_eq!(rig.session(0).timeline().confirmed().inputs[slot], [9; 4], "{mode:?}");
    }
}

#[test]
fn orders_beyond_all_room_are_counted_and_a_long_command_is_refused() {
    let mut fixture = fixture::<20, 0>(2, 1);
    let mut rig = fixture.party(Mode::Rollback, &[1, 1], link(40, 0, 0));
    (0..1030).for_each(|number| rig.session(0).set_input(Controls { sticks: [], order: Some(number) }));
    assert_eq!(rig.session(0).stats().dropped_orders, 6);
    assert_eq!(rig.session(0).command(Command::from_bytes(&[0; 4001]).unwrap()), Err(RequestError::TooLong));
    assert_eq!(Command::from_bytes(&[0; 4097]), None);
    rig.session(0).leave();
    rig.run_for(100);
    assert!(rig.machines[0].log.news.contains(&Notice::Dropped));
    assert_eq!(rig.machines[0].log.ending, Some(Ending::Stopped));
}

/// Asserts that the last order has happened everywhere within a second, and that the match has kept its pace.
fn assert_keeps_pace<const RATE: u32, const N: usize>(rig: &mut Rig<Clerk<RATE, N>>, plan: Plan, case: &str)
where
    [u64; N]: Default + Serialize + for<'de> Deserialize<'de>,
{
    let mut at_two_seconds = 0;
    let ticks = play(rig, plan, |rig, now| {
        if now.as_secs() < 2 {
            at_two_seconds = rig.session(0).timeline().confirmed_tick();
        }
    });
    let (pace, delay) = ((ticks - at_two_seconds) / (plan.seconds as u32 - 2), rig.network.elapsed().as_secs() - 2);
    assert!(pace * 100 >= RATE * 95 && delay <= plan.seconds, "{case}: {pace} ticks a second, done after {delay} s");
    println!("{case}: {pace} ticks a second, and machine 1 took {} bytes", rig.session(1).stats().bytes_received);
    assert_eq!(rig.network.check_overflow(), Ok(()), "{case}");
    assert!((0..rig.machines.len()).all(|index| rig.session(index).stats().dropped.flood == 0), "{case}");
}

#[test]
fn every_player_gives_twenty_commands_a_second_at_once() {
    let upstream = Mode::Served(Throttle::Upstream);
    for (mode, players, command_bytes) in
        [(upstream, 32, 400), (upstream, 6, 3900), (Mode::Rollback, 16, 400), (Mode::Rollback, 3, 3900)]
    {
        let (plan, case) = (Plan { commands: 20, command_bytes, ..STEADY }, format!("{mode:?} of {players}"));
        assert_keeps_pace(
            &mut fixture::<20, 0>(players, 1).party(mode, &vec![1; players], link(200, 10, 2)),
            plan,
            &case,
        );
    }
    for mode in [upstream, Mode::Rollback] {
        let plan = Plan { commands: 20, ..STEADY };
        assert_keeps_pace(
            &mut fixture::<10, 0>(8, 1).party(mode, &[1; 8], link(200, 10, 2)),
            plan,
            "10 ticks a second",
        );
        assert_keeps_pace(
            &mut fixture::<120, 6>(8, 1).party(mode, &[1; 8], link(200, 10, 2)),
            plan,
            "120 ticks a second",
        );
    }
}

#[test]
fn the_longest_inputs_keep_the_full_tick_rate_at_200_ms() {
    for mode in [Mode::Rollback, Mode::Served(Throttle::Upstream), Mode::Served(Throttle::Downstream)] {
        for (local_players, frame_rate, loss) in [(1, 120, 0), (4, 120, 0), (4, 240, 5)] {
            let mut fixture = fixture::<120, 6>(2 * local_players, 1);
            let mut rig = fixture.party(mode, &[local_players; 2], link(200, 10, loss).frame_rate(frame_rate));
            let case = format!("{mode:?} with {local_players} local players and {loss} % loss");
            assert_keeps_pace(&mut rig, Plan { inputs: 8, ..STEADY }, &case);
            let stats = rig.session(0).stats();
            assert!(
                mode == Mode::Rollback || loss > 0 || stats.starved_inputs * 50 < stats.inputs,
                "{case}: {stats:?}"
            );
        }
    }
}
