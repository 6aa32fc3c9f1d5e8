//! The long soak run. See docs/fuzzing.md.

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::ensure;
use clap::Parser;
use lockball::Arena;
use lockball_tests::soak::{DEEPEST, baked_field, soak};

/// Thirty seconds under each set of rules.
const TICKS_PER_SEED: u32 = 3600;

/// Plays random 4v4 under extreme rules, in turn on the built-in arena and on a mesh, with every check on.
#[derive(Parser)]
#[command(after_help = "Exit status: 0 clean, 1 a panic or an escape, 2 bad input or any other error.")]
struct Args {
    /// Ticks to play, not counting pauses
    #[arg(long, default_value_t = 50_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    /// The first seed. Even seeds play on the built-in arena, odd ones on the mesh
    #[arg(long, value_name = "SEED", default_value_t = 0)]
    first_seed: u64,
    /// A mesh of the standard field [default: the built-in arena as triangles]
    #[arg(long, value_name = "PATH")]
    arena: Option<PathBuf>,
}

fn main() -> ExitCode {
    lockball_tests::conclude(run(&Args::parse()))
}

fn run(args: &Args) -> anyhow::Result<Result<String, String>> {
    ensure!(cfg!(debug_assertions), "this build has no overflow checks: use --profile checked");
    let baked = args.arena.as_deref().map_or_else(|| Ok(baked_field()), lockball::arena::load)?;
    let arenas = [Arena::built_in(), Arena::from_baked(&baked)?];
    let seeds = args.ticks.div_ceil(TICKS_PER_SEED.into());
    let (mut least, mut failures) = (DEEPEST, 0);
    for seed in (0..seeds).map(|index| args.first_seed.wrapping_add(index)) {
        // A panic's message names its thread, and so the seed.
        let thread = thread::Builder::new().name(format!("seed {seed}"));
        let play = || soak(arenas[(seed % 2) as usize], seed, TICKS_PER_SEED);
        match thread::scope(|scope| thread.spawn_scoped(scope, play).map(|running| running.join()))? {
            Ok(Ok(clearance)) => least = least.min(clearance),
            Ok(Err(escape)) => {
                eprintln!("{escape}");
                failures += 1;
            }
            Err(_) => failures += 1,
        }
    }
    let ticks = seeds * u64::from(TICKS_PER_SEED);
    Ok(match failures {
        0 => Ok(format!("{ticks} ticks under {seeds} sets of rules are clean. The least clearance was {least} uu")),
        _ => Err(format!("{failures} of {seeds} seeds failed. Play one again with --ticks 1 --first-seed SEED")),
    })
}
