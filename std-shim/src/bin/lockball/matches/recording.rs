//! Recording one machine's confirmed ticks, without ever replacing a file by accident.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use lockball::net::{Notice, Timeline};
use lockball::replay::{Labels, Recorder, Replay};
use lockball::{Arena, Game, files};

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// Print the result as one JSON object, and write no file that is not asked for
    #[arg(long)]
    pub(super) json: bool,
    /// Record the replay here, and those of later matches in FILE-2.lockball and so on
    #[arg(long, short, value_name = "FILE.lockball")]
    pub(super) out: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

impl ReportArgs {
    /// The recording that `--out` asks for of the match with this number, from 1. It has a page beside it unless the
    /// output is for a program. It is an error if the files could not be written now.
    pub(super) fn requested_recording(&self, number: u32) -> anyhow::Result<Option<Recording>> {
        self.out.as_deref().map(|path| Recording::at(numbered(path, number), !self.json, self.force)).transpose()
    }

    /// As [`Self::requested_recording`], but a person gets a recording under a free name without asking.
    pub(super) fn default_recording(&self, number: u32) -> anyhow::Result<Option<Recording>> {
        if self.out.is_some() || self.json {
            return self.requested_recording(number);
        }
        let (path, _) = create_under_free_name().context("cannot record in this folder; name a file with --out")?;
        fs::remove_file(path)?;
        Ok(Some(Recording { path: None, with_page: true, force: false, state: State::NotStarted }))
    }

    pub(super) fn extra_recording(&self, path: PathBuf) -> anyhow::Result<Recording> {
        Recording::at(path, false, self.force)
    }
}

/// A replay file that is created only once there is a match to put in it.
pub(super) struct Recording {
    path: Option<PathBuf>,
    with_page: bool,
    force: bool,
    state: State,
}

enum State {
    NotStarted,
    Open(Box<Recorder<File>>),
    /// A full disk ends the recording, but not the match.
    Failed(io::Error),
}

/// The files that a recording left.
pub(super) struct Written {
    pub(super) replay: PathBuf,
    pub(super) page: Option<PathBuf>,
}

impl Recording {
    fn at(path: PathBuf, with_page: bool, force: bool) -> anyhow::Result<Self> {
        // A pipe or a device cannot be read back.
        let with_page = with_page && (path.is_file() || !path.exists());
        for path in [Some(path.clone()), with_page.then(|| page_of(&path))].into_iter().flatten() {
            crate::sources::protect(&path)?;
            ensure!(force || path.symlink_metadata().is_err(), "{} exists; add --force to replace it", path.display());
            check_writable(&path).with_context(|| cannot_write(Some(&path)))?;
        }
        Ok(Self { path: Some(path), with_page, force, state: State::NotStarted })
    }

    /// Creates the file, unless that has been done.
    pub(super) fn start(&mut self, timeline: &Timeline<'_, Game<'_>>, machine: &str) -> anyhow::Result<()> {
        if let State::NotStarted = self.state {
            let labels = Labels::new().machine(machine);
            let recorder =
                self.create().and_then(|file| Recorder::new(file, timeline.game(), timeline.confirmed(), &labels));
            self.state = State::Open(Box::new(recorder.with_context(|| cannot_write(self.path.as_deref()))?));
        }
        Ok(())
    }

    pub(super) fn handle_notice(&mut self, timeline: &Timeline<'_, Game<'_>>, notice: Notice) {
        if let State::Open(recorder) = &mut self.state
            && let Err(error) = recorder.handle_notice(timeline, notice)
        {
            self.state = State::Failed(error);
        }
    }

    pub(super) fn finish(self, arena: Arena<'_>) -> anyhow::Result<Option<Written>> {
        let outcome = match self.state {
            State::NotStarted => return Ok(None),
            State::Open(recorder) => recorder.finish().map(drop),
            State::Failed(error) => Err(error),
        };
        outcome.with_context(|| cannot_write(self.path.as_deref()))?;
        let Some(replay) = self.path else { return Ok(None) };
        let page = self.with_page.then(|| page_of(&replay));
        if let Some(page) = &page {
            files::write(page, Replay::open(&replay)?.page(arena)?.as_bytes())
                .with_context(|| cannot_write(Some(page)))?;
        }
        Ok(Some(Written { replay, page }))
    }

    fn create(&mut self) -> io::Result<File> {
        if let Some(path) = &self.path {
            return if self.force { File::create(path) } else { File::create_new(path) };
        }
        let (path, file) = create_under_free_name()?;
        self.path = Some(path);
        Ok(file)
    }
}

fn create_under_free_name() -> io::Result<(PathBuf, File)> {
    let mut number = 0u64;
    loop {
        number += 1;
        let path = PathBuf::from(format!("match-{number}.lockball"));
        match (!page_of(&path).exists()).then(|| File::create_new(&path)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Some(outcome) => return Ok((path, outcome?)),
            None => {}
        }
    }
}

/// Leaves the file as it was, or absent.
fn check_writable(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    match path.metadata() {
        Ok(found) if found.is_file() || found.is_dir() => options.write(true).open(path).map(drop),
        // Opening a pipe waits for its reader, who would take the closing for the end.
        Ok(_) => Ok(()),
        Err(_) if path.is_symlink() => {
            options.append(true).create(true).open(path)?;
            fs::remove_file(path.canonicalize()?)
        }
        Err(_) => File::create_new(path).map(drop).and_then(|()| fs::remove_file(path)),
    }
}

fn numbered(first: &Path, number: u32) -> PathBuf {
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    let later = first.with_file_name(name).with_added_extension(first.extension().unwrap_or_default());
    if number == 1 { first.to_owned() } else { later }
}

fn page_of(replay: &Path) -> PathBuf {
    let is_usual = replay.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lockball"));
    if is_usual { replay.with_extension("html") } else { replay.with_added_extension("html") }
}

fn cannot_write(path: Option<&Path>) -> String {
    format!("cannot write {}", path.unwrap_or(Path::new("the replay")).display())
}
