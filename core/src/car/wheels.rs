//! A raycast vehicle: where a wheel's ray hits, its spring and its tyre give the car an impulse.
//!
//! The sums are done in the car's own axes, where mounts and inertia are constants. All four wheels push from the same
//! velocity, since one after another they would favour a side.

use super::chassis::Chassis;
use super::drive::Drive;
use super::impulse_sum::ImpulseSum;
use super::model::CarModel;
use super::wheel_contacts::WheelContacts;
use super::{suspension, tyres};
use crate::contact::Motion;
use crate::math::proved::{Gain, Scalar, Vec3};
use crate::rules::Preset;

/// No component of the motion that the wheels leave passes these, in uu/s and rad/s. Only a grazing hit gets near.
const SPEED_LIMIT: Scalar = Scalar::from_int(4000);
const SPIN_LIMIT: Gain = Gain::from_int(40);

impl ImpulseSum {
    #[apply(hot)]
    fn applied_to(self, motion: Motion, model: &CarModel) -> Motion {
        let spin = self.angular.wide_each(model.inverse_moments).added_clamped(motion.spin, SPIN_LIMIT);
        Motion { velocity: (motion.velocity + self.linear).clamped(SPEED_LIMIT), spin }
    }
}

impl Chassis<'_> {
    /// Takes an impulse from another car's wheel, at a point in the world.
    pub(crate) fn take_wheel_reaction(&mut self, point: Vec3, impulse: Vec3) {
        self.inertia().apply_impulse(&mut self.motion, point - self.position, impulse);
        let Motion { velocity, spin } = self.motion;
        self.motion = Motion { velocity: velocity.clamped_length(SPEED_LIMIT), spin: spin.clamped_length(SPIN_LIMIT) };
    }

    /// Applies the springs, and then the tyres. Returns each wheel's hard-stop impulse, which a car under it feels too.
    #[inline(never)]
    pub(crate) fn apply_wheels(&mut self, contacts: &WheelContacts, drive: &Drive, preset: &Preset) -> [Scalar; 4] {
        let (model, axes) = (self.model, &self.hitbox.axes);
        let start = Motion { velocity: axes.to_local(self.motion.velocity), spin: axes.to_local(self.motion.spin) };
        let springs = suspension::impulses(model, axes, &start, contacts);
        let sprung = springs.impulses.applied_to(start, model);
        let friction =
            tyres::Tyres { model, preset, drive, contacts, normals: &springs.normals, start: &start, sprung: &sprung }
                .impulses();
        let end = friction.applied_to(sprung, model);
        self.is_landing = springs.is_landing;
        self.motion.velocity += axes.to_world(end.velocity - start.velocity);
        self.motion.spin += axes.to_world(end.spin - start.spin);
        springs.bump_stops
    }
}
