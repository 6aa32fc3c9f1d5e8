//! Verifications and diagnoses in words.

use std::fmt::{self, Display, Formatter};

use super::diagnose::{Cause, Diagnosis, Divergence};
use super::difference::Difference;
use super::verify::{Mismatch, MismatchKind, Verification};

/// Once worlds have drifted apart, nearly every field differs, and a longer list says no more.
const MOST_LISTED: usize = 24;

impl Display for Verification {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.agreed_snapshots {
            None => write!(f, "{} ticks agree with a fresh simulation.", self.agreed_ticks)?,
            Some(count) => write!(f, "{count} snapshots agree with their recorded hashes. No tick was simulated.")?,
        }
        if self.restarts > 0 {
            write!(f, "\nSnapshots that no recorded step leads to, and that are taken on trust: {}.", self.restarts)?;
        }
        if let Some(Mismatch { tick, kind, fields }) = &self.mismatch {
            let what = match kind {
                MismatchKind::Hash => "the hash differs",
                MismatchKind::Events => "the events differ",
                MismatchKind::Snapshot => "the snapshot is not the world that it should be",
                MismatchKind::Poses => "the recorded poses are not those of the simulation",
            };
            write!(f, "\nAt tick {tick} {what}.")?;
            list(f, "Fields (fresh != recorded)", fields)?;
        }
        self.losses.iter().try_for_each(|loss| write!(f, "\nThe replay is not whole: {loss}."))
    }
}

impl Display for Diagnosis {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sides = [("A", &self.machines[0]), ("B", &self.machines[1])].map(|(letter, machine)| {
            if machine.is_empty() { letter.to_owned() } else { format!("{letter} ({})", machine.escape_debug()) }
        });
        let [a, b] = &sides;
        match self.parting.as_ref().map(|parting| (parting.tick, parting.cause)) {
            None => write!(f, "{a} and {b} agree on all {} ticks that both hold.", self.agreed_ticks)?,
            Some((tick, cause)) => {
                let why = match cause {
                    Cause::Rules => "the rules differ",
                    Cause::Start => "the state already differs, and they share no tick just before it",
                    Cause::Inputs => "the inputs differ",
                    Cause::State => "the state differs, after the same rules and inputs",
                };
                write!(f, "{a} and {b} part at tick {tick}: {why}.")?;
            }
        }
        list(f, "Rules (A != B)", &self.setup)?;
        if let Some(parting) = &self.parting {
            list(f, "Inputs (A != B)", &parting.inputs)?;
            match &self.divergence {
                None => f.write_str("\nThe worlds stay the same.")?,
                Some(Divergence { tick, .. }) if *tick == parting.tick => {}
                Some(Divergence { tick, .. }) => write!(f, "\nThe worlds stay the same until tick {tick}.")?,
            }
            self.divergence.iter().try_for_each(|divergence| divergence.report(f, &sides))?;
        }
        let losses =
            sides.iter().zip(&self.losses).flat_map(|(side, losses)| losses.iter().map(move |loss| (side, loss)));
        losses.into_iter().try_for_each(|(side, loss)| write!(f, "\n{side} is not whole: {loss}."))
    }
}

impl Divergence {
    fn report(&self, f: &mut Formatter<'_>, [a, b]: &[String; 2]) -> fmt::Result {
        if self.fields.is_empty() {
            f.write_str("\nThe fields are unknown, as the two worlds cannot be recovered.")?;
        } else if self.fields_tick != self.tick {
            write!(f, "\nOne side did not keep its world of tick {}, so this is the next snapshot.", self.tick)?;
        }
        list(f, format_args!("Fields at tick {} (A != B)", self.fields_tick), &self.fields)?;
        if self.lacks_the_game {
            return f.write_str("\nOnly a program that has the game can say which side is wrong.");
        }
        match self.resimulation_agrees {
            [Some(true), Some(false)] => write!(f, "\nA fresh simulation agrees with {a}, so {b} is wrong."),
            [Some(false), Some(true)] => write!(f, "\nA fresh simulation agrees with {b}, so {a} is wrong."),
            [Some(true), Some(true)] => {
                f.write_str("\nA fresh simulation agrees with each, given its own rules and inputs.")
            }
            [Some(false), Some(false)] => f.write_str("\nA fresh simulation agrees with neither."),
            [None, None] => f.write_str("\nNeither side can be simulated."),
            known => [a, b].into_iter().zip(known).try_for_each(|(side, agrees)| match agrees {
                Some(true) => write!(f, "\nA fresh simulation agrees with {side}."),
                Some(false) => write!(f, "\nA fresh simulation does not agree with {side}."),
                None => write!(f, "\n{side} cannot be simulated."),
            }),
        }?;
        self.obstacle.iter().try_for_each(|obstacle| write!(f, "\nThe reason: {obstacle}"))
    }
}

fn list(f: &mut Formatter<'_>, heading: impl Display, differences: &[Difference]) -> fmt::Result {
    if !differences.is_empty() {
        write!(f, "\n{heading}:")?;
    }
    differences.iter().take(MOST_LISTED).try_for_each(|difference| write!(f, "\n  {difference}"))?;
    match differences.len().saturating_sub(MOST_LISTED) {
        0 => Ok(()),
        rest => write!(f, "\n  and {rest} more"),
    }
}
