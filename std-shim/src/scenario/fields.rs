//! A scenario as it is written, and the checks that turn it into a world.

use lockball_core::math::{Fixed, Format, Quat, Vec3};
use lockball_core::{
    BallState, CarState, Game, Input, MAX_CARS, Roster, RuleError, Rules, Seat, StateError, Team, World,
};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::FieldError;
use super::script::Script;
use super::state::State;
use super::switch::Switch;
use super::{InputChange, Scenario, in_another_mode};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scenario: one JSON object on a line")]
pub(super) struct ScenarioFields {
    name: Name,
    ticks: f64,
    mode: Option<String>,
    ball: Option<BallFields>,
    #[serde(default)]
    cars: Vec<CarFields>,
    pads: Option<Vec<f64>>,
    tiles: Option<Box<RawValue>>,
    r#match: Option<Box<RawValue>>,
    #[serde(default)]
    tick: f64,
    /// A pasted line has one. It is not checked, so that the line can be edited.
    #[serde(rename = "hash")]
    _hash: Option<String>,
}

/// As a newtype it may be of any length: see [`Bounded`](super::bounded::Bounded).
#[derive(Deserialize)]
struct Name(String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that describes the ball")]
struct BallFields {
    pos: Vec<f64>,
    vel: Option<Vec<f64>>,
    ang_vel: Option<Vec<f64>>,
    quat: Option<Vec<f64>>,
    seeking: Option<SeekingFields>,
    charge: Option<ChargeFields>,
    state: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with the goal that the ball flies at and its target speed")]
struct SeekingFields {
    goal: String,
    speed: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with the team that touched the ball last and the charge's amount")]
struct ChargeFields {
    team: String,
    #[serde(default)]
    amount: f64,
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
    demolished: Option<Switch>,
    dodge: Option<DodgeFields>,
    state: Option<Box<RawValue>>,
    #[serde(default)]
    inputs: Script,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with the dodge's ticks and direction")]
struct DodgeFields {
    ticks: f64,
    direction: Vec<f64>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, expecting = "an object with a tick and the controls held from then on")]
pub(super) struct InputFields {
    tick: f64,
    throttle: f64,
    steer: f64,
    pitch: f64,
    yaw: f64,
    roll: f64,
    jump: Switch,
    boost: Switch,
    handbrake: Switch,
}

impl ScenarioFields {
    pub(super) fn into_scenario(self, game: &Game<'_>) -> Result<Scenario, FieldError> {
        let own_game = self.own_game(game).map_err(|cause| FieldError::new("mode", cause))?;
        let game = own_game.as_deref().unwrap_or(game);
        let in_car = |slot| move |error: FieldError| error.inside(format_args!("cars[{slot}]"));
        let mut roster = Roster::new();
        for (slot, car) in self.cars.iter().enumerate() {
            let too_many = |_| FieldError::new("cars", format!("{} cars, but at most {MAX_CARS} fit", self.cars.len()));
            roster.push(car.seat(game.rules()).map_err(in_car(slot))?).map_err(too_many)?;
        }
        let mut start = game.free_play(roster);
        let in_ball = |error: FieldError| error.inside("ball");
        // Placing a body makes the others forget it, so all are placed before any is given its past.
        self.ball.iter().try_for_each(|ball| ball.place(game, &mut start)).map_err(in_ball)?;
        let mut changes = Vec::new();
        for (slot, car) in self.cars.iter().enumerate() {
            car.place(game, &mut start, slot)
                .and_then(|()| car.add_changes(slot, &mut changes))
                .map_err(in_car(slot))?;
        }
        for (slot, car) in self.cars.iter().enumerate() {
            car.set_past(game, &mut start, slot).map_err(in_car(slot))?;
        }
        self.ball.iter().try_for_each(|ball| ball.set_past(game, &mut start)).map_err(in_ball)?;
        self.set_pads(game, &mut start)?;

        let mut state = start.match_state().changed_by(self.r#match.as_deref())?;
        let ticks = tick_count("ticks", self.ticks)?;
        state.tick = tick_count("tick", check_range("tick", self.tick, 0.0, (u32::MAX - ticks).into())?)?;
        if let Some(tiles) = &self.tiles {
            state.set_from_json("tiles", tiles)?;
        }
        game.set_match(&mut start, state).map_err(|error| match error.field() {
            "tiles" => FieldError::new("tiles", error),
            field => FieldError::new(field, error).inside("match"),
        })?;
        changes.sort_by_key(|change| change.tick);
        Ok(Scenario { name: self.name.0, ticks, mode: game.rules().mode(), start, changes })
    }

    fn own_game<'a>(&self, game: &Game<'a>) -> Result<Option<Box<Game<'a>>>, RuleError> {
        let Some(word) = &self.mode else { return Ok(None) };
        let mut rules = Rules::default();
        rules.set("mode", word)?;
        in_another_mode(game, rules.mode())
    }

    fn set_pads(&self, game: &Game<'_>, world: &mut World) -> Result<(), FieldError> {
        let (Some(cooldowns), count) = (&self.pads, game.rules().pads().len()) else { return Ok(()) };
        if cooldowns.len() != count {
            return Err(FieldError::new("pads", format!("needs {count} numbers, not {}", cooldowns.len())));
        }
        cooldowns.iter().enumerate().try_for_each(|(pad, &ticks)| {
            let field = format!("pads[{pad}]");
            let ticks = tick_count(&field, check_range(&field, ticks, 0.0, u16::MAX.into())?)?;
            game.set_pad_cooldown(world, pad, ticks as u16).map_err(|error| FieldError::new(&field, error))
        })
    }
}

impl BallFields {
    fn place(&self, game: &Game<'_>, world: &mut World) -> Result<(), FieldError> {
        let placed = match self.orientation()? {
            Some(orientation) => game.set_puck(world, self.body()?, orientation),
            None => game.set_ball(world, self.body()?),
        };
        unless_given_a_past(placed, self.state.as_deref())
    }

    fn orientation(&self) -> Result<Option<Quat>, FieldError> {
        self.quat.as_deref().map(|quat| orientation(quat, self.state.is_some())).transpose()
    }

    fn set_past(&self, game: &Game<'_>, world: &mut World) -> Result<(), FieldError> {
        let (body, mut state) = (self.body()?, world.full_ball_state().changed_by(self.state.as_deref())?);
        (state.position, state.velocity, state.spin) = (body.position, body.velocity, body.spin);
        if let Some(SeekingFields { goal, speed }) = &self.seeking {
            state.seeking = Some(team("seeking.goal", goal)?);
            state.target_speed = check_range("seeking.speed", *speed, 1.0, 4600.0)?.round() as u16;
        }
        state.orientation = self.orientation()?.unwrap_or_default();
        if let Some(ChargeFields { team: name, amount }) = &self.charge {
            state.charge_team = Some(team("charge.team", name)?);
            state.charge = number("charge.amount", check_range("charge.amount", *amount, 0.0, 24_000.0)?)?;
        }
        game.set_full_ball(world, state).map_err(|error| match error.field() {
            "charge" if self.charge.is_some() => FieldError::new("charge", error),
            "seeking" if self.seeking.is_some() => FieldError::new("seeking", error),
            _ => state_error(error),
        })
    }

    fn body(&self) -> Result<BallState, FieldError> {
        let mut state = BallState::at(vector("pos", Some(&self.pos))?);
        state.velocity = vector("vel", self.vel.as_deref())?;
        state.spin = vector("ang_vel", self.ang_vel.as_deref())?;
        Ok(state)
    }
}

impl CarFields {
    fn seat(&self, rules: &Rules) -> Result<Seat, FieldError> {
        let team = self.team.as_deref().map_or(Ok(Team::Blue), |name| team("team", name))?;
        let preset = crate::rules_file::find_preset(rules, self.preset.as_deref().unwrap_or("octane"));
        Ok(Seat { team, preset: preset.map_err(|cause| FieldError::new("preset", cause))? })
    }

    fn place(&self, game: &Game<'_>, world: &mut World, slot: usize) -> Result<(), FieldError> {
        unless_given_a_past(game.set_car(world, slot, self.body()?), self.state.as_deref())
    }

    fn set_past(&self, game: &Game<'_>, world: &mut World, slot: usize) -> Result<(), FieldError> {
        if let Some(Switch(true)) = self.demolished {
            game.demolish(world, slot).map_err(state_error)?;
        }
        if let Some(past) = self.state.as_deref() {
            let (body, mut state) = (self.body()?, world.cars()[slot].full_state().changed_by(Some(past))?);
            (state.position, state.orientation, state.boost) = (body.position, body.orientation, body.boost);
            (state.velocity, state.spin) = (body.velocity, body.spin);
            if self.demolished.is_some_and(|Switch(is_demolished)| is_demolished != (state.respawn_ticks > 0)) {
                return Err(FieldError::new("demolished", "must be true just when state.respawn_ticks is above 0"));
            }
            game.set_full_car(world, slot, state).map_err(state_error)?;
        }
        self.dodge.iter().try_for_each(|dodge| dodge.apply(game, world, slot)).map_err(|error| error.inside("dodge"))
    }

    fn body(&self) -> Result<CarState, FieldError> {
        let mut state = CarState::at(vector("pos", Some(&self.pos))?);
        if let Some(quat) = &self.quat {
            state.orientation = orientation(quat, self.state.is_some())?;
        }
        state.velocity = vector("vel", self.vel.as_deref())?;
        state.spin = vector("ang_vel", self.ang_vel.as_deref())?;
        state.boost = number("boost", check_range("boost", self.boost.unwrap_or(100.0), 0.0, 100.0)?)?;
        Ok(state)
    }

    fn add_changes(&self, slot: usize, changes: &mut Vec<InputChange>) -> Result<(), FieldError> {
        let script = self.inputs.0.as_ref().map_err(FieldError::clone)?;
        changes.extend(script.iter().map(|&change| InputChange { slot, ..change }));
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
    /// For slot 0.
    pub(super) fn change(&self, previous_tick: u32) -> Result<InputChange, FieldError> {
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
            jump: self.jump.0,
            boost: self.boost.0,
            handbrake: self.handbrake.0,
        };
        Ok(InputChange { tick, slot: 0, input })
    }
}

fn team(field: &str, name: &str) -> Result<Team, FieldError> {
    match name.trim().to_ascii_lowercase().as_str() {
        "blue" => Ok(Team::Blue),
        "orange" => Ok(Team::Orange),
        other => Err(FieldError::new(field, format!("{other:?} is neither \"blue\" nor \"orange\""))),
    }
}

/// Normalising a printed orientation again would change its last bits.
fn orientation(quat: &[f64], is_printed: bool) -> Result<Quat, FieldError> {
    let read = if is_printed { Quat::from_f64_exact } else { Quat::from_f64 };
    read(numbers("quat", quat)?).ok_or_else(|| FieldError::new("quat", "has no length, so it is not an orientation"))
}

/// Play can bring a body where placing could not, such as through a hole in a mesh. The full setters judge that.
fn unless_given_a_past(placed: Result<(), StateError>, past: Option<&RawValue>) -> Result<(), FieldError> {
    if past.is_some() { Ok(()) } else { placed.map_err(state_error) }
}

fn state_error(error: StateError) -> FieldError {
    let field = match error {
        StateError::Position { .. } => "pos",
        StateError::Velocity { .. } => "vel",
        StateError::Spin { .. } => "ang_vel",
        StateError::Boost { .. } => "boost",
        _ if error.field() == "orientation" => "quat",
        _ => return FieldError::new(error.field(), error).inside("state"),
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
