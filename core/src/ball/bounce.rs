//! The ball against the arena. However many surfaces it touches, they make one bounce.

use super::BallModel;
use crate::arena::{Arena, Grip, Nearby, PersistentManifold, Surfaces};
use crate::contact::{Body, Contact, Friction, Material, Motion, OVERLAP_RECOVERY, Solver};
use crate::geometry::{Surface, mean_normal};
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

/// All the arena's surfaces that the ball touches, as one.
#[derive(Clone, Copy)]
pub(crate) struct ArenaContact {
    pub(crate) normal: Vec3<Unit>,
    /// The move that takes it most of the way out of its overlaps, in uu.
    pub(super) correction: Vec3,
    grip: Grip,
}

impl ArenaContact {
    pub(super) fn find(
        arena: &Arena<'_>,
        near: Nearby,
        centre: Vec3,
        manifold: &mut PersistentManifold,
        model: &BallModel,
    ) -> Option<Self> {
        if shortcut(near.is_at_most_floor()) {
            *manifold = PersistentManifold::EMPTY;
            let floor = Surface { distance: centre.z.min(model.radius), normal: Vec3::Z };
            return near.planes.into_iter().next().map(|_| Self::out_of(&floor, model));
        }
        Self::find_among_many(arena, near, centre, manifold, model)
    }

    #[inline(never)]
    fn find_among_many(
        arena: &Arena<'_>,
        near: Nearby,
        centre: Vec3,
        manifold: &mut PersistentManifold,
        model: &BallModel,
    ) -> Option<Self> {
        let mut surfaces = Surfaces::new();
        arena.collide_sphere(near, centre, model.radius, model.contact_radius, manifold, &mut surfaces);
        Self::among(&mut surfaces, model)
    }

    /// With all the surfaces that the ball touches.
    #[inline]
    pub(crate) fn among(surfaces: &mut Surfaces, model: &BallModel) -> Option<Self> {
        let normal = mean_normal(surfaces.iter().map(|surface| surface.normal))?;
        let grip = surfaces.grip();
        surfaces.retain(|surface| surface.distance < model.radius);
        let correction = match surfaces.as_slice() {
            [] => Vec3::ZERO,
            [only] => Self::out_of(only, model).correction,
            several => Self::correction_for(several, model),
        };
        Some(Self { normal, correction, grip })
    }

    /// With no overlap.
    pub(super) const fn resting(normal: Vec3<Unit>) -> Self {
        Self { normal, correction: Vec3::ZERO, grip: Grip::FULL }
    }

    /// With a single surface that the ball overlaps.
    fn out_of(&Surface { distance, normal }: &Surface, model: &BallModel) -> Self {
        Self {
            normal,
            correction: normal.times((model.radius - distance).min(model.radius) * OVERLAP_RECOVERY),
            grip: Grip::FULL,
        }
    }

    /// Unlike the bounce, the correction goes by each surface.
    #[inline(never)]
    fn correction_for(surfaces: &[Surface], model: &BallModel) -> Vec3 {
        let mut solver = Solver::new();
        let ball = solver.add_body(Body::new(model.inertia, Motion::REST, Motion::REST));
        surfaces.iter().for_each(|surface| solver.add(&Self::out_of(surface, model).contact(ball, model)));
        solver.correct_positions();
        solver.body(ball).correction.velocity.clamped_length(model.radius)
    }

    /// From the ball's centre to the surface, in uu. Within the contact threshold it is taken as the radius.
    pub(crate) fn distance(&self, model: &BallModel) -> Scalar {
        model.radius - self.correction.dot(self.normal) / OVERLAP_RECOVERY
    }

    /// For a solver in which the ball has this index.
    pub(crate) fn contact(&self, ball: u8, model: &BallModel) -> Contact {
        Contact {
            first: (ball, self.normal.times(-model.radius)),
            second: None,
            normal: self.normal,
            separation: -self.correction.dot(self.normal) / OVERLAP_RECOVERY,
            material: Material { friction: self.grip.times(model.material.friction), ..model.material },
            friction: Friction::Tangent,
        }
    }

    /// The motion after a bounce with nothing else in the way. It is what the solver would find, without iterating.
    #[inline]
    pub(super) fn bounce(&self, motion: Motion, gravity: Vec3, model: &BallModel) -> Motion {
        if shortcut(self.normal == Vec3::Z) {
            return self.bounce_along(Vec3::Z, motion, gravity, model);
        }
        self.bounce_along(self.normal, motion, gravity, model)
    }

    /// Inlined for the floor, most of its products fall away.
    #[apply(hot)]
    fn bounce_along(&self, normal: Vec3<Unit>, motion: Motion, gravity: Vec3, model: &BallModel) -> Motion {
        let velocity = motion.velocity + gravity;
        // Restitution ignores this tick's gravity.
        let target_speed = (-motion.velocity.dot(normal)).max(Scalar::ZERO) * model.material.restitution;
        let push = target_speed - velocity.dot(normal);
        if !push.is_positive() {
            return Motion { velocity, ..motion };
        }
        let slip = velocity.across(normal) + motion.spin.cross(normal).wide_times(-model.radius).narrowed();
        // A solid sphere rolls once friction has taken 2/7 of the slip from its velocity.
        let friction =
            -(slip * const { Unit::fraction(2, 7) }).clamped_length(push * self.grip.times(model.material.friction));
        let spin =
            friction.cross(normal).wide_times(model.spin_per_friction).added_clamped(motion.spin, Motion::SPIN_LIMIT);
        Motion { velocity: (normal.times(push) + friction + velocity).clamped(Motion::SPEED_LIMIT), spin }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::proved::Gain;
    use crate::math::tests::{orientation, seeded};
    use crate::rules::Rules;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_bounce_is_what_the_solver_finds(
            orientation in orientation(),
            velocity in prop::array::uniform3(-3400..3400_i16),
            spin in prop::array::uniform3(-3..=3_i16),
        ) {
            let model = BallModel::new(&Rules::default());
            let arena_contact = ArenaContact::resting(orientation.axes().up);
            let (velocity, spin) = (Vec3::from_array(velocity).map(Scalar::from_int), Vec3::from_array(spin).map(Gain::from_int));
            let (motion, gravity) = (Motion { velocity, spin }, Vec3 { z: -model.gravity_per_tick, ..Vec3::ZERO });

            let mut solver = Solver::new();
            let ball = solver.add_body(Body::new(model.inertia, motion, Motion { velocity: gravity, ..Motion::REST }));
            solver.add(&arena_contact.contact(ball, &model));
            solver.solve();
            let (direct, solved) = (arena_contact.bounce(motion, gravity, &model), solver.body(ball).motion);
            assert!((direct.velocity - solved.velocity).is_within(Scalar::lit("0.01")), "{direct:?} {solved:?}");
            assert!((direct.spin - solved.spin).is_within(Gain::lit("0.001")), "{direct:?} {solved:?}");
        }
    }
}
