//! The car: its state here, and each of its mechanics in a file of its own.
//!
//! A constant in these files is the game's, as RocketSim 0.3.4 calibrated it, unless its comment derives it or gives
//! another reason. `per_tick` takes a rate per second and gives one tick's worth.

mod air;
mod boost;
mod bump;
mod chassis;
mod control;
mod dodge;
mod drive;
mod full_state;
mod hit;
mod hitbox;
mod jump;
mod model;
mod recovery;
mod settling;
mod suspension;
mod tyres;
mod wheel_contacts;
mod wheels;

pub(crate) use bump::Attack;
pub(crate) use chassis::Chassis;
pub(crate) use control::CarRules;
pub use full_state::FullCarState;
pub(crate) use hit::{BallTouch, Hit, HitRules, Target};
pub(crate) use hitbox::{HITBOX_MATERIAL, HitboxContacts};
pub(crate) use model::CarModel;
use serde::{Deserialize, Serialize};
pub(crate) use wheel_contacts::{BodyUnderWheel, WheelContacts};

use crate::contact::Motion;
use crate::fixint::U16;
use crate::list::Filler;
use crate::math;
use crate::math::proved::{Gain, Quat, Scalar, Vec3};
use crate::roster::{Seat, Team};
use crate::rules::PresetId;

/// In uu/s.
pub(crate) const MAX_SPEED: Scalar = Scalar::from_int(2300);
/// In rad/s.
pub(crate) const MAX_SPIN: Gain = Gain::lit("5.5");
pub(crate) const FULL_TANK: Scalar = Scalar::from_int(100);

/// A car of a [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Car {
    pub(crate) seat: Seat,
    pub(crate) position: Vec3,
    pub(crate) orientation: Quat,
    pub(crate) velocity: Vec3,
    pub(crate) spin: Vec3<Gain>,
    pub(crate) boost: Scalar,
    /// For how many ticks the boost has been firing.
    boost_ticks: u8,
    /// From 0 to `FULL_POWERSLIDE`.
    powerslide: u8,
    support: wheel_contacts::Support,
    jump: jump::Jump,
    dodge: dodge::Dodge,
    auto_flip: recovery::AutoFlip,
    corners: hitbox::Corners,
    ball_touch: hit::BallTouch,
    supersonic: bump::Supersonic,
    bump_cooldown: bump::Cooldown,
    /// Until it comes back; zero while it is on the field.
    pub(crate) respawn_ticks: U16,
    /// The pad that it is on, and for how many ticks it has been; zero ticks on none.
    pub(crate) pad: u8,
    pub(crate) pad_ticks: U16,
    /// For how long it has lain nearly still against other cars, or on its hitbox.
    pile_ticks: u8,
}

/// Where a car is and how it moves, to place one with [`Game::set_car`](crate::Game::set_car).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CarState {
    /// Of its centre of mass, in uu.
    pub position: math::Vec3,
    /// From its own axes to the world's.
    pub orientation: math::Quat,
    /// In uu/s.
    pub velocity: math::Vec3,
    /// About the world's axes, in rad/s.
    pub spin: math::Vec3<math::Gain>,
    /// From 0 to 100.
    pub boost: math::Scalar,
}

impl CarState {
    /// What a tick first limits the speed to, in uu/s.
    pub const MAX_SPEED: math::Scalar = MAX_SPEED.public();
    /// What a tick first limits the spin to, in rad/s.
    pub const MAX_SPIN: math::Gain = MAX_SPIN.public();
    /// The greatest `boost`.
    pub const FULL_TANK: math::Scalar = FULL_TANK.public();

    /// At rest, upright and facing +x, with a full tank.
    pub const fn at(position: math::Vec3) -> Self {
        Self {
            position,
            orientation: math::Quat::IDENTITY,
            velocity: math::Vec3::ZERO,
            spin: math::Vec3::ZERO,
            boost: FULL_TANK.public(),
        }
    }
}

impl Filler for Car {
    const FILLER: Self = Self::new(Seat { team: Team::Blue, preset: PresetId::OCTANE }, CarState::at(math::Vec3::ZERO));
}

impl Car {
    /// A car with no past, whose wheels have touched nothing yet.
    pub(crate) const fn new(seat: Seat, CarState { position, orientation, velocity, spin, boost }: CarState) -> Self {
        Self {
            seat,
            position: position.proved(),
            orientation: orientation.proved(),
            velocity: velocity.proved(),
            spin: spin.proved(),
            boost: boost.proved(),
            boost_ticks: 0,
            powerslide: 0,
            support: wheel_contacts::Support::NONE,
            jump: jump::Jump::UNUSED,
            dodge: dodge::Dodge::NONE,
            auto_flip: recovery::AutoFlip::NONE,
            corners: hitbox::Corners::NONE,
            ball_touch: hit::BallTouch::NONE,
            supersonic: bump::Supersonic::OFF,
            bump_cooldown: bump::Cooldown::NONE,
            respawn_ticks: U16(0),
            pad: 0,
            pad_ticks: U16(0),
            pile_ticks: 0,
        }
    }

    /// Whom it plays for.
    pub const fn team(&self) -> Team {
        self.seat.team
    }

    /// Its hitbox, wheels and handling.
    pub const fn preset(&self) -> PresetId {
        self.seat.preset
    }

    /// Of its centre of mass, in uu.
    pub const fn position(&self) -> math::Vec3 {
        self.position.public()
    }

    /// From its own axes to the world's.
    pub const fn orientation(&self) -> math::Quat {
        self.orientation.public()
    }

    /// In uu/s. It can be above the top speed, which applies at the start of the next tick.
    pub const fn velocity(&self) -> math::Vec3 {
        self.velocity.public()
    }

    /// About the world's axes, in rad/s.
    pub const fn spin(&self) -> math::Vec3<math::Gain> {
        self.spin.public()
    }

    /// What is in the tank, from 0 to 100.
    pub const fn boost(&self) -> math::Scalar {
        self.boost.public()
    }

    /// The five together.
    pub const fn state(&self) -> CarState {
        CarState {
            position: self.position(),
            orientation: self.orientation(),
            velocity: self.velocity(),
            spin: self.spin(),
            boost: self.boost(),
        }
    }

    /// Whether at least three wheels are on something, be it the ball or a car.
    pub const fn is_grounded(&self) -> bool {
        self.support.is_grounded()
    }

    /// Whether it is waiting to respawn. It then keeps its last state and touches nothing.
    pub const fn is_demolished(&self) -> bool {
        self.respawn_ticks.0 > 0
    }

    /// Whether the boost fired on the last tick.
    pub const fn is_boosting(&self) -> bool {
        self.boost_ticks > 0
    }

    /// Whether it is fast enough to demolish.
    pub const fn is_supersonic(&self) -> bool {
        self.supersonic.is_on()
    }

    /// Whether it is in the middle of a dodge.
    pub const fn is_dodging(&self) -> bool {
        self.dodge.is_running()
    }

    /// Whether it still has its double jump or dodge.
    pub const fn has_second_jump(&self) -> bool {
        self.jump.has_second()
    }

    const fn motion(&self) -> Motion {
        Motion { velocity: self.velocity, spin: self.spin }
    }

    /// Of a point in the world that is fixed to the car, in uu/s.
    pub(crate) fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.motion().at(point - self.position)
    }

    /// Whether the fields beyond [`CarState`] are in the ranges that a tick relies on. Any value of a timer is.
    pub(crate) fn is_in_range(&self) -> bool {
        self.powerslide <= drive::FULL_POWERSLIDE
            && self.support.is_in_range()
            && self.dodge.is_in_range()
            && self.corners.are_in_range()
    }
}
