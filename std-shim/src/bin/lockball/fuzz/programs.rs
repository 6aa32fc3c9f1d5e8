//! The game's builds, ready to play.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::ensure;
use tempfile::TempDir;

use super::builds::{self, Build, CHECKED, NATIVE, OTHER_MATHS};
use super::case::Plan;
use super::messages::{Failure, FailureKind, Part, Start, Way};
use super::process::{Manner, Process};
use super::project::Project;
use crate::output::log;

/// A job's share of [work](super::messages::Ending::work), which takes about a quarter of a second.
pub(super) const JOB_WORK: u64 = 200_000_000;
/// What a request and its answer take, in the same measure.
pub(super) const REQUEST_WORK: u64 = 20_000;
/// A build reports its progress many times in a job, so one that is silent for this long hangs.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub(super) struct Programs<'a> {
    built: &'a Built,
    /// Ends the processes that are started through this.
    stop: &'a Arc<AtomicBool>,
    /// The work of the crate's `start`, and of a tick with its digest.
    pub(super) start_work: u64,
    pub(super) tick_work: u64,
    /// Whether a game is known to hang, so that each try must be given up soon.
    is_hasty: bool,
}

pub(super) struct Built {
    project: Project,
    /// Those that are compared with the native one.
    builds: Vec<&'static Build>,
    folder: TempDir,
    never: Arc<AtomicBool>,
}

impl Built {
    pub(super) fn new(project: Project, targets: &[&'static Build]) -> anyhow::Result<Self> {
        builds::check_tools(targets, &project.sysroot)?;
        let _turn = project.write_harness()?;
        project.check_dependencies(targets)?;
        let folder = TempDir::with_prefix_in("programs-", &project.home)?;
        let built =
            Self { project, builds: [&[&CHECKED], targets, &[&OTHER_MATHS]].concat(), folder, never: Arc::default() };
        for (number, &build) in (1..).zip([&NATIVE].iter().chain(&built.builds)) {
            let began = Instant::now();
            log(format_args!("Building {} ({number} of {})", build.name, built.builds.len() + 1));
            built.project.build(build, built.folder.path())?;
            built.unmeasured().start(build)?;
            if began.elapsed().as_secs() > 0 {
                log(format_args!("  took {} s", began.elapsed().as_secs()));
            }
        }
        Ok(built)
    }

    /// Plays a few ticks, to learn how many of them make a job. If the game fails on those, the run soon says so.
    pub(super) fn programs(&self) -> anyhow::Result<Programs<'_>> {
        let programs = self.unmeasured();
        let mut process = programs.start(&CHECKED)?;
        let [start, game] = [0, 64].map(|ticks| {
            let plan = Plan { start: Start::default(), parts: vec![Part::Improvised { ticks, seed: 0 }] };
            process.play(&plan, Manner { way: Way::Plain, interval: 1, wants_record: false })
        });
        ensure!(game.ending.ticks > 0 || game.failure.is_some(), "`start(0)` gives a match that is already over");
        let [start, game] = [start.ending, game.ending];
        let tick_work = game.work.saturating_sub(start.work) / u64::from(game.ticks.max(1));
        Ok(Programs { start_work: start.work, tick_work, ..programs })
    }

    fn unmeasured(&self) -> Programs<'_> {
        Programs { built: self, stop: &self.never, start_work: 0, tick_work: 0, is_hasty: false }
    }
}

impl<'a> Programs<'a> {
    pub(super) fn until(self, stop: &'a Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// For looking into a failure.
    pub(super) fn after(self, failure: &Failure) -> Self {
        Self { is_hasty: failure.kind == FailureKind::Hang, ..self }
    }

    pub(super) fn builds(self) -> &'a [&'static Build] {
        &self.built.builds
    }

    pub(super) fn start(self, build: &Build) -> anyhow::Result<Process> {
        // A unit of work takes about a nanosecond, and an emulator can be slow to start.
        let longest_tick = Duration::from_nanos(20 * (self.start_work + self.tick_work) * build.slowness);
        let patience =
            PATIENCE / if self.is_hasty { 10 } else { 1 } * if build.triple.is_some() { 3 } else { 1 } + longest_tick;
        Process::start(self.built.project.command(build, self.built.folder.path()), patience, Arc::clone(self.stop))
    }

    /// How many ticks make a job, for what takes so many times as long as the native build.
    pub(super) fn job_ticks(self, slowness: u64) -> u32 {
        /// What a tick costs the command and the pipes.
        const TICK_OVERHEAD: u64 = 200;
        (JOB_WORK / (self.tick_work * slowness + TICK_OVERHEAD)).max(1) as u32
    }

    pub(super) fn manner(self, build: &Build, way: Way) -> Manner {
        let interval = if self.is_hasty { 1 } else { self.job_ticks(build.slowness).div_ceil(64) };
        Manner { way, interval, wants_record: false }
    }
}
