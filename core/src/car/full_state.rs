//! Every field of a car, as plain values that a user can read and set.
//!
//! Both conversions name each field, so one that is added to the state does not compile until it is here too.

use macro_rules_attribute::macro_rules_derive;
use serde::{Deserialize, Serialize};

use super::bump::{COOLDOWN_TICKS, Cooldown, GRACE_TICKS, Supersonic};
use super::dodge::{Dodge, LAST_TICK, LOCK_TICKS, PITCH_TORQUE, ROLL_TORQUE};
use super::drive::FULL_POWERSLIDE;
use super::hit::BallTouch;
use super::hitbox::{Corner, Corners};
use super::jump::{Jump, LONGEST_HOLD_TICKS};
use super::recovery::{AutoFlip, HALF_TURN_TICKS};
use super::wheel_contacts::Support;
use super::{Car, CarState};
use crate::MAX_CARS;
use crate::fixint::{I16, U16};
use crate::math::{Fixed, Gain, Quat, Scalar, Unit, Vec3, readable};
use crate::roster::{Seat, Team};
use crate::rules::PresetId;
use crate::state_error::{StateError, in_range, require};

/// All that a world knows of a car. Read one with [`Car::full_state`], change it, and give it to
/// [`Game::set_full_car`](crate::Game::set_full_car).
///
/// In JSON and other formats for people, its numbers are plain decimals that read back as the same bits.
#[macro_rules_derive(crate::derive_patch!)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FullCarState {
    /// Whom it plays for.
    pub team: Team,
    /// Its hitbox, wheels and handling, as a place among the rules' presets.
    pub preset: PresetId,
    /// Of its centre of mass, in uu.
    #[serde(with = "readable")]
    pub position: Vec3,
    /// From its own axes to the world's: the quaternion x, y, z, w.
    #[serde(with = "readable")]
    pub orientation: Quat,
    /// In uu/s.
    #[serde(with = "readable")]
    pub velocity: Vec3,
    /// About the world's axes, in rad/s.
    #[serde(with = "readable")]
    pub spin: Vec3<Gain>,
    /// From 0 to 100.
    #[serde(with = "readable")]
    pub boost: Scalar,
    /// For how long the boost has been firing. The count stops at 255.
    pub boost_ticks: u8,
    /// How far the handbrake has taken hold, from 0 to 120.
    pub powerslide: u8,

    /// How many wheels touched anything on the last tick. With three or four the car is grounded.
    pub wheels_touching: u8,
    /// How many of those touched the arena, and not the ball or a car.
    pub wheels_on_arena: u8,
    /// The arena's mean normal under those wheels or, with none, under the hitbox. Zero if neither touched it.
    #[serde(with = "readable")]
    pub ground_normal: Vec3<Unit>,

    /// Whether the jump button was down on the last tick. A jump needs a new press.
    pub jump_was_down: bool,
    /// Whether the car was grounded as the last tick began.
    pub was_grounded: bool,
    /// Whether it has used a jump since it last landed.
    pub has_jumped: bool,
    /// Whether it has used its double jump or dodge.
    pub has_used_second_jump: bool,
    /// For how long the held jump has pushed, up to 24; zero once it is over.
    pub jump_hold_ticks: u8,
    /// Since that hold ended. The count stops at 255.
    pub ticks_since_jump_hold: u8,
    /// Spent in the air since the hold. At 150 it is too late for the second jump. The count stops at 255.
    pub second_jump_ticks: u8,

    /// Which tick of a dodge the last one was, up to 79; zero when none is running.
    pub dodge_ticks: u8,
    /// For how long pitch stays locked after a dodge, up to 36.
    pub pitch_lock_ticks: u8,
    /// The dodge's torque about the right axis, in rad/s²: 224 for straight ahead.
    pub dodge_pitch_torque: i16,
    /// The dodge's torque about the forward axis, in rad/s²: −260 for straight to the right.
    pub dodge_roll_torque: i16,
    /// Left of a turn off the roof, up to 48; negative against the forward axis.
    pub auto_flip_ticks: i8,

    /// The plane that the hitbox rests on, by its place in [`Plane::standard`](crate::Plane::standard).
    pub manifold_plane: u8,
    /// How many corners rest on it, up to 4. With none, the other three `manifold_` fields are zero.
    pub manifold_count: u8,
    /// Which corners those are, from 0 to 7.
    pub manifold_corners: [u8; 4],
    /// Where on the plane each was last found, in uu.
    #[serde(with = "readable")]
    pub manifold_anchors: [[Scalar; 2]; 4],

    /// Whether the hitbox touched the ball on the last tick.
    pub touched_ball: bool,
    /// Whether that touch gave the ball a hit's extra velocity, which the next tick's then does not.
    pub gave_extra_velocity: bool,
    /// For how long it stays supersonic just below the full speed, up to 121; zero when it is not supersonic.
    pub supersonic_ticks: u8,
    /// Until it can bump `bump_victim` again, up to 31.
    pub bump_cooldown_ticks: u8,
    /// The slot of the car that it last bumped.
    pub bump_victim: u8,
    /// Until it comes back from a demolition; zero while it is on the field.
    pub respawn_ticks: u16,
    /// The pad that it is on, by its place in [`Rules::pads`](crate::Rules::pads).
    pub pad: u8,
    /// For how long it has been on that pad; zero on none.
    pub pad_ticks: u16,
    /// For how long it has lain nearly still against other cars or on its hitbox. From 120 it stays until disturbed.
    pub pile_ticks: u8,
}

impl Car {
    /// Every field. [`Game::set_full_car`](crate::Game::set_full_car) takes it back without changing a bit.
    pub fn full_state(&self) -> FullCarState {
        let Self {
            seat: Seat { team, preset },
            position,
            orientation,
            velocity,
            spin,
            boost,
            boost_ticks,
            powerslide,
            support: Support { wheels, wheels_on_arena, normal },
            jump:
                Jump { was_down, began_grounded, is_armed, second_is_used, hold_ticks, ticks_since_hold, window_ticks },
            dodge: Dodge { tick, lock_ticks, pitch_torque, roll_torque },
            auto_flip: AutoFlip { ticks_left: auto_flip_ticks },
            corners: Corners { plane, count, list },
            ball_touch: BallTouch { touched, gave_extra },
            supersonic: Supersonic { ticks_left: supersonic_ticks },
            bump_cooldown: Cooldown { ticks_left: bump_cooldown_ticks, victim },
            respawn_ticks,
            pad,
            pad_ticks,
            pile_ticks,
        } = *self;
        FullCarState {
            team,
            preset,
            position: position.public(),
            orientation: orientation.public(),
            velocity: velocity.public(),
            spin: spin.public(),
            boost: boost.public(),
            boost_ticks,
            powerslide,
            wheels_touching: wheels,
            wheels_on_arena,
            ground_normal: normal.public(),
            jump_was_down: was_down,
            was_grounded: began_grounded,
            has_jumped: !is_armed,
            has_used_second_jump: second_is_used,
            jump_hold_ticks: hold_ticks,
            ticks_since_jump_hold: ticks_since_hold,
            second_jump_ticks: window_ticks,
            dodge_ticks: tick,
            pitch_lock_ticks: lock_ticks,
            dodge_pitch_torque: pitch_torque.0,
            dodge_roll_torque: roll_torque.0,
            auto_flip_ticks,
            manifold_plane: plane,
            manifold_count: count,
            manifold_corners: list.map(|corner| corner.number),
            manifold_anchors: list.map(|corner| corner.anchor.map(Fixed::public)),
            touched_ball: touched,
            gave_extra_velocity: gave_extra,
            supersonic_ticks,
            bump_cooldown_ticks,
            bump_victim: victim,
            respawn_ticks: respawn_ticks.0,
            pad,
            pad_ticks: pad_ticks.0,
            pile_ticks,
        }
    }

    pub(crate) const fn touched_ball(&self) -> bool {
        self.ball_touch.touched
    }

    pub(crate) fn forget_manifold(&mut self) {
        self.corners = Corners::NONE;
    }

    /// Follows its last bump's victim to a new slot, or forgets one that has none.
    pub(crate) fn renumber_victim(&mut self, new_slot: impl Fn(u8) -> Option<u8>) {
        let cooldown = self.bump_cooldown;
        self.bump_cooldown = new_slot(cooldown.victim).map_or(Cooldown::NONE, |victim| Cooldown { victim, ..cooldown });
    }

    /// Checks the fields beyond [`CarState`], as far as that needs no game.
    pub(crate) fn from_full_state(state: &FullCarState) -> Result<Self, StateError> {
        state.check_ranges()?;
        let car = Self {
            seat: Seat { team: state.team, preset: state.preset },
            position: state.position.proved(),
            orientation: state.orientation.proved(),
            velocity: state.velocity.proved(),
            spin: state.spin.proved(),
            boost: state.boost.proved(),
            boost_ticks: state.boost_ticks,
            powerslide: state.powerslide,
            support: Support {
                wheels: state.wheels_touching,
                wheels_on_arena: state.wheels_on_arena,
                normal: state.ground_normal.proved(),
            },
            jump: Jump {
                was_down: state.jump_was_down,
                began_grounded: state.was_grounded,
                is_armed: !state.has_jumped,
                second_is_used: state.has_used_second_jump,
                hold_ticks: state.jump_hold_ticks,
                ticks_since_hold: state.ticks_since_jump_hold,
                window_ticks: state.second_jump_ticks,
            },
            dodge: Dodge {
                tick: state.dodge_ticks,
                lock_ticks: state.pitch_lock_ticks,
                pitch_torque: I16(state.dodge_pitch_torque),
                roll_torque: I16(state.dodge_roll_torque),
            },
            auto_flip: AutoFlip { ticks_left: state.auto_flip_ticks },
            corners: Corners {
                plane: state.manifold_plane,
                count: state.manifold_count,
                list: core::array::from_fn(|index| Corner {
                    number: state.manifold_corners[index],
                    anchor: state.manifold_anchors[index].map(Fixed::proved),
                }),
            },
            ball_touch: BallTouch { touched: state.touched_ball, gave_extra: state.gave_extra_velocity },
            supersonic: Supersonic { ticks_left: state.supersonic_ticks },
            bump_cooldown: Cooldown { ticks_left: state.bump_cooldown_ticks, victim: state.bump_victim },
            respawn_ticks: U16(state.respawn_ticks),
            pad: state.pad,
            pad_ticks: U16(state.pad_ticks),
            pile_ticks: state.pile_ticks,
        };
        require(car.support.is_in_range(), "ground_normal", "is neither zero nor of length 1")?;
        let is_empty_or_used = state.manifold_count > 0 || car.corners == Corners::NONE;
        require(is_empty_or_used, "manifold_count", "is 0, so the other manifold fields must be zero")?;
        require(car.corners.are_in_range(), "manifold_anchors", "holds a point outside the world")?;
        debug_assert!(car.is_in_range(), "a range that a tick relies on has no check with a name");
        Ok(car)
    }
}

impl FullCarState {
    /// The greatest `powerslide`.
    pub const FULL_POWERSLIDE: u8 = FULL_POWERSLIDE;
    /// The greatest `jump_hold_ticks`.
    pub const MAX_JUMP_HOLD_TICKS: u8 = LONGEST_HOLD_TICKS;
    /// The greatest `dodge_ticks`.
    pub const MAX_DODGE_TICKS: u8 = LAST_TICK;
    /// The greatest `pitch_lock_ticks`.
    pub const MAX_PITCH_LOCK_TICKS: u8 = LOCK_TICKS;
    /// The greatest `dodge_pitch_torque`, in rad/s².
    pub const MAX_DODGE_PITCH_TORQUE: i16 = PITCH_TORQUE;
    /// The greatest `dodge_roll_torque`, in rad/s².
    pub const MAX_DODGE_ROLL_TORQUE: i16 = ROLL_TORQUE;
    /// The greatest `auto_flip_ticks`.
    pub const MAX_AUTO_FLIP_TICKS: u8 = HALF_TURN_TICKS as u8;
    /// The greatest `supersonic_ticks`.
    pub const MAX_SUPERSONIC_TICKS: u8 = GRACE_TICKS;
    /// The `bump_cooldown_ticks` that the tick of a bump leaves.
    pub const BUMP_COOLDOWN_TICKS: u8 = COOLDOWN_TICKS;

    /// The five fields that [`Game::set_car`](crate::Game::set_car) takes.
    pub const fn state(&self) -> CarState {
        let Self { position, orientation, velocity, spin, boost, .. } = *self;
        CarState { position, orientation, velocity, spin, boost }
    }

    /// Puts the car in the middle of a dodge, with both jumps used. Its velocity and spin stay as they are.
    ///
    /// `ticks` counts the one that gave the impulse, from 1 to 79. Only the direction of `ahead` and `right` matters;
    /// two zeros are a stall.
    pub fn set_dodge(&mut self, ticks: u8, ahead: Unit, right: Unit) -> Result<(), StateError> {
        in_range("dodge_ticks", ticks, 1, LAST_TICK)?;
        let direction = Vec3::new(ahead, right, Unit::ZERO).direction().unwrap_or_default().proved();
        let Dodge { tick, lock_ticks, pitch_torque, roll_torque } = Dodge::towards(direction.x, direction.y, ticks);
        (self.dodge_ticks, self.pitch_lock_ticks) = (tick, lock_ticks);
        (self.dodge_pitch_torque, self.dodge_roll_torque) = (pitch_torque.0, roll_torque.0);
        (self.has_jumped, self.has_used_second_jump, self.jump_hold_ticks) = (true, true, 0);
        Ok(())
    }

    fn check_ranges(&self) -> Result<(), StateError> {
        in_range("powerslide", self.powerslide, 0, FULL_POWERSLIDE)?;
        in_range("wheels_touching", self.wheels_touching, 0, 4)?;
        in_range("wheels_on_arena", self.wheels_on_arena, 0, self.wheels_touching)?;
        in_range("jump_hold_ticks", self.jump_hold_ticks, 0, LONGEST_HOLD_TICKS)?;
        in_range("dodge_ticks", self.dodge_ticks, 0, LAST_TICK)?;
        in_range("pitch_lock_ticks", self.pitch_lock_ticks, 0, LOCK_TICKS)?;
        in_range("dodge_pitch_torque", self.dodge_pitch_torque, -PITCH_TORQUE, PITCH_TORQUE)?;
        in_range("dodge_roll_torque", self.dodge_roll_torque, -ROLL_TORQUE, ROLL_TORQUE)?;
        in_range("auto_flip_ticks", self.auto_flip_ticks.into(), -HALF_TURN_TICKS, HALF_TURN_TICKS)?;
        in_range("manifold_plane", self.manifold_plane, 0, 3)?;
        in_range("manifold_count", self.manifold_count, 0, 4)?;
        self.manifold_corners.iter().try_for_each(|&corner| in_range("manifold_corners", corner, 0, 7))?;
        in_range("supersonic_ticks", self.supersonic_ticks, 0, GRACE_TICKS)?;
        in_range("bump_cooldown_ticks", self.bump_cooldown_ticks, 0, COOLDOWN_TICKS + 1)?;
        in_range("bump_victim", self.bump_victim, 0, MAX_CARS as u8 - 1)
    }
}
