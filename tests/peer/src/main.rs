//! lockball beside RocketSim and Rapier: `cargo run --release --manifest-path tests/peer/Cargo.toml -- MESHES`.

mod accuracy;
mod case;
mod manoeuvres;
mod rigid;
mod rocket;
mod speed;

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Context;
use clap::{Parser, ValueEnum};
use lockball::{Arena, Game, Rules, arena};

/// Compares lockball with RocketSim and Rapier on one thread, with all engines in this one program.
#[derive(Parser)]
struct Args {
    /// The folder that holds the game's soccar meshes, mesh_0.cmf to mesh_15.cmf. The rigid table needs none
    meshes: Option<PathBuf>,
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
    Rigid,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let out = &mut stdout().lock();
    if args.only == Some(Table::Rigid) {
        return rigid::report(out);
    }
    let meshes = args.meshes.context("the comparison with RocketSim needs the folder of the game's meshes")?;
    let baked = arena::load(&meshes)?;
    rocket::load_meshes(&meshes)?;
    let arenas = [Arena::built_in(), Arena::from_baked(&baked)?];
    let games =
        |rules: &Rules| anyhow::Ok([Game::new(rules.clone(), arenas[0])?, Game::new(rules.clone(), arenas[1])?]);
    let wanted = |table| args.only.is_none_or(|only| only == table);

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
    if wanted(Table::Rigid) {
        rigid::report(out)?;
    }
    Ok(out.flush()?)
}
