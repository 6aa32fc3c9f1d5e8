//! Cuts a finding down to the fewest games, ticks and presses that still show it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::bail;
use lockball::shrink::by_runs;

use super::builds::NATIVE;
use super::case::{Case, decode_step};
use super::checks::Check;
use super::messages::{Answer, Field, Request, Start, Step, encode};
use super::programs::Programs;

const TIME_LIMIT: Duration = Duration::from_secs(30);
/// A difference that comes by chance may not come on the first try.
const CHANCES: usize = 4;
/// The first round is coarse, and leaves single controls alone.
const FIRST_RUNS: usize = 4;
/// In ticks. They bound the tries of `remove_odd_run`.
const LONGEST_ODD_GAME: usize = 32;
const LONGEST_ODD_RUN: usize = 6;

/// The fields of some inputs, by their bytes. No bytes stand for the neutral input.
pub(super) type Inputs = BTreeMap<Vec<u8>, Vec<Field>>;

struct Shrinker<'a> {
    programs: Programs<'a>,
    check: Check,
    /// The simplest so far.
    games: Vec<Case>,
    deadline: Instant,
    /// Into how many runs each pass may cut a game. Coarse rounds come first, in case the time runs out.
    most_runs: usize,
    /// Kept for as long as they cover the game in hand, since asking takes a process.
    inputs: Inputs,
}

pub(super) fn shrink(programs: Programs, check: Check, games: Vec<Case>) -> anyhow::Result<Vec<Case>> {
    let mut shrinker = Shrinker {
        programs,
        check,
        games,
        deadline: Instant::now() + TIME_LIMIT,
        most_runs: FIRST_RUNS,
        inputs: fields_of_inputs(programs, &Case::default())?,
    };
    loop {
        let before = shrinker.games.clone();
        shrinker.round()?;
        let is_finest = before.iter().all(|case| case.steps.len().max(FIRST_RUNS + 1) <= shrinker.most_runs);
        if shrinker.is_late() || (is_finest && shrinker.games == before && !shrinker.remove_odd_run()) {
            return Ok(shrinker.games);
        }
        shrinker.most_runs = shrinker.most_runs.saturating_mul(8);
    }
}

pub(super) fn fields_of_inputs(programs: Programs, case: &Case) -> anyhow::Result<Inputs> {
    let inputs = inputs_of(case);
    match programs.start(&NATIVE)?.ask(&Request::Fields(inputs.iter().map(Vec::as_slice).collect()))? {
        Answer::Fields(fields) => Ok(inputs.into_iter().zip(fields).collect()),
        _ => bail!("the harness answered out of turn"),
    }
}

fn inputs_of(case: &Case) -> BTreeSet<Vec<u8>> {
    case.steps.iter().flat_map(|step| decode_step(step).inputs).chain([Vec::new()]).collect()
}

impl Shrinker<'_> {
    fn round(&mut self) -> anyhow::Result<()> {
        by_runs(self.games.len() - 1, usize::MAX, |run| {
            self.attempt(|games| _ = games.drain(run));
            self.games.len() - 1
        });
        for game in (0..self.games.len()).rev() {
            let Start { seed, saved } = self.games[game].start.clone();
            _ = saved.is_some() && self.attempt(|games| games[game].start.saved = None);
            _ = (0..seed.min(4)).any(|seed| self.attempt(|games| games[game].start.seed = seed));
            self.edit_steps(game, |step| step.commands.clear());
            by_runs(self.games[game].steps.len(), self.most_runs, |run| {
                // Removing the next run has been tried, and would have left the same.
                let steps = &self.games[game].steps;
                if !steps[run.end..].starts_with(&steps[run.clone()]) {
                    self.attempt(|games| _ = games[game].steps.drain(run));
                }
                self.games[game].steps.len()
            });
            self.simplify_inputs(game)?;
        }
        Ok(())
    }

    /// Halving misses a run of presses that undo each other, such as a false start of a combination.
    fn remove_odd_run(&mut self) -> bool {
        let game = self.games.len() - 1;
        let ticks = self.games[game].steps.len();
        let beginnings = (1..ticks.min(LONGEST_ODD_GAME * 8)).rev().map(|end| 0..end);
        let others = (2..=LONGEST_ODD_RUN).flat_map(|length| (length + 1..ticks).map(move |end| end - length..end));
        let mut runs = beginnings.chain(others.filter(|_| ticks <= LONGEST_ODD_GAME));
        runs.any(|run| self.attempt(|games| _ = games[game].steps.drain(run)))
    }

    /// Takes hands off: of every slot, then of one control at a time, and then of one bit of a number.
    fn simplify_inputs(&mut self, game: usize) -> anyhow::Result<()> {
        let neutral = self.inputs[&[][..]].clone();
        let slots = self.games[game].steps.first().map_or(0, |step| decode_step(step).inputs.len());
        self.edit_steps(game, |step| step.inputs.fill(joined(&neutral)));
        for slot in 0..slots {
            self.edit_steps(game, |step| {
                step.inputs.iter_mut().skip(slot).take(1).for_each(|it| *it = joined(&neutral))
            });
        }
        for control in &neutral {
            self.edit_inputs(game, slots, |fields| Some(released(fields, control)))?;
        }
        for (control, bit) in
            neutral.iter().filter(|it| it.value == "0").flat_map(|it| (0..32).map(move |bit| (it, bit)))
        {
            self.edit_inputs(game, slots, |fields| without_bit(fields, control, bit))?;
        }
        Ok(())
    }

    fn edit_inputs(
        &mut self,
        game: usize,
        slots: usize,
        edit: impl Fn(&[Field]) -> Option<Vec<u8>>,
    ) -> anyhow::Result<()> {
        // Most inputs are neutral by the time that a finer round comes to them.
        if self.is_late() || self.most_runs == FIRST_RUNS {
            return Ok(());
        }
        let inputs = inputs_of(&self.games[game]);
        if !inputs.iter().all(|input| self.inputs.contains_key(input)) {
            self.inputs = fields_of_inputs(self.programs, &self.games[game])?;
        }
        let edited = BTreeMap::from_iter(inputs.iter().filter_map(|input| Some((input, edit(&self.inputs[input])?))));
        for slot in (0..slots).filter(|_| !edited.is_empty()) {
            self.edit_steps(game, |step| {
                let input = step.inputs.get_mut(slot);
                input.into_iter().for_each(|input| *input = edited.get(input).unwrap_or(input).clone());
            });
        }
        Ok(())
    }

    /// Edits as many of a game's steps as it can.
    fn edit_steps(&mut self, game: usize, edit: impl Fn(&mut Step<Vec<u8>>)) {
        let edited = self.games[game].steps.iter().enumerate().filter_map(|(index, old)| {
            let mut step = decode_step(old);
            edit(&mut step);
            Some((index, encode(&step))).filter(|(_, new)| new[..] != old[..])
        });
        let mut edited = Vec::from_iter(edited);
        by_runs(edited.len(), self.most_runs, |run| {
            let is_kept = self.attempt(|games| {
                for (index, new) in &edited[run.clone()] {
                    games[game].steps.get_mut(*index).into_iter().for_each(|step| *step = new[..].into());
                }
            });
            if is_kept {
                edited.drain(run);
            }
            edited.retain(|&(index, _)| index < self.games[game].steps.len());
            edited.len()
        });
    }

    /// Keeps a change if the check still differs, and drops the ticks after the difference.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<Case>)) -> bool {
        if self.is_late() {
            return false;
        }
        let mut games = self.games.clone();
        change(&mut games);
        // A gap in a held button makes two presses of one.
        if changes(&games) > changes(&self.games) + 1 {
            return false;
        }
        let tries = if self.check == Check::Again { CHANCES } else { 1 };
        let Some(split) = (0..tries).find_map(|_| self.check.compare(self.programs, &games).ok()?) else {
            return false;
        };
        games.last_mut().into_iter().for_each(|case| case.steps.truncate(split.tick));
        self.games = games;
        true
    }

    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }
}

fn changes(games: &[Case]) -> usize {
    games.iter().map(|case| case.steps.chunk_by(PartialEq::eq).count()).sum()
}

fn joined(fields: &[Field]) -> Vec<u8> {
    fields.iter().flat_map(|field| &field.bytes).copied().collect()
}

/// An input with one control as the neutral input has it. What a variant held goes with it, and so do a list's items.
fn released(fields: &[Field], control: &Field) -> Vec<u8> {
    let whole = control.name.strip_suffix("len").filter(|_| control.value == "0");
    let whole = whole.and_then(|list| list.strip_suffix('.')).unwrap_or(&control.name);
    let is_within =
        |name: &str| name.strip_prefix(whole).is_some_and(|rest| whole.is_empty() || rest.starts_with(['.', '[']));
    let kept = fields.iter().map(|field| if field.name == control.name { control } else { field });
    joined(&Vec::from_iter(kept.filter(|field| field.name == control.name || !is_within(&field.name)).cloned()))
}

/// An input with one bit of an unsigned number cleared, if it was set.
fn without_bit(fields: &[Field], control: &Field, bit: u32) -> Option<Vec<u8>> {
    let mut fields = fields.to_vec();
    let field = fields.iter_mut().find(|field| field.name == control.name)?;
    let number = field.value.parse::<u64>().ok().filter(|number| number >> bit & 1 == 1)?;
    field.bytes = match &field.bytes[..] {
        &[byte] if number == u64::from(byte) => vec![byte ^ 1 << bit],
        bytes if bytes == encode(&number) => encode(&(number ^ 1 << bit)),
        _ => return None,
    };
    Some(joined(&fields))
}

#[test]
fn a_control_is_released_with_what_it_holds_and_a_bit_is_cleared_at_any_width() {
    let field =
        |name: &str, value: &str, bytes: &[u8]| Field { name: name.into(), value: value.into(), bytes: bytes.into() };
    let input = [
        field("aim", "some", &[1]),
        field("aim.some[0]", "9", &[9]),
        field("aimed", "200", &[200]),
        field("keys", "257", &[0x81, 0x02]),
    ];
    assert_eq!(released(&input, &field("aim", "none", &[0])), [0, 200, 0x81, 0x02]);
    assert_eq!(without_bit(&input, &input[2], 7).unwrap(), [1, 9, 72, 0x81, 0x02]);
    assert_eq!(without_bit(&input, &input[3], 8).unwrap(), [1, 9, 200, 1]);
    assert_eq!(without_bit(&input, &input[3], 1), None);
}
