//! What the four wheel rays hit, and what a car remembers of that for the next tick.

use serde::{Deserialize, Serialize};

use super::Car;
use super::chassis::Chassis;
use super::model::CarModel;
use crate::arena::Arena;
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

/// What a wheel ray hit, if that is not the arena.
#[derive(Clone, Copy)]
pub(crate) enum BodyUnderWheel {
    Ball,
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
    #[apply(hot)]
    pub(crate) fn new() -> Self {
        Self { hits: [None, None, None, None], bodies: [None, None, None, None] }
    }

    /// The ground's normal, if all four touch and it is the same for each.
    #[apply(hot)]
    pub(super) fn common_normal(&self) -> Option<Vec3<Unit>> {
        let [Some(first), Some(second), Some(third), Some(fourth)] = &self.hits else { return None };
        [second, third, fourth].iter().all(|hit| hit.normal == first.normal).then_some(first.normal)
    }

    #[apply(hottest)]
    pub(crate) fn count(&self) -> u8 {
        self.hits.iter().map(|hit| u8::from(hit.is_some())).sum()
    }
}

impl Chassis<'_> {
    #[inline]
    pub(crate) fn wheel_rays(&self) -> WheelRays<'_> {
        let CarModel { ray_starts, ray_lengths, .. } = self.model;
        WheelRays { position: self.position, axes: self.axes(), starts: ray_starts, lengths: ray_lengths }
    }

    /// For [`Chassis::keep_on_wheels`], from the hits on the arena.
    pub(crate) fn note_lowest_wheel(&mut self, contacts: &WheelContacts) {
        let compressed =
            |wheel: usize| contacts.hits[wheel].map(|hit| (self.model.compression(wheel, hit.distance), hit.normal));
        self.lowest_wheel = (0..4).filter_map(compressed).max_by_key(|&(compression, _)| compression);
    }

    /// Adds where the wheels meet the arena.
    #[apply(hot)]
    pub(crate) fn cast_wheels(&self, arena: &Arena<'_>, contacts: &mut WheelContacts) {
        arena.cast(self.near, &self.wheel_rays(), &mut contacts.hits);
    }
}

impl Car {
    /// Remembers for the next tick what the wheels touch.
    #[apply(hot)]
    pub(crate) fn remember_wheels(&mut self, contacts: &WheelContacts) {
        if let Some(normal) = contacts.common_normal().filter(|_| shortcut(contacts.bodies.iter().all(Option::is_none)))
        {
            return self.support = Support { wheels: 4, wheels_on_arena: 4, normal };
        }
        let on_arena = contacts
            .hits
            .iter()
            .zip(&contacts.bodies)
            .filter_map(|(hit, body)| hit.as_ref().filter(|_| body.is_none()));
        self.support = Support {
            wheels: contacts.count(),
            wheels_on_arena: on_arena.clone().count() as u8,
            normal: mean_normal(on_arena.map(|surface| surface.normal)).unwrap_or_default(),
        };
    }

    #[inline]
    pub(crate) fn remember_no_wheels(&mut self) {
        self.support = Support::NONE;
    }

    #[inline]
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
