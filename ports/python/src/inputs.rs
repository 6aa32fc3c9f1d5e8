//! An input as eight numbers, in the order that RLGym and RLBot use too.

use std::fmt::Display;

use lockball::Input;
use pyo3::prelude::*;

use crate::values::{invalid, invalid_field};

const FIELDS: [&str; 8] = ["throttle", "steer", "pitch", "yaw", "roll", "jump", "boost", "handbrake"];
pub(crate) const WIDTH: usize = FIELDS.len();

/// An axis is clamped to ±1, and a button is down unless it is zero. `whose` names the row in an error.
pub(crate) fn from_row(
    row: impl IntoIterator<Item = f64, IntoIter: ExactSizeIterator>,
    whose: impl Display,
) -> PyResult<Input> {
    let mut row = row.into_iter();
    if row.len() != WIDTH {
        return Err(invalid_field(whose, format_args!("must be {WIDTH} numbers: {}", FIELDS.join(", "))));
    }
    let row: [f64; WIDTH] = std::array::from_fn(|_| row.next().unwrap_or_default());
    if let Some((name, value)) = FIELDS.iter().zip(row).find(|(_, value)| !value.is_finite()) {
        return Err(invalid_field(whose, format_args!("{name} is {value}")));
    }
    let [throttle, steer, pitch, yaw, roll, ..] = row.map(Input::axis);
    let [.., jump, boost, handbrake] = row.map(|value| value != 0.0);
    Ok(Input { throttle, steer, pitch, yaw, roll, jump, boost, handbrake })
}

/// One for each slot. Those that are left out at the end are neutral.
pub(crate) fn from_rows(rows: Vec<Vec<f64>>, cars: usize) -> PyResult<Vec<Input>> {
    if rows.len() > cars {
        return Err(invalid(format_args!("inputs: there are {} for {cars} cars", rows.len())));
    }
    rows.into_iter().enumerate().map(|(slot, row)| from_row(row, format_args!("inputs[{slot}]"))).collect()
}

/// [`from_row`] reads it back exactly.
pub(crate) fn to_row(input: Input) -> [f32; WIDTH] {
    let Input { throttle, steer, pitch, yaw, roll, jump, boost, handbrake } = input;
    let axis = |steps: i8| f32::from(steps) / if steps < 0 { 128.0 } else { 127.0 };
    [axis(throttle), axis(steer), axis(pitch), axis(yaw), axis(roll), jump.into(), boost.into(), handbrake.into()]
}
