//! The game of `example/own_game.c` as a Rust user would write it. `bench/run` times the three twins.

use std::error::Error;
use std::time::{Duration, Instant};

use lockball_core::math::{Random, Scalar, Vec3};
use lockball_core::net::{Conditions, CueStatus, FULL_HISTORY, Notice, Peer, PeerSettings, Session, SimulatedNetwork};
use lockball_core::simulation::{Simulation, hash};
use serde::{Deserialize, Serialize};

const SQUAD: usize = 4;
const UNITS: usize = 2 * SQUAD;
const FULL_HP: i16 = 100;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Unit {
    position: Vec3,
    hp: i16,
    reload: u8,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    tick: u32,
    random: Random,
    units: [Unit; UNITS],
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Input {
    x: i8,
    y: i8,
    fire: bool,
}

#[derive(Clone, Copy)]
struct Skirmish {
    length: u32,
}

impl Simulation for Skirmish {
    type State = State;
    type Input = Input;
    /// The unit that fell.
    type Event = u8;

    const TICK_RATE: u32 = 60;

    fn fingerprint(&self) -> u64 {
        hash("skirmish")
    }

    fn is_over(&self, state: &State) -> bool {
        state.tick >= self.length
    }

    fn step(&self, state: &mut State, inputs: &[Input], events: &mut impl Extend<u8>) {
        if self.is_over(state) {
            return;
        }
        state.tick += 1;
        for index in 0..UNITS {
            let (input, other) = (inputs[index / SQUAD], (index + SQUAD) % UNITS);
            let Ok([unit, target]) = state.units.get_disjoint_mut([index, other]) else { continue };
            let heading = Vec3::<Scalar>::from_ints(input.x.into(), input.y.into(), 0).direction().unwrap_or_default();
            unit.position += heading.times(Scalar::from_int((index % SQUAD + 1) as i16));
            if unit.reload > 0 {
                unit.reload -= 1;
            } else if input.fire && !(target.position - unit.position).longer_than(Scalar::from_int(500)) {
                unit.reload = 20;
                target.hp -= state.random.below(30) as i16;
                if target.hp <= 0 {
                    events.extend([other as u8]);
                    target.hp += FULL_HP;
                }
            }
        }
    }
}

fn scripted(slot: u32, tick: u32) -> Input {
    Input { x: (tick / (17 + 6 * slot) % 3) as i8 - 1, y: (tick / (29 - 4 * slot) % 3) as i8 - 1, fire: tick % 50 < 30 }
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = Skirmish { length: std::env::args().nth(1).ok_or("give the ticks")?.parse()? };
    let unit = |index| Unit { position: Vec3::from_ints(60 * index as i16, 0, 0), hp: FULL_HP, reload: 0 };
    let start = State { tick: 0, random: Random::new(7), units: std::array::from_fn(unit) };
    let mut histories = [(); 2].map(|()| vec![start.clone(); FULL_HISTORY]);
    let settings = PeerSettings::rollback(2).input_delay(2).prediction_window(15);
    let peer = |(index, history)| Peer::with_simulation(game, start.clone(), index, settings, history);
    let mut peers =
        histories.iter_mut().map(|states| &mut states[..]).enumerate().map(peer).collect::<Result<Vec<_>, _>>()?;

    let link = Conditions::perfect().latency(Duration::from_millis(150)).jitter(Duration::from_millis(20));
    let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
    let mut network = SimulatedNetwork::new(2, link.loss_permille(100), 7, &mut storage)?;
    let (mut inputs, mut fallen, mut has_ended, began) = ([0; 2], [0; 2], [false; 2], Instant::now());
    while has_ended != [true; 2] {
        let slot = network.next_machine();
        network.run_frame(&mut peers[slot], |peer, notice| match notice {
            Notice::NeedInput => {
                peer.set_input(scripted(slot as u32, inputs[slot]));
                inputs[slot] += 1;
            }
            Notice::Cue { status: CueStatus::Confirmed, .. } => fallen[slot] += 1,
            Notice::Ended(_) => has_ended[slot] = true,
            _ => {}
        });
    }
    let nanoseconds = began.elapsed().as_nanos();
    for (slot, timeline) in peers.iter().map(Session::timeline).enumerate() {
        let (ticks, hash) = (timeline.confirmed().tick, timeline.confirmed_hash());
        println!("peer {slot}: {} fell in {ticks} ticks, hash {hash:016x}", fallen[slot]);
    }
    println!("{} ns", nanoseconds / u128::from(2 * game.length));
    Ok(())
}
