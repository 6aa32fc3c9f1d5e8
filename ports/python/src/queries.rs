//! Casts, clearance, wheels and the ball's future.

use lockball::{Cast, Collider, Input, TICK_RATE};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::columns::{self, BALL};
use crate::game::Game;
use crate::hints::Arrays;
use crate::values::{Dict, invalid, invalid_field, number, to_dict, vector};
use crate::world::World;

/// An hour.
const LONGEST_PREDICTION: u32 = 3600 * TICK_RATE;

#[pymethods]
impl World {
    /// The first thing that a ray, or a moving sphere of `radius`, meets within `length` uu.
    ///
    /// It passes through demolished cars, the backs of the arena's surfaces, and a body that holds its origin.
    #[pyo3(signature = (origin, direction, length, *, radius = 0.0, ignored_cars = Vec::new(), ignores_ball = false, ignores_arena = false))]
    #[expect(clippy::too_many_arguments, reason = "Python names them")]
    fn cast<'py>(
        &self,
        py: Python<'py>,
        origin: Vec<f64>,
        direction: Vec<f64>,
        length: f64,
        radius: f64,
        ignored_cars: Vec<i64>,
        ignores_ball: bool,
        ignores_arena: bool,
    ) -> PyResult<Option<Dict<'py>>> {
        let direction: lockball::math::Vec3 = vector("direction", &direction)?;
        let mut cast = Cast::ray(vector("origin", &origin)?, direction, number("length", length)?);
        for slot in ignored_cars {
            cast = cast.ignoring(Collider::Car(self.slot(slot)? as u8));
        }
        let others = [ignores_ball.then_some(Collider::Ball), ignores_arena.then_some(Collider::Arena)];
        let cast = others.into_iter().flatten().fold(cast, Cast::ignoring).with_radius(number("radius", radius)?);
        self.game.get().core().cast(&self.state, cast).map_err(invalid)?.map(|hit| to_dict(py, &hit)).transpose()
    }

    /// A car's wheels with no steering: front left, front right, rear left and rear right.
    fn wheels<'py>(&self, py: Python<'py>, slot: i64) -> PyResult<Vec<Dict<'py>>> {
        let wheels = self.game.get().core().wheels(&self.state, self.slot(slot)?, Input::NEUTRAL).map_err(invalid)?;
        wheels.iter().map(|wheel| to_dict(py, wheel)).collect()
    }

    /// The ball on each of the next `ticks` ticks, as it will be unless a car touches it or a kickoff puts it back.
    fn predict_ball<'py>(&self, py: Python<'py>, ticks: i64) -> PyResult<Arrays<'py>> {
        if !(0..=LONGEST_PREDICTION.into()).contains(&ticks) {
            return Err(invalid_field("ticks", format_args!("must be 0 to {LONGEST_PREDICTION}")));
        }
        let path = self.game.get().core().predict_ball(&self.state).take(ticks as usize);
        let arrays = PyDict::new(py);
        BALL.add_to(
            &arrays,
            "",
            &[ticks as usize],
            py.detach(|| path.flat_map(|ball| columns::ball(&ball)).collect()),
        )?;
        Ok(Arrays(arrays.into_any()))
    }
}

#[pymethods]
impl Game {
    /// The distance from a point to the arena's nearest surface, in uu: negative outside.
    fn clearance(&self, point: Vec<f64>) -> PyResult<f64> {
        Ok(self.core().arena().clearance(vector("point", &point)?).to_f64())
    }
}
