//! `lockball fuzz`: finds a determinism bug in a game's crate, and shrinks it.
//!
//! The game runs in a harness, whose source is in the package's folder `harness`. This side knows it only as bytes.

mod builds;
mod case;
mod cause;
mod checks;
mod corpus;
mod finding;
mod jobs;
#[path = "../../../../harness/messages.rs"]
mod messages;
mod process;
mod programs;
mod project;
mod recording;
mod report;
mod run;
mod shrink;
mod stored;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lockball::simulation::hash;
use signal_hook::consts::{SIGINT, SIGTERM};

use self::builds::{Build, TARGETS};
use self::programs::{Built, Programs};
use self::project::{CrateArgs, Project};
use self::report::Summary;
use self::run::{Budget, Run};
use self::stored::Stored;
use crate::output::log;

const DEFAULT_TARGETS: &str = "small-std,i686,powerpc,wasm32";
const DEFAULT_SECONDS: u64 = 120;

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 nothing found, 1 a finding, 2 any other error.")]
pub(crate) struct Args {
    #[command(flatten)]
    game: CrateArgs,
    /// The builds to compare with the native one, separated by commas
    #[arg(long, value_name = "BUILDS", value_delimiter = ',', default_value = DEFAULT_TARGETS)]
    #[arg(value_parser = target_parser(), ignore_case = true)]
    targets: Vec<Option<&'static Build>>,
    /// How long to look, after the builds [default: 120, unless --ticks]
    #[arg(long)]
    seconds: Option<NonZeroU64>,
    /// Stop once this many ticks have been compared, under all checks together
    #[arg(long)]
    ticks: Option<NonZeroU64>,
    /// Repeat the run that had this seed, the same corpus and the same --jobs [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// A replay of a real match, or a folder of them, to start from. May be repeated
    #[arg(long, value_name = "PATH")]
    replays: Vec<PathBuf>,
    /// Where the cases are kept between runs [default: in cargo's target folder]
    #[arg(long, value_name = "FOLDER")]
    corpus: Option<PathBuf>,
    /// Do one part of a run that several machines share, such as 2/8
    #[arg(long, value_name = "PART/PARTS", default_value = "1/1", value_parser = parse_shard)]
    shard: (usize, usize),
    /// How many cores to use [default: all]
    #[arg(long, short)]
    jobs: Option<NonZeroUsize>,
    /// Where to save a finding [default: here]
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Only play this finding or replay under every check
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seconds", "ticks", "seed", "replays", "corpus", "shard", "out"])]
    repeat: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn target_parser() -> impl TypedValueParser<Value = Option<&'static Build>> {
    let names = PossibleValuesParser::new(TARGETS.iter().map(|build| build.name).chain(["none"]));
    names.map(|name| TARGETS.iter().find(|build| build.name.eq_ignore_ascii_case(&name)))
}

fn parse_shard(text: &str) -> anyhow::Result<(usize, usize)> {
    let numbers = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers
        .filter(|&(part, parts)| (1..=parts).contains(&part))
        .context("give a part from 1 and the number of parts, such as 2/8")
}

pub(crate) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let targets = Vec::from_iter(TARGETS.iter().filter(|&build| args.targets.contains(&Some(build))));
    let project = Project::find(&args.game, &targets)?;
    // Files are read first, so that a bad one is refused before the builds.
    let summary = if let Some(path) = &args.repeat {
        let stored = stored::read(path)?;
        repeat(Built::new(project, &targets)?.programs()?, stored)?
    } else {
        let corpus = args.corpus.clone().unwrap_or_else(|| project.home.join("corpus"));
        args.out.iter().chain([&corpus]).try_for_each(|folder| stored::make_folder(folder))?;
        let mut files = [Vec::new(), stored::read_all(&corpus, "case")?];
        for path in &args.replays {
            let replays = stored::read_all(path, "lockball")?;
            ensure!(!replays.is_empty(), "{} has no .lockball file", path.display());
            files[0].extend(replays);
        }
        search(args, Built::new(project, &targets)?.programs()?, files, corpus)?
    };
    let text = if args.json { serde_json::to_string(&summary)? } else { summary.to_string() };
    let printed = writeln!(io::stdout(), "{text}");
    // A closed pipe must not turn a finding into success.
    Ok(if summary.finding.is_some() { ExitCode::FAILURE } else { printed.map(|()| ExitCode::SUCCESS)? })
}

fn repeat(programs: Programs, stored: Stored) -> anyhow::Result<Summary> {
    let confirmed = finding::confirm(programs, &stored.games(programs)?)?;
    let finding = confirmed.map(|(check, games)| finding::describe(programs, check, games)).transpose()?;
    Ok(Summary { finding, ..Summary::default() })
}

fn search(
    args: &Args,
    programs: Programs,
    [matches, cases]: [Vec<Stored>; 2],
    corpus: PathBuf,
) -> anyhow::Result<Summary> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let seconds = args.seconds.map(u64::from).or(args.ticks.is_none().then_some(DEFAULT_SECONDS));
    let budget = Budget {
        time: seconds.map_or(Duration::MAX, Duration::from_secs),
        ticks: args.ticks.map_or(u64::MAX, u64::from),
        cores: args.jobs.map_or_else(std::thread::available_parallelism, Ok)?.get(),
    };
    let stored = [stored::cases(programs, matches)?, stored::cases(programs, cases)?];
    let ([matches, cases], (part, parts)) = (stored.each_ref().map(Vec::len), args.shard);
    log(format_args!("Seed {seed}, on {} cores, with {cases} stored cases and {matches} replays", budget.cores));

    // The first interrupt ends the search and saves the corpus. Once the search is over, one ends the command.
    let (stop, began) = (Arc::default(), Instant::now());
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&stop))?;
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    let mut run = Run::new(programs, hash(&(seed, part, parts)), stored, |index| index % parts == part - 1);
    let suspect = run.go(&budget, &stop);
    let kept = run.corpus.cases();
    let mut new = kept.iter().filter(|(case, _)| !run.is_stored(case));
    // A finding matters more than the corpus, so it is reported even if that cannot be saved.
    let saved = new.try_for_each(|&(case, ticks)| stored::write_case(&corpus, case.first(ticks as usize)));

    let mut finding = suspect?.map(|suspect| finding::investigate(run.programs, suspect)).transpose()?;
    if let Some(finding) = &mut finding {
        let written = stored::write_finding(args.out.as_deref().unwrap_or("".as_ref()), finding);
        [saved, written].into_iter().filter_map(Result::err).for_each(|error| log(format_args!("error: {error:#}")));
        finding.repeat = finding.saved.first().map(|path| repeat_line(args, &path.display().to_string()));
    } else {
        saved?;
    }
    Ok(Summary {
        seed: Some(seed.to_string()),
        seconds: began.elapsed().as_secs(),
        searched_ticks: run.lanes[0].ticks,
        compared_ticks: run.lanes.iter().filter_map(|lane| Some((lane.check?.to_string(), lane.ticks))).collect(),
        corpus_cases: kept.len(),
        uses_floats: run.has_used_floats,
        finding,
    })
}

fn repeat_line(args: &Args, file: &str) -> String {
    let targets = Vec::from_iter(args.targets.iter().map(|build| build.map_or("none", |build| build.name))).join(",");
    let mut words = args.game.words();
    words.extend((targets != DEFAULT_TARGETS).then(|| ["--targets".to_owned(), targets]).into_iter().flatten());
    words.extend(["--repeat", file].map(str::to_owned));
    let quoted = words.iter().map(|word| shell_words::quote(word));
    format!("lockball fuzz {}", Vec::from_iter(quoted).join(" "))
}
