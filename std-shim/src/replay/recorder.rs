//! Writing a replay while the match runs.

use std::collections::BTreeMap;
use std::io::{self, Write};

use lockball_core::net::{Evidence, Notice, SessionTypes, Timeline};
use lockball_core::simulation::{Command, Simulation, TimedCommand};

use super::error::invalid;
use super::file::{Format, Kind, MAX_STEPS, MAX_TICKS, SMALL_BYTES};
use super::header::{Header, Identity};
use super::labels::Labels;
use super::output::{Output, trace_state};
use super::segment::Segment;
use super::shape::Shape;
use super::track::Tracker;
use super::witness::{Entry, is_after};

/// On one tick.
const MAX_COMMANDS: usize = 132;
/// A segment ends early once its commands take this much, so that its block has room for one more tick's.
const SEGMENT_COMMAND_BYTES: usize = 256 << 10;
/// The most that a command takes besides its own bytes.
const COMMAND_HEADER_BYTES: usize = 10;
/// Steps wait no longer than this to be written.
const SEGMENT_SECONDS: u32 = 2;
/// Snapshots take no more than this for each tick, before compression, unless that would put them further apart than
/// [`MAX_SNAPSHOT_INTERVAL`].
const SNAPSHOT_BYTES_PER_TICK: usize = 400;
const MAX_SNAPSHOT_INTERVAL: usize = 32 * MAX_STEPS;

/// Records a match of the simulation `S` into `W`. Make it as a [`SimulationRecorder`], or for car soccer as a
/// [`Recorder`](super::Recorder), whose `T` adds the track of poses.
///
/// It writes two seconds as one block, so it needs no buffered writer. A large state is compressed over the ticks that
/// follow. Call [`finish`](Self::finish) at the end. Without that the file still opens, and is reported as cut short.
pub struct ReplayWriter<S: Simulation, W, T> {
    out: Output<S, W>,
    simulation: S,
    pub(super) tracker: T,
    first_tick: u32,
    /// The tick of `latest`, on which `segment` ends.
    tick: u32,
    latest: S::State,
    /// Whether `latest` has a snapshot that was too large to trace in the same call.
    owes_trace: bool,
    /// `None` once a state was undone or could not be stored, since no step can then follow from it.
    segment: Option<Segment>,
    /// Whether `segment` starts on a tick that has a snapshot.
    starts_at_snapshot: bool,
    /// What the commands in `segment` take.
    command_bytes: usize,
    /// Each tick with a desync, and whether it came with a state.
    desyncs: BTreeMap<u32, bool>,
    /// Whether there has been one since the last snapshot.
    has_new_desync: bool,
    has_had_notice: bool,
}

/// Records a match of any [`Simulation`], with no track of poses.
///
/// ```
/// use std::io::Cursor;
/// use lockball::replay::{Labels, Replay, SimulationRecorder};
/// use lockball::{Game, Input, Roster, Simulation};
///
/// let game = Game::standard(); // or a simulation of your own
/// let mut state = game.kickoff(Roster::teams_of(1), 7);
/// let mut recorder = SimulationRecorder::new(Vec::new(), game.clone(), 0, &state, &Labels::new())?;
/// let inputs = [Input { throttle: 127, ..Input::NEUTRAL }; 2];
/// for _ in 0..600 {
///     Simulation::step(&game, &mut state, &inputs, &mut Vec::new());
///     recorder.record(&inputs, &state)?;
/// }
///
/// let mut replay = Replay::new(Cursor::new(recorder.finish()?))?;
/// assert!(replay.verify(&game)?.passed());
/// assert_eq!(replay.seek(&game, 600)?, state);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type SimulationRecorder<S, W> = ReplayWriter<S, W, ()>;

impl<S: Simulation, W: Write> SimulationRecorder<S, W> {
    /// Starts a recording at `start`, the state of `tick`. A state that holds a float is refused, with its path.
    pub fn new(out: W, simulation: S, tick: u32, start: &S::State, labels: &Labels) -> io::Result<Self> {
        let names = (1..=simulation.players(start)).map(|number| format!("Player {number}"));
        let game = Identity::Simulation { fingerprint: simulation.fingerprint() };
        Self::start(out, Header::new(game, &simulation, labels.or_names(names)), simulation, (), tick, start)
    }

    /// Adds the next tick: what [`Simulation::step`] was given, and the state that it left.
    pub fn record(&mut self, inputs: &[S::Input], state: &S::State) -> io::Result<()> {
        self.add_step(inputs, state, &[])
    }

    /// Carries on from a state that no step led to, such as a server's snapshot. `tick` cannot be an earlier one,
    /// and a later one leaves a gap.
    pub fn restart(&mut self, tick: u32, state: &S::State) -> io::Result<()> {
        self.jump_to(tick, state)
    }
}

impl<S: Simulation, W: Write, T: Tracker<S>> ReplayWriter<S, W, T> {
    /// Records what a session's notice says: a confirmed tick with its commands, a name, a repair, a desync with its
    /// states, a player who left, being out of touch, or ticks that were undone. Give it every one of a match, and start
    /// another recorder at [`Notice::Rematch`].
    pub fn handle_notice<G>(&mut self, timeline: &Timeline<'_, G>, notice: Notice<S::Event>) -> io::Result<()>
    where
        G: SessionTypes<Simulation: Simulation<State = S::State, Input = S::Input, Event = S::Event>>,
    {
        if !std::mem::replace(&mut self.has_had_notice, true) {
            self.write_entry(&Entry::Session)?;
        }
        match Entry::of(timeline, &notice) {
            Some(Entry::Undone { after }) => return self.undo(after),
            Some(entry) => return self.write_entry(&entry),
            None => {}
        }
        match (notice, timeline.evidence()) {
            (Notice::Confirmed { .. }, _) => {
                timeline.confirmed_commands().try_for_each(|command| self.record_command(command))?;
                self.add_step(timeline.confirmed_inputs(), timeline.confirmed(), timeline.confirmed_events())
            }
            (Notice::Named { slot }, _) if usize::from(slot) < self.out.header.players() => {
                self.rename(slot.into(), timeline.name(slot.into()))
            }
            (Notice::Rematch, _) => Err(invalid("a replay holds one match: start another recorder for a rematch")),
            (Notice::Resynced { tick }, _) => self.jump_to(tick, timeline.confirmed()),
            // Each of the other machines reports the same tick.
            (Notice::Desync { tick, .. }, evidence) if !self.desyncs.contains_key(&tick) => {
                self.record_desync(tick, evidence.filter(|evidence| evidence.tick() == tick).and_then(Evidence::ours))
            }
            (Notice::Evidence, Some(evidence)) => self.record_evidence(evidence),
            _ => Ok(()),
        }
    }

    /// Adds a command of the tick that is recorded next, which can have up to 132.
    pub fn record_command(&mut self, command: &TimedCommand) -> io::Result<()> {
        let next = self.tick.wrapping_add(1);
        let count = self.segment()?.commands.iter().rev().take_while(|timed| timed.tick == next).count();
        if command.tick != next || count == MAX_COMMANDS {
            return Err(invalid(format!("a replay takes up to {MAX_COMMANDS} commands, for the next tick: {next}")));
        }
        let own_bytes = if let Command::Custom(bytes) = &command.command { bytes.len() } else { 0 };
        self.command_bytes += COMMAND_HEADER_BYTES + own_bytes;
        self.segment()?.commands.push(command.clone());
        Ok(())
    }

    /// Gives a slot another name, as when its player joins late. A replay shows the last one throughout.
    pub fn rename(&mut self, slot: usize, name: &str) -> io::Result<()> {
        if slot >= self.out.header.players() {
            return Err(invalid(format!("there is no slot {slot} to name")));
        } else if name.len() > Labels::MAX_BYTES {
            return Err(Labels::too_long());
        }
        self.out.write(Kind::Name, self.tick, &(slot as u8, name))
    }

    /// Notes that another machine's hash of `tick` differed, with this machine's own state of that tick if it was kept.
    /// A corrupted state cannot be simulated again, so a diagnosis needs this one to name the fields on that very tick.
    /// A [`SimulationRecorder`] can be given the other machine's state too, in a second call.
    pub fn record_desync(&mut self, tick: u32, state: Option<&S::State>) -> io::Result<()> {
        if state.and_then(|state| self.simulation.tick(state)).is_some_and(|own| own != tick) {
            return Err(invalid(format!("the state is not that of tick {tick}")));
        }
        *self.desyncs.entry(tick).or_default() |= state.is_some();
        self.has_new_desync = true;
        // A game may well stop at a desync, so the ticks that led to it are written now.
        if self.segment()?.steps() > 0 {
            self.end_segment(false)?;
        }
        self.out.add_desync(&self.simulation, tick, state)
    }

    /// Writes what is left, with the last state, and marks the file as complete.
    pub fn finish(mut self) -> io::Result<W> {
        // Even a recording that has stopped can have work that waits.
        self.out.drain(&self.simulation, self.tick)?;
        if self.segment()?.steps() > 0 || !self.starts_at_snapshot {
            self.end_segment(true)?;
        }
        self.out.trace_state(self.tick, &self.latest)?;
        self.close()?;
        self.out.finish(self.tick)
    }

    pub(super) fn start(
        out: W,
        header: Header,
        simulation: S,
        tracker: T,
        tick: u32,
        start: &S::State,
    ) -> io::Result<Self> {
        let first = Segment::starting_at(header.format(), &simulation, tick, start, simulation.hash(start))?;
        let mut shape = Shape::default();
        trace_state(&mut shape, start)?;
        let mut recorder = Self {
            out: Output::start(out, tick, header, shape)?,
            simulation,
            tracker,
            first_tick: tick,
            tick,
            latest: start.clone(),
            owes_trace: false,
            segment: None,
            starts_at_snapshot: true,
            command_bytes: 0,
            desyncs: BTreeMap::new(),
            has_new_desync: false,
            has_had_notice: false,
        };
        recorder.open(first)?;
        recorder.out.drain(&recorder.simulation, tick).map(|()| recorder)
    }

    pub(super) fn add_step(&mut self, inputs: &[S::Input], state: &S::State, events: &[S::Event]) -> io::Result<()> {
        let next = self.tick.wrapping_add(1);
        let tick = self.simulation.tick(state).unwrap_or(next);
        self.check_follows(tick, tick == next)?;
        if inputs.len() != self.out.header.players() {
            return Err(invalid(format!("{} inputs are not one for each player", inputs.len())));
        }
        self.tracker.check(state)?;
        let hash = self.simulation.hash(state);
        self.segment()?.push(inputs, hash)?;
        self.out.trace_inputs(inputs);
        self.tracker.step(state, events);
        self.tick = tick;
        self.set_latest(state)?;
        if tick.is_multiple_of(self.snapshot_interval()) {
            return self.end_segment(true);
        }
        let most_steps = self.out.header.tick_rate.saturating_mul(SEGMENT_SECONDS).clamp(1, MAX_STEPS as u32);
        if tick.is_multiple_of(most_steps) || self.command_bytes >= SEGMENT_COMMAND_BYTES {
            self.end_segment(false)?;
        }
        self.out.advance(&self.simulation, tick)
    }

    pub(super) fn jump_to(&mut self, tick: u32, state: &S::State) -> io::Result<()> {
        self.check_follows(tick, tick.wrapping_sub(self.first_tick) >= self.tick.wrapping_sub(self.first_tick))?;
        self.tracker.check(state)?;
        let (format, hash) = (self.out.header.format(), self.simulation.hash(state));
        let next = Segment::starting_at(format, &self.simulation, tick, state, hash)?;
        if self.segment.is_some() {
            self.close()?;
        }
        self.tick = tick;
        self.tracker.restart(state);
        self.set_latest(state)?;
        self.open(next).and_then(|()| self.trace_snapshot())
    }

    pub(super) fn write_entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.out.write(Kind::Witness, self.tick, entry)
    }

    /// Takes back the ticks after this one. The recording goes on with a jump, which can be to any tick from this one on.
    pub(super) fn undo(&mut self, after: u32) -> io::Result<()> {
        self.close()?;
        self.out.undo(after);
        self.write_entry(&Entry::Undone { after })?;
        for tick in [&mut self.first_tick, &mut self.tick].into_iter().filter(|tick| is_after(**tick, after)) {
            *tick = after;
        }
        self.desyncs.retain(|&tick, _| !is_after(tick, after));
        Ok(())
    }

    /// A session that compares only some ticks has by now narrowed the desync to an earlier one.
    fn record_evidence(&mut self, evidence: &Evidence<S::State>) -> io::Result<()> {
        let (tick, ours) = (evidence.tick(), evidence.ours());
        if self.desyncs.get(&tick).is_none_or(|&has_state| !has_state && ours.is_some()) {
            self.record_desync(tick, ours)?;
        }
        // Car soccer's format holds only the recording machine's own state.
        match self.out.header.format() {
            Format::CarSoccer => Ok(()),
            Format::Simulation => self.out.add_desync(&self.simulation, tick, evidence.theirs()),
        }
    }

    /// It is 240 times a power of two, so all machines have snapshots of the same ticks, whenever they joined. One soon
    /// after a desync shows its fields before they have spread.
    fn snapshot_interval(&self) -> u32 {
        let bytes = if self.has_new_desync { 0 } else { self.out.state_bytes };
        let times = bytes.div_ceil(SNAPSHOT_BYTES_PER_TICK * MAX_STEPS).next_power_of_two();
        (times * MAX_STEPS).min(MAX_SNAPSHOT_INTERVAL) as u32
    }

    fn check_follows(&self, tick: u32, is_in_order: bool) -> io::Result<()> {
        if is_in_order && tick.wrapping_sub(self.first_tick) <= MAX_TICKS {
            return Ok(());
        }
        Err(invalid(format!("tick {tick} cannot follow tick {} in a replay", self.tick)))
    }

    fn segment(&mut self) -> io::Result<&mut Segment> {
        self.segment.as_mut().ok_or_else(stopped)
    }

    /// Writes the segment, and starts the next. In car soccer's format that always takes a snapshot.
    fn end_segment(&mut self, with_snapshot: bool) -> io::Result<()> {
        let (mut next, format) = (self.segment()?.next(), self.out.header.format());
        let written = self.close();
        if with_snapshot || format == Format::CarSoccer {
            match Segment::starting_at(format, &self.simulation, self.tick, &self.latest, next.hashes[0]) {
                Ok(started) => next = Segment { continues: true, ..started },
                // No more ticks will come to do the work that waits.
                Err(error) => return self.out.drain(&self.simulation, self.tick).and(Err(error)),
            }
        }
        written.and(self.open(next))?;
        if with_snapshot { self.trace_snapshot() } else { Ok(()) }
    }

    /// Lets the shape learn from the snapshot of `latest`.
    fn trace_snapshot(&mut self) -> io::Result<()> {
        self.owes_trace = self.out.state_bytes > SMALL_BYTES;
        if self.owes_trace { Ok(()) } else { self.out.trace_state(self.tick, &self.latest) }
    }

    fn set_latest(&mut self, state: &S::State) -> io::Result<()> {
        if std::mem::take(&mut self.owes_trace) {
            let untraced = std::mem::replace(&mut self.latest, state.clone());
            return self.out.trace_later(&self.simulation, self.tick, untraced);
        }
        self.latest.clone_from(state);
        Ok(())
    }

    /// A simulation's snapshot has a block of its own, which need not wait for the steps.
    fn open(&mut self, segment: Segment) -> io::Result<()> {
        self.starts_at_snapshot = segment.snapshot.is_some();
        self.has_new_desync &= !self.starts_at_snapshot;
        if self.out.header.format() == Format::CarSoccer {
            self.segment = Some(segment);
            return Ok(());
        }
        self.segment = Some(segment.next());
        self.out.write_segment(segment)
    }

    fn close(&mut self) -> io::Result<()> {
        let full = Segment { track: self.tracker.take(), ..self.segment.take().ok_or_else(stopped)? };
        self.command_bytes = 0;
        self.out.write_segment(full)
    }
}

fn stopped() -> io::Error {
    invalid("the recording stopped at a state that was undone or could not be stored")
}
