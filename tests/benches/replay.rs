//! The size of a replay, and the time and memory that recording, verifying and seeking take.

use std::error::Error;
use std::time::{Duration, Instant};

use lockball::replay::{Labels, Recorder, Replay};
use lockball::{Arena, Bot, Game, Input, Phase, Roster, Rules, math::Random};

fn main() -> Result<(), Box<dyn Error>> {
    println!("3v3                     ticks      bytes   verify  worst seek  peak memory");
    measure("5 min, bots", 300, false)?;
    measure("5 min, shaking sticks", 300, true)?;
    measure("50 min, bots", 3000, false)
}

/// With `shaking`, every axis changes on every tick, which is the worst that people can do to the compression.
fn measure(name: &str, seconds: u32, shaking: bool) -> Result<(), Box<dyn Error>> {
    let mut rules = Rules::default();
    rules.set("match-seconds", &seconds.to_string())?;
    let game = Game::new(rules, Arena::built_in())?;
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench.lockball");

    let (mut world, mut random) = (game.kickoff(Roster::teams_of(3), 1), Random::new(1));
    let mut bots: [Bot; 6] = std::array::from_fn(|slot| Bot::new(slot, 1));
    let mut recorder = Recorder::new(std::fs::File::create(&path)?, &game, &world, &Labels::new())?;
    while world.phase() != Phase::Ended {
        let mut inputs = bots.each_mut().map(|bot| bot.play(&game, &world));
        for Input { throttle, steer, pitch, yaw, roll, .. } in inputs.iter_mut().filter(|_| shaking) {
            [throttle, steer, pitch, yaw, roll].into_iter().for_each(|axis| *axis ^= (random.next_u32() & 15) as i8);
        }
        let events = game.step(&mut world, &inputs);
        recorder.record(&inputs, &world, &events)?;
    }
    let bytes = recorder.finish()?.metadata()?.len();

    let (verify, outcome) = best_of(3, || Replay::open(&path)?.verify(game.arena()));
    assert!(outcome?.passed());
    let (mut replay, mut worst_seek) = (Replay::open(&path)?, Duration::ZERO);
    // The last tick before each snapshot is the furthest from one. The first seek keeps its block out of the cache.
    for tick in (239..world.tick()).step_by(240) {
        let (time, found) = best_of(3, || replay.seek(&game, 0).and_then(|_| replay.seek(&game, tick)));
        assert_eq!(found?.tick(), tick);
        worst_seek = worst_seek.max(time);
    }
    println!("{name:21} {:7} {bytes:10} {verify:8.0?} {worst_seek:11.1?} {:>12}", world.tick(), peak_memory());
    Ok(std::fs::remove_file(path)?)
}

fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (Duration, T) {
    let timed = std::iter::repeat_with(|| (Instant::now(), work())).map(|(start, outcome)| (start.elapsed(), outcome));
    timed.take(runs).min_by_key(|(time, _)| *time).expect("there is at least one run")
}

/// Of the whole process so far, where the system tells.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim().to_owned()
}
