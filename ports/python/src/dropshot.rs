//! Dropshot's floor and the ball's charge.

use lockball::{Team, Tiles};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;

use crate::values::{Dict, floats};
use crate::world::World;

/// Blue's tiles and then orange's, each by its team and number.
pub(crate) fn every_tile() -> impl Iterator<Item = (Team, u8)> {
    [Team::Blue, Team::Orange].into_iter().flat_map(|team| (0..Tiles::COUNT).map(move |number| (team, number)))
}

#[pymethods]
impl World {
    /// In Dropshot, once a car has touched the ball: its `team`, the `amount` in uu/s, and the `level` from 0 to 2.
    fn charge<'py>(&self, py: Python<'py>) -> PyResult<Option<Dict<'py>>> {
        let Some(charge) = self.state.charge() else { return Ok(None) };
        let fields = PyDict::new(py);
        fields.set_item("team", pythonize(py, &charge.team)?)?;
        fields.set_item("amount", charge.amount.to_f64())?;
        fields.set_item("level", charge.level())?;
        Ok(Some(fields))
    }

    /// Dropshot's floor, or in another mode an empty list. Blue's 70 tiles come first, and then orange's.
    ///
    /// Each has the `team` that defends it, its number `tile`, its `centre` in uu, and its `state`: 0 if it is whole,
    /// 1 if cracked and 2 if open.
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Vec<Dict<'py>>> {
        let Some(tiles) = self.state.tiles() else { return Ok(Vec::new()) };
        let describe = |(team, number)| {
            let fields = PyDict::new(py);
            fields.set_item("team", pythonize(py, &team)?)?;
            fields.set_item("tile", number)?;
            fields.set_item("centre", Tiles::centre(team, number).map(floats).map(<(f32, f32, f32)>::from))?;
            fields.set_item("state", tiles.get(team, number) as u8)?;
            Ok(fields)
        };
        every_tile().map(describe).collect()
    }
}
