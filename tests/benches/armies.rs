//! Hashing, diffing and recording a strategy game, with 1 MB of state and with 10 MB.

#[path = "../../std-shim/examples/armies/game.rs"]
mod game;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use game::{Armies, Battle, Kind, MAP_WIDTH, March, Orders};
use lockball::math::Vec3;
use lockball::replay::{Labels, Replay, SimulationRecorder};
use lockball::simulation::{Command, ForEach, Sender, Simulation, TimedCommand, diff, hash, snapshot};

type Outcome = Result<(), Box<dyn Error>>;

const UNITS_PER_MEGABYTE: u32 = 16_500;

/// The whole takes about a quarter of an hour. `-- MEGABYTES MINUTES` measures one size, in a match of that length.
fn main() -> Outcome {
    let given: Vec<u32> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    for &[megabytes, minutes] in if given.is_empty() { &[[1, 30], [10, 30]] } else { given.as_chunks().0 } {
        let armies = Armies { players: 8, units: megabytes * UNITS_PER_MEGABYTE, seconds: 60 * minutes };
        let mut battle = armies.start();
        (0..200).for_each(|_| _ = play(&armies, &mut battle));
        println!("{} units, {} bytes", battle.units.len(), snapshot(&armies, &battle).ok_or("no snapshot")?.len());
        hashing(&battle)?;
        diffing(&armies, &battle);
        recording(&armies)?;
    }
    Ok(())
}

fn hashing(battle: &Battle) -> Outcome {
    println!("  hash                      {:9.2} GB/s", hash_speed(battle)?);
    // The same units with no fixed-point number, which is the slowest mix to hash.
    let varints = battle.units.iter().map(|(id, unit)| {
        let whole = |vector: Vec3| [vector.x, vector.y].map(|axis| axis.to_bits() >> 8);
        (id, (unit.owner, unit.kind, whole(unit.position), whole(unit.velocity), unit.health))
    });
    println!("  hash, only varints        {:9.2} GB/s", hash_speed(&varints.collect::<BTreeMap<_, _>>())?);
    Ok(())
}

fn hash_speed(value: &impl serde::Serialize) -> postcard::Result<f64> {
    let time = best_of(50, || hash(black_box(value)));
    Ok(postcard::to_allocvec(value)?.len() as f64 / time.as_secs_f64() / 1e9)
}

fn diffing(armies: &Armies, battle: &Battle) {
    let (mut wounded, mut later) = (battle.clone(), battle.clone());
    wounded.units.values_mut().skip(battle.units.len() / 2).take(1).for_each(|unit| unit.health += 1);
    (0..200).for_each(|_| _ = play(armies, &mut later));
    for other in [wounded, later] {
        let count = || diff(battle, &other).map(black_box).count();
        println!("  diff, {:7} fields      {:9.1?}", count(), best_of(7, count));
    }
}

/// A whole match into a file, with a desync and a repair every ten minutes.
fn recording(armies: &Armies) -> Outcome {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("armies.lockball");
    let (file, mut battle, mut calls) = (File::create(&path)?, armies.start(), Calls::default());
    let mut recorder =
        calls.time("new", || SimulationRecorder::new(file, armies.clone(), 0, &battle, &Labels::new()))?;
    while !armies.is_over(&battle) {
        let (command, orders) = play(armies, &mut battle);
        command.iter().try_for_each(|command| calls.time("record_command", || recorder.record_command(command)))?;
        calls.time("record", || recorder.record(&orders, &battle))?;
        if battle.tick % 12_000 == 1001 {
            // A session's evidence can bring both machines' states in one call.
            calls.time("record_desync, twice", || {
                (0..2).try_for_each(|_| recorder.record_desync(battle.tick, Some(&battle)))
            })?;
            calls.time("restart", || recorder.restart(battle.tick, &battle))?;
        }
    }
    let bytes = calls.time("finish", || recorder.finish())?.metadata()?.len();
    for (name, mut times) in calls.0 {
        times.sort_by(|first, second| second.cmp(first));
        println!("  {name:26}{:9.1?} median, slowest {:.1?}", times[times.len() / 2], &times[..times.len().min(5)]);
    }

    let mut replay = Replay::open(&path)?;
    assert!(replay.losses().is_empty() && replay.seek(armies, battle.tick)? == battle);
    let (minutes, snapshots) = (armies.seconds / 60, replay.snapshot_ticks().count());
    println!("  replay of {minutes:2} minutes      {:9.1} MB, with {snapshots} snapshots", bytes as f64 / 1e6);
    println!("  its last state            {:9} bytes", snapshot(armies, &battle).ok_or("no snapshot")?.len());
    Ok(std::fs::remove_file(path)?)
}

/// The wall time of each call, by name.
#[derive(Default)]
struct Calls(BTreeMap<&'static str, Vec<Duration>>);

impl Calls {
    fn time<T>(&mut self, name: &'static str, call: impl FnOnce() -> T) -> T {
        let (began, outcome) = (Instant::now(), call());
        let time = began.elapsed();
        self.0.entry(name).or_default().push(time);
        outcome
    }
}

/// Takes a step. Everyone makes up their losses, which keeps the state's size, and twice a second a player sends up to
/// 200 units across the map.
fn play(armies: &Armies, battle: &mut Battle) -> (Option<TimedCommand>, Vec<Orders>) {
    let command = battle.tick.is_multiple_of(10).then(|| {
        let [x, y, player, ..] = hash(&battle.tick).to_le_bytes().map(i16::from);
        let (corner, player) = (Vec3::from_ints(6 * x, 6 * y, 0), player as u8 % armies.players);
        let units = battle.select(player, corner, corner + Vec3::from_ints(500, 500, 0)).take(200).collect();
        let march = March { units, to: Vec3::from_ints(MAP_WIDTH - 1 - 8 * y, 8 * x, 0) };
        TimedCommand::new(battle.tick + 1, Sender::Player(player), Command::custom(&march).expect("200 units fit"))
    });
    command.iter().for_each(|timed| armies.apply_command(battle, timed.sender, &timed.command));
    let orders = vec![Orders { build: Some(Kind::ALL[battle.tick as usize % 3]) }; armies.players.into()];
    armies.step(battle, &orders, &mut ForEach(drop));
    (command, orders)
}

fn best_of<T>(runs: usize, work: impl Fn() -> T) -> Duration {
    let time = |_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}
