//! Writing a replay while the match runs.

use std::io::{self, Write};

use lockball_core::net::{Evidence, Notice, SessionTypes, Timeline};
use lockball_core::simulation::{MAX_RULES_BYTES, Simulation, TimedCommand, first_float};

use super::format::{Header, Listing, Segment};
use crate::replay::block::{BlockWriter, Format, Kind, Prefix, invalid};
use crate::replay::header::Labels;
use crate::replay::index::{MAX_STEPS, MAX_TICKS};

/// Records a match of any [`Simulation`]. It holds 240 ticks at most, so it needs no buffered writer.
///
/// Call [`finish`](Self::finish) at the end. Without that the file still opens, and is reported as cut short.
///
/// ```
/// use std::io::Cursor;
/// use lockball::replay::{Labels, SimulationRecorder, SimulationReplay};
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
/// let mut replay = SimulationReplay::new(Cursor::new(recorder.finish()?))?;
/// assert!(replay.verify(&game)?.passed());
/// assert_eq!(replay.seek(&game, 600)?, state);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SimulationRecorder<S: Simulation, W: Write> {
    out: BlockWriter<W>,
    simulation: S,
    first_tick: u32,
    /// The tick of `latest`, on which `segment` ends.
    tick: u32,
    latest: S::State,
    segment: Segment,
}

impl<S: Simulation, W: Write> SimulationRecorder<S, W> {
    /// Starts a recording at `start`, the state of `tick`. A state that holds a float is refused, with its path.
    pub fn new(out: W, simulation: S, tick: u32, start: &S::State, labels: &Labels) -> io::Result<Self> {
        let segment = segment(&simulation, start, false)?;
        let name = |slot: usize| labels.names.get(slot).cloned().unwrap_or_else(|| format!("Player {}", slot + 1));
        let header = Header {
            fingerprint: simulation.fingerprint(),
            revision: S::REVISION,
            tick_rate: S::TICK_RATE,
            rules: simulation.write_rules(&mut [0; MAX_RULES_BYTES]).to_vec(),
            labels: Labels { names: (0..simulation.players(start)).map(name).collect(), ..labels.clone() },
        };
        if !header.is_valid() {
            return Err(Labels::too_long());
        }
        let out = BlockWriter::start(out, Format::SIMULATION, tick, &header)?;
        Ok(Self { out, simulation, first_tick: tick, tick, latest: start.clone(), segment })
    }

    /// Records what a session's notice says: a confirmed tick with its commands, a name, a repair, or a desync with its
    /// states. Give it every one of a match, and start another recorder at [`Notice::Rematch`].
    pub fn handle_notice<G>(&mut self, timeline: &Timeline<'_, G>, notice: Notice<S::Event>) -> io::Result<()>
    where
        G: SessionTypes<State = S::State, Input = S::Input>,
    {
        match (notice, timeline.evidence()) {
            (Notice::Confirmed { .. }, _) => {
                timeline.confirmed_commands().try_for_each(|command| self.record_command(command))?;
                self.record(timeline.confirmed_inputs(), timeline.confirmed())
            }
            (Notice::Named { slot }, _) => self.rename(slot.into(), timeline.name(slot.into())),
            (Notice::Rematch, _) => {
                Err(invalid("a replay holds one match: start another recorder for a rematch".to_owned()))
            }
            (Notice::Resynced { tick }, _) => self.restart(tick, timeline.confirmed()),
            (Notice::Desync { tick, .. }, evidence) => {
                self.record_desync(tick, evidence.filter(|evidence| evidence.tick() == tick).and_then(Evidence::ours))
            }
            (Notice::Evidence, Some(evidence)) => self.record_desync(evidence.tick(), evidence.theirs()),
            _ => Ok(()),
        }
    }

    /// Adds the next tick: what [`Simulation::step`] was given, and the state that it left.
    pub fn record(&mut self, inputs: &[S::Input], state: &S::State) -> io::Result<()> {
        let next = self.tick.wrapping_add(1);
        let tick = self.simulation.tick(state).unwrap_or(next);
        self.check_follows(tick, tick == next)?;
        if inputs.len() != self.simulation.players(state) {
            return Err(invalid(format!("{} inputs are not one for each player", inputs.len())));
        }
        self.segment.push(inputs, self.simulation.hash(state)).map_err(io::Error::other)?;
        self.tick = tick;
        self.latest.clone_from(state);
        // Every machine then has snapshots of the same ticks, whenever it joined.
        if tick.is_multiple_of(MAX_STEPS as u32) { self.write_segment() } else { Ok(()) }
    }

    /// Adds a command of the tick that is recorded next.
    pub fn record_command(&mut self, command: &TimedCommand) -> io::Result<()> {
        self.segment.commands.push(self.tick.wrapping_add(1), command)
    }

    /// Gives a slot another name, as when its player joins late. A replay shows the last one throughout.
    pub fn rename(&mut self, slot: usize, name: &str) -> io::Result<()> {
        self.out.rename(self.tick, slot, self.simulation.players(&self.latest), name)
    }

    /// Carries on from a state that no step led to, such as a server's snapshot. `tick` cannot be an earlier one.
    pub fn restart(&mut self, tick: u32, state: &S::State) -> io::Result<()> {
        let is_later = tick.wrapping_sub(self.first_tick) >= self.tick.wrapping_sub(self.first_tick);
        self.check_follows(tick, is_later)?;
        let next = segment(&self.simulation, state, false)?;
        self.write_segment()?;
        (self.tick, self.segment) = (tick, next);
        self.latest.clone_from(state);
        Ok(())
    }

    /// Notes that two machines' hashes of `tick` differed, with either one's state of that tick if it is at hand. Call
    /// it again for the other's. These states let a diff name the fields on that very tick.
    pub fn record_desync(&mut self, tick: u32, state: Option<&S::State>) -> io::Result<()> {
        // A game may well stop at a desync, so the ticks that led to it are written now.
        if self.segment.steps() > 0 {
            self.write_segment()?;
        }
        let listing = state.map(|state| Listing::of(&self.simulation, state));
        self.out.write(Prefix { kind: Kind::Desync, tick, steps: 0 }, &listing)
    }

    /// Writes what is left, with the last state, and marks the file as complete.
    pub fn finish(mut self) -> io::Result<W> {
        if self.segment.steps() > 0 {
            self.write_segment()?;
        }
        self.write_segment()?;
        self.out.finish(self.tick)
    }

    fn check_follows(&self, tick: u32, is_in_order: bool) -> io::Result<()> {
        if is_in_order && tick.wrapping_sub(self.first_tick) <= MAX_TICKS {
            return Ok(());
        }
        Err(invalid(format!("tick {tick} cannot follow tick {} in a replay", self.tick)))
    }

    fn write_segment(&mut self) -> io::Result<()> {
        let steps = self.segment.steps() as u16;
        self.out
            .write(Prefix { kind: Kind::Segment, tick: self.tick.wrapping_sub(steps.into()), steps }, &self.segment)?;
        self.segment = segment(&self.simulation, &self.latest, true)?;
        Ok(())
    }
}

fn segment<S: Simulation>(simulation: &S, state: &S::State, continues: bool) -> io::Result<Segment> {
    if let Some(field) = first_float(state) {
        return Err(invalid(format!("the state's {} is a float, which is not deterministic", field.name())));
    }
    Segment::starting_at(simulation, state, continues)
        .ok_or_else(|| invalid(format!("the state is longer than MAX_SNAPSHOT_BYTES, {}", S::MAX_SNAPSHOT_BYTES)))
}
