//! What car soccer adds to recording and reading: its rules and arena, its track, and its statistics.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use lockball_core::view::{Frame, Layout};
use lockball_core::{Arena, Car, Event, Game, Input, PHYSICS_REVISION, Rules, Statistics, Team, World};

use super::diagnose::Diagnosis;
use super::error::ReplayError;
use super::file::SIGNATURE_BYTES;
use super::header::{Header, Identity, arena_identity};
use super::labels::Labels;
use super::reader::Replay;
use super::recorder::ReplayWriter;
use super::track::Poses;
use super::verify::SimulationSource;

/// Records a match of car soccer, with a track of poses to show it by.
pub type Recorder<W> = ReplayWriter<Game<'static>, W, Poses>;

impl Recorder<File> {
    /// Starts a new file. If there is one already, it is left alone and the error is `AlreadyExists`.
    pub fn create(path: impl AsRef<Path>, game: &Game, start: &World, labels: &Labels) -> io::Result<Self> {
        if labels.fit() { Self::new(File::create_new(path)?, game, start, labels) } else { Err(Labels::too_long()) }
    }
}

impl<W: Write> Recorder<W> {
    /// Starts a recording at `start`, which need not be the start of the match.
    pub fn new(out: W, game: &Game, start: &World, labels: &Labels) -> io::Result<Self> {
        let layout = Layout::new(game, &start.roster());
        let identity = Identity::CarSoccer { arena: arena_identity(game.arena()), layout: layout.clone().into() };
        let header = Header::new(identity, game, labels.or_names(default_names(start.cars().iter().map(Car::team))));
        // From here on it only hashes and saves worlds, which every game does alike. So it need not borrow the arena.
        Self::start(out, header, Game::standard(), Poses::new(layout, start), start.tick(), start)
    }

    /// Keeps the poses of every tick rather than of every fourth, for looking closely. The file doubles in size.
    #[must_use]
    pub fn with_every_pose(mut self) -> Self {
        self.tracker.ticks_per_keyframe = 1;
        self
    }

    /// Adds one tick: what [`Game::step`] was given, the world that it left, and the events that it returned.
    pub fn record(
        &mut self,
        inputs: &[Input],
        world: &World,
        events: impl IntoIterator<Item: Borrow<Event>>,
    ) -> io::Result<()> {
        let inputs = Vec::from_iter((0..world.cars().len()).map(|slot| inputs.get(slot).copied().unwrap_or_default()));
        self.add_step(&inputs, world, &Vec::from_iter(events.into_iter().map(|event| *event.borrow())))
    }

    /// Carries on from a world that no step led to, such as a server's snapshot. Its tick cannot be an earlier one,
    /// and a later one leaves a gap.
    pub fn restart(&mut self, world: &World) -> io::Result<()> {
        self.jump_to(world.tick(), world)
    }
}

/// Such as `Blue 1`, for the cars of these teams by slot.
#[doc(hidden)]
pub fn default_names(teams: impl IntoIterator<Item = Team>) -> impl Iterator<Item = String> {
    let mut seated = [0; 2];
    teams.into_iter().map(move |team| {
        seated[team.index()] += 1;
        format!("{team:?} {}", seated[team.index()])
    })
}

/// These fail with [`ReplayError::NotCarSoccer`] on a file that a [`SimulationRecorder`](super::SimulationRecorder) wrote.
impl<R: Read + Seek> Replay<R> {
    /// The ball's size, the pads and the cars' shapes.
    pub fn layout(&self) -> Result<&Layout, ReplayError> {
        self.header.layout()
    }

    /// The fingerprint of the arena that it was recorded in, or `None` for the built-in one.
    pub fn arena_fingerprint(&self) -> Result<Option<u64>, ReplayError> {
        if let Identity::CarSoccer { arena, .. } = self.header.game {
            Ok(arena)
        } else {
            Err(ReplayError::NotCarSoccer)
        }
    }

    /// The rules that it was recorded with, in this release or an earlier one.
    pub fn rules(&self) -> Result<Rules, ReplayError> {
        self.layout()?;
        Rules::decode(&self.header.rules).map_err(|_| match self.revision() {
            PHYSICS_REVISION => ReplayError::Malformed(SIGNATURE_BYTES),
            other => ReplayError::Revision(other),
        })
    }

    /// The game that it was recorded in. A replay only identifies its arena, so that has to be given.
    pub fn game<'a>(&self, arena: Arena<'a>) -> Result<Game<'a>, ReplayError> {
        let rules = self.rules_in(arena_identity(arena).unwrap_or(0))?;
        Game::new(rules, arena).map_err(|_| ReplayError::Malformed(SIGNATURE_BYTES))
    }

    /// The rules to simulate it with, if this release can do that in the arena with this fingerprint, which is 0 for
    /// a built-in one.
    pub(super) fn rules_in(&self, arena: u64) -> Result<Rules, ReplayError> {
        let recorded = self.arena_fingerprint()?;
        match self.revision() {
            PHYSICS_REVISION if recorded.unwrap_or(0) != arena => Err(ReplayError::Arena { recorded }),
            PHYSICS_REVISION => self.rules(),
            other => Err(ReplayError::Revision(other)),
        }
    }

    /// The picture of a tick, from the track. Between two stored frames it is interpolated.
    pub fn frame_at(&mut self, tick: u32) -> Result<Frame, ReplayError> {
        let segment = self.segment_at(tick)?;
        self.layout().map(|layout| segment.track.frame_at(tick, layout))
    }

    /// What happened in the step to a tick, from the track.
    pub fn events_at(&mut self, tick: u32) -> Result<Vec<Event>, ReplayError> {
        self.layout()?;
        Ok(self.segment_at(tick)?.track.events_at(tick).collect())
    }

    /// Counts what each car did, by simulating the whole replay again. That takes its arena and its physics revision.
    /// See [`is_partial`](Self::is_partial) for whether that is all of the match.
    pub fn statistics(&mut self, arena: Arena) -> Result<Statistics, ReplayError> {
        let (game, mut statistics) = (self.game(arena)?, Statistics::new());
        let mismatch = self.simulate(&game, |_, world| statistics.record(&game, world))?.mismatch;
        mismatch.map_or(Ok(statistics), |mismatch| Err(ReplayError::Diverged(mismatch.tick)))
    }
}

/// A replay of car soccer holds its rules, so its arena is all that it lacks.
impl<'a> SimulationSource for Arena<'a> {
    type Simulation = Game<'a>;
    type Held = Game<'a>;

    fn simulation_for(self, replay: &Replay<impl Read + Seek>) -> Result<Game<'a>, ReplayError> {
        replay.game(self)
    }
}

/// [`Replay::diagnose`] for car soccer. `arena` is the one that was played in.
pub fn diagnose<R: Read + Seek>(
    first: &mut Replay<R>,
    second: &mut Replay<R>,
    arena: Arena,
) -> Result<Diagnosis, ReplayError> {
    first.diagnose(second, arena)
}
