//! A car as RLGym has it.

use std::cmp::Reverse;

use lockball::math::Unit;
use lockball::{CarState, FullCarState, Game, Input, PresetId, Seat, Team, World};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::objects::{
    Object, capped, class, field, flag, new_object, orientation, physics_object, seconds, ticks, vector_field,
};
use crate::values::{invalid, invalid_field, number};

// The ends of the ranges that `FullCarState` gives.
const FULL_POWERSLIDE: f64 = 120.0;
const LONGEST_JUMP_HOLD: u32 = 24;
const LAST_DODGE_TICK: u32 = 79;
const PITCH_LOCK_TICKS: u32 = 36;
const LONGEST_AUTO_FLIP: u32 = 48;
const BUMP_COOLDOWN_TICKS: u8 = 30;
const SUPERSONIC_GRACE_TICKS: u8 = 121;
/// In uu/s and rad/s.
const TOP_SPEED: f32 = 2300.0;
const TOP_SPIN: f32 = 5.5;
/// Of a dodge straight ahead and one straight to the left, in rad/s².
const FULL_DODGE_TORQUE: [f32; 2] = [224.0, 260.0];

/// What RLGym tells of a car's past, and the physics has no need to keep. The times are in ticks.
#[derive(Clone, Default)]
pub(super) struct Memory {
    pub(super) touches: u32,
    has_jumped: bool,
    has_flipped: bool,
    since_jump: u32,
    in_air_since_jump: u32,
    since_flip: u32,
    supersonic: u32,
    boosting: u32,
    /// About the forward and the right axis, as a share of the most.
    flip_torque: [f32; 2],
    auto_flip_direction: f64,
    /// The slot that it last bumped or demolished, and for how much longer RLGym names it.
    victim: (u8, u8),
    /// A demolished car is shown as it was just before, with whether it was grounded.
    last_alive: Option<(CarState, bool)>,
}

impl Memory {
    pub(super) fn strike(&mut self, victim: u8) {
        self.victim = (victim, BUMP_COOLDOWN_TICKS);
    }

    /// After each tick.
    pub(super) fn follow(&mut self, car: &FullCarState) {
        self.victim.1 = self.victim.1.saturating_sub(1);
        if car.respawn_ticks > 0 {
            *self = Self { touches: self.touches, victim: self.victim, last_alive: self.last_alive, ..Self::default() };
            return;
        }
        let count = |ticks: &mut u32, is_running: bool| *ticks = if is_running { ticks.saturating_add(1) } else { 0 };
        let (is_jumping, is_grounded) = (car.jump_hold_ticks > 0, car.wheels_touching >= 3);
        self.last_alive = Some((car.state(), is_grounded));
        self.touches += u32::from(car.touched_ball);
        self.has_jumped = is_jumping || self.has_jumped && car.has_jumped;
        self.has_flipped = car.dodge_ticks == 1 || self.has_flipped && car.has_used_second_jump && !is_grounded;
        count(&mut self.since_jump, self.has_jumped);
        count(&mut self.in_air_since_jump, self.has_jumped && !is_jumping && !is_grounded);
        count(&mut self.since_flip, self.has_flipped);
        count(&mut self.supersonic, car.supersonic_ticks > 0);
        count(&mut self.boosting, car.boost_ticks > 0);
        if car.dodge_ticks == 1 {
            let [pitch, roll] = FULL_DODGE_TORQUE;
            self.flip_torque = [f32::from(car.dodge_roll_torque) / roll, f32::from(car.dodge_pitch_torque) / pitch];
        }
        if car.auto_flip_ticks != 0 {
            self.auto_flip_direction = car.auto_flip_ticks.signum().into();
        }
    }

    fn read(car: &Object<'_>) -> PyResult<Self> {
        let torque: lockball::math::Vec3 = vector_field(car, "flip_torque")?;
        Ok(Self {
            has_jumped: flag(car, "has_jumped")?,
            has_flipped: flag(car, "has_flipped")?,
            since_jump: ticks(car, "jump_time")?,
            in_air_since_jump: ticks(car, "air_time_since_jump")?,
            since_flip: ticks(car, "flip_time")?,
            supersonic: ticks(car, "supersonic_time")?,
            boosting: ticks(car, "boost_active_time")?,
            flip_torque: [torque.x.to_f32(), torque.y.to_f32()],
            auto_flip_direction: field(car, "autoflip_direction")?,
            ..Self::default()
        })
    }
}

/// RLGym numbers its hitboxes as the standard presets are.
pub(super) fn add(game: &Game, world: &mut World, car: &Object<'_>) -> PyResult<()> {
    let team = [Team::Blue, Team::Orange].get(field::<usize>(car, "team_num")?).copied();
    let team = team.ok_or_else(|| invalid_field("team_num", "must be 0 or 1"))?;
    let preset = Some(PresetId::new(field(car, "hitbox_type")?)).filter(|id| id.index() < game.rules().presets().len());
    let preset = preset.ok_or_else(|| invalid_field("hitbox_type", "the rules have no such preset"))?;
    let physics = car.getattr("physics")?;
    let mut state = CarState::at(vector_field(&physics, "position")?);
    (state.velocity, state.spin) =
        (vector_field(&physics, "linear_velocity")?, vector_field(&physics, "angular_velocity")?);
    (state.orientation, state.boost) = (orientation(&physics)?, number("boost_amount", field(car, "boost_amount")?)?);
    game.add_car(world, Seat { team, preset }, state).map(drop).map_err(invalid)
}

/// Gives a placed car its flags and timers. Its wheels touch what they do, whatever `car` says.
pub(super) fn set_timers(
    game: &Game,
    world: &mut World,
    slot: usize,
    car: &Object<'_>,
    victim: Option<usize>,
) -> PyResult<Memory> {
    let (mut memory, mut state) = (Memory::read(car)?, world.cars()[slot].full_state());
    memory.last_alive = Some((state.state(), state.wheels_touching >= 3));
    let byte = |ticks: u32| ticks.try_into().unwrap_or(u8::MAX);
    let handbrake = Some(field::<f64>(car, "handbrake")?).filter(|share| (0.0..=1.0).contains(share));
    state.powerslide =
        (handbrake.ok_or_else(|| invalid_field("handbrake", "must be 0 to 1"))? * FULL_POWERSLIDE).round() as u8;
    state.boost_ticks = byte(memory.boosting);
    state.respawn_ticks = ticks(car, "demo_respawn_timer")?.try_into().unwrap_or(u16::MAX);
    if memory.supersonic > 0 {
        state.supersonic_ticks = SUPERSONIC_GRACE_TICKS;
    }
    if let Some(victim) = victim {
        (state.bump_victim, state.bump_cooldown_ticks) = (victim as u8, BUMP_COOLDOWN_TICKS);
        memory.strike(victim as u8);
    }

    state.jump_was_down = flag(car, "is_holding_jump")?;
    state.has_used_second_jump = memory.has_flipped || flag(car, "has_double_jumped")?;
    state.has_jumped = memory.has_jumped || state.has_used_second_jump;
    state.second_jump_ticks = byte(memory.in_air_since_jump);
    if flag(car, "is_jumping")? {
        (state.has_jumped, state.jump_hold_ticks) = (true, memory.since_jump.clamp(1, LONGEST_JUMP_HOLD) as u8);
    } else if memory.has_jumped {
        state.ticks_since_jump_hold = byte(memory.in_air_since_jump);
    }
    if memory.has_flipped && memory.since_flip <= LAST_DODGE_TICK {
        let [left, ahead] =
            memory.flip_torque.map(|share| Unit::from_f64(share.clamp(-1.0, 1.0).into()).unwrap_or_default());
        state.set_dodge(memory.since_flip.max(1) as u8, ahead, -left).map_err(invalid)?;
    } else if memory.has_flipped {
        state.pitch_lock_ticks = (LAST_DODGE_TICK + 1 + PITCH_LOCK_TICKS).saturating_sub(memory.since_flip) as u8;
    }
    if flag(car, "is_autoflipping")? {
        let ticks = ticks(car, "autoflip_timer")?.min(LONGEST_AUTO_FLIP) as i8;
        state.auto_flip_ticks = if memory.auto_flip_direction < 0.0 { -ticks } else { ticks };
    }
    game.set_full_car(world, slot, state).map_err(invalid)?;
    Ok(memory)
}

/// RLGym's `Car`. `agents` are the cars' names by slot.
pub(super) fn to_object<'py>(
    game: &Game,
    world: &World,
    slot: usize,
    memory: &Memory,
    agents: &Bound<'py, PyTuple>,
) -> PyResult<Object<'py>> {
    let (py, car) = (agents.py(), world.cars()[slot].full_state());
    let (body, was_grounded) = memory.last_alive.unwrap_or((car.state(), false));
    let [front_left, front_right, rear_left, rear_right] = match car.wheels_touching {
        _ if car.respawn_ticks > 0 => [was_grounded; 4],
        0 | 4 => [car.wheels_touching == 4; 4],
        // The state has only their count, from before the car moved. They are taken to be the most compressed.
        count => {
            let wheels = game.wheels(world, slot, Input::NEUTRAL).map_err(invalid)?;
            let mut order = [0, 1, 2, 3];
            order.sort_by_key(|&wheel| Reverse(wheels[wheel].compression));
            [0, 1, 2, 3].map(|wheel| order[..count.into()].contains(&wheel))
        }
    };
    let victim = (memory.victim.1 > 0).then(|| agents.get_item(memory.victim.0.into())).transpose()?;
    Ok(new_object! { class!(py, Car);
        team_num = car.team.index(),
        hitbox_type = car.preset.index(),
        ball_touches = memory.touches,
        bump_victim_id = victim,
        demo_respawn_timer = seconds(car.respawn_ticks),
        // RLGym's comment has the left ones first, but this is the order that its own engine gives.
        wheels_with_contact = (front_right, front_left, rear_right, rear_left),
        supersonic_time = seconds(memory.supersonic),
        boost_amount = car.boost.to_f64(),
        boost_active_time = seconds(memory.boosting),
        handbrake = f64::from(car.powerslide) / FULL_POWERSLIDE,
        is_jumping = car.jump_hold_ticks > 0,
        has_jumped = memory.has_jumped,
        is_holding_jump = car.jump_was_down,
        jump_time = seconds(memory.since_jump),
        has_flipped = memory.has_flipped,
        has_double_jumped = car.has_used_second_jump && !memory.has_flipped && car.wheels_touching < 3,
        air_time_since_jump = seconds(memory.in_air_since_jump),
        flip_time = seconds(memory.since_flip),
        flip_torque = PyArray1::from_slice(py, &[memory.flip_torque[0], memory.flip_torque[1], 0.0]),
        is_autoflipping = car.auto_flip_ticks != 0,
        autoflip_timer = seconds(car.auto_flip_ticks.unsigned_abs()),
        autoflip_direction = memory.auto_flip_direction,
        physics = physics_object(py, body.position, capped(body.velocity, TOP_SPEED), capped(body.spin, TOP_SPIN), body.orientation)?,
    })
}
