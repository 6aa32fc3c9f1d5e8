//! lockball beside RocketSim: `cargo run --release --manifest-path tests/peer/Cargo.toml -- MESHES`.

mod accuracy;
mod case;
mod manoeuvres;
mod rocket;
mod speed;

use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use lockball::{Arena, Game, Rules, arena};

/// Compares lockball with RocketSim on one thread, with both engines in this one program.
#[derive(Parser)]
struct Args {
    /// The folder that holds the game's soccar meshes, mesh_0.cmf to mesh_15.cmf
    meshes: PathBuf,
    /// Print only this table
    #[arg(long)]
    only: Option<Table>,
    /// Chooses the scenarios
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    Speed,
    Saving,
    Accuracy,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let baked = arena::load(&args.meshes)?;
    rocket::load_meshes(&args.meshes)?;
    let arenas = [Arena::built_in(), Arena::from_baked(&baked)?];
    let games =
        |rules: &Rules| anyhow::Ok([Game::new(rules.clone(), arenas[0])?, Game::new(rules.clone(), arenas[1])?]);
    let wanted = |table| args.only.is_none_or(|only| only == table);
    let out = &mut stdout().lock();

    let rules = Rules::default();
    if wanted(Table::Speed) {
        speed::stepping(&games(&rules)?, args.seed, out)?;
    }
    if wanted(Table::Saving) {
        speed::saving(&Game::standard(), args.seed, out)?;
    }
    if wanted(Table::Accuracy) {
        accuracy::report(&games(&rules)?, args.seed, out)?;
    }
    Ok(out.flush()?)
}
