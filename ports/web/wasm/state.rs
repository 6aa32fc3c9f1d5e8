//! Reading and changing a world between two steps.

use lockball_core::math::{Quat, Vec3};
use lockball_core::{BallState, Car, CarState, MAX_CARS, Seat};
use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::game::{Game, World, teams_of};
use crate::members::{changed, number, refused, to_object, triple, vector};
use crate::values::{error, to_js, whole};

#[macro_rules_derive(lockball_core::derive_patch!)]
#[derive(Serialize)]
struct BallPlacement {
    position: [f64; 3],
    velocity: [f64; 3],
    spin: [f64; 3],
}

#[macro_rules_derive(lockball_core::derive_patch!)]
#[derive(Serialize)]
struct CarPlacement {
    position: [f64; 3],
    orientation: [f64; 4],
    velocity: [f64; 3],
    spin: [f64; 3],
    boost: f64,
}

pub(crate) fn placed_ball(given: &JsValue) -> Result<BallState, JsError> {
    let given = changed(BallPlacement { position: [f64::NAN; 3], velocity: [0.0; 3], spin: [0.0; 3] }, given)?;
    let mut state = BallState::at(vector("position", &given.position)?);
    (state.velocity, state.spin) = (vector("velocity", &given.velocity)?, vector("spin", &given.spin)?);
    Ok(state)
}

pub(crate) fn placed_car(given: &JsValue) -> Result<CarState, JsError> {
    let (position, orientation) = ([f64::NAN; 3], [0.0, 0.0, 0.0, 1.0]);
    let given =
        changed(CarPlacement { position, orientation, velocity: [0.0; 3], spin: [0.0; 3], boost: 100.0 }, given)?;
    let mut state = CarState::at(vector("position", &given.position)?);
    state.orientation = rotation(given.orientation)?;
    (state.velocity, state.spin) = (vector("velocity", &given.velocity)?, vector("spin", &given.spin)?);
    state.boost = number("boost", given.boost)?;
    Ok(state)
}

fn rotation(parts: [f64; 4]) -> Result<Quat, JsError> {
    Quat::from_f64(parts).ok_or_else(|| error("orientation has no length"))
}

pub(crate) fn to_slot(slot: f64) -> Result<usize, JsError> {
    Ok(whole("slot", slot, MAX_CARS as u64 - 1)? as usize)
}

fn point_or_centre(point: JsValue) -> Result<Option<Vec3>, JsError> {
    (!point.is_undefined()).then(|| triple("point", point)).transpose()
}

impl World {
    fn car(&self, slot: f64) -> Result<&Car, JsError> {
        self.0.cars().get(to_slot(slot)?).ok_or_else(|| error(format_args!("there is no car in slot {slot}")))
    }
}

#[wasm_bindgen]
impl World {
    /// How many cars it has.
    #[wasm_bindgen(getter, js_name = carCount)]
    pub fn car_count(&self) -> usize {
        self.0.cars().len()
    }

    /// Every field of a car.
    #[wasm_bindgen(js_name = fullCar, unchecked_return_type = "FullCar")]
    pub fn full_car(&self, slot: f64) -> Result<JsValue, JsError> {
        Ok(to_object(&self.car(slot)?.full_state()))
    }

    /// Every field of the ball.
    #[wasm_bindgen(js_name = fullBall, unchecked_return_type = "FullBall")]
    pub fn full_ball(&self) -> JsValue {
        to_object(&self.0.full_ball_state())
    }

    /// Tick, phase, clock, score and Dropshot's tiles.
    #[wasm_bindgen(js_name = matchState, unchecked_return_type = "MatchState")]
    pub fn match_state(&self) -> JsValue {
        to_object(&self.0.match_state())
    }

    /// The ticks until each of the layout's pads is back. Zero is ready.
    #[wasm_bindgen(js_name = padCooldowns, unchecked_return_type = "number[]")]
    pub fn pad_cooldowns(&self) -> JsValue {
        to_js(&self.0.pad_cooldowns().collect::<Vec<_>>())
    }
}

impl Game {
    fn seat(&self, team: JsValue, preset: &str) -> Result<Seat, JsError> {
        let team = from_value(team).map_err(|cause| error(format_args!("team: {cause}")))?;
        Ok(Seat { team, preset: self.preset(preset)? })
    }
}

#[wasm_bindgen]
impl Game {
    /// The names of the car presets. A `FullCar` has its preset's place in this list.
    pub fn presets(&self) -> Vec<String> {
        self.0.rules().presets().iter().map(|preset| preset.name().to_owned()).collect()
    }

    /// Two teams of up to four, with no countdown, clock or end. A goal resets nothing.
    #[wasm_bindgen(js_name = freePlay)]
    pub fn free_play(&self, #[wasm_bindgen(js_name = teamSize)] team_size: f64) -> Result<World, JsError> {
        Ok(World(self.0.free_play(teams_of(team_size)?)))
    }

    /// Places the ball as if nothing had ever touched it. A puck lies level, and Dropshot's tiles stay as they are.
    #[wasm_bindgen(js_name = setBall)]
    pub fn set_ball(
        &self,
        world: &mut World,
        #[wasm_bindgen(unchecked_param_type = "BallPlacement")] ball: JsValue,
    ) -> Result<(), JsError> {
        self.0.set_ball(&mut world.0, placed_ball(&ball)?).map_err(refused)
    }

    /// As `setBall`, for a puck at any orientation. Throws in any mode but Snow Day.
    #[wasm_bindgen(js_name = setPuck)]
    pub fn set_puck(
        &self,
        world: &mut World,
        #[wasm_bindgen(unchecked_param_type = "BallPlacement")] puck: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Quadruple")] orientation: JsValue,
    ) -> Result<(), JsError> {
        let parts = from_value::<Vec<f64>>(orientation).ok().and_then(|parts| parts.try_into().ok());
        let orientation = rotation(parts.ok_or_else(|| error("orientation must be an array of 4"))?)?;
        self.0.set_puck(&mut world.0, placed_ball(&puck)?, orientation).map_err(refused)
    }

    /// Places a car with its jumps unused and no timer running.
    #[wasm_bindgen(js_name = setCar)]
    pub fn set_car(
        &self,
        world: &mut World,
        slot: f64,
        #[wasm_bindgen(unchecked_param_type = "CarPlacement")] car: JsValue,
    ) -> Result<(), JsError> {
        self.0.set_car(&mut world.0, to_slot(slot)?, placed_car(&car)?).map_err(refused)
    }

    /// Sets the given fields of a car, and nothing else. To move one elsewhere, call `setCar` first.
    #[wasm_bindgen(js_name = setFullCar)]
    pub fn set_full_car(
        &self,
        world: &mut World,
        slot: f64,
        #[wasm_bindgen(unchecked_param_type = "Partial<FullCar>")] car: JsValue,
    ) -> Result<(), JsError> {
        let state = changed(world.car(slot)?.full_state(), &car)?;
        self.0.set_full_car(&mut world.0, to_slot(slot)?, state).map_err(refused)
    }

    /// Puts a car `ticks` into a dodge, from 1 to 79, with both jumps used. `ahead` and `right` are from -1 to 1.
    #[wasm_bindgen(js_name = setDodge)]
    pub fn set_dodge(&self, world: &mut World, slot: f64, ticks: f64, ahead: f64, right: f64) -> Result<(), JsError> {
        let (mut state, ticks) = (world.car(slot)?.full_state(), whole("ticks", ticks, u8::MAX.into())? as u8);
        state.set_dodge(ticks, number("ahead", ahead)?, number("right", right)?).map_err(refused)?;
        self.0.set_full_car(&mut world.0, to_slot(slot)?, state).map_err(refused)
    }

    /// Sets the given fields of the ball, and nothing else.
    #[wasm_bindgen(js_name = setFullBall)]
    pub fn set_full_ball(
        &self,
        world: &mut World,
        #[wasm_bindgen(unchecked_param_type = "Partial<FullBall>")] ball: JsValue,
    ) -> Result<(), JsError> {
        let state = changed(world.0.full_ball_state(), &ball)?;
        self.0.set_full_ball(&mut world.0, state).map_err(refused)
    }

    /// Sets the given fields of the match. No body moves, even for a countdown.
    #[wasm_bindgen(js_name = setMatch)]
    pub fn set_match(
        &self,
        world: &mut World,
        #[wasm_bindgen(unchecked_param_type = "Partial<MatchState>")] state: JsValue,
    ) -> Result<(), JsError> {
        let state = changed(world.0.match_state(), &state)?;
        self.0.set_match(&mut world.0, state).map_err(refused)
    }

    /// Sets the ticks until a pad is back. Zero is ready.
    #[wasm_bindgen(js_name = setPadCooldown)]
    pub fn set_pad_cooldown(&self, world: &mut World, pad: f64, ticks: f64) -> Result<(), JsError> {
        let (pad, ticks) = (whole("pad", pad, u8::MAX.into())?, whole("ticks", ticks, u16::MAX.into())?);
        self.0.set_pad_cooldown(&mut world.0, pad as usize, ticks as u16).map_err(refused)
    }

    /// Adds `impulse` to the ball's velocity, in uu/s, and wakes it. Given a `point` in the world, it also spins it.
    #[wasm_bindgen(js_name = applyBallImpulse)]
    pub fn apply_ball_impulse(
        &self,
        world: &mut World,
        #[wasm_bindgen(unchecked_param_type = "Triple")] impulse: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Triple")] point: JsValue,
    ) -> Result<(), JsError> {
        self.0.apply_ball_impulse(&mut world.0, triple("impulse", impulse)?, point_or_centre(point)?).map_err(refused)
    }

    /// The same for a car. A demolished one feels nothing.
    #[wasm_bindgen(js_name = applyCarImpulse)]
    pub fn apply_car_impulse(
        &self,
        world: &mut World,
        slot: f64,
        #[wasm_bindgen(unchecked_param_type = "Triple")] impulse: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Triple")] point: JsValue,
    ) -> Result<(), JsError> {
        let (impulse, point) = (triple("impulse", impulse)?, point_or_centre(point)?);
        self.0.apply_car_impulse(&mut world.0, to_slot(slot)?, impulse, point).map_err(refused)
    }

    /// Adds from -100 to 100 to a car's tank, which stops at empty and at full.
    #[wasm_bindgen(js_name = giveBoost)]
    pub fn give_boost(&self, world: &mut World, slot: f64, amount: f64) -> Result<(), JsError> {
        self.0.give_boost(&mut world.0, to_slot(slot)?, number("amount", amount)?).map_err(refused)
    }

    /// Takes a car off the field for the rules' respawn time, with no event.
    pub fn demolish(&self, world: &mut World, slot: f64) -> Result<(), JsError> {
        self.0.demolish(&mut world.0, to_slot(slot)?).map_err(refused)
    }

    /// Places a new car in the next slot, and returns that slot.
    #[wasm_bindgen(js_name = addCar)]
    pub fn add_car(
        &self,
        world: &mut World,
        #[wasm_bindgen(unchecked_param_type = "Team")] team: JsValue,
        preset: &str,
        #[wasm_bindgen(unchecked_param_type = "CarPlacement")] car: JsValue,
    ) -> Result<usize, JsError> {
        self.0.add_car(&mut world.0, self.seat(team, preset)?, placed_car(&car)?).map_err(refused)
    }

    /// Takes a car out. Those in later slots move down by one.
    #[wasm_bindgen(js_name = removeCar)]
    pub fn remove_car(&self, world: &mut World, slot: f64) -> Result<(), JsError> {
        self.0.remove_car(&mut world.0, to_slot(slot)?).map_err(refused)
    }

    /// Changes a car's team or preset. It keeps its place, motion, boost and timers.
    #[wasm_bindgen(js_name = setSeat)]
    pub fn set_seat(
        &self,
        world: &mut World,
        slot: f64,
        #[wasm_bindgen(unchecked_param_type = "Team")] team: JsValue,
        preset: &str,
    ) -> Result<(), JsError> {
        self.0.set_seat(&mut world.0, to_slot(slot)?, self.seat(team, preset)?).map_err(refused)
    }
}
