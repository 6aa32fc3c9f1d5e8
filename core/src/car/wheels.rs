//! A raycast vehicle: where a wheel's ray hits, its spring and its tyre give the car an impulse.
//!
//! The sums are done in the car's own axes, where mounts and inertia are constants. All four wheels push from the same
//! velocity, since one after another they would favour a side.

use super::chassis::Chassis;
use super::drive::Drive;
use super::model::CarModel;
use super::wheel_contacts::{Stance, WheelContacts};
use crate::contact::Motion;
use crate::math::proved::{Gain, Moment, Scalar, Unit, Vec3};
use crate::rules::Preset;

/// No component of the motion that the wheels leave passes these, in uu/s and rad/s. Only a grazing hit gets near.
const SPEED_LIMIT: Scalar = Scalar::from_int(4000);
const SPIN_LIMIT: Gain = Gain::from_int(40);

/// A car's wheels on one tick. Vectors are in the car's axes.
pub(super) struct Wheels<'a> {
    pub(super) model: &'a CarModel,
    pub(super) contacts: &'a WheelContacts,
    pub(super) stance: Stance,
    pub(super) is_idle: bool,
    /// Before any wheel has pushed.
    pub(super) start: Motion,
    /// With the impulses so far. The limits on those keep its velocity in range, so that is only clamped at the end.
    pub(super) motion: Motion,
    /// The springs leave these for the tyres: the ground's normal under each wheel, and the z of where it touches.
    pub(super) normals: [Vec3<Unit>; 4],
    pub(super) heights: [Scalar; 4],
    /// The part of each wheel's impulse that its bump stop asks for, in uu/s.
    pub(super) bump_stops: [Scalar; 4],
    /// Whether a wheel is on something that it is not leaving fast.
    pub(super) is_landing: bool,
}

/// What the springs or the tyres add up to: a linear impulse in uu/s and an angular one in uu²/s.
#[derive(Clone, Copy, Default)]
pub(super) struct ImpulseSum {
    pub(super) linear: Vec3,
    pub(super) angular: Vec3<Moment>,
}

impl Wheels<'_> {
    fn apply(&mut self, ImpulseSum { linear, angular }: ImpulseSum) {
        self.motion.velocity += linear;
        self.motion.spin = angular.wide_each(self.model.inverse_moments).added_clamped(self.motion.spin, SPIN_LIMIT);
    }
}

impl Chassis<'_> {
    /// Takes an impulse from another car's wheel, at a point in the world.
    pub(crate) fn take_wheel_reaction(&mut self, point: Vec3, impulse: Vec3) {
        self.inertia().apply_impulse(&mut self.motion, point - self.position, impulse);
        self.add_motion(Motion::REST);
    }

    /// It leaves no more than the wheels can take.
    pub(crate) fn add_motion(&mut self, change: Motion) {
        self.motion = self.motion + change;
        self.motion.velocity.clamp_length(SPEED_LIMIT);
        self.motion.spin.clamp_length(SPIN_LIMIT);
    }

    /// Applies the springs, and then the tyres. Returns each wheel's hard-stop impulse, which a car under it feels too.
    #[inline(never)]
    pub(crate) fn apply_wheels(
        &mut self,
        contacts: &WheelContacts,
        stance: Stance,
        drive: &Drive,
        preset: &Preset,
    ) -> [Scalar; 4] {
        let axes = &self.hitbox.axes;
        let start = Motion { velocity: axes.to_local(self.motion.velocity), spin: axes.to_local(self.motion.spin) };
        let mut wheels = Wheels {
            model: self.model,
            contacts,
            stance,
            is_idle: self.is_idle,
            start,
            motion: start,
            normals: [Vec3::ZERO; 4],
            heights: [Scalar::ZERO; 4],
            bump_stops: [Scalar::ZERO; 4],
            is_landing: false,
        };
        let springs = wheels.springs(axes);
        wheels.apply(springs);
        wheels.apply(wheels.tyres(drive, preset));
        let Wheels { start, motion: end, .. } = wheels;
        self.is_landing = wheels.is_landing;
        self.motion.velocity += axes.to_world(end.velocity.clamped(SPEED_LIMIT) - start.velocity);
        self.motion.spin += axes.to_world(end.spin - start.spin);
        wheels.bump_stops
    }
}
