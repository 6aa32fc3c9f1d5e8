//! A car as RLGym has it.

use std::cmp::Reverse;

use lockball::math::{Scalar, Unit, Vec3};
use lockball::{CarState, FullCarState, Game, Input, PresetId, Seat};
use pyo3::prelude::*;

use super::episode::Episode;
use super::fields::fields;
use super::memory::{Body, FLIP_TICKS, Memory};
use super::mend::Mender;
use super::physics::{Physics, matrix, seconds};
use crate::values::{invalid, invalid_field, number};

/// A replay holds the boost and the handbrake as a byte, so either may be off by one part in this.
const STEPS_OF_A_BYTE: f64 = 255.0;

fields! {
    /// The plain fields of RLGym's `Car`. The times are in seconds.
    struct Status {
        team_num: i64,
        /// RLGym numbers its hitboxes as the standard presets are.
        hitbox_type: i64,
        demo_respawn_timer: f64,
        supersonic_time: f64,
        boost_amount: f64,
        boost_active_time: f64,
        handbrake: f64,
        is_jumping: bool,
        has_jumped: bool,
        is_holding_jump: bool,
        jump_time: f64,
        has_flipped: bool,
        has_double_jumped: bool,
        air_time_since_jump: f64,
        flip_time: f64,
        flip_torque: [f32; 3],
        is_autoflipping: bool,
        autoflip_timer: f64,
        autoflip_direction: f64,
    }
}

fields! {
    /// What a car touched. Only the victim can be set.
    struct Contacts {
        ball_touches: i64,
        /// A slot, or −1.
        bump_victim_id: i64,
        wheels_with_contact: [bool; 4],
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Car {
    pub(crate) status: Status,
    pub(crate) physics: Physics,
    pub(crate) contacts: Contacts,
}

impl Car {
    /// Whether nothing that `old` touched or had under way can be kept.
    pub(super) fn is_placed_anew(&self, old: &Self) -> bool {
        let body = |car: &Self| (car.physics.pose(), car.status.hitbox_type, car.status.demo_respawn_timer > 0.0);
        body(self) != body(old)
    }
}

impl Status {
    fn jumps(&self) -> impl PartialEq {
        let flags = [self.is_jumping, self.has_jumped, self.is_holding_jump, self.has_flipped, self.has_double_jumped];
        (flags, self.jump_time, self.air_time_since_jump, self.flip_time, self.flip_torque)
    }

    pub(super) fn preset(&self, game: &Game) -> PyResult<PresetId> {
        let preset = self.hitbox_type.try_into().ok().map(PresetId::new);
        let preset = preset.filter(|id| id.index() < game.rules().presets().len());
        preset.ok_or_else(|| invalid_field("hitbox_type", "the rules have no such preset"))
    }
}

impl Episode {
    pub(crate) fn is_grounded(&self, slot: usize) -> bool {
        self.past.memories[slot].body.is_grounded
    }

    pub(crate) fn ball_touches(&self, slot: usize) -> u32 {
        self.past.memories[slot].touches
    }

    pub(crate) fn car_physics(&self, slot: usize) -> Physics {
        let Body { position, orientation, velocity, spin, .. } = self.past.memories[slot].body;
        Physics::new(position, (velocity, CarState::MAX_SPEED), (spin, CarState::MAX_SPIN), matrix(orientation))
    }

    pub(crate) fn car_status(&self, slot: usize) -> Status {
        let (car, memory) = (self.world.cars()[slot].full_state(), &self.past.memories[slot]);
        Status {
            team_num: car.team.index() as i64,
            hitbox_type: car.preset.index() as i64,
            demo_respawn_timer: seconds(car.respawn_ticks),
            supersonic_time: seconds(memory.supersonic),
            boost_amount: car.boost.to_f64(),
            boost_active_time: seconds(memory.boosting),
            handbrake: f64::from(car.powerslide) / f64::from(FullCarState::FULL_POWERSLIDE),
            is_jumping: car.jump_hold_ticks > 0,
            has_jumped: memory.has_jumped,
            is_holding_jump: car.jump_was_down,
            jump_time: seconds(memory.since_jump),
            has_flipped: memory.has_flipped,
            has_double_jumped: memory.has_double_jumped,
            air_time_since_jump: seconds(memory.in_air_since_jump),
            flip_time: seconds(memory.since_flip),
            flip_torque: [memory.flip_torque[0], memory.flip_torque[1], 0.0],
            is_autoflipping: car.auto_flip_ticks != 0,
            autoflip_timer: seconds(car.auto_flip_ticks.unsigned_abs()),
            autoflip_direction: memory.auto_flip_direction.into(),
        }
    }

    pub(super) fn car(&self, game: &Game, slot: usize) -> Car {
        let (car, (victim, victim_ticks)) = (self.world.cars()[slot].full_state(), self.past.memories[slot].victim);
        let [front_left, front_right, rear_left, rear_right] = match car.wheels_touching {
            _ if car.respawn_ticks > 0 => [self.is_grounded(slot); 4],
            0 | 4 => [car.wheels_touching == 4; 4],
            // The state has only their count, from before the car moved. They are taken to be the most compressed.
            count => {
                let wheels = game.wheels(&self.world, slot, Input::NEUTRAL).expect("the slot has a car");
                let mut order = [0, 1, 2, 3];
                order.sort_by_key(|&wheel| Reverse(wheels[wheel].compression));
                [0, 1, 2, 3].map(|wheel| order[..count.into()].contains(&wheel))
            }
        };
        let contacts = Contacts {
            ball_touches: self.ball_touches(slot).into(),
            bump_victim_id: if victim_ticks > 0 { victim.into() } else { -1 },
            // RLGym's comment has the left ones first, but this is the order that its own engine gives.
            wheels_with_contact: [front_right, front_left, rear_right, rear_left],
        };
        Car { status: self.car_status(slot), physics: self.car_physics(slot), contacts }
    }

    /// Its wheels touch what they do there, whatever `car` says.
    pub(super) fn place_car(&mut self, game: &Game, slot: usize, car: &Car, mender: &mut Mender) -> PyResult<()> {
        let seat = Seat { team: self.world.cars()[slot].team(), preset: car.status.preset(game)? };
        let mut state = CarState::at(Vec3::ZERO);
        ((state.velocity, state.spin), state.orientation) = (car.physics.motion()?, car.physics.orientation()?);
        let spheres =
            outline(game, seat.preset).map(|corner| (state.orientation.axes().to_world(corner), Scalar::ZERO));
        mender.place(game, car.physics.position, &spheres, |position| {
            state.position = position;
            game.set_car(&mut self.world, slot, state)?;
            game.set_seat(&mut self.world, slot, seat)
        })?;
        self.past.memories[slot].body = Body::of(&self.world.cars()[slot].full_state());
        Ok(())
    }

    /// Gives a car its boost, flags and timers. `kept` is what it was, unless it has just been placed. The physics
    /// counts more finely than RLGym, so what is as in `kept` stays untouched.
    pub(super) fn change_car(
        &mut self,
        game: &Game,
        slot: usize,
        kept: Option<&Car>,
        car: &Car,
        mender: &Mender,
    ) -> PyResult<()> {
        let (status, mut state) = (&car.status, self.world.cars()[slot].full_state());
        if status.team_num != state.team.index() as i64 {
            return Err(invalid_field("team_num", "a car cannot change teams"));
        }
        let is_fast = kept.is_none() && state.supersonic_ticks > 0;
        let mut memory = Memory {
            has_jumped: status.has_jumped,
            has_flipped: status.has_flipped,
            has_double_jumped: status.has_double_jumped && !status.has_flipped,
            since_jump: mender.ticks("jump_time", status.jump_time)?,
            in_air_since_jump: mender.ticks("air_time_since_jump", status.air_time_since_jump)?,
            since_flip: mender.ticks("flip_time", status.flip_time)?,
            supersonic: mender.ticks("supersonic_time", status.supersonic_time)?.max(is_fast.into()),
            boosting: mender.ticks("boost_active_time", status.boost_active_time)?,
            flip_torque: [status.flip_torque[0], status.flip_torque[1]],
            auto_flip_direction: (status.autoflip_direction as i8).signum(),
            ..self.past.memories[slot]
        };

        let share = |name, value, most| mender.bounded(name, value, most, most / STEPS_OF_A_BYTE);
        state.boost =
            number("boost_amount", share("boost_amount", status.boost_amount, CarState::FULL_TANK.to_f64())?)?;
        state.powerslide =
            (share("handbrake", status.handbrake, 1.0)? * f64::from(FullCarState::FULL_POWERSLIDE)).round() as u8;
        state.boost_ticks = byte(memory.boosting);
        state.respawn_ticks =
            mender.ticks("demo_respawn_timer", status.demo_respawn_timer)?.try_into().unwrap_or(u16::MAX);
        if (memory.supersonic > 0) != (state.supersonic_ticks > 0) {
            state.supersonic_ticks = if memory.supersonic > 0 { FullCarState::MAX_SUPERSONIC_TICKS } else { 0 };
        }
        let auto_flip =
            byte(mender.ticks("autoflip_timer", status.autoflip_timer)?).min(FullCarState::MAX_AUTO_FLIP_TICKS);
        let auto_flip = if status.is_autoflipping { auto_flip as i8 } else { 0 };
        state.auto_flip_ticks = if status.autoflip_direction < 0.0 { -auto_flip } else { auto_flip };
        if kept.is_none_or(|kept| kept.status.jumps() != status.jumps()) {
            set_jumps(&mut state, status, &memory)?;
        }
        if kept.is_none_or(|kept| kept.contacts.bump_victim_id != car.contacts.bump_victim_id) {
            set_victim(&mut state, &mut memory, car.contacts.bump_victim_id, self.world.cars().len())?;
        }
        if let Some(kept) = kept {
            car.physics.change_motion(&kept.physics, &mut state.velocity, &mut state.spin)?;
            car.physics.change_motion(&kept.physics, &mut memory.body.velocity, &mut memory.body.spin)?;
        }
        self.past.memories[slot] = memory;
        game.set_full_car(&mut self.world, slot, state).map_err(invalid)
    }
}

fn byte(ticks: u32) -> u8 {
    ticks.try_into().unwrap_or(u8::MAX)
}

fn set_victim(state: &mut FullCarState, memory: &mut Memory, victim: i64, cars: usize) -> PyResult<()> {
    if !(-1..cars as i64).contains(&victim) {
        return Err(invalid_field("bump_victim_id", "there is no such car"));
    }
    let slot = u8::try_from(victim).ok();
    (state.bump_victim, state.bump_cooldown_ticks) =
        slot.map_or((0, 0), |slot| (slot, FullCarState::BUMP_COOLDOWN_TICKS));
    // A state does not say how old the bump is. Named for longer, it would stay if every step were set again.
    memory.victim = slot.map_or((0, 0), |slot| (slot, 1));
    Ok(())
}

fn set_jumps(state: &mut FullCarState, status: &Status, memory: &Memory) -> PyResult<()> {
    state.jump_was_down = status.is_holding_jump;
    state.has_used_second_jump = memory.has_flipped || memory.has_double_jumped;
    state.has_jumped = memory.has_jumped || status.is_jumping || state.has_used_second_jump;
    state.second_jump_ticks = byte(memory.in_air_since_jump);
    (state.jump_hold_ticks, state.dodge_ticks, state.pitch_lock_ticks) = (0, 0, 0);
    if status.is_jumping {
        state.jump_hold_ticks = byte(memory.since_jump).clamp(1, FullCarState::MAX_JUMP_HOLD_TICKS);
    } else if memory.has_jumped {
        state.ticks_since_jump_hold = byte(memory.in_air_since_jump);
    }
    let since_flip = byte(memory.since_flip);
    if memory.has_flipped && since_flip <= FullCarState::MAX_DODGE_TICKS {
        let [left, ahead] =
            memory.flip_torque.map(|share| Unit::from_f64(share.clamp(-1.0, 1.0).into()).unwrap_or_default());
        state.set_dodge(since_flip.max(1), ahead, -left).map_err(invalid)?;
    } else if memory.has_flipped {
        state.pitch_lock_ticks = FLIP_TICKS.saturating_sub(since_flip);
    }
    Ok(())
}

/// The corners of a box around the hitbox that reaches down to where the wheels stand, in the car's own axes.
fn outline(game: &Game, preset: PresetId) -> [Vec3; 8] {
    /// Of a car at rest, in uu.
    const RIDE_HEIGHT: Scalar = Scalar::from_int(17);
    let preset = game.rules().preset(preset);
    let half = preset.hitbox_size() * Unit::lit("0.5");
    let (low, high) = (Vec3 { z: -RIDE_HEIGHT, ..preset.hitbox_centre() - half }, preset.hitbox_centre() + half);
    let side = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { low } else { high };
    std::array::from_fn(|corner| Vec3::new(side(corner, 0).x, side(corner, 1).y, side(corner, 2).z))
}
