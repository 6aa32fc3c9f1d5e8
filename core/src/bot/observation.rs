//! The world as one bot sees it: turned so that its team attacks +y, and clamped so that no sum of it overflows.

use crate::ball::Ball;
use crate::car::Car;
use crate::game::Game;
use crate::math::proved::{Axes, Fixed, Format, Gain, Scalar, Unit, Vec3};
use crate::mode::{ModeState, Pitch};
use crate::roster::Team;
use crate::rules::Rules;
use crate::world::World;

const FARTHEST: Scalar = uu(7000);
const FASTEST: Scalar = uu(6000);

/// A whole length, speed or amount of boost.
pub(super) const fn uu(whole: i16) -> Scalar {
    Scalar::from_int(whole)
}

pub(super) const fn percent(share: i32) -> Gain {
    Gain::fraction(share, 100)
}

/// Seen from above.
pub(super) fn flat<F: Format>(vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
    Vec3 { z: Fixed::ZERO, ..vector }
}

/// The direction and distance from one point to another, seen from above.
pub(super) fn direction_and_distance(from: Vec3, to: Vec3) -> (Vec3<Unit>, Scalar) {
    flat(to - from).direction_and_length().unwrap_or((Vec3::Y, Scalar::ZERO))
}

#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
}

impl Motion {
    fn seen_by(team: Team, position: Vec3, velocity: Vec3) -> Self {
        Self { position: turned(team, position.clamped(FARTHEST)), velocity: turned(team, velocity.clamped(FASTEST)) }
    }

    /// Where it will be in up to a second, if nothing acts on it.
    pub(super) fn ahead(self, seconds: Gain) -> Vec3 {
        (self.position + self.velocity * seconds).clamped(FARTHEST)
    }
}

pub(super) struct Observation<'a> {
    pub(super) game: &'a Game<'a>,
    pub(super) rules: &'a Rules,
    pub(super) pitch: &'a Pitch,
    pub(super) world: &'a World,
    pub(super) slot: usize,
    pub(super) car: &'a Car,
    pub(super) me: Motion,
    pub(super) axes: Axes,
    /// In the car's axes.
    pub(super) spin: Vec3<Gain>,
    pub(super) forward_speed: Scalar,
    pub(super) ball: Motion,
}

impl<'a> Observation<'a> {
    /// `None` while there is no car to drive.
    pub(super) fn new(game: &'a Game<'a>, world: &'a World, slot: usize) -> Option<Self> {
        let car = world.cars().get(slot).filter(|car| !car.is_demolished())?;
        let (team, axes) = (car.team(), car.orientation.axes());
        let spin = axes.to_local(car.spin);
        let [forward, right, up] = axes.to_array().map(|axis| turned(team, axis));
        let me = Motion::seen_by(team, car.position, car.velocity);
        let ball = Motion::seen_by(team, world.ball().position, world.ball().velocity);
        let (axes, forward_speed) = (Axes { forward, right, up }, me.velocity.dot(forward));
        Some(Self {
            game,
            rules: game.rules(),
            pitch: &game.mode.pitch,
            world,
            slot,
            car,
            me,
            axes,
            spin,
            forward_speed,
            ball,
        })
    }

    /// The cars of this team that are on the field, this one included, with their slots and headings.
    pub(super) fn team(&self) -> impl Iterator<Item = (usize, Motion, Vec3<Unit>)> {
        let team = self.car.team();
        let cars =
            self.world.cars().iter().enumerate().filter(move |(_, car)| car.team() == team && !car.is_demolished());
        cars.map(move |(slot, car)| {
            (slot, Motion::seen_by(team, car.position, car.velocity), turned(team, car.orientation.axes().forward))
        })
    }

    /// A ball that is given in the world's axes.
    pub(super) fn motion_of(&self, ball: &Ball) -> Motion {
        Motion::seen_by(self.car.team(), ball.position, ball.velocity)
    }

    /// Whether any touch sends the ball at the opponents' goal.
    pub(super) fn ball_steers(&self) -> bool {
        matches!(self.world.mode, ModeState::Heatseeker(_))
    }

    /// A place that is given in the world's axes.
    pub(super) fn place(&self, position: Vec3) -> Vec3 {
        turned(self.car.team(), position.clamped(FARTHEST))
    }

    pub(super) fn is_kickoff(&self) -> bool {
        flat(self.ball.position) == Vec3::ZERO && flat(self.ball.velocity) == Vec3::ZERO
    }

    pub(super) fn is_on_floor(&self) -> bool {
        self.car.is_grounded() && self.axes.up.z > const { Unit::lit("0.9") }
    }
}

fn turned<F: Format>(team: Team, vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
    match team {
        Team::Blue => vector,
        Team::Orange => Vec3::new(-vector.x, -vector.y, vector.z),
    }
}
