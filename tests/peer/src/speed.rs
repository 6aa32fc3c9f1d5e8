//! Timing. The engines take turns in short rounds of the thread's CPU time, and each figure is a median over rounds.

use std::hint::black_box;
use std::io::Write;

use cpu_time::ThreadTime;
use fastrand::Rng;
use lockball::Game;
use lockball::scenario::Scenario;

use crate::case::Case;
use crate::manoeuvres::{WORKLOADS, roam};
use crate::rocket::{self, Run};

const ROUNDS: usize = 15;

/// `games` are on the built-in arena and on the meshes.
pub fn stepping(games: &[Game<'_>; 2], seed: u64, out: &mut impl Write) -> anyhow::Result<()> {
    writeln!(
        out,
        "{:16}{:>12}{:>12}{:>8}{:>12}{:>8}",
        "ticks a second", "RocketSim", "built-in", "ratio", "meshes", "ratio"
    )?;
    for (name, count, make) in WORKLOADS {
        let mut rng = Rng::with_seed(seed);
        let cases: Vec<Case> = (0..count).map(|_| make(&mut rng)).collect();
        let scenarios = cases.iter().map(|case| case.scenario(&games[0])).collect::<anyhow::Result<Vec<_>>>()?;
        let meshed = cases.iter().map(|case| case.scenario(&games[1])).collect::<anyhow::Result<Vec<_>>>()?;
        let round =
            || [time_rocketsim(&cases), time_lockball(&games[0], &scenarios), time_lockball(&games[1], &meshed)];
        let rounds = [(); ROUNDS].map(|()| round());

        let ticks = f64::from(cases.iter().map(|case| case.ticks).sum::<u32>());
        let [theirs, built_in, meshes] = [0, 1, 2].map(|engine| ticks / median(rounds.map(|round| round[engine])));
        let [built_in_ratio, meshes_ratio] = [1, 2].map(|engine| median(rounds.map(|round| round[0] / round[engine])));
        writeln!(out, "{name:16}{theirs:12.0}{built_in:12.0}{built_in_ratio:8.2}{meshes:12.0}{meshes_ratio:8.2}")?;
    }
    Ok(writeln!(out)?)
}

fn time_rocketsim(cases: &[Case]) -> f64 {
    cases.iter().map(Run::new).map(|mut run| seconds(|| black_box(&mut run).play())).sum()
}

fn time_lockball(game: &Game<'_>, scenarios: &[Scenario]) -> f64 {
    let playbacks = scenarios.iter().map(|scenario| scenario.play(game));
    playbacks.map(|mut playback| seconds(|| while black_box(&mut playback).step().is_some() {})).sum()
}

/// Saving a 3v3 and putting it back.
pub fn saving(game: &Game<'_>, seed: u64, out: &mut impl Write) -> anyhow::Result<()> {
    let case = roam(&mut Rng::with_seed(seed), 6);
    let mut run = Run::new(&case);
    run.play();
    let scenario = case.scenario(game)?;
    let mut playback = scenario.play(game);
    while playback.step().is_some() {}
    let mut world = playback.world().clone();
    let mut saved = world.clone();

    let rounds = [(); ROUNDS].map(|()| {
        let [setters, refreshed] = [0, case.cars.len()].map(|cars_to_refresh| {
            seconds_each(|| {
                let saved = black_box(run.arena.get_arena_state());
                rocket::restore(black_box(&mut run.arena), saved);
                rocket::refresh_contacts(&mut run.arena, cars_to_refresh);
            })
        });
        let by_copy = seconds_each(|| {
            black_box(&mut saved).clone_from(&world);
            black_box(&mut world).clone_from(&saved);
        });
        let by_bytes = seconds_each(|| {
            black_box(&game.restore(black_box(&world).snapshot().as_ref()));
        });
        [setters, refreshed, by_copy, by_bytes]
    });
    writeln!(out, "{:48}{:>8}{:>10}{:>10}", "save and restore a 3v3", "ns", "A / this", "B / this")?;
    let ways = [
        "A  RocketSim: get_arena_state and setters",
        "B  RocketSim: the same, wheel contacts refreshed",
        "   lockball: copy, as a rollback does",
        "   lockball: to bytes and back, checked",
    ];
    for (way, name) in ways.into_iter().enumerate() {
        let nanoseconds = 1e9 * median(rounds.map(|round| round[way]));
        let [a, b] = [0, 1].map(|theirs| median(rounds.map(|round| round[theirs] / round[way])));
        writeln!(out, "{name:48}{nanoseconds:8.0}{a:10.1}{b:10.1}")?;
    }
    Ok(writeln!(out)?)
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

fn seconds_each(mut work: impl FnMut()) -> f64 {
    const REPEATS: u32 = 10_000;
    seconds(|| (0..REPEATS).for_each(|_| work())) / f64::from(REPEATS)
}

pub fn median<const N: usize>(mut values: [f64; N]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[N / 2]
}
