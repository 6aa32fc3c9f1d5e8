//! The table of each car's goals, shots, saves, assists and own goals.

use std::fmt::{self, Formatter};

use lockball::CarStatistics;

pub(crate) fn write(f: &mut Formatter<'_>, cars: &[CarStatistics]) -> fmt::Result {
    if !cars.is_empty() {
        writeln!(f, "         goals  shots  saves  assists  own goals")?;
    }
    cars.iter().enumerate().try_for_each(|(slot, CarStatistics { goals, shots, saves, assists, own_goals, .. })| {
        writeln!(f, "car {slot}    {goals:>5}{shots:>7}{saves:>7}{assists:>9}{own_goals:>11}")
    })
}
