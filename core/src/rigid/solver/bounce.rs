//! Restitution. It comes after all else, so a body bounces from where it struck, at its share of the speed that it struck with.

use super::batch::Batch;
use super::colour::Entry;
use super::contact::Twists;
use super::mover::Twist;
use super::{Pass, Solver};
use crate::math::lanes::{Lanes, Many};
use crate::math::proved::{Gain, Moment, Scalar, Unit, Vec3};
use crate::rigid::contact::Manifold;

/// A point with a smaller gap, in uu, has struck.
const TOUCHING: Scalar = Scalar::ONE.half();

impl Solver<'_> {
    #[inline(never)]
    pub(super) fn bounce(&mut self) {
        for index in 0..self.contacts.len() {
            let contact = &self.contacts[index];
            let restitution = self.material(contact.bodies[0]).restitution_with(&self.material(contact.bodies[1]));
            if let Some(manifold) = contact.manifold.filter(|manifold| manifold.impulse.is_positive())
                && restitution.is_positive()
                && self.has(contact.bodies[0])
            {
                self.bounce_one(index, &manifold, restitution);
            }
        }
    }

    fn bounce_one(&mut self, index: usize, manifold: &Manifold, restitution: Unit) {
        let (entry, mut batch) = ([Entry::of(index)], Batch::empty(0));
        let geometry = batch.load(0, self, &entry);
        batch.make_rows(batch.kind, &geometry);
        let [(own, own_fall), (other, other_fall)] = self.contacts[index].bodies.map(|body| self.before(body));
        let start = [own, other].map(|twist| Twists::new(0.gather(|_| &twist.0)));
        // Gravity added to the speed on the way through the gap.
        let pull = -(own_fall.0 - other_fall.0).dot(manifold.normal);
        let from_fall = (-(own_fall.1 - other_fall.1).dot(manifold.normal)).max(Scalar::ZERO).wide(pull).doubled();

        let (mut biases, mut bounces) = (batch.gaps.map(|gap| gap.at_least(Moment::ZERO)), false);
        for ((point, row), bias) in manifold.points.iter().zip(&batch.points).zip(&mut biases) {
            let closing =
                -(batch.linear_speed(&start, &batch.normal) + batch.angular_speed(batch.kind, &start, row)).get(0);
            let speed = (closing.clamped(Moment::from_int(30_000)).convert().squared() + from_fall).sqrt();
            if point.separation <= TOUCHING && closing.is_positive() && speed >= self.settings.bounce_speed {
                (*bias, bounces) = (Many::splat(0, -(speed * restitution).convert()), true);
            }
        }
        if !bounces {
            return;
        }
        batch.total.set(0, manifold.impulse);
        let mut pair = batch.gather(batch.kind, self.movers, |mover| &mover.motion);
        // The corners of a box that bounces flat must agree, and have no later tick to do so in.
        for _ in 0..2 * manifold.points.len() - 1 {
            let load = batch.solve_points(batch.kind, &mut pair, &biases, Pass::Rigid);
            batch.solve_friction(batch.kind, &mut pair, load, Pass::Rigid);
        }
        batch.scatter(batch.kind, self.movers, &pair, |mover| &mut mover.motion);
        // The next tick must not start with a second bounce.
        let mut after = Manifold { impulse: batch.total.get(0), ..*manifold };
        after.forget_impulses();
        self.contacts[index].manifold = Some(after);
    }

    /// A body's twist when the tick began, the gravity that it feels in uu/s², and how far it has moved in uu.
    fn before(&self, index: u16) -> (Twist, (Vec3, Vec3)) {
        let Some(body) = self.bodies.get(usize::from(index)) else { return Default::default() };
        let scale = if body.is_dynamic() { body.gravity_scale.clamped(const { Gain::lit("1.5") }) } else { Gain::ZERO };
        let twist = Twist::of(&body.motion, &self.frames[usize::from(index)].axes, body.radii);
        (twist, (self.settings.gravity * scale, self.movers[usize::from(index)].shift()))
    }
}
