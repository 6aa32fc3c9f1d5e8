//! A run's result, in words or as JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use lockball::replay::Difference;
use lockball::simulation::{Command, Sender};
use serde::Serialize;

use super::case::{self, Case, decode_step};
use super::cause::Cause;
use super::checks::Check;
use super::messages::{Failure, Field};
use super::programs::Programs;
use super::shrink::fields_of_inputs;

/// Of a game's presses, and of the fields. JSON has them all.
const MOST_LINES: usize = 24;

#[derive(Default, Serialize)]
pub(super) struct Summary {
    /// As text, since many readers of JSON round a large number. `--repeat` has none.
    pub(super) seed: Option<String>,
    pub(super) seconds: u64,
    pub(super) searched_ticks: u64,
    /// By check.
    pub(super) compared_ticks: BTreeMap<String, u64>,
    pub(super) corpus_cases: usize,
    pub(super) uses_floats: bool,
    pub(super) finding: Option<Finding>,
}

#[derive(Serialize)]
pub(super) struct Finding {
    check: String,
    /// Whether the difference came again when it was looked into. If not, little more is known.
    is_repeatable: bool,
    /// Ticks from the start of the last game.
    tick: usize,
    /// What one process played, in order.
    pub(super) games: Vec<Game>,
    /// With the native value first.
    pub(super) fields: Vec<Difference>,
    pub(super) failure: Option<Failed>,
    pub(super) differing: Vec<String>,
    pub(super) agreeing: Vec<String>,
    pub(super) causes: Vec<Cause>,
    pub(super) saved: Vec<PathBuf>,
    /// The command line that plays it again.
    pub(super) repeat: Option<String>,
    /// The native replay and the check's, as far as they could be made, or else just the case.
    #[serde(skip)]
    pub(super) files: Vec<Vec<u8>>,
    #[serde(skip)]
    pub(super) case: Vec<u8>,
    #[serde(skip)]
    outside_advice: &'static str,
}

#[derive(Serialize)]
pub(super) struct Game {
    seed: String,
    /// Whether it starts from a real match's first state.
    is_from_replay: bool,
    ticks: usize,
    presses: Vec<Press>,
}

/// An input that is not neutral, for as long as it is held, or a command.
#[derive(Serialize)]
struct Press {
    first_tick: usize,
    last_tick: usize,
    by: String,
    what: String,
}

#[derive(Serialize)]
pub(super) struct Failed {
    of: String,
    message: String,
}

impl Finding {
    pub(super) fn new(check: Check, tick: usize, games: &[Case]) -> Self {
        let outside_advice = match check {
            Check::Used => "The result depends on what the process played before. Look for a static or a thread_local.",
            Check::Rollback(_) | Check::SyncTest => {
                "A rollback changes the result. Look for a #[serde(skip)] field, or a static or a Cell that a step changes."
            }
            _ => {
                "Two runs differ. Look for a HashMap's or a HashSet's order, an address, a clock or unseeded randomness."
            }
        };
        Self {
            check: check.to_string(),
            is_repeatable: true,
            tick,
            games: Vec::new(),
            fields: Vec::new(),
            failure: None,
            differing: Vec::new(),
            agreeing: Vec::new(),
            causes: Vec::new(),
            saved: Vec::new(),
            repeat: None,
            files: Vec::new(),
            case: case::write(games),
            outside_advice,
        }
    }

    pub(super) fn unrepeated(check: Check, failure: Option<&Failure>, games: &[Case]) -> Self {
        let causes = vec![failure.map_or(Cause::StateOutsideTheState, Cause::of_failure)];
        let failure = failure.map(|failure| Failed::new(&check.to_string(), failure));
        let finding = Self::new(Check::Again, games.last().map_or(0, |case| case.steps.len()), games);
        Self { check: check.to_string(), is_repeatable: false, failure, causes, ..finding }
    }

    pub(super) fn check(&self) -> &str {
        &self.check
    }
}

impl Game {
    pub(super) fn new(programs: Programs, case: &Case) -> anyhow::Result<Self> {
        let inputs = fields_of_inputs(programs, case)?;
        let (mut presses, mut latest) = (Vec::<Press>::new(), BTreeMap::new());
        for (tick, step) in (1..).zip(case.steps.iter().map(|step| decode_step(step))) {
            let press = |by, what| Press { first_tick: tick, last_tick: tick, by, what };
            for (sender, command) in step.commands.iter().filter_map(|bytes| postcard::from_bytes(bytes).ok()) {
                presses.push(press(name_of(sender), format!("the command {}", spelt(&command))));
            }
            for (slot, input) in (0..).zip(&step.inputs) {
                let what = pressed(&inputs[input], &inputs[&[][..]]);
                match latest.get(&slot).and_then(|&index: &usize| presses.get_mut(index)) {
                    Some(held) if held.what == what && held.last_tick + 1 == tick => held.last_tick = tick,
                    _ if what.is_empty() => {}
                    _ => {
                        latest.insert(slot, presses.len());
                        presses.push(press(name_of(Sender::Player(slot)), what));
                    }
                }
            }
        }
        let (seed, is_from_replay) = (case.start.seed.to_string(), case.start.saved.is_some());
        Ok(Self { seed, is_from_replay, ticks: case.steps.len(), presses })
    }
}

/// The controls that are not neutral. An option shows as what it holds.
fn pressed(input: &[Field], neutral: &[Field]) -> String {
    let settings = input.iter().filter(|field| !neutral.contains(field) && field.value != "some").map(|field| {
        let name = Vec::from_iter(field.name.split('.').filter(|&step| step != "some")).join(".");
        if name.is_empty() { field.value.clone() } else { format!("{name} = {}", field.value) }
    });
    Vec::from_iter(settings).join(", ")
}

fn name_of(sender: Sender) -> String {
    if let Sender::Player(slot) = sender { format!("slot {slot}") } else { format!("{sender:?}").to_lowercase() }
}

fn spelt(command: &Command) -> String {
    if let Command::Custom(bytes) = command { format!("{:?}", &bytes[..]) } else { format!("{command:?}") }
}

impl Failed {
    pub(super) fn new(of: &str, failure: &Failure) -> Self {
        Self { of: of.into(), message: failure.message.replace(char::is_control, " ") }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(finding) = &self.finding {
            return finding.fmt(f);
        } else if self.seed.is_none() {
            return f.write_str("Every check agrees.");
        }
        let Self { seconds, searched_ticks, corpus_cases, .. } = self;
        writeln!(
            f,
            "Nothing found in {seconds} s. The search played {searched_ticks} ticks, and has {corpus_cases} cases."
        )?;
        f.write_str("Ticks that agree with the native build:")?;
        self.compared_ticks.iter().try_for_each(|(check, ticks)| write!(f, "\n  {check:14}{ticks:12}"))?;
        if self.uses_floats {
            f.write_str("\nThe game computes with floats, which a platform that was not tried may round differently.")?;
        }
        Ok(())
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { check, tick, .. } = self;
        match &self.failure {
            Some(Failed { of, message }) if self.is_repeatable => writeln!(f, "At tick {tick}, {of} fails: {message}")?,
            Some(Failed { of, message }) => writeln!(f, "Once, {of} failed: {message}")?,
            None if self.is_repeatable => writeln!(f, "At tick {tick}, {check} differs from native.")?,
            None => writeln!(f, "Once, {check} differed from native.")?,
        }
        if !self.is_repeatable {
            writeln!(
                f,
                "The same inputs did not do it again. It may come by chance, or from the bot that chose them."
            )?;
        }
        for (number, game) in (1..).zip(&self.games) {
            let which = if number < self.games.len() { "An earlier game" } else { "The game" };
            let (state, ticks) = (if game.is_from_replay { " and a replay's first state" } else { "" }, game.ticks);
            let presses = if game.presses.is_empty() { " with no press." } else { ":" };
            writeln!(
                f,
                "{which} is start({}){state}, and {ticks} tick{}{presses}",
                game.seed,
                ["s", ""][usize::from(ticks == 1)]
            )?;
            list(f, &game.presses)?;
        }
        if !self.fields.is_empty() {
            match self.failure {
                Some(_) => writeln!(f, "What that tick changes in the native build (after != before):")?,
                None => writeln!(f, "Fields (native != {check}):")?,
            }
            list(f, &self.fields)?;
        }
        if !self.differing.is_empty() {
            writeln!(f, "Checks that differ: {}", self.differing.join(", "))?;
        }
        if !self.agreeing.is_empty() {
            writeln!(f, "Checks that agree: {}", self.agreeing.join(", "))?;
        }
        write!(f, "Likely cause: {}", Vec::from_iter(self.causes.iter().map(|cause| cause.name())).join(", "))?;
        for &cause in &self.causes {
            write!(
                f,
                "\n  {}",
                if cause == Cause::StateOutsideTheState { self.outside_advice } else { cause.advice() }
            )?;
        }
        let Some(repeat) = &self.repeat else { return Ok(()) };
        let saved = Vec::from_iter(self.saved.iter().map(|path| path.display().to_string())).join(" and ");
        write!(f, "\nSaved {saved}. To play it again:\n  {repeat}")
    }
}

fn list(f: &mut Formatter<'_>, items: &[impl Display]) -> fmt::Result {
    items.iter().take(MOST_LINES).try_for_each(|item| writeln!(f, "  {item}"))?;
    items
        .get(MOST_LINES..)
        .filter(|rest| !rest.is_empty())
        .map_or(Ok(()), |rest| writeln!(f, "  and {} more, which --json lists", rest.len()))
}

impl Display for Press {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { first_tick, last_tick, by, what } = self;
        match first_tick == last_tick {
            true => write!(f, "tick {first_tick}, {by}: {what}"),
            false => write!(f, "ticks {first_tick} to {last_tick}, {by}: {what}"),
        }
    }
}
