//! Wheels are four rays. Where they hit, springs and tyres push the car.
//!
//! The sums are done in the car's own axes, where mounts and inertia are constants. All four wheels push from the same
//! velocity, since one after another they would favour a side.

use serde::{Deserialize, Serialize};

use super::drive::Drive;
use super::{Car, CarModel, Chassis, suspension, tyres};
use crate::Arena;
use crate::contact::Motion;
use crate::geometry::{Probes, Surface, mean_normal};
use crate::math::{Gain, Moment, Scalar, Unit, Vec3, WideScalar};
use crate::rules::Preset;

/// No component of the motion that the wheels leave passes these, in uu/s and rad/s. Only a grazing hit gets near.
const SPEED_LIMIT: Scalar = Scalar::from_int(4000);
const SPIN_LIMIT: Gain = Gain::from_int(40);

/// What held the car up on the last tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Support {
    /// How many touched anything.
    pub(super) wheels: u8,
    pub(super) wheels_on_arena: u8,
    /// The arena's mean normal under those, or with none, under the hitbox. Zero if neither touched it.
    pub(super) normal: Vec3<Unit>,
}

impl Support {
    pub(super) const fn is_grounded(&self) -> bool {
        self.wheels >= 3
    }

    pub(super) fn is_sound(&self) -> bool {
        self.wheels <= 4 && self.wheels_on_arena <= self.wheels && (self.normal == Vec3::ZERO || self.normal.is_unit())
    }
}

/// What a wheel stands on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Footing {
    Arena,
    Ball,
    /// With that car's speed along the normal, in uu/s, and its compliance there.
    Car {
        slot: u8,
        speed: Scalar,
        compliance: Gain,
    },
}

/// A wheel that touches something.
#[derive(Clone, Copy)]
pub(crate) struct Tread {
    /// Along the wheel's ray.
    pub(crate) surface: Surface,
    pub(crate) footing: Footing,
    /// The impulse of the suspension's hard stop, once the wheels have been run.
    pub(crate) hard_stop: Scalar,
}

impl Tread {
    #[inline]
    pub(crate) fn new(surface: Surface, footing: Footing) -> Self {
        Self { surface, footing, hard_stop: Scalar::ZERO }
    }
}

pub(crate) type Treads = [Option<Tread>; 4];

/// A wheel's contact with the ground, in the car's axes.
#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    /// From the centre of mass, in uu.
    pub(super) lever: Vec3,
    pub(super) normal: Vec3<Unit>,
    /// Before any wheel has pushed, in uu/s.
    pub(super) velocity: Vec3,
}

/// Impulses and their moments, added up exactly.
#[derive(Default)]
struct Pushes {
    linear: Vec3,
    angular: Vec3<WideScalar>,
}

impl Pushes {
    #[inline]
    fn add(&mut self, lever: Vec3, impulse: Vec3) {
        self.linear += impulse;
        self.angular += lever.wide_cross(impulse);
    }

    #[inline]
    fn applied_to(self, motion: Motion, model: &CarModel) -> Motion {
        let moment: Vec3<Moment> = self.angular.round();
        let spin = moment.wide_each(model.inverse_moments).added_within(motion.spin, SPIN_LIMIT);
        Motion { velocity: (motion.velocity + self.linear).within(SPEED_LIMIT), spin }
    }
}

impl Chassis<'_> {
    #[inline]
    pub(crate) fn probes(&self) -> Probes<'_> {
        Probes {
            position: self.position,
            axes: self.axes(),
            starts: &self.model.ray_starts,
            lengths: &self.model.ray_lengths,
        }
    }

    /// Where the wheels meet the arena.
    #[inline]
    pub(crate) fn find_treads(&self, arena: &Arena<'_>) -> Treads {
        arena.cast(self.near, &self.probes()).map(|hit| hit.map(|surface| Tread::new(surface, Footing::Arena)))
    }

    /// Takes an impulse from another car's wheel, at a point in the world.
    pub(crate) fn take_press(&mut self, point: Vec3, impulse: Vec3) {
        self.inertia().push(&mut self.motion, point - self.position, impulse);
        self.motion =
            Motion { velocity: self.motion.velocity.capped(SPEED_LIMIT), spin: self.motion.spin.capped(SPIN_LIMIT) };
    }

    /// Applies the springs, and then the tyres.
    #[inline]
    pub(crate) fn run_wheels(&mut self, treads: &mut Treads, drive: &Drive, preset: &Preset) {
        let (model, axes) = (self.model, *self.axes());
        let start = Motion { velocity: axes.to_local(self.motion.velocity), spin: axes.to_local(self.motion.spin) };
        let mut patches = [Patch::default(); 4];
        let mut springs = Pushes::default();
        // Wheels mostly share their ground: its normal in the world, the same in the car's axes, and κ.
        let mut ground = (Vec3::ZERO, Vec3::ZERO, Gain::ZERO);
        let mut touching = 0;
        for (wheel, (tread, patch)) in treads.iter_mut().zip(&mut patches).enumerate() {
            let Some(tread) = tread else { continue };
            if ground.0 != tread.surface.normal {
                let normal = axes.to_local(tread.surface.normal);
                ground = (tread.surface.normal, normal, suspension::obliqueness(normal));
            }
            let ray_start = model.ray_starts[wheel];
            let lever = Vec3 { z: ray_start.z - tread.surface.distance, ..ray_start };
            *patch = Patch { lever, normal: ground.1, velocity: start.velocity + start.spin.wide_cross(lever).round() };
            let spring = suspension::push(model, wheel, tread, patch, ground.2);
            springs.add(lever, patch.normal.times(spring.impulse));
            self.is_landing |= !spring.is_leaving;
            touching += 1;
        }
        let sprung = springs.applied_to(start, model);

        let mut tyres = tyres::Tyres::new(drive, touching, preset, model, start.spin, sprung);
        let mut grips = Pushes::default();
        for (wheel, (tread, patch)) in treads.iter().zip(&patches).enumerate() {
            if let Some(tread) = tread {
                // At the height of the centre of mass, so that cornering makes no body roll.
                grips.add(Vec3 { z: Scalar::ZERO, ..patch.lever }, tyres.impulse(wheel, tread, patch));
            }
        }
        let end = grips.applied_to(sprung, model);
        self.motion.velocity += axes.to_world(end.velocity - start.velocity);
        self.motion.spin += axes.to_world(end.spin - start.spin);
    }
}

impl CarModel {
    /// K: how much speed one unit of impulse gives to a point, where `arm` is its lever crossed with the direction.
    #[inline]
    pub(super) fn compliance(&self, arm: Vec3) -> Gain {
        let turn: Vec3<Unit> = arm.wide_each(self.inverse_moments).round();
        Gain::ONE + arm.wide_dot(turn).round()
    }
}

impl Car {
    /// Remembers for the next tick what the wheels touch.
    #[inline]
    pub(crate) fn stand_on(&mut self, treads: &Treads) {
        let on_arena = treads.iter().flatten().filter(|tread| tread.footing == Footing::Arena);
        self.support = Support {
            wheels: treads.iter().flatten().count() as u8,
            wheels_on_arena: on_arena.clone().count() as u8,
            normal: mean_normal(on_arena.map(|tread| tread.surface.normal)).unwrap_or_default(),
        };
    }

    /// Whether a wheel was on the ball or on a car.
    pub(crate) fn stands_on_a_body(&self) -> bool {
        self.support.wheels > self.support.wheels_on_arena
    }
}
