//! Casts, clearance and the readings of each wheel.

use lockball_core::{Cast, CastHit, Collider, MAX_CARS, math};

use crate::effects::{refused, vector};
use crate::event::LOCKBALL_NONE;
use crate::game::LockballGame;
use crate::memory::{deref, size, write_out};
use crate::plain::{Plain, from_c};
use crate::status::{LockballStatus, status};
use crate::text::{LockballText, Why};
use crate::world::{LockballInput, LockballWorld};

/// As a collider: the arena. A car is its slot, and nothing is LOCKBALL_NONE.
pub const LOCKBALL_ARENA: u8 = 254;
/// As a collider: the ball.
pub const LOCKBALL_BALL: u8 = 253;

/// A ray or a moving sphere.
#[repr(C)]
pub struct LockballCast {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// In uu.
    pub origin: [f64; 3],
    /// Of any length but zero, with components within 32767.
    pub direction: [f64; 3],
    /// In uu, up to 32767.
    pub length: f64,
    /// In uu, up to 1000. Zero is a ray.
    pub radius: f64,
    /// It passes through the car in slot n if bit n is set.
    pub ignored_cars: u32,
    /// It passes through the ball.
    pub ignores_ball: bool,
    /// It passes through the arena.
    pub ignores_arena: bool,
}

/// What a cast met.
#[repr(C)]
pub struct LockballCastHit {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// A slot, LOCKBALL_BALL or LOCKBALL_ARENA. With LOCKBALL_NONE it met nothing, and the rest is zero.
    pub collider: u8,
    /// How far the ray, or the sphere's centre, had gone, in uu.
    pub distance: f64,
    /// Where they touch, in uu.
    pub point: [f64; 3],
    /// Out of the collider.
    pub normal: [f64; 3],
}

/// One wheel, for drawing it and for smoke, skid marks and sound.
#[repr(C)]
pub struct LockballWheelReading {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// What it stands on: a slot, LOCKBALL_BALL, LOCKBALL_ARENA or LOCKBALL_NONE.
    pub collider: u8,
    /// Where it stands, in uu.
    pub point: [f64; 3],
    /// Out of the collider.
    pub normal: [f64; 3],
    /// How far its spring is pressed in from its rest length, in uu. A wheel that touches nothing hangs at -12.
    pub compression: f64,
    /// To the right, in rad.
    pub steering_angle: f64,
    /// The sideways share of its motion over the ground: from 0, rolling, to 1.
    pub slip: f64,
    /// How fast it slides sideways, in uu/s.
    pub slip_speed: f64,
}

impl From<Option<CastHit>> for LockballCastHit {
    fn from(hit: Option<CastHit>) -> Self {
        let collider = match hit.map(|hit| hit.collider) {
            None => LOCKBALL_NONE,
            Some(Collider::Car(slot)) => slot,
            Some(Collider::Ball) => LOCKBALL_BALL,
            Some(_) => LOCKBALL_ARENA,
        };
        let (distance, point, normal) =
            hit.map(|hit| (hit.distance.to_c(), hit.point.to_c(), hit.normal.to_c())).unwrap_or_default();
        Self { size: size::<Self>(), collider, distance, point, normal }
    }
}

/// The first thing that a ray or a moving sphere meets. It passes through demolished cars, the backs of the arena's
/// surfaces, and a body that holds its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_cast(
    world: *const LockballWorld,
    game: *const LockballGame,
    cast: *const LockballCast,
    hit: *mut LockballCastHit,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let given = deref(cast)?;
        let direction: math::Vec3 = from_c("direction", given.direction, why)?;
        let cast = Cast::ray(from_c("origin", given.origin, why)?, direction, from_c("length", given.length, why)?)
            .with_radius(from_c("radius", given.radius, why)?);
        let cars = (0..MAX_CARS as u8).map(|slot| (Collider::Car(slot), given.ignored_cars >> slot & 1 == 1));
        let colliders = cars.chain([(Collider::Ball, given.ignores_ball), (Collider::Arena, given.ignores_arena)]);
        let cast =
            colliders.filter_map(|(collider, is_ignored)| is_ignored.then_some(collider)).fold(cast, Cast::ignoring);
        write_out(hit, deref(game)?.0.cast(&deref(world)?.0, cast).map_err(refused(why))?.into())
    })
}

/// The distance from a point's x, y and z to the arena's nearest surface, in uu: negative outside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_game_clearance(
    game: *const LockballGame,
    point: *const f64,
    clearance: *mut f64,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        write_out(clearance, deref(game)?.0.arena().clearance(vector("point", point, why)?).to_c())
    })
}

/// One wheel of a car: 0 to 3 are front left, front right, rear left and rear right. Its steering goes by `input`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_wheel(
    world: *const LockballWorld,
    game: *const LockballGame,
    slot: usize,
    wheel: usize,
    input: *const LockballInput,
    reading: *mut LockballWheelReading,
) -> LockballStatus {
    status(|| unsafe {
        let wheels = deref(game)?.0.wheels(&deref(world)?.0, slot, deref(input)?.checked()?);
        let wheel = wheels.ok().and_then(|wheels| wheels.get(wheel).copied()).ok_or(LockballStatus::Argument)?;
        let LockballCastHit { collider, point, normal, .. } = wheel.contact.into();
        let found = LockballWheelReading {
            size: size::<LockballWheelReading>(),
            collider,
            point,
            normal,
            compression: wheel.compression.to_c(),
            steering_angle: wheel.steering_angle.to_c(),
            slip: wheel.slip.to_c(),
            slip_speed: wheel.slip_speed.to_c(),
        };
        write_out(reading, found)
    })
}
