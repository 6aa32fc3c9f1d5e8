//! Recording one machine's confirmed ticks, without ever replacing a file by accident.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use lockball::net::{Notice, Timeline};
use lockball::replay::{Labels, Recorder, Replay};
use lockball::{Arena, Game, files};

use crate::output::log;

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
    /// output is for a program. The first is asked for before anyone plays, and is an error if it could not be written.
    pub(super) fn requested_recording(&self, number: u32) -> anyhow::Result<Option<Recording>> {
        self.out.as_ref().map(|_| self.recording(number)).transpose()
    }

    /// As [`Self::requested_recording`], but a person gets a recording under a free name without asking.
    pub(super) fn default_recording(&self, number: u32) -> anyhow::Result<Option<Recording>> {
        (self.out.is_some() || !self.json).then(|| self.recording(number)).transpose()
    }

    /// Fails if the recording that `--out` asks for of a later match could not be written now.
    pub(super) fn check_recording(&self, number: u32) -> anyhow::Result<()> {
        self.requested_recording(number)?.map_or(Ok(()), |recording| recording.check())
    }

    pub(super) fn extra_recording(&self, path: PathBuf) -> anyhow::Result<Recording> {
        let recording = Recording::new(Some(path), false, self.force);
        recording.check().map(|()| recording)
    }

    fn recording(&self, number: u32) -> anyhow::Result<Recording> {
        let recording = Recording::new(self.out.as_deref().map(|path| numbered(path, number)), !self.json, self.force);
        if number == 1 { recording.check().map(|()| recording) } else { Ok(recording) }
    }
}

/// A replay file that is created only once there is a match to put in it.
pub(super) struct Recording {
    /// Without `--out`, it is `None` until a free name has been taken.
    path: Option<PathBuf>,
    with_page: bool,
    force: bool,
    state: State,
}

enum State {
    NotStarted,
    Open(Box<Recorder<File>>),
    /// A full disk ends the recording, but not the match.
    Failed(anyhow::Error),
}

impl State {
    fn failed(error: anyhow::Error) -> Self {
        log(format_args!("error: the match goes on, but is not recorded: {error:#}"));
        Self::Failed(error)
    }
}

/// The files that a recording left.
pub(super) struct Written {
    pub(super) replay: PathBuf,
    pub(super) page: Option<PathBuf>,
}

impl Recording {
    fn new(path: Option<PathBuf>, with_page: bool, force: bool) -> Self {
        // A pipe or a device cannot be read back.
        let with_page = with_page && path.as_ref().is_none_or(|path| path.is_file() || !path.exists());
        Self { path, with_page, force, state: State::NotStarted }
    }

    /// Creates the file, unless that has been done.
    pub(super) fn start(&mut self, timeline: &Timeline<'_, Game<'_>>, machine: &str) {
        if let State::NotStarted = self.state {
            let opened = self.check().and_then(|()| {
                let labels = Labels::new().machine(machine);
                let recorder =
                    self.create().and_then(|file| Recorder::new(file, timeline.game(), timeline.confirmed(), &labels));
                recorder.map_err(|cause| cannot_write(self.path.as_deref(), cause))
            });
            self.state = opened.map_or_else(State::failed, |recorder| State::Open(Box::new(recorder)));
        }
    }

    pub(super) fn handle_notice(&mut self, timeline: &Timeline<'_, Game<'_>>, notice: Notice) {
        if let State::Open(recorder) = &mut self.state
            && let Err(cause) = recorder.handle_notice(timeline, notice)
        {
            self.state = State::failed(cannot_write(self.path.as_deref(), cause));
        }
    }

    pub(super) fn finish(self, arena: Arena<'_>) -> anyhow::Result<Option<Written>> {
        match self.state {
            State::NotStarted => return Ok(None),
            State::Open(recorder) => recorder.finish().map_err(|cause| cannot_write(self.path.as_deref(), cause))?,
            State::Failed(error) => return Err(error),
        };
        let Some(replay) = self.path else { return Ok(None) };
        let page = self.with_page.then(|| page_of(&replay));
        if let Some(page) = &page {
            files::write(page, Replay::open(&replay)?.page(arena)?.as_bytes())
                .map_err(|cause| cannot_write(Some(page), cause))?;
        }
        Ok(Some(Written { replay, page }))
    }

    /// Removes the file of a match of which no tick came. A link or a device stays.
    pub(super) fn discard(self) -> anyhow::Result<()> {
        let (State::Open(recorder), Some(path)) = (self.state, self.path) else { return Ok(()) };
        drop(recorder);
        if path.is_file() && !path.is_symlink() {
            fs::remove_file(&path).with_context(|| format!("cannot remove the empty {}", path.display()))?;
        }
        Ok(())
    }

    /// Fails if a file is in the way or could not be written. It leaves all as it was.
    fn check(&self) -> anyhow::Result<()> {
        let Some(replay) = &self.path else {
            let (path, _) = create_under_free_name().context("cannot record in this folder; name a file with --out")?;
            return Ok(fs::remove_file(path)?);
        };
        for path in [Some(replay.clone()), self.with_page.then(|| page_of(replay))].into_iter().flatten() {
            crate::sources::protect(&path)?;
            ensure!(
                self.force || path.symlink_metadata().is_err(),
                "{} exists; add --force to replace it",
                path.display()
            );
            check_writable(&path).map_err(|cause| cannot_write(Some(&path), cause))?;
        }
        Ok(())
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

/// The cause is kept only as text, since a replay's broken pipe is a loss, unlike that of standard output.
fn cannot_write(path: Option<&Path>, cause: io::Error) -> anyhow::Error {
    anyhow!("cannot write {}: {cause}", path.unwrap_or(Path::new("the replay")).display())
}
