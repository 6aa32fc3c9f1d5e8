//! The ball against the arena. However many surfaces it touches, they make one bounce.

use super::BallModel;
use crate::arena::{Arena, MOST_SURFACES, Nearby, Surfaces};
use crate::contact::{Contact, Friction, Motion, OVERLAP_RECOVERY};
use crate::geometry::mean_normal;
use crate::math::proved::{Scalar, Unit, Vec3};

/// All the arena's surfaces that the ball touches, as one.
#[derive(Clone, Copy)]
pub(crate) struct ArenaContact {
    pub(super) normal: Vec3<Unit>,
    /// The move that takes it most of the way out of its overlaps, in uu.
    pub(super) correction: Vec3,
}

impl ArenaContact {
    #[inline]
    pub(super) fn find(arena: &Arena<'_>, near: Nearby, centre: Vec3, model: &BallModel) -> Option<Self> {
        let mut surfaces = Surfaces::new();
        arena.collide_sphere(near, centre, model.radius, model.reach, &mut surfaces);
        let push_out =
            |distance: Scalar| (model.radius - distance).max(Scalar::ZERO).min(model.radius) * OVERLAP_RECOVERY;
        match surfaces.as_slice() {
            [] => None,
            [only] => Some(Self { normal: only.normal, correction: only.normal.times(push_out(only.distance)) }),
            several => {
                let normal = mean_normal(several.iter().map(|surface| surface.normal))?;
                let push_outs = several.iter().map(|surface| (surface.normal, push_out(surface.distance)));
                Some(Self { normal, correction: least_correction(push_outs, model.radius) })
            }
        }
    }

    /// For a solver in which the ball has this index.
    pub(crate) fn contact(&self, ball: u8, model: &BallModel) -> Contact {
        Contact {
            first: (ball, self.normal.times(-model.radius)),
            second: None,
            normal: self.normal,
            separation: -self.correction.dot(self.normal) / OVERLAP_RECOVERY,
            material: model.material,
            friction: Friction::Tangent,
        }
    }

    /// The motion after a bounce with nothing else in the way. It is what the solver would find, without iterating.
    #[inline]
    pub(super) fn bounce(&self, motion: Motion, fall: Vec3, model: &BallModel) -> Motion {
        let Self { normal, .. } = *self;
        let velocity = motion.velocity + fall;
        // Restitution ignores this tick's gravity.
        let target_speed = (-motion.velocity.dot(normal)).max(Scalar::ZERO) * model.material.restitution;
        let push = target_speed - velocity.dot(normal);
        if !push.is_positive() {
            return Motion { velocity, ..motion };
        }
        let slip = velocity.across(normal) + motion.spin.cross(normal).wide_times(-model.radius).round();
        // A solid sphere rolls once friction has taken 2/7 of the slip from its velocity.
        let friction = -(slip * const { Unit::fraction(2, 7) }).clamped_length(push * model.material.friction);
        let spin =
            friction.cross(normal).wide_times(model.spin_per_friction).added_clamped(motion.spin, Motion::SPIN_LIMIT);
        Motion { velocity: (normal.times(push) + friction + velocity).clamped(Motion::SPEED_LIMIT), spin }
    }
}

/// The least move, up to `limit`, that goes at least as far along each normal as is asked.
fn least_correction(push_outs: impl Iterator<Item = (Vec3<Unit>, Scalar)> + Clone, limit: Scalar) -> Vec3 {
    const PASSES: u8 = 10;
    const SETTLED: Scalar = Scalar::lit("0.002");
    let mut totals = [Scalar::ZERO; MOST_SURFACES];
    let mut correction = Vec3::ZERO;
    for _ in 0..PASSES {
        let mut is_settled = true;
        for ((normal, push_out), total) in
            push_outs.clone().filter(|(_, push_out)| push_out.is_positive()).zip(&mut totals)
        {
            let change = (*total + push_out - correction.dot(normal)).max(Scalar::ZERO).min(limit) - *total;
            *total += change;
            correction += normal.times(change);
            is_settled &= change.is_within(SETTLED);
        }
        if is_settled {
            break;
        }
    }
    correction.clamped_length(limit)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::contact::{Body, Solver};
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
            let arena_contact = ArenaContact { normal: orientation.axes().up, correction: Vec3::ZERO };
            let (velocity, spin) = (Vec3::from_array(velocity).map(Scalar::from_int), Vec3::from_array(spin).map(Gain::from_int));
            let (motion, fall) = (Motion { velocity, spin }, Vec3 { z: -model.fall, ..Vec3::ZERO });

            let mut solver = Solver::new();
            let ball = solver.add_body(Body::new(model.inertia, motion, Motion { velocity: fall, ..Motion::REST }));
            solver.add(&arena_contact.contact(ball, &model));
            solver.solve();
            let (direct, solved) = (arena_contact.bounce(motion, fall, &model), solver.body(ball).motion);
            assert!((direct.velocity - solved.velocity).is_within(Scalar::lit("0.01")), "{direct:?} {solved:?}");
            assert!((direct.spin - solved.spin).is_within(Gain::lit("0.001")), "{direct:?} {solved:?}");
        }
    }
}
