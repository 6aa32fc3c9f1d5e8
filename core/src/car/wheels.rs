//! Wheels are four rays. Where they hit, springs and tyres push the car.
//!
//! The sums are done in the car's own axes, where mounts and inertia are constants. All four wheels push from the same
//! velocity, since one after another they would favour a side.

use serde::{Deserialize, Serialize};

use super::drive::Drive;
use super::{Car, CarModel, Chassis, suspension, tyres};
use crate::Arena;
use crate::contact::Motion;
use crate::geometry::{Hits, Probes, mean_normal};
use crate::math::{Gain, Moment, Scalar, Unit, Vec3};
use crate::rules::Preset;
use crate::shortcut::shortcut;

/// No component of the motion that the wheels leave passes these, in uu/s and rad/s. Only a grazing hit gets near.
const SPEED_LIMIT: Scalar = Scalar::from_int(4000);
const SPIN_LIMIT: Gain = Gain::from_int(40);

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

    pub(super) fn is_sound(&self) -> bool {
        self.wheels <= 4 && self.wheels_on_arena <= self.wheels && (self.normal == Vec3::ZERO || self.normal.is_unit())
    }
}

/// A wheel on something other than the arena.
#[derive(Clone, Copy)]
pub(crate) enum Perch {
    Ball,
    /// With that car's speed along the normal, in uu/s, its compliance there, and the impulse of the hard stop.
    Car {
        slot: u8,
        speed: Scalar,
        compliance: Gain,
        hard_stop: Scalar,
    },
}

/// What the four wheels touch: front left, front right, rear left and rear right.
pub(crate) struct Treads {
    pub(crate) hits: Hits,
    pub(crate) perches: [Option<Perch>; 4],
}

impl Treads {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn new() -> Self {
        Self { hits: [None, None, None, None], perches: [None, None, None, None] }
    }

    /// The ground's normal, if all four touch and it is the same for each.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn common_normal(&self) -> Option<Vec3<Unit>> {
        let [Some(first), Some(second), Some(third), Some(fourth)] = &self.hits else { return None };
        [second, third, fourth].iter().all(|hit| hit.normal == first.normal).then_some(first.normal)
    }

    #[inline]
    pub(crate) fn count(&self) -> u8 {
        self.hits.iter().map(|hit| u8::from(hit.is_some())).sum()
    }
}

/// A sum of impulses and of their moments, in the car's axes.
#[derive(Clone, Copy, Default)]
pub(super) struct Push {
    pub(super) impulse: Vec3,
    pub(super) moment: Vec3<Moment>,
}

impl Push {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn applied_to(self, motion: Motion, model: &CarModel) -> Motion {
        let spin = self.moment.wide_each(model.inverse_moments).added_within(motion.spin, SPIN_LIMIT);
        Motion { velocity: (motion.velocity + self.impulse).within(SPEED_LIMIT), spin }
    }
}

impl Chassis<'_> {
    #[inline]
    pub(crate) fn probes(&self) -> Probes<'_> {
        let CarModel { ray_starts, ray_lengths, .. } = self.model;
        Probes { position: self.position, axes: self.axes(), starts: ray_starts, lengths: ray_lengths }
    }

    /// Adds where the wheels meet the arena.
    #[inline]
    pub(crate) fn find_treads(&self, arena: &Arena<'_>, treads: &mut Treads) {
        arena.cast(self.near, &self.probes(), &mut treads.hits);
    }

    /// Takes an impulse from another car's wheel, at a point in the world.
    pub(crate) fn take_press(&mut self, point: Vec3, impulse: Vec3) {
        self.inertia().push(&mut self.motion, point - self.position, impulse);
        let Motion { velocity, spin } = self.motion;
        self.motion = Motion { velocity: velocity.capped(SPEED_LIMIT), spin: spin.capped(SPIN_LIMIT) };
    }

    /// Applies the springs, and then the tyres.
    #[inline(never)]
    pub(crate) fn run_wheels(&mut self, treads: &mut Treads, drive: &Drive, preset: &Preset) {
        let (model, axes) = (self.model, &self.hitbox.axes);
        let start = Motion { velocity: axes.to_local(self.motion.velocity), spin: axes.to_local(self.motion.spin) };
        let springs = suspension::push(model, axes, &start, treads);
        let sprung = springs.push.applied_to(start, model);
        let grip =
            tyres::Tyres { model, preset, drive, treads, normals: &springs.normals, start: &start, sprung: &sprung }
                .push();
        let end = grip.applied_to(sprung, model);
        self.is_landing = springs.is_landing;
        self.motion.velocity += axes.to_world(end.velocity - start.velocity);
        self.motion.spin += axes.to_world(end.spin - start.spin);
    }
}

impl CarModel {
    /// From the centre of mass to where a wheel's ray hits at `distance`, in the car's axes.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn lever(&self, wheel: usize, distance: Scalar) -> Vec3 {
        Vec3 { z: self.ray_starts[wheel].z - distance, ..self.ray_starts[wheel] }
    }

    /// K: how much speed one unit of impulse gives to a point, where `arm` is its lever crossed with the direction.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn compliance(&self, arm: Vec3) -> Gain {
        let turn: Vec3<Unit> = arm.wide_each(self.inverse_moments).round();
        Gain::ONE + arm.wide_dot(turn).round()
    }
}

impl Car {
    /// Remembers for the next tick what the wheels touch.
    #[inline]
    pub(crate) fn stand_on(&mut self, treads: &Treads) {
        if let Some(normal) = treads.common_normal().filter(|_| shortcut(treads.perches.iter().all(Option::is_none))) {
            return self.support = Support { wheels: 4, wheels_on_arena: 4, normal };
        }
        let on_arena =
            treads.hits.iter().zip(&treads.perches).filter_map(|(hit, perch)| hit.as_ref().filter(|_| perch.is_none()));
        self.support = Support {
            wheels: treads.count(),
            wheels_on_arena: on_arena.clone().count() as u8,
            normal: mean_normal(on_arena.map(|surface| surface.normal)).unwrap_or_default(),
        };
    }

    #[inline]
    pub(crate) fn stand_on_nothing(&mut self) {
        self.support = Support::NONE;
    }

    /// Whether a wheel was on the ball or on a car.
    pub(crate) fn stands_on_a_body(&self) -> bool {
        self.support.wheels > self.support.wheels_on_arena
    }
}
