//! A rollback peer's own work in a strategy game, with 1 MB of state and with 10 MB.
//!
//! It is all that the session does, hashing every tick, less the time in the game's `step`, `apply_command` and `clone`.
//! Freeing a copy counts as part of making it.

#[path = "../../std-shim/examples/armies/game.rs"]
#[allow(dead_code, reason = "the benchmark uses only part of the example")]
mod game;

use std::cell::Cell;
use std::error::Error;
use std::time::{Duration, Instant};

use game::{Armies, Battle, Built, Kind, March, Orders};
use lockball::math::{Random, Vec3};
use lockball::net::{Peer, PeerSettings, Session, SimulatedNetwork};
use lockball::simulation::{Command, Sender, Simulation, snapshot};
use lockball_tests::network::link;
use serde::{Deserialize, Serialize};

const UNITS_PER_MEGABYTE: u32 = 16_500;
const TICKS: u32 = 200;

thread_local!(static IN_THE_GAME: Cell<Duration> = const { Cell::new(Duration::ZERO) });

fn in_the_game<T>(work: impl FnOnce() -> T) -> T {
    let (began, outcome) = (Instant::now(), work());
    IN_THE_GAME.set(IN_THE_GAME.get() + began.elapsed());
    outcome
}

struct Timed(Armies);

#[derive(Serialize, Deserialize)]
struct State(Battle);

impl Clone for State {
    fn clone(&self) -> Self {
        in_the_game(|| Self(self.0.clone()))
    }
}

impl Drop for State {
    fn drop(&mut self) {
        in_the_game(|| self.0.units.clear());
    }
}

impl Simulation for Timed {
    type State = State;
    type Input = Orders;
    type Event = Built;

    const TICK_RATE: u32 = Armies::TICK_RATE;
    const MAX_COMMAND_BYTES: usize = Armies::MAX_COMMAND_BYTES;
    const MAX_SNAPSHOT_BYTES: usize = Armies::MAX_SNAPSHOT_BYTES;

    fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    fn step(&self, state: &mut State, orders: &[Orders], events: &mut impl Extend<Built>) {
        in_the_game(|| self.0.step(&mut state.0, orders, events));
    }

    fn apply_command(&self, state: &mut State, sender: Sender, command: &Command) {
        in_the_game(|| self.0.apply_command(&mut state.0, sender, command));
    }

    fn guess_input(&self, last: Orders) -> Orders {
        self.0.guess_input(last)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for megabytes in [1, 10] {
        let armies = Armies { players: 2, units: megabytes * UNITS_PER_MEGABYTE, seconds: 60 };
        let runs = (0..3).map(|_| play(&armies)).collect::<Result<Vec<_>, _>>()?;
        let (own, game, rollbacks, bytes) = runs.into_iter().min().ok_or("no run")?;
        println!(
            "{bytes} bytes: {own:.2?} a tick in the session, {game:.2?} in the game, {rollbacks} rollbacks in {TICKS} ticks"
        );
    }
    Ok(())
}

/// Two peers at a round trip of 200 ms each give about five orders a second. It gives the first one's figures.
fn play(armies: &Armies) -> Result<(Duration, Duration, u64, usize), Box<dyn Error>> {
    let mut peers = Vec::new();
    for index in 0..2 {
        let settings = PeerSettings::rollback(2).input_delay(1).prediction_window(8);
        peers.push(Peer::with_simulation(Timed(armies.clone()), State(armies.start()), index, settings, &mut [])?);
        peers[index].own_history(12);
    }
    let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let mut network = SimulatedNetwork::new(2, link(200, 10, 1), 1, &mut storage)?;
    let (mut random, mut whole, mut game) = (Random::new(1), Duration::ZERO, Duration::ZERO);
    while peers[0].timeline().confirmed_tick() < TICKS {
        let index = network.next_machine();
        let peer = &mut peers[index];
        peer.set_input(Orders { build: (random.below(60) == 0).then_some(Kind::Knight) });
        if random.below(15) == 0 {
            let to = Vec3::from_ints(random.below(2000) as i16, random.below(2000) as i16, 0);
            let units = peer.timeline().world().0.select(index as u8, Vec3::ZERO, to).take(200).collect();
            peer.command(Command::custom(&March { units, to }).ok_or("too many units")?)?;
        }
        let (began, _) = (Instant::now(), IN_THE_GAME.take());
        network.run_frame(peer, |_, _| {});
        if index == 0 {
            (whole, game) = (whole + began.elapsed(), game + IN_THE_GAME.get());
        }
    }
    let bytes = snapshot(armies, &peers[0].timeline().confirmed().0).ok_or("no snapshot")?.len();
    Ok(((whole - game) / TICKS, game / TICKS, peers[0].stats().rollbacks, bytes))
}
