//! What the four wheel rays hit, and what a car remembers of that for the next tick.

use serde::{Deserialize, Serialize};

use super::Car;
use super::chassis::Chassis;
use crate::arena::{Arena, Nearby};
use crate::geometry::{RayHits, WheelRays, mean_normal};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

/// What held the car up on the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Support {
    /// How many touched anything.
    pub(super) wheels: u8,
    pub(super) wheels_on_arena: u8,
    /// The arena's mean normal under those, or with none, under the hitbox. Zero if neither touched it.
    pub(super) normal: Vec3<Unit>,
}

impl Support {
    pub(super) const NONE: Self = Self { wheels: 0, wheels_on_arena: 0, normal: Vec3::ZERO };

    pub(super) const fn is_grounded(&self) -> bool {
        self.wheels >= 3
    }

    pub(super) fn is_in_range(&self) -> bool {
        self.wheels <= 4 && self.wheels_on_arena <= self.wheels && (self.normal == Vec3::ZERO || self.normal.is_unit())
    }
}

/// What a wheel ray hit, if that is not ground.
#[derive(Clone, Copy)]
pub(crate) enum BodyUnderWheel {
    Ball,
    /// A prop that counts as a ball.
    MarkedBall,
    /// With that car's rank in the tick, its speed along the normal at the hit, in uu/s, and its inverse effective mass there.
    Car {
        rank: u8,
        speed: Scalar,
        inverse_effective_mass: Gain,
    },
}

/// What the four wheels touch: front left, front right, rear left and rear right.
pub(crate) struct WheelContacts {
    pub(crate) hits: RayHits,
    pub(crate) bodies: [Option<BodyUnderWheel>; 4],
}

impl WheelContacts {
    pub(crate) fn new() -> Self {
        Self { hits: [None, None, None, None], bodies: [None, None, None, None] }
    }

    #[apply(hottest)]
    pub(crate) fn is_empty(&self) -> bool {
        self.hits.iter().all(Option::is_none)
    }

    /// `is_on_a_body` says whether any wheel is, and `near` is what the rays were cast at.
    pub(crate) fn stance(&self, is_on_a_body: bool, near: Nearby) -> Stance {
        if let [Some(first), Some(second), Some(third), Some(fourth)] = &self.hits
            && !is_on_a_body
            && (shortcut(near.is_at_most_floor())
                || [second, third, fourth].iter().all(|hit| hit.normal == first.normal))
        {
            return Stance { support: Support { wheels: 4, wheels_on_arena: 4, normal: first.normal }, is_even: true };
        }
        Stance { support: self.uneven_support(), is_even: false }
    }

    #[inline(never)]
    fn uneven_support(&self) -> Support {
        let (mut normals, mut support) = ([Vec3::ZERO; 4], Support::NONE);
        for (hit, body) in self.hits.iter().zip(&self.bodies) {
            support.wheels += u8::from(hit.is_some());
            if let (Some(hit), None) = (hit, body) {
                normals[usize::from(support.wheels_on_arena)] = hit.normal;
                support.wheels_on_arena += 1;
            }
        }
        let normals = normals[..support.wheels_on_arena.into()].iter().copied();
        Support { normal: mean_normal(normals).unwrap_or_default(), ..support }
    }
}

/// What the wheels' contacts come to.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub(super) support: Support,
    /// Whether all four wheels are on the arena, with one normal.
    pub(super) is_even: bool,
}

impl Chassis<'_> {
    pub(crate) fn wheel_rays(&self) -> WheelRays<'_> {
        WheelRays { position: self.position, axes: self.axes(), pairs: &self.model.rays }
    }

    /// For `keep_on_wheels`, from the hits on the arena.
    pub(crate) fn note_lowest_wheel(&mut self, contacts: &WheelContacts) {
        for (wheel, hit) in contacts.hits.iter().enumerate() {
            let Some(hit) = hit else { continue };
            let compression = self.model.compression(wheel, hit.distance);
            if self.lowest_wheel.is_none_or(|(greatest, _)| compression >= greatest) {
                self.lowest_wheel = Some((compression, hit.normal));
            }
        }
    }

    /// Adds where the wheels meet the arena.
    #[apply(hot)]
    pub(crate) fn cast_wheels(&mut self, arena: &Arena<'_>, contacts: &mut WheelContacts) {
        let hitbox = (&self.hitbox, self.model.contact_threshold);
        self.is_by_shell = arena.cast(self.near, &self.wheel_rays(), hitbox, &mut contacts.hits);
    }
}

impl Car {
    /// Remembers for the next tick what the wheels touch.
    pub(crate) fn remember_wheels(&mut self, stance: Stance) {
        self.support = stance.support;
    }

    pub(crate) fn remember_no_wheels(&mut self) {
        self.support = Support::NONE;
    }

    /// Remembers what props its hitbox presses on, by their normals, as [`Car::collide_arena`] does for the arena.
    pub(crate) fn lie_on(&mut self, normals: impl Iterator<Item = Vec3<Unit>> + Clone) {
        if self.support.normal == Vec3::ZERO {
            self.support.normal = mean_normal(normals.take(256)).unwrap_or_default();
        }
    }

    pub(crate) fn is_grounded_on_arena(&self) -> bool {
        self.support.wheels_on_arena >= 3
    }

    pub(crate) fn ground_normal(&self) -> Vec3<Unit> {
        self.support.normal
    }

    /// Whether a wheel was on the ball or on a car.
    pub(crate) fn has_a_wheel_on_a_body(&self) -> bool {
        self.support.wheels > self.support.wheels_on_arena
    }
}
