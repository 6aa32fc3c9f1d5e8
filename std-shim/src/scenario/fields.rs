//! A scenario as it is written, and the checks that turn it into a world.

use std::fmt::Display;

use lockball_core::math::{Fixed, Format, Quat, Vec3};
use lockball_core::{BallState, CarState, Game, Input, MAX_CARS, Roster, Rules, Seat, StateError, Team, World};
use serde::Deserialize;

use super::{InputChange, Scenario};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scenario: one JSON object on a line")]
pub(super) struct ScenarioFields {
    name: String,
    ticks: f64,
    ball: Option<BallFields>,
    #[serde(default)]
    cars: Vec<CarFields>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that describes the ball")]
struct BallFields {
    pos: Vec<f64>,
    vel: Option<Vec<f64>>,
    ang_vel: Option<Vec<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that describes a car")]
struct CarFields {
    team: Option<String>,
    preset: Option<String>,
    boost: Option<f64>,
    pos: Vec<f64>,
    quat: Option<Vec<f64>>,
    vel: Option<Vec<f64>>,
    ang_vel: Option<Vec<f64>>,
    dodge: Option<DodgeFields>,
    #[serde(default)]
    inputs: Vec<InputFields>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with the dodge's ticks and direction")]
struct DodgeFields {
    ticks: f64,
    direction: Vec<f64>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, expecting = "an object with a tick and the controls held from then on")]
struct InputFields {
    tick: f64,
    throttle: f64,
    steer: f64,
    pitch: f64,
    yaw: f64,
    roll: f64,
    jump: bool,
    boost: bool,
    handbrake: bool,
}

/// A cause and the path of the field that has it.
#[derive(Clone, Debug)]
pub(super) struct FieldError {
    pub(super) field: String,
    pub(super) cause: String,
}

impl FieldError {
    pub(super) fn new(field: &str, cause: impl Display) -> Self {
        Self { field: field.to_owned(), cause: cause.to_string() }
    }

    fn inside(self, parent: impl Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}

impl ScenarioFields {
    pub(super) fn into_scenario(self, game: &Game<'_>) -> Result<Scenario, FieldError> {
        let in_car = |slot| move |error: FieldError| error.inside(format_args!("cars[{slot}]"));
        let mut roster = Roster::new();
        for (slot, car) in self.cars.iter().enumerate() {
            let too_many = |_| FieldError::new("cars", format!("{} cars, but at most {MAX_CARS} fit", self.cars.len()));
            roster.push(car.seat(game.rules()).map_err(in_car(slot))?).map_err(too_many)?;
        }
        let mut start = game.free_play(roster);
        if let Some(ball) = &self.ball {
            let placed = ball.state().and_then(|state| game.set_ball(&mut start, state).map_err(state_error));
            placed.map_err(|error| error.inside("ball"))?;
        }
        let mut changes = Vec::new();
        for (slot, car) in self.cars.iter().enumerate() {
            let placed = car.state().and_then(|state| game.set_car(&mut start, slot, state).map_err(state_error));
            placed.and_then(|()| car.add_changes(slot, &mut changes)).map_err(in_car(slot))?;
        }
        for (slot, dodge) in self.cars.iter().enumerate().filter_map(|(slot, car)| Some((slot, car.dodge.as_ref()?))) {
            dodge.apply(game, &mut start, slot).map_err(|problem| in_car(slot)(problem.inside("dodge")))?;
        }
        changes.sort_by_key(|change| change.tick);
        Ok(Scenario { name: self.name, ticks: tick_count("ticks", self.ticks)?, start, changes })
    }
}

impl BallFields {
    fn state(&self) -> Result<BallState, FieldError> {
        let mut state = BallState::at(vector("pos", Some(&self.pos))?);
        state.velocity = vector("vel", self.vel.as_deref())?;
        state.spin = vector("ang_vel", self.ang_vel.as_deref())?;
        Ok(state)
    }
}

impl CarFields {
    fn seat(&self, rules: &Rules) -> Result<Seat, FieldError> {
        let team = match self.team.as_deref().map(|team| team.trim().to_ascii_lowercase()).as_deref() {
            None | Some("blue") => Team::Blue,
            Some("orange") => Team::Orange,
            Some(other) => {
                return Err(FieldError::new("team", format!("{other:?} is neither \"blue\" nor \"orange\"")));
            }
        };
        let preset = crate::rules_file::find_preset(rules, self.preset.as_deref().unwrap_or("octane"));
        Ok(Seat { team, preset: preset.map_err(|cause| FieldError::new("preset", cause))? })
    }

    fn state(&self) -> Result<CarState, FieldError> {
        let mut state = CarState::at(vector("pos", Some(&self.pos))?);
        if let Some(quat) = &self.quat {
            let no_direction = || FieldError::new("quat", "has no length, so it is not an orientation");
            state.orientation = Quat::from_f64(numbers("quat", quat)?).ok_or_else(no_direction)?;
        }
        state.velocity = vector("vel", self.vel.as_deref())?;
        state.spin = vector("ang_vel", self.ang_vel.as_deref())?;
        state.boost = number("boost", check_range("boost", self.boost.unwrap_or(100.0), 0.0, 100.0)?)?;
        Ok(state)
    }

    fn add_changes(&self, slot: usize, changes: &mut Vec<InputChange>) -> Result<(), FieldError> {
        let mut previous_tick = 0;
        for (index, entry) in self.inputs.iter().enumerate() {
            let change =
                entry.change(slot, previous_tick).map_err(|error| error.inside(format_args!("inputs[{index}]")))?;
            changes.push(change);
            previous_tick = change.tick;
        }
        Ok(())
    }
}

impl DodgeFields {
    fn apply(&self, game: &Game<'_>, world: &mut World, slot: usize) -> Result<(), FieldError> {
        let ticks = tick_count("ticks", check_range("ticks", self.ticks, 1.0, 79.0)?)? as u8;
        let part = |value| number("direction", check_range("direction", value, -1.0, 1.0)?);
        let [ahead, right] = numbers("direction", &self.direction)?;
        let mut state = world.cars()[slot].full_state();
        state.set_dodge(ticks, part(ahead)?, part(right)?).map_err(state_error)?;
        game.set_full_car(world, slot, state).map_err(state_error)
    }
}

impl InputFields {
    fn change(&self, slot: usize, previous_tick: u32) -> Result<InputChange, FieldError> {
        let tick = tick_count("tick", self.tick)?;
        if tick < previous_tick {
            let cause = format!("{tick} follows {previous_tick}, but entries must be in order of tick");
            return Err(FieldError::new("tick", cause));
        }
        let axis = |field, value| check_range(field, value, -1.0, 1.0).map(Input::axis);
        let input = Input {
            throttle: axis("throttle", self.throttle)?,
            steer: axis("steer", self.steer)?,
            pitch: axis("pitch", self.pitch)?,
            yaw: axis("yaw", self.yaw)?,
            roll: axis("roll", self.roll)?,
            jump: self.jump,
            boost: self.boost,
            handbrake: self.handbrake,
        };
        Ok(InputChange { tick, slot, input })
    }
}

fn state_error(error: StateError) -> FieldError {
    let field = match error {
        StateError::Position { .. } => "pos",
        StateError::Velocity { .. } => "vel",
        StateError::Spin { .. } => "ang_vel",
        _ => error.field(),
    };
    FieldError::new(field, error)
}

fn check_range(field: &str, value: f64, least: f64, greatest: f64) -> Result<f64, FieldError> {
    let outside = || FieldError::new(field, format!("{value:?} is outside the range {least} to {greatest}"));
    (least..=greatest).contains(&value).then_some(value).ok_or_else(outside)
}

/// Accepts `240.0`, which is what a script gets from seconds times 120.
fn tick_count(field: &str, value: f64) -> Result<u32, FieldError> {
    let count = check_range(field, value, 0.0, u32::MAX.into())? as u32;
    (f64::from(count) == value).then_some(count).ok_or_else(|| FieldError::new(field, format!("{value} is not whole")))
}

fn number<F: Format>(field: &str, value: f64) -> Result<Fixed<F>, FieldError> {
    Fixed::from_f64(value).ok_or_else(|| FieldError::new(field, format!("{value:?} is out of range")))
}

fn numbers<const N: usize>(field: &str, values: &[f64]) -> Result<[f64; N], FieldError> {
    values.try_into().map_err(|_| FieldError::new(field, format!("needs {N} numbers, not {}", values.len())))
}

/// A vector that is left out is zero.
fn vector<F: Format>(field: &str, values: Option<&[f64]>) -> Result<Vec3<Fixed<F>>, FieldError> {
    let [x, y, z] = values.map_or(Ok([0.0; 3]), |values| numbers(field, values))?;
    Ok(Vec3::new(number(field, x)?, number(field, y)?, number(field, z)?))
}
