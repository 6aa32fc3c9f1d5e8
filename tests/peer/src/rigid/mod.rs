//! Rigid bodies beside Rapier. The engines take turns of a few ticks, so that both meet the same moods of the machine.

mod ours;
mod scenes;
mod theirs;

use std::hint::black_box;
use std::io::Write;

use ours::Lockball;
use scenes::{Engine, Prop, pen, pyramid};
use theirs::Rapier;
use xxhash_rust::xxh3::xxh3_64;

use crate::speed::{median, seconds};

const ROUNDS: usize = 5;
const TICKS: usize = 600;
const TICKS_A_TURN: usize = 20;
const ROLLBACKS: usize = 9;

/// Rapier's, and then lockball's.
type Both = [f64; 2];

/// One run of a scene from its start. Times are in seconds.
struct Round {
    step: Both,
    /// The mean over the run.
    contacts: Both,
    /// The rest is of the last tick.
    rollback: Both,
    bytes: Both,
    top: Both,
}

pub fn report(out: &mut impl Write) -> anyhow::Result<()> {
    let scenes =
        [("party", pen(4, 32)), ("pyramid", pyramid()), ("heap", pen(10, 1000)), ("heap of 100", pen(10, 100))];
    let mut rounds = scenes.each_ref().map(|_| Vec::new());
    for _ in 0..ROUNDS {
        rounds.iter_mut().zip(&scenes).for_each(|(rounds, (_, props))| rounds.push(run(props)));
    }
    let mut table = |title: &str, figure: &dyn Fn(&Round) -> Both| {
        writeln!(out, "{title:32}{:>12}{:>12}{:>8}", "Rapier", "lockball", "ratio")?;
        for ((name, _), rounds) in scenes.iter().zip(&rounds) {
            let figures: [Both; ROUNDS] = std::array::from_fn(|round| figure(&rounds[round]));
            let [theirs, ours] = [0, 1].map(|engine| median(figures.map(|both| both[engine])));
            writeln!(
                out,
                "{name:32}{theirs:12.1}{ours:12.1}{:8.2}",
                median(figures.map(|[theirs, ours]| theirs / ours))
            )?;
        }
        writeln!(out)
    };
    table("a step, µs", &|round| round.step.map(|time| time * 1e6))?;
    table("a rollback of 8 ticks, µs", &|round| round.rollback.map(|time| time * 1e6))?;
    table("the state, KB", &|round| round.bytes.map(|bytes| bytes / 1e3))?;
    table("a step for each contact, ns", &|round| {
        [0, 1].map(|engine| round.step[engine] * 1e9 / round.contacts[engine])
    })?;
    Ok(table("the highest body, cm", &|round| round.top.map(|metres| metres * 100.0))?)
}

fn run(props: &[Prop]) -> Round {
    let (mut theirs, mut ours) = (Rapier::new(props), Lockball::new(props));
    let (mut step, mut contacts) = ([0.0; 2], [0.0; 2]);
    for _ in 0..TICKS / TICKS_A_TURN {
        for (engine, (time, count)) in [turn(&mut theirs), turn(&mut ours)].into_iter().enumerate() {
            step[engine] += time / TICKS as f64;
            contacts[engine] += (count * TICKS_A_TURN) as f64 / TICKS as f64;
        }
    }
    let saved = [theirs.save(), ours.save()];
    let rollbacks = [(); ROLLBACKS].map(|()| [roll_back::<Rapier>(&saved[0]), roll_back::<Lockball>(&saved[1])]);
    Round {
        step,
        contacts,
        rollback: [0, 1].map(|engine| median(rollbacks.map(|both| both[engine]))),
        bytes: saved.map(|bytes| bytes.len() as f64),
        top: [theirs.top(), ours.top()].map(f64::from),
    }
}

/// Its time, and the contacts at its end.
fn turn(engine: &mut impl Engine) -> (f64, usize) {
    (seconds(|| (0..TICKS_A_TURN).for_each(|_| engine.step())), engine.contacts())
}

/// A restore, and after each step a saved state and its hash.
fn roll_back<E: Engine>(saved: &[u8]) -> f64 {
    seconds(|| {
        let mut engine = E::restore(saved);
        for _ in 0..8 {
            engine.step();
            black_box(xxh3_64(&engine.save()));
        }
    })
}
