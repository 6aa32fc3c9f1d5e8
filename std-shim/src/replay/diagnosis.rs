//! Comparing two machines' recordings of one match. Everything that comes in pairs lists the first recording first.

use std::io::{Read, Seek};

use lockball_core::{Arena, Events, Game, Simulation, World};
use serde::Serialize;

use super::index::Index;
use super::{Difference, Labels, Loss, Recorder, Replay, ReplayError, Step};

/// How many later snapshots of each side to try, when a side did not keep its world of the tick in question.
const LATER_SNAPSHOTS: usize = 4;

/// Whether, where and why two recordings diverge. It displays as a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// As [`Replay::machine`].
    pub machines: [String; 2],
    /// As [`Replay::losses`]. What is lost is not compared.
    pub losses: [Vec<Loss>; 2],
    /// The differences in physics revision, arena, rules and presets.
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
    /// The same world, rules and inputs led to different worlds: one machine computed or stored something wrongly.
    State,
}

/// The first tick on which two recordings' worlds differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick.
    pub tick: u32,
    /// The fields that differ on `fields_tick`. There are none if the worlds cannot be recovered.
    pub fields: Vec<Difference>,
    /// The same tick, unless a side did not keep its world: then it is that of the next snapshot.
    pub fields_tick: u32,
    /// Whether a fresh simulation of this tick, with each side's own rules and inputs, gives that side's hash.
    pub resimulation_agrees: [Option<bool>; 2],
    /// Why a side could not be simulated.
    pub obstacle: Option<String>,
    #[serde(skip)]
    pub(super) reproduction: Option<Vec<u8>>,
}

impl Diagnosis {
    /// Whether the recordings are of the same game, and the same on every tick that both hold.
    pub fn is_agreed(&self) -> bool {
        self.setup.is_empty() && self.parting.is_none()
    }

    /// A replay file of one step: the last world that both agree on, the rules and inputs of the side that a fresh
    /// simulation agrees with, and the outcome on the other. Verifying it shows the same difference.
    pub fn reproduction(&self) -> Option<&[u8]> {
        self.divergence.as_ref()?.reproduction.as_deref()
    }

    pub(super) fn new(machines: [&str; 2], indices: &[Index; 2], setup: Vec<Difference>) -> Self {
        let (machines, losses) = (machines.map(str::to_owned), indices.each_ref().map(|index| index.losses.clone()));
        Self { machines, losses, setup, agreed_ticks: 0, parting: None, divergence: None }
    }

    /// Goes through the ticks that both hold, and returns the first on which the hashes differ. `compare_tick` gives
    /// the inputs that differ on a tick, and whether its hashes do.
    pub(super) fn compare(
        &mut self,
        [first, second]: &[Index; 2],
        mut compare_tick: impl FnMut(u32) -> Result<(Vec<Difference>, bool), ReplayError>,
    ) -> Result<Option<u32>, ReplayError> {
        let mut last_compared = None;
        for tick in first.ticks().filter(|&tick| !second.holding(tick).is_empty()) {
            let follows_agreement = last_compared.replace(tick) == Some(tick.wrapping_sub(1));
            let (inputs, hashes_differ) = compare_tick(tick)?;
            if self.parting.is_none() && (hashes_differ || !inputs.is_empty()) {
                let cause = match () {
                    () if !inputs.is_empty() && follows_agreement => Cause::Inputs,
                    () if !self.setup.is_empty() => Cause::Rules,
                    () if follows_agreement => Cause::State,
                    () => Cause::Start,
                };
                self.parting = Some(Parting { tick, cause, inputs });
            }
            self.agreed_ticks += u64::from(self.parting.is_none());
            if hashes_differ {
                return Ok(Some(tick));
            }
        }
        last_compared.map(|_| None).ok_or(ReplayError::NoOverlap)
    }
}

/// Finds the first tick on which two recordings differ, and explains it.
///
/// Ticks, inputs and stored worlds are compared whatever they were recorded with. To say which side is wrong takes the
/// same physics revision, and `arena` to be the one that was played in.
pub fn diagnose<R: Read + Seek>(
    first: &mut Replay<R>,
    second: &mut Replay<R>,
    arena: Arena,
) -> Result<Diagnosis, ReplayError> {
    let indices = [first.file.index.clone(), second.file.index.clone()];
    let setup = Difference::of_setups(first, second);
    let mut diagnosis = Diagnosis::new([first.machine(), second.machine()], &indices, setup);
    let diverged = diagnosis.compare(&indices, |tick| {
        let steps = [first.step_at(tick)?, second.step_at(tick)?];
        let mut inputs = Difference::of_inputs(&steps[0].inputs, &steps[1].inputs);
        if steps.iter().all(|step| !step.inputs.is_empty()) {
            inputs.extend(Difference::of("commands", steps.each_ref().map(|step| format!("{:?}", step.commands))));
        }
        Ok((inputs, steps[0].hash != steps[1].hash))
    })?;
    let sides = [Side::new(first, arena), Side::new(second, arena)];
    diagnosis.divergence = diverged.map(|tick| explain(sides, &indices, tick)).transpose()?;
    Ok(diagnosis)
}

/// The ticks to look for differing fields on, in order: `tick` itself, and then the next snapshots of either side.
pub(super) fn fields_ticks(indices: &[Index; 2], tick: u32) -> impl Iterator<Item = u32> {
    let mut ticks = vec![tick];
    for index in indices {
        let later = index.spans.iter().filter(|span| span.start > index.elapsed(tick));
        ticks.extend(later.take(LATER_SNAPSHOTS).map(|span| index.tick(span.start)));
    }
    ticks.sort_by_key(|later| later.wrapping_sub(tick));
    ticks.into_iter()
}

fn explain<R: Read + Seek>(
    mut sides: [Side<R>; 2],
    indices: &[Index; 2],
    tick: u32,
) -> Result<Divergence, ReplayError> {
    let found = fields_ticks(indices, tick).find_map(|tick| Some((tick, fields_at(&mut sides, tick)?)));
    let (fields_tick, fields) = found.unwrap_or((tick, Vec::new()));

    let reruns = sides.each_mut().map(|side| side.rerun(tick));
    let agrees = reruns.each_ref().map(|rerun| rerun.as_ref().ok().map(Rerun::agrees));
    // Trust a side that a fresh simulation agrees with, or failing that any that can be simulated.
    let trusted = usize::from(agrees[1] > agrees[0]);
    let reproduction = match &reruns[trusted] {
        Ok(rerun) => reproduce(rerun, &mut sides[1 - trusted])?,
        Err(_) => None,
    };
    let obstacle = reruns.into_iter().find_map(Result::err);
    Ok(Divergence { tick, fields, fields_tick, resimulation_agrees: agrees, obstacle, reproduction })
}

fn fields_at<R: Read + Seek>(sides: &mut [Side<R>; 2], tick: u32) -> Option<Vec<Difference>> {
    let snapshots = [sides[0].snapshot_at(tick)?, sides[1].snapshot_at(tick)?];
    Some(Difference::of_fields(&snapshots[0], &snapshots[1])).filter(|fields| !fields.is_empty())
}

fn reproduce(rerun: &Rerun, other: &mut Side<impl Read + Seek>) -> Result<Option<Vec<u8>>, ReplayError> {
    let Rerun { game, before, step, events, after, .. } = rerun;
    let tick = after.tick();
    let hash = other.replay.step_at(tick)?.hash;
    let last_agreed = other.replay.step_at(before.tick()).is_ok_and(|step| step.hash == before.hash());
    if hash == after.hash() || !last_agreed {
        return Ok(None);
    }
    let labels = Labels { title: format!("Desync at tick {tick}"), ..other.replay.header.labels.clone() };
    let mut recorder = Recorder::new(Vec::new(), game, before, &labels)?;
    step.commands.iter().try_for_each(|command| recorder.record_command(command))?;
    recorder.record_with_hash(&step.inputs, after, events, hash)?;
    recorder.record_evidence(tick, other.snapshot_at(tick).as_deref())?;
    Ok(Some(recorder.finish()?))
}

struct Side<'r, 'a, R> {
    replay: &'r mut Replay<R>,
    game: Result<Game<'a>, String>,
}

/// One side's step, simulated afresh.
struct Rerun<'a> {
    game: Game<'a>,
    before: World,
    step: Step,
    events: Events,
    after: World,
}

impl Rerun<'_> {
    fn agrees(&self) -> bool {
        self.after.hash() == self.step.hash
    }
}

impl<'r, 'a, R: Read + Seek> Side<'r, 'a, R> {
    fn new(replay: &'r mut Replay<R>, arena: Arena<'a>) -> Self {
        Self { game: replay.game(arena).map_err(|error| error.to_string()), replay }
    }

    /// The world that this machine really had.
    fn snapshot_at(&mut self, tick: u32) -> Option<Vec<u8>> {
        let stored = self.replay.evidence(tick).ok().flatten().or_else(|| self.replay.snapshot_at(tick).ok());
        stored.or_else(|| Some(self.replay.seek(self.game.as_ref().ok()?, tick).ok()?.snapshot().to_vec()))
    }

    fn rerun(&mut self, tick: u32) -> Result<Rerun<'a>, String> {
        let game = self.game.clone()?;
        let before = self
            .replay
            .file
            .index
            .tick_before(tick)
            .and_then(|before| self.replay.seek(&game, before))
            .map_err(|error| error.to_string())?;
        let step = self.replay.step_at(tick).map_err(|error| error.to_string())?;
        let mut after = before.clone();
        step.commands.iter().for_each(|timed| game.apply_command(&mut after, timed.sender, &timed.command));
        let events = game.step(&mut after, &step.inputs);
        Ok(Rerun { game, before, step, events, after })
    }
}
