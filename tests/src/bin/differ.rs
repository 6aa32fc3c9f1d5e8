//! Differential fuzzing across architectures. Started by tests/targets/differ.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use anyhow::{Context, ensure};
use clap::Parser;
use lockball::conformance::RandomPlay;
use lockball_tests::differential::{Outcome, Probe, locate, shrink};

/// Plays the same cases in this process and on other builds, and compares the hash of every tick.
#[derive(Parser)]
#[command(bin_name = "tests/targets/differ")]
#[command(after_help = "Exit status: 0 all agree, 1 a difference, 2 bad input or any other error.")]
struct Args {
    /// Builds to compare with, named as for tests/targets/run
    #[arg(default_values = ["x86-64", "aarch64", "powerpc", "wasm32"])]
    builds: Vec<String>,
    /// A case, or a folder of cases such as fuzz/corpus/play. May be repeated
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// Cases to make from seeds [default: 1000, or none with --corpus]
    #[arg(long, value_name = "COUNT")]
    seeds: Option<u64>,
    /// The first of those seeds [default: a fresh one]
    #[arg(long, value_name = "SEED")]
    first_seed: Option<u64>,
    /// Ticks to play of each case
    #[arg(long, default_value_t = 240)]
    ticks: u32,
    /// Where to save a case that differs
    #[arg(long, value_name = "FOLDER", default_value = "target/differences")]
    save: PathBuf,
}

struct Case {
    name: String,
    bytes: Vec<u8>,
}

fn main() -> ExitCode {
    lockball_tests::conclude(run(&Args::parse()))
}

fn run(args: &Args) -> anyhow::Result<Result<String, String>> {
    let mut stored = Vec::new();
    for path in &args.corpus {
        stored.extend(read_corpus(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    let seeds = args.seeds.unwrap_or(if args.corpus.is_empty() { 1000 } else { 0 });
    let first_seed = args.first_seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    ensure!(seeds > 0 || !stored.is_empty(), "there are no cases to play");
    let sources = format!("{} stored and {seeds} from seed {first_seed} on", stored.len());

    let start = |build: &String| Probe::start(build).with_context(|| format!("cannot start {build}"));
    let mut probes = args.builds.iter().map(start).collect::<anyhow::Result<Vec<_>>>()?;
    let seeded = (0..seeds).map(|index| first_seed.wrapping_add(index));
    let seeded = seeded.map(|seed| Case { name: format!("seed-{seed}"), bytes: seed.to_le_bytes().to_vec() });
    let mut count = 0_u64;
    for case in stored.into_iter().chain(seeded) {
        if let Some((build, probe, failure)) = first_to_differ(args, &mut probes, &case.bytes) {
            return Ok(Err(report(args, build, probe, failure, case)));
        }
        count += 1;
    }
    Ok(Ok(format!("{count} cases of {} ticks agree on {} ({sources})", args.ticks, args.builds.join(", "))))
}

fn read_corpus(path: &Path) -> anyhow::Result<Vec<Case>> {
    let mut files = vec![path.to_owned()];
    if path.is_dir() {
        files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<_>>()?;
        files.sort();
    }
    let read = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = lockball::files::read(file, RandomPlay::MAX_CASE_BYTES as u64).context(name.clone())?;
        Ok(Case { name, bytes })
    };
    files.iter().map(read).collect()
}

/// The first build that gives another outcome, with the error if it gave none.
fn first_to_differ<'a>(
    args: &'a Args,
    probes: &'a mut [Probe],
    case: &[u8],
) -> Option<(&'a str, &'a mut Probe, Option<io::Error>)> {
    let asked: Vec<_> = probes.iter_mut().map(|probe| probe.ask(case, args.ticks)).collect();
    let native = Outcome::native(case, args.ticks);
    args.builds.iter().zip(probes).zip(asked).find_map(|((build, probe), asked)| {
        match asked.and_then(|()| probe.answer()) {
            Ok(outcome) if outcome == native => None,
            answer => Some((build.as_str(), probe, answer.err())),
        }
    })
}

/// Shrinks the case, finds its first difference and saves it. A case that stops the probe is saved as it is.
fn report(args: &Args, build: &str, probe: &mut Probe, failure: Option<io::Error>, mut case: Case) -> String {
    let difference = failure.map_or(Ok(()), Err).and_then(|()| {
        let differs =
            |case: &[u8]| probe.play(case, args.ticks).is_ok_and(|it| it != Outcome::native(case, args.ticks));
        case.bytes = shrink(&case.bytes, differs);
        locate(&case.bytes, args.ticks, |ticks| probe.play(&case.bytes, ticks))
    });
    let complaint = match difference {
        Ok(difference) => {
            format!("case {}, shrunk to {} bytes, differs on {build} {difference}", case.name, case.bytes.len())
        }
        Err(error) => format!("case {} failed on {build}: {error}\n", case.name),
    };
    complaint + &save(&args.save, &case).unwrap_or_else(|error| format!("Cannot save the case: {error}"))
}

fn save(folder: &Path, case: &Case) -> io::Result<String> {
    let path = folder.join(&case.name);
    fs::create_dir_all(folder)?;
    lockball::files::write(&path, &case.bytes)?;
    Ok(format!("Saved the case. Play it again with --corpus {}", path.display()))
}
