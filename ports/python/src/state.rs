//! Reading and changing a world between two steps. A call that fails changes nothing.

use lockball::math::{Quat, Vec3};
use lockball::{BallState, Car, CarState, Seat, StateError};
use pyo3::prelude::*;
use pythonize::depythonize;

use crate::values::{Dict, changed, invalid, invalid_field, number, to_dict, vector, whole};
use crate::world::World;

const AT_REST: [f64; 3] = [0.0; 3];
const UPRIGHT: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

impl World {
    pub(crate) fn slot(&self, slot: i64) -> PyResult<usize> {
        let found = usize::try_from(slot).ok().filter(|&slot| slot < self.car_count());
        found.ok_or_else(|| invalid(format_args!("there is no car in slot {slot}")))
    }

    fn car(&self, slot: i64) -> PyResult<&Car> {
        Ok(&self.state.cars()[self.slot(slot)?])
    }

    fn edit<T>(
        &mut self,
        edit: impl FnOnce(&lockball::Game, &mut lockball::World) -> Result<T, StateError>,
    ) -> PyResult<T> {
        edit(self.game.get().core(), &mut self.state).map_err(invalid)
    }
}

fn point_or_centre(point: Option<Vec<f64>>) -> PyResult<Option<Vec3>> {
    point.map(|point| vector("point", &point)).transpose()
}

fn ball_state(position: &[f64], velocity: &[f64], spin: &[f64]) -> PyResult<BallState> {
    let mut state = BallState::at(vector("position", position)?);
    (state.velocity, state.spin) = (vector("velocity", velocity)?, vector("spin", spin)?);
    Ok(state)
}

fn normalised(orientation: Vec<f64>) -> PyResult<Quat> {
    let orientation = orientation.try_into().ok().and_then(Quat::from_f64);
    orientation.ok_or_else(|| invalid_field("orientation", "must be 4 numbers, not all zero"))
}

#[pymethods]
impl World {
    /// Every field of a car.
    fn full_car<'py>(&self, py: Python<'py>, slot: i64) -> PyResult<Dict<'py>> {
        to_dict(py, &self.car(slot)?.full_state())
    }

    /// Every field of the ball.
    fn full_ball<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        to_dict(py, &self.state.full_ball_state())
    }

    /// Tick, phase, clock, score and tiles.
    fn match_state<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        to_dict(py, &self.state.match_state())
    }

    /// The ticks until each of `Game.pads` is back. Zero is ready.
    fn pad_cooldowns(&self) -> Vec<u16> {
        self.state.pad_cooldowns().collect()
    }

    /// Places the ball as if nothing had ever touched it. A puck lies level, and Dropshot's tiles stay as they are.
    #[pyo3(signature = (position, *, velocity = AT_REST.into(), spin = AT_REST.into()))]
    fn set_ball(&mut self, position: Vec<f64>, velocity: Vec<f64>, spin: Vec<f64>) -> PyResult<()> {
        let state = ball_state(&position, &velocity, &spin)?;
        self.edit(|game, world| game.set_ball(world, state))
    }

    /// As `set_ball`, in Snow Day only. `orientation` is a quaternion: x, y, z, w. The puck is round about its own z.
    #[pyo3(signature = (position, *, orientation = UPRIGHT.into(), velocity = AT_REST.into(), spin = AT_REST.into()))]
    fn set_puck(
        &mut self,
        position: Vec<f64>,
        orientation: Vec<f64>,
        velocity: Vec<f64>,
        spin: Vec<f64>,
    ) -> PyResult<()> {
        let (state, orientation) = (ball_state(&position, &velocity, &spin)?, normalised(orientation)?);
        self.edit(|game, world| game.set_puck(world, state, orientation))
    }

    /// Places a car with its jumps unused and no timer running. `orientation` is a quaternion: x, y, z, w.
    #[pyo3(signature = (slot, position, *, orientation = UPRIGHT.into(), velocity = AT_REST.into(), spin = AT_REST.into(), boost = 100.0))]
    fn set_car(
        &mut self,
        slot: i64,
        position: Vec<f64>,
        orientation: Vec<f64>,
        velocity: Vec<f64>,
        spin: Vec<f64>,
        boost: f64,
    ) -> PyResult<()> {
        let (slot, mut state) = (self.slot(slot)?, CarState::at(vector("position", &position)?));
        state.orientation = normalised(orientation)?;
        (state.velocity, state.spin) = (vector("velocity", &velocity)?, vector("spin", &spin)?);
        state.boost = number("boost", boost)?;
        self.edit(|game, world| game.set_car(world, slot, state))
    }

    /// Sets the given fields of a car, and nothing else. To move one elsewhere, call `set_car` first.
    #[pyo3(signature = (slot, **fields: "Any"))]
    fn set_full_car(&mut self, slot: i64, fields: Option<&Dict<'_>>) -> PyResult<()> {
        let (state, slot) = (changed(self.car(slot)?.full_state(), fields)?, self.slot(slot)?);
        self.edit(|game, world| game.set_full_car(world, slot, state))
    }

    /// Sets the given fields of the ball, and nothing else.
    #[pyo3(signature = (**fields: "Any"))]
    fn set_full_ball(&mut self, fields: Option<&Dict<'_>>) -> PyResult<()> {
        let state = changed(self.state.full_ball_state(), fields)?;
        self.edit(|game, world| game.set_full_ball(world, state))
    }

    /// Sets the given fields of the match. No body moves, even for a countdown.
    #[pyo3(signature = (**fields: "Any"))]
    fn set_match(&mut self, fields: Option<&Dict<'_>>) -> PyResult<()> {
        let state = changed(self.state.match_state(), fields)?;
        self.edit(|game, world| game.set_match(world, state))
    }

    /// Sets the ticks until a pad is back. Zero is ready.
    fn set_pad_cooldown(&mut self, pad: i64, ticks: i64) -> PyResult<()> {
        let (pad, ticks) = (whole("pad", pad)?, whole("ticks", ticks)?);
        self.edit(|game, world| game.set_pad_cooldown(world, pad, ticks))
    }

    /// Adds `impulse` to the ball's velocity, in uu/s, and wakes it. Given a `point` in the world, it also spins it.
    #[pyo3(signature = (impulse, point = None))]
    fn apply_ball_impulse(&mut self, impulse: Vec<f64>, point: Option<Vec<f64>>) -> PyResult<()> {
        let (impulse, point) = (vector("impulse", &impulse)?, point_or_centre(point)?);
        self.edit(|game, world| game.apply_ball_impulse(world, impulse, point))
    }

    /// The same for a car. A demolished one feels nothing.
    #[pyo3(signature = (slot, impulse, point = None))]
    fn apply_car_impulse(&mut self, slot: i64, impulse: Vec<f64>, point: Option<Vec<f64>>) -> PyResult<()> {
        let (slot, impulse, point) = (self.slot(slot)?, vector("impulse", &impulse)?, point_or_centre(point)?);
        self.edit(|game, world| game.apply_car_impulse(world, slot, impulse, point))
    }

    /// Takes a car off the field for the rules' respawn time, with no event.
    fn demolish(&mut self, slot: i64) -> PyResult<()> {
        let slot = self.slot(slot)?;
        self.edit(|game, world| game.demolish(world, slot))
    }

    /// Places a new car in the next slot, upright and at rest, and returns that slot.
    #[pyo3(signature = (team: "str", position, preset = "octane"))]
    fn add_car(&mut self, team: &Bound<'_, PyAny>, position: Vec<f64>, preset: &str) -> PyResult<usize> {
        let team = depythonize(team).map_err(|cause| invalid_field("team", cause))?;
        let (seat, state) =
            (Seat { team, preset: self.game.get().preset(preset)? }, CarState::at(vector("position", &position)?));
        self.edit(|game, world| game.add_car(world, seat, state))
    }

    /// Takes a car out. Those in later slots move down by one.
    fn remove_car(&mut self, slot: i64) -> PyResult<()> {
        let slot = self.slot(slot)?;
        self.edit(|game, world| game.remove_car(world, slot))
    }
}
