//! A match's goals, and the table of each car's goals, shots, saves, assists and own goals.

use std::fmt::{self, Formatter};

use lockball::{CarStatistics, Event, EventKind, Team};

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

pub(crate) fn write(f: &mut Formatter<'_>, cars: &[CarStatistics]) -> fmt::Result {
    if !cars.is_empty() {
        writeln!(f, "         goals  shots  saves  assists  own goals")?;
    }
    cars.iter().enumerate().try_for_each(|(slot, CarStatistics { goals, shots, saves, assists, own_goals, .. })| {
        writeln!(f, "car {slot}    {goals:>5}{shots:>7}{saves:>7}{assists:>9}{own_goals:>11}")
    })
}
