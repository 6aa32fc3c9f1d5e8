//! `lockball sim`: runs scenarios and prints their trajectories.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use lockball::scenario::{Playback, Reader};

use crate::game_args::GameArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scenarios, one JSON object a line; `-` is standard input
    file: PathBuf,
    /// Print only the ticks that are multiples of N, and the last
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroU32,
    /// Print every field of the world, so that a line with "ticks" added is a scenario with the same future
    #[arg(long)]
    full: bool,
    /// Write a page that plays each scenario in 3D, named after the file, and print its name instead
    #[arg(long, conflicts_with_all = ["every", "full"])]
    view: bool,
    /// Replace the pages if they exist
    #[arg(long, requires = "view")]
    force: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let game = args.game.load()?;
    let (name, source) = open(&args.file)?;
    if args.view {
        let scenarios = Reader::new(source, &game).map(|scenario| scenario.with_context(|| name.clone()));
        return crate::replay::show_scenarios(scenarios, &game, &args.file, args.force).map(|()| ExitCode::SUCCESS);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for scenario in Reader::new(source, &game) {
        let scenario = scenario.with_context(|| name.clone())?;
        print_trajectory(scenario.play(&game), &args, &mut out)?;
        // Whoever feeds a pipe may wait for this answer before writing the next line.
        out.flush()?;
    }
    Ok(ExitCode::SUCCESS)
}

fn open(path: &Path) -> anyhow::Result<(String, Box<dyn Read>)> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(io::stdin().lock())));
    }
    let name = path.display().to_string();
    let file = File::open(crate::sources::note(path)).with_context(|| name.clone())?;
    Ok((name, Box::new(file)))
}

fn print_trajectory(mut playback: Playback<'_>, args: &Args, out: &mut impl Write) -> io::Result<()> {
    loop {
        writeln!(out, "{}", if args.full { playback.full_line() } else { playback.line() })?;
        if playback.is_over() {
            return Ok(());
        }
        for _ in playback.world().tick() % args.every..args.every.get() {
            if playback.step().is_none() {
                break;
            }
        }
    }
}
