//! Writing a replay while the match runs.

use std::io::{self, Write};

use lockball_core::net::{Evidence, Notice, SessionTypes, Timeline};
use lockball_core::simulation::{MAX_PLAYERS, Simulation, TimedCommand};

use super::codec;
use super::error::invalid;
use super::file::{BlockWriter, Format, Kind, MAX_STEPS, MAX_TICKS, Prefix};
use super::header::{Header, Identity};
use super::labels::Labels;
use super::segment::{Segment, stored_state};
use super::track::Tracker;
use super::witness::{Entry, is_after};

/// Records a match of the simulation `S` into `W`. Make it as a [`SimulationRecorder`], or for car soccer as a
/// [`Recorder`](super::Recorder), whose `T` adds the track of poses.
///
/// It holds 240 ticks at most, and writes them as one block, so it needs no buffered writer. Call
/// [`finish`](Self::finish) at the end. Without that the file still opens, and is reported as cut short.
pub struct ReplayWriter<S: Simulation, W, T> {
    out: BlockWriter<W>,
    header: Header,
    simulation: S,
    pub(super) tracker: T,
    first_tick: u32,
    /// The tick of `latest`, on which `segment` ends.
    tick: u32,
    latest: S::State,
    /// `None` once a state was undone or could not be stored, since no step can then follow from it.
    segment: Option<Segment>,
    last_desync: Option<u32>,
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
            (Notice::Named { slot }, _) if usize::from(slot) < self.header.players() => {
                self.rename(slot.into(), timeline.name(slot.into()))
            }
            (Notice::Rematch, _) => Err(invalid("a replay holds one match: start another recorder for a rematch")),
            (Notice::Resynced { tick }, _) => self.jump_to(tick, timeline.confirmed()),
            // Each of the other machines reports the same tick.
            (Notice::Desync { tick, .. }, evidence) if self.last_desync != Some(tick) => {
                self.record_desync(tick, evidence.filter(|evidence| evidence.tick() == tick).and_then(Evidence::ours))
            }
            // Car soccer's format holds only the recording machine's own state.
            (Notice::Evidence, Some(evidence)) if self.header.format() == Format::Simulation => {
                self.record_desync(evidence.tick(), evidence.theirs())
            }
            _ => Ok(()),
        }
    }

    /// Adds a command of the tick that is recorded next. A session has at most one for each peer.
    pub fn record_command(&mut self, command: &TimedCommand) -> io::Result<()> {
        let next = self.tick.wrapping_add(1);
        if command.tick != next || self.segment()?.commands_at(next).count() == MAX_PLAYERS {
            return Err(invalid(format!("a replay takes up to {MAX_PLAYERS} commands, for the next tick: {next}")));
        }
        self.segment()?.commands.push(command.clone());
        Ok(())
    }

    /// Gives a slot another name, as when its player joins late. A replay shows the last one throughout.
    pub fn rename(&mut self, slot: usize, name: &str) -> io::Result<()> {
        if slot >= self.header.players() {
            return Err(invalid(format!("there is no slot {slot} to name")));
        } else if name.len() > Labels::MAX_BYTES {
            return Err(Labels::too_long());
        }
        self.out.write(Prefix { kind: Kind::Name, tick: self.tick, steps: 0 }, &(slot as u8, name))
    }

    /// Notes that another machine's hash of `tick` differed, with this machine's own state of that tick if it was kept.
    /// A corrupted state cannot be simulated again, so a diagnosis needs this one to name the fields on that very tick.
    /// A [`SimulationRecorder`] can be given the other machine's state too, in a second call.
    pub fn record_desync(&mut self, tick: u32, state: Option<&S::State>) -> io::Result<()> {
        if state.and_then(|state| self.simulation.tick(state)).is_some_and(|own| own != tick) {
            return Err(invalid(format!("the state is not that of tick {tick}")));
        }
        let state = state.map(|state| stored_state(self.header.format(), &self.simulation, state)).transpose()?;
        self.last_desync = Some(tick);
        // A game may well stop at a desync, so the ticks that led to it are written now.
        self.write_any_steps()?;
        codec::write_desync(&mut self.out, tick, state)
    }

    /// Writes what is left, with the last state, and marks the file as complete.
    pub fn finish(mut self) -> io::Result<W> {
        self.write_any_steps()?;
        self.write_segment()?;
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
        let segment = Some(Segment::starting_at(header.format(), &simulation, tick, start)?);
        let (out, latest) = (codec::write_header(out, tick, &header)?, start.clone());
        Ok(Self {
            out,
            header,
            simulation,
            tracker,
            first_tick: tick,
            tick,
            latest,
            segment,
            last_desync: None,
            has_had_notice: false,
        })
    }

    pub(super) fn add_step(&mut self, inputs: &[S::Input], state: &S::State, events: &[S::Event]) -> io::Result<()> {
        let next = self.tick.wrapping_add(1);
        let tick = self.simulation.tick(state).unwrap_or(next);
        self.check_follows(tick, tick == next)?;
        if inputs.len() != self.header.players() {
            return Err(invalid(format!("{} inputs are not one for each player", inputs.len())));
        }
        self.tracker.check(state)?;
        let hash = self.simulation.hash(state);
        self.segment()?.push(inputs, hash)?;
        self.tracker.step(state, events);
        self.tick = tick;
        self.latest.clone_from(state);
        // Every machine then has snapshots of the same ticks, whenever it joined.
        if tick.is_multiple_of(MAX_STEPS as u32) { self.write_segment() } else { Ok(()) }
    }

    pub(super) fn jump_to(&mut self, tick: u32, state: &S::State) -> io::Result<()> {
        self.check_follows(tick, tick.wrapping_sub(self.first_tick) >= self.tick.wrapping_sub(self.first_tick))?;
        self.tracker.check(state)?;
        let next = Segment::starting_at(self.header.format(), &self.simulation, tick, state)?;
        if self.segment.is_some() {
            self.write_segment()?;
        }
        (self.tick, self.segment) = (tick, Some(next));
        self.tracker.restart(state);
        self.latest.clone_from(state);
        Ok(())
    }

    pub(super) fn write_entry(&mut self, entry: &Entry) -> io::Result<()> {
        self.out.write(Prefix { kind: Kind::Witness, tick: self.tick, steps: 0 }, entry)
    }

    /// Takes back the ticks after this one. The recording goes on with a jump, which can be to any tick from this one on.
    pub(super) fn undo(&mut self, after: u32) -> io::Result<()> {
        self.write_segment()?;
        self.write_entry(&Entry::Undone { after })?;
        for tick in [&mut self.first_tick, &mut self.tick].into_iter().filter(|tick| is_after(**tick, after)) {
            *tick = after;
        }
        (self.segment, self.last_desync) = (None, None);
        Ok(())
    }

    fn check_follows(&self, tick: u32, is_in_order: bool) -> io::Result<()> {
        if is_in_order && tick.wrapping_sub(self.first_tick) <= MAX_TICKS {
            return Ok(());
        }
        Err(invalid(format!("tick {tick} cannot follow tick {} in a replay", self.tick)))
    }

    fn write_any_steps(&mut self) -> io::Result<()> {
        if self.segment()?.steps() > 0 { self.write_segment() } else { Ok(()) }
    }

    fn segment(&mut self) -> io::Result<&mut Segment> {
        self.segment.as_mut().ok_or_else(stopped)
    }

    fn write_segment(&mut self) -> io::Result<()> {
        let full = Segment { track: self.tracker.take(), ..self.segment.take().ok_or_else(stopped)? };
        let written = codec::write_segment(&mut self.out, &self.header, full);
        let next = Segment::starting_at(self.header.format(), &self.simulation, self.tick, &self.latest)?;
        self.segment = Some(Segment { continues: true, ..next });
        written
    }
}

fn stopped() -> io::Error {
    invalid("the recording stopped at a state that was undone or could not be stored")
}
