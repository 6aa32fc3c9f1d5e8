//! What a ray or a moving sphere meets first.

use serde::Serialize;

use super::World;
use crate::MAX_CARS;
use crate::arena::WORLD_LIMIT;
use crate::game::Game;
use crate::geometry::{ContactPoint, Ray, Surface};
use crate::math::proved::{Scalar, Vec3};
use crate::math::{self, readable};
use crate::state_error::{StateError, require};

/// In uu.
const LARGEST_RADIUS: Scalar = Scalar::from_int(1000);

/// Something that a cast or a wheel can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", content = "slot", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Collider {
    /// Any of its surfaces.
    Arena,
    /// The ball.
    Ball,
    /// The hitbox of the car in this slot.
    Car(u8),
}

/// A ray or a moving sphere, for [`Game::cast`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Cast {
    origin: math::Vec3,
    direction: math::Vec3,
    length: math::Scalar,
    radius: math::Scalar,
    ignored: Ignored,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ignored {
    arena: bool,
    ball: bool,
    cars: [bool; MAX_CARS],
}

/// What a cast or a wheel met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CastHit {
    /// What it was.
    pub collider: Collider,
    /// How far the ray, or the sphere's centre, had gone, in uu.
    #[serde(with = "readable")]
    pub distance: math::Scalar,
    /// Where they touch, in uu.
    #[serde(with = "readable")]
    pub point: math::Vec3,
    /// Out of the collider.
    #[serde(with = "readable")]
    pub normal: math::Vec3<math::Unit>,
}

impl Cast {
    /// A ray that goes `length` uu from `origin`. `direction` may have any length but zero.
    pub fn ray<F: math::Format>(
        origin: math::Vec3,
        direction: math::Vec3<math::Fixed<F>>,
        length: math::Scalar,
    ) -> Self {
        let direction = direction.map(|part| math::Scalar::from_bits(part.to_bits()));
        Self { origin, direction, length, radius: math::Scalar::ZERO, ignored: Ignored::default() }
    }

    /// Makes it a sphere whose centre moves along the ray. The radius is from 0 to 1,000 uu.
    pub fn with_radius(self, radius: math::Scalar) -> Self {
        Self { radius, ..self }
    }

    /// Lets it pass through one more thing, such as the car that it starts from.
    pub fn ignoring(self, collider: Collider) -> Self {
        Self { ignored: self.ignored.and(collider), ..self }
    }

    /// Lets it pass through every car.
    pub fn ignoring_cars(self) -> Self {
        Self { ignored: Ignored { cars: [true; MAX_CARS], ..self.ignored }, ..self }
    }

    /// The ray, cut off where it leaves the world.
    fn checked_ray(&self) -> Result<Ray, StateError> {
        let (origin, length) = (self.origin.proved(), self.length.proved());
        require(origin.is_within(WORLD_LIMIT), "origin", "has a coordinate outside the range -8192 to 8192")?;
        require(!length.is_negative(), "length", "is negative")?;
        let is_in_range = (Scalar::ZERO..=LARGEST_RADIUS).contains(&self.radius.proved());
        require(is_in_range, "radius", "is outside the range 0 to 1000")?;
        let direction =
            self.direction.direction().ok_or(StateError::Invalid { field: "direction", cause: "is zero" })?;
        let to_edge = origin.zip(direction.proved(), |start, rate| {
            let room = WORLD_LIMIT - start.negated_if(rate.is_negative());
            if rate.abs().is_positive() { room.div_clamped(rate.abs(), length) } else { length }
        });
        Ok(Ray { origin, direction: direction.proved(), length: to_edge.x.min(to_edge.y).min(to_edge.z) })
    }
}

impl Ignored {
    pub(super) fn and(mut self, collider: Collider) -> Self {
        match collider {
            Collider::Arena => self.arena = true,
            Collider::Ball => self.ball = true,
            Collider::Car(slot) => self.cars.get_mut(usize::from(slot)).into_iter().for_each(|car| *car = true),
        }
        self
    }
}

impl CastHit {
    pub(super) fn new(ray: &Ray, radius: Scalar, (collider, surface): (Collider, Surface)) -> Self {
        let point = ray.at(surface.distance) - surface.normal.times(radius);
        Self { collider, distance: surface.distance.public(), point: point.public(), normal: surface.normal.public() }
    }
}

impl Game<'_> {
    /// The first thing that a ray or a moving sphere meets, if any. It is the same on every machine.
    ///
    /// It passes through demolished cars, the backs of the arena's surfaces, and a body that holds its origin. A sphere
    /// that overlaps something from the start meets it at distance 0, unless it is moving out.
    pub fn cast(&self, world: &World, cast: Cast) -> Result<Option<CastHit>, StateError> {
        let (ray, radius) = (cast.checked_ray()?, cast.radius.proved());
        let arena = if cast.ignored.arena { None } else { self.arena.sweep(&ray, radius) };
        Ok(self.nearest_hit(world, &ray, radius, cast.ignored, arena))
    }

    /// The nearest of the bodies that a cast meets and of what it meets of the arena.
    pub(super) fn nearest_hit(
        &self,
        world: &World,
        ray: &Ray,
        radius: Scalar,
        ignored: Ignored,
        arena: Option<Surface>,
    ) -> Option<CastHit> {
        let sweep = |nearest: &dyn Fn(Vec3) -> Option<Surface>| {
            nearest(ray.origin).filter(|surface| !surface.distance.is_negative())?;
            ray.sweep(radius, nearest)
        };
        let ball = match world.mode.puck() {
            _ if ignored.ball => None,
            Some(puck) => puck.cast(&world.ball, &self.ball, ray, radius),
            None => sweep(&|point| {
                let (normal, distance) = (point - world.ball.position).direction_and_length()?;
                Some(Surface { distance: distance - self.ball.radius, normal })
            }),
        };
        let cars =
            (0..).zip(world.cars()).filter(|&(slot, car)| !car.is_demolished() && !ignored.cars[usize::from(slot)]);
        let cars = cars.map(|(slot, car)| {
            let hitbox = self.car_model(car.preset()).hitbox(car.position, car.orientation.axes());
            let surface = |ContactPoint { normal, separation, .. }| Surface { distance: separation, normal };
            (Collider::Car(slot), sweep(&|point| Some(surface(hitbox.nearest(point)))))
        });
        let all = [(Collider::Arena, arena), (Collider::Ball, ball)].into_iter().chain(cars);
        let first = all.filter_map(|(collider, hit)| Some((collider, hit?))).min_by_key(|(_, hit)| hit.distance)?;
        Some(CastHit::new(ray, radius, first))
    }
}
