//! Taking in what RLGym's tools produce: numbers that are off by rounding, and bodies outside the arena.

use lockball::math::{Scalar, Unit, Vec3};
use lockball::{Game, Roster, StateError, TICK_RATE};
use pyo3::prelude::*;

use super::physics::seconds;
use crate::values::{invalid, invalid_field, vector};

/// Beyond every arena's walls, and within the range of a position, in uu.
const FAR: f32 = 8000.0;

/// One `set_state`.
pub(crate) struct Mender {
    /// Whether to refuse rather than mend.
    is_strict: bool,
    /// What a warning says of the first body that was moved.
    pub(crate) moved: Option<String>,
}

impl Mender {
    pub(crate) fn new(is_strict: bool) -> Self {
        Self { is_strict, moved: None }
    }

    /// A value from 0 to `most`. One that is outside by no more than `slack` is taken as off by rounding.
    pub(crate) fn bounded(&self, name: &str, value: f64, most: f64, slack: f64) -> PyResult<f64> {
        let within = value.clamp(0.0, most);
        let is_near = (value - within).abs() <= if self.is_strict { 0.0 } else { slack };
        is_near
            .then_some(within)
            .ok_or_else(|| invalid_field(name, format_args!("{value} is outside the range 0 to {most}")))
    }

    /// RocketSim's timers stop up to a tick below zero.
    pub(crate) fn ticks(&self, name: &str, time: f64) -> PyResult<u32> {
        let time = self.bounded(name, time, f64::INFINITY, 1.01 * seconds(1_u8))?;
        // A timer that runs at all runs for a tick, since RLGym reads flags from whether it is above zero.
        Ok(((time * f64::from(TICK_RATE)).round() as u32).max((time > 0.0).into()))
    }

    /// Calls `place` with `position` or, if the game refuses that, with the nearest position at which all of the body's
    /// `spheres` are inside. Each is an offset and a radius.
    pub(crate) fn place(
        &mut self,
        game: &Game,
        position: [f32; 3],
        spheres: &[(Vec3, Scalar)],
        mut place: impl FnMut(Vec3) -> Result<(), StateError>,
    ) -> PyResult<()> {
        let reach = if self.is_strict { f32::INFINITY } else { FAR };
        let given = vector("position", &position.map(|part| part.clamp(-reach, reach).into()))?;
        match place(given) {
            Err(StateError::Position { .. }) if !self.is_strict => {
                let inside = nearest_inside(game, given, spheres);
                let shown = inside.to_array().map(Scalar::to_int);
                self.moved.get_or_insert_with(|| format!("a body at {position:.0?} is outside the arena, and was moved to {shown:?}; others will be moved with no more warnings"));
                place(inside)
            }
            outcome => outcome,
        }
        .map_err(invalid)
    }
}

/// Pushes the deepest sphere out along the slope of the clearance, until none is left outside.
fn nearest_inside(game: &Game, mut position: Vec3, spheres: &[(Vec3, Scalar)]) -> Vec3 {
    /// A gap that the body does not fit into would take pushes for ever. After these, it heads for the centre spot.
    const PUSHES: usize = 32;
    const STRIDES: usize = 64;
    const STRIDE: Unit = Unit::lit("0.125");
    /// In uu.
    const NUDGE: Scalar = Scalar::ONE;

    let clearance = |point| game.arena().clearance(point);
    let centre = game.free_play(Roster::new()).ball().position();
    for attempt in 0..PUSHES + STRIDES {
        let depths = spheres.iter().map(|&(offset, radius)| (position + offset, radius - clearance(position + offset)));
        let Some((point, depth)) = depths.max_by_key(|&(_, depth)| depth).filter(|(_, depth)| depth.is_positive())
        else {
            break;
        };
        let rise = |axis: Vec3| clearance(point + axis * NUDGE) - clearance(point - axis * NUDGE);
        position = match Vec3::from_array([Vec3::X, Vec3::Y, Vec3::Z].map(rise)).direction() {
            Some(inwards) if attempt < PUSHES => position + inwards.times(depth + NUDGE),
            _ => position.lerp(centre, STRIDE),
        };
    }
    position
}
