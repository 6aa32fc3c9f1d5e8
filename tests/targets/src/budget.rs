//! Plays a bot match of each size on the Cortex-M4 model, and holds what it costs against the budget.
//!
//! Flash and RAM are those of this whole program, so they include the bots and the printing.

use core::hint::black_box;

use lockball_core::{Bot, Game, Input, Phase, Roster, TICK_RATE, World};

use crate::row;
use crate::start::board;

const PLAYED_TICKS: u32 = 60 * TICK_RATE;
const FLASH_BYTES: u32 = if cfg!(feature = "modes") { 208 * 1024 } else { 144 * 1024 };
/// The manual promises this one. The others only catch a large change, and leave about a fifth of room.
const RAM_BYTES: u32 = 16 * 1024;

/// Instructions.
#[derive(Default)]
struct Cost {
    steps: u64,
    worst_step: u32,
    hashes: u64,
}

pub(crate) fn run() -> bool {
    // Hidden from the optimiser, so that the figures hold for any rules and for a baked arena's code too.
    let mut game = Game::standard();
    let game = black_box(&mut game);
    say!("{:34}{:>9}{:>9}", "", "measured", "budget");
    let mut fits = true;
    for (name, team_size, budget) in [("1v1", 1, 22_000), ("3v3", 3, 55_000)] {
        let cost = play(game, team_size);
        let average = |total: u64| (total / u64::from(PLAYED_TICKS)) as u32;
        fits &= row(name, "instructions a step", average(cost.steps), budget);
        say!("{name} {:30}{:9}", "worst step", cost.worst_step);
        say!("{name} {:30}{:9}", "instructions a hash", average(cost.hashes));
    }
    fits &= row("all", "flash, bytes", board::flash_bytes(), FLASH_BYTES);
    fits & row("all", "RAM with stack, bytes", board::peak_stack_bytes(), RAM_BYTES)
}

/// Counts only ticks of open play: countdowns and goal pauses would flatter the average.
#[inline(never)]
fn play(game: &Game, team_size: usize) -> Cost {
    let mut world = game.kickoff(Roster::teams_of(black_box(team_size)), 1);
    let mut bots: [Bot; 6] = core::array::from_fn(|slot| Bot::new(slot, 1));
    let (mut cost, mut played) = (Cost::default(), 0);
    while played < PLAYED_TICKS {
        let inputs = decide(&mut bots[..2 * team_size], game, &world);
        let in_play = world.phase() == Phase::Playing;
        let step = board::instructions(&mut || _ = black_box(&game.step(&mut world, &inputs)));
        let hash = board::instructions(&mut || _ = black_box(world.hash()));
        if in_play {
            played += 1;
            cost.steps += u64::from(step);
            cost.hashes += u64::from(hash);
            cost.worst_step = cost.worst_step.max(step);
        }
    }
    cost
}

#[inline(never)]
fn decide(bots: &mut [Bot], game: &Game, world: &World) -> [Input; 6] {
    core::array::from_fn(|slot| bots.get_mut(slot).map_or(Input::NEUTRAL, |bot| bot.play(game, world)))
}
