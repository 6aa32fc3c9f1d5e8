//! What RLGym tells of a car's past, and the physics has no need to keep.

use lockball::FullCarState;
use lockball::math::{Gain, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// The `since_flip` at which pitch is free again.
pub(super) const FLIP_TICKS: u8 = FullCarState::MAX_DODGE_TICKS + 1 + FullCarState::MAX_PITCH_LOCK_TICKS;

/// The times are in ticks. A demolished car is shown as it was just before, so its memory stands still.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Memory {
    pub(super) body: Body,
    pub(super) has_jumped: bool,
    pub(super) has_flipped: bool,
    pub(super) has_double_jumped: bool,
    pub(super) since_jump: u32,
    pub(super) in_air_since_jump: u32,
    pub(super) since_flip: u32,
    pub(super) supersonic: u32,
    pub(super) boosting: u32,
    /// About the forward and the right axis, as a share of the most.
    pub(super) flip_torque: [f32; 2],
    pub(super) auto_flip_direction: i8,
    /// The slot that it last bumped or demolished, and for how much longer RLGym names it.
    pub(super) victim: (u8, u8),
    /// On how many ticks of the last step it touched the ball.
    pub(super) touches: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Body {
    pub(super) position: Vec3,
    pub(super) orientation: Quat,
    pub(super) velocity: Vec3,
    pub(super) spin: Vec3<Gain>,
    pub(super) is_grounded: bool,
}

impl Body {
    pub(super) fn of(car: &FullCarState) -> Self {
        let FullCarState { position, orientation, velocity, spin, .. } = *car;
        Self { position, orientation, velocity, spin, is_grounded: car.wheels_touching >= 3 }
    }
}

fn flip_torque(car: &FullCarState) -> [f32; 2] {
    [
        f32::from(car.dodge_roll_torque) / f32::from(FullCarState::MAX_DODGE_ROLL_TORQUE),
        f32::from(car.dodge_pitch_torque) / f32::from(FullCarState::MAX_DODGE_PITCH_TORQUE),
    ]
}

impl Memory {
    /// As much as the car's own state tells. There, a flip that is over looks like a double jump.
    pub(super) fn of(car: &FullCarState) -> Self {
        let body = Body::of(car);
        let has_used_second = car.has_used_second_jump && !body.is_grounded;
        let has_flipped = has_used_second && (car.dodge_ticks > 0 || car.pitch_lock_ticks > 0);
        let since_flip = if car.dodge_ticks > 0 { car.dodge_ticks } else { FLIP_TICKS - car.pitch_lock_ticks };
        Self {
            body,
            has_jumped: car.has_jumped,
            has_flipped,
            has_double_jumped: has_used_second && !has_flipped,
            since_jump: car.jump_hold_ticks.max(car.second_jump_ticks).into(),
            in_air_since_jump: if body.is_grounded { 0 } else { car.second_jump_ticks.into() },
            since_flip: if has_flipped { since_flip.into() } else { 0 },
            supersonic: (car.supersonic_ticks > 0).into(),
            boosting: car.boost_ticks.into(),
            flip_torque: flip_torque(car),
            auto_flip_direction: car.auto_flip_ticks.signum(),
            victim: (0, 0),
            touches: 0,
        }
    }

    pub(super) fn strike(&mut self, victim: u8) {
        self.victim = (victim, FullCarState::BUMP_COOLDOWN_TICKS);
    }

    /// After each tick.
    pub(super) fn follow(&mut self, car: &FullCarState) {
        self.victim.1 = self.victim.1.saturating_sub(1);
        if car.respawn_ticks > 0 {
            return;
        }
        self.body = Body::of(car);
        let count = |ticks: &mut u32, is_running: bool| *ticks = if is_running { ticks.saturating_add(1) } else { 0 };
        let (is_jumping, is_grounded) = (car.jump_hold_ticks > 0, self.body.is_grounded);
        let has_used_second = car.has_used_second_jump && !is_grounded;
        self.touches += u32::from(car.touched_ball);
        self.has_jumped = is_jumping || self.has_jumped && car.has_jumped;
        self.has_flipped = car.dodge_ticks == 1 || self.has_flipped && has_used_second;
        self.has_double_jumped = has_used_second && !self.has_flipped;
        count(&mut self.since_jump, self.has_jumped);
        count(&mut self.in_air_since_jump, self.has_jumped && !is_jumping && !is_grounded);
        count(&mut self.since_flip, self.has_flipped);
        count(&mut self.supersonic, car.supersonic_ticks > 0);
        count(&mut self.boosting, car.boost_ticks > 0);
        if car.dodge_ticks == 1 {
            self.flip_torque = flip_torque(car);
        }
        if car.auto_flip_ticks != 0 {
            self.auto_flip_direction = car.auto_flip_ticks.signum();
        }
    }
}
