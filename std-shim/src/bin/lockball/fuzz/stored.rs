//! Cases in files: a corpus, findings, and the replays of real matches.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use lockball::files;
use lockball::replay::{Replay, ReplayError};
use lockball::simulation::hash;

use super::builds::NATIVE;
use super::case::{self, Case};
use super::messages::{Answer, Request, Saved, Step, encode};
use super::programs::Programs;
use super::report::Finding;

/// A file that has been read, before the game is built.
pub(super) enum Stored {
    Games(Vec<Case>),
    Match(Match),
}

pub(super) struct Match {
    path: PathBuf,
    fingerprint: Option<u64>,
    saved: Saved,
    /// For each tick, the bytes of its list of inputs, and of each command.
    ticks: Vec<(Vec<u8>, Vec<Vec<u8>>)>,
}

/// The files in a folder and those within it whose names end so, or just the file that `path` is.
pub(super) fn read_all(path: &Path, extension: &str) -> anyhow::Result<Vec<Stored>> {
    if !path.is_dir() {
        return Ok(vec![read(path)?]);
    }
    let paths = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.with_context(|| format!("cannot read {}", path.display()))?;
    paths.retain(|path| path.is_dir() || path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension)));
    paths.sort();
    paths.iter().try_fold(Vec::new(), |mut all, path| {
        all.extend(read_all(path, extension)?);
        Ok(all)
    })
}

pub(super) fn read(path: &Path) -> anyhow::Result<Stored> {
    let stored = match Replay::open(path) {
        Err(ReplayError::NotAReplay) if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("case")) => {
            files::read(path, case::MAX_BYTES as u64)
                .map_err(Into::into)
                .and_then(|bytes| case::read(&bytes))
                .map(Stored::Games)
        }
        replay => replay.map_err(Into::into).and_then(|replay| read_replay(path, replay)),
    };
    stored.with_context(|| path.display().to_string())
}

/// Of a match with a gap, it takes the ticks before that.
fn read_replay(path: &Path, mut replay: Replay) -> anyhow::Result<Stored> {
    if let Some(bytes) = replay.fuzz_case()? {
        return case::read(&bytes).map(Stored::Games);
    }
    let first = replay.snapshot_ticks().next().context("it has no snapshot to start from")?;
    let (rules, revision) = (replay.encoded_rules().to_vec(), replay.revision());
    let (saved, mut ticks) = (Saved { rules, revision, snapshot: replay.snapshot_at(first)? }, Vec::new());
    let mut tick = first.wrapping_add(1);
    while let Some(inputs) = replay.input_bytes_at(tick) {
        let commands = replay.commands_at(tick)?.iter().map(|timed| encode(&(timed.sender, &timed.command))).collect();
        ticks.push((inputs, commands));
        tick = tick.wrapping_add(1);
    }
    Ok(Stored::Match(Match { path: path.into(), fingerprint: replay.fingerprint(), saved, ticks }))
}

impl Stored {
    pub(super) fn games(self, programs: Programs) -> anyhow::Result<Vec<Case>> {
        let Match { path, fingerprint, saved, ticks } = match self {
            Self::Games(games) => return Ok(games),
            Self::Match(stored) => stored,
        };
        let inputs = ticks.iter().map(|(inputs, _)| &inputs[..]).collect();
        let mut process = programs.start(&NATIVE)?;
        let answer = process.ask(&Request::Adopt { fingerprint, saved, inputs });
        let Answer::Adopted(Some((start, inputs))) = answer.with_context(|| path.display().to_string())? else {
            bail!("{} does not have this game's inputs", path.display());
        };
        if start.saved.is_none() {
            crate::output::log(format_args!(
                "No seed gives a game that takes the first state of {}, so only its inputs are used",
                path.display()
            ));
        }
        let steps =
            inputs.into_iter().zip(ticks).map(|(inputs, (_, commands))| encode(&Step { commands, inputs }).into());
        Ok(vec![Case { start, steps: steps.collect() }])
    }
}

pub(super) fn cases(programs: Programs, stored: Vec<Stored>) -> anyhow::Result<Vec<Arc<Case>>> {
    let games = stored.into_iter().map(|stored| stored.games(programs)).collect::<anyhow::Result<Vec<_>>>()?;
    Ok(games.into_iter().flatten().map(Arc::new).collect())
}

/// A file is named after its contents, so copying one corpus into another merges them.
pub(super) fn write_case(folder: &Path, case: Case) -> anyhow::Result<()> {
    let bytes = case::write(&[case]);
    let path = folder.join(format!("{:016x}.case", hash(&bytes)));
    files::write(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Takes the first name of `finding`, `finding-2` and so on that no other file has.
pub(super) fn write_finding(folder: &Path, finding: &mut Finding) -> anyhow::Result<()> {
    let ends = [".lockball".to_owned(), format!(".{}.lockball", finding.check())];
    let mut files = Vec::from_iter(ends.into_iter().zip(&finding.files));
    files.extend(files.is_empty().then_some((".case".to_owned(), &finding.case)));
    for number in 1.. {
        let name = if number == 1 { "finding".to_owned() } else { format!("finding-{number}") };
        let paths = Vec::from_iter(files.iter().map(|(end, _)| folder.join(format!("{name}{end}"))));
        if paths
            .iter()
            .zip(&files)
            .all(|(path, (_, bytes))| path.symlink_metadata().is_err() || files::holds(path, bytes))
        {
            for (path, (_, bytes)) in paths.iter().zip(&files) {
                files::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
            }
            finding.saved = paths;
            break;
        }
    }
    Ok(())
}

pub(super) fn make_folder(path: &Path) -> anyhow::Result<()> {
    ensure!(!path.is_file(), "{} is not a folder", path.display());
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))
}
