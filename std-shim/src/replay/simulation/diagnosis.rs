//! Comparing two machines' recordings of one match.

use std::io::{Read, Seek};

use lockball_core::Simulation;

use super::format::{Listing, differences};
use super::reader::SimulationReplay;
use crate::replay::diagnosis::{Diagnosis, Divergence, fields_ticks};
use crate::replay::difference::Difference;
use crate::replay::error::ReplayError;

/// Gives the fields of a tick that were not stored, if it can.
type Recover<'a, R> = &'a dyn Fn(&mut SimulationReplay<R>, u32) -> Option<Listing>;

impl<R: Read + Seek> SimulationReplay<R> {
    /// Finds the first tick on which two recordings differ, and the fields, without the game's code.
    ///
    /// The fields are of that tick if both states were given to `record_desync`, in either recording. Otherwise they
    /// are of the next snapshot, at most 240 ticks later.
    pub fn diff(&mut self, other: &mut Self) -> Result<Diagnosis, ReplayError> {
        compare([self, other], &|_, _| None)
    }

    /// As [`diff`](Self::diff), and simulates that tick again to say which side is wrong.
    pub fn diagnose<S: Simulation>(&mut self, other: &mut Self, simulation: &S) -> Result<Diagnosis, ReplayError> {
        let recover = |side: &mut Self, tick| Some(Listing::of(simulation, &side.seek(simulation, tick).ok()?));
        let mut diagnosis = compare([self, other], &recover)?;
        if let Some(divergence) = &mut diagnosis.divergence {
            let reruns = [self, other].map(|side| side.rerun(simulation, divergence.tick));
            divergence.resimulation_agrees = reruns.each_ref().map(|rerun| rerun.as_ref().ok().copied());
            divergence.obstacle = reruns.into_iter().find_map(|rerun| Some(rerun.err()?.to_string()));
        }
        Ok(diagnosis)
    }

    /// Whether a fresh simulation of the step to `tick` gives the recorded hash.
    fn rerun<S: Simulation>(&mut self, simulation: &S, tick: u32) -> Result<bool, ReplayError> {
        let mut state = self.seek(simulation, self.file.index.tick_before(tick)?)?;
        let (segment, steps) = self.locate(tick)?;
        Ok(self.step(simulation, &segment, steps - 1, &mut state) && simulation.hash(&state) == segment.hash(steps))
    }
}

fn compare<R: Read + Seek>(
    mut sides: [&mut SimulationReplay<R>; 2],
    recover: Recover<R>,
) -> Result<Diagnosis, ReplayError> {
    let headers = sides.each_ref().map(|side| &side.header);
    let setup = [
        Difference::of("revision", headers.map(|header| header.revision)),
        Difference::of("fingerprint", headers.map(|header| format!("{:016x}", header.fingerprint))),
    ];
    let indices = sides.each_ref().map(|side| side.file.index.clone());
    let mut diagnosis =
        Diagnosis::new(sides.each_ref().map(|side| side.machine()), &indices, setup.into_iter().flatten().collect());
    let diverged = diagnosis.compare(&indices, |tick| {
        let [(first, ours), (second, theirs)] = [sides[0].locate(tick)?, sides[1].locate(tick)?];
        let steps = ours.checked_sub(1).zip(theirs.checked_sub(1));
        let steps = steps.filter(|&(ours, theirs)| first.inputs[ours] != second.inputs[theirs]);
        let mut inputs =
            steps.map_or(Vec::new(), |(ours, theirs)| differences([first.controls(ours), second.controls(theirs)]));
        inputs.iter_mut().for_each(|control| control.name.insert_str(0, "inputs"));
        let commands = [&first, &second].map(|side| format!("{:?}", side.commands.at(tick).collect::<Vec<_>>()));
        inputs.extend(Difference::of("commands", commands).filter(|_| ours > 0 && theirs > 0));
        Ok((inputs, first.hash(ours) != second.hash(theirs)))
    })?;
    diagnosis.divergence = diverged.map(|tick| {
        let mut candidates = fields_ticks(&indices, tick);
        let found = candidates.find_map(|tick| Some((tick, fields_at(&mut sides, tick, recover)?)));
        let (fields_tick, fields) = found.unwrap_or((tick, Vec::new()));
        let obstacle =
            Some("the file does not hold the game's code. Call SimulationReplay::diagnose from the game.".to_owned());
        Divergence { tick, fields, fields_tick, resimulation_agrees: [None; 2], obstacle, reproduction: None }
    });
    Ok(diagnosis)
}

fn fields_at<R: Read + Seek>(
    sides: &mut [&mut SimulationReplay<R>; 2],
    tick: u32,
    recover: Recover<R>,
) -> Option<Vec<Difference>> {
    let [first, second] = [0, 1].map(|side| {
        let hash = sides[side].hash_at(tick).ok()?;
        // A client stores the server's state as well as its own.
        let stored = sides.iter_mut().find_map(|either| either.listing(tick, hash).ok()?);
        stored.or_else(|| recover(sides[side], tick))
    });
    Some(first?.diff(&second?)).filter(|fields| !fields.is_empty())
}
