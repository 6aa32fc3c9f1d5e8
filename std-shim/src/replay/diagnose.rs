//! Comparing two machines' recordings of one match. Everything that comes in pairs lists the first recording first.

use std::borrow::Borrow;
use std::io::{Read, Seek};

use lockball_core::Simulation;
use serde::Serialize;

use super::difference::Difference;
use super::error::{Loss, ReplayError};
use super::header::Header;
use super::labels::Labels;
use super::output::Output;
use super::reader::Replay;
use super::segment::Segment;
use super::shape::{Root, Shape};
use super::stored_state::StoredState;
use super::track::Track;
use super::verify::SimulationSource;

/// How many later snapshots of each side to try, when a side did not keep its state of the tick in question.
const LATER_SNAPSHOTS: usize = 4;

/// Whether, where and why two recordings diverge. It displays as a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// As [`Replay::machine`].
    pub machines: [String; 2],
    /// As [`Replay::losses`]. What is lost is not compared.
    pub losses: [Vec<Loss>; 2],
    /// The differences in revision and fingerprint, or for car soccer in revision, arena, rules and presets.
    pub setup: Vec<Difference>,
    /// How many ticks are the same in both before the first that differs.
    pub agreed_ticks: u64,
    /// The first tick on which the inputs or the hashes differ.
    pub parting: Option<Parting>,
    /// The first tick on which the hashes differ. It is a later one if different inputs had no effect at first.
    pub divergence: Option<Divergence>,
}

/// The first tick on which two recordings differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Parting {
    /// The tick.
    pub tick: u32,
    /// Why.
    pub cause: Cause,
    /// The controls and commands that differ on it.
    pub inputs: Vec<Difference>,
}

/// Why two recordings diverge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// They were not playing the same game: see [`Diagnosis::setup`].
    Rules,
    /// They differ on the first tick that both hold, or the first after a gap, so the cause is not on record.
    Start,
    /// They stepped with different inputs, which is a fault of the netcode.
    Inputs,
    /// The same state, rules and inputs led to different states: one machine computed or stored something wrongly.
    State,
}

/// The first tick on which two recordings' states differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick.
    pub tick: u32,
    /// The fields that differ on `fields_tick`. There are none if the states cannot be recovered.
    pub fields: Vec<Difference>,
    /// The same tick, unless a side did not keep its state: then it is that of the next snapshot.
    pub fields_tick: u32,
    /// Whether a fresh simulation of this tick, with each side's own rules and inputs, gives that side's hash.
    pub resimulation_agrees: [Option<bool>; 2],
    /// Why a side could not be simulated.
    pub obstacle: Option<String>,
    /// Whether the obstacle is that this program does not have the game.
    #[serde(skip)]
    pub(super) lacks_the_game: bool,
    #[serde(skip)]
    reproduction: Option<Vec<u8>>,
}

impl Diagnosis {
    /// Whether the recordings are of the same game, and the same on every tick that both hold.
    pub fn is_agreed(&self) -> bool {
        self.setup.is_empty() && self.parting.is_none()
    }

    /// A replay file of one step: the last state that both agree on, the rules and inputs of the side that a fresh
    /// simulation agrees with, and the outcome on the other. Verifying it shows the same difference.
    pub fn reproduction(&self) -> Option<&[u8]> {
        self.divergence.as_ref()?.reproduction.as_deref()
    }
}

impl<R: Read + Seek> Replay<R> {
    /// Finds the first tick on which two recordings differ, and explains it.
    ///
    /// Ticks, inputs and stored states are compared whatever they were recorded with. To say which side is wrong, and to
    /// make a reproduction, `source` must give the simulation that was played.
    pub fn diagnose(&mut self, other: &mut Self, source: impl SimulationSource) -> Result<Diagnosis, ReplayError> {
        let mut diagnosis = Diagnosis {
            machines: [self.machine(), other.machine()].map(str::to_owned),
            losses: [self.losses(), other.losses()].map(<[Loss]>::to_vec),
            setup: Difference::of_setups([&self.header, &other.header]).ok_or(ReplayError::NotCarSoccer)?,
            agreed_ticks: 0,
            parting: None,
            divergence: None,
        };
        let mut last_compared = None;
        for tick in self.ticks() {
            if other.index.holding(tick).is_empty() {
                continue;
            }
            let follows_agreement = last_compared.replace(tick) == Some(tick.wrapping_sub(1));
            let (inputs, hashes_differ) = (self.diff_inputs(other, tick)?, self.hash_at(tick)? != other.hash_at(tick)?);
            if diagnosis.parting.is_none() && (hashes_differ || !inputs.is_empty()) {
                let cause = match () {
                    () if !inputs.is_empty() && follows_agreement => Cause::Inputs,
                    () if !diagnosis.setup.is_empty() => Cause::Rules,
                    () if follows_agreement => Cause::State,
                    () => Cause::Start,
                };
                diagnosis.parting = Some(Parting { tick, cause, inputs });
            }
            diagnosis.agreed_ticks += u64::from(diagnosis.parting.is_none());
            if hashes_differ {
                diagnosis.divergence = Some(explain([self, other].map(|replay| Side { replay, source }), tick)?);
                break;
            }
        }
        last_compared.map(|_| diagnosis).ok_or(ReplayError::NoOverlap)
    }

    /// The controls and commands that differ in the step to `tick`, if both sides made one.
    fn diff_inputs(&mut self, other: &mut Self, tick: u32) -> Result<Vec<Difference>, ReplayError> {
        let (ours, theirs) = (self.segment_at(tick)?, other.segment_at(tick)?);
        let mut found = match ours.input_bytes(tick).zip(theirs.input_bytes(tick)) {
            None => return Ok(Vec::new()),
            Some((ours, theirs)) if ours == theirs => Vec::new(),
            Some((our_bytes, their_bytes)) => {
                let (shapes, players) = ([self.shape()?, other.shape()?], [self.names().len(), other.names().len()]);
                let sides = [0, 1].map(|side| ([&ours, &theirs][side], players[side], shapes[side].as_deref()));
                let named = match sides.map(|(segment, _, shape)| segment.shaped_inputs(tick, shape)) {
                    [Some(ours), Some(theirs)] => Difference::of_shaped(&[ours, theirs]),
                    _ => Difference::of_lines(
                        &sides.map(|(segment, players, shape)| segment.input_lines(tick, players, shape)),
                    ),
                };
                // The names may be lost, but not the difference.
                let bytes = [our_bytes, their_bytes].map(|bytes| format!("{bytes:02x?}"));
                if named.is_empty() { Vec::from_iter(Difference::of("", bytes)) } else { named }
            }
        };
        found.iter_mut().for_each(|control| control.name.insert_str(0, "inputs"));
        let commands = [ours, theirs].map(|segment| format!("{:?}", Vec::from_iter(segment.commands_at(tick))));
        found.extend(Difference::of("commands", commands));
        Ok(found)
    }
}

/// One of the two recordings.
struct Side<'r, R, Source> {
    replay: &'r mut Replay<R>,
    source: Source,
}

/// One side's step, simulated afresh.
struct Rerun {
    /// Whether it gave that side's recorded hash.
    agrees: bool,
    /// Only that step, with the fresh hashes.
    segment: Segment,
    shape: Shape,
}

fn explain(
    mut sides: [Side<impl Read + Seek, impl SimulationSource>; 2],
    tick: u32,
) -> Result<Divergence, ReplayError> {
    // The fields are of `tick` itself if that can be had, or else of the next snapshots of either side.
    let mut ticks = vec![tick];
    for Side { replay, .. } in &sides {
        let later = replay.snapshot_ticks().filter(|&later| replay.index.elapsed(later) > replay.index.elapsed(tick));
        ticks.extend(later.take(LATER_SNAPSHOTS));
    }
    ticks.sort_by_key(|later| later.wrapping_sub(tick));
    let found = ticks.into_iter().find_map(|tick| {
        let fields = state_at(&mut sides, 0, tick)?.diff(&state_at(&mut sides, 1, tick)?);
        (!fields.is_empty()).then_some((tick, fields))
    });
    let (fields_tick, fields) = found.unwrap_or((tick, Vec::new()));

    let reruns = sides.each_mut().map(|side| side.rerun(tick));
    let agrees = reruns.each_ref().map(|rerun| Some(rerun.as_ref().ok()?.agrees));
    let obstacle = reruns.iter().find_map(|rerun| rerun.as_ref().err());
    let (lacks_the_game, obstacle) =
        (matches!(obstacle, Some(ReplayError::NotCarSoccer)), obstacle.map(ToString::to_string));
    // Trust a side that a fresh simulation agrees with, or failing that any that can be simulated.
    let trusted = usize::from(agrees[1] > agrees[0]);
    let reproduction = match reruns.into_iter().nth(trusted) {
        Some(Ok(rerun)) => reproduce(&mut sides, trusted, rerun)?,
        _ => None,
    };
    Ok(Divergence { tick, fields, fields_tick, resimulation_agrees: agrees, obstacle, lacks_the_game, reproduction })
}

/// The state that one machine really had. The other may have stored it, as a client does the server's.
fn state_at(
    sides: &mut [Side<impl Read + Seek, impl SimulationSource>; 2],
    side: usize,
    tick: u32,
) -> Option<StoredState> {
    let hash = sides[side].replay.hash_at(tick).ok()?;
    let mut stored = sides.iter_mut().flat_map(|either| either.replay.stored_states(tick).unwrap_or_default());
    stored.find(|state| state.hash() == hash).or_else(|| {
        let Side { replay, source } = &mut sides[side];
        let simulation = source.simulation_for(replay).ok()?;
        let state = replay.seek(simulation.borrow(), tick).ok()?;
        StoredState::new(replay.header.format(), simulation.borrow(), &state).ok()
    })
}

/// A file of the trusted side's `step`, with the other side's outcome.
fn reproduce<Source: SimulationSource>(
    sides: &mut [Side<impl Read + Seek, Source>; 2],
    trusted: usize,
    Rerun { segment: mut step, mut shape, .. }: Rerun,
) -> Result<Option<Vec<u8>>, ReplayError> {
    let (other, tick) = (&mut *sides[1 - trusted].replay, step.tick.wrapping_add(1));
    let (machine, hash) = (other.machine().to_owned(), other.hash_at(tick)?);
    let started_alike = other.hash_at(step.tick).is_ok_and(|hash| hash == step.hashes[0]);
    if !started_alike || std::mem::replace(&mut step.hashes[1], hash) == hash {
        return Ok(None);
    }
    let header = sides[trusted].replay.header.clone();
    let header =
        Header { labels: Labels { title: format!("Desync at tick {tick}"), machine, ..header.labels }, ..header };
    let outcome = state_at(sides, 1 - trusted, tick);
    outcome.iter().filter_map(StoredState::shaped).for_each(|state| shape.trace(Root::State, &state));
    let mut out = Output::<Source::Simulation, _>::start(Vec::new(), step.tick, header, shape)?;
    out.write_segment(step)?;
    out.write_desync(tick, outcome)?;
    Ok(Some(out.finish(tick)?))
}

impl<R: Read + Seek, Source: SimulationSource> Side<'_, R, Source> {
    fn rerun(&mut self, tick: u32) -> Result<Rerun, ReplayError> {
        let (replay, last) = (&mut *self.replay, tick.wrapping_sub(1));
        let simulation = self.source.simulation_for(replay)?;
        let simulation: &Source::Simulation = simulation.borrow();
        let span = *replay.index.holding(tick).first().ok_or(ReplayError::NoSuchTick(tick))?;
        let recorded =
            Some(replay.segment(span)?).filter(|segment| segment.tick != tick).ok_or(ReplayError::NoStepTo(tick))?;
        // After a repair the step starts from a snapshot, and not from what the segment before led to.
        let before = replay.state_within(simulation, span, last)?;
        let mut after = before.clone();
        let events = recorded.step(simulation, &mut after, tick).ok_or(ReplayError::Diverged(tick))?;

        let (format, mut shape) = (replay.header.format(), Shape::default());
        let mut segment = Segment::starting_at(format, simulation, last, &before, simulation.hash(&before))?;
        let inputs = replay.inputs_at::<<Source::Simulation as Simulation>::Input>(tick)?;
        shape.trace(Root::State, &before);
        shape.trace(Root::Inputs, &inputs);
        segment.push(&inputs, simulation.hash(&after))?;
        segment.commands = replay.commands_at(tick)?;
        let track = replay.header.layout().ok().and_then(|layout| Track::of_step(layout, &before, &after, &events));
        segment.track = track.unwrap_or_default();
        Ok(Rerun { agrees: segment.hashes[1] == replay.hash_at(tick)?, segment, shape })
    }
}
