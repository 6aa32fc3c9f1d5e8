//! `lockball replay`: describes, checks, compares, exports and shows replay files.

mod export;
mod game_info;
mod info;
mod scenarios;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use lockball::files;
use lockball::replay::{Replay, ReplayError};
use serde::Serialize;

pub(crate) use self::scenarios::show_scenarios;
use crate::game_args::ArenaArgs;
use crate::sources;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Say what a replay holds
    Info(ReportArgs),
    /// Simulate a replay again and compare every tick; status 0 only if it agrees, has no hole and did not end alone
    Verify(ReportArgs),
    /// Find where two machines' recordings of one match diverge, and which is wrong; status 1 if they do
    Diff(DiffArgs),
    /// Write poses, inputs, events or hashes as JSON Lines or CSV
    Export(export::Args),
    /// Write one HTML page that plays a replay in 3D
    View(ViewArgs),
}

#[derive(clap::Args)]
struct ReportArgs {
    /// A .lockball file
    file: PathBuf,
    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    arena: ArenaArgs,
}

#[derive(clap::Args)]
struct DiffArgs {
    /// One machine's recording
    a: PathBuf,
    /// Another machine's
    b: PathBuf,
    /// Where to write the one-step replay that reproduces a desync [default: desync-TICK.lockball, unless --json]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    arena: ArenaArgs,
}

#[derive(clap::Args)]
struct ViewArgs {
    /// A .lockball file
    file: PathBuf,
    /// Where to write the page [default: beside the replay, ending in .html]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the page if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    arena: ArenaArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.action {
        Action::Info(args) => info::run(&args).map(|()| ExitCode::SUCCESS),
        Action::Verify(args) => verify(&args),
        Action::Diff(args) => diff(&args),
        Action::Export(args) => export::run(&args).map(|()| ExitCode::SUCCESS),
        Action::View(args) => view(&args).map(|()| ExitCode::SUCCESS),
    }
}

fn verify(args: &ReportArgs) -> anyhow::Result<ExitCode> {
    let arena = args.arena.load()?;
    let mut replay = open(&args.file)?;
    let (verification, refusal) = match replay.verify(arena) {
        Err(refusal @ ReplayError::Revision(_)) => (replay.verify_snapshots(), Some(refusal)),
        outcome => (outcome, None),
    };
    let verification = verification.map_err(about(&args.file))?;
    let printed = report(&verification, args.json);
    match refusal {
        _ if !verification.passed() => Ok(ExitCode::FAILURE),
        // Status 0 would vouch for ticks that were never simulated.
        Some(refusal) => Err(about(&args.file)(refusal)),
        None => printed.map(|()| ExitCode::SUCCESS),
    }
}

fn diff(args: &DiffArgs) -> anyhow::Result<ExitCode> {
    let arena = args.arena.load()?;
    let diagnosis = open(&args.a)?.diagnose(&mut open(&args.b)?, arena);
    let diagnosis = diagnosis.with_context(|| format!("{} and {}", args.a.display(), args.b.display()))?;
    let mut printed = report(&diagnosis, args.json);
    if let Some((divergence, bytes)) = diagnosis.divergence.as_ref().zip(diagnosis.reproduction())
        && let Some(path) =
            args.out.clone().or((!args.json).then(|| format!("desync-{}.lockball", divergence.tick).into()))
    {
        write_new(&path, bytes, args.force)?;
        if !args.json {
            printed = printed.and(report(&format!("A one-step replay that reproduces it: {}", path.display()), false));
        }
    }
    // A closed pipe must not turn a failed check into success.
    if diagnosis.is_agreed() { printed.map(|()| ExitCode::SUCCESS) } else { Ok(ExitCode::FAILURE) }
}

fn view(args: &ViewArgs) -> anyhow::Result<()> {
    let arena = args.arena.load()?;
    let page = open_and_warn(&args.file)?.page(arena).map_err(about(&args.file))?;
    let path = args.out.clone().unwrap_or_else(|| args.file.with_extension("html"));
    write_new(&path, page.as_bytes(), args.force)?;
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}

/// Writes a file unless that would destroy another. Running a command twice is no error.
fn write_new(path: &Path, bytes: &[u8], force: bool) -> anyhow::Result<()> {
    sources::protect(path)?;
    ensure!(
        force || !path.is_file() || files::holds(path, bytes),
        "{} exists; add --force to replace it",
        path.display()
    );
    files::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn open(path: &Path) -> anyhow::Result<Replay> {
    Replay::open(sources::note(path)).map_err(about(path))
}

/// Opens a replay that has a track to show, and warns of what it has lost.
fn open_and_warn(path: &Path) -> anyhow::Result<Replay> {
    let replay = open(path)?;
    replay.layout().map_err(about(path))?;
    for loss in replay.losses() {
        writeln!(io::stderr(), "warning: {}: {loss}", path.display())?;
    }
    Ok(replay)
}

fn about(path: &Path) -> impl Fn(ReplayError) -> anyhow::Error {
    move |error| match error {
        ReplayError::Arena { recorded: Some(_) } => anyhow!("{}: {error} Give the arena with --arena.", path.display()),
        _ => anyhow!("{}: {error}", path.display()),
    }
}

fn report(outcome: &(impl Display + Serialize), json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string(outcome)? } else { outcome.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}
