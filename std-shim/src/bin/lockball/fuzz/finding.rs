//! Turns a suspect into a finding: it finds the check that tells most, shrinks the games, and asks every other check.

use std::io::Cursor;

use anyhow::bail;
use lockball::Arena;
use lockball::replay::{Labels, RawReplay, Replay};
use lockball::simulation::TimedCommand;

use super::builds::NATIVE;
use super::case::{self, Case, decode_step};
use super::cause::Cause;
use super::checks::{Check, Split};
use super::jobs::Suspect;
use super::messages::{Answer, Record, Request, encode};
use super::programs::Programs;
use super::report::{Difference, Failure, Finding, Game};
use super::shrink::shrink;
use crate::output::log;

/// How often a game is played again to see whether its result comes by chance.
const SECOND_RUNS: usize = 16;
/// Shrinking can leave a smaller chance than that.
const LAST_RUNS: usize = 500;

/// The first check under which the last of the games differs, and the fewest games that it takes.
pub(super) fn confirm(programs: Programs, games: &[Case]) -> anyhow::Result<Option<(Check, Vec<Case>)>> {
    let Some(case) = games.last() else { return Ok(None) };
    let (alone, twice) = (std::slice::from_ref(case), [case.clone(), case.clone()]);
    for games in [alone, games].into_iter().take(games.len()) {
        for check in Check::all(programs) {
            let games = if check == Check::Used && games.len() == 1 { &twice } else { games };
            for _ in 0..if check == Check::Again { SECOND_RUNS } else { 1 } {
                if let Some(split) = check.compare(programs, games)? {
                    return Ok(Some((check, [&games[..games.len() - 1], &[case.first(split.tick)]].concat())));
                }
            }
        }
    }
    Ok(None)
}

pub(super) fn investigate(programs: Programs, suspect: Suspect) -> anyhow::Result<Finding> {
    let Suspect { games, check, failure } = suspect;
    let Some((mut check, mut games)) = confirm(programs, &games)? else {
        return Ok(Finding::unrepeated(check, failure, &games));
    };
    // The shorter games may show under a more telling check, as the first of two bugs would.
    for _ in 0..2 {
        log(format_args!("Shrinking {} ticks", games.iter().map(|case| case.steps.len()).sum::<usize>()));
        games = shrink(programs, check, games)?;
        match confirm(programs, &games)? {
            Some(better) if better.0 != check && check != Check::Again => (check, games) = better,
            _ => break,
        }
    }
    describe(programs, check, games)
}

/// Takes games that differ under `check`.
pub(super) fn describe(programs: Programs, check: Check, mut games: Vec<Case>) -> anyhow::Result<Finding> {
    let Some(mut split) = last_tick_split(programs, check, &mut games)? else {
        return Ok(Finding::unrepeated(check, None, &games));
    };
    let mut finding = Finding::new(check, split.tick, &games);
    finding.games = games.iter().map(|case| Game::new(programs, case)).collect::<anyhow::Result<_>>()?;
    let names = ["native".to_owned(), check.to_string()];
    finding.failure = (0..2).find_map(|side| Some(Failure::new(&names[side], split.failure(side)?)));
    if split.failure(0).is_some() {
        finding.causes = vec![Cause::Panic];
    } else {
        diagnose(programs, check, &games, &split, &mut finding)?;
    }

    let Some((case, earlier)) = games.split_last() else { return Ok(finding) };
    let mut records = Vec::new();
    for (side, outcome) in [Check::Again, check].into_iter().zip(&mut split.outcomes) {
        let earlier = if check == Check::Used && side == Check::Again { &[] } else { earlier };
        let record = outcome.ending.record.take();
        let has_failed = record.is_none();
        let Some(record) = record.map_or_else(|| stopped_record(programs, side, earlier, case), |it| Ok(Some(it)))?
        else {
            break;
        };
        records.push(record);
        if has_failed {
            break;
        }
    }
    if let [native, other] = &mut records[..] {
        finding.fields = native.beside.iter().zip(&other.beside).filter_map(Difference::of_fields).collect();
        // A tick that failed leaves the state as it was, so `replay diff` shows what the native build did in it.
        if other.steps.len() < native.steps.len() {
            other.steps.clone_from(&native.steps);
            other.hashes.resize(native.hashes.len(), other.hashes.last().copied().unwrap_or(0));
            finding.fields.clear();
        }
    }
    finding.files = write_replays(programs, &records, &names, &games)?;
    if let [native, other] = &finding.files[..] {
        let diagnosis =
            Replay::new(Cursor::new(native))?.diagnose(&mut Replay::new(Cursor::new(other))?, Arena::built_in());
        let fields = diagnosis.ok().and_then(|diagnosis| diagnosis.divergence).map(|divergence| divergence.fields);
        if let Some(fields) = fields.filter(|fields| !fields.is_empty()) {
            finding.fields =
                fields.into_iter().map(|field| Difference { name: field.name, values: field.values }).collect();
        }
    }
    Ok(finding)
}

/// Of the ticks before the last, which fails.
fn stopped_record(programs: Programs, side: Check, earlier: &[Case], case: &Case) -> anyhow::Result<Option<Record>> {
    let Some(ticks) = case.steps.len().checked_sub(1) else { return Ok(None) };
    Ok(side.play(programs, earlier, &case.first(ticks), true)?.and_then(|outcome| outcome.ending.record))
}

/// Plays with records until the two sides differ first on the last tick, to which it cuts the last game.
fn last_tick_split(programs: Programs, check: Check, games: &mut [Case]) -> anyhow::Result<Option<Split>> {
    for _ in 0..if check == Check::Again { LAST_RUNS } else { SECOND_RUNS } {
        let split = check.play_both(programs, games, true)?.and_then(Split::of);
        match (split, games.last_mut()) {
            (Some(split), Some(case)) if split.tick < case.steps.len() => case.steps.truncate(split.tick),
            (Some(split), Some(case)) => return Ok(Some(Split { tick: case.steps.len(), ..split })),
            _ => {}
        }
    }
    Ok(None)
}

fn diagnose(
    programs: Programs,
    check: Check,
    games: &[Case],
    split: &Split,
    finding: &mut Finding,
) -> anyhow::Result<()> {
    let (mut results, mut builds) = (vec![split.outcomes[0].digests.clone()], Vec::new());
    // If the native build differs from itself, it says nothing that the others differ too.
    for other in Check::all(programs).into_iter().filter(|&other| check != Check::Again && other != Check::Again) {
        // A check that fails in an earlier game does not agree.
        let outcomes = other.play_both(programs, games, false)?;
        let digests =
            outcomes.map_or(Some(Vec::new()), |both| Split::of(both).map(|it| it.outcomes[1].digests.clone()));
        let differs = digests.is_some() || other == check;
        if differs { &mut finding.differing } else { &mut finding.agreeing }.push(other.to_string());
        if let Check::Build(build) = other {
            results.push(digests.unwrap_or_else(|| results[0].clone()));
            builds.push((build, results.iter().position(|it| Some(it) == results.last()).unwrap_or(0)));
        }
    }
    let (failure, has_used_floats) = (split.failure(1), split.outcomes[0].ending.has_used_floats);
    finding.causes = match check {
        Check::Build(build) => Cause::of_build(build, failure)
            .map_or_else(|| Cause::of_builds(&builds, has_used_floats), |cause| vec![cause]),
        Check::SyncTest if failure.is_some_and(|message| message.contains("is a float")) => vec![Cause::Floats],
        Check::SyncTest | Check::Rollback(_) if failure.is_some_and(is_about_bytes) => vec![Cause::Serialisation],
        _ => vec![Cause::StateOutsideTheState],
    };
    Ok(())
}

/// As the harness and the sync test word it.
fn is_about_bytes(failure: &str) -> bool {
    ["the snapshot cannot", "the state does not read", "an input "].iter().any(|start| failure.starts_with(start))
}

/// One replay for each record. Each also holds all the games, for `--repeat`.
fn write_replays(
    programs: Programs,
    records: &[Record],
    names: &[String],
    games: &[Case],
) -> anyhow::Result<Vec<Vec<u8>>> {
    let states = records.iter().flat_map(|record| &record.states).map(|[_, postcard]| &postcard[..]).collect();
    let steps = records.iter().take(1).flat_map(|record| &record.steps).map(Vec::as_slice).collect();
    let mut process = programs.start(&NATIVE)?;
    let Answer::Shape(shape) = process.ask(&Request::Shape { states, steps })? else {
        bail!("the harness answered out of turn");
    };
    let fuzz_case = &case::write(games);
    let write = |(record, name): (&Record, &String)| {
        let (mut inputs, mut commands) = (Vec::new(), Vec::new());
        for (ticks, step) in (1..).zip(record.steps.iter().map(|step| decode_step(step))) {
            inputs.push([encode(&step.inputs.len()), step.inputs.concat()].concat());
            let tick = record.first_tick.wrapping_add(ticks);
            let read = step.commands.iter().filter_map(|bytes| postcard::from_bytes(bytes).ok());
            commands.extend(read.map(|(sender, command)| TimedCommand::new(tick, sender, command)));
        }
        let &Record { fingerprint, revision, tick_rate, players, first_tick, .. } = record;
        let (Record { rules, states, hashes, .. }, shape) = (record, &shape);
        let labels = Labels::new().title("A finding of lockball fuzz").machine(name);
        #[rustfmt::skip]
        let replay = RawReplay {
            fingerprint, revision, tick_rate, rules, labels, players, shape, fuzz_case, first_tick, states, hashes, inputs, commands,
        };
        Ok(replay.write()?)
    };
    records.iter().zip(names).map(write).collect()
}
