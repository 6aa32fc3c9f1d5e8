//! The ball and the cars as floats.

use lockball_core::math::{Fixed, Format, Quat, Vec3};
use lockball_core::{Ball, BallState, Car, CarState};

use crate::game::LockballGame;
use crate::memory::{deref, deref_mut, fill, write_out};
use crate::plain::from_c;
use crate::status::{LockballStatus, Outcome, status};
use crate::text::{LockballText, Why};
use crate::vector::LockballVec3;
use crate::world::{LockballSeat, LockballWorld};

/// The ball.
#[repr(C)]
pub struct LockballBall {
    /// In uu.
    pub position: LockballVec3,
    /// In uu/s.
    pub velocity: LockballVec3,
    /// In rad/s, about the world's axes.
    pub spin: LockballVec3,
}

/// What can be set of a car.
#[repr(C)]
pub struct LockballCarState {
    /// Of its centre of mass, in uu.
    pub position: LockballVec3,
    /// The quaternion x, y, z, w that turns its axes (x forward, y right, z up) into the world's.
    pub orientation: [f32; 4],
    /// In uu/s.
    pub velocity: LockballVec3,
    /// In rad/s, about the world's axes.
    pub spin: LockballVec3,
    /// From 0 to 100.
    pub boost: f32,
}

/// A car.
#[repr(C)]
pub struct LockballCar {
    /// Where it is and how it moves.
    pub state: LockballCarState,
    /// Its team and preset.
    pub seat: LockballSeat,
    /// At least three wheels touch something.
    pub is_grounded: bool,
    /// It is off the field, waiting to respawn.
    pub is_demolished: bool,
    /// Its boost fires.
    pub is_boosting: bool,
    /// It is fast enough to demolish.
    pub is_supersonic: bool,
    /// It is in a flip.
    pub is_dodging: bool,
    /// It can still dodge or double jump.
    pub has_second_jump: bool,
}

impl From<&Ball> for LockballBall {
    fn from(ball: &Ball) -> Self {
        Self { position: ball.position().into(), velocity: ball.velocity().into(), spin: ball.spin().into() }
    }
}

impl From<&Car> for LockballCar {
    fn from(car: &Car) -> Self {
        Self {
            state: LockballCarState {
                position: car.position().into(),
                orientation: car.orientation().to_array().map(Fixed::to_f32),
                velocity: car.velocity().into(),
                spin: car.spin().into(),
                boost: car.boost().to_f32(),
            },
            seat: LockballSeat { team: car.team().index() as u8, preset: car.preset().index() as u8 },
            is_grounded: car.is_grounded(),
            is_demolished: car.is_demolished(),
            is_boosting: car.is_boosting(),
            is_supersonic: car.is_supersonic(),
            is_dodging: car.is_dodging(),
            has_second_jump: car.has_second_jump(),
        }
    }
}

impl LockballCarState {
    pub(crate) fn checked(&self, why: &mut Why) -> Outcome<CarState> {
        let mut state = CarState::at(vector("position", self.position, why)?);
        state.orientation = normalised(self.orientation, why)?;
        (state.velocity, state.spin) = (vector("velocity", self.velocity, why)?, vector("spin", self.spin, why)?);
        state.boost = from_c("boost", self.boost.into(), why)?;
        Ok(state)
    }
}

impl LockballBall {
    pub(crate) fn checked(&self, why: &mut Why) -> Outcome<BallState> {
        let mut state = BallState::at(vector("position", self.position, why)?);
        (state.velocity, state.spin) = (vector("velocity", self.velocity, why)?, vector("spin", self.spin, why)?);
        Ok(state)
    }
}

pub(crate) fn normalised(orientation: [f32; 4], why: &mut Why) -> Outcome<Quat> {
    let orientation = Quat::from_f64(orientation.map(f64::from)).ok_or("the orientation has no length");
    orientation.map_err(why.because(LockballStatus::State))
}

fn vector<F: Format>(field: &str, LockballVec3 { x, y, z }: LockballVec3, why: &mut Why) -> Outcome<Vec3<Fixed<F>>> {
    from_c(field, [x, y, z].map(f64::from), why)
}

/// The ball.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_ball(world: *const LockballWorld, ball: *mut LockballBall) -> LockballStatus {
    status(|| unsafe { write_out(ball, deref(world)?.0.ball().into()) })
}

/// One car.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_car(
    world: *const LockballWorld,
    slot: usize,
    car: *mut LockballCar,
) -> LockballStatus {
    status(|| unsafe { write_out(car, deref(world)?.0.cars().get(slot).ok_or(LockballStatus::Argument)?.into()) })
}

/// Places the ball. The same floats give the same state on every machine, but they hold fewer bits than a state does.
/// A puck lies level, and Dropshot's tiles stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_ball(
    world: *mut LockballWorld,
    game: *const LockballGame,
    ball: *const LockballBall,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let state = deref(ball)?.checked(why)?;
        deref(game)?.0.set_ball(&mut deref_mut(world)?.0, state).map_err(why.because(LockballStatus::State))
    })
}

/// Places a car, with no jump or dodge used. The orientation is normalised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_car(
    world: *mut LockballWorld,
    game: *const LockballGame,
    slot: usize,
    car: *const LockballCarState,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let state = deref(car)?.checked(why)?;
        deref(game)?.0.set_car(&mut deref_mut(world)?.0, slot, state).map_err(why.because(LockballStatus::State))
    })
}

/// Fills `path` with the ball of the next `ticks` ticks: exactly what the world will do if nobody touches it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_predict_ball(
    world: *const LockballWorld,
    game: *const LockballGame,
    path: *mut LockballBall,
    ticks: usize,
) -> LockballStatus {
    status(|| unsafe {
        let world = &deref(world)?.0;
        let mut future = deref(game)?.0.predict_ball(world);
        fill(path, ticks, || future.next().as_ref().unwrap_or(world.ball()).into()).map(drop)
    })
}
