//! A finding as two replays, and the fields in which they differ.

use std::io::{self, Cursor};

use anyhow::bail;
use lockball::Arena;
use lockball::replay::{Difference, Labels, RawReplay, Replay};
use lockball::simulation::TimedCommand;

use super::builds::NATIVE;
use super::case::{self, Case, decode_step};
use super::checks::{Check, Split};
use super::messages::{Answer, Record, Request, encode};
use super::programs::Programs;

/// The native replay and the check's, as far as they can be made. `split` is on the last tick, and has its records.
pub(super) fn replays(
    programs: Programs,
    check: Check,
    games: &[Case],
    split: Split,
) -> anyhow::Result<(Vec<Vec<u8>>, Vec<Difference>)> {
    let (mut records, mut fields) = (records(programs, check, games, split)?, Vec::new());
    match &mut records[..] {
        // A tick that failed leaves the state as it was, so `replay diff` shows what the native build did in it.
        [native, other] if other.steps.len() < native.steps.len() => {
            other.steps.clone_from(&native.steps);
            other.hashes.extend(other.hashes.last().copied());
        }
        [native, other] => {
            let pairs = native.beside.iter().zip(&other.beside);
            fields.extend(pairs.filter_map(|(ours, theirs)| Difference::of(&ours.name, [&ours.value, &theirs.value])));
        }
        _ => {}
    }
    let (shape, case) = (shape(programs, &records)?, case::write(games));
    let machines = records.iter().zip(["native".to_owned(), check.to_string()]);
    let files =
        machines.map(|(record, machine)| write(record, machine, &shape, &case)).collect::<io::Result<Vec<_>>>()?;
    if let [native, other] = &files[..] {
        let (mut native, mut other) = (Replay::new(Cursor::new(native))?, Replay::new(Cursor::new(other))?);
        let divergence = native.diagnose(&mut other, Arena::built_in()).ok().and_then(|found| found.divergence);
        // The hash is among the fields beside the state, and says less than these.
        if let Some(divergence) = divergence.filter(|divergence| !divergence.fields.is_empty()) {
            fields = divergence.fields;
        }
    }
    Ok((files, fields))
}

/// A side that fails on the last tick is recorded up to the one before, and is the last.
fn records(programs: Programs, check: Check, games: &[Case], split: Split) -> anyhow::Result<Vec<Record>> {
    let mut records = Vec::from_iter(split.outcomes.into_iter().map_while(|outcome| outcome.ending.record));
    if let Some(side) = [Check::Again, check].get(records.len())
        && let Some((case, earlier)) = games.split_last()
        && let Some(ticks) = case.steps.len().checked_sub(1)
    {
        records.extend(side.play(programs, earlier, &case.first(ticks), true)?.and_then(|it| it.ending.record));
    }
    Ok(records)
}

/// Only the game's own types can name the fields.
fn shape(programs: Programs, records: &[Record]) -> anyhow::Result<Vec<u8>> {
    let states = records.iter().flat_map(|record| &record.states).map(|[_, postcard]| &postcard[..]).collect();
    let steps = records.iter().take(1).flat_map(|record| &record.steps).map(Vec::as_slice).collect();
    match programs.start(&NATIVE)?.ask(&Request::Shape { states, steps })? {
        Answer::Shape(shape) => Ok(shape),
        _ => bail!("the harness answered out of turn"),
    }
}

fn write(record: &Record, machine: String, shape: &[u8], fuzz_case: &[u8]) -> io::Result<Vec<u8>> {
    let (mut inputs, mut commands) = (Vec::new(), Vec::new());
    for (ticks, step) in (1..).zip(record.steps.iter().map(|step| decode_step(step))) {
        inputs.push([encode(&step.inputs.len()), step.inputs.concat()].concat());
        let tick = record.first_tick.wrapping_add(ticks);
        let read = step.commands.iter().filter_map(|bytes| postcard::from_bytes(bytes).ok());
        commands.extend(read.map(|(sender, command)| TimedCommand::new(tick, sender, command)));
    }
    let replay = RawReplay {
        fingerprint: record.fingerprint,
        revision: record.revision,
        tick_rate: record.tick_rate,
        rules: &record.rules,
        labels: Labels::new().title("A finding of lockball fuzz").machine(machine),
        players: record.players,
        shape,
        fuzz_case,
        first_tick: record.first_tick,
        states: &record.states,
        hashes: &record.hashes,
        inputs,
        commands,
    };
    replay.write()
}
