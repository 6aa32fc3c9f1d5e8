//! A match's goals, the table of each car's goals, shots, saves, assists and own goals, and what qualifies them.

use std::fmt::{self, Formatter};

use lockball::replay::{Departure, Gap, Witness};
use lockball::{CarStatistics, Event, EventKind, Team};

use crate::names::Names;

#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Goal {
    pub(crate) tick: u32,
    pub(crate) team: Team,
    pub(crate) scorer: Option<u8>,
}

impl Goal {
    pub(crate) fn of(Event { tick, kind }: Event) -> Option<Self> {
        if let EventKind::Goal { team, scorer } = kind { Some(Self { tick, team, scorer }) } else { None }
    }
}

pub(crate) fn write(f: &mut Formatter<'_>, cars: &[CarStatistics], names: &Names) -> fmt::Result {
    let Some(width) = (0..cars.len()).map(|slot| names.get(slot).chars().count().max(8)).max() else { return Ok(()) };
    writeln!(f, "{:width$} goals  shots  saves  assists  own goals", "")?;
    cars.iter().enumerate().try_for_each(|(slot, CarStatistics { goals, shots, saves, assists, own_goals, .. })| {
        writeln!(f, "{:width$} {goals:>5}{shots:>7}{saves:>7}{assists:>9}{own_goals:>11}", names.get(slot))
    })
}

/// What a result must say of the machine that reached it, live or in a replay.
#[derive(serde::Serialize)]
pub(crate) struct Caveats {
    missing: Vec<Gap>,
    /// Whether the goals and the statistics may not be all.
    partial: bool,
    left: Vec<Departure>,
    pub(crate) alone: bool,
    alone_after: Option<u32>,
}

impl Caveats {
    /// The counts can be `partial` for another reason than missing ticks.
    pub(crate) fn new(witness: &Witness, partial: bool) -> Self {
        let (missing, left, alone_after) = (witness.missing().to_vec(), witness.left().to_vec(), witness.alone_after());
        Self { partial: partial || !missing.is_empty(), missing, left, alone: alone_after.is_some(), alone_after }
    }

    pub(crate) fn write(&self, f: &mut Formatter<'_>, names: &Names) -> fmt::Result {
        self.missing.iter().try_for_each(|gap| writeln!(f, "missing  {gap}"))?;
        if self.partial {
            writeln!(f, "partial  not all of the match was seen, so goals and statistics may be missing")?;
        }
        self.left.iter().try_for_each(|left| writeln!(f, "left     {}", left.or_named(&names.defaults)))?;
        self.alone_after.map_or(Ok(()), |tick| {
            writeln!(f, "ALONE    out of touch with the others after tick {tick}, so this is not the match's result")
        })
    }
}
