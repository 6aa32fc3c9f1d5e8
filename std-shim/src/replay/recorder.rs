//! Writing a replay while the match runs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use lockball_core::simulation::TimedCommand;
use lockball_core::view::{Layout, View};
use lockball_core::{Events, Game, Input, World};

use super::block::{BlockWriter, Format, Kind, Prefix, invalid};
use super::header::{Header, Labels};
use super::index::{MAX_STEPS, MAX_TICKS};
use super::segment::Segment;
use super::track::{self, Keyframe};

/// The track has 30 frames a second.
const TICKS_PER_KEYFRAME: usize = 4;

/// Records a match. It holds two seconds at most, and writes them as one block, so it needs no buffered writer.
///
/// Call [`finish`](Self::finish) at the end. Without that the file still opens, and is reported as cut short.
pub struct Recorder<W: Write> {
    out: BlockWriter<W>,
    first_tick: u32,
    ticks_per_keyframe: usize,
    layout: Layout,
    view: View,
    latest: World,
    segment: Segment,
}

impl Recorder<File> {
    /// Starts a new file. If there is one already, it is left alone and the error is `AlreadyExists`.
    pub fn create(path: impl AsRef<Path>, game: &Game, start: &World, labels: &Labels) -> io::Result<Self> {
        let header = checked_header(game, start, labels)?;
        Self::with_header(File::create_new(path)?, header, start)
    }
}

impl<W: Write> Recorder<W> {
    /// Starts a recording at `start`, which need not be the start of the match.
    pub fn new(out: W, game: &Game, start: &World, labels: &Labels) -> io::Result<Self> {
        Self::with_header(out, checked_header(game, start, labels)?, start)
    }

    fn with_header(out: W, header: Header, start: &World) -> io::Result<Self> {
        let out = BlockWriter::start(out, Format::CAR_SOCCER, start.tick(), &header)?;
        let view = View::new(start);
        Ok(Self {
            out,
            first_tick: start.tick(),
            ticks_per_keyframe: TICKS_PER_KEYFRAME,
            segment: Segment::starting_at(start, track::to_keyframe(view.frame(1.0), &header.layout), false),
            layout: header.layout,
            view,
            latest: start.clone(),
        })
    }

    /// Keeps the poses of every tick rather than of every fourth, for looking closely. The file doubles in size.
    #[must_use]
    pub fn with_every_pose(self) -> Self {
        Self { ticks_per_keyframe: 1, ..self }
    }

    /// Adds one tick: what [`Game::step`] was given, the world that it left, and what it returned.
    pub fn record(&mut self, inputs: &[Input], world: &World, events: &Events) -> io::Result<()> {
        self.record_with_hash(inputs, world, events, world.hash())
    }

    /// Adds a command of the tick that is recorded next.
    pub fn record_command(&mut self, command: &TimedCommand) -> io::Result<()> {
        self.segment.commands.push(self.latest.tick().wrapping_add(1), command)
    }

    /// Gives a car another name, as when its player joins late. A replay shows the last one throughout.
    pub fn rename(&mut self, slot: usize, name: &str) -> io::Result<()> {
        self.out.rename(self.latest.tick(), slot, self.latest.cars().len(), name)
    }

    /// Carries on from a world that no step led to, such as a server's snapshot. Its tick cannot be an earlier one.
    pub fn restart(&mut self, world: &World) -> io::Result<()> {
        self.check_follows(world, self.elapsed(world) >= self.elapsed(&self.latest))?;
        self.close_segment()?;
        self.latest.clone_from(world);
        self.view = View::new(world);
        self.segment = Segment::starting_at(world, self.keyframe(), false);
        Ok(())
    }

    /// Notes that another machine's hash of `tick` differed, with this machine's own world of that tick if it was
    /// kept. A corrupted world cannot be simulated again, so a diagnosis needs this one to name the fields.
    pub fn record_desync(&mut self, tick: u32, ours: Option<&World>) -> io::Result<()> {
        if ours.is_some_and(|world| world.tick() != tick) {
            return Err(invalid(format!("the world is not that of tick {tick}")));
        }
        self.record_evidence(tick, ours.map(World::snapshot).as_deref())
    }

    /// Writes what is left and marks the file as complete.
    pub fn finish(mut self) -> io::Result<W> {
        self.close_segment()?;
        self.out.finish(self.latest.tick())
    }

    pub(super) fn record_with_hash(
        &mut self,
        inputs: &[Input],
        world: &World,
        events: &Events,
        hash: u64,
    ) -> io::Result<()> {
        self.check_follows(world, world.tick() == self.latest.tick().wrapping_add(1))?;
        self.latest.clone_from(world);
        self.view.step(world);
        self.segment.inputs.extend((0..world.cars().len()).map(|slot| inputs.get(slot).copied().unwrap_or_default()));
        self.segment.hashes.push(hash);
        self.segment.events.extend(events.iter());
        if self.segment.steps().is_multiple_of(self.ticks_per_keyframe) {
            self.segment.keyframes.push(self.keyframe());
        }
        if self.segment.steps() == MAX_STEPS { self.close_segment() } else { Ok(()) }
    }

    pub(super) fn record_evidence(&mut self, tick: u32, snapshot: Option<&[u8]>) -> io::Result<()> {
        // A game may well stop at a desync, so the ticks that led to it are written now.
        self.close_segment()?;
        self.out.write(Prefix { kind: Kind::Desync, tick, steps: 0 }, &snapshot)
    }

    fn elapsed(&self, world: &World) -> u32 {
        world.tick().wrapping_sub(self.first_tick)
    }

    fn check_follows(&self, world: &World, is_in_order: bool) -> io::Result<()> {
        if !is_in_order || self.elapsed(world) > MAX_TICKS {
            Err(invalid(format!("tick {} cannot follow tick {} in a replay", world.tick(), self.latest.tick())))
        } else if world.roster() != self.latest.roster() {
            Err(invalid("the cars cannot change within a replay".to_owned()))
        } else {
            Ok(())
        }
    }

    fn keyframe(&self) -> Keyframe {
        track::to_keyframe(self.view.frame(1.0), &self.layout)
    }

    fn close_segment(&mut self) -> io::Result<()> {
        if self.segment.steps() == 0 && self.segment.continues {
            return Ok(());
        }
        if !self.segment.steps().is_multiple_of(self.ticks_per_keyframe) {
            self.segment.keyframes.push(self.keyframe());
        }
        let next = Segment::starting_at(&self.latest, self.keyframe(), true);
        let (prefix, stored) = std::mem::replace(&mut self.segment, next).store(self.layout.cars().len());
        self.out.write(prefix, &stored)
    }
}

fn checked_header(game: &Game, start: &World, labels: &Labels) -> io::Result<Header> {
    Some(Header::new(game, start, labels)).filter(Header::is_valid).ok_or_else(Labels::too_long)
}
